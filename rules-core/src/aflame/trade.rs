//! Making, answering and carrying out offers (A38).

use super::naming::{self, Register};
use super::retreat::{self, Fallen, Haste};
use super::{
    Duty, Event, Loss, Lot, Offer, OfferName, Origin, Realm, Reason, Sort, State, Terms, Tier,
    TradeStep, Unit, Ware, What, launch,
};
use crate::{Seat, names};

const MOST_OFFERS: usize = 20;
/// The most ships, systems or promises on one side of an offer.
const MOST_ITEMS: usize = 50;

/// Tells an offer's two empires.
pub(super) fn told(state: &State, offer: Offer, step: TradeStep) -> Event {
    let parties = [&offer.from, &offer.to].map(|empire| state.seat_of(empire));
    Event::shared(parties.into_iter().flatten(), What::Trade { offer: Box::new(offer), step })
}

pub(super) fn offer(
    state: &mut State,
    seat: Seat,
    to: &str,
    give: Terms,
    get: Terms,
) -> Result<Event, Reason> {
    let (partner, from) = (state.empire(to)?, state.name(seat));
    if partner == seat {
        return Err(Reason::Yourself { name: from });
    }
    if give == Terms::default() && get == Terms::default() {
        return Err(Reason::EmptyOffer);
    }
    if state.offers.iter().filter(|offer| offer.from == from).count() >= MOST_OFFERS {
        return Err(Reason::TooManyOffers { most: MOST_OFFERS });
    }
    let (mut give, get) = (lot(state, seat, give)?, lot(state, partner, get)?);
    vouch(state.realm(seat).ok_or(Reason::NotPlaying)?, &mut give)?;
    let (to, mut number) = (state.name(partner), 0);
    for (own, other) in [(seat, &to), (partner, &from)] {
        if let Some(realm) = state.realm_mut(own) {
            let last = realm.offers_with.entry(other.clone()).or_default();
            *last = last.saturating_add(1);
            number = *last;
        }
    }
    let offer = Offer { number, from, to, give, get, accepted: false, lapses: state.turn.next() };
    state.offers.push(offer.clone());
    Ok(told(state, offer, TradeStep::Offered))
}

pub(super) fn accept(state: &mut State, seat: Seat, name: &OfferName) -> Result<Event, Reason> {
    let mut offer = take(state, seat, name)?;
    let realm = state.realm(seat).filter(|realm| realm.name == offer.to).ok_or(Reason::OwnOffer)?;
    vouch(realm, &mut offer.get)?;
    offer.accepted = true;
    state.offers.push(offer.clone());
    Ok(told(state, offer, TradeStep::Accepted))
}

pub(super) fn cancel(state: &mut State, seat: Seat, name: &OfferName) -> Result<Event, Reason> {
    let offer = take(state, seat, name)?;
    Ok(told(state, offer, TradeStep::Cancelled { by: state.name(seat) }))
}

/// Runs the accepted offers, all or nothing, and drops those whose time is up.
pub(super) fn settle(state: &mut State, events: &mut Vec<Event>) {
    let mut offers = std::mem::take(&mut state.offers);
    offers
        .sort_by_key(|offer| (offer.number, state.seat_of(&offer.from), state.seat_of(&offer.to)));
    for offer in offers {
        if offer.accepted {
            let done = exchange(state, &offer, events).is_some();
            events.push(told(
                state,
                offer.clone(),
                if done { TradeStep::Completed } else { TradeStep::Failed },
            ));
            if done {
                continue;
            }
        }
        if offer.lapses <= state.turn {
            events.push(told(state, offer, TradeStep::Lapsed));
        } else {
            state.offers.push(offer);
        }
    }
}

/// Hands over a system and its base. Its ships are left for `retreat::leave`.
pub(super) fn cede(
    state: &mut State,
    name: &str,
    to: Seat,
    how: Origin,
    fallen: &mut Fallen,
    events: &mut Vec<Event>,
) -> Option<()> {
    let system = state.systems.get_mut(name)?;
    let (from, tier) = (
        std::mem::replace(&mut system.owner, to),
        std::mem::replace(&mut system.tier, Tier::Border),
    );
    fallen.insert(name.to_owned(), (from, tier));
    events.push(Event::public(What::Ceded {
        system: name.to_owned(),
        from: state.name(from),
        to: state.name(to),
    }));
    let realm = state.realm_mut(from)?;
    realm.lost_home |= tier == Tier::Home;
    let base = realm.units.values().find(|unit| unit.is_base() && unit.system == name)?.clone();
    realm.units.remove(&base.name);
    let why = if how == Origin::Traded { Loss::Traded } else { Loss::Amendment };
    events.push(Event::private(from, What::Lost { unit: base.glimpse(), why }));
    events.extend(launch::enlist(state, to, base, how));
    Some(())
}

