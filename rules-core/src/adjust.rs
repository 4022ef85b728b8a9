//! How the referee changes a figure.

use serde::{Deserialize, Serialize};

/// A change to a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Adjust {
    /// Adds this much.
    Add(u32),
    /// Takes this much away.
    Take(u32),
    /// Makes it this much.
    Set(u32),
}
