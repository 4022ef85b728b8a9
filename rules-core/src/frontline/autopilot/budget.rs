//! The money that is free: what can be spent now and still leave every instalment paid in time.

use crate::Exact;
use crate::frontline::{Order, View};

/// The turns that it looks ahead, which no hull that it builds outlasts.
const HORIZON: u32 = 24;
/// The share of income, in percent, that is kept for repairs and stores until the last turns.
const UPKEEP: i64 = 30;
const LAST_TURNS: u32 = 9;

pub(super) struct Budget {
    /// What it will have left after this turn, and after each later one.
    balances: Vec<Exact>,
    pub orders: Vec<Order>,
}

impl Budget {
    pub fn new(view: &View, turns_left: u32) -> Self {
        let (mut balance, mut balances) = (view.to_spend, vec![view.to_spend]);
        for ahead in 1..turns_left.min(HORIZON) {
            let running = view.empire.projects.iter().filter(|it| {
                let wait = it.from.number().saturating_sub(view.turn.number());
                (wait..wait + it.turns - it.done).contains(&ahead)
            });
            let kept = if turns_left - ahead > LAST_TURNS { UPKEEP } else { 0 };
            let income = view.options.income * Exact::ratio(100 - kept, 100);
            // Whole numbers, rounded against itself, keep these sums cheap.
            let instalments: i64 = running.map(|it| it.instalment().floor() + 1).sum();
            balance += Exact::whole(income.floor() - instalments);
            balances.push(balance);
        }
        Self { balances, orders: Vec::new() }
    }

    /// What it has in hand this turn.
    pub fn cash(&self) -> Exact {
        self.balances.first().copied().unwrap_or_default()
    }

    /// Spends from the cash in hand, even if a later instalment must wait for it.
    pub fn spend(&mut self, price: Exact) {
        self.balances.iter_mut().for_each(|balance| *balance -= price);
    }

    /// Takes on a `price` that is paid over so many `turns`, if every instalment can be met.
    pub fn commit(&mut self, price: Exact, turns: u32) -> bool {
        let paid = |turn: u32| price * turn.min(turns).into() / turns.max(1).into();
        let affords = (1..).zip(&self.balances).all(|(turn, balance)| paid(turn) <= *balance);
        if affords {
            (1..).zip(&mut self.balances).for_each(|(turn, balance)| *balance -= paid(turn));
        }
        affords
    }
}
