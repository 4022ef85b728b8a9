//! How the autopilot draws up its ships for quick combat (R93, R94).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::groups::Group;
use super::intel::Intel;
use super::mission::{Bearing, Mission};
use crate::frontline::{Choice, Trait, Unit, Wing};
use crate::{Dice, Hex};

/// Each force masses on one flank, which a die picks, and turns on the centre once it has won there.
pub(super) fn choices(
    intel: &Intel,
    groups: &[Group],
    missions: &[Mission],
    dice: &mut Dice,
) -> Vec<Choice> {
    let mut forces = BTreeMap::<Hex, Vec<&Unit>>::new();
    for (group, mission) in groups.iter().zip(missions) {
        let end = mission.path.last().copied().unwrap_or(group.hex);
        let covers = |home: &Hex| mission.bearing == Bearing::Cover && home.distance(end) == 1;
        forces.entry(intel.home.filter(covers).unwrap_or(end)).or_default().extend(&group.ships);
    }
    let (mut strong, mut weak) = (Vec::new(), Vec::new());
    for ships in forces.into_values() {
        let (more, fewer) = flanks(ships);
        strong.extend(more.iter().map(|ship| ship.name.clone()));
        weak.extend(fewer.iter().map(|ship| ship.name.clone()));
    }
    if strong.is_empty() {
        return Vec::new();
    }
    let (left, right, first) = match dice.roll("formation", intel.view.seat, 2) {
        1 => (strong, weak, Wing::Left),
        _ => (weak, strong, Wing::Right),
    };
    vec![Choice::Formation { left, right }, Choice::First(first), Choice::Next(Wing::Centre)]
}

/// The strong flank of a force, which has all the ships that the rules allow, and the weak one.
fn flanks(mut ships: Vec<&Unit>) -> (Vec<&Unit>, Vec<&Unit>) {
    // This is the order in which they are given places (R53).
    ships.retain(|ship| ship.hull.is_warship() && !ship.is_crippled());
    let carrier = ships.iter().find(|ship| ship.hull.escorts_needed() > 0).copied();
    ships.sort_by_key(|&ship| {
        let leader = carrier.filter(|_| ship.hull.has(Trait::Escort)).unwrap_or(ship);
        (Reverse(leader.hull.combat_bpv), leader.id, ship.id != leader.id)
    });
    let flagship = ships.iter().copied().min_by_key(|ship| Reverse(ship.hull.command));
    let Some(flagship) = flagship else { return Default::default() };
    ships.retain(|ship| ship.id != flagship.id);
    ships.truncate(flagship.hull.command as usize);
    // The centre needs two fifths of the ships, of which the flagship is one.
    let on_flanks = ships.len() + 1 - (2 * (ships.len() + 1)).div_ceil(5);
    let Some(last) = ships.pop().filter(|_| on_flanks > 2) else { return Default::default() };
    ships.sort_by_key(|ship| Reverse(ship.hull.combat_bpv));
    ships.truncate(on_flanks - 1);
    (ships, vec![last])
}
