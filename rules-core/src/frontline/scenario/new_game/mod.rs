//! Laying out a new game (R2 to R7, R74, R83).

mod empires;
mod evening;
mod forces;

use std::collections::BTreeMap;

use self::forces::{in_service, place_forces};
use super::Scenario;
use crate::common::names::order::NameOrder;
use crate::frontline::model::builtin::builtin;
use crate::frontline::model::map::Territory;
use crate::frontline::model::naming::NamesInUse;
use crate::frontline::{
    Class, Design, Docks, EmpireSummary, Event, Job, KnownBase, Map, Project, Race, State, UnitId,
    What,
};
use crate::{Dice, Hex, InputError, Seat, Setup, Turn};
pub(crate) use empires::{race_named, summary};

/// The turn after which a game ends unless the referee says otherwise (R85).
pub(crate) const USUAL_LAST_TURN: Turn = Turn::new(30);
pub(crate) const HOME_DOCKS: Docks = Docks { class2: 3, class3: 6, class4: 3 };
pub(crate) const FIELD_DOCK: Docks = Docks { class2: 0, class3: 0, class4: 1 };

pub(crate) fn set_up(setup: &Setup, dice: &mut Dice) -> Result<(State, Vec<Event>), InputError> {
    let scenario = Scenario::of(setup)?;
    scenario.refuse_stray_keys()?;
    let first_turn = scenario.first_turn(setup, scenario.is_under_way())?;
    let summaries = empires::summaries(&setup.empires)?;
    let (map, territories) = Map::for_players(summaries.len());
    let mut state = State { map, summaries, turn: Turn::new(1), ..State::default() };
    setup.chart.as_deref().map(|text| state.catalogue.set_chart(text)).transpose()?;
    scenario.apply_rules(&mut state)?;
    state.catalogue.keep_rows_of(&state.summaries);
    state.last_turn = scenario.last_turn(setup.turns, USUAL_LAST_TURN);

    let mut events = Vec::new();
    if scenario.is_under_way() {
        scenario.place(&mut state, &territories)?;
        let homeless = state.summaries.iter().find(|p| p.home.is_none() && !p.out && !p.neutral);
        if let Some(EmpireSummary { name, .. }) = homeless {
            let advice = "give it `home` or `seat` under [[empires]]";
            return Err(InputError::new(format!("{name} has no homeworld: {advice}")));
        }
    } else {
        lay_out(&mut state, &scenario, &territories, dice)?;
        events.extend(
            (state.summaries.len() > setup.empires.len()).then(|| Event::general(What::UnevenMap)),
        );
    }
    if state.last_turn < state.turn {
        let (turn, last) = (state.turn, state.last_turn);
        return Err(InputError::new(format!(
            "the game begins at turn {turn}, so it cannot end after turn {last}"
        )));
    }
    state.turn = first_turn;
    for seat in state.summaries.playing() {
        let home = state.summary(seat).and_then(|summary| summary.home);
        events.extend(home.map(|home| Event::of(seat, What::Founded { home })));
    }
    Ok((state, events))
}

/// Seats the players by lot and gives them their bases, forces and slips.
fn lay_out(
    state: &mut State,
    scenario: &Scenario,
    territories: &[Territory],
    dice: &mut Dice,
) -> Result<(), InputError> {
    let players = state.summaries.playing();
    let chosen = scenario.seat_numbers(state, territories.len())?;
    let usual = if players.len() == 4 { vec![1, 2, 4, 5] } else { (1..=players.len()).collect() };
    let mut free: Vec<usize> = usual;
    free.retain(|number| chosen.values().all(|chosen| chosen != number));
    let mut seating = BTreeMap::new();
    for &seat in &players {
        let number = chosen.get(&seat).or_else(|| dice.pick("seating", seat, &free)).copied();
        free.retain(|&free| Some(free) != number);
        seating.extend(number.map(|number| (seat, number)));
    }
    if players.len() == 5 {
        let spare = (1..=6).find(|number| seating.values().all(|taken| taken != number));
        seating.extend(spare.map(|number| (Seat::new(5), number)));
        state.summaries.push(EmpireSummary {
            name: "Neutral".into(),
            neutral: true,
            ..EmpireSummary::default()
        });
    }
    let mut forces = starting_forces(state, scenario, &players)?;
    for (seat, number) in seating {
        let Some(territory) = territories.get(number - 1) else { continue };
        build_bases(state, seat, territory)?;
        if let Some(hulls) = forces.remove(&seat) {
            state.empire(seat).name_order = NameOrder::roll(seat, dice);
            place_forces(state, seat, territory, hulls);
            fill_slips(state, seat);
            state.empire(seat).inventory = state.starting_inventory(seat);
        }
    }
    scenario.apply_empires(state)?;
    reveal_bases(state, &[]);
    Ok(())
}

