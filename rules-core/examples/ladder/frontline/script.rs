//! The habits of which a scripted player is made.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use admiralty_rules::frontline::{
    Choice, Class, Ending, HullOffer, Order, Step, Trait, Unit, View, Work,
};
use admiralty_rules::{Exact, Hex};

use super::map::{Lane, bases, enemy_home, front, home, largest_contact, unseen_way};

/// A filing, put together from a few habits.
pub struct Script<'a> {
    view: &'a View,
    /// The fit warships of each hex.
    stacks: BTreeMap<Hex, Vec<&'a Unit>>,
    orders: Vec<Order>,
}

impl<'a> Script<'a> {
    pub fn new(view: &'a View) -> Self {
        let mut stacks: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let choices = vec![Choice::Waves(6), Choice::OfferApproach(false)];
        let mut orders = vec![Order::Standing { fleet: None, choices }];
        for ship in &view.units {
            if is_fit(ship) {
                stacks.entry(ship.hex).or_default().push(ship);
            } else if ship.hull.is_warship() && (ship.is_crippled() || ship.supply == 0) {
                let (fleet, unit) = (format!("Hulk {}", ship.id), ship.name.clone());
                orders.push(Order::Fleet { fleet: fleet.clone(), units: vec![unit.clone()] });
                orders.push(if bases(view).any(|base| base == ship.hex) {
                    Order::Repair(Work { unit, ..Work::default() })
                } else {
                    Order::Return { fleet, base: None, then: Ending::Hold }
                });
            }
        }
        Self { view, stacks, orders }
    }

    /// Gives each stack the path that `way` finds for it.
    fn send(mut self, way: impl Fn(Hex, &[&Unit]) -> Vec<Hex>) -> Self {
        for (&hex, ships) in &self.stacks {
            let Some(oldest) = ships.iter().min_by_key(|it| (!it.hull.has(Trait::Tug), it.id))
            else {
                continue;
            };
            let fleet = format!("Stack {}", oldest.id);
            let units = ships.iter().map(|ship| ship.name.clone()).collect();
            self.orders.push(Order::Fleet { fleet: fleet.clone(), units });
            let path = way(hex, ships).into_iter().filter(|&to| to != hex).map(Step::Enter);
            self.orders.push(Order::Move { fleet, path: path.collect(), then: Ending::Hold });
        }
        self
    }

    pub fn park(self, at: Option<Hex>) -> Self {
        self.send(|_, _| at.into_iter().collect())
    }

    /// Gathers at the front until `turn`, and then sends all that it has at the homeworld.
    pub fn rush(self, lane: Lane, turn: u32) -> Self {
        let view = self.view;
        let Some(goal) = enemy_home(view).filter(|_| view.turn.number() >= turn) else {
            let early = view.turn.number() + 2 < turn;
            return self.park(if early { home(view) } else { front(view) });
        };
        self.send(|from, ships| match ships.len() {
            ..8 if bases(view).any(|base| base == from) => Vec::new(),
            _ => unseen_way(view, from, goal, lane).unwrap_or(vec![goal]),
        })
    }

    /// Sends the ships that start in the north round the north at the homeworld, and the rest round
    /// the south.
    pub fn pincer(self) -> Self {
        let view = self.view;
        let Some(goal) = enemy_home(view) else { return self };
        self.send(|from, ships| {
            let is_north = from.row() <= goal.row();
            let side =
                |base: &Hex| (base.row() < goal.row()) == is_north && base.row() != goal.row();
            let post = bases(view).filter(side).min_by_key(|base| base.distance(goal));
            let lane = if is_north { Lane::North } else { Lane::South };
            match ships.len() < 8 && bases(view).any(|base| base == from) {
                _ if view.turn.number() < 2 => post.into_iter().collect(),
                true => post.into_iter().collect(),
                false => unseen_way(view, from, goal, lane).unwrap_or(vec![goal]),
            }
        })
    }

