//! The games that Admiralty referees.
//!
//! Nothing here does I/O, reads a clock or draws on ambient randomness, so a turn gives the same
//! bytes on every machine. Each game is a module that implements [`RuleSet`].

mod adjust;
pub mod aflame;
mod audience;
pub mod conquest;
pub mod desk;
mod dice;
mod errata;
mod exact;
pub mod frontline;
mod hex;
mod ids;
mod leak;
mod names;
mod news;
mod orders;
pub mod quick;
mod race;
mod register;
mod ruleset;
mod sheet;
mod stored;
mod table;
mod toml_file;

pub use dice::{Dice, Roll, Secret};
pub use exact::Exact;
pub use hex::{Direction, Hex};
pub use ids::{Actor, Seat, Turn};
pub use news::{News, Rumour};
pub use orders::{Checked, Line};
pub use ruleset::{
    Act, Advance, Chart, Empire, InputError, Pending, Position, RuleSet, Setup, Standing, Stored,
};
pub use table::{Battle, Fact, Settlement};
