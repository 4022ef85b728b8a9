//! The Front Line, from the text of a form to the end of a turn.

#![cfg(test)]

mod campaigns;
mod cases;
#[path = "../common/chance.rs"]
mod chance;
#[path = "../common/mod.rs"]
mod common;
mod fuzz;
mod guide;
mod messages;
mod printing;
mod random;
mod reading;
mod results;
mod support;