/// Each player's ships. The usual forces are evened out, and those that a scenario lists stand.
fn starting_forces(
    state: &mut State,
    scenario: &Scenario,
    players: &[Seat],
) -> Result<BTreeMap<Seat, Vec<Design>>, InputError> {
    let (mut usual, mut listed) = (BTreeMap::new(), BTreeMap::new());
    for &seat in players {
        let list = scenario.forces(state, seat)?;
        let needs_motherships = list.is_none() && state.race(seat) == Some(Race::Andromedan);
        if needs_motherships && forces::smallest_mothership(state, seat).is_none() {
            let (name, year) = (state.summaries.name(seat), state.year());
            return Err(InputError::new(format!(
                "{name} has no mothership in Y{year}. Choose a later start_year"
            )));
        }
        let hulls = forces::hulls(state, seat, list);
        let hulls = hulls.map_err(|why| InputError::new(format!("[forces]: {why}")))?;
        let forces = if list.is_some() { &mut listed } else { &mut usual };
        forces.insert(seat, hulls);
    }
    evening::even_out(state, &mut usual);
    usual.append(&mut listed);
    Ok(usual)
}

/// Makes every base but the `hidden` known to all (R5).
pub(crate) fn reveal_bases(state: &mut State, hidden: &[UnitId]) {
    let mut bases: Vec<_> = state.units.values().filter(|unit| unit.hull.is_fixed()).collect();
    bases.sort_by_key(|base| base.hull.class.is_base());
    let bases: Vec<_> = bases.iter().map(|base| (base.id, base.hex, base.hull.class)).collect();
    for seat in state.summaries.playing() {
        let empire = state.empire(seat);
        for &(id, hex, class) in bases.iter().filter(|(id, ..)| id.seat != seat) {
            if !hidden.contains(&id) || empire.allies.contains(&id.seat) {
                empire.known_bases.insert(hex, KnownBase { seat: id.seat, class });
            }
        }
    }
}

/// The bases with which `seat` begins, apart from its homeworld's (R2, R83).
pub(crate) fn outer_bases(
    state: &State,
    seat: Seat,
    territory: &Territory,
) -> impl Iterator<Item = (Hex, Design)> + use<> {
    let field = if state.race(seat) == Some(Race::Andromedan) { "BATS" } else { "SB" };
    let [field, station] = [field, "BATS"].map(|common| in_service(state, seat, common));
    let fields = territory.starbases.map(|hex| Some((hex, field.clone()?)));
    let stations = territory.stations.map(|hex| Some((hex, station.clone()?)));
    fields.into_iter().chain(stations).flatten()
}

fn build_bases(state: &mut State, seat: Seat, territory: &Territory) -> Result<(), InputError> {
    let summary = state.summaries.at(seat).clone();
    let starbase = in_service(state, seat, "SB").ok_or_else(|| {
        let (name, year) = (&summary.name, state.year());
        let mend = match state.version(seat, "SB") {
            Some(_) => "Choose a later start_year",
            None => "Mend the chart's row for SB",
        };
        InputError::new(format!("{name} has no starbase in Y{year}. {mend}"))
    })?;
    let docks = |hex| if hex == territory.starbases[0] { FIELD_DOCK } else { Docks::default() };
    let outer = outer_bases(state, seat, territory).map(|(hex, hull)| (hex, hull, docks(hex)));
    for (hex, hull, docks) in [(territory.home, starbase, HOME_DOCKS)].into_iter().chain(outer) {
        let name = if hex == territory.home { "Home Base".into() } else { format!("Base {hex}") };
        let base = state.enlist(seat, name, hull, hex);
        if base.hull.class == Class::Sb && !summary.neutral {
            base.docks = docks;
        }
        let id = base.id;
        state.equip_new(id);
    }
    if let Some(summary) = state.summaries.get_mut(seat.index()).filter(|summary| !summary.neutral)
    {
        summary.home = Some(territory.home);
        if let Some(ground) = state.version(seat, "GROUND") {
            let id = state.enlist(seat, "Home Defences".into(), ground, territory.home).id;
            state.equip_new(id);
        }
    }
    Ok(())
}

fn fill_slips(state: &mut State, seat: Seat) {
    let Some(site) = state.units_of(seat).next().map(|home| home.id) else { return };
    let mut taken = NamesInUse::of(state, seat);
    for common in &builtin().start.slips {
        let Some(hull) = state.version(seat, common) else { continue };
        let name = taken.take_ship_name(state, seat);
        let project = half_built(state, name, &hull, site);
        state.empire(seat).projects.extend(project);
    }
}

/// A hull on the slips at the start, put off if it would be done before its year (R74).
pub(crate) fn half_built(
    state: &State,
    name: String,
    hull: &Design,
    site: UnitId,
) -> Option<Project> {
    let ((dock, spaces, _), turns) = hull.class.slip().zip(hull.build_turns())?;
    let done = turns / 2;
    let first_of_year = hull.year.saturating_sub(state.options.start_year).saturating_mul(6);
    let from = first_of_year.saturating_add(2).saturating_sub(turns - done);
    Some(Project {
        name,
        job: Job::Ship { hull: hull.designation.clone(), dock, spaces },
        site,
        price: hull.price(),
        turns,
        done,
        from: Turn::new(if from > 1 { from } else { 0 }),
    })
}
