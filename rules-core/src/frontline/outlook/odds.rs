//! The odds of a battle that a player asks about, or has ordered.

use std::collections::{BTreeMap, BTreeSet};

use super::{Force, Losses, Opposition, hostile_forces, try_battle};
use crate::combat::Role;
use crate::common::names;
use crate::common::odds::{check_size, nothing_known};
use crate::frontline::{Design, Forecast, Unit, UnitId, View};
use crate::{Assumed, Effort, Hex, InputError, Loss, Odds, Question, Seat, Side, Term};

/// The enemy's side, and what was assumed to make it up.
type Expected = (Opposition, Vec<Assumed>);

pub(crate) fn asked(view: &View, question: &Question, effort: Effort) -> Result<Odds, InputError> {
    let (mut view, mut units, mut fleets) = (view.clone(), BTreeSet::new(), Vec::new());
    for term in &question.ours {
        let fleet = names::find(&term.name, &view.fleets, |it| &it.name);
        if let Some(fleet) = fleet.filter(|_| term.count.is_none()) {
            units.extend(&fleet.units);
            fleets.push(fleet.name.clone());
        } else {
            units.extend(own_units(&mut view, term)?);
        }
        check_size(units.len())?;
    }
    let (view, units) = (&view, Vec::from_iter(units));
    let own = || units.iter().filter_map(|&id| view.unit(id));
    let base = own().find(|unit| unit.hull.is_fixed()).map(|base| base.hex);
    let place = question.place().and_then(|it| it.parse().ok()).filter(|it| view.map.contains(*it));
    let expected = match place {
        Some(hex) => expected_at(view, &hostile_forces(view), hex)
            .ok_or_else(|| nothing_known(&hex.to_string(), "2 CA, 4 DD"))?,
        None => (listed(view, question)?, vec![Assumed::UsualCraft]),
    };
    if base.is_some() && expected.0.hulls.iter().any(|hull| hull.is_fixed()) {
        return Err(InputError::new("a base cannot attack. Leave it out of your side"));
    }
    check_size(expected.0.hulls.len() + expected.0.cripples.len())?;
    let hex = place.or(base).or(own().next().map(|unit| unit.hex));
    let hex = hex.ok_or_else(|| InputError::new("name your own fleet or ships first"))?;
    let odds = tried(view, &units, expected, hex, effort);
    Ok(Odds { fleets, place: place.map(|hex| hex.to_string()), ..odds })
}

/// For each hex that fleets enter and in which an enemy is known to be.
pub(crate) fn planned(view: &View, forecast: &Forecast, most: usize) -> Vec<Odds> {
    let view = &as_ordered(view, forecast);
    let moving = || forecast.fleets.iter().filter(|fleet| fleet.from != fleet.to);
    let (hexes, forces): (BTreeSet<_>, _) =
        (moving().map(|it| it.to).collect(), hostile_forces(view));
    let attack = |hex: Hex| {
        let expected = expected_at(view, &forces, hex)?;
        let fleets = || forecast.fleets.iter().filter(|fleet| fleet.to == hex);
        let bases = view.units.iter().filter(|it| it.hex == hex && it.hull.is_fixed());
        let units = fleets().flat_map(|it| it.units.iter().copied()).chain(bases.map(|it| it.id));
        let units: Vec<_> = units.filter(|&id| view.unit(id).is_some()).collect();
        check_size(units.len().max(expected.0.hulls.len())).ok()?;
        let odds = tried(view, &units, expected, hex, Effort::GLANCE);
        let fleets = fleets().map(|fleet| fleet.fleet.clone()).collect();
        Some(Odds { fleets, place: Some(hex.to_string()), ..odds })
    };
    hexes.into_iter().filter_map(attack).take(most).collect()
}

/// The `view` with the fleets and standing orders that a filing gives.
fn as_ordered(view: &View, forecast: &Forecast) -> View {
    let mut view = view.clone();
    let names: BTreeMap<_, _> =
        forecast.fleets.iter().flat_map(|it| it.units.iter().map(|&id| (id, &it.fleet))).collect();
    for unit in &mut view.units {
        unit.fleet = names.get(&unit.id).map(|&name| name.clone());
    }
    (view.empire.policy, view.empire.policies) = forecast.policies.clone();
    view
}

