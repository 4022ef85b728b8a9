//! Requests that change the rule set's own state, such as amendments.

use admiralty_grammar::Request;
use admiralty_rules::{Act, Actor};
use anyhow::Result;

use super::{Done, refuse};
use crate::office::intake::Caller;
use crate::office::letters::Notice;
use crate::office::model::{Deed, Entry, Phase, Role};
use crate::office::session::Session;
use crate::office::shelf;
use crate::rulesets::{Declined, Situation};

/// An act that has been worked out but not yet kept.
pub struct Acted {
    entry: Entry,
    situation: Box<dyn Situation>,
}

impl Session<'_> {
    pub(in crate::office) fn try_act(
        &self,
        actor: Actor,
        act: Act<String>,
    ) -> Result<Result<Acted, Declined>> {
        let occasion = format!("act {}", shelf::count(self.db, &self.game.name)?);
        let mut dice = self.dice(&occasion);
        Ok(self.situation()?.act(self.press(), actor, &act, &mut dice)?.map(|situation| {
            let dice = dice.rolls().to_vec();
            Acted {
                entry: Entry { occasion, dice, ..self.entry(Deed::Act { actor, act }) },
                situation,
            }
        }))
    }

    pub(in crate::office) fn keep(&self, acted: &Acted) -> Result<()> {
        shelf::append(self.db, &self.game.name, &acted.entry, Some(&acted.situation.snapshot()?))
    }

    /// Works out an act, or refuses it.
    pub(super) fn allow(&self, actor: Actor, act: Act<String>) -> Result<Acted> {
        let hint = match &act {
            Act::Request(line) => Request::parse(line).nearest_verb(),
            _ => None,
        };
        match self.try_act(actor, act)? {
            Err(Declined::Unknown) => refuse(match hint {
                Some(verb) => format!("there is no such request. Did you mean {verb}?"),
                None => "there is no such request. Send HELP for the list".to_owned(),
            }),
            _ if matches!(self.game.phase, Phase::Battles(_)) => {
                refuse("the turn is waiting for battles. Settle them or roll it back first")
            }
            Err(Declined::Because(why)) => refuse(why),
            Ok(acted) => Ok(acted),
        }
    }

    /// Keeps an act, which may end the game.
    pub(super) fn enact(&mut self, acted: &Acted) -> Result<()> {
        self.keep(acted)?;
        if self.game.is_collecting() {
            for (chair, empire) in
                self.game.chairs.iter_mut().zip(acted.situation.standing().empires)
            {
                chair.playing = empire.playing;
            }
        }
        self.close_if_finished(&*acted.situation)
    }

    /// One of the rule set's own requests. Each seat is told what it may know of the outcome.
    pub(super) fn rule_request(&mut self, caller: &Caller, request: &Request) -> Result<Done> {
        let role = caller.reader.role;
        let acted = self.allow(role.actor(), Act::Request(request.text.clone()))?;
        let mut touched = Vec::new();
        for (seat, _) in self.game.seats() {
            let told = acted.situation.sight(seat).told(self.press())?;
            if !told.is_empty() {
                touched.push((seat, told));
            }
        }
        let own =
            if role.actor() == Actor::Referee { self.game.seats_of(role) } else { Vec::new() };
        let interested = touched.iter().any(|(seat, _)| own.contains(seat));
        let other = if role == Role::Referee { Role::Deputy } else { Role::Referee };
        let impartial = self.game.contact(other).is_some()
            && !touched.iter().any(|(seat, _)| self.game.seats_of(other).contains(seat));
        if interested && impartial && !caller.is_host {
            let other = self.game.title(other);
            return refuse(format!("that touches your own seat, so it is for the {other} to do"));
        }

        let by = self.game.title(role);
        let mut done = Done::Granted;
        for (seat, told) in touched {
            if role == Role::Seat(seat) {
                done = Done::Acted { told };
            } else {
                self.notify(Role::Seat(seat), &Notice::Acted { by: &by, told })?;
            }
        }
        if interested {
            self.announce(&Notice::OwnSeatAmended { by: &by, request: &request.text })?;
        }
        if role.actor() == Actor::Referee && own.is_empty() {
            done = Done::Acted { told: acted.situation.summary(self.press())? };
        }
        self.enact(&acted)?;
        Ok(done)
    }

    pub(super) fn finish(&mut self, by: Role) -> Result<Done> {
        if !self.game.is_collecting() {
            return refuse("the turn is under way. Let it end, or roll it back, first");
        }
        let acted = self.allow(Actor::Referee, Act::Finish)?;
        self.log(by, "Finish".into())?;
        self.enact(&acted)?;
        Ok(Done::Granted)
    }
}
