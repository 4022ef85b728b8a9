//! What the autopilot's units carry: fuel for long voyages, stores for battle, and web.

use std::cmp::Reverse;

use super::budget::Budget;
use super::groups::{Duty, Group};
use super::intel::Intel;
use crate::Exact;
use crate::frontline::model::builtin::builtin;
use crate::frontline::{Good, GoodKind, Goods, Order, Race, Unit};

/// The store with which it arms its ships.
const STORE: &str = "t-bomb";
const FUEL_POD: &str = "cargo pod";
/// The most of a turn's income, in percent, that goes on goods.
const GOODS_SHARE: i64 = 4;
/// Goods score nothing, so it buys none in so many last turns.
const TOO_LATE: u32 = 4;
/// The ships of a fleet that it arms, as a percentage of those that fight at once.
const ARMED: usize = 115;

pub(super) fn outfit(intel: &Intel, groups: &[Group], budget: &mut Budget) {
    let view = intel.view;
    let at_base = |ship: &&Unit| intel.bases.contains_key(&ship.hex);
    let ships = |duty: Duty| {
        groups.iter().filter(move |it| it.duty == duty).flat_map(|it| it.ships.iter().copied())
    };
    let mut stock = view.empire.inventory.clone();
    let mut equip = |unit: &Unit, name: &str, only_from_stock: bool| {
        let Some(good) = view.catalogue.good(name) else { return };
        let load = unit.recorded_load();
        let count = view.catalogue.most(unit, &load, good);
        if count > 0 && load.count(name) == 0 && (!only_from_stock || stock.count(name) >= count) {
            stock.take(name, count);
            budget.orders.push(Order::Equip { unit: unit.name.clone(), count, good: name.into() });
        }
    };
    // A cargo ship supplies its fleet on the move (R67).
    ships(Duty::Line).filter(at_base).for_each(|ship| equip(ship, FUEL_POD, true));

    let strongest = |duty: Duty| {
        let mut ships: Vec<_> = ships(duty).collect();
        ships.sort_by_key(|ship| Reverse(ship.hull.combat_bpv));
        ships.truncate(intel.roster(ships.iter().copied()).places() * ARMED / 100);
        ships
    };
    let armed = strongest(Duty::Line).into_iter().chain(strongest(Duty::Guard));
    armed.filter(at_base).for_each(|unit| equip(unit, STORE, false));
    arm_home(intel, &mut stock, budget);
    restock(intel, stock, budget);
}

/// The homeworld's defences take whatever other stores are in `stock`, the dearest first (R96).
fn arm_home(intel: &Intel, stock: &mut Goods, budget: &mut Budget) {
    let view = intel.view;
    let is_spare = |good: &&Good| {
        matches!(good.kind, GoodKind::Option | GoodKind::Shuttle) && good.name != STORE
    };
    let mut spares: Vec<_> = view.goods.iter().map(|offer| &offer.good).filter(is_spare).collect();
    spares.sort_by_key(|good| Reverse(good.bpv));
    for unit in view.units.iter().filter(|it| it.hull.is_fixed() && Some(it.hex) == intel.home) {
        let mut load = unit.recorded_load();
        for good in &spares {
            let listed = load.count(&good.name);
            let room = view.catalogue.most(unit, &load, good).saturating_sub(listed);
            let count = listed + stock.take(&good.name, room);
            if count > listed {
                load.set(&good.name, count);
                let (unit, good) = (unit.name.clone(), good.name.clone());
                budget.orders.push(Order::Equip { unit, count, good });
            }
        }
    }
}

/// Makes the craft, and then the stores, that are lacking at home and in the fleets that are there
/// to draw them.
fn restock(intel: &Intel, mut stock: Goods, budget: &mut Budget) {
    let view = intel.view;
    let draws = |unit: &&Unit| {
        Some(unit.hex) == intel.home || !unit.hull.is_fixed() && intel.bases.contains_key(&unit.hex)
    };
    let mut wanted = Goods::default();
    for (good, count) in view.units.iter().filter(draws).flat_map(|unit| unit.short.iter()) {
        wanted.add(good, count);
    }
    let is_bought = |good: &Good| good.kind.is_craft() || good.name == STORE;
    let mut offers: Vec<_> = view.goods.iter().filter(|it| is_bought(&it.good)).collect();
    offers.sort_by_key(|offer| !offer.good.kind.is_craft());
    let mut left = budget.cash().min(view.options.income * Exact::ratio(GOODS_SHARE, 100));
    for offer in offers.into_iter().filter(|_| intel.turns_left > TOO_LATE) {
        let name = &offer.good.name;
        let lacking = wanted.count(name) - stock.take(name, wanted.count(name));
        let affordable = if offer.price > Exact::ZERO { (left / offer.price).floor() } else { 0 };
        let count = lacking.min(u32::try_from(affordable).unwrap_or(0));
        if count > 0 {
            left -= offer.price * count.into();
            budget.spend(offer.price * count.into());
            budget.orders.push(Order::Buy { count, good: name.clone() });
        }
    }
}

/// Web is paid for each turn, so a Tholian base has it only while a fleet is seen within a march.
pub(super) fn spin_web(intel: &Intel, budget: &mut Budget) {
    let view = intel.view;
    let spins = view.empires.at(view.seat).race == Some(Race::Tholian);
    for base in view.units.iter().filter(|unit| spins && unit.hull.class.is_base()) {
        let mut seen = intel.enemies.iter().filter(|enemy| enemy.hex(view).is_some());
        let threatened = seen.any(|enemy| enemy.force.turns_to(view, base.hex) == 1);
        let hexes =
            if threatened && Some(base.hex) == intel.home { builtin().start.web } else { 0 };
        if hexes != base.web {
            budget.spend(Exact::ratio(i64::from(hexes) - i64::from(base.web), 6));
            budget.orders.push(Order::Web { base: base.name.clone(), hexes });
        }
    }
}
