//! Where hostile ships are likely to be, from where they were seen and where they were not.

use crate::Hex;
use crate::frontline::outlook::{Force, MARCH};
use crate::frontline::{Class, KnownBase, View};

/// The chance, in percent, that ships which lie at their base are still there after a turn.
pub(super) const STAYS: i64 = 80;
/// How likely ships that are out of sight are to be at their homeworld, at a lesser base or in open
/// space, if each of their other starbases counts 10.
const AT_HOME: i64 = 25;
const AT_STATION: i64 = 7;
const AT_LARGE: i64 = 10;
/// The same for a base at or next to which they were last seen.
const CLOSE_BY: i64 = 125;
/// The same for open space, if that is where they were last seen.
const STILL_AT_LARGE: i64 = 50;
/// An enemy that has not shown itself by this turn is ever less likely to be on its way.
const FIRST_BLOW: i64 = 4;

pub(super) struct Whereabouts {
    /// The hexes in which they may be, each with its chance in thousandths.
    pub haunts: Vec<(Hex, i64)>,
    /// The chance that they are somewhere else, in open space.
    pub at_large: i64,
}

impl Whereabouts {
    pub fn of(view: &View, force: &Force) -> Self {
        let bases = || view.empire.known_bases.iter().filter(|(_, base)| base.seat == force.empire);
        let last = force.seen.map(|(hex, _)| hex);
        let is_base = |hex: &Hex| bases().any(|(base, _)| base == hex);
        let is_on_map = |hex: &Hex| view.empire.contacts.iter().any(|seen| seen.hex == *hex);
        let still = last.filter(|hex| force.drift == 0 || is_base(hex) && is_on_map(hex));
        let stayed = still.map(|hex| {
            (hex, (0..force.drift.div_ceil(MARCH)).fold(1000, |chance, _| chance * STAYS / 100))
        });
        let moved = 1000 - stayed.map_or(0, |(_, chance)| chance);

        let home = view.empires.at(force.empire).home;
        let hidden = bases().map(|(&hex, _)| hex).filter(|hex| !view.watched.contains(hex));
        let hidden = hidden.filter(|&hex| force.distance_to(view, hex) == 0);
        let is_lesser = |base: &KnownBase| base.class != Class::Sb;
        let weight = |hex: Hex| match hex {
            _ if last.is_some_and(|last| last.distance(hex) <= 1) => CLOSE_BY,
            _ if Some(hex) == home => AT_HOME,
            _ if view.empire.known_bases.get(&hex).is_some_and(is_lesser) => AT_STATION,
            _ => 10,
        };
        let weights: Vec<_> = hidden.map(|hex| (hex, weight(hex))).collect();
        let open = match last {
            _ if force.drift == 0 && !weights.is_empty() => 0,
            Some(hex) if !is_base(&hex) => STILL_AT_LARGE,
            Some(_) => AT_LARGE,
            None => 1 + AT_LARGE * FIRST_BLOW / FIRST_BLOW.max(view.turn.number().into()),
        };
        let all = open + weights.iter().map(|(_, weight)| weight).sum::<i64>();
        let haunts = weights.into_iter().map(|(hex, weight)| (hex, moved * weight / all));
        Self {
            haunts: haunts.chain(stayed).filter(|(_, chance)| *chance > 0).collect(),
            at_large: moved * open / all,
        }
    }
}
