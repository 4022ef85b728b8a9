//! The things that a bulletin can say.

use serde::{Deserialize, Serialize};

use crate::Hex;

/// One item of news. An empire that is `None` is "forces unknown".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Item {
    /// Public: the war is over.
    WarOver {
        /// Who won; nobody if the last empires fell together.
        winners: Vec<String>,
    },
    /// Public: an empire's homeworld has fallen, and it is out (R84).
    Eliminated {
        /// The empire.
        empire: String,
    },
    /// Public: one of the bases that everyone knew of from the start has been destroyed.
    BaseFell {
        /// Its owner.
        empire: String,
        /// Its hull.
        hull: String,
        /// Where it stood.
        hex: Hex,
    },
    /// Public: the war ends after this many more turns.
    EndNear {
        /// The turns left.
        turns: u32,
    },
    /// Public: the next turn opens a new year.
    NewYear {
        /// The year.
        year: u32,
    },
    /// A base was attacked.
    Assault {
        /// Who attacked.
        attacker: Option<String>,
        /// Whose base it is.
        defender: String,
        /// Where.
        hex: Hex,
        /// The size of the attack.
        size: Size,
        /// Whether it was beaten off.
        repulsed: bool,
    },
    /// There was a battle in open space.
    Battle {
        /// Who attacked.
        attacker: Option<String>,
        /// Who was attacked.
        defender: String,
        /// Roughly where.
        region: Region,
        /// The size of the larger force.
        size: Size,
    },
    /// A retreat was hunted down.
    Rout {
        /// Whose.
        empire: Option<String>,
        /// What the pursuit cost it.
        harm: Harm,
    },
    /// A ship was destroyed.
    ShipLost {
        /// Its owner.
        empire: Option<String>,
        /// Its weight.
        weight: Weight,
    },
    /// A crew mutinied.
    Mutiny {
        /// Whose.
        empire: Option<String>,
    },
    /// Two empires have become allies.
    Pact {
        /// One of them.
        empire: Option<String>,
        /// The other.
        with: String,
    },
    /// An alliance has ended.
    Rift {
        /// One of its members.
        empire: Option<String>,
        /// The other.
        with: String,
    },
    /// A base was set up or enlarged.
    BaseBuilt {
        /// Its owner.
        empire: Option<String>,
        /// Its weight.
        weight: Weight,
    },
    /// A ship was completed.
    Launch {
        /// Its owner.
        empire: Option<String>,
        /// Its weight.
        weight: Weight,
    },
    /// A ship was begun.
    KeelLaid {
        /// Its owner.
        empire: Option<String>,
        /// Its weight.
        weight: Weight,
    },
    /// Ships are out of supply.
    Shortage {
        /// Their owner.
        empire: Option<String>,
        /// How many.
        size: Size,
    },
    /// Crippled ships are waiting for repair.
    Cripples {
        /// Their owner.
        empire: Option<String>,
        /// How many.
        size: Size,
    },
    /// Stores or craft were bought in quantity.
    Arming {
        /// The buyer.
        empire: Option<String>,
    },
    /// Ships were on the move.
    Movement {
        /// Their owner.
        empire: Option<String>,
        /// How many.
        size: Size,
    },
}

/// A number of ships, blurred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    /// One.
    Lone,
    /// Two to four.
    Squadron,
    /// Five to eleven.
    Fleet,
    /// Twelve or more.
    Armada,
}

/// A unit's economic BPV, blurred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weight {
    /// Under 100 for a ship; a mobile base or base station.
    Light,
    /// Under 160; a battle station.
    Medium,
    /// The rest; a starbase.
    Heavy,
}

/// Losses in economic BPV, blurred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    /// Under 100.
    Slight,
    /// Under 300.
    Serious,
    /// The rest.
    Ruinous,
}

/// A ninth of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Region {
    /// Top left.
    NorthWest,
    /// Top.
    North,
    /// Top right.
    NorthEast,
    /// Left.
    West,
    /// The middle.
    Centre,
    /// Right.
    East,
    /// Bottom left.
    SouthWest,
    /// Bottom.
    South,
    /// Bottom right.
    SouthEast,
}
