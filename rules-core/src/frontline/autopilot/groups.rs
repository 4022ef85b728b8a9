//! Sorts the ships of each hex into fleets by what they are fit for.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::guard::{self, Size};
use super::intel::Intel;
use super::strength::Roster;
use crate::common::names;
use crate::frontline::outlook::MARCH;
use crate::frontline::turn::depots::SPACES_A_TURN;
use crate::frontline::{Class, Order, Trait, Unit, UnitId};
use crate::{Exact, Hex, Skill};

/// What a group is for. Earlier duties have first pick of the fleets' names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Duty {
    /// Fit warships.
    Line,
    /// Those that defend the homeworld.
    Guard,
    /// A scout that looks for the enemy by itself.
    Scouting,
    /// A repair dock and the two ships that bring it home.
    Towing,
    /// A carrier that lacks escorts, and those that it has.
    Unescorted,
    /// Escorts on their way to such a carrier.
    Escort,
    /// Cripples that only a starbase can repair.
    BigCripples,
    Cripples,
    /// Ships that are out of supply.
    Unsupplied,
    /// A tug that raises the base at which it is.
    Works,
    /// Freighters, docks, monitors and flotillas, which keep to a base.
    Support,
}

pub(super) struct Group<'a> {
    pub name: String,
    pub duty: Duty,
    pub hex: Hex,
    pub ships: Vec<&'a Unit>,
    pub roster: Roster,
    pub strength: i64,
}

impl Group<'_> {
    /// The order that brings its ships together, unless they are.
    pub fn fleet_order(&self) -> Option<Order> {
        let joining = self.ships.iter().filter(|ship| ship.label() != self.name);
        let units: Vec<_> = joining.map(|ship| ship.name.clone()).collect();
        (!units.is_empty()).then(|| Order::Fleet { fleet: self.name.clone(), units })
    }

    /// The hexes that it can enter in a turn.
    pub fn moves(&self) -> u32 {
        let is_unfit = |ship: &&Unit| ship.is_crippled() || !ship.is_supplied();
        let is_slow = self.duty == Duty::Support || self.has_dock();
        if is_slow || self.ships.iter().any(is_unfit) { 1 } else { MARCH }
    }

    /// The turns for which it has supply, with the fuel that it carries (R67). Satellites ride in
    /// their motherships, and burn none on the way.
    pub fn range(&self) -> u32 {
        let hangars = self.ships.iter().any(|ship| ship.hull.hangar > 0);
        let burning =
            self.ships.iter().filter(|ship| !(hangars && ship.hull.has(Trait::Satellite)));
        let burn = burning.clone().map(|ship| ship.hull.move_cost).sum::<Exact>() * SPACES_A_TURN;
        let fuel: Exact = self.ships.iter().filter(|it| !it.strayed).map(|ship| ship.fuel).sum();
        let extra = (fuel / burn.max(Exact::whole(1))).floor() as u32;
        burning.map(|ship| ship.supply).min().unwrap_or(1).saturating_add(extra)
    }

    pub fn has_dock(&self) -> bool {
        self.ships.iter().any(|ship| ship.hull.class == Class::Frd)
    }

    /// Whether it needs neither a tow nor a tender.
    pub fn can_sail(&self) -> bool {
        !self.has_dock() && self.ships.iter().all(|ship| ship.hull.class != Class::Flotilla)
    }
}

pub(super) fn can_scout_alone(ship: &Unit) -> bool {
    let is_tied = ship.hull.has(Trait::Satellite) || ship.hull.escorts_needed() > 0;
    ship.hull.has(Trait::Scout) && ship.hull.size >= 3 && !is_tied
}

fn carries_fuel(ship: &Unit) -> bool {
    ship.fuel > Exact::ZERO && !ship.strayed
}

/// Puts every ship into a group. The `builder` is a tug that stays with its base.
pub(super) fn organise<'a>(
    intel: &Intel<'a>,
    builder: Option<UnitId>,
    guard: Size,
) -> Vec<Group<'a>> {
    let view = intel.view;
    let mut sorted: BTreeMap<(Duty, Hex, Option<UnitId>), Vec<&Unit>> = BTreeMap::new();
    for (ship, duty) in duties(intel, builder, guard) {
        // A flotilla joins no fleet (R22), and a dock would hold up any that cannot tow it.
        let apart = duty == Duty::Scouting
            || duty == Duty::Support && matches!(ship.hull.class, Class::Flotilla | Class::Frd);
        sorted.entry((duty, ship.hex, apart.then_some(ship.id))).or_default().push(ship);
    }
    let units = view.units.iter().flat_map(|unit| [&unit.name, unit.label()]);
    let projects = view.empire.projects.iter().map(|project| project.name.as_str());
    let mut used: BTreeSet<String> = units.chain(projects).map(names::key).collect();
    let mut claimed = BTreeSet::new();
    let mut groups = Vec::new();
    for ((duty, hex, _), ships) in sorted {
        let mut members: BTreeMap<&str, usize> = BTreeMap::new();
        for ship in ships.iter().filter(|ship| !claimed.contains(ship.label())) {
            // A cargo ship that changes fleets away from a base supplies nobody (R67).
            let votes = if carries_fuel(ship) { ships.len() } else { 1 };
            *members.entry(ship.label()).or_default() += votes;
        }
        let old = members.into_iter().min_by_key(|&(_, count)| Reverse(count));
        let name = old.map_or_else(|| fresh_name(duty, &mut used), |(name, _)| name.to_owned());
        claimed.insert(name.clone());
        let roster = intel.roster(ships.iter().copied());
        groups.push(Group { name, duty, hex, ships, strength: roster.strength().total, roster });
    }
    groups
}

