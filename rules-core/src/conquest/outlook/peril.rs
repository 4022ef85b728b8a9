//! Whether an enemy could win the homeworld's orbit before the fleets can come back to it.

use super::Approach;
use crate::conquest::model::route;
use crate::conquest::{Fleet, Hex, Ship, View};
use crate::{Peril, Turn};

/// No warning looks more turns ahead.
const HORIZON: u32 = 4;

impl View {
    pub fn peril(&self) -> Option<Peril> {
        let home = self.colonies().find(|(planet, _)| planet.name == self.empire.home)?.0;
        let mut approaches =
            self.approaches(home.hex).into_iter().filter(|_| self.turn.number() > 0);
        approaches.find_map(|approach| self.peril_from(home.hex, approach))
    }

    fn peril_from(&self, home: Hex, approach: Approach) -> Option<Peril> {
        let arrives: Turn = approach.arrives.max(self.turn);
        let turns = arrives.number() - self.turn.number() + 1;
        let sightings = self.empire.sightings.iter().filter(|_| approach.seen.is_some());
        let mut sightings = sightings.filter(|it| it.hex == approach.from);
        let ships = sightings.find(|it| it.empire == approach.empire).and_then(|it| it.count);
        let price = |ships: &[&Ship]| -> u32 { ships.iter().map(|ship| ship.design.price()).sum() };
        let threat = match approach.seen {
            _ if turns > HORIZON => return None,
            Some(_) => {
                let ships = self.opposition(approach.from, None).force.ships;
                price(&ships.iter().filter(|ship| ship.is_armed()).collect::<Vec<_>>())
            }
            None => self.unseen_fleet(home, arrives),
        };
        let speed = self.empire.technology.speed;
        let needs = |fleet: &Fleet| {
            route::turns(
                &self.board,
                &route::through(&self.board, fleet.hex, &[home], speed),
                speed,
            )
        };
        let armed = |fleet: &Fleet| self.empire.ships_of(&fleet.name).any(Ship::is_armed);
        let fleets = self.empire.fleets.values().filter(|fleet| armed(fleet));
        let (timely, late): (Vec<_>, Vec<_>) =
            fleets.map(|fleet| (fleet, needs(fleet))).partition(|(_, needs)| *needs <= turns);
        let guards = timely.iter().flat_map(|(fleet, _)| self.empire.ships_of(&fleet.name));
        let guards: Vec<_> = guards.filter(|ship| ship.is_armed()).collect();
        let stations =
            self.empire.ships.values().filter(|it| it.planet() == Some(&self.empire.home));
        let stations: Vec<_> = stations.filter(|ship| ship.is_armed()).collect();
        (threat > price(&guards) + price(&stations)).then(|| Peril {
            home: self.empire.home.clone(),
            empire: self.empire_name(approach.empire).to_owned(),
            ships,
            seen: approach.seen.map(|turn| (self.board.place(approach.from), turn)),
            others: 0,
            turns,
            in_time: guards.len() as u32,
            relief: late
                .into_iter()
                .min_by_key(|it| it.1)
                .map(|(fleet, turns)| (fleet.name.clone(), turns)),
        })
    }
}
