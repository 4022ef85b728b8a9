//! Where each group goes.

use super::groups::{self, Duty, Group};
use super::guard::Size::{self, AllBut, Odds};
use super::intel::Intel;
use super::mission::{Bearing, Mission};
use super::objectives::{self, Objective};
use super::scouting::Search;
use super::threats;
use crate::frontline::outlook::MARCH;
use crate::frontline::{Class, UnitId};
use crate::{Dice, Hex, Skill};

/// The odds, in percent, at which a light and a heavy guard would meet an attack on the homeworld.
const LIGHT_GUARD: i64 = 55;
const HEAVY_GUARD: i64 = 95;
/// The ships of a small, a middling and a large raiding party.
const FEW: usize = 4;
const SOME: usize = 7;
const SEVERAL: usize = 10;
/// A die adds up to this to the worth of each of the best plans, so that it cannot be foreseen.
const WHIM: u32 = 25;
/// In so many last turns, scouts have more to lose than to learn.
const BLIND: u32 = 2;
/// More cripples than this go to a starbase rather than queue at a battle station.
const QUEUE: usize = 2;

/// Weighs each objective with each size of guard, and gives the best plan's groups and their
/// missions. The `builder` is a tug that stays with its base.
pub(super) fn plan<'a>(
    intel: &Intel<'a>,
    builder: Option<UnitId>,
    dice: &mut Dice,
) -> (Vec<Group<'a>>, Vec<Mission>) {
    let sizes =
        [Odds(0), Odds(LIGHT_GUARD), Odds(HEAVY_GUARD), AllBut(SEVERAL), AllBut(SOME), AllBut(FEW)];
    let (guards, threats): (&[Size], _) = match intel.skill {
        Skill::Strong => (&sizes, threats::foresee(intel)),
        Skill::Easy => (&[Odds(0)], Vec::new()),
    };
    let mut sortings: Vec<_> =
        guards.iter().map(|&size| groups::organise(intel, builder, size)).collect();
    let guarding = |groups: &Vec<Group>| -> usize {
        groups.iter().filter(|it| it.duty == Duty::Guard).map(|it| it.ships.len()).sum()
    };
    sortings.sort_by_key(guarding);
    sortings.dedup_by_key(|groups| guarding(groups));
    let mut plans = Vec::new();
    for (sorting, groups) in sortings.iter().enumerate() {
        let objectives = objectives::weigh(intel, &threats, groups);
        plans.extend(objectives.into_iter().map(|(worth, it)| (worth, sorting, it)));
    }
    let best = plans.iter().map(|(worth, ..)| *worth).max().unwrap_or(0);
    plans.retain(|(worth, ..)| *worth >= best - i64::from(WHIM));
    // With nothing to fear or attack, a fleet has no cause to wander from post to post.
    let is_idle = threats.is_empty() && plans.iter().all(|(.., it)| it.is_defensive());
    for (worth, ..) in plans.iter_mut().filter(|_| !is_idle) {
        *worth += i64::from(dice.roll("autopilot", intel.view.seat, WHIM));
    }
    let plan = plans.into_iter().max();
    let groups = sortings.swap_remove(plan.map_or(0, |(_, sorting, _)| sorting));
    let missions = missions(intel, &groups, plan.map(|(.., objective)| objective));
    (groups, missions)
}

/// A mission for each of `groups`, in their order.
fn missions(intel: &Intel, groups: &[Group], objective: Option<Objective>) -> Vec<Mission> {
    let sortie = objectives::main_fleet(groups).zip(objective);
    let sortie = sortie.map(|(main, objective)| Sortie::new(intel, groups, main, objective));
    let carrier = groups.iter().find(|group| group.duty == Duty::Unescorted).map(|group| group.hex);
    let dock = groups.iter().find(|group| group.has_dock()).map(|group| group.hex);
    let mut search = Search::new(intel, sortie.as_ref().and_then(Sortie::coming_attack));
    let mission = |group: &Group| {
        let station = |class| matches!(class, Class::Bats | Class::Sb);
        let starbase = || intel.nearest_base(group.hex, |class| class == Class::Sb);
        let to = match group.duty {
            Duty::Line => match sortie.as_ref().and_then(|it| it.mission(intel, group)) {
                Some(mission) => return mission,
                None => None,
            },
            Duty::Scouting if intel.turns_left <= BLIND => intel.home,
            Duty::Scouting => match search.send(intel, group) {
                Some(path) => return Mission { path, waits: 0, bearing: Bearing::Shy },
                None => None,
            },
            Duty::Guard => intel.home,
            Duty::Towing if group.has_dock() => intel.home.filter(|_| group.ships.len() > 2),
            Duty::Towing => dock,
            Duty::Support if group.can_sail() => intel.home,
            Duty::Escort => carrier.and_then(|hex| intel.nearest_base(hex, station)),
            Duty::Cripples if group.ships.len() > QUEUE => starbase(),
            Duty::Unescorted | Duty::Cripples => intel.nearest_base(group.hex, station),
            Duty::BigCripples => starbase(),
            Duty::Support | Duty::Works => Some(group.hex),
            Duty::Unsupplied => None,
        };
        march(intel, group, to.or_else(|| intel.nearest_base(group.hex, |_| true)))
    };
    groups.iter().map(mission).collect()
}