    /// Goes round the bases' sight to one starbase after another, and then to the homeworld.
    pub fn stalk(self) -> Self {
        let view = self.view;
        self.send(|from, ships| {
            let starbases = view.empire.known_bases.iter().filter(|it| it.1.class == Class::Sb);
            let order = |hex: &Hex| (Some(*hex) == enemy_home(view), hex.distance(from));
            let goal = starbases.map(|(&hex, _)| hex).min_by_key(order);
            let is_ready = view.turn.number() > 1
                && ships.len() >= 12
                && ships.iter().all(|ship| ship.supply > 1);
            let (Some(goal), Some(middle), true) = (goal, enemy_home(view), is_ready) else {
                return front(view).into_iter().collect();
            };
            let lane = if goal.row() <= middle.row() { Lane::North } else { Lane::South };
            unseen_way(view, from, goal, lane).unwrap_or(vec![goal])
        })
    }

    /// Has each stack react when its path is done.
    pub fn react(mut self) -> Self {
        for order in &mut self.orders {
            if let Order::Move { then, .. } = order {
                *then = Ending::React;
            }
        }
        self
    }

    /// Sends each stack of at `least` so many ships at the nearest base, and the homeworld last.
    pub fn hunt(self, least: usize) -> Self {
        let view = self.view;
        self.send(|from, ships| {
            let nearest = |hex: &Hex| hex.distance(from);
            let targets = view.empire.known_bases.keys().copied();
            let target = targets.min_by_key(|hex| (Some(*hex) == enemy_home(view), nearest(hex)));
            let to = match bases(view).min_by_key(nearest) {
                refuge if ships.iter().any(|ship| ship.supply < 2) => refuge,
                _ if ships.len() < least => front(view),
                _ => target,
            };
            to.into_iter().collect()
        })
    }

    /// Keeps its whole fleet at one base or another, toward which the enemy was last seen heading.
    pub fn lie_in_wait(self, seed: u64) -> Self {
        let view = self.view;
        let posts: Vec<_> = bases(view).filter(|&base| Some(base) != home(view)).collect();
        let turn = (seed + u64::from(view.turn.number()) / 3) as usize;
        let post = match largest_contact(view) {
            Some(seen) => bases(view).min_by_key(|base| base.distance(seen.hex)),
            None => posts.get(turn % posts.len().max(1)).copied(),
        };
        self.park(post.or(home(view)))
    }

    /// One stack falls on any smaller fleet in reach, and otherwise on the base that is worth most
    /// for its distance. It goes home when a fleet is seen near there.
    pub fn pounce(self) -> Self {
        let view = self.view;
        let main = self.stacks.iter().max_by_key(|(_, ships)| ships.len());
        let main = main.map(|(&hex, _)| hex);
        let seen = largest_contact(view);
        self.send(|from, ships| {
            let refuge = bases(view).min_by_key(|base| base.distance(from));
            let targets = view.empire.known_bases.iter().filter(|(hex, _)| {
                Some(**hex) != enemy_home(view)
                    && seen.is_none_or(|it| it.hex != **hex || 2 * it.ships < ships.len() as u32)
            });
            let target = targets.max_by_key(|(hex, base)| {
                let worth = if base.class == Class::Sb && ships.len() > 20 { 300 } else { 100 };
                worth / hex.distance(from).div_ceil(3).max(1).pow(2)
            });
            let to = match seen {
                _ if view.turn.number() < 2 => front(view),
                Some(it)
                    if it.ships > 8 && home(view).is_some_and(|hex| hex.distance(it.hex) <= 3) =>
                {
                    home(view)
                }
                _ if ships.iter().any(|ship| ship.supply < 2) => refuge,
                _ if ships.len() < 14 => {
                    main.filter(|&hex| bases(view).any(|it| it == hex)).or(refuge)
                }
                Some(it)
                    if 3 * it.ships < 2 * ships.len() as u32
                        && it.hex.distance(from) <= 3
                        && Some(it.hex) != enemy_home(view) =>
                {
                    Some(it.hex)
                }
                _ => target.map(|(&hex, _)| hex).or(front(view)),
            };
            to.into_iter().collect()
        })
    }

