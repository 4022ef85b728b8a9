//! Whole campaigns between autopilots. `ADMIRALTY_CAMPAIGNS` sets how many of each size.

use std::collections::BTreeMap;

use super::plan;
use crate::conquest::battle::BattleEvent;
use crate::conquest::{Conquest, State, What};
use crate::{Dice, Line, RuleSet, Seat, Secret, Setup, Turn};

#[derive(Debug, Default)]
struct Tally {
    founded: usize,
    research: usize,
    space_battles: usize,
    conquests: usize,
    orders: usize,
    /// Orders that were planned and that the checker then refused.
    dropped: usize,
}

impl Tally {
    fn is_a_war(&self) -> bool {
        [self.founded, self.research, self.space_battles, self.conquests].iter().all(|&it| it > 0)
    }
}

/// Plays to the end. Only the first `pilots` seats give orders.
fn campaign(players: usize, pilots: usize, seed: u64) -> (State, Tally) {
    let dice = |turn, occasion: &str| Dice::new(&Secret::from_seed(seed), turn, occasion);
    let empires = Conquest::sample_empires()[..players].iter().map(|&it| it.to_owned()).collect();
    let setup = Setup { empires, ..Setup::default() };
    let (mut state, _) = Conquest::set_up(&setup, &mut dice(Turn::new(0), "set-up")).unwrap();
    let mut tally = Tally::default();
    while state.outcome.is_none() {
        let (turn, mut orders) = (state.turn, BTreeMap::new());
        for seat in Seat::first(pilots) {
            let view = Conquest::view(&state, &[], seat);
            let planned = Line::numbered(plan(&view));
            let checked = Conquest::check(&view, &planned);
            tally.orders += planned.len();
            tally.dropped += checked.refused.len();
            orders.insert(seat, checked.accepted);
        }
        let mut step = Conquest::advance(state, &orders, &mut dice(turn, "moves"));
        while step.waiting.is_some() {
            step = Conquest::resume(
                step.state,
                step.events,
                &BTreeMap::new(),
                &mut dice(turn, "battles"),
            );
        }
        for event in &step.events {
            match &event.what {
                What::Settled { .. } => tally.founded += 1,
                What::Researched { .. } => tally.research += 1,
                What::Battle(BattleEvent::Space(_)) => tally.space_battles += 1,
                What::Conquered { .. } => tally.conquests += 1,
                _ => {}
            }
        }
        state = step.state;
    }
    (state, tally)
}

fn seeds() -> std::ops::RangeInclusive<u64> {
    1..=std::env::var("ADMIRALTY_CAMPAIGNS").map_or(1, |count| count.parse().unwrap())
}

fn assert_most_are_wars(players: usize) {
    let tallies: Vec<_> = seeds().map(|seed| campaign(players, players, seed).1).collect();
    tallies.iter().for_each(|tally| println!("{tally:?}"));
    let wars = tallies.iter().filter(|tally| tally.is_a_war()).count();
    println!("{players} players: {wars} of {} campaigns had it all", tallies.len());
    assert!(3 * wars >= 2 * tallies.len());
    assert!(tallies.iter().all(|tally| 50 * tally.dropped <= tally.orders), "{tallies:?}");
}

#[test]
fn two_autopilots_settle_research_fight_and_conquer() {
    assert_most_are_wars(2);
}

#[test]
fn four_autopilots_settle_research_fight_and_conquer() {
    assert_most_are_wars(4);
}

#[test]
fn it_beats_a_silent_player_and_takes_planets_from_them() {
    for seed in seeds() {
        let (state, tally) = campaign(2, 1, seed);
        let outcome = state.outcome.unwrap();
        println!(
            "{:?} {tally:?}",
            outcome.scores.iter().map(|it| it.victory_points).collect::<Vec<_>>()
        );
        assert!(outcome.winners == [Seat::new(0)] && tally.conquests > 0, "seed {seed}");
    }
}