fn fresh_name(duty: Duty, used: &mut BTreeSet<String>) -> String {
    let stem = match duty {
        Duty::Line | Duty::Unescorted | Duty::Escort => "Task Force",
        Duty::Guard => "Guard",
        Duty::Scouting => "Patrol",
        Duty::Works | Duty::Towing => "Works",
        Duty::BigCripples | Duty::Cripples | Duty::Unsupplied | Duty::Support => "Convoy",
    };
    names::first_free(|number| format!("{stem} {number}"), |name| used.insert(names::key(name)))
}

fn duties<'a>(intel: &Intel<'a>, builder: Option<UnitId>, size: Size) -> Vec<(&'a Unit, Duty)> {
    let view = intel.view;
    let duty = |ship: &Unit| match &ship.hull {
        _ if builder == Some(ship.id) => Duty::Works,
        hull if !hull.is_warship() || hull.is_slow() => Duty::Support,
        hull if ship.is_crippled() && hull.size <= 2 => Duty::BigCripples,
        _ if ship.is_crippled() => Duty::Cripples,
        _ if !ship.is_supplied() => Duty::Unsupplied,
        _ if intel.skill == Skill::Strong && can_scout_alone(ship) => Duty::Scouting,
        _ => Duty::Line,
    };
    let ships = view.units.iter().filter(|unit| !unit.hull.is_fixed());
    let mut duties: Vec<_> = ships.map(|ship| (ship, duty(ship))).collect();

    let mut spare: BTreeMap<Hex, i64> = BTreeMap::new();
    let mut carriers = BTreeSet::new();
    for (ship, _) in duties.iter().filter(|(_, duty)| *duty == Duty::Line) {
        let needed = ship.hull.escorts_needed();
        *spare.entry(ship.hex).or_default() +=
            i64::from(ship.hull.has(Trait::Escort)) - i64::from(needed);
        carriers.extend((needed > 0).then_some(ship.hex));
    }
    let wanted = spare.values().any(|&spare| spare < 0);
    for (ship, duty) in duties.iter_mut().filter(|(_, duty)| *duty == Duty::Line) {
        let escort = ship.hull.has(Trait::Escort);
        if spare.get(&ship.hex).is_some_and(|&spare| spare < 0)
            && (escort || ship.hull.escorts_needed() > 0)
        {
            *duty = Duty::Unescorted;
        } else if wanted && escort && !carriers.contains(&ship.hex) {
            *duty = Duty::Escort;
        }
    }

    let line = duties.iter().filter(|(_, duty)| *duty == Duty::Line).map(|(ship, _)| *ship);
    let guard: BTreeSet<_> =
        guard::choose(intel, &line.collect::<Vec<_>>(), size).iter().map(|ship| ship.id).collect();
    for (_, duty) in duties.iter_mut().filter(|(ship, _)| guard.contains(&ship.id)) {
        *duty = Duty::Guard;
    }
    tow_dock(intel, &mut duties);

    // A satellite with no hangar has too little supply to go on a sortie.
    let mut hangars: BTreeMap<Hex, u32> = BTreeMap::new();
    for (ship, _) in duties.iter().filter(|(_, duty)| *duty == Duty::Line) {
        *hangars.entry(ship.hex).or_default() += ship.hull.hangar;
    }
    let satellites = duties
        .iter_mut()
        .filter(|(ship, duty)| *duty == Duty::Line && ship.hull.has(Trait::Satellite));
    for (ship, duty) in satellites {
        match hangars.get_mut(&ship.hex) {
            Some(free @ 1..) => *free -= 1,
            _ => *duty = Duty::Guard,
        }
    }
    duties
}

/// Has two ships bring a repair dock to the homeworld, if it lies within a march of that (R21).
fn tow_dock(intel: &Intel, duties: &mut [(&Unit, Duty)]) {
    let Some(home) = intel.home.filter(|_| intel.skill == Skill::Strong) else { return };
    let is_outside = |ship: &Unit| {
        ship.hull.class == Class::Frd && (1..=MARCH).contains(&ship.hex.distance(home))
    };
    let Some(dock) = duties.iter().map(|(ship, _)| *ship).find(|it| is_outside(it)) else { return };
    let is_adrift = !intel.bases.contains_key(&dock.hex);
    let able = duties.iter().filter(|(ship, duty)| {
        let is_free = match duty {
            Duty::Guard => ship.hex != home || is_adrift,
            Duty::Line if ship.is_tug() || ship.hull.escorts_needed() > 0 => false,
            Duty::Line => ship.hex == dock.hex || is_adrift && ship.hex == home,
            _ => false,
        };
        is_free && ship.hull.move_cost >= Exact::ratio(2, 3) && ship.hex.distance(dock.hex) <= MARCH
    });
    let mut able: Vec<_> = able.map(|(ship, _)| *ship).collect();
    able.sort_by_key(|ship| (ship.hex.distance(dock.hex), ship.cheapness()));
    let [first, second, ..] = able[..] else { return };
    for (ship, duty) in duties {
        if [dock.id, first.id, second.id].contains(&ship.id) {
            *duty = Duty::Towing;
        }
    }
}
