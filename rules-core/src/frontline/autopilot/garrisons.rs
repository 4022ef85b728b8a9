//! What an attack may meet at a hostile base.

use std::cmp::Reverse;

use super::groups::{Duty, Group};
use super::intel::Enemy;
use super::scales::Scales;
use super::strength::{DECISIVE, Roster};
use super::whereabouts::STAYS;
use crate::Hex;
use crate::frontline::KnownBase;
use crate::frontline::outlook::MARCH;

/// What the fall of a homeworld adds to the worth of its defences, if other enemies are left.
const HOMEWORLD: i64 = 1500;
/// The chance, in percent, that ships within reach of a base come to meet an attack on it: if they
/// are next to it, if they have seen the attacker, if they have not, and if they are at large.
const ADJACENT: i64 = 35;
const WARNED: i64 = 20;
const UNWARNED: i64 = 10;
const STRAYING: i64 = 20;
/// The same for ships at their homeworld, if they have seen the attacker and if not.
const LURED_OUT: i64 = 5;
const LEAVING_HOME: i64 = 2;
/// What is left of any chance to meet ships, in percent, if a scout can look first.
const DESPITE_LOOKING: i64 = 50;
/// The same again for ships that are there already, since it is these that a scout finds.
const OVERLOOKED: i64 = 40;
/// The chance that an enemy keeps a garrison at each of its bases.
const SPREAD: i64 = 20;
/// The least chance that ships which are unaccounted for are at their homeworld.
const KEPT_HOME: i64 = 100;
/// The chance that ships come back to a homeworld whose attacker they have seen.
const RECALLED: i64 = 75;

impl Scales<'_> {
    /// Each defence that the base in `hex` may have in so many `turns`, with its chance in thousandths.
    pub fn garrisons(&self, hex: Hex, base: &KnownBase, turns: u32) -> Vec<(i64, Roster)> {
        let (intel, view) = (self.intel, self.intel.view);
        let mut fixed = intel.forts.get(&hex).cloned().unwrap_or_default();
        fixed.prize += match view.empires.playing().len() {
            _ if !intel.is_homeworld(hex) => 0,
            ..=2 => DECISIVE,
            _ => HOMEWORLD,
        };
        let can_look = |group: &Group| {
            group.duty == Duty::Scouting && group.hex.distance(hex) <= MARCH * (turns - 1) + 1
        };
        let will_look = turns > 1 && !intel.is_homeworld(hex) && self.groups.iter().any(can_look);
        let mut garrisons = vec![(1000, fixed.clone())];
        if let Some(share) = self.share_of_unseen(hex, base) {
            let spread = SPREAD * if will_look { OVERLOOKED } else { 100 } / 10;
            garrisons = vec![(1000 - spread, fixed.clone()), (spread, fixed.with(&share))];
        }
        let mut enemies: Vec<_> =
            intel.enemies.iter().filter(|it| it.force.empire == base.seat).collect();
        enemies.sort_by_key(|enemy| Reverse(enemy.strength.total));
        for (rank, enemy) in enemies.into_iter().enumerate() {
            // Each of the lesser forces is simply there or not, whichever is likelier.
            let comes = self.chance_to_meet(enemy, hex, turns, will_look);
            let comes = if rank < 2 { comes } else { 1000 * i64::from(comes >= 500) };
            let either = |(chance, garrison): (i64, Roster)| {
                let with = (chance * comes / 1000, garrison.clone().with(&enemy.roster));
                [(chance - with.0, garrison), with]
            };
            garrisons = garrisons.into_iter().flat_map(either).filter(|it| it.0 > 0).collect();
        }
        garrisons
    }

    /// The chance in a thousand that `enemy` is at its base in `hex` in so many `turns`.
    fn chance_to_meet(&self, enemy: &Enemy, hex: Hex, turns: u32, will_look: bool) -> i64 {
        let intel = self.intel;
        // On a long way it is sure to be seen.
        let is_seen = turns > 2
            || intel.is_overlooked(self.main.hex)
            || intel.view.battles.iter().any(|battle| battle.hex == self.main.hex);
        let is_found = enemy.force.drift == 0 && intel.view.watched.contains(&hex);
        let from = |&(haunt, chance): &(Hex, i64)| {
            let comes = match haunt.distance(hex) {
                0 if will_look && !is_found => STAYS.midpoint(100) * OVERLOOKED / 100,
                0 => STAYS.midpoint(100),
                hexes if hexes > MARCH * turns => 0,
                _ if is_seen && intel.is_homeworld(hex) => RECALLED,
                1 => ADJACENT,
                _ if is_seen && intel.is_homeworld(haunt) => LURED_OUT,
                _ if intel.is_homeworld(haunt) => LEAVING_HOME,
                _ if is_seen => WARNED,
                _ => UNWARNED,
            };
            chance * comes / 100
        };
        let can_come = enemy.force.turns_to(intel.view, hex) <= turns;
        let chance = enemy.whereabouts.haunts.iter().map(from).sum::<i64>()
            + enemy.whereabouts.at_large * STRAYING * i64::from(can_come) / 100;
        let chance = if will_look { chance * DESPITE_LOOKING / 100 } else { chance };
        let is_kept = enemy.force.drift > MARCH && can_come || enemy.force.seen.is_none();
        let is_kept = is_kept && !intel.view.watched.contains(&hex);
        chance.max(if is_kept && intel.is_homeworld(hex) { 10 * KEPT_HOME } else { 0 })
    }

    /// The garrison of a base that is out of sight, if its owner has spread out its unlocated ships.
    fn share_of_unseen(&self, hex: Hex, base: &KnownBase) -> Option<Roster> {
        let intel = self.intel;
        let mut forces = intel.enemies.iter().filter(|it| it.force.empire == base.seat);
        let unlocated = forces.rfind(|it| it.force.seen.is_none())?;
        let bases = intel.targets.values().filter(|it| it.seat == base.seat).count();
        let is_hidden = !intel.view.watched.contains(&hex);
        is_hidden.then(|| unlocated.roster.one_in(bases.saturating_sub(1).max(2)))
    }
}
