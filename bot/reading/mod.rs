//! Reads a raw mail: who sent it, and which forms it holds.
