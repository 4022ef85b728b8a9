//! The forms of The Front Line.
