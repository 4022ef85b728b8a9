//! A pair of SWACs on one mission (F12).

use super::*;

pub(in crate::desk) fn run(case: &mut Case) -> Result<Finding> {
    let missions =
        OneOf(&[((), &["wild", "going wild"]), ((), &["disruption", "bombardment disruption"])]);
    case.facts.maybe("mission", missions)?;
    ensure(case.facts.need("swacs", FEW)? == 2, Refusal::NotAPair)?;
    let lost = match case.dice.d6() {
        1 => 2,
        2..=3 => 1,
        _ => 0,
    };
    Ok(Finding::Swac { lost })
}
