//! Whole turns and games, played through the rule-set interface.

mod amendments;
mod bases;
mod filing;
mod forces;
mod scenarios;
mod setup;
mod stores;
mod support;
mod victory;
