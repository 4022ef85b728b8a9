//! Designs, and the work of docks and spaceports (C8, C15 to C17, C19).

use super::{Clerk, Verdict};
use crate::conquest::naming;
use crate::conquest::{
    Berth, Design, Module, Order, Purchase, Reason, Ship, Site, Sort, Task, What, Work, Yard,
};
use crate::names;

const MOST_DESIGNS: usize = 200;
/// The heaviest ship that a spaceport builds (C16).
const SPACEPORT_MASS: u32 = 16;
/// The largest dock or station that a colony orbits unaided, and the turns that it takes (C19).
const UNAIDED_SIZE: u32 = 10;
const UNAIDED_TURNS: u32 = 4;

/// Where a job is to be done.
struct Slip {
    planet: String,
    yard: Yard,
}

impl Slip {
    fn site(&self) -> Site {
        match &self.yard {
            Yard::Dock(dock) => Site { name: dock.clone(), city: None },
            Yard::Spaceport(city) => Site { name: self.planet.clone(), city: Some(*city) },
            Yard::Orbit | Yard::Adrift => Site { name: self.planet.clone(), city: None },
        }
    }
}

fn is_dock(ship: &Ship) -> bool {
    ship.design.dock_capacity().is_some()
}

impl Clerk<'_> {
    pub(super) fn add_design(&mut self, design: Design) -> Verdict {
        naming::well_formed(&design.name)?;
        let key = names::key(&design.name);
        let same = self.design(&design.name).ok().filter(|old| names::key(&old.name) == key);
        match same {
            Some(old) if Design { name: old.name.clone(), ..design.clone() } == old => {
                return Ok(Order::Design(old));
            }
            Some(old) => return Err(Reason::NameTaken { name: old.name }),
            None => design.check()?,
        }
        if self.realm.designs.len() >= MOST_DESIGNS {
            return Err(Reason::TooManyDesigns { most: MOST_DESIGNS });
        }
        let (price, rows) = (design.price(), design.rows());
        self.events.push(What::Designed { design: design.name.clone(), price, rows });
        self.realm.designs.push(design.clone());
        Ok(Order::Design(design))
    }

    pub(super) fn build(
        &mut self,
        design: &str,
        name: Option<String>,
        at: Option<Site>,
    ) -> Verdict {
        let design = self.design(design)?;
        name.as_deref().map(|name| self.vet(name)).transpose()?;
        if self.is_set_up() {
            return self.buy_ready_made(design, name, at);
        }
        let rows = design.rows().len() as u32;
        let slip = self.building_slip(&design, at.as_ref())?;
        let turns = match slip.yard {
            Yard::Orbit => UNAIDED_TURNS,
            Yard::Spaceport(_) => 2 * rows,
            _ => rows,
        };
        let order =
            Order::Build { design: design.name.clone(), name: name.clone(), at: Some(slip.site()) };
        self.lay_down(design, name, slip, Task::Build, turns).map(|()| order)
    }

    /// A ship bought on turn 0 is there at once (C5).
    fn buy_ready_made(
        &mut self,
        design: Design,
        name: Option<String>,
        at: Option<Site>,
    ) -> Verdict {
        if design.is_installation() {
            return Err(Reason::NotDuringSetUp);
        }
        let planet = self.cities(at.as_ref(), true)?.0.name;
        let (hex, cost) = (self.planet(&planet)?.hex, design.price());
        let payer = self.pay(&planet, cost)?;
        let ship = self.christen(name.as_deref(), &design);
        let (task, design_name) = (Task::Build, design.name.clone());
        let item =
            Purchase::Job { ship: ship.clone(), design: design_name.clone(), task, yard: None };
        self.events.push(What::Bought { planet: payer, cost, item, due: None });
        let ship = Ship::new(ship, design, Berth::Planet(planet.clone()));
        if let Some(fleet) = self.realm.commission(&self.view.board, ship, hex, None) {
            self.note_name(&fleet);
        }
        self.realm.restow();
        Ok(Order::Build { design: design_name, name, at: Some(Site { name: planet, city: None }) })
    }

    pub(super) fn prefab(
        &mut self,
        design: &str,
        name: Option<String>,
        at: Option<Site>,
    ) -> Verdict {
        let design = self.design(design)?;
        if !design.is_installation() {
            return Err(Reason::NotInstallation { name: design.name });
        }
        name.as_deref().map(|name| self.vet(name)).transpose()?;
        let slip = match self.ship_at(at.as_ref(), is_dock) {
            Some(dock) => self.named_dock(dock, design.mass, true)?,
            None => self.any_dock(&[self.yard_planet(at.as_ref())?.0.name], design.mass, true)?,
        };
        let turns = design.rows().len() as u32;
        let order = Order::Prefab {
            design: design.name.clone(),
            name: name.clone(),
            at: Some(slip.site()),
        };
        self.lay_down(design, name, slip, Task::Prefab, turns).map(|()| order)
    }

    fn building_slip(&self, design: &Design, at: Option<&Site>) -> Result<Slip, Reason> {
        let dock = self.ship_at(at, is_dock);
        if design.is_installation() {
            let largest = match design.dock_capacity() {
                Some(capacity) if capacity <= UNAIDED_SIZE => Design::dock(UNAIDED_SIZE).mass,
                _ => UNAIDED_SIZE,
            };
            if dock.is_some() || design.mass > largest {
                return Err(Reason::NeedsPrefab { design: design.name.clone() });
            }
            return Ok(Slip { planet: self.yard_planet(at)?.0.name, yard: Yard::Orbit });
        }
        if let Some(dock) = dock {
            return self.named_dock(dock, design.mass, true);
        }
        let (site, cities) = self.yard_planet(at)?;
        let spaceport = || self.spaceport(design, &site.name, &cities);
        if site.city.is_some() {
            return spaceport();
        }
        let dock = self.any_dock(std::slice::from_ref(&site.name), design.mass, true);
        dock.or_else(|reason| spaceport().or(Err(reason)))
    }

    /// The planet at `at`, where the name might also have been meant for a dock.
    fn yard_planet(&self, at: Option<&Site>) -> Result<(Site, Vec<u32>), Reason> {
        self.cities(at, true).map_err(|reason| match (reason, at) {
            (Reason::Unknown { .. }, Some(site)) => {
                let docks = self.realm.ships.values().filter(|it| is_dock(it)).map(|it| &*it.name);
                Reason::unknown(
                    Sort::Yard,
                    &site.name,
                    docks.chain(self.own_planets().map(|it| &*it.name)),
                )
            }
            (reason, _) => reason,
        })
    }

    fn spaceport(&self, design: &Design, planet: &str, cities: &[u32]) -> Result<Slip, Reason> {
        let needs = design.thrust_to_land(self.planet(planet)?.world.terrain);
        if design.mass > SPACEPORT_MASS {
            return Err(Reason::TooHeavyForSpaceport { mass: design.mass, most: SPACEPORT_MASS });
        } else if design.thrust() < needs {
            return Err(Reason::CannotLift { thrust: design.thrust(), needs });
        }
        let busy: Vec<_> = self.realm.ships_at(planet).filter_map(|it| it.work.as_ref()).collect();
        let mut yards = cities.iter().map(|&city| Yard::Spaceport(city));
        let (planet, city) = (planet.to_owned(), cities.first().copied().unwrap_or(1));
        match yards.find(|yard| busy.iter().all(|work| work.yard != *yard)) {
            Some(yard) => Ok(Slip { planet, yard }),
            None => Err(Reason::SpaceportBusy { planet, city }),
        }
    }

    /// A new hull needs a dock of no more than twice its mass (C15).
    fn named_dock(&self, dock: &Ship, mass: u32, new: bool) -> Result<Slip, Reason> {
        let name = dock.name.clone();
        let Some(most) = dock.design.dock_capacity() else {
            return Err(Reason::NoDock { planet: name, mass });
        };
        let least = if new { most.div_ceil(2) } else { 1 };
        if !(least..=most).contains(&mass) {
            return Err(Reason::WrongSize { dock: name, mass, least, most });
        }
        self.idle(dock)?;
        Ok(Slip { planet: self.port(dock)?, yard: Yard::Dock(name) })
    }

    pub(super) fn idle(&self, dock: &Ship) -> Result<(), Reason> {
        let name = dock.name.clone();
        if dock.work.is_some() || self.grown.contains(&name) || self.realm.job_of(&name).is_some() {
            Err(Reason::Busy { name })
        } else if is_dock(dock) && !dock.is_working_dock() {
            Err(Reason::DockOut { dock: Some(name) })
        } else {
            Ok(())
        }
    }

    /// The smallest idle dock at these planets that takes the mass.
    fn any_dock(&self, planets: &[String], mass: u32, new: bool) -> Result<Slip, Reason> {
        let here = planets.iter().flat_map(|planet| self.realm.ships_at(planet));
        let mut docks: Vec<_> = here.filter(|ship| is_dock(ship)).collect();
        docks.sort_by_key(|dock| dock.design.dock_capacity());
        let planet = planets.first().cloned().unwrap_or_default();
        let slip = docks.into_iter().find_map(|dock| self.named_dock(dock, mass, new).ok());
        slip.ok_or(Reason::NoDock { planet, mass })
    }

    fn christen(&mut self, name: Option<&str>, design: &Design) -> String {
        match name {
            Some(name) => self.names.take(name),
            None => naming::deal(&mut self.names, design),
        }
    }

    /// Records a name that something already bears.
    pub(super) fn note_name(&mut self, name: &str) {
        if self.names.spelling(name).is_none() {
            self.names.take(name);
        }
    }

    fn lay_down(
        &mut self,
        design: Design,
        name: Option<String>,
        slip: Slip,
        task: Task,
        turns: u32,
    ) -> Result<(), Reason> {
        let cost = design.price();
        self.pay(&slip.planet, cost)?;
        let name = self.christen(name.as_deref(), &design);
        let ship = Ship::new(name, design, Berth::Planet(slip.planet.clone()));
        self.begin(ship, slip, task, turns, cost);
        Ok(())
    }

    /// Starts a job that has been paid for.
    fn begin(&mut self, mut ship: Ship, slip: Slip, task: Task, turns: u32, cost: u32) {
        let Slip { planet, yard } = slip;
        if self.colony(&planet).is_ok_and(|colony| colony.blockade.is_some()) {
            self.warn(Reason::Blockaded { planet: planet.clone() });
        }
        let (name, design) = (ship.name.clone(), ship.design.name.clone());
        let item = Purchase::Job {
            ship: name.clone(),
            design,
            task: task.clone(),
            yard: Some(yard.clone()),
        };
        let fleet =
            ship.fleet().map(str::to_owned).or(ship.work.take().and_then(|work| work.fleet));
        (ship.berth, ship.work) =
            (Berth::Planet(planet.clone()), Some(Work { task, yard, turns, fleet }));
        self.events.push(What::Bought { planet, cost, item, due: Some(self.after(turns)) });
        self.realm.ships.insert(name, ship);
        self.realm.restow();
    }

    /// Where work on a ship that exists is done. A station or dock is worked on where it is.
    fn refit_slip(&self, ship: &Ship, at: Option<String>) -> Result<Slip, Reason> {
        if ship.design.is_installation() && ship.work.is_none() {
            return Ok(Slip { planet: self.port(ship)?, yard: Yard::Orbit });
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
        self.begin(ship, Slip { planet: planet.clone(), yard: Yard::Orbit }, Task::Assemble, 1, 0);
        Ok(Order::Assemble { module: name, at: Some(planet) })
    }
}
