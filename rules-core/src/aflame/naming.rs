//! The names of systems, ships and monsters: finding them, judging them and dealing them (A1).

use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

use super::{Reason, Sort};
use crate::names::{self, LONGEST};
use crate::{Seat, Turn};

const STARS: &str = include_str!("data/stars.txt");
const SHIPS: &str = include_str!("data/ships.txt");
const MONSTERS: &str = include_str!("data/monsters.txt");

/// The names in use among one sort of thing.
#[derive(Clone, Debug, Default)]
pub(super) struct Register {
    by_key: BTreeMap<String, String>,
    stars_dealt: usize,
}

impl Register {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let by_key = names.into_iter().map(|name| (names::key(name), name.clone())).collect();
        Self { by_key, stars_dealt: 0 }
    }

    /// The name that `typed` is another spelling of.
    pub fn spelling(&self, typed: &str) -> Option<&String> {
        self.by_key.get(&names::key(typed))
    }

    /// The name that `typed` stands for, singular and plural being alike.
    pub fn find(&self, typed: &str) -> Option<&String> {
        names::readings(typed).iter().find_map(|reading| self.by_key.get(reading))
    }

    pub fn require(&self, sort: Sort, typed: &str) -> Result<&String, Reason> {
        self.find(typed).ok_or_else(|| Reason::unknown(sort, typed, self.names()))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_key.values().map(String::as_str)
    }

    /// Checks a name for something new.
    pub fn vet(&self, name: &str) -> Result<(), Reason> {
        well_formed(name)?;
        self.spelling(name).map_or(Ok(()), |name| Err(Reason::NameTaken { name: name.clone() }))
    }

    /// Takes `wanted` or, if that is in use, the same with a number after it.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut tries = (1..).map(|bearer| names::numbered(wanted, bearer));
        let name = tries.find(|name| self.spelling(name).is_none()).unwrap_or_default();
        self.by_key.insert(names::key(&name), name.clone());
        name
    }

    /// Takes the next name from an empire's share of the ships' list. `dealt` counts those that it
    /// has had, so that a new ship never bears the name of one that was lost.
    pub fn take_ship(&mut self, seat: Seat, seats: usize, dealt: &mut usize) -> String {
        self.deal(&share(SHIPS, seat, seats), dealt)
    }

    /// Takes a star's name, starting `from` some way down the list.
    pub fn take_star(&mut self, from: usize) -> String {
        // A long stride keeps an empire's systems from all beginning with one letter.
        let stars: Vec<_> = STARS.split_whitespace().collect();
        let list = (0..stars.len()).filter_map(|n| stars.get((from + n * 31) % stars.len()));
        let mut dealt = self.stars_dealt;
        let name = self.deal(&list.copied().collect::<Vec<_>>(), &mut dealt);
        self.stars_dealt = dealt;
        name
    }

    /// Takes a monster's name from its finder's share, so that it tells nothing of others' finds.
    pub fn take_monster(&mut self, finder: Seat, seats: usize, turn: Turn) -> String {
        let mut list = share(MONSTERS, finder, seats);
        let first = turn.number() as usize % list.len().max(1);
        list.rotate_left(first);
        self.deal(&list, &mut 0)
    }

    fn deal(&mut self, list: &[&str], dealt: &mut usize) -> String {
        loop {
            let name = names::nth(list, *dealt);
            *dealt += 1;
            if self.spelling(&name).is_none() {
                return self.take(&name);
            }
        }
    }
}

/// The names of a list that fall to one of `seats` empires, and to no other.
fn share(list: &'static str, seat: Seat, seats: usize) -> Vec<&'static str> {
    list.split_whitespace().skip(seat.index()).step_by(seats.max(1)).collect()
}

/// Checks that a form can print a name and read it back.
pub(super) fn well_formed(name: &str) -> Result<(), Reason> {
    let sign = |c: char| matches!(c, ' ' | '\'' | '\u{2019}' | '-' | '.');
    let sound = name.chars().count() <= LONGEST
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || sign(c))
        && name.chars().any(char::is_alphabetic)
        && !name.ends_with(' ')
        && !name.contains("  ")
        && !["all", "any", "none"].contains(&names::key(name).as_str());
    if sound { Ok(()) } else { Err(Reason::BadName { name: name.to_owned(), longest: LONGEST }) }
}

pub(super) fn is_designation(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= 16
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '+' | '-' | '.'))
}

/// A name as one word, for the name of a battle.
pub(super) fn word(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}
