//! What an attack on a base is worth.

use super::intel::Enemy;
use super::mission::Bearing;
use super::objectives::Objective;
use super::scales::Scales;
use super::strength::{Roster, Strength};
use crate::Hex;
use crate::combat::Role;
use crate::frontline::KnownBase;
use crate::frontline::outlook::{MARCH, Opposition, try_battle};

/// It plans no attack that is more turns off.
const FURTHEST: u32 = 4;
/// What an attack gains besides, from this turn on, while no blood is drawn: waiting wins no war.
const FIRST_BLOOD: i64 = 600;
const PHONEY_WAR: u32 = 5;
/// An attack whose chance in a thousand is reckoned within these is tried by quick combat.
const DOUBTFUL: std::ops::RangeInclusive<i64> = 400..=900;
const TRIALS: u32 = 6;

impl Scales<'_> {
    /// An attack as soon as it can be made, and one that takes a turn more.
    pub fn attacks(&self, hex: Hex, base: &KnownBase) -> Vec<(i64, Objective)> {
        let most = self.range.min(self.intel.turns_left).min(FURTHEST);
        if self.main.hex.distance(hex) > MARCH * most {
            return Vec::new();
        }
        let way = self.intel.way(self.main.hex, hex, self.main.strength);
        let soonest = (way.len() as u32).div_ceil(MARCH).max(1);
        let is_phoney = self.intel.view.turn.number() >= PHONEY_WAR && self.intel.balance == 0;
        let first_blood = if is_phoney { FIRST_BLOOD } else { 0 };
        let attack = |turns| {
            let (worth, objective) = self.attack(hex, base, turns);
            let worth = self.after(worth, objective) + self.waylaying(&way, objective);
            let worth = worth + first_blood / i64::from(turns);
            (worth > 0).then_some((worth, objective))
        };
        (soonest..=most.min(soonest + 1)).filter_map(attack).collect()
    }

    /// What may be lost to stronger ships that are near its `way` and away from the `objective`.
    fn waylaying(&self, way: &[Hex], objective: Objective) -> i64 {
        let (intel, own) = (self.intel, self.strength(objective));
        let loss = |enemy: &Enemy| {
            let near = |&(haunt, chance): &(Hex, i64)| {
                let gap = way.iter().map(|hex| hex.distance(haunt)).min().unwrap_or(0);
                match gap {
                    _ if haunt == objective.hex || gap > MARCH => 0,
                    ..=1 => chance,
                    // Ships at a base sally out only against what it sees.
                    _ if intel.targets.contains_key(&haunt) => 0,
                    _ => chance / i64::from(gap),
                }
            };
            let chance: i64 = enemy.whereabouts.haunts.iter().map(near).sum();
            chance * intel.fight(own, enemy.strength, 1000 - enemy.strength.chance(own)).min(0)
        };
        intel.enemies.iter().map(loss).sum::<i64>() / 1000
    }

    /// The better of a raid and an assault, over each garrison that the base may have.
    fn attack(&self, hex: Hex, base: &KnownBase, turns: u32) -> (i64, Objective) {
        let (intel, garrisons) = (self.intel, self.garrisons(hex, base, turns));
        let assault = Objective { hex, turns, bearing: Bearing::Assault };
        let own = self.strength(assault);
        let error = match garrisons.iter().max_by_key(|(chance, _)| *chance) {
            Some((_, likely)) => self.error_by_trial(assault, base, own.chance(likely.strength())),
            None => 0,
        };
        let worth = |own: Strength| {
            let fight = |(chance, garrison): &(i64, Roster)| {
                let enemy = garrison.strength();
                let wins = (own.chance(enemy) + error).clamp(0, 1000);
                chance * intel.fight(own, enemy, wins)
            };
            garrisons.iter().map(fight).sum::<i64>() / 1000
        };
        let raid = Objective { bearing: Bearing::Raid, ..assault };
        (worth(own), assault).max((worth(own.first_wave()), raid))
    }

    /// What quick combat has to add to the `reckoned` chance of a doubtful attack on what is seen.
    fn error_by_trial(&self, attack: Objective, base: &KnownBase, reckoned: i64) -> i64 {
        let view = self.intel.view;
        if attack.turns > 1 || !view.watched.contains(&attack.hex) || !DOUBTFUL.contains(&reckoned)
        {
            return 0;
        }
        let mut seen = Opposition::new(base.seat);
        seen.add_base(view, attack.hex);
        let there = self.intel.enemies.iter().filter(|it| it.hex(view) == Some(attack.hex));
        there.for_each(|enemy| seen.add_force(view, &enemy.force));
        let units: Vec<_> = self.party(attack).flat_map(|it| &it.ships).map(|it| it.id).collect();
        let tried = try_battle(view, &units, Role::Attacker, &seen, attack.hex, TRIALS);
        (i64::from(1000 * tried.wins / TRIALS) - reckoned) / 3
    }
}
