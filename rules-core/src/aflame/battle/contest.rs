//! The forces that meet in one place, and which of them decline to fight (A27, A28).

use serde::{Deserialize, Serialize};

use super::{Fate, Fighter, Party, STRANGERS, Scene, Veteran};
use crate::Seat;
use crate::aflame::{Event, Glimpse, Hull, Kind, State, Unit, What};

/// A meeting of forces. The side attacked is the last, even if it has no unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::aflame) struct Contest {
    pub place: String,
    pub scene: Scene,
    pub sides: Vec<Force>,
    pub units: Vec<Veteran>,
}

/// One side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::aflame) struct Force {
    /// Its seats, as `party` has their names. The first one's standing orders hold for all.
    pub seats: Vec<Seat>,
    pub party: Party,
    /// The losses at which it breaks off; `None` if it fights to the end.
    pub breakoff: Option<u32>,
}

impl Fighter {
    /// A unit that belongs to no empire's fleet.
    pub(in crate::aflame) fn stranger(name: &str, hull: &Hull) -> Self {
        let [pirates, aliens, orions, monsters] = STRANGERS;
        let empire = match hull.kind {
            Kind::Pirate => pirates,
            Kind::Orion => orions,
            Kind::Monster => monsters,
            _ => aliens,
        };
        Self {
            empire: empire.to_owned(),
            name: name.to_owned(),
            hull: hull.clone(),
            value: hull.cost,
            flagship: false,
            delay: 0,
            damage: 0,
            crippled: false,
        }
    }

    fn of(empire: &str, unit: &Unit) -> Self {
        let (empire, value, flagship) = (empire.to_owned(), unit.value(), unit.is_flagship());
        Self { empire, value, flagship, ..Self::stranger(&unit.name, &unit.hull) }
    }

    pub(super) fn glimpse(&self) -> Glimpse {
        Glimpse { name: self.name.clone(), hull: self.hull.designation.clone(), value: self.value }
    }
}

impl Force {
    /// The seat of one of its empires.
    pub(super) fn seat(&self, empire: &str) -> Option<Seat> {
        let at = self.party.empires.iter().position(|own| own == empire)?;
        self.seats.get(at).copied()
    }
}

impl Contest {
    pub fn new(place: String, scene: Scene) -> Self {
        Self { place, scene, sides: Vec::new(), units: Vec::new() }
    }

    /// The system that it is fought for.
    pub fn system(&self) -> Option<&String> {
        match &self.scene {
            Scene::Assault { system, .. } | Scene::Monster { system } => Some(system),
            _ => None,
        }
    }

    /// Adds a side of attackers.
    pub fn add_ships(&mut self, state: &State, ships: &[(Seat, &Unit)]) {
        let mut seats = Vec::new();
        for (seat, _) in ships {
            if !seats.contains(seat) {
                seats.push(*seat);
            }
        }
        self.add_side(state, seats, ships);
    }

