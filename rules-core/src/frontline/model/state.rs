//! The state of a campaign, secrets included.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::stored::{StoredState, as_list};
use crate::common::names::order::NameOrder;
use crate::frontline::battle::Pending;
use crate::frontline::{
    Bill, Catalogue, Class, Course, Design, Event, Goods, LastingRepair, Loss, Map, Outcome,
    Project, Race, Sighting, StandingOrders, Store, Unit, UnitId, UnitRef, What, is_default,
};
use crate::{BySeat, Exact, Hex, Seat, Seated, Turn};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredState")]
#[non_exhaustive]
pub struct State {
    /// The turn being ordered or fought; 0 while the players deploy.
    pub turn: Turn,
    /// The turn after which the game ends.
    pub last_turn: Turn,
    /// The hexes in play.
    pub map: Map,
    pub(crate) options: Options,
    #[serde(default, skip_serializing_if = "is_default")]
    pub catalogue: Catalogue,
    /// What everyone knows of each empire, by seat. A neutral one comes last.
    #[serde(rename = "powers")]
    pub summaries: BySeat<EmpireSummary>,
    /// Each empire's own affairs.
    #[serde(rename = "realms")]
    pub empires: BTreeMap<Seat, Empire>,
    #[serde(serialize_with = "as_list")]
    pub units: BTreeMap<UnitId, Unit>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) pending: Pending,
    /// Whether the turn has stopped for its battles.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) waiting: bool,
}

/// What everyone knows of an empire.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EmpireSummary {
    pub name: String,
    /// Its race. An empire in a position need not have one.
    pub(crate) race: Option<Race>,
    pub home: Option<Hex>,
    /// Whether it has been put out of the game (R84).
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) out: bool,
    /// Whether it is the passive sixth empire of a five-player game, which has no seat (R4).
    #[serde(default, skip_serializing_if = "is_default")]
    pub neutral: bool,
    /// The BPV of ships with which it began, beyond what the others did (R6).
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) allowance: i64,
}

impl EmpireSummary {
    pub fn is_playing(&self) -> bool {
        !self.out && !self.neutral
    }
}

impl Seated for EmpireSummary {
    fn name(&self) -> &str {
        &self.name
    }

    fn is_eliminated(&self) -> bool {
        self.out
    }

    fn is_neutral(&self) -> bool {
        self.neutral
    }
}

impl EmpireSummary {
    /// The name of its race or, if it has none, its own.
    pub fn race_name(&self) -> &str {
        self.race.map_or(&self.name, |race| race.name())
    }
}

/// An empire's own affairs. Its player may know all of this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Empire {
    /// Its money, before the next income.
    pub treasury: Exact,
    /// Salvage that comes with that income (R102).
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) salvage: Exact,
    /// Its national inventory.
    pub inventory: Goods,
    /// What it is paying for, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub projects: Vec<Project>,
    /// The standing orders under `All`.
    #[serde(skip_serializing_if = "is_default")]
    pub policy: StandingOrders,
    /// The standing orders of single fleets and bases, by name.
    #[serde(skip_serializing_if = "is_default")]
    pub policies: BTreeMap<String, StandingOrders>,
    /// Each fleet's movement order of last turn, by the fleet's name.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) courses: BTreeMap<String, Course>,
    /// The repairs that go on, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) repairs: Vec<LastingRepair>,
    /// The empires for which it has declared ALLY.
    #[serde(skip_serializing_if = "is_default")]
    pub declared: BTreeSet<Seat>,
    /// Its allies. All of them are allied with each other.
    #[serde(skip_serializing_if = "is_default")]
    pub allies: BTreeSet<Seat>,
    /// The economic BPV that it has destroyed (R85).
    #[serde(skip_serializing_if = "is_default")]
    pub kills: Exact,
    /// Other empires' bases, as last seen (R5).
    pub known_bases: BTreeMap<Hex, KnownBase>,
    /// The last sighting in each hex that has not been seen empty since, for up to a year.
    #[serde(skip_serializing_if = "is_default")]
    pub contacts: Vec<Sighting>,
    /// How many unit numbers it has used.
    pub(crate) numbered: u32,
    /// How many ship names it has drawn from its race's list.
    pub(crate) named: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) name_order: NameOrder,
    /// Goods made this turn, which cannot be drawn yet (R68).
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fresh: Goods,
    /// Work that this turn's end will finish.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tasks: Vec<Task>,
}

