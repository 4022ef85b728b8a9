//! Whole campaigns under the autopilot. `ADMIRALTY_GAMES` sets how many are played from each seat
//! against a player who sends nothing.

use std::collections::BTreeMap;

use super::*;
use crate::frontline::{Class, Event, Race, State, Step, What};
use crate::{Exact, Hex, Seat, Secret, Setup};

pub(crate) struct Campaign {
    pub state: State,
    secret: Secret,
    /// The orders that the autopilots drafted, and how many of those `check` refused.
    drafted: usize,
    refused: Vec<String>,
}

impl Campaign {
    pub fn new(empires: &[&str], seed: u64, deploy: bool) -> Self {
        let empires = empires.iter().map(|&name| name.to_owned()).collect();
        let secret = Secret::from_seed(seed);
        let mut dice = Dice::new(&secret, Default::default(), "set-up");
        let (state, _) =
            FrontLine::set_up(&Setup { empires, deploy, ..Setup::default() }, &mut dice).unwrap();
        Self { state, secret, drafted: 0, refused: Vec::new() }
    }

    /// Plays one turn, with an autopilot in the seats that are `piloted`.
    pub fn play(&mut self, piloted: impl Fn(Seat) -> bool) -> Vec<Event> {
        let dice = |occasion| Dice::new(&self.secret, self.state.turn, occasion);
        let empires = FrontLine::standing(&self.state).empires;
        let mut filings = BTreeMap::new();
        for (seat, _) in
            Seat::first(6).zip(empires).filter(|(seat, empire)| empire.playing && piloted(*seat))
        {
            let view = FrontLine::view(&self.state, &[], seat);
            let draft = draft(&view, Skill::Strong, &mut dice("autopilot"));
            let checked = FrontLine::check(&view, &Line::numbered(draft.clone()));
            self.drafted += draft.len();
            let refusals =
                checked.refused.iter().map(|line| (&draft[line.number as usize - 1], &line.value));
            self.refused.extend(refusals.map(|refusal| format!("{refusal:?}")));
            filings.insert(seat, checked.accepted);
        }
        let (mut moves, mut battles) = (dice("moves"), dice("battles"));
        let mut turn = FrontLine::advance(std::mem::take(&mut self.state), &filings, &mut moves);
        if turn.waiting.is_some() {
            turn = FrontLine::resume(turn.state, turn.events, &BTreeMap::new(), &mut battles);
        }
        let refusal = turn.events.iter().find(|event| matches!(event.what, What::Refused { .. }));
        assert_eq!(refusal, None);
        self.state = turn.state;
        turn.events
    }
}

/// Two different races, so that a run of seeds meets every race in both seats.
fn rivals(seed: u64) -> [&'static str; 2] {
    [seed, seed + 1 + seed / 11 % 10].map(|place| Race::ALL[place as usize % 11].name())
}

fn is_battle(event: &Event) -> bool {
    matches!(&event.what, What::Battle { battle } if battle.was_fought())
}

#[test]
fn two_autopilots_fight_by_turn_six() {
    for seed in 0..8 {
        let mut campaign = Campaign::new(&["Federation", "Klingon"], seed, false);
        assert!((0..6).any(|_| campaign.play(|_| true).iter().any(is_battle)), "seed {seed}");
    }
}

#[test]
fn it_outscores_a_player_who_sends_nothing() {
    let games: u64 = std::env::var("ADMIRALTY_GAMES").map_or(2, |count| count.parse().unwrap());
    for seat in Seat::first(2) {
        let (mut wins, mut conquests, mut ship_turns, mut dry) = (0, 0, 0, 0);
        for seed in 0..games {
            let mut campaign = Campaign::new(&rivals(seed), seed, false);
            while campaign.state.outcome.is_none() {
                campaign.play(|other| other == seat);
                for ship in
                    campaign.state.units_of(seat).filter(|u| !u.hull.is_fixed() && !u.is_crippled())
                {
                    ship_turns += 1;
                    dry += u32::from(!ship.is_supplied());
                }
            }
            let outcome = campaign.state.outcome.unwrap();
            let best = outcome
                .scores
                .iter()
                .filter(|score| score.seat != seat)
                .map(|score| score.total)
                .max();
            let own =
                outcome.scores.iter().find(|score| score.seat == seat).map(|score| score.total);
            wins += u64::from(outcome.winners == [seat] && own > best);
            conquests += u64::from(outcome.winners == [seat] && outcome.conquest);
        }
        let dry = 100.0 * f64::from(dry) / f64::from(ship_turns);
        println!(
            "seat {seat}: won {wins} of {games}, {conquests} by conquest; fit ships out of supply {dry:.1}% of turns"
        );
        assert!(wins * 100 >= games * 95 && dry < 3.0);
    }
}

