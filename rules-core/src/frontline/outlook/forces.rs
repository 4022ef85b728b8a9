//! Hostile ships: those that have been seen, and those that must be somewhere.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::frontline::scenario::new_game::outer_bases;
use crate::frontline::{Condition, EmpireSummary, Map, Sighting, State, View};
use crate::{Exact, Hex, Seat, Turn};

/// The hexes that a warship moves in a turn (R16).
pub const MARCH: u32 = 3;
/// The economic BPV of an average warship.
const USUAL_SHIP: i64 = 105;

/// Ships of one empire that may be together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Force {
    pub empire: Seat,
    pub ships: u32,
    /// Their total move cost.
    pub move_cost: Exact,
    /// How many of them were crippled in last turn's battle.
    pub crippled: u32,
    /// Where and when they were last seen. `None` for the empire's ships that are unaccounted for.
    pub seen: Option<(Hex, Turn)>,
    /// The hexes that they could have moved since then, or since the war began.
    pub drift: u32,
}

impl Force {
    /// The fewest hexes that may lie between it and `hex`.
    pub fn distance_to(&self, view: &View, hex: Hex) -> u32 {
        let bases = view.empire.known_bases.iter().filter(|(_, base)| base.seat == self.empire);
        let from = match self.seen {
            Some((seen, _)) => seen.distance(hex),
            None => bases.map(|(base, _)| base.distance(hex)).min().unwrap_or(0),
        };
        from.saturating_sub(self.drift)
    }

    /// The fewest turns in which it could be in `hex`, counting the one being ordered as 1.
    pub fn turns_to(&self, view: &View, hex: Hex) -> u32 {
        self.distance_to(view, hex).div_ceil(MARCH).max(1)
    }
}

/// The war's losses so far, as well as a seat can count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The fast warships that the seat has had, lost ones included.
    launched: u32,
    ships_killed: u32,
    /// How far it is ahead of its average rival in the score, if all have built alike (R85).
    pub lead: i64,
    /// The economic BPV that it has destroyed, less that which it has lost.
    pub balance: i64,
}

impl Tally {
    pub fn of(view: &View) -> Self {
        let own: BTreeSet<_> =
            view.units.iter().filter(|it| it.hull.class.is_base()).map(|it| it.hex).collect();
        let (ours, theirs): (Vec<_>, Vec<_>) =
            starting_bases(view).into_iter().partition(|base| base.seat == view.seat);
        let razed = theirs.iter().filter(|base| !view.empire.known_bases.contains_key(&base.hex));
        let gone = (view.empire.numbered as usize).saturating_sub(view.units.len());
        // A scenario may have left out some of the usual bases.
        let fallen = || ours.iter().filter(|base| !own.contains(&base.hex)).take(gone);
        let lost = gone.saturating_sub(fallen().count());
        let afloat = view.units.iter().filter(|it| it.hull.is_warship() && !it.hull.is_slow());
        let kills = view.empire.kills.floor();
        let rivals: BTreeSet<_> = theirs.iter().map(|base| base.seat).collect();
        // The Andromedans begin with lesser bases (R83). About half of an allowance shows in the score.
        let extra = |seat: &Seat| view.empires.at(*seat).allowance / 2;
        let (own_start, their_start) = (
            worth(&ours) + extra(&view.seat),
            worth(&theirs) + rivals.iter().map(extra).sum::<i64>(),
        );
        let head_start = match rivals.len() as i64 {
            rivals if rivals > 0 && !ours.is_empty() => own_start - their_start / rivals,
            _ => 0,
        };
        let balance = kills - worth(fallen()) - lost as i64 * USUAL_SHIP;
        Self {
            launched: (afloat.count() + lost) as u32,
            ships_killed: ((kills - worth(razed)).max(0) / USUAL_SHIP) as u32,
            lead: head_start + 2 * balance,
            balance,
        }
    }
}

struct StartingBase {
    seat: Seat,
    hex: Hex,
    economic_bpv: i64,
}

fn worth<'a>(bases: impl IntoIterator<Item = &'a StartingBase>) -> i64 {
    bases.into_iter().map(|base| base.economic_bpv).sum()
}

