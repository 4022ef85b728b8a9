//! The odds of a battle that a player asks about, or has ordered.

use super::{Losses, Rival, seen_garrison, try_battle};
use crate::aflame::battle::force::{Stations, cut};
use crate::aflame::model::chart;
use crate::aflame::{Forecast, Hull, Kind, System, Unit, View};
use crate::combat::Role;
use crate::common::names;
use crate::common::odds::{check_size, nothing_known};
use crate::{Assumed, Effort, InputError, Loss, Odds, Question, Side, Term};

/// The ships of a garrison that has no flag bridge (A18).
const GARRISON: u32 = 3;

/// The enemy's units, and what was assumed to make them up.
type Expected = (Vec<Hull>, Vec<Assumed>);

pub(crate) fn asked(view: &View, question: &Question, effort: Effort) -> Result<Odds, InputError> {
    let place = question.place().and_then(|name| system(view, name));
    let expected = match place {
        Some(system) if system.owner == view.seat => {
            return Err(nothing_known(&system.name, "2 CA, DD"));
        }
        Some(system) => seen_at(view, &system.name).unwrap_or_else(|| average(view, system)),
        None => {
            let hulls = |term: &Term| {
                let known = view.hulls.iter().map(|hull| &*hull.designation);
                let hulls = term.hulls(|name| chart::find(&view.hulls, name).cloned());
                hulls.ok_or_else(|| term.unknown("a system or a class", known))
            };
            let hulls: Result<Vec<_>, _> = question.theirs.iter().map(hulls).collect();
            (hulls?.concat(), vec![Assumed::OwnFigures])
        }
    };
    let (mut units, mut defends): (Vec<Unit>, _) = (Vec::new(), false);
    for term in &question.ours {
        let station = system(view, &term.name).filter(|it| it.owner == view.seat);
        let more = own_units(view, term, station, place.is_none())?;
        defends |= place.is_none() && station.is_some() || more.iter().any(Unit::is_base);
        let is_new = |it: &Unit| it.name.is_empty() || units.iter().all(|old| old.name != it.name);
        units.extend(more.into_iter().filter(is_new).collect::<Vec<_>>());
        check_size(units.len())?;
    }
    if defends && place.is_some() {
        return Err(InputError::new("a base cannot attack. Leave it out of your side"));
    }
    check_size(expected.0.len())?;
    let role = if defends { Role::Defender } else { Role::Attacker };
    let odds = tried(view, units.iter().collect(), role, expected, effort);
    let owner = place.map(|system| view.empire_name(system.owner).to_owned());
    let empire = owner.or(question.empire.clone());
    Ok(Odds { place: place.map(|system| system.name.clone()), empire, ..odds })
}

/// For each invasion or strike at a system whose garrison has been seen.
pub(crate) fn planned(view: &View, forecast: &Forecast, most: usize) -> Vec<Odds> {
    let mut view = view.clone();
    view.empire.policy.breakoff = forecast.breakoff.unwrap_or(view.empire.policy.breakoff);
    let view = &view;
    let attacks = forecast.attacks.iter().filter_map(|attack| {
        let expected = seen_at(view, &attack.system)?;
        let ships = attack.ships.iter().filter_map(|name| view.empire.units.get(name)).collect();
        let odds = tried(view, ships, Role::Attacker, expected, Effort::GLANCE);
        Some(Odds {
            place: Some(attack.system.clone()),
            empire: Some(attack.owner.clone()),
            ..odds
        })
    });
    attacks.take(most).collect()
}

fn system<'a>(view: &'a View, typed: &str) -> Option<&'a System> {
    names::find(typed, view.systems.values(), |system| &system.name)
}

/// A unit by its name, those at a `station`, or nameless ones of a class.
fn own_units(
    view: &View,
    term: &Term,
    station: Option<&System>,
    defends: bool,
) -> Result<Vec<Unit>, InputError> {
    let units = &view.empire.units;
    let named = names::find(&term.name, units.values(), |unit| &unit.name);
    match (term.count, named, station) {
        (None, Some(unit), _) => Ok(vec![unit.clone()]),
        (None, _, Some(station)) => {
            let guard = Stations::new(units.values()).guard(&station.name);
            Ok(guard.units().filter(|unit| defends || !unit.is_base()).cloned().collect())
        }
        _ => {
            let hulls = term.hulls(|name| chart::find(&view.hulls, name).cloned());
            let known = units.keys().map(String::as_str);
            let hulls =
                hulls.ok_or_else(|| term.unknown("a ship, system or class of yours", known))?;
            let new = |hull| Unit::new(String::new(), hull, false, String::new());
            Ok(hulls.into_iter().map(new).collect())
        }
    }
}

fn seen_at(view: &View, system: &str) -> Option<Expected> {
    let (hulls, turn) = seen_garrison(view, system).filter(|(hulls, _)| !hulls.is_empty())?;
    Some((hulls, vec![Assumed::AsSeen { turn }, Assumed::NoReserves]))
}

/// An even share of what the owner is thought to have, in ships of one class.
fn average(view: &View, system: &System) -> Expected {
    let systems = view.systems.values().filter(|it| it.owner == system.owner).count() as u32;
    let share = Rival::of(view, system.owner).fleet / systems.max(1);
    let ships = view.hulls.iter().filter(|it| it.kind == Kind::Ship && !it.banned && !it.flag);
    let garrisons = ships.flat_map(|hull| (1..=GARRISON).map(move |count| (hull, count)));
    let nearest =
        garrisons.min_by_key(|(hull, count)| hull.cost.saturating_mul(*count).abs_diff(share));
    let hulls = nearest.map(|(hull, count)| vec![hull.clone(); count as usize]);
    (hulls.unwrap_or_default(), vec![Assumed::AverageGarrison, Assumed::NoReserves])
}

fn tried(view: &View, own: Vec<&Unit>, role: Role, expected: Expected, effort: Effort) -> Odds {
    let (hulls, mut assumed) = expected;
    let (bases, mut own): (Vec<_>, Vec<_>) = own.into_iter().partition(|unit| unit.is_base());
    let ships = cut(&mut own, |unit| unit.is_flagship()).len() as u32;
    assumed.extend((ships > 0).then_some(Assumed::NoPlace { ships }));
    own.extend(bases);
    let (bases, mut enemy): (Vec<_>, Vec<_>) = hulls.into_iter().partition(|it| it.kind.is_base());
    // Those that were seen had places, though the flag bridge that gave them may not show.
    if !assumed.iter().any(|it| matches!(it, Assumed::AsSeen { .. })) {
        let ships = cut(&mut enemy, |hull| hull.flag).len() as u32;
        assumed.extend((ships > 0).then_some(Assumed::NoEnemyPlace { ships }));
    }
    enemy.extend(bases);

    let trials = effort.trials(own.len() + enemy.len());
    let sum = try_battle(view, &own, role, &enemy, trials);
    let losses = |of: &Losses| {
        [
            (Loss::Destroyed, of.destroyed),
            (Loss::FrameDamaged, of.frame_damaged),
            (Loss::VictoryPoints, of.points),
        ]
    };
    let own = Side::new(own.iter().map(|it| &*it.hull.designation), trials, losses(&sum.own));
    let enemy = Side::new(enemy.iter().map(|it| &*it.designation), trials, losses(&sum.enemy));
    Odds { attacks: role == Role::Attacker, assumed, ..Odds::new(trials, sum.wins, own, enemy) }
}