#[test]
fn it_guards_its_homeworld_before_an_unseen_enemy_could_come() {
    for seed in 0..3 {
        let mut campaign = Campaign::new(&["Gorn", "Romulan"], seed, false);
        let events: Vec<_> = (0..4).flat_map(|_| campaign.play(|it| it == Seat::new(0))).collect();
        let view = FrontLine::view(&campaign.state, &[], Seat::new(0));
        let home = view.empires[0].home.unwrap();
        let near = view.units.iter().filter(|unit| unit.hex.distance(home) <= 1);
        assert!(near.clone().filter(|unit| unit.hull.is_warship()).count() >= 16, "seed {seed}");
        assert_eq!(near.filter(|unit| unit.hull.class == Class::Frd).count(), 1);
        assert!(events.iter().any(|event| matches!(event.what, What::Started { .. })));
    }
}

const HOMES: &str = "empires = [{ name = 'Gorn', seat = 1 }, { name = 'Lyran', seat = 2 }]";

/// What the Gorn order in a position, once any unit named Lost has been destroyed.
fn gorn_orders(position: &str, skill: Skill) -> Vec<Order> {
    let mut state = FrontLine::read_position(position).unwrap().state;
    state.units.retain(|_, unit| unit.name != "Lost");
    orders(&FrontLine::view(&state, &[], Seat::new(0)), skill, &mut Dice::scripted([]))
}

fn units(empire: &str, hull: &str, hex: &str, count: usize) -> String {
    format!("{{ empire = '{empire}', hull = '{hull}', hex = '{hex}' }},").repeat(count)
}

fn enters(orders: &[Order], hex: &str) -> bool {
    let step = Step::Enter(hex.parse::<Hex>().unwrap());
    orders.iter().any(|order| matches!(order, Order::Move { path, .. } if path.contains(&step)))
}

#[test]
fn it_attacks_a_starbase_that_it_sees_bare_but_not_one_that_is_guarded() {
    let attacks = |guards, skill| {
        let units = [
            units("Gorn", "BATS", "0505", 1),
            units("Gorn", "CA", "0605", 9),
            units("Gorn", "SC", "0605", 1),
            units("Lyran", "SB", "0705", 1),
            units("Lyran", "CA", "0705", guards),
        ];
        let position = format!("turn = 30\nunits = [{}]", units.concat());
        enters(&gorn_orders(&position, skill), "0705")
    };
    assert!(attacks(0, Skill::Strong));
    assert!(!attacks(9, Skill::Strong));
    assert!(!attacks(0, Skill::Easy));
}

#[test]
fn two_fleets_at_its_door_keep_it_home_from_a_bare_base() {
    let attacks = |visitors| {
        let units = [
            units("Gorn", "SB", "0105", 1),
            units("Gorn", "CA", "0105", 10),
            units("Gorn", "SC", "0205", 1),
            units("Lyran", "SB", "1305", 1),
            units("Lyran", "CA", "0104", visitors),
            units("Lyran", "CA", "0106", visitors),
            units("Lyran", "BATS", "0305", 1),
        ];
        let position = format!("turn = 30\n{HOMES}\nunits = [{}]", units.concat());
        enters(&gorn_orders(&position, Skill::Strong), "0305")
    };
    assert!(attacks(1));
    assert!(!attacks(8));
}

#[test]
fn a_few_ships_raid_an_enemy_that_parks_at_home_while_most_stay_behind() {
    let mut campaign = Campaign::new(&["Gorn", "Lyran"], 0, false);
    let [own, enemy] = [0, 1].map(Seat::new);
    let [home, enemy_home] = [own, enemy].map(|it| campaign.state.summaries.at(it).home.unwrap());
    let units = campaign.state.units.values_mut();
    units.filter(|it| it.seat() == enemy && !it.hull.is_fixed()).for_each(|it| it.hex = enemy_home);
    for _ in 0..15 {
        campaign.play(|seat| seat == own);
        let ships = || campaign.state.units_of(own).filter(|unit| unit.hull.is_warship());
        let away = ships().filter(|ship| ship.hex.distance(home) > 4).count();
        assert!(2 * away < ships().count());
    }
    let stations = campaign.state.units_of(enemy).filter(|unit| unit.hull.class == Class::Bats);
    assert!(stations.count() <= 1);
}

