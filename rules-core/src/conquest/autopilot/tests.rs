//! Whole campaigns between autopilots, and its choices in a few positions.

use std::collections::BTreeMap;

use super::plan;
use crate::conquest::battle::BattleEvent;
use crate::conquest::{Class, Conquest, Garrison, Order, SeenShip, Sighting, State, View, What};
use crate::{Dice, Line, RuleSet, Seat, Secret, Setup, Skill, Turn};

const OWN: Seat = Seat::new(0);
const RED: Seat = Seat::new(1);

#[derive(Debug, Default)]
struct Tally {
    founded: usize,
    research: usize,
    conquests: usize,
    first_battle: Option<u32>,
    orders: usize,
    /// Orders that were planned and that the checker then refused.
    dropped: usize,
}

/// Plays to the end. A seat with no skill gives no orders.
fn campaign(skills: &[Option<Skill>], is_quick: bool, seed: u64) -> (State, Tally) {
    let dice = |turn, occasion: &str| Dice::new(&Secret::from_seed(seed), turn, occasion);
    let empires = Conquest::sample_empires()[..skills.len()].iter().map(|&it| it.into()).collect();
    let scenario = is_quick.then(|| Conquest::QUICK_START.to_owned());
    let setup = Setup { empires, scenario, ..Setup::default() };
    let (mut state, _) = Conquest::set_up(&setup, &mut dice(Turn::new(0), "set-up")).unwrap();
    let mut tally = Tally::default();
    while state.outcome.is_none() {
        let (turn, mut orders) = (state.turn, BTreeMap::new());
        for (seat, skill) in Seat::first(skills.len()).zip(skills) {
            let Some(skill) = *skill else { continue };
            let view = Conquest::view(&state, &[], seat);
            let planned = Line::numbered(plan(&view, skill));
            let checked = Conquest::check(&view, &planned);
            tally.orders += planned.len();
            tally.dropped += checked.refused.len();
            orders.insert(seat, checked.accepted);
        }
        let mut step = Conquest::advance(state, &orders, &mut dice(turn, "moves"));
        while step.waiting.is_some() {
            let dice = &mut dice(turn, "battles");
            step = Conquest::resume(step.state, step.events, &BTreeMap::new(), dice);
        }
        for event in &step.events {
            match &event.what {
                What::Settled { .. } => tally.founded += 1,
                What::Researched { .. } => tally.research += 1,
                What::Battle(BattleEvent::Space(_) | BattleEvent::City(_)) => {
                    tally.first_battle.get_or_insert(turn.number());
                }
                What::Conquered { .. } => tally.conquests += 1,
                _ => {}
            }
        }
        state = step.state;
    }
    assert!(50 * tally.dropped <= tally.orders, "{tally:?}");
    (state, tally)
}

#[test]
fn a_quick_war_has_a_battle_by_turn_six_and_colonies_and_conquests() {
    for players in 2..=4 {
        let (state, tally) = campaign(&vec![Some(Skill::Strong); players], true, 1);
        assert!(tally.first_battle.is_some_and(|turn| turn <= 6), "{tally:?}");
        assert!(tally.founded > 0 && tally.conquests > 0, "{tally:?}");
        assert_eq!(state.turn, Turn::new(13));
    }
}

#[test]
fn it_settles_most_of_the_galaxy_and_takes_planets_from_a_silent_player() {
    let (state, tally) = campaign(&[Some(Skill::Strong), None], false, 1);
    assert_eq!(state.outcome.unwrap().winners, [OWN]);
    assert!(tally.founded >= 15 && tally.research > 0 && tally.conquests > 0, "{tally:?}");
}

#[test]
fn the_easy_autopilot_settles_but_spares_large_colonies_and_loses_to_the_strong_one() {
    let (state, tally) = campaign(&[Some(Skill::Easy), None], true, 1);
    assert!(tally.founded > 0 && tally.first_battle.is_none(), "{tally:?}");
    assert_eq!(state.outcome.unwrap().winners, [OWN]);
    // The luck of the planets decides about one quick game in ten.
    let games: Vec<State> = (1..=6)
        .map(|seed| campaign(&[Some(Skill::Easy), Some(Skill::Strong)], true, seed).0)
        .collect();
    let points = |seat: Seat| games.iter().map(|it| it.score(seat).victory_points).sum::<u32>();
    assert!(points(OWN) < points(RED), "{} to {}", points(OWN), points(RED));
}

