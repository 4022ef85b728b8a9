//! The Front Line, through the rule-set interface alone.

#![cfg(test)]

mod amendments;
mod bases;
mod filing;
mod forces;
mod scenarios;
mod setup;
mod stores;
mod support;
mod victory;
