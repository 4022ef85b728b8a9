//! What the autopilot lays down. A ship scores what it cost (R85), so no dock should stand idle.

use std::cmp::Reverse;

use super::budget::Budget;
use super::intel::Intel;
use crate::Exact;
use crate::frontline::{Hull, HullOffer, Job, Order, Trait, View};

/// A scout, escort or tug must be launched this many turns before the end to be of use.
const USEFUL_LIFE: u32 = 6;

/// Builds the special ships that it lacks, then the warships that give most for their docks, and
/// then whatever else there is still time for.
pub(super) fn build(intel: &Intel, budget: &mut Budget) {
    let view = intel.view;
    let mut offers: Vec<_> = view.hulls.iter().filter(|it| it.turns <= intel.turns_left).collect();
    offers.retain(|offer| offer.hull.escorts_needed() == 0);
    let is_plain = |hull: &Hull| {
        let common =
            |special: &Trait| matches!(special, Trait::Cloak | Trait::Fast | Trait::Satellite);
        hull.is_warship() && !hull.is_slow() && hull.traits.iter().all(common)
    };
    offers.sort_by_cached_key(|offer| {
        let worth = offer.hull.economic_bpv + offer.hull.combat_bpv;
        (
            !is_plain(&offer.hull),
            Reverse(worth / Exact::from(offer.turns * offer.spaces).max(Exact::whole(1))),
        )
    });
    let special = |need: Trait| {
        let fitting = offers.iter().filter(|it| it.hull.has(need) && it.hull.is_warship());
        let in_time = fitting.filter(|offer| offer.turns + USEFUL_LIFE <= intel.turns_left);
        in_time.min_by_key(|offer| (offer.hull.traits.len(), offer.turns)).copied()
    };
    let mut needs: Vec<_> = needs(view).into_iter().filter_map(special).collect();
    // A hull that is put off has first call on the largest docks (R74).
    let largest = if view.empire.projects.iter().any(|it| it.from > view.turn) { 3 } else { 2 };
    for yard in &view.yards {
        let mut free = yard.free;
        let mut lay_down = |offer: &HullOffer| {
            let dock = (largest..=offer.dock).rev().find(|&dock| free.spaces(dock) >= offer.spaces);
            let Some(spaces) = dock.and_then(|dock| free.of(dock)) else { return false };
            let affords = budget.commit(offer.price, offer.turns);
            if affords {
                *spaces -= offer.spaces;
                let (hull, yard) = (offer.hull.designation.clone(), Some(yard.name.clone()));
                budget.orders.push(Order::Build { hull, name: None, yard });
            }
            affords
        };
        needs.retain(|offer| !lay_down(offer));
        let has_time_for_warships = offers.first().is_some_and(|offer| is_plain(&offer.hull));
        for offer in offers.iter().filter(|it| is_plain(&it.hull) || !has_time_for_warships) {
            while offer.spaces > 0 && lay_down(offer) {}
        }
    }
}

/// One entry for each special ship that it lacks, counting those on the slips.
fn needs(view: &View) -> Vec<Trait> {
    let building = view.empire.projects.iter().filter_map(|project| match &project.job {
        Job::Ship { hull, .. } => view.catalogue.hull(view.summary(view.seat)?, hull),
        _ => None,
    });
    let hulls: Vec<_> = view.units.iter().map(|unit| unit.hull.clone()).chain(building).collect();
    let escorts = hulls.iter().map(|hull| hull.escorts_needed() as usize).sum();
    let tugs = usize::from(hulls.iter().all(|hull| hull.hangar == 0));
    let lacking = |(special, wanted): (Trait, usize)| {
        let has = hulls.iter().filter(|hull| hull.has(special)).count();
        std::iter::repeat_n(special, wanted.saturating_sub(has))
    };
    [(Trait::Escort, escorts), (Trait::Scout, 1), (Trait::Tug, tugs)]
        .into_iter()
        .flat_map(lacking)
        .collect()
}
