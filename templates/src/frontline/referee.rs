//! A turn as the referee sees it.

use admiralty_rules::frontline::{BattleEvent, BattleReport, Event, State, Unit, What};
use admiralty_rules::{Exact, Hex, Seat};
use serde_json::{Value, json};

use super::log::Log;
use super::{battle, names};

pub(super) fn turn(state: &State, events: &[Event]) -> Value {
    let log = |seat| Log::of(events.iter().filter(move |event| event.seat == seat));
    let realms = Seat::first(state.powers.len()).zip(&state.powers).map(|(seat, power)| {
        let ships: Vec<_> = ships(state, seat).collect();
        let realm = state.realms.get(&seat);
        json!({
            "power": power,
            "log": log(Some(seat)),
            "ships": ships.len(),
            "crippled": ships.iter().filter(|ship| ship.is_crippled()).count(),
            "bases": state.units_of(seat).filter(|unit| unit.hull.class.is_base()).count(),
            "bpv": strength(state, seat),
            "treasury": realm.map(|realm| realm.treasury),
            "kills": realm.map(|realm| realm.kills.floor()),
        })
    });
    json!({
        "empires": names(&state.powers),
        "turn": state.turn,
        "last_turn": state.last_turn,
        "year": state.year(),
        "general": log(None),
        "realms": realms.collect::<Vec<_>>(),
        "battles": battle::accounts(battles(events), None),
        "due": due(events).collect::<Vec<_>>(),
    })
}

pub(super) fn strengths(state: &State) -> Vec<i64> {
    let seats = Seat::first(state.powers.iter().filter(|power| !power.neutral).count());
    seats.map(|seat| strength(state, seat)).collect()
}

fn ships(state: &State, seat: Seat) -> impl Iterator<Item = &Unit> {
    state.units_of(seat).filter(|unit| !unit.hull.is_fixed())
}

fn strength(state: &State, seat: Seat) -> i64 {
    ships(state, seat).map(|ship| state.catalogue.combat_bpv(ship)).sum::<Exact>().floor()
}

fn battle_events(events: &[Event]) -> impl Iterator<Item = &BattleEvent> {
    events.iter().filter_map(|event| match &event.what {
        What::Battle { battle } => Some(battle),
        _ => None,
    })
}

pub(super) fn battles(events: &[Event]) -> impl Iterator<Item = &BattleReport> {
    battle_events(events).filter_map(|event| match event {
        BattleEvent::Fought(report) => Some(report),
        _ => None,
    })
}

/// The hexes in which a battle fell due, fought yet or not.
pub(super) fn due(events: &[Event]) -> impl Iterator<Item = Hex> {
    battle_events(events).filter_map(|event| match event {
        BattleEvent::Due { hex, .. } => Some(*hex),
        _ => None,
    })
}
