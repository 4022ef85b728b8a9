//! The names of systems, ships and monsters: finding them, judging them and dealing them (A1).

use super::Slip;
pub(super) use crate::register::{Register, word};
use crate::{Seat, Turn, register};

/// The form's own words, which nothing may be called.
pub(super) const RESERVED: &[&str] = &["all", "any", "none"];
const SHIPS: &str = include_str!("data/ships.txt");
const MONSTERS: &str = include_str!("data/monsters.txt");

impl Register {
    /// Takes the next name from an empire's share of the ships' list. `dealt` counts those that it
    /// has had, so that a new ship never bears the name of one that was lost.
    pub(super) fn take_ship(&mut self, seat: Seat, seats: usize, dealt: &mut usize) -> String {
        self.deal(&share(SHIPS, seat, seats), dealt)
    }

    /// Takes a monster's name from its finder's share, so that it tells nothing of others' finds.
    pub(super) fn take_monster(&mut self, finder: Seat, seats: usize, turn: Turn) -> String {
        let mut list = share(MONSTERS, finder, seats);
        let first = turn.number() as usize % list.len().max(1);
        list.rotate_left(first);
        self.deal(&list, &mut 0)
    }
}

/// The names of a list that fall to one of `seats` empires, and to no other.
fn share(list: &'static str, seat: Seat, seats: usize) -> Vec<&'static str> {
    list.split_whitespace().skip(seat.index()).step_by(seats.max(1)).collect()
}

/// Checks that a form can print a name and read it back.
pub(super) fn well_formed(name: &str) -> Result<(), Slip> {
    register::well_formed(name, RESERVED)
}

pub(super) fn is_designation(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= 16
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '+' | '-' | '.'))
}
