//! What the autopilot makes of the map: its bases, the enemy's strength, and routes between.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::strength::{Roster, Strength};
use super::whereabouts::Whereabouts;
use crate::frontline::outlook::{Force, MARCH, Opposition, Tally, hostile_forces};
use crate::frontline::{Class, KnownBase, Unit, UnitId, View};
use crate::{Hex, Skill};

/// The lead that makes a win three times as likely as a defeat: in the last turn, and what each
/// turn before it adds.
const CLEAR_LEAD: i64 = 210;
const CLEAR_LEAD_A_TURN: i64 = 105;
/// What an enemy that spends nothing on stores or repairs gains on it in a whole war.
const OUTBUILT: i64 = 370;
/// What it expects to gain in each turn that is left, so that it need not gamble early.
const CONFIDENCE: i64 = 12;
/// The part of a lead that it does not count on, for each lesser base that a raid could take.
const FORFEIT: i64 = 170;
/// What a point of damage takes from a fit unit's strength, in percent (R87).
const DAMAGE: i64 = 80;
/// How far it goes out of its way, in tenths of a hex, to keep out of a hostile base's sight.
const IN_SIGHT_TOLL: u32 = 4;
/// The chance, in thousandths, from which it steers clear of a hex where ships may be.
const LIKELY: i64 = 310;
/// The worth of a war that is won. One that is lost is worth as much less than nothing.
const VICTORY: i64 = 10_000;

/// Hostile ships, with the hulls that they are taken to be.
pub(super) struct Enemy {
    pub force: Force,
    pub roster: Roster,
    pub strength: Strength,
    pub whereabouts: Whereabouts,
}

impl Enemy {
    /// Where it was seen last turn, if it was.
    pub fn hex(&self, view: &View) -> Option<Hex> {
        self.force.seen.filter(|(_, turn)| turn.next() == view.turn).map(|(hex, _)| hex)
    }

    /// Whether it was seen to lie still for the whole of last turn.
    pub fn is_idle(&self, view: &View) -> bool {
        let at_first = view.sightings.iter().filter(|seen| seen.pulse <= 1);
        let mut there = at_first.filter(|seen| Some(seen.hex) == self.hex(view));
        self.force.drift == 0 && there.any(|seen| seen.ships >= self.force.ships)
    }
}

pub(super) struct Intel<'a> {
    pub view: &'a View,
    pub skill: Skill,
    pub home: Option<Hex>,
    /// The seat's own bases.
    pub bases: BTreeMap<Hex, Class>,
    /// Hostile bases.
    pub targets: BTreeMap<Hex, KnownBase>,
    /// What each of those fights with by itself.
    pub forts: BTreeMap<Hex, Roster>,
    pub enemies: Vec<Enemy>,
    /// How far it reckons that it is ahead in the score.
    pub lead: i64,
    /// What it has destroyed, less what it has lost.
    pub balance: i64,
    /// The turns to be played, this one included.
    pub turns_left: u32,
    /// What each of its units fights as.
    bpv: BTreeMap<UnitId, i64>,
}

impl<'a> Intel<'a> {
    pub fn new(view: &'a View, skill: Skill) -> Self {
        let bases = view.units.iter().filter(|unit| unit.hull.class.is_base());
        let mut targets = view.empire.known_bases.clone();
        targets.retain(|_, base| !view.empire.allies.contains(&base.seat));
        let enemy = |force: Force| {
            let mut ships = Opposition::new(force.empire);
            ships.add_force(view, &force);
            let roster = Roster::of(&ships);
            let whereabouts = Whereabouts::of(view, &force);
            Enemy { force, strength: roster.strength(), roster, whereabouts }
        };
        let fort = |(&hex, base): (&Hex, &KnownBase)| {
            let mut fort = Opposition::new(base.seat);
            fort.add_base(view, hex);
            (hex, Roster::of(&fort))
        };
        let bpv = |unit: &Unit| {
            let harm = if unit.is_crippled() { 0 } else { i64::from(unit.damage) * DAMAGE / 100 };
            let bpv = (view.catalogue.loaded_bpv(unit).floor() - harm).max(0);
            (unit.id, if unit.is_supplied() { bpv } else { bpv / 2 })
        };
        let Tally { lead, balance, .. } = Tally::of(view);
        Self {
            view,
            skill,
            home: view.empires.at(view.seat).home,
            bases: bases.map(|base| (base.hex, base.hull.class)).collect(),
            forts: targets.iter().map(fort).collect(),
            targets,
            enemies: hostile_forces(view).into_iter().map(enemy).collect(),
            lead,
            balance,
            turns_left: super::upgrades::turns_left(view),
            bpv: view.units.iter().map(bpv).collect(),
        }
    }

    pub fn bpv(&self, unit: &Unit) -> i64 {
        self.bpv.get(&unit.id).copied().unwrap_or(0)
    }

