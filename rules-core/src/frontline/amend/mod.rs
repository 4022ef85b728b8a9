//! What the referee does between turns.

mod empire;
mod unit;

use std::fmt::Display;

use super::names::{self, Taken};
use super::scenario::Scenario;
use super::{
    Adjust, Amendment, Class, Design, Event, Good, Reason, Request, Slip, Sort, State, Store,
    UnitId, What, chart_file, turn, victory,
};
use crate::slip::within;
use crate::{Act, Actor, Exact, Hex, InputError, Seat};

/// The most that an amendment can make of a figure with no bound in the rules.
const MOST: u32 = 1_000_000;

pub(super) fn act(
    mut state: State,
    actor: Actor,
    act: Act<Request>,
) -> Result<(State, Vec<Event>), Reason> {
    if actor != Actor::Referee {
        return Err(Reason::RefereeOnly);
    } else if state.outcome.is_some() {
        return Err(Reason::NotPlaying);
    }
    let bad_file = |error: InputError| Reason::BadFile { message: error.to_string() };
    let mut events = Vec::new();
    match act {
        Act::SetTurns(turn) => {
            state.last_turn = turn.as_last(state.turn).map_err(bad_file)?;
            events.push(Event::general(What::LastTurnSet { turn }));
        }
        Act::Finish => {
            let turn = state.turn;
            turn::close(&mut state);
            state.turn = turn;
            victory::end_on_points(&mut state, &mut events);
        }
        _ if state.waiting => return Err(Reason::TurnUnderWay),
        Act::SetChart(text) => {
            state.catalogue.chart = chart_file::hulls(&text).map_err(bad_file)?;
            let sorts: Vec<_> = state.units.values().map(|unit| sort(unit.hull.class)).collect();
            state.link_hulls().map_err(bad_file)?;
            if let Some((unit, _)) =
                state.units.values().zip(sorts).find(|(u, old)| sort(u.hull.class) != *old)
            {
                let hull = &unit.hull.designation;
                let message = format!("{hull} is in play, and cannot change between ship and base");
                return Err(Reason::BadFile { message });
            }
            events.push(Event::general(What::ChartSet { rows: state.catalogue.chart.len() }));
            let ids: Vec<UnitId> = state.units.keys().copied().collect();
            ids.into_iter().for_each(|id| state.shed(id, &mut events));
        }
        Act::SetScenario(text) => {
            state.options =
                Scenario::checked(&text).and_then(|file| file.options()).map_err(bad_file)?;
            state.offer_stasis_hulls();
            events.push(Event::general(What::OptionsSet { options: state.options.clone() }));
        }
        Act::Request(Request { subject, change }) => {
            let (seat, subject) = split(&state, &subject)?;
            Amending { state: &mut state, events: &mut events, seat, subject }.apply(&change)?;
            state.prune_policies();
        }
    }
    Ok((state, events))
}

/// What no change of hull may alter: whether a unit is a base, ground defences or a flotilla.
fn sort(class: Class) -> [bool; 3] {
    [class.is_base(), class == Class::Ground, class == Class::Flotilla]
}

/// The empire with which `subject` begins, and the rest of it. The longest name wins.
fn split(state: &State, subject: &str) -> Result<(Seat, String), Reason> {
    let cuts = names::cuts(subject).chain([(subject, "")]);
    let found = cuts.filter_map(|(head, rest)| Some((empire(state, head).ok()?, rest.to_owned())));
    let first = subject.split(' ').next().unwrap_or_default();
    found.last().map_or_else(|| empire(state, first).map(|seat| (seat, String::new())), Ok)
}

fn empire(state: &State, typed: &str) -> Result<Seat, Reason> {
    let seats = Seat::first(state.powers.len()).zip(&state.powers);
    names::find(typed, seats, |(_, power)| &power.name).map(|(seat, _)| seat).ok_or_else(|| {
        let nearest = names::nearest(typed, state.powers.iter().map(|power| power.name.as_str()));
        Reason::unknown(Sort::Empire, typed, nearest)
    })
}

impl Adjust {
    fn amount(self, old: Exact, most: Exact) -> Result<Exact, Reason> {
        let (least, new) = (
            Exact::ZERO,
            match self {
                Self::By(change) => old + change,
                Self::To(new) => new,
            },
        );
        if (least..=most).contains(&new) {
            Ok(new)
        } else {
            Err(Slip::OutOfRange { least, most }.into())
        }
    }

    fn count(self, old: u32, most: u32) -> Result<u32, Reason> {
        let new = self.amount(old.into(), most.into())?;
        let whole = u32::try_from(new.floor()).ok().filter(|&whole| Exact::from(whole) == new);
        whole.ok_or(Slip::out_of_range(0, most).into())
    }
}