/// Blue has a fleet at home, two hexes from Red's small colony on Wolf I. Green is far away.
fn position(turn: u32) -> View {
    let text = format!(
        r#"
        turn = {turn}
        stars = [
          {{ name = "Sol", hex = "C3", planets = ["T80"] }},
          {{ name = "Wolf", hex = "C5", planets = ["T60"] }},
          {{ name = "Tau", hex = "FF20", planets = ["T80"] }},
          {{ name = "Vega", hex = "FF1", planets = ["T80"] }},
        ]
        empires = [{{ name = "Blue", known = ["Wolf"] }}, {{ name = "Red" }}, {{ name = "Green" }}]
        colonies = [
          {{ empire = "Blue", planet = "Sol", pop = 80 }},
          {{ empire = "Red", planet = "Tau", pop = 80 }},
          {{ empire = "Red", planet = "Wolf", pop = 2 }},
          {{ empire = "Green", planet = "Vega", pop = 80 }},
        ]
        units = [
          {{ empire = "Blue", fleet = "Van", design = "Corvette", count = 8 }},
          {{ empire = "Blue", fleet = "Van", design = "F26", count = 6, troops = "12 squads" }},
        ]"#
    );
    Conquest::view(&Conquest::read_position(&text).unwrap().state, &[], OWN)
}

/// How many corvettes and landers it sends to Wolf.
fn sent_to_wolf(view: &View) -> [usize; 2] {
    let orders = plan(view, Skill::Strong);
    let fleet = orders.iter().find_map(|order| match order {
        Order::Move { fleet, to, .. } if to == "Wolf" => Some(fleet),
        _ => None,
    });
    let ships = orders.iter().find_map(|order| match order {
        Order::Fleet { name, ships } if Some(name) == fleet => Some(ships),
        _ => None,
    });
    ["Corvette", "F26"]
        .map(|it| ships.into_iter().flatten().filter(|name| name.starts_with(it)).count())
}

#[test]
fn it_sends_what_a_target_needs_and_stays_away_from_what_it_cannot_beat() {
    let sent = |corvettes: usize, points| {
        let mut view = position(5);
        let (hex, turn) = ("C5".parse().unwrap(), Turn::new(4));
        let ships = vec![SeenShip { class: Class::Corvette, hull: None }; corvettes];
        let sighting = Sighting { hex, turn, empire: RED, count: Some(corvettes as u32), ships };
        view.empire.sightings.extend((corvettes > 0).then_some(sighting));
        view.empire.garrisons.insert("Wolf I".into(), Garrison { turn, empire: RED, points });
        sent_to_wolf(&view)
    };
    assert_eq!(sent(0, 4), [1, 1]);
    assert_eq!(sent(2, 30), [4, 4]);
    assert_eq!([sent(9, 4), sent(0, 200)], [[0, 0]; 2]);
}

#[test]
fn it_expects_an_army_to_have_left_a_small_colony_after_a_few_turns() {
    let landers = |turn| {
        let mut view = position(turn);
        let met = Garrison { turn: Turn::new(4), empire: RED, points: 200 };
        view.empire.garrisons.insert("Wolf I".into(), met);
        sent_to_wolf(&view)[1]
    };
    assert_eq!(landers(6), 0);
    assert!(landers(7) > 0);
}

#[test]
fn it_allies_against_a_foe_and_leaves_an_ally_who_is_ahead_late_or_is_its_last_rival() {
    let treaties = |view: &View| {
        let words = plan(view, Skill::Strong).into_iter().filter_map(|order| match order {
            Order::Ally { empire } => Some(format!("ally {empire}")),
            Order::Unally { empire } => Some(format!("unally {empire}")),
            _ => None,
        });
        words.collect::<Vec<_>>().join(", ")
    };
    let mut view = position(5);
    assert_eq!(treaties(&view), "");
    let met = Garrison { turn: Turn::new(4), empire: RED, points: 4 };
    view.empire.garrisons.insert("Wolf I".into(), met);
    assert_eq!(treaties(&view), "ally Green");

    let allied_to_red = |turn, own_points| {
        let mut view = position(turn);
        (view.empires[1].allied, view.score.victory_points) = (true, own_points);
        view.empire.friends.insert(RED);
        view
    };
    let answers =
        [(5, 2), (40, 3), (40, 2)].map(|(turn, points)| treaties(&allied_to_red(turn, points)));
    assert_eq!(answers, ["", "", "unally Red"]);
    let mut view = allied_to_red(5, 3);
    view.empires[2].eliminated = true;
    assert_eq!(treaties(&view), "unally Red");
}
