//! Standing orders, and the naming of systems.

use std::collections::{BTreeMap, BTreeSet};

use super::Review;
use crate::aflame::lands::Lands;
use crate::aflame::naming::{self, Register};
use crate::aflame::{Order, Reason, Sort, Sources, Tier, deploy};
use crate::names;
use crate::slip::within;

const LONGEST_ODDS: u32 = 10_000;
const MOST_KEPT: u32 = 99;
const MOST_NAMES: u32 = 100;

/// What a standing order is about. A later order about the same displaces it.
fn subject(order: &Order) -> Option<(&'static str, Option<String>)> {
    Some(match order {
        Order::Reserves { system, .. } => ("reserves", system.clone()),
        Order::Withdraw { subject, .. } => ("withdraw", subject.clone()),
        Order::Breakoff { .. } => ("breakoff", None),
        Order::Cloak { .. } => ("cloak", None),
        Order::Battles { .. } => ("battles", None),
        Order::Ally { empire } | Order::Unally { empire } => ("ally", Some(empire.clone())),
        Order::Names { .. } => ("names", None),
        _ => return None,
    })
}

impl Review<'_> {
    pub(super) fn standing_orders(&mut self) {
        let mut latest = BTreeMap::new();
        for (at, order) in self.orders(|order| subject(order).is_some()) {
            if let Some(order) = self.rule(at, self.standing_order(order)) {
                self.displace(latest.insert(subject(&order), at));
            }
        }
    }

    /// A1: each name takes the place of one that was dealt.
    pub(super) fn system_names(&mut self) {
        let mut named: BTreeMap<String, (usize, Tier)> = BTreeMap::new();
        for (at, order) in self.orders(|_| true) {
            let Order::System { name, tier } = order else { continue };
            let (key, most) = (names::key(&name), self.lands.of(tier).count());
            let others = named.iter().filter(|(other, (_, of))| *of == tier && **other != key);
            let others: Vec<_> = others.map(|(other, _)| other.clone()).collect();
            let verdict = match self.system_names.spelling(&name) {
                _ if others.len() >= most && (tier != Tier::Home || most == 0) => {
                    Err(Reason::TierFull { tier, most })
                }
                Some(dealt) if self.lands.tier(dealt) == Some(tier) => Ok(dealt.clone()),
                _ => self
                    .system_names
                    .vet(&name, naming::RESERVED)
                    .map(|()| name)
                    .map_err(Reason::Slip),
            };
            if self.rule(at, verdict.map(|name| Order::System { name, tier })).is_some() {
                let old_home = others.first().filter(|_| tier == Tier::Home);
                self.displace(old_home.and_then(|home| named.remove(home)).map(|(at, _)| at));
                self.displace(named.insert(key, (at, tier)).map(|(at, _)| at));
            }
        }
        if !named.is_empty() {
            let orders: Vec<_> = self.kept.values().cloned().collect();
            deploy::rename(&mut self.systems, self.view.seat, &orders);
            self.system_names = Register::new(self.systems.keys());
            self.lands = Lands::new(&self.systems, self.view.seat);
        }
    }

    fn standing_order(&self, order: Order) -> Result<Order, Reason> {
        Ok(match order {
            Order::Reserves { system, from, keep, patrols } => {
                let system = system.map(|typed| self.own_system(&typed)).transpose()?;
                let from = match from {
                    Sources::Systems(listed) => {
                        let (mut sources, mut seen) = (Vec::new(), BTreeSet::new());
                        for typed in listed {
                            let source = self.own_system(&typed)?;
                            if system.is_some_and(|it| it == source || it.tier != source.tier) {
                                return Err(Reason::BadSource { system: source.name.clone() });
                            }
                            sources.extend(seen.insert(&source.name).then(|| source.name.clone()));
                        }
                        if sources.is_empty() { Sources::None } else { Sources::Systems(sources) }
                    }
                    other => other,
                };
                let keep = keep.map(|keep| within(keep, 0, MOST_KEPT)).transpose()?;
                Order::Reserves { system: system.map(|it| it.name.clone()), from, keep, patrols }
            }
            Order::Withdraw { subject, over } => Order::Withdraw {
                subject: subject.map(|typed| self.ship_or_system(&typed)).transpose()?,
                over: over.map(|over| within(over, 0, LONGEST_ODDS)).transpose()?,
            },
            Order::Breakoff { percent } => Order::Breakoff { percent: within(percent, 1, 100)? },
            Order::Ally { empire } => Order::Ally { empire: self.rival(&empire)? },
            Order::Unally { empire } => Order::Unally { empire: self.other(&empire)?.0 },
            Order::Names { names } => {
                within(names.len().try_into().unwrap_or(u32::MAX), 0, MOST_NAMES)?;
                names.iter().try_for_each(|name| naming::well_formed(name))?;
                Order::Names { names }
            }
            other => other,
        })
    }

    fn ship_or_system(&self, typed: &str) -> Result<String, Reason> {
        let (systems, ships) = (&self.system_names, &self.unit_names);
        let exact = systems.spelling(typed).or_else(|| ships.spelling(typed));
        let found = exact.or_else(|| systems.find(typed)).or_else(|| ships.find(typed));
        found.cloned().ok_or_else(|| {
            Reason::unknown(Sort::ShipOrSystem, typed, systems.names().chain(ships.names()))
        })
    }
}
