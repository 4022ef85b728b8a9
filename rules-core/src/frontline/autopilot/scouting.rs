//! Where a lone scout goes, to find the enemy's ships or to keep them in sight (R33).

use std::collections::BTreeMap;

use super::groups::{Group, can_scout_alone};
use super::intel::{Enemy, Intel};
use crate::Hex;
use crate::frontline::outlook::MARCH;

/// What a look at any hostile base is worth, as the strength of ships that are sure to be there.
const CURIOSITY: i64 = 16;
/// The same for a base that is to be attacked, in percent of the attackers' strength.
const AT_STAKE: i64 = 340;
/// What a look is worth, in percent, if it is taken in passing, and if it is a turn further on.
const IN_PASSING: i64 = 60;
const LATER: i64 = 50;
/// What it gives up, in the same measure, to end a turn out of the enemy's sight.
const STEALTH: i64 = 90;
/// The same to end it in open space, and to end it within a march of ships that are in sight.
const ABROAD: i64 = 160;
const SHADOWING: i64 = 480;
/// What it gives up to pass next to hostile ships, which may react and catch it (R25).
const PURSUIT: i64 = 2400;
/// The same for its only scout.
const PURSUIT_OF_THE_LAST: i64 = 5900;

/// The hexes that no scout has been sent to look at yet, each with the worth of a look.
pub(super) struct Search(BTreeMap<Hex, i64>);

impl Search {
    /// An `attack` is a base, with the strength of the ships that are to strike at it in a later turn.
    pub fn new(intel: &Intel, attack: Option<(Hex, i64)>) -> Self {
        let mut worths: BTreeMap<_, _> = intel.targets.keys().map(|&it| (it, CURIOSITY)).collect();
        for enemy in &intel.enemies {
            for &(hex, chance) in &enemy.whereabouts.haunts {
                *worths.entry(hex).or_default() += enemy.strength.total * chance / 1000;
            }
        }
        if let Some((hex, strength)) = attack {
            *worths.entry(hex).or_default() += strength * AT_STAKE / 100;
        }
        Self(worths)
    }

    /// The path that shows most, of those from which `scout` can get back to a base.
    pub fn send(&mut self, intel: &Intel, scout: &Group) -> Option<Vec<Hex>> {
        let tether = MARCH * scout.range().saturating_sub(1);
        let within = |hexes| self.0.iter().filter(move |it| it.0.distance(scout.hex) <= hexes);
        let from = |end: Hex, site: &Hex, worth: i64| match site.distance(end) {
            ..=1 => worth,
            hexes => worth * LATER * i64::from(MARCH) / 100 / i64::from(hexes + 1),
        };
        let sites: Vec<_> = within(3 * MARCH).collect();
        let ends = intel.view.map.hexes().filter(|hex| hex.distance(scout.hex) <= MARCH);
        let ends = ends.filter(|&end| !sites.is_empty() && intel.reach_to_base(end) <= tether);
        let ends: BTreeMap<Hex, i64> = ends
            .map(|end| {
                let risk = risk_at(intel, end);
                (
                    end,
                    sites.iter().map(|(site, worth)| from(end, site, **worth)).sum::<i64>() - risk,
                )
            })
            .collect();
        let near: Vec<_> = within(MARCH).collect();
        let haunts = intel.enemies.iter().flat_map(|enemy| &enemy.whereabouts.haunts);
        let haunts: Vec<_> = haunts.filter(|it| it.0.distance(scout.hex) <= MARCH + 1).collect();
        let scouts = intel.view.units.iter().filter(|unit| can_scout_alone(unit)).count();
        let pursuit = if scouts > 1 { PURSUIT } else { PURSUIT_OF_THE_LAST };
        let worth = |path: &[Hex]| {
            let met = haunts.iter().filter(|it| path.iter().any(|hex| hex.distance(it.0) <= 1));
            let risk = pursuit * met.map(|(_, chance)| chance).sum::<i64>() / 1000;
            let (&end, way) = path.split_last()?;
            let passed = near.iter().filter(|it| way.iter().any(|hex| hex.distance(*it.0) <= 1));
            let more = |&(site, &worth): &(&Hex, &i64)| {
                (worth * IN_PASSING / 100 - from(end, site, worth)).max(0)
            };
            Some(ends.get(&end)? + passed.map(more).sum::<i64>() - risk)
        };
        let paths = paths(intel, scout.hex).into_iter();
        let (_, path) = paths.filter_map(|path| Some((worth(&path)?, path))).max()?;
        self.0.retain(|site, _| path.iter().all(|hex| hex.distance(*site) > 1));
        Some(path)
    }
}

/// What it gives up to end its turn in `hex`.
fn risk_at(intel: &Intel, hex: Hex) -> i64 {
    let is_near = |it: &Enemy| it.hex(intel.view).is_some_and(|at| at.distance(hex) <= MARCH);
    STEALTH * i64::from(intel.is_overlooked(hex))
        + SHADOWING * i64::from(intel.enemies.iter().any(is_near))
        + ABROAD * i64::from(!intel.bases.contains_key(&hex))
}

/// Every turn's march from `from` that meets no known enemy.
fn paths(intel: &Intel, from: Hex) -> Vec<Vec<Hex>> {
    let ships: Vec<_> = intel.enemies.iter().filter_map(|it| it.hex(intel.view)).collect();
    let is_open = |hex: &Hex| {
        intel.view.map.contains(*hex) && !intel.targets.contains_key(hex) && !ships.contains(hex)
    };
    let (mut all, mut longest) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..MARCH {
        let onward = |path: &Vec<Hex>| {
            let steps = path.last().unwrap_or(&from).neighbours().filter(is_open);
            steps.map(|step| [path.as_slice(), &[step]].concat()).collect::<Vec<_>>()
        };
        longest = longest.iter().flat_map(onward).collect();
        all.extend(longest.iter().cloned());
    }
    all
}
