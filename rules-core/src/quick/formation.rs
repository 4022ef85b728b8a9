//! Flanks, centre and reserve (R93).

use std::collections::BTreeMap;

use super::{Build, Combatant, Post, Sector};

/// Posts one side's ships that are there from the start, given by their places in the battle's
/// list. Whatever the answer leaves out is in the centre.
pub(super) fn deploy(side: &[(usize, &Combatant)]) -> BTreeMap<usize, Post> {
    let mut ships: Vec<_> = side.iter().filter(|(_, unit)| unit.build != Build::Base).collect();
    let ordered: Vec<_> = ships.iter().map(|(_, unit)| unit.post.unwrap_or_default()).collect();
    let centred = |unit: &Combatant| unit.post.unwrap_or_default() == Post::default();
    if ships.iter().any(|(_, unit)| unit.post.is_some())
        && ships.iter().all(|(_, unit)| !unit.flagship || centred(unit))
        && is_legal(&ordered)
    {
        return ships.iter().map(|(index, _)| *index).zip(ordered).collect();
    }
    let flankers = ships.len() / 4 * 2;
    ships.sort_by_key(|(index, unit)| (unit.flagship, unit.bpv, *index));
    let flanks = [Sector::Left, Sector::Right].map(|sector| Post { sector, reserve: false });
    ships.iter().take(flankers).map(|(index, _)| *index).zip(flanks.into_iter().cycle()).collect()
}

/// At least 40% in the centre and, from four ships up, one on each flank. Reserves count for none.
fn is_legal(posts: &[Post]) -> bool {
    let count = |sector| posts.iter().filter(|post| post.sector == sector && !post.reserve).count();
    count(Sector::Centre) * 5 >= posts.len() * 2
        && (posts.len() < 4 || count(Sector::Left) > 0 && count(Sector::Right) > 0)
}
