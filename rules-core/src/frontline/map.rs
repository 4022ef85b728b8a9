//! The maps, and where each seat begins (R1 to R5).

use serde::{Deserialize, Serialize};

use crate::Hex;

/// The hexes that are in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Map {
    /// The number of the last column.
    pub columns: i32,
    /// The number of the last row.
    pub rows: i32,
    /// If the map is round, how far it reaches from its middle hex.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<u32>,
}

impl Default for Map {
    fn default() -> Self {
        Self { columns: 13, rows: 9, radius: None }
    }
}

impl Map {
    /// Whether `hex` is in play.
    pub fn contains(&self, hex: Hex) -> bool {
        let middle = Hex::new((self.columns + 1) / 2, (self.rows + 1) / 2);
        hex.column() <= self.columns
            && hex.row() <= self.rows
            && self.radius.zip(middle).is_none_or(|(radius, middle)| middle.distance(hex) <= radius)
    }

    /// Every hex in play, in number order.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        (1..=self.columns)
            .flat_map(|column| (1..=self.rows).filter_map(move |row| Hex::new(column, row)))
            .filter(|&hex| self.contains(hex))
    }
}
