//! A table without turns. Each request that waits for an answer has a deadline of its own.

use admiralty_rules::Pending;
use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use super::letters::{Cause, Notice};
use super::model::{Deed, Entry, Matter, Phase, Role};
use super::requests::{Done, refuse};
use super::session::{Reader, Session};
use super::shelf;
use crate::post::outbox::{self, MailId, Status};
use crate::rulesets::Situation;

/// A waiting request, as a letter shows it.
#[derive(Serialize)]
pub struct Awaited {
    number: u32,
    who: Vec<String>,
    /// Whether the reader is one of them.
    yours: bool,
    /// `None` while it is halted.
    until: Option<String>,
}

impl Session<'_> {
    pub(super) fn awaited(&self, reader: &Reader) -> Vec<Awaited> {
        let show = |matter: &Matter| Awaited {
            number: matter.number,
            who: self.game.empires(&matter.awaited),
            yours: matter.awaits(reader.role),
            until: matter.deadline.map(|deadline| reader.zone.show(deadline)),
        };
        self.game.matters().iter().map(show).collect()
    }

    /// Starts the clock of each request that has begun to wait, or now waits for somebody new.
    pub(super) fn note_pending(&mut self, situation: &dyn Situation) {
        let (now, next) = (self.now, self.game.slots().next(self.now));
        let Phase::Open(matters) = &mut self.game.phase else { return };
        let note = |Pending { number, awaited, halted, .. }| {
            let unchanged = matters.iter().find(|known| {
                known.number == number
                    && known.deadline.is_none() == halted
                    && awaited.iter().all(|seat| known.awaited.contains(seat))
            });
            match unchanged {
                Some(known) => Matter { awaited, ..known.clone() },
                None => {
                    let deadline = (!halted).then_some(next);
                    Matter { number, awaited, deadline, reminded: now, notices: None }
                }
            }
        };
        *matters = situation.pending().into_iter().map(note).collect();
    }

    /// Notes which of these mails told the awaited seats of a new request.
    pub(super) fn watch_matters(&mut self, sent: &[(Role, MailId)]) {
        for matter in self.game.matters_mut().iter_mut().filter(|it| it.notices.is_none()) {
            let notices = sent.iter().filter(|(role, _)| matter.awaits(*role));
            matter.notices = Some(notices.map(|&(_, mail)| mail).collect());
        }
    }

    pub(super) fn counter_due(&self) -> Option<Timestamp> {
        let matters = self.game.matters().iter();
        matters.flat_map(|matter| [matter.deadline, self.reminder_of(matter)]).flatten().min()
    }

    /// Settles the requests whose deadline has passed, and reminds those who owe an answer.
    pub(super) fn keep_counter(&mut self, horizon: Timestamp) -> Result<()> {
        let mut overdue = self.game.matters().to_vec();
        overdue.retain(|matter| matter.deadline.is_some_and(|deadline| deadline <= horizon));
        let mut reprieved = Vec::new();
        for matter in overdue {
            if self.was_held_up(&matter)? {
                reprieved.push(matter.number);
            } else {
                self.lapse(matter.number)?;
            }
        }
        self.send_accounts()?;
        let next = self.game.slots().next(self.now);
        let moved = |_: &Self, number, old| if reprieved.contains(&number) { next } else { old };
        self.move_matters(Cause::Outage, moved)?;

        let mut ripe = self.game.matters().to_vec();
        ripe.retain(|matter| self.reminder_of(matter).is_some_and(|time| time <= horizon));
        for matter in self.game.matters_mut() {
            matter.reminded = matter.reminded.max(horizon);
        }
        let owes = |&seat: &_| ripe.iter().any(|matter| matter.awaits(Role::Seat(seat)));
        let mut owing = self.game.seats().map(|(seat, _)| seat).filter(owes);
        owing.try_for_each(|seat| self.remind_to_answer(seat))
    }

    fn reminder_of(&self, matter: &Matter) -> Option<Timestamp> {
        self.game.options.next_reminder(matter.deadline?, matter.reminded)
    }

    /// Whether an outage left an awaited seat less than a quarter of a period to answer in.
    fn was_held_up(&self, matter: &Matter) -> Result<bool> {
        let by = matter.deadline.map(|deadline| self.game.options.every.part(4).before(deadline));
        for &mail in matter.notices.iter().flatten() {
            match outbox::status(self.db, mail)? {
                Status::Waiting { deferred: false } => return Ok(true),
                Status::Sent(time) if by.is_some_and(|by| time > by) => return Ok(true),
                _ => {}
            }
        }
        Ok(false)
    }

    fn lapse(&mut self, number: u32) -> Result<()> {
        let occasion = self.next_act()?;
        let mut dice = self.dice(&occasion);
        let situation = self.situation()?.lapse(number, &mut dice);
        let dice = dice.rolls().to_vec();
        let entry = Entry { occasion, dice, ..self.entry(Deed::Lapse { number }) };
        shelf::append(self.db, &self.game.name, &entry, Some(&situation.snapshot()?))?;
        self.note_pending(&*situation);
        let accounts = self.accounts_of(&*situation)?;
        self.owe(None, accounts);
        Ok(())
    }

    /// `Resolve`: settles the request with this number, or all that wait, without their answers.
    pub(super) fn lapse_now(&mut self, value: &str) -> Result<Done> {
        let value = value.to_lowercase();
        let all = value.is_empty() || value == "all" || value.starts_with("turn");
        let named = value.trim_start_matches("request").trim().parse().ok();
        let running = self.game.matters().iter().filter(|matter| matter.deadline.is_some());
        let numbers: Vec<_> =
            running.map(|it| it.number).filter(|&number| all || named == Some(number)).collect();
        if numbers.is_empty() {
            let which = if all { "no request" } else { "no request of that number" };
            return refuse(format!("{which} waits for an answer. A halted one needs a ruling"));
        }
        for number in numbers {
            self.log(Role::Referee, format!("Resolve: {number}"))?;
            self.lapse(number)?;
        }
        Ok(Done::Granted)
    }

    /// Gives each running request the deadline that `moved` makes of its number and its old one.
    pub(super) fn move_matters(
        &mut self,
        cause: Cause,
        moved: impl Fn(&Self, u32, Timestamp) -> Timestamp,
    ) -> Result<()> {
        let (mut matters, mut changed) = (self.game.matters().to_vec(), false);
        for matter in &mut matters {
            let deadline = matter.deadline.map(|old| moved(self, matter.number, old));
            if deadline != matter.deadline {
                (matter.deadline, matter.reminded, changed) = (deadline, self.now, true);
                // A deadline that the referee has set stands, however short.
                if !matches!(cause, Cause::Outage) {
                    matter.notices = Some(Vec::new());
                }
            }
        }
        if changed {
            self.game.phase = Phase::Open(matters);
            self.announce(&Notice::DeadlineMoved { cause })?;
        }
        Ok(())
    }
}

impl Matter {
    fn awaits(&self, role: Role) -> bool {
        matches!(role, Role::Seat(seat) if self.awaited.contains(&seat))
    }
}
