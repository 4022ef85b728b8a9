//! What falls due with time: reminders, deadlines, and the waits that outages earn.

use admiralty_rules::Seat;
use anyhow::Result;
use jiff::Timestamp;

use super::letters::{Cause, Notice};
use super::model::{Phase, Round, Watch};
use super::session::Session;
use super::time::{Period, to_second};
use crate::post::outbox::{self, MailId, Status};

/// A receipt that takes longer than this to go out was held up.
const PROMPT: Period = Period::seconds(5);

impl Session<'_> {
    /// When the game next needs [`keep_time`](Self::keep_time).
    pub(super) fn due(&self) -> Option<Timestamp> {
        let game = &self.game;
        let round = &game.round;
        let clock = match game.phase {
            _ if game.paused.is_some() => None,
            Phase::Collecting if self.all_ready() => Some(self.now),
            Phase::Collecting => {
                let watch = round.watch.as_ref().map(|watch| watch.by);
                let close = round.overtime.unwrap_or(round.deadline);
                [Some(close), self.next_reminder(), watch].into_iter().flatten().min()
            }
            Phase::Battles(_) => self.table_due(),
            Phase::Open(_) => self.counter_due(),
            Phase::Review | Phase::Finished => None,
        };
        let due = game.held.iter().map(|held| held.until).chain(clock).min()?;
        Some(game.retry.map_or(due, |retry| retry.max(due)))
    }

    /// Does what is due. Nothing that depends on the mail runs past `read_until`.
    pub(super) fn keep_time(&mut self, read_until: Option<Timestamp>) -> Result<()> {
        self.game.retry = None;
        self.send_held()?;
        let Some(horizon) = read_until.filter(|_| self.game.paused.is_none()) else {
            return Ok(());
        };
        match self.game.phase {
            Phase::Collecting => self.keep_round(horizon),
            Phase::Battles(_) => self.keep_table(horizon),
            Phase::Open(_) => self.keep_counter(horizon),
            Phase::Review | Phase::Finished => Ok(()),
        }
    }

    fn keep_round(&mut self, horizon: Timestamp) -> Result<()> {
        if self.all_ready() {
            return self.run_turn();
        }
        self.check_watch(horizon)?;
        if horizon < self.game.round.deadline {
            if self.next_reminder().is_some_and(|time| time <= horizon) {
                self.game.round.reminded = horizon;
                for seat in self.game.seats_where(|chair| chair.is_awaited()) {
                    self.remind(seat, None)?;
                }
            }
            return Ok(());
        }
        self.game.round.reminded = horizon;
        self.game.round.overtime = None;
        for seat in self.game.seats_where(|chair| chair.is_manned()) {
            let closes = self.closes_for(seat)?;
            if closes > horizon {
                let round = &mut self.game.round;
                round.overtime = round.overtime.max(Some(closes));
                if !round.overtime_for.contains(&seat) {
                    round.overtime_for.push(seat);
                    self.remind(seat, Some(closes))?;
                }
            }
        }
        if self.game.round.overtime.is_none() { self.run_turn() } else { Ok(()) }
    }

    /// Filed is not ready; and a game of autopilots alone keeps to its deadlines.
    fn all_ready(&self) -> bool {
        let chairs = || self.game.chairs.iter().filter(|chair| chair.playing);
        self.game.options.early
            && chairs().all(|chair| chair.is_ready())
            && chairs().any(|chair| chair.filing.is_some())
    }

    fn next_reminder(&self) -> Option<Timestamp> {
        let Round { deadline, reminded, .. } = self.game.round;
        self.game.options.next_reminder(deadline, reminded)
    }

    /// The last moment at which this seat's orders count: the deadline, or the end of its grace,
    /// or of its time to mend a refusal that an outage held up.
    pub(super) fn closes_for(&self, seat: Seat) -> Result<Timestamp> {
        let (chair, options) = (self.game.chair(seat)?, &self.game.options);
        let deadline = self.game.round.deadline;
        let grace = options.grace.filter(|_| chair.is_awaited()).map(|grace| grace.after(deadline));
        let mut mend = None;
        if let Some(refusal) = &chair.refusal {
            let told = match outbox::status(self.db, refusal.receipt)? {
                Status::Sent(time) => Some(time),
                Status::Waiting { deferred: false } => Some(self.now),
                Status::Waiting { deferred: true } | Status::Refused => None,
            };
            let held_up = told.filter(|&told| told > deadline.max(PROMPT.after(refusal.arrived)));
            mend =
                held_up.map(|told| to_second(Period::DAY.min(options.every.part(2)).after(told)));
        }
        Ok(grace.max(mend).unwrap_or(deadline))
    }

    /// Starts watching that these reports go out within a quarter of a period.
    pub(super) fn watch(&mut self, reports: Vec<(Seat, MailId)>) {
        let by = self.game.options.every.part(4).after(self.now);
        self.game.round.watch = Some(Watch { by, reports });
    }

    /// Moves the deadline to the next slot if a seat that has not filed got its report late.
    fn check_watch(&mut self, horizon: Timestamp) -> Result<()> {
        let deadline = self.game.round.deadline;
        let ripe = |watch: &mut Watch| watch.by.min(deadline) <= horizon;
        let Some(watch) = self.game.round.watch.take_if(ripe) else { return Ok(()) };
        let (mut late, mut stuck) = (false, Vec::new());
        for (seat, mail) in watch.reports {
            if !self.game.chair(seat)?.is_awaited() {
                continue;
            }
            match outbox::status(self.db, mail)? {
                Status::Sent(time) => late |= time > watch.by,
                // One full mailbox earns one delay; it must not stall the game for ever.
                Status::Waiting { deferred: true } => late |= watch.by <= horizon,
                Status::Waiting { deferred: false } => stuck.push((seat, mail)),
                Status::Refused => {}
            }
        }
        if !late && stuck.is_empty() {
            return Ok(());
        }
        let slots = self.game.slots();
        let moved = slots.not_before(Period::seconds(1).after(deadline)).max(slots.next(self.now));
        self.move_deadline(moved, Cause::Outage)?;
        let every = self.game.options.every;
        let by = every.part(4).after(every.before(moved).max(self.now));
        self.game.round.watch = Some(Watch { by, reports: stuck });
        Ok(())
    }

    /// Moves this turn's deadline, tells everyone, and judges late orders again.
    pub(super) fn move_deadline(&mut self, deadline: Timestamp, cause: Cause) -> Result<()> {
        let watch = self.game.round.watch.take();
        self.game.round = Round { watch, ..Round::new(self.now, deadline) };
        self.announce(&Notice::DeadlineMoved { cause })?;
        self.judge_late_orders()
    }
}
