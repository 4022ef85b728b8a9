//! The names of systems, ships and monsters: finding them, judging them and dealing them (A1).

use super::{Reason, Sort};
use crate::names::LONGEST;
pub(super) use crate::register::{Register, word};
use crate::{Seat, register};

const SHIPS: &str = include_str!("data/ships.txt");
const MONSTERS: &str = include_str!("data/monsters.txt");

impl Register {
    pub(super) fn require(&self, sort: Sort, typed: &str) -> Result<&String, Reason> {
        self.find(typed).ok_or_else(|| Reason::unknown(sort, typed, self.names()))
    }

    /// Checks a name for something new.
    pub(super) fn vet(&self, name: &str) -> Result<(), Reason> {
        well_formed(name)?;
        self.spelling(name).map_or(Ok(()), |name| Err(Reason::NameTaken { name: name.clone() }))
    }

    /// Takes a ship's name. Each of the `seats` empires has its own share of the list.
    pub(super) fn take_ship(&mut self, seat: Seat, seats: usize) -> String {
        self.deal(SHIPS, seat.index(), seats.max(1))
    }
}

/// A monster's name, which tells nothing but the turn on which it was found.
pub(super) fn monster(turn: crate::Turn) -> String {
    let list: Vec<_> = MONSTERS.split_whitespace().collect();
    list.get(turn.number() as usize % list.len().max(1)).unwrap_or(&"Monster").to_string()
}

/// Checks that a form can print a name and read it back.
pub(super) fn well_formed(name: &str) -> Result<(), Reason> {
    let sound = register::is_sound(name, &["all", "any", "none"]);
    if sound { Ok(()) } else { Err(Reason::BadName { name: name.to_owned(), longest: LONGEST }) }
}

pub(super) fn is_designation(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= 16
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '+' | '-' | '.'))
}
