//! The Front Line.
