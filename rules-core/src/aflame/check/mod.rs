//! Judges a filing from a seat's view. The turn runs this same check (A7).

mod duties;
mod forecast;
mod purchases;
mod standing;

use std::collections::BTreeMap;

use super::lands::Lands;
use super::naming::Register;
use super::{Aflame, Order, Reason, Sort, System, Tier, Unit, View};
use crate::orders::ByPlace;
use crate::{Checked, Line, Seat, names};

/// A line may stand for many orders, so the limit on a form's lines does not bound them.
const MOST_ORDERS: usize = 5_000;

/// A filing under review. An order is known by its place in the filing.
struct Review<'a> {
    view: &'a View,
    /// Every system. On turn 0 the seat's own bear the names that the filing gives them.
    systems: BTreeMap<String, System>,
    system_names: Register,
    unit_names: Register,
    lands: Lands,
    /// The orders that stand so far.
    kept: BTreeMap<usize, Order>,
    refused: ByPlace<Reason>,
    warnings: ByPlace<Reason>,
}

pub(super) fn check(view: &View, filing: &[Line<Order>]) -> Checked<Aflame> {
    let too_many = |at| (at, Reason::TooManyOrders { most: MOST_ORDERS });
    let mut review = Review {
        view,
        systems: view.systems.clone(),
        system_names: Register::new(view.systems.keys()),
        unit_names: Register::new(view.realm.units.keys()),
        lands: Lands::new(&view.systems, view.seat),
        kept: filing.iter().take(MOST_ORDERS).map(|line| line.value.clone()).enumerate().collect(),
        refused: (MOST_ORDERS..filing.len()).map(too_many).collect(),
        warnings: Vec::new(),
    };
    for (at, order) in review.orders(|_| true) {
        if let Some(reason) = out_of_season(view, &order) {
            review.refuse(at, reason);
        }
    }
    review.system_names();
    review.standing_orders();
    review.duties();
    review.spending();
    let forecast = review.forecast();
    Checked::by_place(filing, review.kept, review.refused, review.warnings, forecast)
}

/// Turn 0 takes names, purchases and general standing orders, and no other turn takes names.
fn out_of_season(view: &View, order: &Order) -> Option<Reason> {
    if view.outcome.is_some() || view.realm.eliminated {
        return Some(Reason::NotPlaying);
    }
    if view.turn.number() > 0 {
        return matches!(order, Order::System { .. }).then_some(Reason::SetUpOnly);
    }
    let waits = match order {
        Order::Reserves { system, from, .. } => {
            system.is_some() || matches!(from, super::Sources::Systems(_))
        }
        Order::Withdraw { subject, .. } => subject.is_some(),
        Order::Bid { .. } | Order::Rebuild { .. } => true,
        _ => duties::is_duty(order),
    };
    waits.then_some(Reason::NotDuringSetUp)
}

impl<'a> Review<'a> {
    /// The orders of one sort that still stand, in written order.
    fn orders(&self, sort: impl Fn(&Order) -> bool) -> Vec<(usize, Order)> {
        let of_sort = self.kept.iter().filter(|(_, order)| sort(order));
        of_sort.map(|(&at, order)| (at, order.clone())).collect()
    }

    fn refuse(&mut self, at: usize, reason: Reason) {
        self.kept.remove(&at);
        self.refused.push((at, reason));
    }

    fn warn(&mut self, at: usize, reason: Reason) {
        self.warnings.push((at, reason));
    }

    /// Keeps an order as it was understood, or refuses it. Returns it if it is kept.
    fn rule(&mut self, at: usize, verdict: Result<Order, Reason>) -> Option<Order> {
        let order = verdict.map_err(|reason| self.refuse(at, reason)).ok()?;
        self.kept.insert(at, order.clone());
        Some(order)
    }

    /// Drops an order in favour of a later one.
    fn displace(&mut self, earlier: Option<usize>) {
        if let Some(at) = earlier.filter(|at| self.kept.remove(at).is_some()) {
            self.warn(at, Reason::Displaced { ship: None });
        }
    }

    fn system(&self, typed: &str) -> Result<&System, Reason> {
        let found = self.system_names.find(typed).and_then(|name| self.systems.get(name));
        found.ok_or_else(|| Reason::unknown(Sort::System, typed, self.system_names.names()))
    }

    fn own_system(&self, typed: &str) -> Result<&System, Reason> {
        let home = self.lands.of(Tier::Home).next().filter(|_| names::key(typed) == "home");
        let home = home.filter(|_| {
            self.system_names.find(typed).is_none_or(|name| self.lands.tier(name).is_none())
        });
        let system = self.system(home.map_or(typed, String::as_str))?;
        if system.owner != self.view.seat {
            let owner = self.view.empire(system.owner).to_owned();
            return Err(Reason::NotYours { system: system.name.clone(), owner });
        }
        Ok(system)
    }

    fn yard(&self, typed: &str, yards: &[String]) -> Result<String, Reason> {
        let system = self.own_system(typed)?.name.clone();
        match yards {
            [] => Err(Reason::NoYard),
            _ if yards.contains(&system) => Ok(system),
            _ => Err(Reason::NotAYard { system, yards: yards.to_vec() }),
        }
    }

    fn unit(&self, typed: &str) -> Result<&'a Unit, Reason> {
        let named = |name| self.view.realm.units.get(self.unit_names.find(name)?);
        // Reports put the class before the name, as in `CL Intrepid`.
        let classed = |(class, name)| {
            named(name).filter(|it| names::key(class) == names::key(&it.hull.designation))
        };
        let found = named(typed).or_else(|| names::cuts(typed).find_map(classed));
        found.ok_or_else(|| Reason::unknown(Sort::Ship, typed, self.unit_names.names()))
    }

    /// Another empire, whether or not it is still playing.
    fn other(&self, typed: &str) -> Result<(String, bool), Reason> {
        let empires = &self.view.empires;
        let seats = Seat::first(empires.len()).zip(empires);
        match names::find(typed, seats, |(_, power)| &power.name) {
            None => Err(Reason::unknown(Sort::Empire, typed, empires.iter().map(|e| &*e.name))),
            Some((seat, own)) if seat == self.view.seat => {
                Err(Reason::Yourself { name: own.name.clone() })
            }
            Some((_, power)) => Ok((power.name.clone(), power.eliminated)),
        }
    }

    fn rival(&self, typed: &str) -> Result<String, Reason> {
        match self.other(typed)? {
            (empire, true) => Err(Reason::Eliminated { empire }),
            (empire, false) => Ok(empire),
        }
    }
}
