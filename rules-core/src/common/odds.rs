//! How a fight is likely to go, as far as one seat can tell. The game's dice are never used.

use serde::Serialize;

use super::names;
use crate::{Exact, InputError, Turn};

/// The most units on one side of a question.
const MOST_UNITS: usize = 200;
/// The fewest trials that are worth a figure.
const FEWEST_TRIALS: u32 = 20;

/// `First Fleet against 2 CA, 4 DD`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    pub ours: Vec<Term>,
    pub theirs: Vec<Term>,
    /// The enemy, if the question names one.
    pub empire: Option<String>,
}

/// A fleet, a ship or a place, or so many of a class.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    pub count: Option<u32>,
    pub name: String,
    /// The common designation, if the name is a class in words.
    pub designation: Option<String>,
}

/// How much work a figure may take.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    trials: u32,
    /// The most for the trials times the units in them, so that a huge battle is no slower.
    budget: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The fleets that fight, if any is named.
    pub fleets: Vec<String>,
    pub place: Option<String>,
    pub empire: Option<String>,
    /// Whether the seat is the attacker.
    pub attacks: bool,
    pub trials: u32,
    /// The share of the trials that the seat won.
    pub percent: u32,
    pub own: Side,
    pub enemy: Side,
    pub assumed: Vec<Assumed>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// How many it has of each class.
    pub units: Vec<(u32, String)>,
    /// What it loses in an average trial. What it never loses is left out.
    pub losses: Vec<(Exact, Loss)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    Destroyed,
    Crippled,
    FrameDamaged,
    Bases,
    VictoryPoints,
    OgrePoints,
}

/// What is taken for granted, because the seat cannot know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Assumed {
    /// The enemy is as it was on this turn.
    AsSeen {
        turn: Turn,
    },
    /// The classes of so many ships are a guess.
    Classes {
        ships: u32,
    },
    /// Ships were seen that could not be counted.
    Uncounted,
    /// No ship is there, as none has been seen.
    NoShips,
    /// None of the enemy's unlocated ships, which may be so many, is there.
    Elsewhere {
        ships: u32,
    },
    /// A garrison that has never been seen is an average one.
    AverageGarrison,
    /// The enemy's ships have the usual craft and no stores.
    UsualCraft,
    /// The enemy's classes have the figures of the seat's own.
    OwnFigures,
    /// Each enemy ship is an ordinary design of its class.
    OrdinaryDesigns,
    /// A homeworld has the station that it began with.
    HomeStation,
    /// A city has its full militia, and the garrison last met there.
    Militia,
    NoBombardment,
    NoReserves,
    /// So many of the seat's ships get no place in the battle.
    NoPlace {
        ships: u32,
    },
    /// The same for the enemy's.
    NoEnemyPlace {
        ships: u32,
    },
}

/// Hostile ships that could be at the homeworld before enough of its defenders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Peril {
    pub home: String,
    pub empire: String,
    /// How many they may be, if that can be told.
    pub ships: Option<u32>,
    /// Where and when they were last seen. `None` if they are unlocated.
    pub seen: Option<(String, Turn)>,
    /// The enemy's ships that are elsewhere, or may be, and could come as soon.
    pub others: u32,
    /// The turns that they need, counting the one being ordered as 1.
    pub turns: u32,
    /// The seat's warships that could be there by then.
    pub in_time: u32,
    /// The nearest fleet that could not, and the turns that it needs.
    pub relief: Option<(String, u32)>,
}

impl Effort {
    /// For a question.
    pub const FULL: Self = Self { trials: 1000, budget: 100_000 };
    /// For each attack in a receipt.
    pub const GLANCE: Self = Self { trials: 100, budget: 1000 };

    pub(crate) fn trials(self, units: usize) -> u32 {
        (self.budget / units.clamp(1, 2 * MOST_UNITS) as u32).clamp(FEWEST_TRIALS, self.trials)
    }
}

impl Question {
    /// The enemy's side, if it is one name and no count.
    pub(crate) fn place(&self) -> Option<&str> {
        match self.theirs.as_slice() {
            [Term { count: None, name, .. }] => Some(name),
            _ => None,
        }
    }
}

impl Term {
    /// One of its class for each that it counts, if `find` knows the class.
    pub(crate) fn hulls<T: Clone>(&self, find: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
        let hull = find(&self.name).or_else(|| find(self.designation.as_ref()?))?;
        Some(vec![hull; (self.count.unwrap_or(1) as usize).min(MOST_UNITS + 1)])
    }

    /// Says that it is none of `what`, and names the nearest of those `known`.
    pub(crate) fn unknown<'a>(
        &self,
        what: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> InputError {
        let hint = names::hint(names::nearest(&self.name, known));
        let name: String = self.name.chars().take(names::LONGEST).collect();
        InputError::new(format!("\"{name}\" is not {what}{hint}"))
    }
}

/// Refuses a side that is empty or too large to try.
pub(crate) fn check_size(units: usize) -> Result<(), InputError> {
    match units {
        0 => Err(InputError::new("one side has nothing that could fight")),
        1..=MOST_UNITS => Ok(()),
        _ => Err(InputError::new(format!("a side may have {MOST_UNITS} units at most"))),
    }
}

pub(crate) fn nothing_known(place: &str, example: &str) -> InputError {
    InputError::new(format!(
        "you know of no enemy at {place}. Name the force that you expect, like: against {example}"
    ))
}

impl Odds {
    /// An attack that the seat won so many times.
    pub(crate) fn new(trials: u32, wins: u32, own: Side, enemy: Side) -> Self {
        let percent = (100 * wins + trials / 2) / trials.max(1);
        let (fleets, place, empire, assumed) = Default::default();
        Self { fleets, place, empire, attacks: true, trials, percent, own, enemy, assumed }
    }
}

impl Side {
    /// `losses` are added up over all the `trials`.
    pub(crate) fn new<'a>(
        classes: impl IntoIterator<Item = &'a str>,
        trials: u32,
        losses: impl IntoIterator<Item = (Loss, u32)>,
    ) -> Self {
        let mut units: Vec<(u32, String)> = Vec::new();
        for class in classes {
            match units.iter_mut().find(|(_, known)| known == class) {
                Some((count, _)) => *count += 1,
                None => units.push((1, class.to_owned())),
            }
        }
        let average = |(loss, sum): (Loss, u32)| {
            let tenths = (20 * i64::from(sum) + i64::from(trials)) / (2 * i64::from(trials.max(1)));
            (tenths > 0).then(|| (Exact::ratio(tenths, 10), loss))
        };
        Self { units, losses: losses.into_iter().filter_map(average).collect() }
    }
}
