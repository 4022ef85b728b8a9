//! Who is told of an event.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// Who is told of an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// Everybody.
    All,
    /// The one empire that it befell.
    Seat(Seat),
    /// The parties to it; with none, only the referee.
    Seats(Vec<Seat>),
}

impl Audience {
    pub(crate) fn includes(&self, seat: Seat) -> bool {
        match self {
            Self::All => true,
            Self::Seat(only) => *only == seat,
            Self::Seats(seats) => seats.contains(&seat),
        }
    }
}
