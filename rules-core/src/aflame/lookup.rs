//! Finding things by the names that the referee, a trader or a file gives them.

use super::naming::{RESERVED, Register};
use super::{Reason, Sort, State, System, Unit, chart};
use crate::Seat;

impl State {
    /// An empire that is still playing.
    pub(super) fn empire(&self, typed: &str) -> Result<Seat, Reason> {
        let known = self.realms.iter().map(|realm| realm.name.as_str());
        let seat =
            self.seat_of(typed).ok_or_else(|| Reason::unknown(Sort::Empire, typed, known))?;
        match self.realm(seat) {
            Some(realm) if realm.eliminated => {
                Err(Reason::Eliminated { empire: realm.name.clone() })
            }
            _ => Ok(seat),
        }
    }

    pub(super) fn system(&self, typed: &str) -> Result<&System, Reason> {
        let known = self.systems.keys().map(String::as_str);
        let found = crate::names::find(typed, self.systems.values(), |system| &system.name);
        found.ok_or_else(|| Reason::unknown(Sort::System, typed, known))
    }

    pub(super) fn own_system(&self, seat: Seat, typed: &str) -> Result<String, Reason> {
        let System { name: system, owner, .. } = self.system(typed)?.clone();
        if owner == seat {
            Ok(system)
        } else {
            Err(Reason::NotYours { system, owner: self.name(owner) })
        }
    }

    /// The unit that `Gorn Predator` names. Either part may have spaces in it.
    pub(super) fn unit_named(&self, subject: &str) -> Result<(Seat, String), Reason> {
        let first = subject.split(' ').next().unwrap_or_default();
        let mut fault = self.empire(first).err();
        for (empire, name) in crate::names::cuts(subject) {
            let Some((seat, realm)) =
                self.seat_of(empire).and_then(|it| Some((it, self.realm(it)?)))
            else {
                continue;
            };
            match Register::new(realm.units.keys()).require(Sort::Ship, name) {
                Ok(name) => return Ok((seat, name.clone())),
                Err(reason) => fault = Some(reason.into()),
            }
        }
        Err(fault.unwrap_or_else(|| Reason::unknown(Sort::Ship, subject, [])))
    }

    pub(super) fn new_unit(
        &mut self,
        seat: Seat,
        hull: &str,
        name: Option<String>,
        command: bool,
        at: Option<&str>,
    ) -> Result<Unit, Reason> {
        let realm = self.realm(seat).ok_or(Reason::NotPlaying)?;
        let hulls = chart::within_reach(&self.chart, realm);
        let known = hulls.iter().map(|hull| hull.designation.as_str());
        let hull =
            chart::find(&hulls, hull).ok_or_else(|| Reason::unknown(Sort::Hull, hull, known))?;
        let system = match at {
            Some(typed) => self.own_system(seat, typed)?,
            None => self.lands(seat).outward().next().ok_or(Reason::NotPlaying)?.clone(),
        };
        let mut register = Register::new(realm.units.keys());
        name.as_deref().map(|name| register.vet(name, RESERVED)).transpose()?;
        if hull.kind.is_base() && command {
            return Err(Reason::BaseRefit);
        }
        if hull.kind.is_base() && realm.units.values().any(|it| it.is_base() && it.system == system)
        {
            return Err(Reason::HasBase { system });
        }
        let seats = self.realms.len();
        let dealt = &mut self.realm_mut(seat).ok_or(Reason::NotPlaying)?.names_dealt;
        let name = name.unwrap_or_else(|| register.take_ship(seat, seats, dealt));
        Ok(Unit::new(name, hull.clone(), command, system))
    }
}