    /// Has the tugs carry fuel for their fleets.
    pub fn fuel(mut self) -> Self {
        for tug in self.view.units.iter().filter(|unit| unit.hull.has(Trait::Tug)) {
            self.orders.push(Order::Equip {
                unit: tug.name.clone(),
                count: 2,
                good: "cargo pod".into(),
            });
        }
        self
    }

    /// Gives its strongest ships all the T-bombs that they can carry.
    pub fn arm(mut self) -> Self {
        let mut ships: Vec<_> = self.stacks.values().flatten().collect();
        ships.sort_by_key(|ship| Reverse(ship.hull.combat_bpv));
        for ship in ships.into_iter().take(16) {
            let count = (ship.hull.combat_bpv.floor() / 20) as u32;
            self.orders.push(Order::Equip {
                unit: ship.name.clone(),
                count,
                good: "t-bomb".into(),
            });
        }
        self
    }

    /// Keeps so many of its lesser ships at home, under its second flagship.
    pub fn guard(mut self, count: usize) -> Self {
        let Some(home) = home(self.view) else { return self };
        let mut ships: Vec<_> = self.stacks.values().flatten().copied().collect();
        ships.retain(|ship| ship.hull.traits.iter().all(|it| *it == Trait::Cloak));
        ships.retain(|ship| ship.hex.distance(home) <= 4);
        ships.sort_by_key(|ship| ship.id);
        let leader = ships.iter().copied().find(|ship| ship.hull.class == Class::Ca);
        for ship in leader.into_iter().chain(ships.into_iter().rev().take(count - 1)) {
            self.stacks.values_mut().for_each(|stack| stack.retain(|it| it.id != ship.id));
            let fleet = format!("Guard {}", ship.id);
            self.orders.push(Order::Fleet { fleet: fleet.clone(), units: vec![ship.name.clone()] });
            let path = (ship.hex != home).then_some(Step::Enter(home)).into_iter().collect();
            self.orders.push(Order::Move { fleet, path, then: Ending::Hold });
        }
        self
    }

    /// Lays down the dearest `wanted` hulls that there is time for, as far as its income goes.
    pub fn build(mut self, wanted: fn(&HullOffer) -> bool) -> Vec<Order> {
        let view = self.view;
        let turns_left = view.last_turn.next().number() - view.turn.number();
        let instalment = |offer: &HullOffer| offer.price / offer.turns.into();
        let mut offers: Vec<_> = view.hulls.iter().filter(|it| wanted(it)).collect();
        offers.retain(|offer| offer.turns <= turns_left);
        offers.sort_by_key(|offer| Reverse(instalment(offer) / offer.spaces.into()));
        let running: Exact = view.empire.projects.iter().map(|it| it.instalment()).sum();
        let savings = view.empire.treasury / turns_left.into();
        let mut left = view.to_spend.min(view.options.income + savings - running);
        for (yard, dock) in view.yards.iter().flat_map(|yard| [4, 3, 2].map(|dock| (yard, dock))) {
            let mut free = yard.free.spaces(dock);
            while let Some(offer) = (offers.iter())
                .find(|it| it.dock >= dock && it.spaces <= free && instalment(it) <= left)
            {
                (free, left) = (free - offer.spaces, left - instalment(offer));
                let (hull, yard) = (offer.hull.designation.clone(), Some(yard.name.clone()));
                self.orders.push(Order::Build { hull, name: None, yard });
            }
        }
        self.orders
    }
}

pub fn warship(offer: &HullOffer) -> bool {
    offer.hull.is_warship() && offer.hull.traits.iter().all(|it| *it == Trait::Cloak)
}

pub fn is_fit(ship: &Unit) -> bool {
    ship.hull.is_warship() && !ship.hull.has(Trait::Slow) && !ship.is_crippled() && ship.supply > 0
}
