//! What reaches the bulletin.

use serde::{Deserialize, Serialize};

use super::{Event, State};
use crate::{Dice, News};

/// A turn, less everything that must never leak.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicRecord {}

/// One item of news.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {}

pub(super) fn public_record(_state: &State, _events: &[Event]) -> PublicRecord {
    PublicRecord {}
}

pub(super) fn news(_record: &PublicRecord, _dice: &mut Dice) -> News<Item> {
    News { public: Vec::new(), rumours: Vec::new() }
}
