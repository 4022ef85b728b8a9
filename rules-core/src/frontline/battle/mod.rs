//! Battles (R47 to R61).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, Reason, State};
use crate::{Actor, Battle, Dice, Fact, Line, Seat, Settlement};

/// What a waiting turn must remember of its battles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pending {}

/// Something that happened in a battle, in full.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleEvent {}

/// A battle as one seat saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Account {}

/// What one seat may know of a battle that is due.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Briefing {}

/// One line of a battle result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {}

/// What is wrong with a battle result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objection {}

pub(super) fn open(_state: &mut State, _events: &mut Vec<Event>, _dice: &mut Dice) -> Vec<Battle> {
    Vec::new()
}

pub(super) fn fight(
    _state: &mut State,
    _settled: &BTreeMap<String, Settlement<Claim>>,
    _events: &mut Vec<Event>,
    _dice: &mut Dice,
) {
}

pub(super) fn accounts(_state: &State, _events: &[Event], _seat: Seat) -> Vec<Account> {
    Vec::new()
}

pub(super) fn briefing(_state: &State, _place: &str, _reader: Actor) -> Option<Briefing> {
    None
}

pub(super) fn check_result(
    _state: &State,
    _place: &str,
    _author: Actor,
    _claims: &[Line<Claim>],
) -> Result<Vec<Fact<Claim>>, Vec<Line<Reason>>> {
    Ok(Vec::new())
}
