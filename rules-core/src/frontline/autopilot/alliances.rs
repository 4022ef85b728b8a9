//! Whom the autopilot declares ALLY for (R13). It cannot see who has declared for it, so it accepts
//! an alliance by keeping its own offer open to every empire that it would have.

use std::collections::BTreeSet;

use super::intel::Intel;
use crate::frontline::{Choice, Class};
use crate::{Seat, Skill};

/// In this many last turns it will not share its score with an ally that has lost its bases.
const LAST_TURNS: u32 = 9;
/// An ally with this many ships at its homeworld's door is taken to mean harm.
const THREATENING: u32 = 6;

/// The changes to its declarations.
pub(super) fn declarations(intel: &Intel) -> Vec<Choice> {
    let (view, declared) = (intel.view, &intel.view.empire.declared);
    let mut others = view.empires.playing();
    others.retain(|&seat| seat != view.seat);
    let allies: Vec<_> =
        others.iter().copied().filter(|it| view.empire.allies.contains(it)).collect();
    let wanted: BTreeSet<_> = if allies.is_empty() {
        offers(intel, &others)
    } else {
        allies.into_iter().filter(|&ally| keeps(intel, ally)).collect()
    };
    let change = |seat: Seat| match (wanted.contains(&seat), declared.contains(&seat)) {
        (true, false) => Some(Choice::Ally(view.empires.name(seat))),
        (false, true) => Some(Choice::Hostile(view.empires.name(seat))),
        _ => None,
    };
    others.into_iter().filter_map(change).collect()
}

/// An alliance shares the score (R85), so it wants one only when it is behind, unless it is the
/// gentle one. It offers peace to its two nearest neighbours, if that leaves somebody to fight.
fn offers(intel: &Intel, others: &[Seat]) -> BTreeSet<Seat> {
    let view = intel.view;
    if others.len() < 2 || intel.balance >= 0 && intel.skill == Skill::Strong {
        return BTreeSet::new();
    }
    let mut neighbours: Vec<_> = others.iter().copied().filter(|&it| keeps(intel, it)).collect();
    neighbours.sort_by_key(|&seat| Some(view.empires.at(seat).home?.distance(intel.home?)));
    neighbours.into_iter().take(2).collect()
}

fn keeps(intel: &Intel, ally: Seat) -> bool {
    let view = intel.view;
    let at_the_door = view.empire.contacts.iter().filter(|seen| {
        seen.empire == ally && intel.home.is_some_and(|home| home.distance(seen.hex) <= 1)
    });
    let threatens = at_the_door.map(|seen| seen.ships).sum::<u32>() >= THREATENING;
    let theirs =
        view.empire.known_bases.values().filter(|it| it.seat == ally && it.class != Class::Ground);
    let is_a_burden = intel.lead > 0 && theirs.count() + 2 <= intel.bases.len();
    !(threatens || is_a_burden && intel.turns_left <= LAST_TURNS)
}