    pub fn add_defenders<'a>(
        &mut self,
        state: &State,
        seat: Seat,
        units: impl IntoIterator<Item = &'a Unit>,
    ) {
        let units: Vec<_> = units.into_iter().map(|unit| (seat, unit)).collect();
        self.add_side(state, vec![seat], &units);
    }

    /// Adds a side that has no seat. A monster fights to the end, and the others as is usual.
    pub fn add_strangers(&mut self, fighters: Vec<Fighter>) {
        let empires = fighters.iter().take(1).map(|unit| unit.empire.clone()).collect();
        let cloaked = fighters.iter().all(|unit| unit.hull.cloak);
        let prudent = fighters.iter().all(|unit| unit.hull.kind != Kind::Monster);
        let party = Party { empires, cloaked, withdrew: false, conceded: false };
        let breakoff = prudent.then(|| crate::aflame::Policy::default().breakoff);
        self.sides.push(Force { seats: Vec::new(), party, breakoff });
        self.reinforce(fighters);
    }

    /// Gives the defender a convoy, which no cloak can hide.
    pub fn add_freighters(&mut self, freighters: Vec<Fighter>) {
        self.reinforce(freighters);
        if let Some(side) = self.sides.last_mut() {
            side.party.cloaked = false;
        }
    }

    pub fn add_reserves(&mut self, empire: &str, units: &[&Unit], delay: u32) {
        self.reinforce(units.iter().map(|unit| Fighter { delay, ..Fighter::of(empire, unit) }));
    }

    fn add_side(&mut self, state: &State, seats: Vec<Seat>, units: &[(Seat, &Unit)]) {
        let policy = |seat: Seat| state.realm(seat).map(|realm| &realm.policy);
        let hidden = |(seat, unit): &(Seat, &Unit)| {
            unit.hull.cloak && policy(*seat).is_some_and(|it| it.cloak)
        };
        let party = Party {
            empires: seats.iter().map(|&seat| state.name(seat)).collect(),
            cloaked: !units.is_empty() && units.iter().all(hidden),
            withdrew: false,
            conceded: false,
        };
        let breakoff = seats.first().and_then(|&seat| policy(seat)).map(|it| it.breakoff);
        self.sides.push(Force { seats, party, breakoff });
        self.reinforce(units.iter().map(|(seat, unit)| Fighter::of(&state.name(*seat), unit)));
    }

    fn reinforce(&mut self, fighters: impl IntoIterator<Item = Fighter>) {
        let side = self.defender();
        self.units.extend(fighters.into_iter().map(|unit| Veteran {
            side,
            unit,
            fate: Fate::default(),
        }));
    }

    pub(super) fn defender(&self) -> usize {
        self.sides.len().saturating_sub(1)
    }

    pub(super) fn side(&self, side: usize) -> impl Iterator<Item = &Veteran> {
        self.units.iter().filter(move |veteran| veteran.side == side)
    }

    /// The value of a side's warships and base that are on the map.
    pub(super) fn strength(&self, side: usize) -> u64 {
        let armed =
            self.side(side).filter(|it| it.fate.stands() && !it.unit.hull.kind.is_freighter());
        armed.map(|veteran| u64::from(veteran.unit.value)).sum()
    }

    /// The sides that have something on the map and have not conceded.
    pub(super) fn contenders(&self) -> Vec<usize> {
        let stands = |side: usize| self.side(side).any(|veteran| veteran.fate.stands());
        let sides = self.sides.iter().enumerate();
        sides.filter(|(at, side)| !side.party.conceded && stands(*at)).map(|(at, _)| at).collect()
    }

    /// Whether there is anything to fight.
    pub(super) fn is_due(&self) -> bool {
        self.contenders().len() > 1
    }

    /// Whether the defender, with no thought of leaving, has an enemy to face.
    pub fn defender_fights(&self) -> bool {
        self.is_due()
            && self.contenders().contains(&self.defender())
            && self.sides.last().is_some_and(|side| !side.party.withdrew)
    }

    /// Lets the attackers decline, all at once, and then the defender. A cloaked attacker that
    /// no cloaked enemy has met leaves the contest altogether; its seats are returned.
    pub fn decline(&mut self, state: &State, events: &mut Vec<Event>) -> Vec<Seat> {
        let shy: Vec<_> =
            (0..self.defender()).filter(|&side| self.is_outmatched(state, side)).collect();
        let cloaks = self.sides.iter().filter(|side| side.party.cloaked).count();
        let is_lone_cloak =
            |side: &usize| cloaks == 1 && self.sides.get(*side).is_some_and(|it| it.party.cloaked);
        let ghost = shy.iter().copied().find(is_lone_cloak);
        shy.into_iter().for_each(|side| self.withdraw(side));
        let slipped = ghost.map(|side| self.slip_away(side, events));
        if self.is_outmatched(state, self.defender()) {
            self.withdraw(self.defender());
            if self.scene == Scene::Raid {
                self.units.retain(|veteran| !veteran.unit.hull.kind.is_freighter());
            }
        }
        slipped.unwrap_or_default()
    }

    /// Whether a side's standing orders say to decline. It weighs only the enemies that it sees.
    fn is_outmatched(&self, state: &State, side: usize) -> bool {
        let Some(force) = self.sides.get(side) else { return false };
        let Some(realm) = force.seats.first().and_then(|&seat| state.realm(seat)) else {
            return false;
        };
        let ships = self
            .side(side)
            .map(|veteran| &veteran.unit)
            .filter(|unit| unit.hull.kind == Kind::Ship);
        let ships: Vec<_> = ships.collect();
        let own = ships.iter().filter(|unit| unit.empire == realm.name).map(|unit| &unit.name);
        let odds = realm.policy.odds(self.system().into_iter().chain(own).map(String::as_str));
        let others = self.sides.iter().enumerate().filter(|&(at, _)| at != side);
        let seen = others.filter(|(_, other)| !other.party.cloaked || force.party.cloaked);
        let enemy: u64 = seen.map(|(at, _)| self.strength(at)).sum();
        !ships.is_empty()
            && odds.is_some_and(|odds| enemy * 100 > self.strength(side) * u64::from(odds))
    }

    fn withdraw(&mut self, side: usize) {
        for veteran in self.units.iter_mut().filter(|veteran| veteran.side == side) {
            veteran.fate.left = veteran.unit.hull.kind == Kind::Ship;
        }
        if let Some(force) = self.sides.get_mut(side) {
            force.party.withdrew = true;
        }
    }

    fn slip_away(&mut self, side: usize, events: &mut Vec<Event>) -> Vec<Seat> {
        let (ghosts, others): (Vec<_>, Vec<_>) =
            self.units.drain(..).partition(|it| it.side == side);
        self.units = others;
        self.units.iter_mut().for_each(|it| it.side -= usize::from(it.side > side));
        let force = self.sides.remove(side);
        let (system, defender) = (self.system().cloned(), self.sides.last());
        let victim = defender.and_then(|it| it.party.empires.first());
        let target = system.as_ref().or(victim).cloned().unwrap_or_default();
        let seen: Vec<_> = self.units.iter().map(|veteran| veteran.unit.glimpse()).collect();
        for (&seat, empire) in force.seats.iter().zip(&force.party.empires) {
            let own = ghosts.iter().filter(|veteran| veteran.unit.empire == *empire);
            let ships = own.map(|veteran| veteran.unit.name.clone()).collect();
            let (target, seen) = (target.clone(), seen.clone());
            events.push(Event::private(seat, What::SlippedAway { target, ships, seen }));
        }
        let watcher = defender.and_then(|it| it.seats.first());
        events.extend(watcher.map(|&seat| Event::private(seat, What::Anomaly { system })));
        force.seats
    }
}