/// The bases with which the empires began, apart from their homeworlds'.
fn starting_bases(view: &View) -> Vec<StartingBase> {
    let opening = State {
        options: view.options.clone(),
        catalogue: view.catalogue.clone(),
        summaries: view.empires.clone(),
        ..State::default()
    };
    let territories = Map::for_players(view.empires.len()).1;
    let of_empire = |(seat, summary): (Seat, &EmpireSummary)| {
        let territory = territories.iter().find(|it| Some(it.home) == summary.home)?;
        let bases = outer_bases(&opening, seat, territory);
        Some(bases.map(move |(hex, hull)| StartingBase {
            seat,
            hex,
            economic_bpv: hull.economic_bpv.floor(),
        }))
    };
    view.empires.seats().filter_map(of_empire).flatten().collect()
}

/// Every hostile empire's ships, the latest sighting first.
///
/// An empire is taken to have launched as many warships as the seat has, but for any allowance
/// (R6), and to have lost its share of those that the seat has destroyed. An older sighting counts
/// only as far as the later ones leave ships for it.
pub fn hostile_forces(view: &View) -> Vec<Force> {
    let mut enemies = view.empires.playing();
    enemies.retain(|seat| *seat != view.seat && !view.empire.allies.contains(seat));
    let tally = Tally::of(view);
    let fleet = tally.launched.saturating_sub(tally.ships_killed / enemies.len().max(1) as u32);
    let mut sightings: Vec<_> = view.empire.contacts.iter().map(|seen| (seen, true)).collect();
    sightings.extend(view.sightings.iter().map(|seen| (seen, false)));
    sightings.retain(|(seen, _)| seen.ships > 0);
    sightings.sort_by_key(|&(seen, kept)| Reverse((seen.turn, seen.pulse, kept)));

    let mut forces = Vec::new();
    for empire in enemies {
        let more = view.empires.at(empire).allowance - view.empires.at(view.seat).allowance;
        let fleet = fleet.saturating_add_signed((more / USUAL_SHIP) as i32);
        let (mut left, mut counted) = (fleet, Vec::<&Sighting>::new());
        for &(seen, kept) in sightings.iter().filter(|(seen, _)| seen.empire == empire) {
            let drift = pulses_between(seen, view.turn.previous(), MARCH);
            let is_repeat = counted.iter().any(|later| {
                // A fleet that reacts is seen in two hexes in one pulse (R18).
                let could_move =
                    pulses_between(seen, later.turn, later.pulse.into()) + u32::from(!kept);
                // A fleet may since have shed or gained a few ships. One that has left its hex may
                // have joined any other.
                let is_alike =
                    2 * later.ships > seen.ships && (!kept || 4 * later.ships <= 5 * seen.ships);
                later.hex == seen.hex || is_alike && later.hex.distance(seen.hex) <= could_move
            });
            let ships = if drift == 0 { seen.ships } else { seen.ships.min(left) };
            if is_repeat || ships == 0 {
                continue;
            }
            counted.push(seen);
            left = left.saturating_sub(ships);
            forces.push(Force {
                empire,
                ships,
                move_cost: seen.move_cost * ships.into() / seen.ships.into(),
                crippled: crippled(view, seen).min(ships),
                seen: Some((seen.hex, seen.turn)),
                drift,
            });
        }
        forces.extend((left > 0).then(|| Force {
            empire,
            ships: left,
            move_cost: Exact::ratio(2 * i64::from(left), 3),
            crippled: 0,
            seen: None,
            drift: MARCH * view.turn.previous().number(),
        }));
    }
    forces
}

fn pulses_between(seen: &Sighting, turn: Turn, pulse: u32) -> u32 {
    (MARCH * turn.number() + pulse)
        .saturating_sub(MARCH * seen.turn.number() + u32::from(seen.pulse))
}

