//! Whether an enemy could take the homeworld before the fleets can come back to it.

use super::{Force, MARCH, hostile_forces};
use crate::frontline::{FleetView, Unit, View};
use crate::{Exact, Hex, Peril};

/// No warning looks more turns ahead.
const HORIZON: u32 = 3;
/// The combat BPV that an unknown ship is taken to have. It is on the high side, to warn in time.
const USUAL_SHIP: i64 = 130;

impl View {
    pub fn peril(&self) -> Option<Peril> {
        let home = self.summary(self.seat)?.home.filter(|_| self.turn.number() > 0)?;
        // A force that is not in sight is at least as far off as the edge of what is watched.
        let hexes = self.map.hexes().filter(|hex| !self.watched.contains(hex));
        let edge = hexes.map(|hex| hex.distance(home)).min();
        let distance = |force: &Force| match force.drift {
            0 => Some(force.distance_to(self, home)),
            _ => Some(force.distance_to(self, home).max(edge?)),
        };
        let forces = hostile_forces(self);
        let mut forces: Vec<_> = forces.iter().filter_map(|it| Some((distance(it)?, it))).collect();
        forces.sort_by_key(|(distance, _)| *distance);
        let mut near = forces.iter().take_while(|(distance, _)| *distance <= HORIZON * MARCH);
        near.find_map(|&(distance, nearest)| {
            let joins = |it: &&(u32, &Force)| it.0 <= distance && it.1.empire == nearest.empire;
            let attackers = || forces.iter().filter(joins).map(|(_, force)| *force);
            let ships = attackers().map(|force| force.ships).sum();
            self.peril_from(home, distance, ships, attackers().max_by_key(|force| force.ships)?)
        })
    }

    /// The peril from so many `ships`, so many hexes off, of which `largest` has most.
    fn peril_from(&self, home: Hex, hexes: u32, ships: u32, largest: &Force) -> Option<Peril> {
        let is_in_time =
            |fleet: &&FleetView| fleet.hex.distance(home) * MARCH <= hexes * fleet.moves as u32;
        let warships = |fleet: &FleetView| -> Vec<&Unit> {
            let ships = fleet.units.iter().filter_map(|&id| self.unit(id));
            ships.filter(|ship| ship.hull.is_warship() && !ship.is_crippled()).collect()
        };
        let guards: Vec<_> = self.fleets.iter().filter(is_in_time).flat_map(warships).collect();
        let bases = self.units.iter().filter(|unit| unit.hex == home && unit.hull.is_fixed());
        let defence: Exact =
            bases.chain(guards.iter().copied()).map(|unit| self.catalogue.combat_bpv(unit)).sum();
        let late = self.fleets.iter().filter(|it| !is_in_time(it) && it.moves > 0);
        let late = late.filter(|fleet| !warships(fleet).is_empty());
        let late =
            late.map(|it| (it.name.clone(), it.hex.distance(home).div_ceil(it.moves as u32)));
        (Exact::whole(i64::from(ships) * USUAL_SHIP) > defence).then(|| Peril {
            home: home.to_string(),
            empire: self.empires.name(largest.empire),
            ships: Some(largest.ships),
            seen: largest.seen.map(|(hex, turn)| (hex.to_string(), turn)),
            others: ships - largest.ships,
            turns: hexes.div_ceil(MARCH).max(1),
            in_time: guards.len() as u32,
            relief: late.min_by_key(|(_, turns)| *turns),
        })
    }
}
