//! The attacks that may be on their way to the autopilot's bases.

use std::collections::BTreeMap;

use super::intel::{Enemy, Intel};
use super::strength::{Roster, Strength};
use crate::Hex;
use crate::frontline::View;
use crate::frontline::outlook::MARCH;

/// The chance, in percent, that hostile ships are making for one of its bases: if they lie at a
/// base, if they are seen in open space, and if they are at large.
const FROM_BASE: i64 = 8;
const IN_SIGHT: i64 = 60;
const UNSEEN: i64 = 14;
/// The weight, in thousandths, of the worst attack that could be made on its homeworld: by ships that
/// are seen on the move, by those that are at large, and by those that lie still.
const WORST_CASE_IN_SIGHT: i64 = 2700;
const WORST_CASE: i64 = 1100;
const WORST_CASE_AT_REST: i64 = 120;
/// What is left of the last, in percent, when it is behind.
const WHEN_BEHIND: i64 = 40;
/// What each counts, in percent, until the turn on which a first rush would come.
const EARLY_ON: i64 = 250;
const FIRST_RUSH: u32 = 5;
/// How much a homeworld draws an enemy, if another base counts 100.
const LURE: i64 = 2600;
/// The same for ships that are in sight.
const LURE_IN_SIGHT: i64 = 520;
/// Ships that are out of sight are taken to be at least so many hexes from a base.
const WARNING: u32 = 2;
/// What it counts, in percent, of a victory in defence: against ships that were last seen on the move,
/// and otherwise. When it is behind, that is halved with so many turns left.
const HOPE_OF_RAIDERS: i64 = 65;
const HOPE: i64 = 9;
const HOPE_FADES: i64 = 3;

pub(super) struct Threat {
    pub base: Hex,
    /// The hexes that the attacker has to come.
    pub away: u32,
    pub strength: Strength,
    /// In thousandths.
    pub chance: i64,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// `hope` is what it counts, in percent, of a victory that needs the enemy to walk into it.
    Likely { hope: i64 },
    /// It need not be likely, since the war is lost if it succeeds.
    Worst,
}

pub(super) fn foresee(intel: &Intel) -> Vec<Threat> {
    let threats = |enemy| by(intel, enemy).into_iter().chain(worst_case(intel, enemy));
    intel.enemies.iter().flat_map(threats).collect()
}

/// Whatever is likely, `enemy` may be as near the homeworld as it could be, with every force of its
/// empire that could be as near. Defenders who come in the same turn, but later, count by half.
fn worst_case(intel: &Intel, enemy: &Enemy) -> Vec<Threat> {
    let view = intel.view;
    let is_in_reach = |&home: &Hex| enemy.force.turns_to(view, home) <= intel.turns_left;
    let Some(base) = intel.home.filter(is_in_reach) else { return Vec::new() };
    let turns = |it: &Enemy| it.force.turns_to(view, base);
    let empire = intel.enemies.iter().filter(|it| it.force.empire == enemy.force.empire);
    let near = empire.clone().filter(|it| turns(it) <= turns(enemy));
    let strength = near.fold(Roster::default(), |all, it| all.with(&it.roster)).strength();
    let ships: u32 = empire.map(|it| it.force.ships).sum();
    let share = dread(intel, enemy) * i64::from(enemy.force.ships);
    let share = share / i64::from(ships.max(1)) / rivals(view);
    let away = enemy.force.distance_to(view, base).max(WARNING.min(1 + enemy.force.drift));
    let threat = |away| Threat { base, away, strength, chance: share / 2, kind: Kind::Worst };
    [away, away.next_multiple_of(MARCH)].map(threat).into()
}

