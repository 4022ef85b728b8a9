//! What the fleet could do, and what each choice is worth: what it may win there, and what may be
//! lost elsewhere for want of it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::defences::Defences;
use super::groups::{Duty, Group};
use super::intel::{Enemy, Intel};
use super::mission::Bearing;
use super::scales::Scales;
use super::threats::Threat;
use crate::frontline::Class;
use crate::frontline::outlook::MARCH;
use crate::{Hex, Skill};

/// What it costs to wait in open space, where ships draw no supply or stores.
const OUT_OF_PORT: i64 = 4;
/// The chance, in percent, that ships within a march come upon its post in open space: if they are
/// in sight, and if they are not.
const FALLEN_ON: i64 = 6;
const STUMBLED_ON: i64 = 2;
/// The chance of catching fit ships, and cripples, that were seen in open space.
const CATCH: i64 = 8;
const CATCH_CRIPPLES: i64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Objective {
    pub hex: Hex,
    /// The turns until it is there. It may take one more than it must, to gather more ships.
    pub turns: u32,
    /// `Steady` is to be at a base of its own.
    pub bearing: Bearing,
}

impl Objective {
    pub fn is_defensive(&self) -> bool {
        matches!(self.bearing, Bearing::Steady | Bearing::Cover)
    }

    /// Whether `group` goes there with the `main` fleet.
    pub fn draws(&self, intel: &Intel, main: &Group, group: &Group) -> bool {
        let is_near = group.hex.distance(self.hex) <= MARCH * self.turns
            && group.hex.distance(main.hex) <= 2 * MARCH
            && group.range() >= self.turns.min(2);
        let joins = intel.skill == Skill::Strong && (is_near || self.is_defensive());
        group.duty == Duty::Line && (group.hex == main.hex || joins)
    }
}

/// The strongest group that is free to fight.
pub(super) fn main_fleet<'g, 'a>(groups: &'g [Group<'a>]) -> Option<&'g Group<'a>> {
    groups.iter().filter(|it| it.duty == Duty::Line).min_by_key(|it| Reverse(it.strength))
}

/// Every objective that is open to the main fleet of `groups`, with its worth.
pub(super) fn weigh(intel: &Intel, threats: &[Threat], groups: &[Group]) -> Vec<(i64, Objective)> {
    let Some(main) = main_fleet(groups) else { return Vec::new() };
    let scales = Scales { intel, groups, main, range: main.range() };
    let turns = |hex: Hex| main.hex.distance(hex).div_ceil(MARCH).max(1);
    let mut open: Vec<(i64, Objective)> = Vec::new();
    for (&hex, base) in &intel.targets {
        if intel.skill == Skill::Strong || base.class != Class::Sb && !intel.is_homeworld(hex) {
            open.extend(scales.attacks(hex, base));
        }
    }
    open.extend(intel.enemies.iter().filter_map(|enemy| scales.hunt(enemy)));
    for (hex, bearing) in posts(intel) {
        let objective = Objective { hex, turns: turns(hex), bearing };
        // Of two posts that need it equally little, it keeps to the nearer.
        let cost = OUT_OF_PORT * i64::from(!intel.bases.contains_key(&hex));
        let cost = cost + i64::from(main.hex.distance(hex)) / 2;
        open.push((scales.after(0, objective) + scales.exposure(objective) - cost, objective));
    }
    let mut defences = Defences::new(intel, threats, groups);
    for (worth, objective) in &mut open {
        *worth += defences.worth(main, *objective);
    }
    open
}

/// Its bases, and each hex from which a fleet could step into either of two.
fn posts(intel: &Intel) -> Vec<(Hex, Bearing)> {
    let bases = || intel.bases.keys().copied();
    let covers = |hex: &Hex| {
        intel.skill == Skill::Strong && bases().filter(|base| base.distance(*hex) <= 1).count() > 1
    };
    let between = bases().flat_map(Hex::neighbours).filter(covers);
    let between = between.filter(|hex| intel.view.map.contains(*hex));
    let hexes: BTreeSet<_> = between.filter(|it| !intel.targets.contains_key(it)).collect();
    let covers = hexes.into_iter().map(|hex| (hex, Bearing::Cover));
    bases().map(|hex| (hex, Bearing::Steady)).chain(covers).collect()
}

impl Scales<'_> {
    /// What may be lost to stronger ships that fall on a `post` in open space.
    fn exposure(&self, post: Objective) -> i64 {
        if post.bearing != Bearing::Cover {
            return 0;
        }
        let (intel, own) = (self.intel, self.strength(post));
        let loss = |enemy: &Enemy| {
            let chance = match enemy.hex(intel.view) {
                _ if enemy.force.turns_to(intel.view, post.hex) > 1 => 0,
                Some(_) => FALLEN_ON,
                None => STUMBLED_ON,
            };
            chance * intel.fight(own, enemy.strength, 1000 - enemy.strength.chance(own)).min(0)
        };
        intel.enemies.iter().map(loss).sum::<i64>() / 100
    }

    /// Fit ships will mostly be gone when it comes. Cripples move one hex a turn.
    fn hunt(&self, enemy: &Enemy) -> Option<(i64, Objective)> {
        let hex = enemy.hex(self.intel.view).filter(|hex| !self.intel.targets.contains_key(hex))?;
        let hunt = Objective { hex, turns: 1, bearing: Bearing::Hunt };
        let own = self.strength(hunt);
        let is_slow =
            enemy.force.crippled * 2 >= enemy.force.ships || enemy.is_idle(self.intel.view);
        let worth = self.intel.fight(own, enemy.strength, own.chance(enemy.strength));
        let worth = worth * if is_slow { CATCH_CRIPPLES } else { CATCH } / 100;
        let is_in_reach = self.main.hex.distance(hex) <= MARCH && enemy.force.drift == 0;
        (is_in_reach && worth > 0).then(|| (self.after(worth, hunt), hunt))
    }
}
