//! Carriers' escorts and motherships' satellites (R23, R83).

use std::collections::BTreeMap;

use super::{Trait, Unit, UnitId};

/// The carrier of each escort among `ships`, and the carriers that have too few.
pub(super) fn assign(ships: &[&Unit]) -> (BTreeMap<UnitId, UnitId>, Vec<UnitId>) {
    let mut free: Vec<UnitId> =
        ships.iter().rev().filter(|ship| ship.hull.has(Trait::Escort)).map(|s| s.id).collect();
    let (mut carriers, mut short) = (BTreeMap::new(), Vec::new());
    let mut give = |carrier: &Unit, free: &mut Vec<UnitId>| {
        let rest = free.len().saturating_sub(carrier.hull.escorts_needed() as usize);
        carriers.extend(free.drain(rest..).map(|escort| (escort, carrier.id)));
    };
    for &carrier in ships.iter().filter(|ship| ship.hull.escorts_needed() > 0) {
        if free.len() >= carrier.hull.escorts_needed() as usize {
            give(carrier, &mut free);
        } else {
            short.push(carrier);
        }
    }
    short.iter().for_each(|carrier| give(carrier, &mut free));
    (carriers, short.iter().map(|carrier| carrier.id).collect())
}

/// The mothership of each satellite among `ships` for which there is a hangar.
pub(super) fn stow_satellites(ships: &[&Unit]) -> BTreeMap<UnitId, UnitId> {
    let hangars = ships.iter().filter(|ship| !ship.hull.has(Trait::Satellite));
    let hangars = hangars.flat_map(|ship| std::iter::repeat_n(ship.id, ship.hull.hangar as usize));
    let satellites = ships.iter().filter(|ship| ship.hull.has(Trait::Satellite));
    satellites.map(|satellite| satellite.id).zip(hangars).collect()
}
