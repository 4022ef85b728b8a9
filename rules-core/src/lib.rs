//! The games that Admiralty referees.
//!
//! Nothing here does I/O, reads a clock or draws on ambient randomness, so a turn gives the same
//! bytes on every machine. Each game is a type that implements [`RuleSet`].
//!
//! The hidden modules hold each game's own types. They are there for `admiralty-grammar` and
//! `admiralty-templates` of the same version, and may change in any release.

mod adjust;
#[doc(hidden)]
pub mod aflame;
mod audience;
#[doc(hidden)]
pub mod conquest;
#[doc(hidden)]
pub mod desk;
mod dice;
mod errata;
mod exact;
#[doc(hidden)]
pub mod frontline;
mod hex;
mod ids;
mod leak;
mod names;
mod news;
mod orders;
#[doc(hidden)]
pub mod quick;
mod race;
mod register;
mod ruleset;
mod sheet;
mod slip;
mod stored;
mod table;
mod toml_file;

#[doc(hidden)]
pub use adjust::Adjust;
pub use aflame::Aflame;
pub use conquest::Conquest;
pub use desk::Desk;
pub use dice::{Dice, Roll, Secret};
pub use exact::Exact;
pub use frontline::FrontLine;
pub use hex::{Direction, Hex};
pub use ids::{Actor, Seat, Turn};
pub use news::{News, Rumour};
pub use orders::{Checked, Line};
pub use ruleset::{
    Act, Advance, Chart, Empire, InputError, Pending, Position, RuleSet, Setup, Standing, Stored,
};
pub use table::{Battle, Fact, Settlement};
