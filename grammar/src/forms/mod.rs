//! What the forms of all rule sets share.
