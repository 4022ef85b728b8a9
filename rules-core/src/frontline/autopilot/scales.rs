//! Who would go to an objective, and what the way there costs.

use super::groups::Group;
use super::intel::Intel;
use super::objectives::Objective;
use super::strength::{Roster, Strength};
use crate::Hex;
use crate::frontline::outlook::MARCH;

/// What a turn's delay leaves of a gain, in percent.
const PATIENCE: i64 = 70;
/// What it costs to run out of supply a march short of a base.
const STRANDING: i64 = 1800;

/// Weighs objectives for the `main` one of `groups`.
pub(super) struct Scales<'a> {
    pub intel: &'a Intel<'a>,
    pub groups: &'a [Group<'a>],
    pub main: &'a Group<'a>,
    /// The turns for which the main fleet has supply.
    pub range: u32,
}

impl Scales<'_> {
    pub fn party(&self, objective: Objective) -> impl Iterator<Item = &Group<'_>> {
        self.groups.iter().filter(move |group| objective.draws(self.intel, self.main, group))
    }

    pub fn strength(&self, objective: Objective) -> Strength {
        self.party(objective).fold(Roster::default(), |all, it| all.with(&it.roster)).strength()
    }

    /// What is left of a gain once the wait for it and the way home are paid for.
    pub fn after(&self, worth: i64, Objective { hex, turns, .. }: Objective) -> i64 {
        let way_home = self.intel.reach_to_base(hex).div_ceil(MARCH);
        let out = (turns + way_home).min(self.intel.turns_left);
        let short = out.saturating_sub(self.range + self.turns_in_port(hex, turns));
        (1..turns).fold(worth, |worth, _| worth.min(worth * PATIENCE / 100))
            - STRANDING * i64::from(short)
    }

    /// The turns of the way to `hex` that burn nothing, since they end at a base of its own (R62).
    fn turns_in_port(&self, hex: Hex, turns: u32) -> u32 {
        let until = |base: &Hex| {
            let there = self.main.hex.distance(*base).div_ceil(MARCH).max(1);
            let on = base.distance(hex).div_ceil(MARCH).max(1);
            (there <= self.range && there + on <= turns).then(|| turns - on)
        };
        self.intel.bases.keys().filter_map(until).max().unwrap_or(0)
    }
}
