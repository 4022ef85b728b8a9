//! Mail as people send it, and as forgers do.
