//! The rule sets, behind one interface.
