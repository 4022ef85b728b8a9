//! The ships that stay at the homeworld while the others are away.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::intel::Intel;
use super::strength::Roster;
use crate::frontline::outlook::MARCH;
use crate::frontline::{Trait, Unit};
use crate::{Hex, Seat};

/// Ships that are more turns than this from home are not called back to guard it.
const RECALL: u32 = 2;
/// The combat BPV of the ships that best suit a raid: enough for a battle station, and little to lose.
const RAIDER: i64 = 170;

/// How large a guard is.
#[derive(Clone, Copy)]
pub(super) enum Size {
    /// It meets all that one enemy could bring at these odds, in percent.
    Odds(i64),
    /// It leaves a raiding party of so many ships.
    AllBut(usize),
}

/// Those of the fit `ships` that make a guard of this `size`.
pub(super) fn choose<'a>(intel: &Intel, ships: &[&'a Unit], size: Size) -> Vec<&'a Unit> {
    let Some(home) = intel.home else { return Vec::new() };
    let mut guard = match size {
        Size::Odds(odds) => enough(intel, home, ships, odds),
        Size::AllBut(party) => {
            // Raiders that have set out are the furthest from home, and so stay raiders.
            let mut ships = ships.to_vec();
            ships.sort_by_key(|ship| {
                let misfit = ship.hull.combat_bpv.floor().abs_diff(RAIDER);
                (is_special(ship), Reverse(turns_from(home, ship)), misfit)
            });
            ships.split_off(party.min(ships.len()))
        }
    };
    guard.retain(|ship| turns_from(home, ship) <= RECALL);
    guard
}

/// The nearest are asked first, and then the strongest, since only so many fight at once (R52).
fn enough<'a>(intel: &Intel, home: Hex, ships: &[&'a Unit], odds: i64) -> Vec<&'a Unit> {
    // The fleet keeps a flagship, its fuel and its carriers.
    let mut leaders = ships.to_vec();
    leaders.sort_by_key(|ship| Reverse(ship.hull.command));
    leaders.truncate(2);
    let flagship = leaders.iter().max_by_key(|ship| turns_from(home, ship));
    let mut guard = ships.to_vec();
    guard.retain(|ship| !is_special(ship) && flagship.is_none_or(|it| it.id != ship.id));
    guard.sort_by_key(|ship| (turns_from(home, ship), Reverse(ship.hull.combat_bpv)));

    let stays = |unit: &&Unit| unit.hex == home && (unit.hull.is_fixed() || unit.hull.is_slow());
    let defences = intel.roster(intel.view.units.iter().filter(stays));
    let needed = greatest_threat(intel, home) * odds / 100;
    let counts: Vec<_> = (0..guard.len()).collect();
    let count = counts.partition_point(|&count| {
        intel.roster(guard[..count].iter().copied()).with(&defences).strength().total < needed
    });
    guard.truncate(count);
    guard
}

/// The strength of all that one enemy could bring to `home` before the war ends.
fn greatest_threat(intel: &Intel, home: Hex) -> i64 {
    let mut threats = BTreeMap::<Seat, Roster>::new();
    for enemy in &intel.enemies {
        if enemy.force.turns_to(intel.view, home) <= intel.turns_left {
            let threat = threats.entry(enemy.force.empire).or_default();
            *threat = std::mem::take(threat).with(&enemy.roster);
        }
    }
    threats.values().map(|it| it.strength().total).max().unwrap_or(0)
}

fn is_special(ship: &Unit) -> bool {
    ship.is_tug() || ship.hull.has(Trait::Escort) || ship.hull.escorts_needed() > 0
}

fn turns_from(home: Hex, ship: &Unit) -> u32 {
    ship.hex.distance(home).div_ceil(MARCH)
}
