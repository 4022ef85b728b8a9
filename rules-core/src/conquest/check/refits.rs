//! Repairs, conversions and the assembly of modules (C17, C19).

use super::slipways::{Slipway, is_dock};
use super::{Clerk, Verdict};
use crate::conquest::{Berth, Module, Order, Reason, Ship, Site, Task, Yard};

impl Clerk<'_> {
    /// Where work on a ship that exists is done. A station or dock is worked on where it is.
    fn refit_slip(&self, ship: &Ship, at: Option<String>) -> Result<Slipway, Reason> {
        if ship.design.is_installation() && ship.work.is_none() {
            return Ok(Slipway { planet: self.port(ship)?, yard: Yard::Orbit });
        }
        let (hex, mass) = (self.hex(ship)?, ship.design.mass);
        let at = at.map(|name| Site { name, city: None });
        let slip = match self.ship_at(at.as_ref(), is_dock) {
            Some(dock) => self.named_dock(dock, mass, false)?,
            None if at.is_some() => {
                self.any_dock(&[self.yard_planet(at.as_ref())?.0.name], mass, false)?
            }
            None => {
                self.port(ship)?;
                let here = self.own_planets().filter(|planet| planet.hex == hex);
                self.any_dock(
                    &here.map(|planet| planet.name.clone()).collect::<Vec<_>>(),
                    mass,
                    false,
                )?
            }
        };
        match self.planet(&slip.planet)?.hex == hex {
            true => Ok(slip),
            false => Err(Reason::NotThere { name: ship.name.clone(), place: slip.planet }),
        }
    }

    pub(super) fn repair(&mut self, ship: &str, at: Option<String>) -> Verdict {
        let ship = self.ship(ship)?.clone();
        let name = ship.name.clone();
        let (task, turns, cost) = match &ship.work {
            Some(work) if work.yard == Yard::Adrift => (work.task.clone(), work.turns, 0),
            Some(_) => return Err(Reason::Busy { name }),
            None if !ship.is_damaged() => return Err(Reason::NothingToDo { name }),
            None => (Task::Repair, ship.repair_turns(), ship.repair_price()),
        };
        let slip = self.refit_slip(&ship, at)?;
        self.pay(&slip.planet, cost)?;
        let at = Some(slip.site().name);
        self.begin(ship, slip, task, turns, cost);
        Ok(Order::Repair { ship: name, at })
    }

    pub(super) fn convert(&mut self, ship: &str, design: &str, at: Option<String>) -> Verdict {
        let (ship, design) = (self.ship(ship)?.clone(), self.design(design)?);
        let (name, old) = (ship.name.clone(), &ship.design);
        self.idle(&ship)?;
        if old.mass != design.mass {
            return Err(Reason::MassDiffers { ship: old.mass, design: design.mass });
        } else if old.is_installation() != design.is_installation() {
            return Err(Reason::Immobile {
                name: if old.is_installation() { name } else { design.name },
            });
        } else if (old.hull, &old.parts) == (design.hull, &design.parts) {
            return Err(Reason::NothingToDo { name });
        } else if ship.is_damaged()
            || ship.cargo.holds() + ship.tow.holds() > 0
            || ship.squadrons.len() > design.squadrons()
        {
            return Err(Reason::NotReady { ship: name });
        }
        let (slip, cost) = (self.refit_slip(&ship, at)?, old.conversion_price(&design));
        self.pay(&slip.planet, cost)?;
        let order =
            Order::Convert { ship: name, design: design.name.clone(), at: Some(slip.site().name) };
        let turns = design.rows().len() as u32;
        self.begin(ship, slip, Task::Convert(design), turns, cost);
        Ok(order)
    }

    pub(super) fn assemble(&mut self, module: &str, at: Option<String>) -> Verdict {
        let (Module { name, design }, spot) = self.module(module)?;
        let planet = match at {
            Some(at) => self.own_planet(Some(&at))?,
            None => self
                .foothold(&spot, true)
                .map_err(|_| Reason::NotAtColony { name: name.clone() })?,
        };
        if self.planet(&planet)?.hex != spot.hex {
            return Err(Reason::NotThere { name, place: planet });
        }
        self.remove_module(&name);
        let ship = Ship::new(name.clone(), design, Berth::Planet(planet.clone()));
        self.begin(
            ship,
            Slipway { planet: planet.clone(), yard: Yard::Orbit },
            Task::Assemble,
            1,
            0,
        );
        Ok(Order::Assemble { module: name, at: Some(planet) })
    }
}