/// One turn of the way to `to`.
fn march(intel: &Intel, group: &Group, to: Option<Hex>) -> Mission {
    let to = to.unwrap_or(group.hex);
    let mut path = intel.way(group.hex, to, group.strength);
    path.truncate(group.moves() as usize);
    // A base on the way is where stronger ships will look for it.
    let is_hunted = |hex: &Hex| {
        let mut stronger = intel.enemies.iter().filter(|it| it.strength.total > 2 * group.strength);
        stronger.any(|it| it.hex(intel.view).is_some_and(|at| at.distance(*hex) <= MARCH))
    };
    if path.len() > 1 {
        path.pop_if(|end| *end != to && intel.bases.contains_key(end) && is_hunted(end));
    }
    let is_exposed = !intel.bases.contains_key(path.last().unwrap_or(&group.hex));
    let is_shy = is_exposed && intel.is_outmatched(group.strength);
    Mission { path, waits: 0, bearing: if is_shy { Bearing::Shy } else { Bearing::Steady } }
}

/// This turn's step toward an objective, for all the groups that go there.
struct Sortie<'g> {
    main: &'g Group<'g>,
    objective: Objective,
    /// Where they meet.
    hex: Hex,
    bearing: Bearing,
    /// The moves that the last of them takes to get there.
    moves: usize,
    strength: i64,
}

impl<'g> Sortie<'g> {
    fn new(intel: &Intel, groups: &[Group], main: &'g Group<'g>, objective: Objective) -> Self {
        let party: Vec<_> = groups.iter().filter(|it| objective.draws(intel, main, it)).collect();
        let strength: i64 = party.iter().map(|group| group.strength).sum();
        let is_on_the_way = |hex: &Hex| {
            hex.distance(main.hex) <= MARCH
                && hex.distance(objective.hex) <= MARCH * (objective.turns - 1)
                && !intel.targets.contains_key(hex)
        };
        // An attack that is more than a turn off draws near unseen, and gathers as it goes.
        let is_striking = objective.turns == 1 || objective.is_defensive();
        let stages = intel.view.map.hexes().filter(|hex| !is_striking && is_on_the_way(hex));
        let way = |from: Hex, to: Hex| intel.route(from, to, i64::MAX).len() as u32;
        let mut stages: Vec<_> = stages.collect();
        stages.sort_by_cached_key(|&hex| {
            let late = party.iter().filter(|group| group.hex.distance(hex) > MARCH);
            let late: usize = late.map(|group| group.ships.len()).sum();
            let is_open = !intel.bases.contains_key(&hex);
            let way = hex.distance(objective.hex) + hex.distance(main.hex);
            (late, is_open && intel.is_overlooked(hex), is_open, way, hex.distance(objective.hex))
        });
        // A hostile base may stand in the straight way.
        let stage = stages.into_iter().find(|&hex| {
            way(main.hex, hex) <= MARCH && way(hex, objective.hex) <= MARCH * (objective.turns - 1)
        });
        let (hex, bearing) = match stage {
            Some(hex) => {
                let is_weaker = intel.enemies.iter().any(|it| it.strength.total > strength * 5 / 4);
                let is_shy = is_weaker && !intel.bases.contains_key(&hex);
                (hex, if is_shy { Bearing::Shy } else { Bearing::Steady })
            }
            _ => (objective.hex, objective.bearing),
        };
        let moves = party.iter().map(|group| march(intel, group, Some(hex)).path.len()).max();
        Self { main, objective, hex, bearing, moves: moves.unwrap_or(0), strength }
    }

    /// The base that it is to attack in a later turn, and with what strength.
    fn coming_attack(&self) -> Option<(Hex, i64)> {
        (self.hex != self.objective.hex).then_some((self.objective.hex, self.strength))
    }

    fn mission(&self, intel: &Intel, group: &Group) -> Option<Mission> {
        self.objective.draws(intel, self.main, group).then(|| {
            let march = march(intel, group, Some(self.hex));
            if self.objective.is_defensive() && march.path.last().unwrap_or(&group.hex) != &self.hex
            {
                return march;
            }
            let path = march.path;
            let strikes = matches!(self.bearing, Bearing::Raid | Bearing::Assault | Bearing::Hunt);
            let waits = if strikes { self.moves - path.len() } else { 0 };
            Mission { path, waits, bearing: self.bearing }
        })
    }
}
