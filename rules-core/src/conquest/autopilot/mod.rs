//! Plays a seat from its view.

use super::{Order, View};
use crate::Dice;

pub(super) fn orders(_view: &View, _dice: &mut Dice) -> Vec<Order> {
    Vec::new()
}
