//! What a seat can expect of its orders.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::frontline::{Course, Purpose, StandingOrders, UnitId};
use crate::{Exact, Hex};

/// What a filing will do if nobody interferes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The treasury with this turn's income.
    pub(crate) funds: Exact,
    /// Every payment, in the order made.
    pub(crate) expenses: Vec<Expense>,
    pub(crate) left: Exact,
    /// Projects and repairs that will get no work.
    pub(crate) paused: Vec<String>,
    pub fleets: Vec<FleetForecast>,
    /// Each move that a fleet makes, from one hex to the next.
    pub steps: Vec<(Hex, Hex)>,
    /// The standing orders for all, and those of single fleets and bases, with this filing's changes.
    #[serde(skip)]
    pub(crate) policies: (StandingOrders, BTreeMap<String, StandingOrders>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Expense {
    pub(crate) purpose: Purpose,
    /// The project, unit or good.
    pub(crate) subject: String,
    pub(crate) amount: Exact,
}

/// Where a fleet ends if it is unopposed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FleetForecast {
    pub fleet: String,
    pub ships: usize,
    #[serde(skip)]
    pub(crate) units: Vec<UnitId>,
    pub from: Hex,
    pub to: Hex,
    /// Whether it is ready to react when it gets there.
    pub reacts: bool,
    /// What it goes on with next turn, or what it gives up.
    pub course: Option<Course>,
    /// The moves that it earns this turn.
    pub moves: usize,
    /// The ship that keeps others from going faster.
    pub slowest: Option<String>,
    /// Its combat BPV, with craft and pods.
    pub(crate) combat_bpv: Exact,
    /// The same least supply as its view gives, at the end of the turn.
    pub(crate) supply: u32,
    /// The ships that will then be out of supply.
    pub out_of_supply: Vec<String>,
}
