//! Troops, OGREs, fighters, industry and research (C13, C14, C21).

use super::{Clerk, MOST, Verdict};
use crate::conquest::deliveries::SPACEPORT_SQUADRONS;
use crate::conquest::pending::{Base, Levy};
use crate::conquest::planet::INDUSTRY_PRICE;
use crate::conquest::{
    Design, Factory, Fighter, Order, Part, Purchase, Reason, Ship, Site, Squadron, Track, Troops,
    Unit, What, deliveries,
};
use crate::slip::within;

/// The turns that a factory takes to erect (C21).
const FACTORY_TURNS: u32 = 4;

impl Clerk<'_> {
    pub(super) fn recruit(&mut self, count: u32, unit: Unit, at: Option<Site>) -> Verdict {
        within(count, 1, MOST)?;
        let (site, cities) = self.cities(at.as_ref(), true)?;
        let (planet, city) = (site.name.clone(), cities.first().copied().unwrap_or(1));
        let troops = Troops::from_iter([(unit, count)]);
        let item = |city| Purchase::Troops { troops: troops.clone(), at: planet.clone(), city };
        if self.is_set_up() {
            let (points, left) = (troops.points(), self.allowance);
            self.allowance =
                left.checked_sub(points).ok_or(Reason::OverAllowance { points, left })?;
            self.buy(&planet, 0, item(city), 0)?;
            self.colony_mut(&planet)?
                .city_mut(city)
                .into_iter()
                .for_each(|it| it.troops.merge(&troops));
        } else if unit.is_ogre() {
            let factories = self.idle_factories(&planet, &cities, unit, count)?;
            let city = factories.first().map_or(city, |&(city, _)| city);
            self.buy(&planet, unit.price(count), item(city), unit.turns())?;
            let due = Some(self.after(unit.turns()));
            for (city, index) in factories {
                let city = self.colony_mut(&planet)?.city_mut(city);
                if let Some(factory) = city.and_then(|city| city.factories.get_mut(index)) {
                    (factory.due, factory.ogre) = (due, Some(unit));
                }
            }
        } else {
            self.buy(&planet, unit.price(count), item(city), unit.turns())?;
            self.levies.push(Levy::Troops { planet, city, troops });
        }
        Ok(Order::Recruit { count, unit, at: Some(site) })
    }

    /// The smallest factories that can each build one such OGRE, by city and place in it.
    fn idle_factories(
        &self,
        planet: &str,
        cities: &[u32],
        ogre: Unit,
        count: u32,
    ) -> Result<Vec<(u32, usize)>, Reason> {
        let (colony, size) = (self.colony(planet)?, ogre.holds());
        let mut idle = Vec::new();
        for (number, city) in cities.iter().filter_map(|&it| Some((it, colony.city(it)?))) {
            let suits = |it: &Factory| it.due.is_none() && (size..=2 * size).contains(&it.capacity);
            let here = city.factories.iter().enumerate().filter(|(_, factory)| suits(factory));
            idle.extend(here.map(|(index, factory)| (factory.capacity, number, index)));
        }
        idle.sort();
        let enough = idle.get(..count as usize);
        let enough = enough.ok_or_else(|| Reason::NoFactory { planet: planet.to_owned(), ogre })?;
        Ok(enough.iter().map(|&(_, city, index)| (city, index)).collect())
    }

    pub(super) fn erect(&mut self, ogre: Unit, at: Option<Site>) -> Verdict {
        if !ogre.is_ogre() {
            return Err(Reason::NotAnOgre { unit: ogre });
        }
        let (site, cities) = self.cities(at.as_ref(), true)?;
        let (capacity, city) = (ogre.holds(), cities.first().copied().unwrap_or(1));
        let cost = Design::dock(capacity).price();
        self.buy(&site.name, cost, Purchase::Factory { capacity, city }, FACTORY_TURNS)?;
        let factory = Factory { capacity, due: Some(self.after(FACTORY_TURNS)), ogre: None };
        self.colony_mut(&site.name)?
            .city_mut(city)
            .into_iter()
            .for_each(|it| it.factories.push(factory));
        Ok(Order::Factory { ogre, at: Some(site) })
    }

    fn squadrons(&mut self, base: &Base) -> Option<&mut Vec<Squadron>> {
        match base {
            Base::Ship(ship) => Some(&mut self.realm.ships.get_mut(ship)?.squadrons),
            Base::Spaceport(planet, city) => {
                Some(&mut self.colony_mut(planet).ok()?.city_mut(*city)?.squadrons)
            }
        }
    }

    pub(super) fn buy_fighters(&mut self, count: u32, kind: Fighter, at: Option<Site>) -> Verdict {
        within(count, 1, MOST)?;
        if !kind.is_possible() {
            return Err(Reason::MixedRoles);
        }
        let has_hangar =
            |it: &Ship| it.design.parts.iter().any(|(it, _)| matches!(it, Part::Hangar(_)));
        // Each base, with the most squadrons that it could have and those that it has.
        let (site, planet, bases) = match self.ship_at(at.as_ref(), has_hangar) {
            Some(ship) if ship.work.is_some() => {
                return Err(Reason::Busy { name: ship.name.clone() });
            }
            Some(ship) => {
                let most = ship.squadrons.len() + self.realm.free_squadrons(ship) as usize;
                let base = (Base::Ship(ship.name.clone()), most, ship.squadrons.clone());
                (Site { name: ship.name.clone(), city: None }, self.port(ship)?, vec![base])
            }
            None => {
                let (site, cities) = self.cities(at.as_ref(), true)?;
                let colony = self.colony(&site.name)?;
                let base = |city| {
                    let squadrons = colony.city(city)?.squadrons.clone();
                    Some((Base::Spaceport(site.name.clone(), city), SPACEPORT_SQUADRONS, squadrons))
                };
                let bases = cities.into_iter().filter_map(base).collect();
                (site.clone(), site.name, bases)
            }
        };
        let (mut room, mut filled) = (0, Vec::new());
        for (base, most, mut squadrons) in bases {
            let housed = deliveries::house(&mut squadrons, most, kind, count - room);
            room += housed;
            filled.extend((housed > 0).then_some((base, housed, squadrons)));
        }
        if room < count {
            return Err(Reason::NoHangar { base: site.name, room });
        }
        let item = Purchase::Fighters { count, fighter: kind, base: site.name.clone() };
        self.buy(&planet, count * kind.price(), item, 1)?;
        // They take up their hangars at once, so that no later order counts on the room.
        for (base, count, squadrons) in filled {
            if let Some(old) = self.squadrons(&base) {
                *old = squadrons;
            }
            self.levies.extend((!self.is_set_up()).then_some(Levy::Fighters { base, kind, count }));
        }
        Ok(Order::Fighters { count, kind, at: Some(site) })
    }

    /// Takes the new fighters out again, as they cannot fight until the next turn.
    pub(super) fn hold_back_fighters(&mut self) {
        for levy in self.levies.clone() {
            let Levy::Fighters { base, kind, mut count } = levy else { continue };
            let Some(squadrons) = self.squadrons(&base) else { continue };
            for squadron in squadrons.iter_mut().rev().filter(|squadron| squadron.kind == kind) {
                let taken = count.min(squadron.fighters);
                (squadron.fighters, count) = (squadron.fighters - taken, count - taken);
            }
            squadrons.retain(|squadron| squadron.fighters > 0);
        }
    }

    pub(super) fn order_industry(&mut self, count: Option<u32>, at: Option<String>) -> Verdict {
        let planet = self.own_planet(at.as_deref())?;
        let wanted = count.map(|count| within(count, 1, MOST)).transpose()?;
        self.build_industry(&planet, wanted.unwrap_or(self.spare_industry(&planet, 0).max(1)))?;
        Ok(Order::Industry { count, at: Some(planet) })
    }

    /// The industry that a planet may build and can pay for, if it keeps back `keep`.
    pub(super) fn spare_industry(&self, planet: &str, keep: u32) -> u32 {
        let room = self.colony(planet).map_or(0, |it| it.industry_room(self.realm.technology));
        room.min(self.stock(planet).saturating_sub(keep) / INDUSTRY_PRICE)
    }

    pub(super) fn build_industry(&mut self, planet: &str, count: u32) -> Result<(), Reason> {
        let most = self.colony(planet)?.industry_room(self.realm.technology);
        if count > most {
            return Err(Reason::IndustryLimit { planet: planet.to_owned(), most });
        }
        let item = Purchase::Industry { count, at: planet.to_owned() };
        self.buy(planet, count * INDUSTRY_PRICE, item, 0)?;
        self.colony_mut(planet).map(|colony| colony.add_industry(count))
    }

    pub(super) fn disband(&mut self, troops: Troops, at: Option<Site>) -> Verdict {
        let (site, cities) = self.cities(at.as_ref(), false)?;
        let chosen = self.troops_in(&site.name, &cities, &troops)?;
        self.colony_mut(&site.name)?.draw(&cities, &chosen);
        self.events.push(What::TroopsLost {
            planet: site.name.clone(),
            troops: chosen,
            disbanded: true,
        });
        Ok(Order::Disband { troops, at: Some(site) })
    }

    /// Whether it can be paid for is settled by the forecast, as income comes first.
    pub(super) fn research(&mut self, track: Track, from: &[String]) -> Verdict {
        if !self.view.is_economic() {
            return Err(Reason::NoResearchNow { next: self.view.next_economic() });
        }
        let mut planets = Vec::new();
        for typed in from {
            let planet = self.own_planet(Some(typed))?;
            planets.extend((!planets.contains(&planet)).then_some(planet));
        }
        Ok(Order::Research { track, from: planets })
    }
}
