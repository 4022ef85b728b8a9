//! Income, and what is paid before any new order (R8, R71).

use super::Plan;
use crate::Exact;
use crate::frontline::Sort;
use crate::frontline::projects::can_raise;
use crate::frontline::state::Task;
use crate::frontline::{
    Class, Job, Order, Pause, Project, Purpose, Race, Reason, Unit, UnitId, What, names,
};
use crate::slip::within;

/// The most hexes of web around one base.
const MOST_WEB: u32 = 200;

impl Plan {
    pub(super) fn spin(&mut self, base: &str, hexes: u32) -> Result<Order, Reason> {
        let base = self.base(base)?;
        if self.power.race != Some(Race::Tholian) && base.web == 0 {
            return Err(Reason::NoWeb);
        }
        within(hexes, 0, MOST_WEB)?;
        self.change(base.id, |base| base.web = hexes);
        Ok(Order::Web { base: base.name, hexes })
    }

    pub(super) fn cancel(&mut self, typed: &str) -> Result<Order, Reason> {
        let name = self.find_unit(typed).map_or(typed, |base| &base.name).to_owned();
        let projects = self.world.realm(self.seat).projects.clone();
        let Some(found) = names::find(&name, &projects, |project| &project.name) else {
            let nearest = self.guess(typed, projects.iter().map(|project| &project.name));
            return Err(Reason::unknown(Sort::Project, typed, nearest));
        };
        self.world.realm(self.seat).projects.retain(|project| project.name != found.name);
        self.tell(What::Cancelled { project: found.clone() });
        Ok(Order::Cancel { project: found.name.clone() })
    }

    /// Takes the income, pays for web and then for projects, and draws last turn's goods.
    pub(super) fn pay_upkeep(&mut self) {
        let amount = self.world.options.income;
        self.world.realm(self.seat).treasury += amount;
        self.tell(What::Income { amount });
        let amount = std::mem::take(&mut self.world.realm(self.seat).salvage);
        if amount > Exact::ZERO {
            self.world.realm(self.seat).treasury += amount;
            self.tell(What::SalvagePaid { amount });
        }
        let webbed: Vec<Unit> = self.world.units.values().filter(|u| u.web > 0).cloned().collect();
        for base in webbed {
            match self.pay(Exact::ratio(base.web.into(), 6), Purpose::Web, &base.name) {
                Ok(()) => self.change(base.id, |base| base.now.web = base.web),
                Err(_) => self.tell(What::WebDown { unit: base.tag() }),
            }
        }
        for index in 0..self.world.realm(self.seat).projects.len() {
            self.carry_on(index);
        }
        let at_base =
            |unit: &&Unit| !unit.short.is_empty() && self.roster.bases.contains_key(&unit.hex);
        let wanting: Vec<UnitId> =
            self.world.units.values().filter(at_base).map(|u| u.id).collect();
        wanting.into_iter().for_each(|id| self.world.restock(id, &mut self.events));
    }

    fn carry_on(&mut self, index: usize) {
        let turn = self.world.turn;
        let Some(mut project) = self.world.realm(self.seat).projects.get(index).cloned() else {
            return;
        };
        if project.from > turn {
            return;
        }
        let worked = if project.from == turn && self.is_slip_taken(&project) {
            project.from = turn.next();
            Err(Pause::Dock)
        } else {
            let cause =
                |why| if matches!(why, Reason::TooPoor { .. }) { Pause::Money } else { Pause::Tug };
            self.work_on(&mut project).map_err(cause)
        };
        if let Err(cause) = worked {
            self.tell(What::Paused { project: project.clone(), cause });
        }
        self.world.realm(self.seat).projects.splice(index..=index, [project]);
    }

    /// Whether other hulls have the spaces of one that was put off until now (R74).
    fn is_slip_taken(&self, project: &Project) -> bool {
        let (Job::Ship { dock, .. }, Some(yard)) =
            (&project.job, self.world.units.get(&project.site))
        else {
            return false;
        };
        let due = self.world.projects_at(yard.id).filter(|other| other.from <= self.world.turn);
        let spaces = due.map(|other| match other.job {
            Job::Ship { dock: class, spaces, .. } if class == *dock => spaces,
            _ => 0,
        });
        spaces.sum::<u32>() > yard.docks.spaces(*dock)
    }

    /// Pays for one turn of work. That on a base counts only if its tug stays (R81).
    pub(super) fn work_on(&mut self, project: &mut Project) -> Result<(), Reason> {
        let paid = project.instalment();
        let base = self.world.units.get(&project.site).cloned();
        match (&project.job, base) {
            (Job::Upgrade { .. }, Some(base)) => {
                let tug =
                    (base.hull.class != Class::Bs).then(|| self.tug_for(&base)).transpose()?;
                self.pay(paid, Purpose::Upgrade, &project.name)?;
                self.busy.extend(tug);
                self.engaged.extend(tug);
                self.world.realm(self.seat).tasks.push(Task::Upgrade {
                    base: base.tag(),
                    tug,
                    paid,
                });
            }
            (job, _) => {
                let purpose = if *job == Job::Dock { Purpose::Dock } else { Purpose::Building };
                self.pay(paid, purpose, &project.name)?;
                project.done += 1;
            }
        }
        Ok(())
    }

    /// A tug that stays at `base`: for choice, one whose fleet was told to hold.
    fn tug_for(&self, base: &Unit) -> Result<UnitId, Reason> {
        let idle = self.world.units.values().filter(|ship| {
            ship.hex == base.hex
                && can_raise(ship, base.hull.class)
                && !self.is_moving(ship)
                && !self.engaged.contains(&ship.id)
        });
        let tug = idle.min_by_key(|tug| !self.routes.contains_key(tug.label()));
        tug.map(|tug| tug.id).ok_or_else(|| Reason::NeedsTug { base: base.name.clone() })
    }
}
