//! The daemon against a real mail server, and its faults.
