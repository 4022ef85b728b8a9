//! The Front Line, from the text of a form to the end of a turn.

#![cfg(test)]

mod messages;
mod reading;
mod results;
mod support;