#[test]
fn a_scout_goes_to_look_at_a_base_but_keeps_clear_of_a_fleet_that_could_catch_it() {
    let passes = |guards, near: &str| {
        let units = [
            units("Gorn", "SB", "0105", 1),
            units("Gorn", "BATS", "0505", 1),
            units("Gorn", "CA", "0105", 12),
            units("Gorn", "SC", "0505", 1),
            units("Lyran", "SB", "1305", 1),
            units("Lyran", "BATS", "0905", 1),
            units("Lyran", "CA", "0605", guards),
        ];
        let orders = gorn_orders(&format!("units = [{}]", units.concat()), Skill::Strong);
        let near: Hex = near.parse().unwrap();
        near.neighbours()
            .filter(|hex| hex.column() > 5)
            .any(|hex| enters(&orders, &hex.to_string()))
    };
    assert!(passes(0, "0905"));
    assert!(!passes(12, "0605"));
}

#[test]
fn it_masses_its_best_ships_on_one_flank_of_a_legal_formation() {
    let fleet = [("SB", 1), ("DN", 1), ("CA", 5), ("DD", 5), ("FF", 3)];
    let fleet = fleet.map(|(hull, count)| units("Gorn", hull, "0105", count));
    let position = format!("units = [{}]", fleet.concat());
    let flanks = |skill| {
        let state = FrontLine::read_position(&position).unwrap().state;
        let mut view = FrontLine::view(&state, &[], Seat::new(0));
        let orders = Line::numbered(orders(&view, skill, &mut Dice::scripted([])));
        assert_eq!(FrontLine::check(&view, &orders).warnings, []);
        let filings = BTreeMap::from([(Seat::new(0), orders)]);
        let state = FrontLine::advance(state, &filings, &mut Dice::scripted([])).state;
        view = FrontLine::view(&state, &[], Seat::new(0));
        let formation = view.empire.policy.formation.clone()?;
        let class = |id| view.unit(id).unwrap().hull.class;
        let mut flanks =
            [formation.left, formation.right].map(|it| Vec::from_iter(it.into_iter().map(class)));
        flanks.sort_by_key(Vec::len);
        Some(flanks)
    };
    assert_eq!(flanks(Skill::Strong), Some([vec![Class::Dd], vec![Class::Ca; 5]]));
    assert_eq!(flanks(Skill::Easy), None);
}

#[test]
fn it_gives_its_spare_stores_to_its_homeworld() {
    let mut campaign = Campaign::new(&["Gorn", "Lyran"], 0, false);
    campaign.play(|seat| seat == Seat::new(0));
    let base = campaign.state.units_of(Seat::new(0)).find(|unit| unit.name == "Home Base").unwrap();
    assert_eq!(["MRS", "HTS", "GAS"].map(|good| base.aboard.count(good)), [4, 2, 4]);
}

#[test]
fn it_fetches_home_a_dock_that_was_left_in_open_space() {
    let fleet = [("SB", "0105", 1), ("CA", "0105", 6), ("FRD", "0204", 1)];
    let fleet = fleet.map(|(hull, hex, count)| units("Gorn", hull, hex, count));
    let position =
        format!("{HOMES}\nunits = [{} {}]", fleet.concat(), units("Lyran", "SB", "1305", 1));
    let state = FrontLine::read_position(&position).unwrap().state;
    let mut campaign = Campaign { state, ..Campaign::new(&["Gorn", "Lyran"], 0, false) };
    (0..3).for_each(|_| _ = campaign.play(|seat| seat == Seat::new(0)));
    let dock = campaign.state.units.values().find(|unit| unit.hull.class == Class::Frd).unwrap();
    assert_eq!(dock.hex.to_string(), "0105");
}

#[test]
fn it_repairs_a_cripple_at_a_base() {
    let cripple = "{ empire = 'Gorn', hull = 'CA', name = 'Rex', hex = '0105', crippled = true }";
    let position = format!("units = [{} {cripple}]", units("Gorn", "SB", "0105", 1));
    let whole_bill = |work: &crate::frontline::Work| work.amount == Some(Exact::ratio(125, 3));
    let orders = gorn_orders(&position, Skill::Strong);
    assert!(
        orders.iter().any(|it| matches!(it, Order::Repair(work) if whole_bill(work))),
        "{orders:?}"
    );
}

