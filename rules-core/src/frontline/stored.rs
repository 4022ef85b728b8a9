//! The state as it is stored: units in a list, and hulls by designation alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serializer};

use super::battle::Pending;
use super::{Catalogue, Design, Job, Map, Options, Outcome, Power, Realm, State, Unit, UnitId};
use crate::{InputError, Seat, Turn};

#[derive(Deserialize)]
pub(super) struct StoredState {
    turn: Turn,
    last_turn: Turn,
    map: Map,
    options: Options,
    #[serde(default)]
    catalogue: Catalogue,
    powers: Vec<Power>,
    realms: BTreeMap<Seat, Realm>,
    units: Vec<Unit>,
    #[serde(default)]
    outcome: Option<Outcome>,
    #[serde(default)]
    pending: Pending,
    #[serde(default)]
    waiting: bool,
}

pub(super) fn as_list<S: Serializer>(
    units: &BTreeMap<UnitId, Unit>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(units.values())
}

impl TryFrom<StoredState> for State {
    type Error = InputError;

    fn try_from(stored: StoredState) -> Result<Self, InputError> {
        let mut state = Self {
            turn: stored.turn,
            last_turn: stored.last_turn,
            map: stored.map,
            options: stored.options,
            catalogue: stored.catalogue,
            powers: stored.powers,
            realms: stored.realms,
            units: stored.units.into_iter().map(|unit| (unit.id, unit)).collect(),
            outcome: stored.outcome,
            pending: stored.pending,
            waiting: stored.waiting,
        };
        state.link_hulls()?;
        Ok(state)
    }
}

impl State {
    /// Gives every unit its figures from the chart, which must have every hull in use.
    pub(super) fn link_hulls(&mut self) -> Result<(), InputError> {
        let mut found: BTreeMap<(Seat, String), Design> = BTreeMap::new();
        let mut find = |seat: Seat, designation: &str| {
            let key = (seat, designation.to_owned());
            let power = self.powers.get(seat.index());
            let hull =
                found.get(&key).cloned().or_else(|| self.catalogue.hull(power?, designation));
            let hull = hull.ok_or_else(|| {
                let empire = power.map_or("an empire", |power| &power.name);
                InputError::new(format!("the chart has no {designation}, which {empire} uses"))
            })?;
            found.insert(key, hull.clone());
            Ok::<_, InputError>(hull)
        };
        for unit in self.units.values_mut() {
            unit.hull = find(unit.seat(), &unit.hull.designation)?;
        }
        for (&seat, realm) in &self.realms {
            for project in &realm.projects {
                if let Job::Ship { hull, .. } | Job::Upgrade { hull } = &project.job {
                    find(seat, hull)?;
                }
            }
        }
        Ok(())
    }
}