/// Another empire's base, as last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KnownBase {
    /// Its owner.
    pub seat: Seat,
    pub class: Class,
}

/// Work that is paid for at the start of a turn and done at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    Repair { unit: UnitRef, facility: UnitId, paid: Exact },
    Refit { unit: UnitRef, facility: UnitId, paid: Exact },
    Upgrade { base: UnitRef, tug: Option<UnitId>, paid: Exact },
    Deploy { tug: UnitRef },
    Recall { flotilla: UnitId },
}

impl State {
    /// The year of the turn being played (R8).
    pub fn year(&self) -> u32 {
        self.year_of(self.turn)
    }

    /// The year in which `turn` falls.
    pub(crate) fn year_of(&self, turn: Turn) -> u32 {
        self.options.start_year.saturating_add(turn.previous().number() / 6)
    }

    pub(crate) fn summary(&self, seat: Seat) -> Option<&EmpireSummary> {
        self.summaries.get(seat.index())
    }

    /// The side of `seat`, named by its lowest seat.
    pub(crate) fn side(&self, seat: Seat) -> Seat {
        let ally = self.empires.get(&seat).and_then(|empire| empire.allies.first());
        ally.map_or(seat, |&ally| ally.min(seat))
    }

    /// The standing orders in force for `unit`.
    pub(crate) fn policy(&self, unit: &Unit) -> StandingOrders {
        self.empires
            .get(&unit.seat())
            .map(|empire| empire.policy_of(unit.label()))
            .unwrap_or_default()
    }

    /// The units of `seat`, in number order.
    pub fn units_of(&self, seat: Seat) -> impl Iterator<Item = &Unit> {
        let range = UnitId { seat, number: 0 }..=UnitId { seat, number: u32::MAX };
        self.units.range(range).map(|(_, unit)| unit)
    }

    /// The units of each occupied hex, in number order.
    pub(crate) fn by_hex(&self) -> BTreeMap<Hex, Vec<&Unit>> {
        let mut index: BTreeMap<Hex, Vec<&Unit>> = BTreeMap::new();
        for unit in self.units.values() {
            index.entry(unit.hex).or_default().push(unit);
        }
        index
    }

