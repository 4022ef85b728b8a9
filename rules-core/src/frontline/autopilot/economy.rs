//! What the autopilot spends: repairs first, then stores, new ships and refits.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::groups::Group;
use super::intel::Intel;
use super::mission::Mission;
use super::upgrades::Upgrade;
use super::{outfitting, shipyard, upgrades};
use crate::frontline::{Class, Order, Unit, UnitId, Work};
use crate::{Exact, Hex, Skill};

pub(super) fn orders(
    intel: &Intel,
    groups: &[Group],
    missions: &[Mission],
    upgrade: Option<Upgrade>,
) -> Vec<Order> {
    let budget = &mut Budget::new(intel.view, intel.turns_left);
    let berths = intel.bases.iter().filter_map(|(&hex, &class)| Some((hex, Berths::at(class)?)));
    let mut docks = Dockyards(berths.collect());
    let staying =
        || groups.iter().zip(missions).filter(|(_, it)| it.stays()).map(|(group, _)| group);
    outfitting::spin_web(intel, budget);
    staying().for_each(|group| docks.repair(group, budget));
    if intel.skill == Skill::Strong {
        outfitting::outfit(intel, groups, budget);
    }
    if let Some(Upgrade { base, to_begin: Some((price, turns)), .. }) = upgrade
        && budget.commit(price, turns)
    {
        budget.orders.push(Order::Upgrade { base: base.name.clone(), to: None });
    }
    shipyard::build(intel, budget);
    for (ship, offer) in staying().flat_map(|group| upgrades::refits(intel.view, group)) {
        if docks.room_for(ship) >= offer.price && budget.commit(offer.price, 1) {
            let work = docks.admit(ship, offer.price);
            budget.orders.push(Order::Refit { work, to: None });
        }
    }
    std::mem::take(&mut budget.orders)
}

/// What a base can still take on this turn (R77).
struct Berths {
    ships: Vec<UnitId>,
    most: usize,
    least_size: u8,
    cap: Exact,
}

impl Berths {
    /// A starbase repairs any number of ships, and a battle station one at a time.
    fn at(base: Class) -> Option<Self> {
        let (most, least_size, cap) = match base {
            Class::Sb => (usize::MAX, 0, 135),
            Class::Bats => (1, 3, 30),
            _ => return None,
        };
        Some(Self { ships: Vec::new(), most, least_size, cap: Exact::whole(cap) })
    }
}

struct Dockyards(BTreeMap<Hex, Berths>);

impl Dockyards {
    /// The most that the base in its hex can still spend on `ship`.
    fn room_for(&self, ship: &Unit) -> Exact {
        let takes = |berths: &&Berths| {
            let has_berth = berths.ships.contains(&ship.id) || berths.ships.len() < berths.most;
            has_berth && ship.hull.size >= berths.least_size
        };
        self.0.get(&ship.hex).filter(takes).map_or(Exact::ZERO, |berths| berths.cap)
    }

    fn admit(&mut self, ship: &Unit, payment: Exact) -> Work {
        if let Some(berths) = self.0.get_mut(&ship.hex) {
            berths.ships.push(ship.id);
            berths.cap -= payment;
        }
        Work { unit: ship.name.clone(), ..Work::default() }
    }

    /// The smallest bills first.
    fn repair(&mut self, group: &Group, budget: &mut Budget) {
        let mut bills: Vec<_> =
            group.ships.iter().filter_map(|&ship| Some((ship.crippled?.owed(), ship))).collect();
        bills.sort_by_key(|&(owed, ship)| (owed, &ship.name));
        for (owed, ship) in bills {
            let payment = owed.min(self.room_for(ship)).min(budget.cash());
            if payment > Exact::ZERO {
                budget.spend(payment);
                // With an amount the order lasts one turn, so that each turn's money is shared afresh.
                let work = Work { amount: Some(payment), ..self.admit(ship, payment) };
                budget.orders.push(Order::Repair(work));
            }
        }
    }
}
