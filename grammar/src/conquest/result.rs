//! Battle results.

use admiralty_rules::Line;
use admiralty_rules::conquest::{Briefing, Claim};

use crate::Parsed;

pub(super) fn parse(_: &[Line<String>]) -> Parsed<Claim> {
    Parsed { lines: Vec::new(), unparseable: Vec::new() }
}

pub(super) fn print(_: &[Claim]) -> String {
    String::new()
}

pub(super) fn blank(_: &Briefing) -> String {
    String::new()
}
