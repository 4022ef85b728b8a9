//! Whether the Home could be struck before enough ships can come back to it (A13, A25).

use super::Rival;
use crate::Peril;
use crate::aflame::{Tier, Unit, View};

/// The most ships in a battle (A18).
const PLACES: usize = 5;

impl View {
    pub fn peril(&self) -> Option<Peril> {
        let own =
            |tier| self.systems.values().filter(move |it| it.owner == self.seat && it.tier == tier);
        let home = own(Tier::Home).next().filter(|_| self.turn.number() > 0)?;
        let enemies = self.empires.seats();
        let enemies =
            enemies.filter(|(seat, it)| *seat != self.seat && !it.allied && !it.eliminated);
        let rivals: Vec<_> = enemies.map(|(seat, _)| Rival::of(self, seat)).collect();
        let rival = rivals.iter().max_by_key(|rival| rival.strongest)?;
        // Each enemy may strike down one core system in a turn, and the Home is open in the next.
        let turns = 1 + own(Tier::Core).count().div_ceil(rivals.len()) as u32;
        let needs = |unit: &Unit| match self.systems.get(&unit.system).map(|system| system.tier) {
            Some(Tier::Home) => 0,
            Some(Tier::Core) => 1,
            _ => 2,
        };
        // A ship that needs every turn there is must set out now, so it does not count as safe.
        let sound = || self.empire.units.values().filter(|unit| !unit.frame);
        let is_in_time = |unit: &&Unit| needs(unit) == 0 || !unit.is_base() && needs(unit) < turns;
        let (bases, mut guards): (Vec<_>, Vec<_>) =
            sound().filter(is_in_time).partition(|unit| unit.is_base());
        Unit::dearest_first(&mut guards);
        let defence: u32 = guards.iter().take(PLACES).chain(&bases).map(|unit| unit.value()).sum();
        let late = sound().filter(|unit| !unit.is_base() && !is_in_time(unit));
        (turns <= 2 && defence < rival.strongest).then(|| Peril {
            home: home.name.clone(),
            empire: self.empire_name(rival.seat).to_owned(),
            ships: None,
            seen: None,
            others: 0,
            turns,
            in_time: guards.len() as u32,
            relief: late.map(|unit| (unit.name.clone(), needs(unit))).min_by_key(|it| it.1),
        })
    }
}
