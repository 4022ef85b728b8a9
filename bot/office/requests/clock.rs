//! The referee's requests about time.

use admiralty_grammar::Verb;
use anyhow::Result;
use jiff::Timestamp;

use super::{Done, refuse, typed};
use crate::office::letters::{Cause, Notice};
use crate::office::model::{Phase, Role, Round};
use crate::office::session::Session;
use crate::office::time::{Holiday, Period};

impl Session<'_> {
    pub(super) fn extend(&mut self, period: Period) -> Result<Done> {
        self.reschedule(|session, deadline| {
            let slots = session.game.slots();
            // After a long outage, the time given counts from now.
            let extended = Some(slots.extend(deadline, period)).filter(|&time| time > session.now);
            extended.unwrap_or(slots.extend(crate::office::time::to_second(session.now), period))
        })
    }

    pub(super) fn set_deadline(&mut self, value: &str) -> Result<Done> {
        let deadline = self.future_time(value)?;
        self.reschedule(|_, _| deadline)
    }

    /// Reads a time in the game's zone. A date alone takes the usual time of day.
    pub(super) fn future_time(&self, value: &str) -> Result<Timestamp> {
        let zone = &self.game.options.zone;
        let time = typed(zone.read(value, Some(zone.wall_clock(self.game.first_slot).time())))?;
        if time <= self.now {
            return refuse(format!("{} has passed. Resolve runs a turn now", zone.show(time)));
        }
        Ok(time)
    }

    /// Moves the deadline of the orders, or of every open battle or request.
    fn reschedule(&mut self, moved: impl Fn(&Self, Timestamp) -> Timestamp) -> Result<Done> {
        match self.game.phase {
            _ if self.game.paused.is_some() => {
                return refuse("the game is paused. Resume it first");
            }
            Phase::Collecting => {
                self.move_deadline(moved(self, self.game.round.deadline), Cause::Referee)?;
            }
            Phase::Battles(_) => {
                self.move_battles(moved)?;
                let until =
                    self.game.deadline().map(|it| self.game.zone_of(Role::Referee).show(it));
                return Ok(until.map_or(Done::Granted, |until| Done::Postponed { until }));
            }
            Phase::Open(_) if self.game.deadline().is_none() => {
                return refuse("no request is waiting for an answer");
            }
            Phase::Open(_) => self.move_matters(Cause::Referee, |it, _, old| moved(it, old))?,
            Phase::Review | Phase::Finished => {
                return refuse("no deadline is running. Release the turn first");
            }
        }
        Ok(Done::Deadline)
    }

    pub(super) fn add_holiday(&mut self, holiday: Holiday) -> Result<Done> {
        self.game.options.holidays.push(holiday);
        self.announce(&Notice::Holiday { dates: holiday.to_string() })?;
        self.avoid_holidays()?;
        Ok(Done::Deadline)
    }

    /// Moves a deadline that falls on a holiday to the first slot after it.
    pub(super) fn avoid_holidays(&mut self) -> Result<()> {
        let (slots, deadline) = (self.game.slots(), self.game.round.deadline);
        if self.game.is_collecting() && slots.holiday_on(deadline).is_some() {
            self.move_deadline(slots.not_before(deadline), Cause::Holiday)?;
        }
        if !self.game.fights().is_empty() {
            self.move_battles(Self::off_holiday)?;
        }
        self.move_matters(Cause::Holiday, |it, _, old| it.off_holiday(old))
    }

    /// `time`, or the first slot after the holiday on which it falls.
    pub(in crate::office) fn off_holiday(&self, time: Timestamp) -> Timestamp {
        let slots = self.game.slots();
        slots.holiday_on(time).map_or(time, |_| slots.not_before(time))
    }

    pub(super) fn pause(&mut self) -> Result<Done> {
        if self.game.paused.is_some() {
            return refuse("the game is paused already");
        }
        self.game.paused = Some(self.now);
        self.announce(&Notice::Paused)?;
        Ok(Done::Granted)
    }

    /// A deadline that is less than half a period away by now moves to the next slot.
    pub(super) fn resume(&mut self) -> Result<Done> {
        if self.game.paused.take().is_none() {
            return refuse("the game is not paused");
        }
        let (deadline, options) = (self.game.round.deadline, &self.game.options);
        let near = deadline < options.every.part(2).after(self.now);
        let deadline = if near { self.game.slots().next(self.now) } else { deadline };
        let fair = crate::office::time::to_second(options.battle_time().part(2).after(self.now));
        if self.game.is_collecting() {
            self.game.round = Round::new(self.now, deadline);
        }
        let (now, next) = (self.now, self.game.slots().next(self.now));
        for matter in self.game.matters_mut() {
            (matter.deadline, matter.reminded) = (matter.deadline.map(|old| old.max(next)), now);
        }
        self.announce(&Notice::Resumed)?;
        if self.game.is_collecting() {
            self.judge_late_orders()?;
        }
        self.move_battles(|_, deadline| deadline.max(fair))?;
        Ok(Done::Deadline)
    }

    /// `Resolve` or `Release`.
    pub(super) fn hasten(&mut self, by: Role, verb: Verb) -> Result<Done> {
        let turn = self.game.turn;
        let step = match (verb, &self.game.phase) {
            (Verb::Resolve, Phase::Collecting) => Self::run_turn,
            (Verb::Resolve, Phase::Battles(_)) => Self::dice_for_all,
            (Verb::Resolve, _) => return refuse(format!("turn {turn} has been run. Release it")),
            (_, Phase::Review) => Self::release,
            _ => return refuse("no turn is held for review"),
        };
        let word = if verb == Verb::Resolve { "Resolve" } else { "Release" };
        self.log(by, format!("{word}: turn {turn}"))?;
        step(self)?;
        Ok(Done::Resolved)
    }
}
