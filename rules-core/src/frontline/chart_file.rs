//! A group's own ship chart.

use super::Hull;
use crate::{Chart, InputError};

/// One row of a ship chart.
pub type ChartRow = Hull;

pub(super) fn read(_text: &str) -> Result<Chart<ChartRow>, InputError> {
    Err(InputError::new("ship charts cannot be read yet"))
}

/// The hulls that a chart adds to the game.
pub(super) fn hulls(text: &str) -> Result<Vec<Hull>, InputError> {
    Ok(read(text)?.rows)
}
