//! The bulletin.
#![allow(missing_docs)]

use super::{Event, State};
use crate::{Dice, News};

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Item {}
pub struct PublicRecord {}

pub(super) fn public_record(_state: &State, _events: &[Event]) -> PublicRecord {
    PublicRecord {}
}

pub(super) fn news(_record: &PublicRecord, _dice: &mut Dice) -> News<Item> {
    todo!()
}
