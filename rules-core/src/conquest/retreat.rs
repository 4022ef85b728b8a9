//! Falling back from a star (C28).

use std::collections::BTreeSet;

use super::{Berth, Event, Hex, State, What};
use crate::Seat;

/// The next hex towards an own planet elsewhere or, with none, towards the old home.
fn refuge(state: &State, seat: Seat, hex: Hex) -> Option<Hex> {
    let mut havens: Vec<_> =
        state.planets_of(seat).map(|it| it.hex).filter(|&it| it != hex).collect();
    if havens.is_empty() {
        havens.extend(state.planets.get(&state.realm(seat)?.home).map(|home| home.hex));
    }
    hex.neighbours().min_by_key(|&next| (havens.iter().map(|&it| it.distance(next)).min(), next))
}

/// The fleets lose their routes and missions. A ship that cannot follow stays, in the star's guard.
pub(super) fn retreat(
    state: &mut State,
    seat: Seat,
    from: Hex,
    fleets: &BTreeSet<String>,
    beaten: bool,
    events: &mut Vec<Event>,
) {
    let Some(to) = refuge(state, seat, from) else { return };
    let Some(realm) = state.realms.get_mut(seat.index()) else { return };
    for name in fleets {
        let (stranded, able): (Vec<_>, Vec<_>) =
            realm.ships_of(name).partition(|ship| ship.needs_lift() && ship.carrier.is_none());
        let stranded: Vec<_> = stranded.into_iter().map(|ship| ship.name.clone()).collect();
        let leaves = !able.is_empty();
        let Some(fleet) = realm.fleets.get_mut(name).filter(|_| leaves) else { continue };
        (fleet.hex, fleet.mission) = (to, None);
        (fleet.route, fleet.deliveries, fleet.scans) = Default::default();
        for ship in &stranded {
            let guard = Berth::Fleet(realm.reserve(&state.board, from, false));
            realm.ships.entry(ship.clone()).and_modify(|ship| ship.berth = guard);
        }
        let fleet = name.clone();
        events.push(Event::private(seat, What::Retreated { fleet, from, to, beaten, stranded }));
    }
    realm.restow();
}
