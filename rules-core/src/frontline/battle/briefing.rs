//! What the players of a table battle are told.

use serde::Serialize;

use super::{Kind, Spent, Stage};
use crate::quick::Role;
use crate::{Direction, Exact, Hex, Turn};

/// What one party may know of a battle that is due.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Briefing {
    /// The place.
    pub hex: Hex,
    /// The turn.
    pub turn: Turn,
    /// The year, which decides what is in service.
    pub year: u32,
    /// The reader's empire; `None` for the referee.
    pub reader: Option<String>,
    /// Every side. The first is the attacker of the first bout and the second its defender; any
    /// others meet whoever holds the hex, in this order (R51).
    pub sides: Vec<BriefedSide>,
    /// Whether the first bout opens with an approach battle (R54).
    pub approach: bool,
    /// Whether late arrivals may be up to a fifth early or late. Only the referee's delays are then
    /// the true ones (R49).
    pub delays_vary: bool,
    /// The sections that a result form should offer.
    pub stages: Vec<Stage>,
}

/// One side of a battle that is due.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BriefedSide {
    /// Its empires.
    pub empires: Vec<String>,
    /// Their races.
    pub races: Vec<String>,
    /// Whether it is the reader's.
    pub own: bool,
    /// Its part in the first bout, if it has one.
    pub role: Option<Role>,
    /// The hull of its base, which stands at the centre of the map.
    pub base: Option<String>,
    /// The hexes of web that are laid round that base.
    pub web: u32,
    /// The ships that the reader can see, by where and when they enter (R33, R49, R50).
    pub arrivals: Vec<Arrival>,
    /// Its units. Empty unless the reader is of this side or is the referee.
    pub units: Vec<BriefedUnit>,
    /// Its limits and standing orders, on the same condition.
    pub plan: Option<BattlePlan>,
}

/// Ships that come on to the map together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The direction from the centre in which they set up.
    pub edge: Direction,
    /// Whether they were in the hex already, and so may face as they like.
    pub stationary: bool,
    /// The tactical turns that pass before they appear, in the first battle only.
    pub delay: u32,
    /// How many they are.
    pub ships: usize,
    /// Their move costs together.
    pub move_cost: Exact,
}

/// One of the reader's units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BriefedUnit {
    /// Its name as the reader's result should give it: with its empire unless it is the reader's.
    pub name: String,
    /// Its hull.
    pub hull: String,
    /// Its fleet.
    pub fleet: Option<String>,
    /// What it is.
    pub kind: Kind,
    /// Its combat BPV with all that it carries.
    pub bpv: Exact,
    /// Its command rating.
    pub command: u32,
    /// Whether it is a scout, of which one fights free of the limit (R52).
    pub scout: bool,
    /// Whether it is manoeuvre-limited.
    pub slow: bool,
    /// Whether it is crippled.
    pub crippled: bool,
    /// Whether it is out of supply.
    pub unsupplied: bool,
    /// Whether it is cloaked and unpinned, and so may stay out (R36).
    pub may_stay_out: bool,
    /// The direction in which it sets up.
    pub edge: Direction,
    /// The tactical turns that pass before it appears.
    pub delay: u32,
    /// Its craft and stores.
    pub aboard: Vec<Spent>,
    /// Whether the standing orders would put it into the first main battle.
    pub in_line: bool,
}

/// What a side's standing orders and flagship would make of the battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BattlePlan {
    /// The flagship.
    pub flagship: Option<String>,
    /// The ships that it commands besides itself and one scout (R52).
    pub command: u32,
    /// The most main battles that it would fight as attacker (R56).
    pub waves: u32,
    /// Whether it would pursue (R58).
    pub pursue: bool,
    /// Its rear guard (R57).
    pub rear_guard: Vec<String>,
}