/// The ships that came out of last turn's battle in the hex of a sighting as cripples.
fn crippled(view: &View, seen: &Sighting) -> u32 {
    let bouts = view.battles.iter().filter(|it| it.hex == seen.hex).flat_map(|it| &it.bouts);
    let units = bouts.flat_map(|bout| &bout.clashes).flat_map(|clash| &clash.roster);
    let mut cripples = BTreeSet::new();
    for unit in units.filter(|unit| unit.seat == seen.empire && !unit.kind.is_fixed()) {
        match unit.after {
            Condition::Crippled => cripples.insert(&unit.name),
            _ => cripples.remove(&unit.name),
        };
    }
    cripples.len() as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frontline::FrontLine;
    use crate::{Dice, RuleSet, Setup};

    fn first_view() -> View {
        let setup = Setup { empires: vec!["Gorn".into(), "Lyran".into()], ..Setup::default() };
        let (state, _) = FrontLine::set_up(&setup, &mut Dice::scripted([1])).unwrap();
        FrontLine::view(&state, &[], Seat::new(0))
    }

    #[test]
    fn an_unseen_fleet_is_as_large_as_ones_own_and_draws_nearer_each_turn() {
        let mut view = first_view();
        let home = view.empires[0].home.unwrap();
        let mut turns_to_home = |turn| {
            view.turn = Turn::new(turn);
            let [force] = &hostile_forces(&view)[..] else { panic!("one force is expected") };
            assert_eq!((force.ships, force.seen), (33, None));
            force.turns_to(&view, home)
        };
        assert_eq!([1, 2, 3].map(&mut turns_to_home), [3, 2, 1]);
    }

    #[test]
    fn the_lead_and_the_fleets_are_reckoned_nearly_right_against_the_andromedans() {
        let lists = [None, Some(FrontLine::QUICK_START.to_owned())];
        for (rival, scenario) in ["Lyran", "Andromedan"]
            .into_iter()
            .flat_map(|rival| lists.iter().map(move |scenario| (rival, scenario.clone())))
        {
            let empires = vec!["Gorn".into(), rival.into()];
            let setup = Setup { empires, scenario, ..Setup::default() };
            let (state, _) = FrontLine::set_up(&setup, &mut Dice::scripted([1])).unwrap();
            let views = [0, 1].map(|seat| FrontLine::view(&state, &[], Seat::new(seat)));
            for (own, other) in [(&views[0], &views[1]), (&views[1], &views[0])] {
                let (lead, ships) = (Tally::of(own).lead, hostile_forces(own)[0].ships);
                let true_lead = (own.score - other.score).floor();
                assert!(lead.abs_diff(true_lead) < 300, "{rival}: {lead} for {true_lead}");
                assert!(ships.abs_diff(Tally::of(other).launched) <= 4, "{rival}: {ships}");
            }
        }
    }

    fn seen(turn: u32, hex: &str, ships: u32) -> Sighting {
        Sighting {
            turn: Turn::new(turn),
            pulse: 3,
            hex: hex.parse().unwrap(),
            empire: Seat::new(1),
            ships,
            move_cost: Exact::whole(8),
            base: None,
            craft: Default::default(),
        }
    }

    /// The ships of each force on turn 4, from the sightings that are on the map and the others.
    fn counts(contacts: Vec<Sighting>, passing: Vec<Sighting>) -> Vec<(u32, Option<String>)> {
        let mut view = first_view();
        (view.turn, view.empire.contacts, view.sightings) = (Turn::new(4), contacts, passing);
        let count = |force: Force| (force.ships, force.seen.map(|(hex, _)| hex.to_string()));
        hostile_forces(&view).into_iter().map(count).collect()
    }

    #[test]
    fn a_fleet_that_was_seen_twice_counts_once_even_if_it_has_shed_a_ship_or_reacted() {
        let once = [(12, Some("0605".to_owned())), (21, None)];
        assert_eq!(counts(vec![seen(2, "0805", 12), seen(3, "0605", 12)], vec![]), once);
        assert_eq!(counts(vec![seen(2, "0805", 13), seen(3, "0605", 12)], vec![]), once);
        assert_eq!(counts(vec![seen(3, "0605", 12)], vec![seen(3, "0705", 12)]), once);
    }

    #[test]
    fn two_fleets_that_are_seen_side_by_side_both_count() {
        let forces = counts(vec![seen(3, "0605", 12), seen(3, "0705", 12)], vec![]);
        assert_eq!(forces.iter().map(|(ships, _)| *ships).collect::<Vec<_>>(), [12, 12, 9]);
    }
}