#[test]
fn it_offers_an_alliance_when_behind_keeps_it_and_leaves_an_ally_that_gathers_at_its_door() {
    let declarations = |allies: &str, kills: u32, visitors| {
        let units = [
            units("Gorn", "SB", "1709", 1),
            units("Lyran", "SB", "0515", 1),
            units("Kzinti", "SB", "0503", 1),
            units("Lyran", "CA", "1609", visitors),
            "{ empire = 'Gorn', hull = 'CA', name = 'Lost', hex = '1709' }".into(),
        ];
        let position = format!(
            "allies = [{allies}]
            map = '1717'
            empires = [{{ name = 'Gorn', seat = 1, kills = {kills} }}, \
                {{ name = 'Lyran', seat = 2 }}, {{ name = 'Kzinti', seat = 3 }}]
            units = [{}]",
            units.concat()
        );
        let choices = gorn_orders(&position, Skill::Strong).into_iter().flat_map(|it| match it {
            Order::Standing { choices, .. } => choices,
            _ => Vec::new(),
        });
        choices.filter(|it| matches!(it, Choice::Ally(_) | Choice::Hostile(_))).collect::<Vec<_>>()
    };
    assert_eq!(declarations("", 0, 0), ["Lyran", "Kzinti"].map(|it| Choice::Ally(it.into())));
    assert_eq!(declarations("", 5000, 0), []);
    assert_eq!(declarations("['Gorn', 'Lyran']", 5000, 0), []);
    assert_eq!(declarations("['Gorn', 'Lyran']", 0, 9), [Choice::Hostile("Lyran".into())]);
}

#[test]
fn a_rival_s_allowance_is_no_reason_for_an_alliance() {
    let mut campaign = Campaign::new(&["Gorn", "Andromedan", "Tholian", "Hydran"], 0, false);
    campaign.play(|_| true);
    assert!(campaign.state.empires.values().all(|empire| empire.declared.is_empty()));
}

#[test]
fn every_race_plays_legally_from_a_set_up_turn_on_every_map() {
    let mut races = Race::ALL.into_iter().map(Race::name).cycle();
    for players in 3..=6 {
        let empires: Vec<_> = races.by_ref().take(players).collect();
        let mut campaign = Campaign::new(&empires, players as u64, true);
        let view = FrontLine::view(&campaign.state, &[], Seat::new(0));
        let filed = Line::numbered(orders(&view, Skill::Strong, &mut Dice::scripted([])));
        assert!(!filed.is_empty() && FrontLine::check(&view, &filed).accepted == filed);
        let battles: usize =
            (0..8).map(|_| campaign.play(|_| true).iter().filter(|e| is_battle(e)).count()).sum();
        assert!(battles > 0, "{empires:?}");
        assert!(campaign.refused.len() * 50 <= campaign.drafted, "{:#?}", campaign.refused);
    }
}

#[test]
fn with_savings_it_refits_and_keeps_a_spare_tug_at_a_base_until_that_is_raised() {
    let position = r#"
        options.start_year = 172
        empires = [{ name = "Gorn", treasury = 300 }]
        units = [
          { empire = "Gorn", hull = "SB", hex = "0105" },
          { empire = "Gorn", hull = "MB", name = "Outpost", hex = "0405" },
          { empire = "Gorn", fleet = "Van", hull = "CA", name = "Rex", hex = "0105" },
          { empire = "Gorn", fleet = "Van", hull = "TUG", hex = "0105" },
          { empire = "Gorn", hull = "TUG", hex = "0405" },
        ]
    "#;
    let state = FrontLine::read_position(position).unwrap().state;
    let mut campaign = Campaign { state, ..Campaign::new(&["Gorn", "Lyran"], 0, false) };
    (0..6).for_each(|_| _ = campaign.play(|_| true));
    let hull = |name| {
        let unit = campaign.state.units.values().find(|unit| unit.name == name);
        unit.unwrap().hull.designation.as_str()
    };
    assert_eq!((hull("Rex"), hull("Outpost")), ("CA+", "BS"));
    assert_eq!(campaign.refused, [] as [String; 0]);
}
