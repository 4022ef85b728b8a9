//! Battles (R47 to R61).

mod briefing;
mod claim;
mod report;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use briefing::{Arrival, BattlePlan, BriefedSide, BriefedUnit, Briefing};
pub use claim::{
    Bar, Claim, Condition, Objection, Phase, Sequence, Spent, Stage, Statement, UnitClaim,
};
pub use report::{BattleReport, Belligerent, Bout, Clash, Fielded, Kind, Verdict};

use super::{Event, Reason, State};
use crate::{Actor, Battle, Dice, Fact, Line, Seat, Settlement};

/// What a waiting turn must remember of its battles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pending {}

/// A hex's battles in full, as the referee sees them.
pub type BattleEvent = BattleReport;

/// A hex's battles as one seat saw them.
pub type Account = BattleReport;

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
