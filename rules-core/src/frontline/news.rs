//! What reaches the bulletin.

mod item;

pub use item::{Harm, Item, Region, Size, Weight};

use super::{Event, State};
use crate::{Dice, News};

/// A turn, less everything that must never leak.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicRecord {}

pub(super) fn public_record(_state: &State, _events: &[Event]) -> PublicRecord {
    PublicRecord {}
}

pub(super) fn news(_record: &PublicRecord, _dice: &mut Dice) -> News<Item> {
    News { public: Vec::new(), rumours: Vec::new() }
}