/// Sorts the names in an offer into systems and ships. Nothing here looks at the ships, which
/// may be the other empire's secret.
fn lot(state: &State, giver: Seat, terms: Terms) -> Result<Lot, Reason> {
    if terms.names.len().max(terms.promises.len()) > MOST_ITEMS {
        return Err(Reason::OutOfRange { least: 0, most: MOST_ITEMS as u32 });
    }
    let lands = state.lands(giver);
    let systems = Register::new(lands.0.keys());
    let mut lot = Lot { points: terms.points, promises: terms.promises, ..Lot::default() };
    for name in terms.names {
        match systems.spelling(&name).cloned() {
            Some(name) if lands.tier(&name) != Some(Tier::Border) => {
                return Err(Reason::Untradable { name });
            }
            Some(name) => lot.systems.push(name),
            None => {
                naming::well_formed(&name)?;
                lot.ships.push(Ware { name, hull: None, frame: false });
            }
        }
    }
    lot.systems.sort();
    lot.systems.dedup();
    Ok(lot)
}

/// Finds the ships of an empire's own lot, and shows the other side what they are.
fn vouch(realm: &Realm, lot: &mut Lot) -> Result<(), Reason> {
    let register = Register::new(realm.units.keys());
    for ware in &mut lot.ships {
        let name = register.require(Sort::ShipOrSystem, &ware.name)?.clone();
        let Some(unit) = realm.units.get(&name).filter(|unit| !unit.is_base()) else {
            return Err(Reason::Untradable { name });
        };
        *ware = Ware { name, hull: Some(unit.hull.designation.clone()), frame: unit.frame };
    }
    lot.ships.sort_by(|a, b| a.name.cmp(&b.name));
    lot.ships.dedup();
    Ok(())
}

/// Takes out one of a seat's offers that has not been accepted.
fn take(state: &mut State, seat: Seat, name: &OfferName) -> Result<Offer, Reason> {
    let (own, number) = (state.name(seat), name.number);
    let named = name.empire.as_deref().map(|typed| state.empire(typed)).transpose()?;
    let named = named.map(|seat| names::key(&state.name(seat)));
    let partner =
        |offer: &Offer| if offer.from == own { offer.to.clone() } else { offer.from.clone() };
    let mut found: Vec<_> = state.offers.iter().enumerate().collect();
    found.retain(|(_, offer)| offer.number == number && (offer.from == own || offer.to == own));
    found.retain(|(_, offer)| named.as_ref().is_none_or(|it| *it == names::key(&partner(offer))));
    match found[..] {
        [] => Err(Reason::NoSuchOffer { number }),
        [(_, offer)] if offer.accepted => Err(Reason::AlreadyAccepted),
        [(at, _)] => Ok(state.offers.remove(at)),
        _ => Err(Reason::WhichOffer {
            number,
            empires: found.iter().map(|(_, it)| partner(it)).collect(),
        }),
    }
}

/// Whether an empire has all that it promised, as it was shown, and would keep a system.
fn can_deliver(state: &State, seat: Seat, lot: &Lot, in_return: &Lot) -> bool {
    let (Some(realm), lands) = (state.realm(seat), state.lands(seat)) else { return false };
    let as_shown = |ware: &Ware| {
        realm.units.get(&ware.name).is_some_and(|unit| {
            Some(&unit.hull.designation) == ware.hull.as_ref() && (ware.frame || !unit.frame)
        })
    };
    realm.treasury >= lot.points
        && lot.ships.iter().all(as_shown)
        && lot.systems.iter().all(|system| lands.tier(system) == Some(Tier::Border))
        && lands.0.len() + in_return.systems.len() > lot.systems.len()
}

fn exchange(state: &mut State, offer: &Offer, events: &mut Vec<Event>) -> Option<()> {
    let (from, to) = (state.seat_of(&offer.from)?, state.seat_of(&offer.to)?);
    if !can_deliver(state, from, &offer.give, &offer.get)
        || !can_deliver(state, to, &offer.get, &offer.give)
    {
        return None;
    }
    let (mut cargo, mut fallen) = (Vec::new(), Fallen::new());
    let halves = [(from, to, &offer.give, &offer.get), (to, from, &offer.get, &offer.give)];
    for (seller, buyer, lot, in_return) in halves {
        let realm = state.realm_mut(seller)?;
        realm.treasury = (realm.treasury - lot.points).saturating_add(in_return.points);
        for unit in lot.ships.iter().filter_map(|ware| realm.units.remove(&ware.name)) {
            events.push(Event::private(
                seller,
                What::Lost { unit: unit.glimpse(), why: Loss::Traded },
            ));
            cargo.push((buyer, unit));
        }
    }
    for (_, buyer, lot, _) in halves {
        for system in &lot.systems {
            cede(state, system, buyer, Origin::Traded, &mut fallen, events);
        }
    }
    retreat::leave(state, &fallen, Haste::Orderly, events);
    for (buyer, unit) in cargo {
        let system = state.lands(buyer).outward().next()?.clone();
        let unit = Unit { system, duty: Duty::Defend, ..unit };
        events.extend(launch::enlist(state, buyer, unit, Origin::Traded));
    }
    Some(())
}
