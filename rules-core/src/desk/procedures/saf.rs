//! Special attack forces against bases (F5) and planets (F6).

use super::*;

const DISRUPTION_COST: u32 = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::desk) struct Assault {
    /// The die less any shift.
    roll: u32,
    tried: bool,
    /// If so, the defender's directed attack is spent.
    disrupted: bool,
    points_left: u32,
    /// SIDS, or PDUs destroyed.
    hits: u32,
    pdus_left: Option<u32>,
}

pub(in crate::desk) fn vet(choices: &mut Sheet) -> Result<()> {
    choices.flag("disrupt").map(drop)
}

pub(in crate::desk) fn run(case: &mut Case) -> Result<Finding> {
    let facts = &mut case.facts;
    let target =
        facts.need("target", OneOf(&[BASE, STARBASE, BATTLE_STATION, BASE_STATION, PLANET]))?;
    let (points, ew) = (facts.need("points", POINTS)?, adverse_ew(facts)?);
    let (pdus, hindered) = if target == Place::Planet {
        (Some(facts.need("pdus", Count(1, 99))?), facts.or("monitors", Monitors, "0")? > 0)
    } else {
        (None, ew > 0)
    };
    let tried = case.choices.flag("disrupt")?;
    let disrupted = tried && points >= DISRUPTION_COST;

    let roll = case.dice.d6() - u32::from(hindered);
    let band = roll.saturating_sub(1) / 2;
    let hits = if disrupted { band } else { band + 2 }.min(pdus.unwrap_or(u32::MAX));
    let points_left = if disrupted { points - DISRUPTION_COST } else { points };
    let pdus_left = pdus.map(|pdus| pdus - hits);
    Ok(Finding::Saf(Assault { roll, tried, disrupted, points_left, hits, pdus_left }))
}

/// A count of monitors, for which yes or no will do.
struct Monitors;

impl Kind for Monitors {
    type Value = u32;

    fn read(&self, text: &str) -> Option<(u32, String)> {
        FEW.read(YesNo.read(text).map_or(text, |(any, _)| if any { "1" } else { "0" }))
    }

    fn wanted(&self) -> Wanted {
        FEW.wanted()
    }
}
