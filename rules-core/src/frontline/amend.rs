//! What the referee does between turns.

use std::fmt::Display;

use super::check::within;
use super::names::{self, Taken};
use super::scenario::Scenario;
use super::{
    Adjust, Amendment, Class, Design, Event, Good, Loss, Origin, Reason, Request, State, Store,
    Unit, UnitId, What, alliances, chart_file, turn, victory,
};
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
            within(turn.number(), state.turn.number().max(1), MOST)?;
            state.last_turn = turn;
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
                Scenario::read(&text).and_then(|file| file.options()).map_err(bad_file)?;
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

/// The empire with which `subject` begins, and the rest of it.
fn split(state: &State, subject: &str) -> Result<(Seat, String), Reason> {
    let words: Vec<&str> = subject.split_whitespace().collect();
    let cuts = (1..=words.len().min(names::LONGEST)).rev().map(|at| words.split_at(at));
    let mut found = cuts
        .filter_map(|(head, rest)| Some((empire(state, &head.join(" ")).ok()?, rest.join(" "))));
    found
        .next()
        .map_or_else(|| empire(state, words.first().unwrap_or(&"")).map(|s| (s, String::new())), Ok)
}

fn empire(state: &State, typed: &str) -> Result<Seat, Reason> {
    let seats = Seat::first(state.powers.len()).zip(&state.powers);
    names::find(typed, seats, |(_, power)| &power.name).map(|(seat, _)| seat).ok_or_else(|| {
        let nearest = names::nearest(typed, state.powers.iter().map(|power| power.name.as_str()));
        Reason::NoSuchEmpire { name: typed.to_owned(), nearest }
    })
}

impl Adjust {
    fn amount(self, old: Exact, most: Exact) -> Result<Exact, Reason> {
        let new = match self {
            Self::By(change) => old + change,
            Self::To(new) => new,
        };
        let least = Exact::ZERO;
        if (least..=most).contains(&new) {
            Ok(new)
        } else {
            Err(Reason::OutOfRange { least, most })
        }
    }

    fn count(self, old: u32, most: u32) -> Result<u32, Reason> {
        let new = self.amount(old.into(), most.into())?;
        let whole = u32::try_from(new.floor()).ok().filter(|&whole| Exact::from(whole) == new);
        whole.ok_or(Reason::OutOfRange { least: Exact::ZERO, most: most.into() })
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
                Err(Reason::NoSuchUnit {
                    name: typed.to_owned(),
                    nearest: names::nearest(typed, known),
                })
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
        good.map_err(|nearest| Reason::NoSuchGood { name: typed.to_owned(), nearest })
    }

