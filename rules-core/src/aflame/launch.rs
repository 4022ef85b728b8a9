//! The yards: paying for work, and finishing it (A8, A11, A12, A15).

use serde::{Deserialize, Serialize};

use super::naming::Register;
use super::{Event, Hull, Order, Origin, State, Tier, Unit, What, chart};
use crate::Seat;

/// A ship or base that has been paid for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Keel {
    hull: Hull,
    name: String,
    command: bool,
    at: String,
}

/// The tier to which rebuilding raises a system.
pub(super) fn raised(tier: Tier) -> Tier {
    if tier == Tier::Border { Tier::Core } else { Tier::Home }
}

/// Pays for a seat's builds and rebuilding. Keels are named now, so that none takes the name of a
/// ship that is scuttled or lost before the launch.
pub(super) fn spend(
    state: &mut State,
    seat: Seat,
    orders: &[Order],
    events: &mut Vec<Event>,
) -> Option<()> {
    let hulls = chart::of_realm(&state.chart, state.realm(seat)?);
    let seats = state.realms.len();
    let realm = state.realms.get_mut(seat.index())?;
    let book = state.pending.books.get_mut(seat.index())?;
    let spoken_for = orders.iter().filter_map(|order| match order {
        Order::Build { name, .. } => name.as_ref(),
        Order::Scuttle { ship } => Some(ship),
        _ => None,
    });
    let mut register = Register::new(realm.units.keys().chain(spoken_for));
    for order in orders.iter().cloned() {
        let what = match order {
            Order::Build { hull, name, command, at: Some(at) } => {
                let Some(class) = chart::find(&hulls, &hull) else { continue };
                let cost = class.price(command);
                realm.treasury = realm.treasury.saturating_sub(cost);
                let name =
                    name.unwrap_or_else(|| register.take_ship(seat, seats, &mut realm.names_dealt));
                book.keels.push(Keel { hull: class.clone(), name, command, at });
                What::Ordered { hull, cost }
            }
            Order::Rebuild { system } => {
                book.rebuild = state.systems.get(&system).map(|it| (system.clone(), it.tier));
                What::RebuildBegun { system, cost: std::mem::take(&mut realm.treasury) }
            }
            _ => continue,
        };
        events.push(Event::private(seat, what));
    }
    Some(())
}

/// Finishes every empire's repairs, ships, bases and rebuilding.
pub(super) fn launch(state: &mut State, events: &mut Vec<Event>) {
    for seat in state.acting() {
        let told = build(state, seat).into_iter().flatten();
        events.extend(told.map(|what| Event::private(seat, what)));
        events.extend(rebuild(state, seat));
    }
}

/// Adds a unit to an empire under its own name or, if that is in use, one like it.
pub(super) fn enlist(state: &mut State, seat: Seat, mut unit: Unit, how: Origin) -> Option<Event> {
    let units = &mut state.realm_mut(seat)?.units;
    unit.name = Register::new(units.keys()).take(&unit.name);
    let what = joined(&unit, how);
    units.insert(unit.name.clone(), unit);
    Some(Event::private(seat, what))
}

fn joined(unit: &Unit, how: Origin) -> What {
    let (kind, weight) = (unit.hull.kind, unit.hull.weight());
    What::Joined { unit: unit.glimpse(), kind, weight, system: unit.system.clone(), how }
}

fn build(state: &mut State, seat: Seat) -> Option<Vec<What>> {
    let lands = state.lands(seat);
    let realm = state.realms.get_mut(seat.index())?;
    let book = state.pending.books.get_mut(seat.index())?;
    // Taken before any launch, as a new starbase works only from next turn.
    let yards = lands.yards(&realm.units);
    let mut told = Vec::new();
    for (ship, system) in std::mem::take(&mut book.docked) {
        let stayed = |unit: &&mut Unit| unit.system == system && yards.contains(&system);
        if let Some(unit) = realm.units.get_mut(&ship).filter(stayed) {
            (unit.frame, unit.adrift) = (false, false);
            told.push(What::Repaired { ship, system });
        }
    }
    let mut register = Register::new(realm.units.keys());
    for Keel { hull, name, command, at } in std::mem::take(&mut book.keels) {
        let site = if hull.kind.is_base() {
            lands.tier(&at).map(|_| at)
        } else {
            yards.iter().find(|yard| **yard == at).or(yards.first()).cloned()
        };
        let Some(site) = site else {
            let cost = hull.price(command);
            realm.treasury = realm.treasury.saturating_add(cost);
            told.push(What::Refunded { hull: hull.designation, cost });
            continue;
        };
        // A prize may have come in under the same name.
        let name = register.take(&name);
        let unit = Unit::new(name.clone(), hull, command, site);
        told.push(joined(&unit, Origin::Launched));
        realm.units.insert(name, unit);
    }
    Some(told)
}

fn rebuild(state: &mut State, seat: Seat) -> Option<Event> {
    let ((system, tier), owner) = (state.book(seat)?.rebuild.take()?, state.name(seat));
    let held = state.systems.get_mut(&system).filter(|it| it.owner == seat && it.tier == tier);
    let Some(held) = held else {
        return Some(Event::private(seat, What::RebuildFailed { system }));
    };
    held.tier = raised(tier);
    Some(Event::public(What::Rebuilt { system, owner, tier: held.tier }))
}
