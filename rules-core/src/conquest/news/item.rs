//! What the bulletin can say.

use serde::{Deserialize, Serialize};

use crate::conquest::{Colour, Track};
use crate::leak::{Leak, one_band_off};

/// One item of news. Those up to `Countdown` are public and true; the rest are rumours, in which
/// an empire of `None` is one that nobody could name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Item {
    /// The game has ended.
    WarOver {
        /// Who won.
        winners: Vec<String>,
        /// Every empire with its victory points and population, best first.
        scores: Vec<(String, u32, u32)>,
    },
    /// An empire has lost its last people.
    Eliminated {
        /// The empire.
        empire: String,
    },
    /// A planet has changed hands.
    Conquered {
        /// Its star.
        star: String,
        /// Its old owner.
        from: String,
        /// Its new one.
        by: String,
        /// Whether it was the old owner's homeworld.
        home: bool,
    },
    /// Nuclear weapons have ruined a planet.
    Ravaged {
        /// Its star.
        star: String,
    },
    /// The turn ended with an economic phase.
    Census,
    /// The end of the war is near.
    Countdown {
        /// The turns still to play.
        turns: u32,
    },
    /// Troops have fought for a planet.
    Invasion {
        /// Its star.
        star: String,
        /// The attacker.
        empire: Option<String>,
        /// The defender.
        against: String,
    },
    /// Ships have fought.
    Battle {
        /// Where.
        star: String,
        /// The attacker.
        empire: Option<String>,
        /// The defender.
        against: String,
        /// The attacker's ships.
        size: Band,
    },
    /// Two empires have become allies.
    Alliance {
        /// One of them.
        empire: Option<String>,
        /// The other.
        with: String,
    },
    /// A technology has advanced.
    Research {
        /// Whose.
        empire: Option<String>,
        /// Which.
        track: Track,
    },
    /// A colony has been founded.
    Colony {
        /// By whom.
        empire: Option<String>,
        /// The colour of its star.
        colour: Colour,
    },
    /// Ships have been destroyed in battle.
    Losses {
        /// Whose.
        empire: Option<String>,
        /// How many.
        size: Band,
    },
    /// An OGRE has been completed.
    Ogre {
        /// Whose.
        empire: Option<String>,
    },
    /// An explorer has been lost.
    Overdue {
        /// Whose.
        empire: Option<String>,
    },
    /// An armed ship has been completed.
    Launch {
        /// Whose.
        empire: Option<String>,
        /// The mass of the turn's heaviest.
        size: Band,
    },
    /// Troops have been raised.
    Levy {
        /// By whom.
        empire: Option<String>,
        /// What they cost.
        size: Band,
    },
    /// Industry has been built.
    Boom {
        /// By whom.
        empire: Option<String>,
        /// How much.
        size: Band,
    },
    /// A survey has found a terran planet.
    Eden {
        /// Whose survey.
        empire: Option<String>,
        /// The colour of its star.
        colour: Colour,
    },
}

/// A figure, blurred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Band {
    /// The lowest.
    Small,
    /// The middle one.
    Medium,
    /// The highest.
    Large,
}

impl Band {
    /// The band of `figure`, given where the upper two begin.
    pub(super) fn of(figure: u32, [medium, large]: [u32; 2]) -> Self {
        match figure {
            _ if figure >= large => Self::Large,
            _ if figure >= medium => Self::Medium,
            _ => Self::Small,
        }
    }
}

impl Item {
    /// The empire that a rumour is about.
    fn subject(&mut self) -> Option<&mut Option<String>> {
        match self {
            Self::Invasion { empire, .. }
            | Self::Battle { empire, .. }
            | Self::Alliance { empire, .. }
            | Self::Research { empire, .. }
            | Self::Colony { empire, .. }
            | Self::Losses { empire, .. }
            | Self::Ogre { empire }
            | Self::Overdue { empire }
            | Self::Launch { empire, .. }
            | Self::Levy { empire, .. }
            | Self::Boom { empire, .. }
            | Self::Eden { empire, .. } => Some(empire),
            _ => None,
        }
    }
}

impl Leak for Item {
    fn exaggerated(&self) -> Self {
        let mut told = self.clone();
        if let Self::Battle { size, .. }
        | Self::Losses { size, .. }
        | Self::Launch { size, .. }
        | Self::Levy { size, .. }
        | Self::Boom { size, .. } = &mut told
        {
            *size = one_band_off(&[Band::Small, Band::Medium, Band::Large], *size);
        }
        told
    }

    fn names(&self, empire: &str) -> bool {
        match self {
            Self::Invasion { against: other, .. }
            | Self::Battle { against: other, .. }
            | Self::Alliance { with: other, .. }
                if other == empire =>
            {
                true
            }
            _ => self.clone().subject().is_some_and(|it| it.as_deref() == Some(empire)),
        }
    }

    fn blamed_on(&self, other: Option<&str>) -> Self {
        let mut told = self.clone();
        if let Some(subject) = told.subject() {
            *subject = other.map(str::to_owned);
        }
        told
    }
}