    pub fn roster<'u>(&self, units: impl IntoIterator<Item = &'u Unit>) -> Roster {
        let mut roster = Roster::default();
        units
            .into_iter()
            .for_each(|unit| roster.add(&unit.hull, self.bpv(unit), unit.is_crippled()));
        roster
    }

    /// What a `swing` in the score does to its prospects. So a risk weighs the more, the further
    /// ahead it is, and the less, the further behind and the nearer the end.
    pub fn worth(&self, swing: i64) -> i64 {
        let clear = CLEAR_LEAD + CLEAR_LEAD_A_TURN * i64::from(self.turns_left);
        let prospects = |lead: i64| VICTORY * lead / (lead.abs() + clear);
        let stations = self.bases.values().filter(|class| **class != Class::Sb).count() as i64;
        let unsafe_part = (FORFEIT * stations).min(self.lead.max(0));
        let lead = self.lead + CONFIDENCE * i64::from(self.turns_left)
            - OUTBUILT
            - if self.turns_left > 1 { unsafe_part } else { 0 };
        prospects(lead + swing) - prospects(lead)
    }

    /// What a fight is worth, at this `chance` in a thousand to win it.
    pub fn fight(&self, own: Strength, enemy: Strength, chance: i64) -> i64 {
        let (won, lost) = (self.worth(own.spoils(enemy)), self.worth(-enemy.spoils(own)));
        (chance * won + (1000 - chance) * lost) / 1000
    }

    /// Whether some hostile force has twice this `strength`.
    pub fn is_outmatched(&self, strength: i64) -> bool {
        self.enemies.iter().any(|enemy| enemy.strength.total / 2 > strength)
    }

    pub fn is_homeworld(&self, hex: Hex) -> bool {
        self.view.empires.iter().any(|empire| empire.home == Some(hex))
    }

    /// Whether a hostile base, or ships that were seen last turn, may have `hex` in sight.
    pub fn is_overlooked(&self, hex: Hex) -> bool {
        let ships = self.enemies.iter().filter_map(|enemy| enemy.hex(self.view));
        self.targets.keys().copied().chain(ships).any(|post| post.distance(hex) <= 1)
    }

    /// The nearest own base of a class that is `wanted`.
    pub fn nearest_base(&self, to: Hex, wanted: impl Fn(Class) -> bool) -> Option<Hex> {
        let bases = self.bases.iter().filter(|(_, class)| wanted(**class));
        bases.map(|(&hex, _)| hex).min_by_key(|&hex| (hex.distance(to), Some(hex) != self.home))
    }

    /// The distance from `hex` to the nearest base that can resupply it.
    pub fn reach_to_base(&self, hex: Hex) -> u32 {
        self.nearest_base(hex, |_| true).map_or(0, |base| base.distance(hex))
    }

    /// The [`route`](Self::route) that keeps clear of stronger fleets, unless that takes a turn more and
    /// the ships would stand a chance against them.
    pub fn way(&self, from: Hex, to: Hex, strength: i64) -> Vec<Hex> {
        let careful = self.route(from, to, strength);
        let is_slower = careful.len() as u32 > from.distance(to).next_multiple_of(MARCH);
        if is_slower && !self.is_outmatched(strength) {
            self.route(from, to, i64::MAX)
        } else {
            careful
        }
    }

    /// A short way, less its start, that keeps out of hostile bases before its end. It goes out of
    /// its way to keep clear of fleets that are a match for `strength`.
    pub fn route(&self, from: Hex, to: Hex, strength: i64) -> Vec<Hex> {
        const STEP: u32 = 10;
        let matches = self.enemies.iter().filter(|it| it.strength.total > strength / 3 * 2);
        let mut dangers = Vec::new();
        for enemy in matches {
            let likely = enemy.whereabouts.haunts.iter().filter(|(_, chance)| *chance >= LIKELY);
            dangers.extend(likely.map(|&(hex, _)| hex).chain(enemy.force.seen.map(|(hex, _)| hex)));
        }
        // Such a fleet may make for where it now is.
        let is_on_way = |danger: Hex, hex: Hex| {
            danger.distance(from) <= MARCH + 1
                && danger.distance(hex) + hex.distance(from) == danger.distance(from)
        };
        let toll = |hex: Hex| match dangers.iter().map(|it| it.distance(hex)).min() {
            _ if hex == to || self.bases.contains_key(&hex) => 0,
            Some(0) => 3 * STEP,
            Some(1) => STEP,
            _ if dangers.iter().any(|&danger| is_on_way(danger, hex)) => STEP,
            _ if hex.neighbours().any(|near| self.targets.contains_key(&near)) => IN_SIGHT_TOLL,
            _ => 1,
        };
        let mut came_from = BTreeMap::new();
        let mut frontier = BinaryHeap::from([(Reverse(0), 0, from, from)]);
        while let Some((_, cost, hex, last)) =
            frontier.pop().filter(|_| !came_from.contains_key(&to))
        {
            if came_from.contains_key(&hex) {
                continue;
            }
            came_from.insert(hex, last);
            let open = |next: &Hex| *next == to || !self.targets.contains_key(next);
            for next in hex.neighbours().filter(|&it| self.view.map.contains(it)).filter(open) {
                let cost = cost + STEP + toll(next);
                frontier.push((Reverse(cost + STEP * next.distance(to)), cost, next, hex));
            }
        }
        let back = std::iter::successors(Some(to), |hex| came_from.get(hex).copied());
        let mut way: Vec<_> = back.take_while(|&hex| hex != from).collect();
        way.reverse();
        way.retain(|hex| came_from.contains_key(hex));
        way
    }
}