/// The weight of the worst that `enemy` could do, by what it seems to be doing.
fn dread(intel: &Intel, enemy: &Enemy) -> i64 {
    let rests = |hex| intel.targets.contains_key(hex) || enemy.is_idle(intel.view);
    let at_rest: i64 =
        enemy.whereabouts.haunts.iter().filter(|it| rests(&it.0)).map(|it| it.1).sum();
    let is_in_sight = enemy.force.seen.is_some() && enemy.force.drift == 0;
    let moving = if is_in_sight { WORST_CASE_IN_SIGHT } else { WORST_CASE };
    let resting = WORST_CASE_AT_REST * if intel.lead < 0 { WHEN_BEHIND } else { 100 } / 100;
    let weight = (resting * at_rest + moving * (1000 - at_rest)) / 1000;
    if intel.view.turn.number() <= FIRST_RUSH { weight * EARLY_ON / 100 } else { weight }
}

fn rivals(view: &View) -> i64 {
    view.empires.playing().len().max(2) as i64 - 1
}

fn by(intel: &Intel, enemy: &Enemy) -> Vec<Threat> {
    let (view, force) = (intel.view, &enemy.force);
    let rivals = rivals(view);
    let pace = if force.crippled * 3 > force.ships * 2 { MARCH } else { 1 };
    let lure = if force.drift == 0 { LURE_IN_SIGHT } else { LURE };
    let mut chances = BTreeMap::<(Hex, u32), i64>::new();
    // Each base has its share of the `chance`, the more the nearer it is to `from`.
    let mut share = |chance: i64, from: Option<Hex>, away: &dyn Fn(Hex) -> u32| {
        let weight = |base: Hex| {
            let turns = from.map_or(1, |from| 1 + from.distance(base).div_ceil(MARCH));
            let lure = if Some(base) == intel.home { lure } else { 100 };
            1 + 100 * lure / i64::from(turns).pow(3)
        };
        let all: i64 = intel.bases.keys().map(|&base| weight(base)).sum();
        for &base in intel.bases.keys() {
            *chances.entry((base, away(base) * pace)).or_default() += chance * weight(base) / all;
        }
    };
    for &(hex, chance) in &enemy.whereabouts.haunts {
        let is_near = intel.reach_to_base(hex) <= MARCH;
        let intent = match intel.targets.contains_key(&hex) {
            true => FROM_BASE / rivals,
            false if enemy.is_idle(view) => FROM_BASE / rivals,
            false => IN_SIGHT / if is_near { 1 } else { rivals },
        };
        share(chance * intent / 100, Some(hex), &|base| hex.distance(base).max(1));
    }
    let last = force.seen.map(|(hex, _)| hex);
    let chance = enemy.whereabouts.at_large * UNSEEN / 100 / last.map_or(rivals, |_| 1);
    share(chance, last, &|base| force.distance_to(view, base).max(WARNING));
    chances.retain(|&(_, away), chance| *chance > 0 && away.div_ceil(MARCH) <= intel.turns_left);
    let kind = Kind::Likely { hope: hope(intel, enemy) };
    // Forces that are in sight and equally near a base will strike at it together.
    let threat = |((base, away), chance): ((Hex, u32), i64)| {
        let joins = |other: &&Enemy| match (enemy.hex(view), other.hex(view)) {
            (Some(_), Some(hex)) if other.force.empire == force.empire => {
                hex.distance(base).div_ceil(MARCH) == away.div_ceil(MARCH)
            }
            _ => false,
        };
        let others = intel.enemies.iter().filter(|other| other.force != *force).filter(joins);
        let strength = others.fold(enemy.roster.clone(), |all, it| all.with(&it.roster)).strength();
        let chance = chance * enemy.strength.total / strength.total.max(1);
        Threat { base, away, strength, chance, kind }
    };
    chances.into_iter().map(threat).collect()
}

/// An enemy that has long kept away, or is ahead near the end, need not come at all.
fn hope(intel: &Intel, enemy: &Enemy) -> i64 {
    let view = intel.view;
    let is_abroad = |(hex, _)| !intel.targets.contains_key(&hex) && !enemy.is_idle(view);
    let hope = if enemy.force.seen.is_some_and(is_abroad) { HOPE_OF_RAIDERS } else { HOPE };
    let turns_left = i64::from(intel.turns_left);
    if intel.lead < 0 { hope * turns_left / (turns_left + HOPE_FADES) } else { hope }
}