    /// The ship-equivalents of one side's `units`, in fifths (R37, R38).
    pub(crate) fn fifths<'a>(&self, units: impl IntoIterator<Item = &'a Unit>) -> u32 {
        let (mut fifths, mut points) = (0_u32, 0_u32);
        for unit in units.into_iter().filter(|unit| !unit.now.cloaked) {
            fifths += unit.fifths();
            if unit.now.launched || (unit.hull.class == Class::Flotilla && unit.is_supplied()) {
                points = points.saturating_add(self.catalogue.craft(unit).points());
            }
        }
        fifths + 5 * (points / 12 + u32::from(points % 12 >= 8))
    }

    pub(crate) fn empire(&mut self, seat: Seat) -> &mut Empire {
        self.empires.entry(seat).or_default()
    }

    pub(crate) fn race(&self, seat: Seat) -> Option<Race> {
        self.summary(seat)?.race
    }

    /// The hull that the empire in `seat` calls `designation`.
    pub(crate) fn hull(&self, seat: Seat, designation: &str) -> Option<Design> {
        self.catalogue.hull(self.summary(seat)?, designation)
    }

    /// The race's own version of a common hull.
    pub(crate) fn version(&self, seat: Seat, common: &str) -> Option<Design> {
        self.catalogue.version(self.summary(seat)?, common)
    }

    /// The ships of each fleet of `seat`, in number order.
    pub(crate) fn fleets_of(&self, seat: Seat) -> BTreeMap<String, Vec<UnitId>> {
        let mut fleets: BTreeMap<String, Vec<UnitId>> = BTreeMap::new();
        for unit in self.units_of(seat) {
            if let Some(fleet) = &unit.fleet {
                fleets.entry(fleet.clone()).or_default().push(unit.id);
            }
        }
        fleets
    }

    /// Those of `ids` that are in play.
    pub(crate) fn each<'a>(&'a self, ids: &[UnitId]) -> Vec<&'a Unit> {
        ids.iter().filter_map(|id| self.units.get(id)).collect()
    }

    /// The owner of the base in each hex that has one.
    pub(crate) fn bases(&self) -> BTreeMap<Hex, Seat> {
        let bases = self.units.values().filter(|unit| unit.hull.class.is_base());
        bases.map(|base| (base.hex, base.seat())).collect()
    }

    /// Gives `seat` a new unit. A ship is a fleet of its own, under its own name.
    pub(crate) fn enlist(&mut self, seat: Seat, name: String, hull: Design, hex: Hex) -> &mut Unit {
        let empire = self.empire(seat);
        empire.numbered += 1;
        let id = UnitId { seat, number: empire.numbered };
        let fleet = (!hull.is_fixed()).then(|| name.clone());
        self.units.entry(id).or_insert(Unit { fleet, ..Unit::new(id, name, hull, hex) })
    }

    /// Cripples a unit, which fixes the price of its repair (R76).
    pub(crate) fn cripple(&mut self, id: UnitId, events: &mut Vec<Event>) {
        if let Some(unit) = self.units.get_mut(&id).filter(|unit| !unit.is_crippled()) {
            let cost = unit.hull.economic_bpv * Exact::ratio(1, 3);
            unit.crippled = Some(Bill { cost, paid: Exact::ZERO });
            events.push(Event::of(id.seat, What::Crippled { unit: unit.tag(), hex: unit.hex }));
        }
    }

    /// Uses up or loses as many as `count` of a good aboard. Resupply will replace them.
    pub(crate) fn expend(&mut self, id: UnitId, good: &str, count: u32, events: &mut Vec<Event>) {
        let Some(unit) = self.units.get_mut(&id) else { return };
        let count = unit.aboard.take(good, count);
        unit.short.add(good, count);
        let from = Store::Aboard(unit.name.clone());
        events.extend(Event::goods(id.seat, good, count, from, Store::Spent));
    }

    /// Takes a unit out of play with all that it carries and builds, and scores it for `by`.
    /// Craft that outlive their carrier must be taken off it first.
    pub(crate) fn destroy(
        &mut self,
        id: UnitId,
        cause: Loss,
        by: Option<Seat>,
        events: &mut Vec<Event>,
    ) {
        let Some(unit) = self.units.remove(&id) else { return };
        let name = || unit.name.clone();
        for (goods, from) in
            [(&unit.aboard, Store::Aboard(name())), (&unit.cargo, Store::Hold(name()))]
        {
            for (good, count) in goods.iter() {
                events.extend(Event::goods(id.seat, good, count, from.clone(), Store::Lost));
            }
        }
        if let Some(by) = by {
            self.empire(by).kills += unit.hull.economic_bpv;
        }
        let (class, hex) = (unit.hull.class, unit.hex);
        events.push(Event::of(id.seat, What::Lost { unit: unit.tag(), class, hex, cause, by }));
        for project in self.empire(id.seat).projects.extract_if(.., |project| project.site == id) {
            events.push(Event::of(id.seat, What::ProjectLost { project }));
        }
    }
}

impl Empire {
    /// The standing orders in force for the fleet or base of this name.
    pub(crate) fn policy_of(&self, label: &str) -> StandingOrders {
        self.policies.get(label).map_or_else(|| self.policy.clone(), |own| own.over(&self.policy))
    }
}

impl Unit {
    /// What its hull counts for in pinning, in fifths of a ship (R37).
    pub(crate) fn fifths(&self) -> u32 {
        let idle = !self.is_supplied() || self.now.under_escorted || self.now.inside.is_some();
        match &self.hull {
            _ if idle => 0,
            hull if hull.is_warship() => 5,
            hull => u32::from(hull.is_civilian() && hull.class != Class::Frd),
        }
    }
}
