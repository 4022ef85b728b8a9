//! Why a request is refused. Nothing has been rolled or changed when one is.

use serde::Serialize;

use super::kinds::Wanted;

pub(super) type Result<T, E = Refusal> = std::result::Result<T, E>;

/// Why a request is refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Reason(pub(super) Refusal);

type Key = &'static str;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub(super) enum Refusal {
    Closed,
    NoCampaign,
    ForPlayers,
    ForReferee,
    Scenario { why: String },

    UnknownProcedure { typed: String, nearest: Option<String>, known: Vec<Key> },
    UnknownFact { typed: String, nearest: Option<String>, known: Vec<Key> },
    Missing { facts: Vec<Key> },
    MissingOneOf { facts: Vec<Key> },
    Twice { fact: Key },
    NotApplicable { fact: String },
    BadValue { fact: Key, typed: String, wanted: Wanted },
    OneValue { fact: Key },
    TooManyValues { fact: Key, most: usize },
    NamedTwice { fact: Key, name: String },
    Exceeds { fact: Key, limit: Key },
    OpponentsChoice { fact: Key },
    Sealed { fact: Key },
    TooLong { most: usize },
    BadDice { most: u32, sides: u32, modifier: u32 },

    NoSuchNumber { number: u32 },
    NotOpen { number: u32 },
    NotAwaited { number: u32 },
    NotYours { number: u32 },
    OwnRequest { number: u32 },
    Objected { number: u32 },
    RuledOn { number: u32 },
    ObjectedEnough { number: u32, most: usize },
    NotHalted { number: u32 },
    NoChoices { procedure: Key },
    NothingToCorrect { number: u32 },
    TooManyOpen { most: usize },

    SameRound { number: u32, earlier: Key, asked: Key },
    TooManyTargets { ship: Key, generators: usize, most: usize },
    NotEligible { name: String },
    CannotFreezeSaf { name: String },
    OneForEachAttack { fact: Key, attacks: usize },
    TooManyDefenders { most: u32 },
    CapitalGarrison,
    NotAPair,
    SwarmOpen { number: u32 },
    SwarmRolled { turn: u32 },
    SwarmTotal { total: u32 },
    UnknownCost { ship: String },
    UnknownWeight { ship: String },
    OneSystem,
    PathBroken { from: String, to: String, lower: Key },
    CedsPast { turn: u32 },
    CedsExcess { conversions: u32, room: u32 },
    NoAccount { race: Key },
    BattleStationOnly,
    FirstTurnOfYear { turn: u32 },
}

/// Refuses unless `condition` holds.
pub(super) fn ensure(condition: bool, refusal: Refusal) -> Result<()> {
    if condition { Ok(()) } else { Err(refusal) }
}

pub(super) fn missing(fact: Key) -> Refusal {
    Refusal::Missing { facts: vec![fact] }
}
