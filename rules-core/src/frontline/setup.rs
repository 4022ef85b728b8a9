//! Laying out a new game (R2 to R7, R74, R83).

use std::collections::BTreeMap;

use super::builtin::builtin;
use super::map::Territory;
use super::names::{self, Taken};
use super::scenario::Scenario;
use super::{
    Class, Design, Docks, Event, Job, KnownBase, Map, Policy, Power, Project, Race, State, Trait,
    UnitId, What, chart_file, deployment,
};
use crate::{Dice, InputError, Seat, Setup, Turn};

/// The turn after which a game ends unless the referee says otherwise (R85).
pub(super) const USUAL_LAST_TURN: Turn = Turn::new(30);
pub(super) const HOME_DOCKS: Docks = Docks { class2: 3, class3: 6, class4: 3 };
pub(super) const FIELD_DOCK: Docks = Docks { class2: 0, class3: 0, class4: 1 };
/// The most ships of one hull in a list of forces.
const MOST_OF_A_HULL: u32 = 1000;

pub(super) fn set_up(setup: &Setup, dice: &mut Dice) -> Result<(State, Vec<Event>), InputError> {
    let scenario = Scenario::read(setup.scenario.as_deref().unwrap_or_default())?;
    scenario.refuse_stray_keys()?;
    let powers = powers(&setup.empires)?;
    let (map, territories) = Map::for_players(powers.len());
    let mut state = State { map, powers, turn: Turn::new(1), ..State::default() };
    state.catalogue.chart = setup.chart.as_deref().map_or(Ok(Vec::new()), chart_file::hulls)?;
    scenario.apply_rules(&mut state)?;
    state.last_turn = setup.turns.or(scenario.last_turn()).unwrap_or(USUAL_LAST_TURN);

    let mut events = Vec::new();
    if scenario.is_under_way() {
        if setup.deploy {
            return Err(InputError::new(
                "a scenario that lists units has no set-up turn: leave out --deploy",
            ));
        }
        scenario.place(&mut state, &territories)?;
        let homeless = state.powers.iter().find(|p| p.home.is_none() && !p.out && !p.neutral);
        if let Some(Power { name, .. }) = homeless {
            let mend = "give it `home` or `seat` under [[empires]]";
            return Err(InputError::new(format!("{name} has no homeworld: {mend}")));
        }
    } else {
        lay_out(&mut state, &scenario, &territories, dice)?;
        events.extend(
            (state.powers.len() > setup.empires.len()).then(|| Event::general(What::UnevenMap)),
        );
    }
    if state.last_turn < state.turn {
        let (turn, last) = (state.turn, state.last_turn);
        return Err(InputError::new(format!(
            "the game begins at turn {turn}, so it cannot end after turn {last}"
        )));
    }
    if setup.deploy {
        state.turn = Turn::new(0);
    }
    for seat in state.players() {
        let home = state.power(seat).and_then(|power| power.home);
        events.extend(home.map(|home| Event::of(seat, What::Founded { home })));
    }
    Ok((state, events))
}

/// Reads `Gorn` or `Reach/Gorn`. A name that is no race gives an empire without one.
pub(super) fn power(typed: &str) -> Result<Power, String> {
    let (name, race) = typed.split_once('/').map_or((typed, None), |(n, race)| (n, Some(race)));
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if !names::is_usable(&name) {
        let most = names::LONGEST;
        return Err(format!(
            "{name:?} cannot name an empire. Use up to {most} letters, digits, spaces, apostrophes \
             and hyphens, and no word of the orders form"
        ));
    }
    let race = race.map(race_named).transpose()?.or_else(|| Race::named(&name));
    let spelled = race.map(Race::name).filter(|race| race.eq_ignore_ascii_case(&name));
    Ok(Power { name: spelled.map_or(name, str::to_owned), race, ..Power::default() })
}

pub(super) fn race_named(name: &str) -> Result<Race, String> {
    Race::named(name).ok_or_else(|| {
        let races = Race::ALL.map(Race::name);
        let hint = names::nearest(name, races).map(|race| format!(" Did you mean {race}?"));
        format!(
            "{:?} is not a race.{} Write a race or Name/Race; the races are {}",
            name.trim(),
            hint.unwrap_or_default(),
            races.join(", ")
        )
    })
}

