//! The referee's amendments.

use super::act::bad_input;
use super::naming::Register;
use super::retreat::{self, Fallen, Haste};
use super::{
    Adjust, Amended, Amendment, Event, Loss, Move, Origin, Reason, Sort, State, System, Tier, Unit,
    UnitChange, What, chart, launch, movement, scenario, trade,
};
use crate::{InputError, Seat};

pub(super) fn amend(
    state: &mut State,
    amendment: Amendment,
    events: &mut Vec<Event>,
) -> Result<(), Reason> {
    match amendment {
        Amendment::Treasury { empire, change } => {
            let seat = state.empire(&empire)?;
            let (from, to) =
                adjust(&mut state.realm_mut(seat).ok_or(Reason::NotPlaying)?.treasury, change)?;
            events.push(Event::private(seat, What::Amended(Amended::Treasury { from, to })));
        }
        Amendment::VictoryPoints { empire, change } => {
            let seat = state.empire(&empire)?;
            let (from, to) = adjust(
                &mut state.realm_mut(seat).ok_or(Reason::NotPlaying)?.victory_points,
                change,
            )?;
            events.push(Event::private(seat, What::Amended(Amended::VictoryPoints { from, to })));
        }
        // Systems may yet be renamed, which would strand whatever was put there.
        _ if state.turn.number() == 0 => return Err(Reason::NotDuringSetUp),
        Amendment::Unit { subject, change } => {
            let (seat, name) = state.unit_named(&subject)?;
            events.extend(
                change_unit(state, seat, &name, change)?.map(|what| Event::private(seat, what)),
            );
        }
        Amendment::Add { empire, hull, name, command, at } => {
            let seat = state.empire(&empire)?;
            let unit = state.new_unit(seat, &hull, name, command, at.as_deref())?;
            events.extend(launch::enlist(state, seat, unit, Origin::Amendment));
        }
        Amendment::Owner { system, empire } => {
            let (system, seat, mut fallen) =
                (state.system(&system)?.clone(), state.empire(&empire)?, Fallen::new());
            if system.owner == seat {
                return Err(bad_input(InputError::new(format!(
                    "{} is theirs already",
                    system.name
                ))));
            }
            trade::cede(state, &system.name, seat, Origin::Amendment, &mut fallen, events);
            retreat::leave(state, &fallen, Haste::Orderly, events);
        }
        Amendment::Tier { system, tier } => {
            let System { name, owner, tier: was } = state.system(&system)?.clone();
            if let Some(home) =
                state.lands(owner).of(Tier::Home).find(|it| tier == Tier::Home && **it != name)
            {
                return Err(Reason::SecondHome { home: home.clone() });
            }
            if let Some(realm) = state.realm_mut(owner) {
                realm.lost_home |= was == Tier::Home && tier != was;
            }
            state.systems.insert(name.clone(), System { name: name.clone(), owner, tier });
            events.push(Event::public(What::Amended(Amended::Tier { system: name, tier })));
        }
        Amendment::Banish { system } => {
            let System { name: system, owner, .. } = state.system(&system)?.clone();
            let owner = state.name(owner);
            for monster in state.monsters.extract_if(.., |it| it.system.as_ref() == Some(&system)) {
                let (system, owner) = (system.clone(), owner.clone());
                events.push(Event::public(What::MonsterSlain {
                    monster: monster.name,
                    system,
                    owner,
                }));
            }
            if events.is_empty() {
                return Err(Reason::NoMonster { system });
            }
        }
    }
    Ok(())
}

fn adjust(figure: &mut u32, change: Adjust) -> Result<(u32, u32), Reason> {
    let (from, most) = (*figure, scenario::MOST_POINTS);
    *figure = match change {
        Adjust::Take(points) => {
            from.checked_sub(points).ok_or(Reason::OutOfRange { least: 0, most: from })?
        }
        Adjust::Add(points) | Adjust::Set(points) if points > most => {
            return Err(Reason::OutOfRange { least: 0, most });
        }
        Adjust::Add(points) => from.saturating_add(points),
        Adjust::Set(points) => points,
    };
    Ok((from, *figure))
}

fn change_unit(
    state: &mut State,
    seat: Seat,
    name: &str,
    change: UnitChange,
) -> Result<Option<What>, Reason> {
    let berth = match &change {
        UnitChange::At(typed) => state.own_system(seat, typed)?,
        _ => String::new(),
    };
    let units = &mut state.realm_mut(seat).ok_or(Reason::NotPlaying)?.units;
    let Some(unit) = units.get_mut(name) else { return Ok(None) };
    Ok(match change {
        UnitChange::Destroyed => {
            units.remove(name).map(|unit| What::Lost { unit: unit.glimpse(), why: Loss::Amendment })
        }
        _ if unit.is_base() => return Err(Reason::IsBase { name: name.to_owned() }),
        UnitChange::At(_) => movement::station(unit, &berth, Move::Amendment),
        damage => {
            let (frame, adrift) = (damage != UnitChange::Fit, damage == UnitChange::Adrift);
            (unit.frame, unit.adrift) = (frame, adrift);
            Some(What::Amended(Amended::Damage { ship: name.to_owned(), frame, adrift }))
        }
    })
}

/// Finding things by the names that the referee, a trader or a file gives them.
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

    fn system(&self, typed: &str) -> Result<&System, Reason> {
        let known = self.systems.keys().map(String::as_str);
        let found = crate::names::find(typed, self.systems.values(), |system| &system.name);
        found.ok_or_else(|| Reason::unknown(Sort::System, typed, known))
    }

    fn own_system(&self, seat: Seat, typed: &str) -> Result<String, Reason> {
        let System { name: system, owner, .. } = self.system(typed)?.clone();
        if owner == seat {
            Ok(system)
        } else {
            Err(Reason::NotYours { system, owner: self.name(owner) })
        }
    }

    /// The unit that `Gorn Predator` names. Either part may have spaces in it.
    fn unit_named(&self, subject: &str) -> Result<(Seat, String), Reason> {
        let first = subject.split(' ').next().unwrap_or_default();
        let mut fault = self.empire(first).err();
        let cuts = subject.match_indices(' ').take(crate::names::LONGEST);
        for (empire, name) in cuts.filter_map(|(at, _)| subject.split_at_checked(at)) {
            let Some((seat, realm)) =
                self.seat_of(empire).and_then(|it| Some((it, self.realm(it)?)))
            else {
                continue;
            };
            match Register::new(realm.units.keys()).require(Sort::Ship, name.trim()) {
                Ok(name) => return Ok((seat, name.clone())),
                Err(reason) => fault = Some(reason),
            }
        }
        Err(fault.unwrap_or_else(|| Reason::unknown(Sort::Ship, subject, [])))
    }

    fn new_unit(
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
        name.as_deref().map(|name| register.vet(name)).transpose()?;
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
