//! End-to-end tests of the binary.
#![cfg(test)]

mod aflame;
mod desk;
mod game;
mod host;
mod mail;
mod support;