fn powers(empires: &[String]) -> Result<Vec<Power>, InputError> {
    if !(2..=6).contains(&empires.len()) {
        let count = empires.len();
        return Err(InputError::new(format!("The Front Line is for 2 to 6 players, not {count}")));
    }
    let mut powers: Vec<Power> = Vec::new();
    for typed in empires {
        let power = power(typed).map_err(InputError::new)?;
        if power.race.is_none() {
            race_named(&power.name).map_err(InputError::new)?;
        }
        if names::find(&power.name, &powers, |other| &other.name).is_some() {
            let (name, race) = (&power.name, power.race_name());
            return Err(InputError::new(format!(
                "two empires are called {name}. Give one another name, as in Reach/{race}"
            )));
        }
        powers.push(power);
    }
    Ok(powers)
}

/// Seats the players by lot and gives them their bases, forces and slips.
fn lay_out(
    state: &mut State,
    scenario: &Scenario,
    territories: &[Territory],
    dice: &mut Dice,
) -> Result<(), InputError> {
    let players = state.players();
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
        state.powers.push(Power { name: "Neutral".into(), neutral: true, ..Power::default() });
    }
    for (seat, number) in seating {
        let Some(territory) = territories.get(number - 1) else { continue };
        build_bases(state, seat, territory)?;
        if players.contains(&seat) {
            muster_forces(state, seat, territory, scenario.forces(state, seat)?)?;
            fill_slips(state, seat);
            state.realm(seat).inventory = state.starting_inventory(seat);
        }
    }
    scenario.apply_empires(state)?;
    reveal_bases(state, &[]);
    Ok(())
}

/// Makes every base but the `hidden` known to all (R5).
pub(super) fn reveal_bases(state: &mut State, hidden: &[UnitId]) {
    let mut bases: Vec<_> = state.units.values().filter(|unit| unit.hull.is_fixed()).collect();
    bases.sort_by_key(|base| base.hull.class.is_base());
    let bases: Vec<_> = bases.iter().map(|base| (base.id, base.hex, base.hull.class)).collect();
    for seat in state.players() {
        let realm = state.realm(seat);
        for &(id, hex, class) in bases.iter().filter(|(id, ..)| id.seat != seat) {
            if !hidden.contains(&id) || realm.allies.contains(&id.seat) {
                realm.known_bases.insert(hex, KnownBase { seat: id.seat, class });
            }
        }
    }
}

/// The empire's version of `common` or, if that is not in service, the best that is (R6).
fn in_service(state: &State, seat: Seat, common: &str) -> Option<Design> {
    let lesser = |common: &&str| builtin().start.lesser.get(*common).map(String::as_str);
    let hulls = std::iter::successors(Some(common), lesser).map(|name| state.version(seat, name));
    let hull = hulls.take(16).flatten().find(|hull| hull.year <= state.year())?;
    refitted(state, seat, hull)
}

/// `hull` with every refit that is in service.
fn refitted(state: &State, seat: Seat, hull: Design) -> Option<Design> {
    let power = state.power(seat)?;
    let refit = |hull: &Design| {
        state.catalogue.next_refit(power, hull).filter(|refit| refit.year <= state.year())
    };
    std::iter::successors(Some(hull), refit).take(16).last()
}

fn build_bases(state: &mut State, seat: Seat, territory: &Territory) -> Result<(), InputError> {
    let power = state.power(seat).cloned().unwrap_or_default();
    let starbase = in_service(state, seat, "SB").ok_or_else(|| {
        let (name, year) = (&power.name, state.year());
        InputError::new(format!("{name} has no starbase in Y{year}. Choose a later start_year"))
    })?;
    let station = in_service(state, seat, "BATS");
    let lone_starbase = power.race == Some(Race::Andromedan);
    let field = if lone_starbase { station.clone() } else { Some(starbase.clone()) };
    let mut sites = vec![(territory.home, Some(starbase), HOME_DOCKS)];
    let docks = territory.starbases.into_iter().zip([FIELD_DOCK, Docks::default()]);
    sites.extend(docks.map(|(hex, docks)| (hex, field.clone(), docks)));
    sites.extend(territory.stations.map(|hex| (hex, station.clone(), Docks::default())));
    for (hex, hull, docks) in sites {
        let Some(hull) = hull else { continue };
        let name = if hex == territory.home { "Home Base".into() } else { format!("Base {hex}") };
        let base = state.enlist(seat, name, hull, hex);
        if base.hull.class == Class::Sb && !power.neutral {
            base.docks = docks;
        }
        let id = base.id;
        state.outfit(id);
    }
    if let Some(power) = state.powers.get_mut(seat.index()).filter(|power| !power.neutral) {
        power.home = Some(territory.home);
        if let Some(ground) = state.version(seat, "GROUND") {
            let id = state.enlist(seat, "Home Defences".into(), ground, territory.home).id;
            state.outfit(id);
        }
    }
    Ok(())
}

