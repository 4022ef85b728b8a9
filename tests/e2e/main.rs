//! End-to-end tests of the binary.
#![cfg(test)]

mod game;
mod host;
mod mail;
mod support;
