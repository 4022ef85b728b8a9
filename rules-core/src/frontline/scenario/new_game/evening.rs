//! Evening out the usual starting forces, which the campaign leaves to the moderator (R6).

use std::collections::BTreeMap;

use super::forces::{in_service, satellite, smallest_mothership};
use crate::frontline::{Design, Race, State, Trait};
use crate::{Exact, Seat};

/// The most ships that are added, moved up or deleted, however uneven a group's chart is.
const MOST_CHANGES: usize = 40;
/// What each point of the best command rating is worth (docs/development/balance.md).
const PLACE_IN_LINE: Exact = Exact::whole(100);

/// The BPV that a race needs besides, to win as often as the others (docs/development/balance.md).
fn allowance(race: Option<Race>) -> i64 {
    match race {
        // Their lesser bases leave them behind in the score (R83).
        Some(Race::Andromedan) => 700,
        Some(Race::Tholian) => 75,
        Some(Race::Hydran) => 100,
        _ => 0,
    }
}

/// Brings each force as near to the richest as whole ships allow. The Andromedans' is of another
/// kind, so it is fitted to the others and never they to it.
pub(super) fn even_out(state: &mut State, forces: &mut BTreeMap<Seat, Vec<Design>>) {
    for (_, summary) in state.summaries.seats_mut().filter(|(seat, _)| forces.contains_key(seat)) {
        summary.allowance = allowance(summary.race);
    }
    let is_usual = |seat| state.race(seat) != Some(Race::Andromedan);
    let totals = forces.iter().map(|(&seat, hulls)| (is_usual(seat), total(hulls)));
    let Some((_, standard)) = totals.max() else { return };
    let most_ships = forces.values().map(Vec::len).max().unwrap_or(0);
    for (&seat, hulls) in forces {
        let allowance = Exact::whole(state.summaries.at(seat).allowance);
        let is_outnumbered = hulls.len() < most_ships;
        fit_motherships(state, seat, hulls, standard + allowance);
        let mut short = standard + allowance - total(hulls);
        let [heavy, light, destroyer, frigate] =
            ["CA", "CL", "DD", "FF"].map(|it| in_service(state, seat, it));
        // A satellite is not moved up to a mothership.
        let above_destroyer = light.clone().filter(|hull| hull.hangar == 0).or(destroyer.clone());
        // Only so many ships fight at once (R52), so a better ship helps more than another one.
        let changes = [
            (Some(&light), &heavy),
            (Some(&destroyer), &above_destroyer),
            (Some(&frigate), &destroyer),
            (None, &frigate),
        ];
        let changes = changes.map(|(old, new)| (old.and_then(Option::as_ref), new.as_ref()));
        let deletions = [&frigate, &destroyer].map(|old| (old.as_ref(), None));
        for _ in 0..MOST_CHANGES {
            let helps = |&(old, new): &(Option<&Design>, Option<&Design>)| {
                let [less, more] = [old, new].map(|it| it.map_or(Exact::ZERO, worth));
                let gain = more - less;
                let at = old.map(|old| hulls.iter().rposition(|hull| hull == old));
                let fits =
                    Exact::ZERO < gain && gain <= short || short <= gain && gain < Exact::ZERO;
                (fits && at != Some(None)).then(|| (at.flatten(), new.cloned(), gain))
            };
            let Some((at, new, gain)) = changes.iter().chain(&deletions).find_map(helps) else {
                break;
            };
            short -= gain;
            hulls.splice(at.map_or(hulls.len()..hulls.len(), |at| at..at + 1), new);
        }
        hulls.extend(frigate.clone().filter(|_| is_outnumbered));
    }
}

/// A satellite needs a hangar, so a large difference is made up in motherships, each with its
/// satellites (R83).
fn fit_motherships(state: &State, seat: Seat, hulls: &mut Vec<Design>, goal: Exact) {
    let Some(smallest) = smallest_mothership(state, seat) else { return };
    let satellite = satellite(state, seat);
    let group = |mothership: &Design| -> Vec<Design> {
        let satellites = std::iter::repeat_n(satellite.clone(), mothership.hangar as usize);
        satellites.flatten().chain([mothership.clone()]).collect()
    };
    for _ in 0..MOST_CHANGES {
        let more = [hulls.clone(), group(&smallest)].concat();
        let mut fewer = hulls.clone();
        for hull in hulls.iter().rfind(|hull| hull.hangar > 0).map(group).unwrap_or_default() {
            fewer.iter().rposition(|it| *it == hull).map(|at| fewer.remove(at));
        }
        if total(&more) <= goal {
            *hulls = more;
        } else if total(&fewer) >= goal {
            *hulls = fewer;
        } else {
            break;
        }
    }
}

fn total(hulls: &[Design]) -> Exact {
    let command = hulls.iter().map(|hull| hull.command).max().unwrap_or(0);
    hulls.iter().map(worth).sum::<Exact>() + PLACE_IN_LINE * command.into()
}

/// The mean of what a hull scores and what it fights as. An escort counts nothing, as it takes a
/// better ship's place in the line (R52).
fn worth(hull: &Design) -> Exact {
    if hull.has(Trait::Escort) {
        return Exact::ZERO;
    }
    (hull.economic_bpv + hull.combat_bpv) / Exact::whole(2)
}
