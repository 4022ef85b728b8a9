//! A quick reckoning of a fight, for the many that are weighed in a turn. Its figures are fitted to
//! how quick combat goes in the ladder's games.

use crate::frontline::outlook::Opposition;
use crate::frontline::{Class, Hull, Trait};

/// The prize of a homeworld whose fall ends the war.
pub(super) const DECISIVE: i64 = 1_000_000;
/// What a cripple keeps of its strength, in percent (R87).
const CRIPPLED: i64 = 30;
/// What an enemy is taken to be worth with the stores that cannot be seen, in percent.
const WITH_STORES: i64 = 115;
/// What the ships beyond the first line count for, and a base, in percent.
const LATER_WAVES: i64 = 55;
const BASES: i64 = 85;
/// What a winner loses, in percent of the loser's strength squared over its own.
const TOLL: i64 = 70;
/// A base of this strength takes as much again, since each of its shots destroys a ship (R91).
const ONE_SHOT: i64 = 1000;

/// One side's units, each as its combat BPV with all that it carries.
#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    ships: Vec<i64>,
    /// The best command rating among the ships.
    command: u32,
    has_scout: bool,
    bases: i64,
    /// What the loss of the bases would score.
    pub prize: i64,
}

impl Roster {
    pub fn of(enemy: &Opposition) -> Self {
        let mut roster = Self::default();
        for (hulls, crippled) in [(&enemy.hulls, false), (&enemy.cripples, true)] {
            for hull in hulls {
                let bpv = hull.combat_bpv.floor() * WITH_STORES / 100;
                roster.add(hull, bpv + usual_craft(hull.class), crippled);
            }
        }
        roster
    }

    pub fn add(&mut self, hull: &Hull, bpv: i64, crippled: bool) {
        let bpv = if crippled { bpv * CRIPPLED / 100 } else { bpv };
        if hull.is_fixed() {
            self.bases += bpv;
            self.prize += hull.economic_bpv.floor();
        } else {
            self.ships.push(bpv);
            self.command = self.command.max(hull.command);
            self.has_scout |= hull.has(Trait::Scout);
        }
    }

    pub fn with(mut self, other: &Self) -> Self {
        self.ships.extend(&other.ships);
        self.command = self.command.max(other.command);
        self.has_scout |= other.has_scout;
        self.bases += other.bases;
        self.prize += other.prize;
        self
    }

    /// One of every so many of its ships.
    pub fn one_in(&self, count: usize) -> Self {
        Self { ships: self.ships.iter().copied().step_by(count).collect(), ..self.clone() }
    }

    /// The ships that fight at once (R52).
    pub fn places(&self) -> usize {
        1 + self.command as usize + usize::from(self.has_scout)
    }

    pub fn strength(&self) -> Strength {
        let mut ships = self.ships.clone();
        ships.sort_unstable_by(|a, b| b.cmp(a));
        let (line, later) = ships.split_at(self.places().min(ships.len()));
        let line: i64 = line.iter().sum();
        let ships = line + later.iter().sum::<i64>() * LATER_WAVES / 100;
        Strength { total: ships + self.bases * BASES / 100, line, ships, prize: self.prize }
    }
}

/// The modules and craft with which a base begins (R6).
fn usual_craft(class: Class) -> i64 {
    match class {
        Class::Sb | Class::Ground => 240,
        Class::Bats => 116,
        Class::Bs => 60,
        _ => 0,
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    pub total: i64,
    /// The same for the ships that fight at once.
    line: i64,
    /// The same for all its ships.
    ships: i64,
    prize: i64,
}

impl Strength {
    /// What counts of an attacker that fights one battle and no more (R56).
    pub fn first_wave(self) -> Self {
        Self { total: self.line, ships: self.line, ..self }
    }

    /// An attacker's chance to win, in thousandths: 500 at even odds, and 903 at 5 to 4.
    pub fn chance(self, defender: Self) -> i64 {
        let odds = (100 * self.total / defender.total.max(1)).min(1000);
        let odds = i128::from(odds).pow(10);
        (1000 * odds / (odds + 100_i128.pow(10))) as i64
    }

    /// How far its victory would move the score: what is destroyed counts for both sides (R85).
    pub fn spoils(self, loser: Self) -> i64 {
        let toll = (loser.total.pow(2) / self.total.max(1)).min(self.ships) * TOLL / 100;
        let shot = (loser.total - loser.ships).saturating_pow(3) / (self.total * ONE_SHOT).max(1);
        2 * loser.prize + 2 * loser.ships.min(self.total) - toll - shot.min(self.ships)
    }
}
