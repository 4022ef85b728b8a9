//! Every outcome of a turn, battles aside.

use serde::{Deserialize, Serialize};

use super::{
    BattleReport, Class, Craft, KnownBase, Options, Outcome, Project, Reason, Tag, is_default,
};
use crate::{Exact, Hex, Seat, Turn};

/// An outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The one empire that it concerns and that learns of it. `None` for battles, and for what
    /// everyone learns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// What happened.
    #[serde(flatten)]
    pub what: What,
}

impl Event {
    pub(crate) fn of(seat: Seat, what: What) -> Self {
        Self { seat: Some(seat), what }
    }

    pub(crate) fn general(what: What) -> Self {
        Self { seat: None, what }
    }

    /// A movement of goods, unless there are none.
    pub(crate) fn goods(
        seat: Seat,
        good: &str,
        count: u32,
        from: Store,
        to: Store,
    ) -> Option<Self> {
        (count > 0).then(|| Self::of(seat, What::Goods { good: good.to_owned(), count, from, to }))
    }
}

/// What happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum What {
    /// The empire took its place on the map.
    Founded {
        /// Its homeworld.
        home: Hex,
    },
    /// Five play on a map for six, so two have a passive neighbour (R4).
    UnevenMap,
    /// An order was illegal.
    Refused {
        /// Its line.
        line: u32,
        /// Why.
        reason: Reason,
    },
    /// An order was trimmed or gave way.
    Warned {
        /// Its line.
        line: u32,
        /// Why.
        reason: Reason,
    },
    /// Money came in (R8).
    Income {
        /// How much.
        amount: Exact,
    },
    /// Ships lost in a hex that was kept will bring money next turn (R102).
    Salvaged {
        /// Where.
        hex: Hex,
        /// How much.
        amount: Exact,
    },
    /// Last turn's salvage came in.
    SalvagePaid {
        /// How much.
        amount: Exact,
    },
    /// Money went out (R71).
    Paid {
        /// How much.
        amount: Exact,
        /// For what.
        purpose: Purpose,
        /// The project, unit or good.
        subject: String,
    },
    /// Goods were made, moved or used up.
    Goods {
        /// Which.
        good: String,
        /// How many.
        count: u32,
        /// Where they were.
        from: Store,
        /// Where they went.
        to: Store,
    },
    /// A project was begun.
    Started {
        /// The project.
        project: Project,
    },
    /// A project got no work this turn (R71, R81).
    Paused {
        /// The project.
        project: Project,
        /// Why.
        cause: Pause,
    },
    /// A project was abandoned.
    Cancelled {
        /// The project.
        project: Project,
    },
    /// A project was destroyed with its base.
    ProjectLost {
        /// The project.
        project: Project,
    },
    /// A base's web went unpaid and is absent this turn (R71).
    WebDown {
        /// The unit.
        unit: Tag,
    },
    /// A unit came into play.
    Commissioned {
        /// The unit.
        unit: Tag,
        /// Its class.
        class: Class,
        /// Where.
        hex: Hex,
        /// How.
        origin: Origin,
    },
    /// A field starbase's dock was finished (R75).
    DockBuilt {
        /// The unit.
        unit: Tag,
        /// Where.
        hex: Hex,
    },
    /// A base became the next type (R81).
    Upgraded {
        /// The unit.
        unit: Tag,
        /// Where.
        hex: Hex,
        /// Its old designation.
        from: String,
    },
    /// A refit or conversion was finished (R80).
    Refitted {
        /// The unit.
        unit: Tag,
        /// Its old designation.
        from: String,
        /// Its new one, or the fighter that it now takes.
        to: String,
    },
    /// A cripple is fit again (R76).
    Repaired {
        /// The unit.
        unit: Tag,
        /// Where.
        hex: Hex,
    },
    /// A turn's work came to nothing, as a unit was destroyed or left (R78).
    WorkLost {
        /// What was worked on.
        name: String,
        /// The payment that is lost.
        amount: Exact,
    },
    /// A unit or fleet has a new name.
    Renamed {
        /// The old one.
        from: String,
        /// The new one.
        to: String,
    },
    /// Ships joined a fleet (R12).
    Formed {
        /// The fleet.
        fleet: String,
        /// Their names.
        units: Vec<String>,
    },
    /// The fleets were not within a tenth of each other, so the ships were dealt (R7).
    Dealt,
    /// A fleet entered a hex.
    Moved {
        /// The pulse, from 1 to 3.
        pulse: u8,
        /// The fleet.
        fleet: String,
        /// The hex that it left.
        from: Hex,
        /// The hex that it entered.
        to: Hex,
        /// Whether it was reacting.
        reaction: bool,
    },
    /// A fleet lost a move to an enemy that crossed the same edge (R20).
    Blocked {
        /// The pulse, from 1 to 3.
        pulse: u8,
        /// The fleet.
        fleet: String,
        /// Where.
        hex: Hex,
        /// The hex that it meant to enter.
        toward: Hex,
    },
    /// A fleet stopped because it met an enemy and its order is to stay (R41).
    Halted {
        /// The pulse, from 1 to 3.
        pulse: u8,
        /// The fleet.
        fleet: String,
        /// Where.
        hex: Hex,
    },
    /// Ships were pinned (R40).
    Pinned {
        /// The pulse, from 1 to 3.
        pulse: u8,
        /// The fleet.
        fleet: String,
        /// Where.
        hex: Hex,
        /// Their names.
        units: Vec<String>,
    },
    /// A fleet went on and left some ships behind as a new one (R12).
    Divided {
        /// The pulse, from 1 to 3.
        pulse: u8,
        /// The fleet.
        fleet: String,
        /// Where.
        hex: Hex,
        /// The new fleet.
        remnant: String,
    },
    /// A fleet dropped its cloak to pin (R35).
    Uncloaked {
        /// The pulse, from 1 to 3.
        pulse: u8,
        /// The fleet.
        fleet: String,
        /// Where.
        hex: Hex,
    },
    /// A fleet could not cloak as ordered (R35).
    CloakIgnored {
        /// The fleet.
        fleet: String,
        /// The ship that has no device or no supply.
        unit: String,
    },
    /// Craft were launched to pin (R39).
    Launched {
        /// The pulse, from 1 to 3.
        pulse: u8,
        /// The unit.
        unit: Tag,
        /// Where.
        hex: Hex,
    },
    /// Another empire's units were seen (R33).
    Sighted {
        /// What was seen.
        sighting: Sighting,
    },
    /// A known base was seen to be gone (R5).
    BaseGone {
        /// Where.
        hex: Hex,
        /// What had been there.
        base: KnownBase,
    },
    /// The hexes that were in sight.
    Watched {
        /// At any time in the turn.
        hexes: Vec<Hex>,
    },
    /// Something happened in a battle. Seats learn of it only through their accounts.
    Battle {
        /// What.
        battle: BattleReport,
    },
    /// A unit was crippled.
    Crippled {
        /// The unit.
        unit: Tag,
        /// Where.
        hex: Hex,
    },
    /// A unit went out of play.
    Lost {
        /// The unit.
        unit: Tag,
        /// Its class.
        class: Class,
        /// Where.
        hex: Hex,
        /// How.
        cause: Loss,
        /// Who scores for it.
        by: Option<Seat>,
    },
    /// A depot gave out supply (R66).
    Refuelled {
        /// The cargo ship.
        depot: String,
        /// The ship that took it.
        unit: String,
        /// How many turns' worth.
        turns: u32,
        /// The cargo spaces that it took.
        spaces: Exact,
    },
    /// Ships ended the turn with no supply (R63).
    OutOfSupply {
        /// The fleet.
        fleet: String,
        /// Where.
        hex: Hex,
        /// Their names.
        units: Vec<String>,
    },
    /// A crew rose (R69).
    Mutiny {
        /// The unit.
        unit: Tag,
        /// Where.
        hex: Hex,
        /// Whether it took the ship.
        lost: bool,
    },
    /// An alliance begins next turn (R13).
    Allied {
        /// The ally.
        with: Seat,
    },
    /// An alliance ends with this turn (R13).
    AllianceEnded {
        /// The former ally.
        with: Seat,
    },
    /// An empire is out (R84).
    Eliminated {
        /// Which.
        empire: Seat,
        /// Its homeworld.
        home: Option<Hex>,
    },
    /// The game is over.
    Ended {
        /// How.
        outcome: Outcome,
    },
    /// The referee corrected something.
    Amended {
        /// The unit, fleet, project or good; empty for the empire itself.
        subject: String,
        /// What of it, such as `treasury`, `supply` or `hex`.
        field: String,
        /// The old value.
        from: String,
        /// The new value.
        to: String,
    },
    /// The game has a new last turn.
    LastTurnSet {
        /// Which.
        turn: Turn,
    },
    /// The game has a new ship chart.
    ChartSet {
        /// Its length.
        rows: usize,
    },
    /// The game has new rule options.
    OptionsSet {
        /// The options.
        options: Options,
    },
}

