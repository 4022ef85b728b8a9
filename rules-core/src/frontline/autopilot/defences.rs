//! How the autopilot's bases would fare against the threats to them, wherever its fleet goes.

use std::collections::BTreeMap;

use super::groups::{Duty, Group};
use super::intel::Intel;
use super::mission::Bearing;
use super::objectives::Objective;
use super::strength::{DECISIVE, Roster, Strength};
use super::threats::{Kind, Threat};
use crate::Hex;
use crate::frontline::outlook::MARCH;

/// The chance, in thousandths, of losing its homeworld to the worst attack, that it will live with.
const TOLERATED: i64 = 180;

pub(super) struct Defences<'a> {
    intel: &'a Intel<'a>,
    /// The groups that are free to fight.
    line: Vec<&'a Group<'a>>,
    fronts: Vec<Front<'a>>,
}

/// A threat, and what meets it wherever the fleet goes.
struct Front<'a> {
    threat: &'a Threat,
    garrison: Roster,
    /// What the fight is worth, by the strength of the groups that help.
    worths: BTreeMap<i64, i64>,
}

impl<'a> Defences<'a> {
    pub fn new(intel: &'a Intel, threats: &'a [Threat], groups: &'a [Group]) -> Self {
        let (line, others): (Vec<_>, Vec<_>) = groups.iter().partition(|it| it.duty == Duty::Line);
        let fixed = |&hex: &Hex| {
            let units = intel.view.units.iter().filter(|it| it.hex == hex && it.hull.is_fixed());
            let mut roster = intel.roster(units);
            roster.prize += if Some(hex) == intel.home { DECISIVE } else { 0 };
            (hex, roster)
        };
        let fixed: BTreeMap<_, _> = intel.bases.keys().map(fixed).collect();
        let front = |threat: &'a Threat| {
            let is_there = |group: &&&Group| match group.duty {
                Duty::Guard | Duty::Towing if Some(threat.base) == intel.home => {
                    group.hex.distance(threat.base) <= threat.away
                }
                // Next turn its ships may be given other work.
                Duty::Guard => {
                    intel.home.is_some_and(|home| MARCH + home.distance(threat.base) <= threat.away)
                }
                duty => duty != Duty::Scouting && group.hex == threat.base,
            };
            let base = fixed.get(&threat.base).cloned().unwrap_or_default();
            let garrison =
                others.iter().filter(is_there).fold(base, |all, it| all.with(&it.roster));
            Front { threat, garrison, worths: BTreeMap::new() }
        };
        Self { intel, fronts: threats.iter().map(front).collect(), line }
    }

    /// What all the threats are worth, each by its chance, if `main` takes this `objective`.
    pub fn worth(&mut self, main: &Group, objective: Objective) -> i64 {
        let intel = self.intel;
        let goes: Vec<_> = self.line.iter().map(|it| objective.draws(intel, main, it)).collect();
        let worth = |front: &mut Front| {
            let threat = front.threat;
            let helps = |(group, goes): &(&&Group, &bool)| match goes {
                true => moves_to(threat.base, group, objective) <= threat.away,
                false => group.hex == threat.base,
            };
            let help = || self.line.iter().zip(&goes).filter(helps).map(|(group, _)| group);
            let worth =
                front.worths.entry(help().map(|it| it.strength).sum()).or_insert_with(|| {
                    let all = help().fold(front.garrison.clone(), |all, it| all.with(&it.roster));
                    outcome(intel, threat, all.strength())
                });
            threat.chance * *worth / 1000
        };
        self.fronts.iter_mut().map(worth).sum()
    }
}

/// What it is worth to meet a `threat` with this `defence`.
fn outcome(intel: &Intel, threat: &Threat, defence: Strength) -> i64 {
    let falls = threat.strength.chance(defence);
    match threat.kind {
        Kind::Likely { hope } => {
            let worth = intel.fight(defence, threat.strength, 1000 - falls);
            worth.min(worth * hope / 100)
        }
        Kind::Worst => intel.worth(-DECISIVE) * (falls - TOLERATED).max(0) / 1000,
    }
}

/// The moves after which `group`, which goes `to` an objective, could be at a `base`. It helps there
/// only if it comes no later than the attacker (R49).
fn moves_to(base: Hex, group: &Group, to: Objective) -> u32 {
    let (way, on) = (group.hex.distance(to.hex), to.hex.distance(base));
    match to.bearing {
        Bearing::Steady if on == 0 => way,
        Bearing::Cover if on <= 1 => way + on,
        // An attacker loses a move in going round the bases that it covers.
        Bearing::Cover if on == 2 && way <= MARCH => MARCH + 1,
        _ => MARCH * to.turns.max(way.div_ceil(MARCH)) + on,
    }
}
