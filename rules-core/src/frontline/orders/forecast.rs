//! What a filing will do if nobody interferes: the rest of the turn, played alone.

use std::collections::BTreeSet;

use super::Checker;
use crate::frontline::model::speed::Speed;
use crate::frontline::scenario::deployment;
use crate::frontline::turn::{craft, movement, production, supply};
use crate::frontline::{Event, Expense, FleetForecast, Forecast, Hull, Progress, Unit, View, What};
use crate::{Dice, Exact};

impl Checker {
    pub(super) fn forecast(&mut self, view: &View) -> Forecast {
        let mut forecast = Forecast { left: self.treasury(), ..Forecast::default() };
        for Event { what, .. } in &self.events {
            match what {
                What::Paid { amount, purpose, subject } => {
                    let (amount, purpose, subject) = (*amount, *purpose, subject.clone());
                    forecast.expenses.push(Expense { purpose, subject, amount });
                }
                What::Paused { project, .. } => forecast.paused.push(project.name.clone()),
                What::RepairDelayed { unit, .. } => forecast.paused.push(unit.name.clone()),
                _ => {}
            }
        }
        let spent: Exact = forecast.expenses.iter().map(|expense| expense.amount).sum();
        forecast.funds = forecast.left + spent;

        let fleets = deployment::in_order(&self.world, self.seat);
        let start = self.world.clone();
        let reacting = self.forces.iter().filter(|force| force.reacts);
        let reacting: BTreeSet<String> = reacting.map(|f| f.name.clone()).collect();
        if !self.forces.is_empty() {
            let step = |event: Event| match event.what {
                What::Moved { from, to, .. } => Some((from, to)),
                _ => None,
            };
            forecast.steps = self.play_alone(view).into_iter().filter_map(step).collect();
        }
        let of_fleet = |(fleet, members): (String, Vec<_>)| {
            let (before, after) = (start.each(&members), self.world.each(&members));
            let unsupplied = after.iter().filter(|ship| !ship.is_supplied());
            let course = self.world.empires.get(&self.seat).and_then(|it| it.courses.get(&fleet));
            let course = course.filter(|course| course.progress != Progress::Done);
            let speed = |ship: &&&Unit| Speed::of_ship(&start.catalogue, ship).moves();
            let moves = Speed::of_fleet(&start.catalogue, &before).map_or(0, Speed::moves);
            let is_held_back = before.iter().any(|ship| speed(&ship) > moves);
            Some(FleetForecast {
                course: course.cloned(),
                moves,
                slowest: before
                    .iter()
                    .min_by_key(speed)
                    .filter(|_| is_held_back)
                    .map(|it| it.name.clone()),
                from: before.first()?.hex,
                to: after.first()?.hex,
                reacts: reacting.contains(&fleet),
                combat_bpv: before.iter().map(|ship| start.catalogue.combat_bpv(ship)).sum(),
                supply: supply::least(&after)?,
                out_of_supply: unsupplied.map(|ship| ship.name.clone()).collect(),
                ships: members.len(),
                units: members.clone(),
                fleet,
            })
        };
        if let Some(own) = start.empires.get(&self.seat) {
            forecast.policies = (own.policy.clone(), own.policies.clone());
        }
        forecast.fleets = fleets.into_iter().filter_map(of_fleet).collect();
        forecast
    }

    fn play_alone(&mut self, view: &View) -> Vec<Event> {
        let (world, events) = (&mut self.world, &mut Vec::new());
        for &ally in &view.empire.allies {
            world.empire(ally).allies =
                view.empire.allies.iter().copied().chain([view.seat]).collect();
            for (&hex, base) in view.empire.known_bases.iter().filter(|(_, base)| base.seat == ally)
            {
                let hull = Hull { class: base.class, ..Hull::default() };
                world.enlist(ally, String::new(), hull.into(), hex);
            }
        }
        movement::run(world, std::mem::take(&mut self.forces), events, &mut Dice::scripted([]));
        craft::land(world, events);
        production::finish(world, events);
        supply::run(world, events);
        std::mem::take(events)
    }
}
