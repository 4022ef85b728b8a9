//! All that one seat may know.

use std::collections::BTreeMap;

use serde::Serialize;

use super::lands::Lands;
use super::{Event, Hull, Offer, Options, Order, Outcome, Realm, State, System, Tier, What, chart};
use crate::{Seat, Turn};

/// One seat's knowledge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The seat.
    pub seat: Seat,
    /// The turn being ordered. On turn 0 the starting forces are bought.
    pub turn: Turn,
    /// The turn after which the game ends.
    pub last_turn: Turn,
    /// The group's choices.
    pub options: Options,
    /// Every empire, by seat.
    pub empires: Vec<Power>,
    /// Every system, by name.
    pub systems: BTreeMap<String, System>,
    /// The monsters that are at systems.
    pub monsters: Vec<Haunt>,
    /// The seat's own empire: treasury, score, units and standing orders.
    pub realm: Realm,
    /// What its systems pay each turn.
    pub income: u32,
    /// Where it builds and repairs ships, Home first.
    pub yards: Vec<String>,
    /// Its patrols, by slot.
    pub patrols: Vec<Patrol>,
    /// The tier whose systems it may raise, if any (A12).
    pub rebuilds: Option<Tier>,
    /// The classes of its race, the banned among them.
    pub hulls: Vec<Hull>,
    /// The open offers that it made or was made.
    pub offers: Vec<Offer>,
    /// How the game ended.
    pub outcome: Option<Outcome>,
    /// What it learned of the last turn or act.
    pub events: Vec<What>,
}

/// What a seat knows of an empire.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Power {
    /// Its name.
    pub name: String,
    /// Its race.
    pub(super) race: String,
    /// Whether it is out of the game.
    pub eliminated: bool,
    /// Whether it is this seat's ally.
    pub allied: bool,
}

/// Where a monster is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Haunt {
    /// Its name.
    pub(super) monster: String,
    /// The system.
    pub system: String,
}

/// A ship on patrol (A32).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Patrol {
    /// The roll on which it meets a raider.
    pub slot: u32,
    /// The ship.
    pub ship: String,
}

impl View {
    pub(super) fn new(state: &State, events: &[Event], seat: Seat) -> Self {
        let realm = state.realm(seat).cloned().unwrap_or_default();
        let lands = Lands::new(&state.systems, seat);
        let power = |(other, them): (Seat, &Realm)| Power {
            name: them.name.clone(),
            race: them.race.clone(),
            eliminated: them.eliminated,
            allied: state.allied(seat, other),
        };
        let haunts = state.monsters.iter().filter_map(|monster| {
            Some(Haunt { monster: monster.name.clone(), system: monster.system.clone()? })
        });
        let is_party = |offer: &&Offer| offer.from == realm.name || offer.to == realm.name;
        let seen = events.iter().filter(|event| event.is_seen_by(seat));
        Self {
            seat,
            turn: state.turn,
            last_turn: state.last_turn,
            options: state.options.clone(),
            empires: state.seats().map(power).collect(),
            systems: state.systems.clone(),
            monsters: haunts.collect(),
            income: state.income(seat),
            yards: lands.yards(&realm.units),
            patrols: super::raids::patrols(&realm.units),
            rebuilds: lands.rebuilds().filter(|_| realm.lost_home),
            hulls: chart::of_realm(&state.chart, &realm),
            offers: state.offers.iter().filter(is_party).cloned().collect(),
            outcome: state.outcome.clone(),
            events: seen.map(|event| event.what.clone()).collect(),
            realm,
        }
    }

    /// The orders that would set the seat's standing orders as they are.
    pub fn standing_orders(&self) -> Vec<Order> {
        let mut hulls = self.hulls.iter().chain(self.realm.units.values().map(|unit| &unit.hull));
        self.realm.policy.orders(hulls.any(|hull| hull.cloak))
    }

    /// The name of the empire in a seat.
    pub fn empire(&self, seat: Seat) -> &str {
        self.empires.get(seat.index()).map_or("", |power| &power.name)
    }
}