/// A unit by its name, all in a hex, or new ships of a class, which join the `view`.
fn own_units(view: &mut View, term: &Term) -> Result<Vec<UnitId>, InputError> {
    let summary = view.empires.at(view.seat);
    let hex = if names::key(&term.name) == "home" { summary.home } else { term.name.parse().ok() };
    let named = names::find(&term.name, &view.units, |it| &it.name);
    if term.count.is_none() && (named.is_some() || hex.is_some()) {
        // A homeworld's ground defences stand with its starbase.
        let is_meant = |it: &&Unit| match named {
            Some(base) if base.hull.is_fixed() => it.hex == base.hex && it.hull.is_fixed(),
            Some(ship) => it.id == ship.id,
            None => Some(it.hex) == hex,
        };
        return Ok(view.units.iter().filter(is_meant).map(|unit| unit.id).collect());
    }
    let known = view.fleets.iter().map(|it| &*it.name).chain(view.units.iter().map(|it| &*it.name));
    let hulls = term.hulls(|name| hull(view, view.seat, name));
    let hulls = hulls.ok_or_else(|| term.unknown("a fleet, ship or class of yours", known))?;
    let somewhere = view.units.first().map(|unit| unit.hex).or(summary.home);
    let somewhere = somewhere.ok_or_else(|| InputError::new("you have no units"))?;
    let mut world = view.world();
    let enlist = |hull: Design| {
        let id = world.enlist(view.seat, format!("#{}", world.units.len()), hull, somewhere).id;
        world.equip_new(id);
        id
    };
    let ids = hulls.into_iter().map(enlist).collect();
    view.empire.numbered = world.empire(view.seat).numbered;
    view.units = world.units.into_values().collect();
    Ok(ids)
}

fn hull(view: &View, seat: Seat, name: &str) -> Option<Design> {
    let summary = view.empires.at(seat);
    let common = name.trim_end_matches('s').to_uppercase();
    view.catalogue.version(summary, &common).or(view.catalogue.find_hull(summary, name).ok())
}

/// Without a name, the enemy is the first that has all the hulls.
fn listed(view: &View, question: &Question) -> Result<Opposition, InputError> {
    let named = question.empire.as_ref().and_then(|name| view.empires.seat_of(name));
    let mut enemies = view.empires.playing();
    enemies.retain(|&seat| seat != view.seat && named.is_none_or(|named| named == seat));
    enemies.sort_by_key(|seat| view.empire.allies.contains(seat));
    let of = |&empire: &Seat| {
        let mut side = Opposition::new(empire);
        for term in &question.theirs {
            let unknown = || {
                let hulls = view.catalogue.hulls_of(view.empires.at(empire));
                term.unknown("a hex or an enemy's hull", hulls.iter().map(|it| &*it.designation))
            };
            side.hulls.extend(term.hulls(|name| hull(view, empire, name)).ok_or_else(unknown)?);
        }
        Ok(side)
    };
    let sides = enemies.iter().map(of).min_by_key(Result::is_err);
    sides.unwrap_or_else(|| Err(InputError::new("that empire is out of the war")))
}

fn expected_at(view: &View, forces: &[Force], hex: Hex) -> Option<Expected> {
    let base = view.empire.known_bases.get(&hex).map(|base| base.seat);
    let base = base.filter(|seat| *seat != view.seat && !view.empire.allies.contains(seat));
    let here = || forces.iter().filter(|force| force.seen.is_some_and(|(seen, _)| seen == hex));
    let empire = base.or(here().max_by_key(|force| force.ships).map(|force| force.empire))?;
    let mut side = Opposition::new(empire);
    if base.is_some() {
        side.add_base(view, hex);
    }
    here().for_each(|force| side.add_force(view, force));
    let mut assumed = match here().filter_map(|force| force.seen).map(|(_, turn)| turn).min() {
        Some(turn) => {
            let ships = here().map(|force| force.ships).sum();
            vec![Assumed::AsSeen { turn }, Assumed::Classes { ships }]
        }
        None => vec![Assumed::NoShips],
    };
    let unlocated = forces.iter().find(|force| force.empire == empire && force.seen.is_none());
    assumed.extend(unlocated.map(|force| Assumed::Elsewhere { ships: force.ships }));
    assumed.push(Assumed::UsualCraft);
    Some((side, assumed))
}

fn tried(
    view: &View,
    units: &[UnitId],
    (enemy, assumed): Expected,
    hex: Hex,
    effort: Effort,
) -> Odds {
    let own = || units.iter().filter_map(|&id| view.unit(id));
    let theirs = || enemy.hulls.iter().chain(&enemy.cripples);
    let attacks = !own().any(|unit| unit.hull.is_fixed());
    let role = if attacks { Role::Attacker } else { Role::Defender };
    let trials = effort.trials(units.len() + theirs().count());
    let sum = try_battle(view, units, role, &enemy, hex, trials);
    let losses = |of: &Losses| {
        [
            (Loss::Destroyed, of.ships_destroyed),
            (Loss::Crippled, of.ships_crippled),
            (Loss::Bases, of.bases_destroyed),
        ]
    };
    let own = Side::new(own().map(|it| &*it.hull.designation), trials, losses(&sum.own));
    let theirs = Side::new(theirs().map(|it| &*it.designation), trials, losses(&sum.enemy));
    let empire = Some(view.empires.name(enemy.empire));
    Odds { empire, attacks, assumed, ..Odds::new(trials, sum.wins, own, theirs) }
}
