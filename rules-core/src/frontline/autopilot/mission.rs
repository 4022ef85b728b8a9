//! What one group does this turn, and the orders that say so.

use super::groups::{Duty, Group};
use crate::frontline::{Choice, Cloak, Ending, Order, Stance, StandingOrders, Step, View};
use crate::{Exact, Hex};

/// The main battles that it fights in an attack that it presses home (R56).
const WAVES: u32 = 6;
/// The losses, in percent, at which it gives up a raid (R97).
const BREAK_OFF: u32 = 50;
/// How far it chases ships that it hunts (R31).
const LEASH: u32 = 2;

/// How a group meets the enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bearing {
    /// It fights whatever it meets.
    #[default]
    Steady,
    /// It avoids battle.
    Shy,
    /// It fights one battle, and gives that up early.
    Raid,
    /// It fights as many battles as it can.
    Assault,
    /// It reacts to ships that it outnumbers.
    Hunt,
    /// It reacts only to an attack on a base next to it (R31).
    Cover,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mission {
    pub path: Vec<Hex>,
    /// The moves that it lets go by first, so as to arrive with the others.
    pub waits: usize,
    pub bearing: Bearing,
}

impl Mission {
    pub fn stays(&self) -> bool {
        self.path.is_empty() && !self.reacts()
    }

    fn reacts(&self) -> bool {
        matches!(self.bearing, Bearing::Hunt | Bearing::Cover)
    }

    /// A group that stays needs an order only to end its last one.
    pub fn plot(&self, view: &View, group: &Group) -> Option<Order> {
        let waits = std::iter::repeat_n(Step::Wait, self.waits);
        let path = waits.chain(self.path.iter().copied().map(Step::Enter)).collect();
        let then = if self.reacts() { Ending::React } else { Ending::Hold };
        let is_under_way = view.empire.courses.get(&group.name).is_some_and(|it| it.is_under_way());
        (!self.stays() || is_under_way).then(|| Order::Move {
            fleet: group.name.clone(),
            path,
            then,
        })
    }

    /// A cloak costs nothing to cripples, which move only one hex anyway.
    pub fn standing(&self, view: &View, group: &Group) -> Option<Order> {
        let hides = matches!(group.duty, Duty::Cripples | Duty::BigCripples)
            && !self.path.is_empty()
            && group.ships.iter().all(|ship| ship.can_cloak() && ship.is_supplied());
        let (odds, leash) = match self.bearing {
            Bearing::Hunt => (Some(Exact::whole(1)), Some(LEASH)),
            Bearing::Cover => (Some(Exact::ZERO), Some(1)),
            _ => (None, None),
        };
        let (waves, withdraw) = match self.bearing {
            Bearing::Raid => (Some(1), Some(BREAK_OFF)),
            Bearing::Assault | Bearing::Hunt => (Some(WAVES), None),
            _ => (None, None),
        };
        let wanted = StandingOrders {
            cloak: hides.then_some(Cloak::Hide),
            stance: (self.bearing == Bearing::Shy).then_some(Stance::Avoid),
            odds,
            leash,
            waves,
            withdraw,
            ..StandingOrders::default()
        };
        let choices = [
            Some(Choice::Defaults),
            wanted.cloak.map(Choice::Cloak),
            wanted.stance.map(Choice::Stance),
            odds.map(Choice::Odds),
            leash.map(Choice::Leash),
            waves.map(Choice::Waves),
            withdraw.map(|share| Choice::Withdraw(Some(share))),
        ];
        let choices = choices.into_iter().flatten().collect();
        let present = view.empire.policies.get(&group.name).cloned().unwrap_or_default();
        (present != wanted).then(|| Order::Standing { fleet: Some(group.name.clone()), choices })
    }
}