/// One amendment being made. If it is refused the caller drops the state, so it may stop halfway.
struct Amending<'a> {
    state: &'a mut State,
    events: &'a mut Vec<Event>,
    seat: Seat,
    /// The unit, fleet or project; empty for the empire itself.
    subject: String,
}

impl Amending<'_> {
    fn apply(&mut self, change: &Amendment) -> Result<(), Reason> {
        let (state, seat, typed) = (&*self.state, self.seat, self.subject.as_str());
        if state.power(seat).is_some_and(|power| power.out) {
            return Err(Reason::NotPlaying);
        } else if typed.is_empty() {
            return self.of_empire(change);
        }
        let projects = state.realms.get(&seat).into_iter().flat_map(|realm| &realm.projects);
        let unit = state.unit_named(seat, typed);
        let name = unit.map_or(typed, |unit| &unit.name);
        let project = names::find(name, projects.enumerate(), |(_, project)| &project.name);
        let project = project.filter(|_| unit.is_none() || matches!(change, Amendment::Turns(_)));
        let fleet = names::find(typed, state.fleets_of(seat), |(name, _)| name);
        match (project.map(|(index, _)| index), unit.map(|unit| unit.id), fleet) {
            (Some(index), ..) => self.of_project(index, change),
            (_, Some(id), _) => self.of_unit(id, change),
            (_, _, Some((name, members))) => self.of_fleet(name, &members, change),
            _ => {
                let known = state.units_of(seat).flat_map(|unit| [&unit.name, unit.label()]);
                Err(Slip::unknown(Sort::Unit, typed, known).into())
            }
        }
    }

    fn note(&mut self, field: &str, from: impl Display, to: impl Display) {
        let (subject, field) = (self.subject.clone(), field.to_owned());
        let what = What::Amended { subject, field, from: from.to_string(), to: to.to_string() };
        self.events.push(Event::of(self.seat, what));
    }

    fn misfit(&self) -> Reason {
        let empire = self.state.power(self.seat).map(|power| &power.name);
        let name = Some(&self.subject).filter(|name| !name.is_empty()).or(empire);
        Reason::DoesNotApply { name: name.cloned().unwrap_or_default() }
    }

    fn good(&self, typed: &str) -> Result<Good, Reason> {
        let power = self.state.power(self.seat).ok_or_else(|| self.misfit())?;
        let good = self.state.catalogue.find_good(power, typed).cloned();
        good.map_err(|nearest| Reason::unknown(Sort::Good, typed, nearest))
    }

    fn hull(&self, typed: &str) -> Result<Design, Reason> {
        let power = self.state.power(self.seat).ok_or_else(|| self.misfit())?;
        let hull = self.state.catalogue.find_hull(power, typed);
        hull.map_err(|nearest| Reason::unknown(Sort::Hull, typed, nearest))
    }

    fn note_goods(&mut self, good: &str, old: u32, new: u32, store: Store) {
        let (seat, more, fewer) = (self.seat, new.saturating_sub(old), old.saturating_sub(new));
        self.events.extend(Event::goods(seat, good, more, Store::Referee, store.clone()));
        self.events.extend(Event::goods(seat, good, fewer, store, Store::Referee));
        self.note(good, old, new);
    }

    /// Refuses a hex that is off the map or, for a base, has one already.
    fn has_room(&self, hex: Hex, class: Class) -> Result<(), Reason> {
        if !self.state.map.contains(hex) {
            Err(Reason::OffMap { hex })
        } else if class.is_base() && self.state.bases().contains_key(&hex) {
            Err(Reason::HexHasBase { hex })
        } else {
            Ok(())
        }
    }

    fn of_project(&mut self, index: usize, change: &Amendment) -> Result<(), Reason> {
        let misfit = self.misfit();
        let projects = &mut self.state.realm(self.seat).projects;
        let Some(project) = projects.get_mut(index) else { return Err(misfit) };
        self.subject.clone_from(&project.name);
        match change {
            Amendment::Turns(adjust) => {
                let old = project.turns.saturating_sub(project.done);
                let new = adjust.count(old, project.turns)?;
                within(new, 1, project.turns)?;
                project.done = project.turns - new;
                self.note("turns", old, new);
            }
            Amendment::Destroyed => {
                let project = projects.remove(index);
                self.events.push(Event::of(self.seat, What::Cancelled { project }));
            }
            Amendment::Name(name) => self.rename(name)?,
            _ => return Err(misfit),
        }
        Ok(())
    }

    fn rename(&mut self, to: &str) -> Result<(), Reason> {
        Taken::of(self.state, self.seat).allows(to)?;
        self.state.rename(self.seat, &self.subject, to);
        let what = What::Renamed { from: self.subject.clone(), to: to.to_owned() };
        self.events.push(Event::of(self.seat, what));
        Ok(())
    }
}
