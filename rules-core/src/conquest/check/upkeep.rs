//! Modules, ammunition, growth and scrapping (C17 to C19).

use super::{Clerk, Verdict};
use crate::conquest::design::HEAVIEST;
use crate::conquest::naming::Spot;
use crate::conquest::{Loss, Module, Order, Part, Purchase, Reason, Repeat, Ship, Sort, What};
use crate::names;

impl Clerk<'_> {
    /// A module, and where it is: at a planet, or with a ship.
    pub(super) fn module(&self, typed: &str) -> Result<(Module, Spot), Reason> {
        let waiting = self.realm.modules.iter().flat_map(|(planet, modules)| {
            let spot = self
                .planets
                .get(planet)
                .map(|it| Spot { hex: it.hex, planet: Some(planet.clone()) });
            modules.iter().filter_map(move |module| Some((module, spot.clone()?)))
        });
        let aboard = self.realm.ships.values().flat_map(|ship| {
            let modules = ship.cargo.modules.iter().chain(&ship.tow.modules);
            modules.filter_map(|module| {
                Some((module, Spot { hex: self.hex(ship).ok()?, planet: None }))
            })
        });
        let all: Vec<_> = waiting.chain(aboard).collect();
        let found = names::find(typed, &all, |(module, _)| &module.name);
        let found = found.map(|(module, spot)| ((*module).clone(), spot.clone()));
        found.ok_or_else(|| {
            Reason::unknown(Sort::Module, typed, all.iter().map(|(it, _)| &*it.name))
        })
    }

    pub(super) fn remove_module(&mut self, name: &str) {
        let ships = self.realm.ships.values_mut();
        let aboard = ships.flat_map(|ship| [&mut ship.cargo.modules, &mut ship.tow.modules]);
        for modules in self.realm.modules.values_mut().chain(aboard) {
            modules.retain(|module| module.name != name);
        }
        self.realm.modules.retain(|_, modules| !modules.is_empty());
    }

    pub(super) fn rearm(&mut self, typed: &str) -> Verdict {
        let party = self.party(typed)?;
        let name = party.name().to_owned();
        let wanting = self.members(&party).filter(|ship| !ship.damage.spent.is_empty());
        let wanting: Vec<_> = wanting.map(|ship| (ship.name.clone(), ship.rearm_price())).collect();
        let (first, _) =
            wanting.first().ok_or_else(|| Reason::NothingToDo { name: name.clone() })?;
        let planet = self.port(self.ship(first)?)?;
        self.pay(&planet, wanting.iter().map(|(_, cost)| cost).sum())?;
        for (ship, cost) in wanting {
            self.realm
                .ships
                .entry(ship.clone())
                .and_modify(|ship| ship.damage.spent = Default::default());
            let (planet, item) = (planet.clone(), Purchase::Ammunition { ship });
            self.events.push(What::Bought { planet, cost, item, due: None });
        }
        Ok(Order::Rearm { ship: name })
    }

    pub(super) fn order_growth(&mut self, ship: &str, repeat: Repeat) -> Verdict {
        let ship = self.ship(ship)?;
        let name = ship.name.clone();
        if !ship.design.is_installation() {
            return Err(Reason::NotInstallation { name });
        } else if repeat == Repeat::Once {
            self.grow(&name)?;
        } else {
            self.realm
                .ships
                .entry(name.clone())
                .and_modify(|it| it.growing = repeat == Repeat::Always);
            self.displace("grow", &name);
        }
        Ok(Order::Grow { ship: name, repeat })
    }

    /// A turn's growth (C18).
    pub(super) fn grow(&mut self, name: &str) -> Result<(), Reason> {
        let mut ship = self.ship(name)?.clone();
        self.idle(&ship)?;
        let (planet, design) = (self.port(&ship)?, ship.design.grown());
        self.unblockaded(&planet)?;
        if design.mass > HEAVIEST {
            return Err(Reason::MassOutOfRange { most: HEAVIEST });
        }
        let item = Purchase::Growth {
            ship: name.to_owned(),
            size: design.dock_capacity().unwrap_or(design.mass),
        };
        self.buy(&planet, design.price().saturating_sub(ship.design.price()), item, 0)?;
        if let Some((old, new)) = ship.design.dock_capacity().zip(design.dock_capacity()) {
            let rigged = ship.damage.rigged.take(Part::ConstructionHangar(old), 1);
            ship.damage.rigged.add(Part::ConstructionHangar(new), rigged);
        }
        self.grown.insert(name.to_owned());
        self.realm.ships.insert(name.to_owned(), Ship { design, ..ship });
        Ok(())
    }

    pub(super) fn unblockaded(&self, planet: &str) -> Result<(), Reason> {
        match self.colony(planet)?.blockade {
            Some(_) => Err(Reason::Blockaded { planet: planet.to_owned() }),
            None => Ok(()),
        }
    }

    pub(super) fn scrap(&mut self, typed: &str) -> Verdict {
        if let (Err(_), Ok((module, spot))) = (self.ship(typed), self.module(typed)) {
            self.remove_module(&module.name);
            self.events.push(module.lost(spot.hex, Loss::Scrapped));
            return Ok(Order::Scrap { ship: module.name });
        }
        let ship = self.ship(typed)?;
        let (name, hex) = (ship.name.clone(), self.hex(ship)?);
        self.events.extend(self.realm.lose(&name, hex, Loss::Scrapped));
        self.realm.restow();
        Ok(Order::Scrap { ship: name })
    }
}
