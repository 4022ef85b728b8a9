//! Battles, by dice or at the table (C32 to C38).
#![allow(missing_docs, unused)]

use serde::{Deserialize, Serialize};

use super::pending::{CityBattle, SpaceBattle};
use super::{Event, Reason, State};
use crate::{Actor, Battle, Dice, Fact, Line, Seat, Settlement};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Briefing {}
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {}
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleEvent {}
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objection {}
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleRequest {}

impl BattleRequest {
    pub(super) fn battle(&self) -> &str {
        ""
    }
}

/// The battles in `state.pending.battles`.
pub(super) fn due(state: &State) -> Vec<Battle> {
    Vec::new()
}

/// Returns who holds the field.
pub(super) fn fight_in_space(
    state: &mut State,
    battle: &SpaceBattle,
    settled: Option<&Settlement<Claim>>,
    events: &mut Vec<Event>,
    dice: &mut Dice,
) -> Option<Seat> {
    None
}

/// Leaves the attacker's survivors in `battle.troops` and the defender's in the city. Returns
/// whether the attacker has cleared it.
pub(super) fn fight_for_city(
    state: &mut State,
    battle: &mut CityBattle,
    settled: Option<&Settlement<Claim>>,
    events: &mut Vec<Event>,
    dice: &mut Dice,
) -> bool {
    false
}

/// Nuclear damage, once the turn's ground battles are over and their cities have changed hands.
pub(super) fn settle_fallout(state: &mut State, events: &mut Vec<Event>) {}

pub(super) fn act(
    state: &mut State,
    actor: Actor,
    request: BattleRequest,
    dice: &mut Dice,
) -> Result<Vec<Event>, Reason> {
    Ok(Vec::new())
}

pub(super) fn briefing(state: &State, place: &str, reader: Actor) -> Option<Briefing> {
    None
}

pub(super) fn check_result(
    state: &State,
    place: &str,
    author: Actor,
    claims: &[Line<Claim>],
) -> Result<Vec<Fact<Claim>>, Vec<Line<Reason>>> {
    Ok(Vec::new())
}
