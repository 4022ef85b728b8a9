//! The Front Line, through the rule-set interface alone.

#![cfg(test)]

mod setup;
mod support;