/// The hulls of a list such as `DN`, `4 CA`, with the escorts and satellites that go with them.
fn hulls(state: &State, seat: Seat, listed: Option<&[String]>) -> Result<Vec<Design>, String> {
    let power = state.power(seat).cloned().unwrap_or_default();
    let motherships = power.race == Some(Race::Andromedan) && listed.is_none();
    let mut hulls: Vec<Design> = Vec::new();
    for entry in listed.unwrap_or(&builtin().start.forces) {
        let counted =
            entry.trim().split_once(' ').and_then(|(n, hull)| Some((n.parse().ok()?, hull)));
        let (count, typed): (u32, &str) = counted.unwrap_or((1, entry));
        if count > MOST_OF_A_HULL {
            return Err(format!("\"{entry}\" is too many. The limit is {MOST_OF_A_HULL}"));
        }
        let typed = state.catalogue.find_hull(&power, typed).map_err(|nearest| {
            let hint = nearest.map(|hull| format!(". Did you mean {hull}?")).unwrap_or_default();
            format!("{} has no hull \"{}\"{hint}", power.name, typed.trim())
        })?;
        if typed.is_fixed() || typed.class == Class::Flotilla {
            return Err(format!("\"{entry}\" is not a ship"));
        }
        for nth in 0..count {
            let light = listed.is_none() && nth == 1 && typed.has(Trait::Tug);
            let hull = match state.catalogue.common_name(&power, &typed.designation) {
                _ if light => in_service(state, seat, "LTT"),
                Some(_) if typed.year <= state.year() => refitted(state, seat, typed.clone()),
                common => in_service(state, seat, common.unwrap_or(&typed.designation)),
            };
            let hull = hull.or_else(|| listed.map(|_| typed.clone()));
            hulls.extend(hull.filter(|hull| !motherships || hull.hangar > 0));
        }
    }
    let have = |special| hulls.iter().filter(|hull| hull.has(special)).count();
    let need =
        |each: fn(&Design) -> u32| hulls.iter().map(|hull| each(hull) as usize).sum::<usize>();
    let escorts = need(|hull| hull.escorts_needed()).saturating_sub(have(Trait::Escort));
    let satellites = need(|hull| hull.hangar).saturating_sub(have(Trait::Satellite));
    let after_carrier =
        hulls.iter().rposition(|hull| hull.escorts_needed() > 0).map_or(0, |i| i + 1);
    let escort = in_service(state, seat, "FFE");
    hulls.splice(after_carrier..after_carrier, std::iter::repeat_n(escort, escorts).flatten());
    let satellite = in_service(state, seat, "DD").filter(|hull| hull.has(Trait::Satellite));
    hulls.extend(std::iter::repeat_n(satellite, satellites).flatten());
    Ok(hulls)
}

fn muster_forces(
    state: &mut State,
    seat: Seat,
    territory: &Territory,
    listed: Option<&[String]>,
) -> Result<(), InputError> {
    let hulls =
        hulls(state, seat, listed).map_err(|why| InputError::new(format!("[forces]: {why}")))?;
    let [rear, _] = territory.starbases;
    let rear = if state.bases().contains_key(&rear) { rear } else { territory.home };
    let mut taken = Taken::of(state, seat);
    let monitor = in_service(state, seat, "MON").map(|hull| (hull, true));
    for (hull, guard) in hulls.into_iter().map(|hull| (hull, false)).chain(monitor) {
        let (fleet, hex) = match hull.class {
            _ if guard => (deployment::HOME_GUARD, territory.home),
            Class::Frd => ("Dockyard", rear),
            _ => ("Supply Train", rear),
        };
        let name = taken.christen(state, seat);
        let ship = state.enlist(seat, name, hull, hex);
        ship.fleet = Some(fleet.to_owned());
        let id = ship.id;
        state.outfit(id);
    }
    let stays_home = Policy { leash: Some(0), ..Policy::default() };
    state.realm(seat).policies.insert(deployment::HOME_GUARD.to_owned(), stays_home);
    deployment::deal(state, seat);
    Ok(())
}

fn fill_slips(state: &mut State, seat: Seat) {
    let Some(site) = state.units_of(seat).next().map(|home| home.id) else { return };
    let mut taken = Taken::of(state, seat);
    for common in &builtin().start.slips {
        let Some(hull) = state.version(seat, common) else { continue };
        let name = taken.christen(state, seat);
        let project = half_built(state, name, &hull, site);
        state.realm(seat).projects.extend(project);
    }
}

/// A hull on the slips at the start, put off if it would be done before its year (R74).
pub(super) fn half_built(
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
