//! What the accepted orders come to, found by carrying them out on a copy of the seat's ships.

use super::{Checker, duties};
use crate::Turn;
use crate::aflame::battle::force;
use crate::aflame::battle::force::Stations;
use crate::aflame::model::holdings::Units;
use crate::aflame::turn::{movement, production, raids};
use crate::aflame::{
    Attack, Duty, Forecast, Garrison, Order, Purchase, Raid, Reason, Repair, Unit,
};

impl Checker<'_> {
    pub(super) fn forecast(&mut self) -> Forecast {
        let (view, orders) = (self.view, self.log.accepted.values().cloned().collect::<Vec<_>>());
        let mut units = view.empire.units.clone();
        duties::scuttle(&mut units, &orders);
        let (_, docked) = movement::sail(&self.holdings, &mut units, &orders);
        let spent = orders.iter().fold(0_u32, |sum, order| sum.saturating_add(self.cost(order)));
        let mut forecast = Forecast {
            deploying: view.turn.number() == 0,
            treasury: view.empire.treasury,
            left: view.empire.treasury.saturating_sub(spent),
            income: view.income,
            attacks: self.attacks(&orders, &mut units),
            patrols: raids::patrols(&units),
            breakoff: orders.iter().rev().find_map(|order| match order {
                Order::Breakoff { percent } => Some(*percent),
                _ => None,
            }),
            ..Forecast::default()
        };
        orders.iter().for_each(|order| self.note(order, &mut forecast));
        self.warn_of_allies(&orders);

        let yards = self.holdings.yards(&units);
        for unit in units.values() {
            if matches!(unit.duty, Duty::Explore { .. }) {
                forecast.explorers.push(unit.name.clone());
            } else if unit.frame {
                let to_go = self
                    .holdings
                    .yard_for(unit, &yards)
                    .map(|yard| self.holdings.turns(&unit.system, yard));
                let moves = !unit.adrift || unit.duty == Duty::Tow;
                let wait = if docked.contains_key(&unit.name) {
                    Some(0)
                } else {
                    to_go.filter(|_| moves).map(|turns| turns + 1)
                };
                let fit_on =
                    wait.map(|wait| Turn::new(view.turn.next().number().saturating_add(wait)));
                forecast.repairs.push(Repair {
                    ship: unit.name.clone(),
                    system: unit.system.clone(),
                    fit_on,
                });
            }
        }
        if !forecast.deploying {
            forecast.garrisons = self.garrisons(&units);
        }
        forecast
    }

    fn note(&self, order: &Order, forecast: &mut Forecast) {
        match order.clone() {
            Order::Build { hull, name, at: Some(system), .. } => {
                forecast.purchases.push(Purchase { hull, name, cost: self.cost(order), system });
            }
            Order::Bid { points, .. } => forecast.bid = Some(points),
            Order::Raid { empire, ship } => forecast.raids.push(Raid { ship, empire }),
            Order::Rebuild { system } => {
                if let Some(tier) = self.holdings.tier(&system) {
                    let pays = self.view.options.income;
                    forecast.income =
                        forecast.income - pays.of(tier) + pays.of(production::raised(tier));
                }
                forecast.rebuild = Some(system);
            }
            _ => {}
        }
    }

    /// Sends out each attack, and warns of the ships that get no place in it.
    fn attacks(&mut self, orders: &[Order], units: &mut Units) -> Vec<Attack> {
        let mut attacks = Vec::new();
        let lines =
            self.log.accepted.iter().flat_map(|(&at, order)| {
                order.ships().into_iter().map(move |ship| (ship.clone(), at))
            });
        let lines: std::collections::BTreeMap<_, _> = lines.collect();
        for (system, mut ships) in duties::attacks(orders) {
            let behind =
                force::cut(&mut ships, |ship| units.get(*ship).is_some_and(Unit::is_flagship));
            if let Some(&at) = behind.first().and_then(|ship| lines.get(*ship)) {
                let behind = behind.into_iter().cloned().collect();
                self.log.warn(at, Reason::OverLimit { ships: behind, limit: ships.len() });
            }
            let mut value = 0;
            for ship in &ships {
                if let Some(unit) = units.get_mut(*ship) {
                    unit.duty = Duty::Attack;
                    value += unit.value();
                }
            }
            attacks.extend(self.systems.get(system).map(|target| Attack {
                system: system.clone(),
                owner: self.view.empire_name(target.owner).to_owned(),
                tier: target.tier,
                ships: ships.into_iter().cloned().collect(),
                value,
            }));
        }
        attacks
    }

    fn warn_of_allies(&mut self, orders: &[Order]) {
        let allies =
            self.view.empires.iter().filter(|summary| summary.allied).map(|summary| &summary.name);
        for ally in allies.filter(|&ally| !orders.contains(&Order::Unally { empire: ally.clone() }))
        {
            let owns = |system| {
                self.systems
                    .get::<String>(system)
                    .is_some_and(|it| self.view.empire_name(it.owner) == ally)
            };
            let hostile = self.log.accepted.iter().filter(|(_, order)| match order {
                Order::Invade { system, .. } | Order::Strike { system, .. } => owns(system),
                Order::Raid { empire, .. } => empire == ally,
                _ => false,
            });
            for at in hostile.map(|(&at, _)| at).collect::<Vec<_>>() {
                self.log.warn(at, Reason::AttacksAlly { empire: ally.clone() });
            }
        }
    }

    fn garrisons(&self, units: &Units) -> Vec<Garrison> {
        let stations = Stations::new(units.values());
        let names = |units: &[&Unit]| units.iter().map(|unit| unit.name.clone()).collect();
        let garrison = |system: &String| {
            let guard = stations.guard(system);
            Some(Garrison {
                system: system.clone(),
                tier: self.holdings.tier(system)?,
                base: guard.base.map(|base| base.name.clone()),
                ships: names(&guard.ships),
                spare: names(&guard.spare),
                value: guard.units().map(Unit::value).sum(),
            })
        };
        self.holdings.outward().filter_map(garrison).collect()
    }
}
