//! Short sums: pursuit (F16), PDU EW (F19), slow retreats (F23) and voluntary SIDS (F24).

use super::*;

const MINUS_A_SYSTEM: u32 = 7;
const MINUS_A_CAPITAL: u32 = 14;
const EW_A_PLANET: u32 = 4;
const POINTS_A_STEP: u32 = 4;

pub(in crate::desk) fn pursuit(case: &mut Case) -> Result<Finding> {
    let systems = case.facts.some("minus", POINTS)?;
    ensure(case.facts.flag("capital")? || systems.len() == 1, Refusal::OneSystem)?;
    let kept: u32 = systems.iter().map(|&points| points.min(MINUS_A_SYSTEM)).sum();
    let kept = kept.min(MINUS_A_CAPITAL);
    Ok(Finding::Pursuit { kept, lost: systems.iter().sum::<u32>() - kept })
}

pub(in crate::desk) fn pdu_ew(case: &mut Case) -> Result<Finding> {
    let planets = case.facts.some("battalions", FEW)?;
    Ok(Finding::PduEw { points: planets.into_iter().map(|count| count.min(EW_A_PLANET)).collect() })
}

pub(in crate::desk) fn slow_retreat(case: &mut Case) -> Result<Finding> {
    let pursuers = case.facts.need("escorts", FEW)?.min(case.facts.need("room", FEW)?);
    Ok(Finding::SlowRetreat { pursuers })
}

pub(in crate::desk) fn sids(case: &mut Case) -> Result<Finding> {
    let facts = &mut case.facts;
    let base = facts.or("base", OneOf(&[BATTLE_STATION, STARBASE, BASE_STATION]), "BATS")?;
    ensure(base == Place::BattleStation, Refusal::BattleStationOnly)?;
    let left = BATTLE_STATION_STEPS - facts.or("taken", Count(0, BATTLE_STATION_STEPS - 1), "0")?;
    let steps = facts.need("steps", Count(1, left))?;
    Ok(Finding::Sids { points: steps * POINTS_A_STEP, cripples: steps == left })
}
