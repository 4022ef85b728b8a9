//! The combat coefficient (F14).

use super::*;
use crate::desk::kinds::Modifier;

const INTENSITY: Count = Count(1, 4);

/// One side's fire.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::desk) struct Fire {
    asker: bool,
    potential: u32,
    die: u32,
    /// The die with its modifier, held to 1-6.
    roll: u32,
    percent: u32,
    damage: u32,
}

pub(in crate::desk) fn vet(choices: &mut Sheet) -> Result<()> {
    choices.maybe("intensity", INTENSITY).map(drop)
}

pub(in crate::desk) fn run(case: &mut Case) -> Result<Finding> {
    let facts = &mut case.facts;
    let mut side = |asker, potential, modifier| -> Result<_> {
        Ok((asker, facts.need(potential, POINTS)?, facts.or(modifier, Modifier(6), "0")?))
    };
    let mut sides =
        [side(true, "potential", "modifier")?, side(false, "enemy-potential", "enemy-modifier")?];
    if !facts.or("phasing", YesNo, "yes")? {
        sides.reverse();
    }
    // Only a rehearsal lacks the opponent's.
    let theirs = case.choices.maybe("intensity", INTENSITY)?.unwrap_or(INTENSITY.0);
    let intensity = facts.need("intensity", INTENSITY)? + theirs;

    let sides = sides.map(|(asker, potential, modifier)| {
        let die = case.dice.d6();
        let roll = die.saturating_add_signed(modifier).clamp(1, 6);
        let percent = 5 * ((intensity + roll + 3) / 2);
        Fire { asker, potential, die, roll, percent, damage: (potential * percent + 50) / 100 }
    });
    Ok(Finding::Coefficient { intensity, sides })
}
