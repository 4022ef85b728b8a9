//! Admiralty's mail: reports, bulletins, digests and maps.