    fn hull(&self, typed: &str) -> Result<Design, Reason> {
        let power = self.state.power(self.seat).ok_or_else(|| self.misfit())?;
        let hull = self.state.catalogue.find_hull(power, typed);
        hull.map_err(|nearest| Reason::NoSuchHull { name: typed.to_owned(), nearest })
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

    fn of_empire(&mut self, change: &Amendment) -> Result<(), Reason> {
        let (seat, players) = (self.seat, self.state.players());
        match change {
            Amendment::Treasury(adjust) | Amendment::Kills(adjust) => {
                let realm = self.state.realm(seat);
                let (field, figure) = match change {
                    Amendment::Treasury(_) => ("treasury", &mut realm.treasury),
                    _ => ("kills", &mut realm.kills),
                };
                let (old, new) = (*figure, adjust.amount(*figure, MOST.into())?);
                *figure = new;
                self.note(field, old, new);
            }
            Amendment::Goods { good, count } => {
                let good = self.good(good)?.name;
                let inventory = &mut self.state.realm(seat).inventory;
                let old = inventory.count(&good);
                let new = count.count(old, MOST)?;
                inventory.set(&good, new);
                self.note_goods(&good, old, new, Store::Inventory);
            }
            Amendment::Add { hull, name, hex } => self.add(hull, name.as_deref(), *hex)?,
            Amendment::Ally(other) | Amendment::Hostile(other) => {
                let other = empire(self.state, other)?;
                if other == seat || !players.contains(&other) || !players.contains(&seat) {
                    return Err(self.misfit());
                }
                self.set_pact(other, matches!(change, Amendment::Ally(_)));
            }
            Amendment::Out if players.contains(&seat) => {
                victory::eliminate(self.state, seat, self.events);
                alliances::settle(self.state, self.events);
                victory::end_by_conquest(self.state, &players, self.events);
            }
            Amendment::Out => return Err(self.misfit()),
            _ => return Err(Reason::NeedsUnit),
        }
        Ok(())
    }

    fn add(&mut self, hull: &str, name: Option<&str>, hex: Hex) -> Result<(), Reason> {
        let (hull, mut taken) = (self.hull(hull)?, Taken::of(self.state, self.seat));
        self.has_room(hex, hull.class)?;
        let name = match name {
            Some(name) => taken.allows(name).map(|()| name.to_owned())?,
            None if hull.is_fixed() => taken.base(hex),
            None => taken.christen(self.state, self.seat),
        };
        let to = Store::Aboard(name.clone());
        let id =
            self.state.commission(self.seat, (name, hull, hex), Origin::Referee, self.events).id;
        self.state.outfit(id);
        for (good, count) in
            self.state.units.get(&id).into_iter().flat_map(|unit| unit.aboard.iter())
        {
            self.events.extend(Event::goods(self.seat, good, count, Store::Referee, to.clone()));
        }
        Ok(())
    }

    /// Makes the two sides one, or takes this empire out of the other's.
    fn set_pact(&mut self, other: Seat, allied: bool) {
        let sides = [self.seat, other].map(|seat| self.state.side(seat));
        let mut members = self.state.players();
        members.retain(|&seat| sides.contains(&self.state.side(seat)));
        if allied {
            for &seat in &members {
                self.state
                    .realm(seat)
                    .declared
                    .extend(members.iter().filter(|&&ally| ally != seat));
            }
        } else {
            self.state.realm(self.seat).declared.remove(&other);
        }
        alliances::settle(self.state, self.events);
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

    fn of_fleet(
        &mut self,
        name: String,
        members: &[UnitId],
        change: &Amendment,
    ) -> Result<(), Reason> {
        self.subject = name;
        match change {
            Amendment::Name(name) => self.rename(name),
            Amendment::At(hex) => {
                self.has_room(*hex, Class::default())?;
                let mut from = *hex;
                for &id in members {
                    self.state
                        .units
                        .entry(id)
                        .and_modify(|s| from = std::mem::replace(&mut s.hex, *hex));
                }
                self.note("hex", from, hex);
                Ok(())
            }
            Amendment::Supply(_) | Amendment::Crippled | Amendment::Fit | Amendment::Destroyed => {
                members.iter().try_for_each(|&id| self.of_unit(id, change))
            }
            _ => Err(self.misfit()),
        }
    }

    fn of_unit(&mut self, id: UnitId, change: &Amendment) -> Result<(), Reason> {
        let mut unit = self.state.units.get(&id).cloned().ok_or_else(|| self.misfit())?;
        self.subject.clone_from(&unit.name);
        match change {
            Amendment::Name(name) => return self.rename(name),
            Amendment::Crippled if unit.hull.class != Class::Flotilla => {
                self.state.cripple(id, self.events);
                return Ok(());
            }
            Amendment::Destroyed => {
                self.state.destroy(id, Loss::Referee, None, self.events);
                return Ok(());
            }
            Amendment::Fit => {
                (unit.crippled, unit.damage) = (None, 0);
                self.events
                    .push(Event::of(id.seat, What::Repaired { unit: unit.tag(), hex: unit.hex }));
            }
            Amendment::At(hex) => self.shift(&mut unit, *hex)?,
            Amendment::Supply(adjust) if !unit.hull.is_fixed() => {
                let new = adjust.count(unit.supply, unit.hull.full_supply())?;
                self.note("supply", std::mem::replace(&mut unit.supply, new), new);
            }
            Amendment::Fuel(adjust) => {
                let new = adjust.amount(unit.fuel, self.state.hold_room(&unit))?;
                self.note("fuel", std::mem::replace(&mut unit.fuel, new), new);
            }
            Amendment::Goods { good, count } => self.restow(&mut unit, good, *count)?,
            Amendment::Hull(typed) => {
                let hull = self.hull(typed)?;
                if sort(hull.class) != sort(unit.hull.class) {
                    return Err(self.misfit());
                }
                self.note("hull", &unit.hull.designation, &hull.designation);
                (unit.hull, unit.refit) = (hull, None);
            }
            Amendment::Docks { class, spaces } if unit.hull.class.is_base() => {
                within(u32::from(*class), 2, 4)?;
                let old = unit.docks.spaces(*class);
                let new = spaces.count(old, 99)?;
                unit.docks.of(*class).into_iter().for_each(|spaces| *spaces = new);
                self.note(&format!("class-{class} docks"), old, new);
            }
            _ => return Err(self.misfit()),
        }
        self.state.units.insert(id, unit);
        self.state.shed(id, self.events);
        Ok(())
    }

    /// Moves one unit. A ship leaves its fleet, unless it is all of it.
    fn shift(&mut self, unit: &mut Unit, hex: Hex) -> Result<(), Reason> {
        if hex != unit.hex {
            self.has_room(hex, unit.hull.class)?;
            let mut others = self.state.units_of(self.seat).filter(|other| other.id != unit.id);
            if unit.fleet.is_some() && others.any(|other| other.fleet == unit.fleet) {
                let mut taken = Taken::of(self.state, self.seat);
                unit.fleet = Some(taken.first_free(|number| format!("Detachment {number}")));
            }
        }
        self.note("hex", std::mem::replace(&mut unit.hex, hex), hex);
        Ok(())
    }

    /// Changes what a unit has aboard. What is taken away is replaced at its next resupply.
    fn restow(&mut self, unit: &mut Unit, typed: &str, adjust: Adjust) -> Result<(), Reason> {
        let good = self.good(typed)?;
        let old = unit.aboard.count(&good.name);
        let new = adjust.count(old, MOST)?;
        let most = self.state.catalogue.most(unit, &unit.aboard, &good).max(old);
        if new > most {
            return Err(Reason::CannotCarry { unit: unit.name.clone(), good: good.name, most });
        } else if new > old && !unit.has_racks_for(&good) {
            return Err(Reason::WrongRacks { unit: unit.name.clone(), good: good.name });
        }
        unit.receive(&good.name, new.saturating_sub(old));
        unit.short.add(&good.name, unit.aboard.take(&good.name, old.saturating_sub(new)));
        self.note_goods(&good.name, old, new, Store::Aboard(unit.name.clone()));
        Ok(())
    }
}
