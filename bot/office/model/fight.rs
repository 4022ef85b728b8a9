//! A turn that waits for battles at the table.

use std::collections::BTreeMap;

use admiralty_rules::{Battle, Fact, Roll, Seat};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Call, Key, TurnEntry};
use crate::address::Address;
use crate::post::outbox::MailId;
use crate::rulesets::{Ruling, Snapshot};

/// What a turn has gathered so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    pub occasion: String,
    pub entry: TurnEntry,
    pub dice: Vec<Roll>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Waiting {
    /// The turn as it stopped, before any of the fights' calls.
    pub snapshot: Snapshot,
    pub progress: Progress,
    pub fights: Vec<Fight>,
}

/// One battle's way through the table protocol.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fight {
    /// The turn and the place, as in `3-0704`.
    pub name: String,
    pub battle: Battle,
    pub deadline: Timestamp,
    pub parties: Vec<Party>,
    pub sides: Vec<Side>,
    #[serde(default)]
    pub calls: Vec<Call>,
    /// How many results have been sent.
    pub version: u32,
    /// When the referee was last asked to rule.
    pub referred: Option<Timestamp>,
    pub ruling: Option<Ruling>,
}

/// A seat with a player that takes part.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Party {
    pub seat: Seat,
    pub side: usize,
    /// Good for this battle only.
    pub key: Key,
    pub proxy: Option<Proxy>,
    pub wants_dice: bool,
    pub concedes: bool,
    /// The mail that shows this party a result that its author has changed.
    pub revision: Option<MailId>,
}

/// Somebody who answers for a party in one battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proxy {
    pub address: Address,
    pub key: Key,
}

/// What one side has said of a battle. Facts are keyed by their subject.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Side {
    pub sent: BTreeMap<String, Fact<Value>>,
    pub confirmed: BTreeMap<String, Fact<Value>>,
    pub postpones: bool,
}
