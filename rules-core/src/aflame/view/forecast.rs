//! What a seat can expect of its orders.

use serde::Serialize;

use crate::Turn;
use crate::aflame::{Patrol, Tier};

/// What a filing will do if nobody interferes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// Whether it is turn 0, when points left over are lost.
    pub(crate) deploying: bool,
    /// What there is to spend.
    pub(crate) treasury: u32,
    /// What is left, with any bid won.
    pub(crate) left: u32,
    /// What the systems will pay, any rebuilding included.
    pub(crate) income: u32,
    /// What is built or bought. With none on turn 0, forces are dealt.
    pub(crate) purchases: Vec<Purchase>,
    /// A new BREAKOFF, which holds for this turn's attacks.
    #[serde(skip)]
    pub(crate) breakoff: Option<u32>,
    /// The bid for the pirates.
    pub(crate) bid: Option<u32>,
    /// The system being raised.
    pub(crate) rebuild: Option<String>,
    /// The invasions and strikes.
    pub attacks: Vec<Attack>,
    pub raids: Vec<Raid>,
    /// The patrols, by slot.
    pub patrols: Vec<Patrol>,
    pub explorers: Vec<String>,
    /// Every own system, from the inside out, the empty ones too.
    pub garrisons: Vec<Garrison>,
    /// The ships with frame damage.
    pub repairs: Vec<Repair>,
}

/// A ship or base on order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Purchase {
    pub hull: String,
    pub name: Option<String>,
    /// Its price, with any refit.
    pub cost: u32,
    /// Where it will appear.
    pub system: String,
}

/// An invasion or strike as it will set out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Attack {
    /// The target.
    pub system: String,
    pub owner: String,
    /// Its tier. Any but a border system is struck.
    pub tier: Tier,
    /// The ships that get places.
    pub ships: Vec<String>,
    pub value: u32,
}

/// A raid as it will set out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Raid {
    pub ship: String,
    /// Its victim.
    pub empire: String,
}

/// Who would fight for a system, reserves aside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Garrison {
    pub system: String,
    pub tier: Tier,
    pub base: Option<String>,
    /// The ships that get places (A18).
    pub ships: Vec<String>,
    /// The sound ships that get none.
    pub spare: Vec<String>,
    /// The value of the base and the ships with places.
    pub value: u32,
}

/// A damaged ship's way back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Repair {
    pub ship: String,
    /// Where it will end this turn.
    pub system: String,
    /// The first turn on which it can fight; `None` with no yard, or adrift short of one.
    pub fit_on: Option<Turn>,
}
