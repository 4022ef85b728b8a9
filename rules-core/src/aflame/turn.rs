//! The sequence of a turn (A6).

use std::collections::{BTreeMap, BTreeSet};

use super::battle::{self, Contest};
use super::lands::Lands;
use super::pending::{Book, Pending, Wait};
use super::{
    Aflame, Claim, Event, Order, State, View, What, assault, auction, check, defence, deploy,
    ending, exploration, income, launch, monsters, movement, raids, retreat, trade,
};
use crate::{Advance, Dice, Line, Seat, Settlement};

impl State {
    /// Ends every duty that does not outlast a turn or an amendment.
    pub(super) fn stand_down(&mut self) {
        for (seat, realm) in Seat::first(self.realms.len()).zip(&mut self.realms) {
            let lands = Lands::new(&self.systems, seat);
            movement::stand_down(&lands, &mut realm.units);
            let (policy, units) = (&mut realm.policy, &realm.units);
            policy.reserves_for.retain(|system, _| lands.tier(system).is_some());
            policy
                .withdraw_for
                .retain(|it, _| units.contains_key(it) || self.systems.contains_key(it));
            realm.sightings.retain(|system, _| lands.tier(system).is_none());
        }
    }
}

pub(super) fn advance(
    mut state: State,
    filed: &BTreeMap<Seat, Vec<Line<Order>>>,
    dice: &mut Dice,
) -> Advance<Aflame> {
    let mut events = Vec::new();
    if state.outcome.is_some() {
        return Advance { state, events, waiting: None };
    }
    let accepted = |seat: Seat| {
        let lines = filed
            .get(&seat)
            .map(|lines| check::check(&View::new(&state, &[], seat), lines).accepted);
        (seat, lines.into_iter().flatten().map(|line| line.value).collect())
    };
    let mut filings: Vec<(Seat, Vec<Order>)> = state.acting().into_iter().map(accepted).collect();
    adopt_policies(&mut state, &filings, &mut events);
    if state.turn.number() == 0 {
        filings.sort_by_key(|(seat, _)| *seat);
        deploy::deploy(&mut state, &filings, &mut events);
        state.turn = state.turn.next();
        return Advance { state, events, waiting: None };
    }

    state.pending.books = vec![Book::default(); state.realms.len()];
    for (seat, orders) in &filings {
        let scuttled =
            state.realm_mut(*seat).map(|realm| movement::scuttle(&mut realm.units, orders));
        events.extend(scuttled.into_iter().flatten().map(|what| Event::private(*seat, what)));
        launch::spend(&mut state, *seat, orders, &mut events);
    }
    auction::hold(&mut state, &filings, &mut events, dice);
    for (seat, orders) in &filings {
        sail(&mut state, *seat, orders, &mut events);
        raids::set_out(&mut state, *seat, orders, &mut events);
    }
    assault::set_out(&mut state, &filings, &mut events);
    monsters::wander(&mut state, &mut events, dice);
    let invaded: BTreeSet<_> = state.pending.assaults.iter().filter_map(Contest::system).collect();
    (state.pending.contests, state.pending.haunts) = monsters::contests(&state, &mut events, dice)
        .into_iter()
        .partition(|contest| contest.system().is_some_and(|system| invaded.contains(system)));
    state.pending.wait = Some(Wait::Monsters);
    match battle::due(&state) {
        due if due.is_empty() => resume(state, events, &BTreeMap::new(), dice),
        due => Advance { state, events, waiting: Some(due) },
    }
}

pub(super) fn resume(
    mut state: State,
    mut events: Vec<Event>,
    settled: &BTreeMap<String, Settlement<Claim>>,
    dice: &mut Dice,
) -> Advance<Aflame> {
    let Some(wait) = state.pending.wait else { return Advance { state, events, waiting: None } };
    let fallen = battle::fight_all(&mut state, settled, &mut events, dice);
    if wait == Wait::Monsters {
        let (assaults, called) = defence::contests(&mut state, &mut events, dice);
        let mut contests = std::mem::take(&mut state.pending.haunts);
        contests.extend(assaults);
        contests.extend(raids::contests(&mut state, called, &mut events, dice));
        contests.extend(exploration::contests(&mut state, &mut events, dice));
        battle::name_apart(&mut contests);
        (state.pending.contests, state.pending.wait) = (contests, Some(Wait::Battles));
        return Advance { waiting: Some(battle::due(&state)), state, events };
    }
    exploration::claim(&mut state, &mut events);
    retreat::leave(&mut state, &fallen, retreat::Haste::Rout, &mut events);
    launch::launch(&mut state, &mut events);
    income::collect(&mut state, &mut events);
    trade::settle(&mut state, &mut events);
    state.pending = Pending::default();
    state.stand_down();
    let last = state.turn >= state.last_turn;
    ending::review(&mut state, last, &mut events);
    state.turn = state.turn.next();
    Advance { state, events, waiting: None }
}

/// Standing orders take effect at once, so an alliance can be broken and the ally attacked in
/// one turn (A24).
fn adopt_policies(state: &mut State, filings: &[(Seat, Vec<Order>)], events: &mut Vec<Event>) {
    let pairs = filings.iter().flat_map(|(a, _)| filings.iter().map(move |(b, _)| (*a, *b)));
    let before: Vec<_> =
        pairs.filter(|(a, b)| a < b).map(|(a, b)| (a, b, state.allied(a, b))).collect();
    for (seat, orders) in filings {
        if let Some(realm) = state.realm_mut(*seat) {
            orders.iter().for_each(|order| realm.policy.adopt(order));
        }
    }
    for (a, b, was) in before.into_iter().filter(|&(a, b, was)| state.allied(a, b) != was) {
        let empires = [state.name(a), state.name(b)];
        events.push(Event::shared([a, b], What::Alliance { empires, formed: !was }));
    }
}

fn sail(state: &mut State, seat: Seat, orders: &[Order], events: &mut Vec<Event>) -> Option<()> {
    let lands = state.lands(seat);
    let (moves, docked) = movement::sail(&lands, &mut state.realm_mut(seat)?.units, orders);
    events.extend(moves.into_iter().map(|what| Event::private(seat, what)));
    state.book(seat)?.docked = docked;
    Some(())
}
