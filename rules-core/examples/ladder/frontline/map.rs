//! The places and ways that the scripts pick from a view.

use std::collections::{BTreeMap, VecDeque};

use admiralty_rules::Hex;
use admiralty_rules::frontline::{Sighting, View};

#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    North,
    South,
    Straight,
}

pub fn bases(view: &View) -> impl Iterator<Item = Hex> {
    view.units.iter().filter(|unit| unit.hull.class.is_base()).map(|base| base.hex)
}

/// The largest hostile fleet that was seen last turn.
pub fn largest_contact(view: &View) -> Option<&Sighting> {
    let fresh = view.empire.contacts.iter().filter(|it| it.turn.next() == view.turn);
    fresh.filter(|it| it.ships > 3).max_by_key(|it| it.ships)
}

pub fn home(view: &View) -> Option<Hex> {
    view.summary(view.seat)?.home
}

pub fn enemy_home(view: &View) -> Option<Hex> {
    let (own, homes) = (home(view)?, view.empires.iter().filter_map(|empire| empire.home));
    let standing = homes.filter(|hex| view.empire.known_bases.contains_key(hex));
    standing.min_by_key(|hex| hex.distance(own))
}

/// Its base that is nearest to the enemy's homeworld, and most nearly in line with it.
pub fn front(view: &View) -> Option<Hex> {
    let goal = enemy_home(view)?;
    bases(view).min_by_key(|base| (base.distance(goal), base.row().abs_diff(goal.row())))
}

/// A way along one side of the map that no base sees until the last turn of it.
pub fn unseen_way(view: &View, from: Hex, goal: Hex, lane: Lane) -> Option<Vec<Hex>> {
    let open = |hex: Hex| {
        let sight = u32::from(lane != Lane::Straight && hex.distance(goal) > 2);
        let in_lane = match lane {
            Lane::North => hex.row() <= goal.row(),
            Lane::South => hex.row() >= goal.row(),
            Lane::Straight => true,
        };
        let seen = view.empire.known_bases.keys().any(|base| base.distance(hex) <= sight);
        view.map.contains(hex) && in_lane && !seen
    };
    let (mut next, mut frontier) = (BTreeMap::new(), VecDeque::from([goal]));
    while let Some(hex) = frontier.pop_front() {
        for near in hex.neighbours().filter(|&near| near != goal && (near == from || open(near))) {
            next.entry(near).or_insert_with(|| {
                frontier.push_back(near);
                hex
            });
        }
    }
    let first = *next.get(&from)?;
    Some(std::iter::successors(Some(first), |hex| next.get(hex).copied()).collect())
}