/// What money is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// Web upkeep.
    Web,
    /// An instalment on a hull.
    Building,
    /// An instalment on a base upgrade.
    Upgrade,
    /// An instalment on a dock.
    Dock,
    /// Manufacturing.
    Goods,
    /// A repair.
    Repair,
    /// A refit.
    Refit,
    /// A conversion.
    Conversion,
}

/// Why a project got no work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pause {
    /// The instalment could not be paid.
    Money,
    /// No tug stayed at the base.
    Tug,
    /// Its slip is taken.
    Dock,
}

/// How a unit came into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// A yard finished it.
    Built,
    /// A tug set it up.
    Deployed,
    /// It is PFs that left their tender.
    Flotilla,
    /// The referee added it.
    Referee,
}

/// How a unit went out of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Loss {
    /// It was destroyed or captured.
    Battle,
    /// Its crew took it.
    Mutiny,
    /// Its empire is out.
    Surrender,
    /// It was a flotilla, and its PFs are back aboard or gone.
    Landed,
    /// The referee removed it.
    Referee,
}

/// Where goods are, come from or go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Store {
    /// Manufacturing, which makes goods and takes back those that it upgrades.
    Factory,
    /// The national inventory.
    Inventory,
    /// The unit of this name, for its own use.
    Aboard(String),
    /// The hold of the unit of this name.
    Hold(String),
    /// Used up or shot down.
    Spent,
    /// Gone with whatever carried them.
    Lost,
    /// The referee's correction.
    Referee,
}

/// One empire's units in one hex, as another saw them (R33).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sighting {
    /// The turn.
    pub turn: Turn,
    /// The pulse, from 1 to 3.
    pub pulse: u8,
    /// Where.
    pub hex: Hex,
    /// Whose they are.
    pub empire: Seat,
    /// How many ships, independent PFs among them.
    pub ships: u32,
    /// Their total move cost.
    pub move_cost: Exact,
    /// The type of base, if there is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Option<Class>,
    /// Craft that were launched (R39).
    #[serde(default, skip_serializing_if = "is_default")]
    pub craft: Craft,
}

/// A player's score (R85).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    /// The player.
    pub(crate) seat: Seat,
    /// The economic BPV of their units, cripples at two thirds.
    pub(crate) forces: Exact,
    /// The economic BPV that they destroyed.
    pub(crate) kills: Exact,
    /// The sum, averaged over their alliance.
    pub(crate) total: Exact,
}
