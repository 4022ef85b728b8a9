//! What the workers share: their bells, the order to stop, and how far the mailbox is read.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use crate::clock::Clock;
use crate::config::Config;

pub struct Board {
    pub config: Config,
    pub clock: Clock,
    pub reader: Bell,
    pub watcher: Bell,
    pub clerk: Bell,
    pub courier: Bell,
    /// Set by the clerk, who then wants to hear of a reading that found nothing.
    pub awaits_reading: AtomicBool,
    stopping: AtomicBool,
    read: Mutex<Option<Moment>>,
    clerk_busy_since: Mutex<Option<Instant>>,
}

/// A ring is remembered until it has been heard.
#[derive(Default)]
pub struct Bell {
    rung: Mutex<bool>,
    change: Condvar,
}

/// One moment by the wall clock, and by the clock that nobody can set.
#[derive(Clone, Copy)]
pub struct Moment(Timestamp, Instant);

impl Board {
    pub fn new(config: Config, clock: Clock) -> Self {
        Self {
            config,
            clock,
            reader: Bell::default(),
            watcher: Bell::default(),
            clerk: Bell::default(),
            courier: Bell::default(),
            awaits_reading: AtomicBool::new(false),
            stopping: AtomicBool::new(false),
            read: Mutex::new(None),
            clerk_busy_since: Mutex::new(None),
        }
    }

    pub fn running(&self) -> bool {
        !self.stopping.load(Ordering::SeqCst)
    }

    pub fn stop(&self) {
        self.stopping.store(true, Ordering::SeqCst);
        [&self.reader, &self.watcher, &self.clerk, &self.courier].into_iter().for_each(Bell::ring);
    }

    /// Sleeps for all of `time` however often the bell rings, unless the daemon stops.
    pub fn rest(&self, bell: &Bell, time: Duration) {
        let started = Instant::now();
        while self.running() && started.elapsed() < time {
            bell.wait(time.saturating_sub(started.elapsed()));
        }
    }

    /// When the clerk began its present job, if it has one.
    pub fn note_clerk(&self, busy_since: Option<Instant>) {
        *self.clerk_busy_since.lock().unwrap_or_else(PoisonError::into_inner) = busy_since;
    }

    /// Returns once the clerk is seen at one job twice, `patience` apart.
    pub async fn clerk_hangs(&self, patience: Duration) {
        let mut before = None;
        loop {
            tokio::time::sleep(patience).await;
            let job = *self.clerk_busy_since.lock().unwrap_or_else(PoisonError::into_inner);
            if std::mem::replace(&mut before, job) == job && job.is_some() {
                return;
            }
        }
    }

    pub fn moment(&self) -> Moment {
        Moment(self.clock.now(), Instant::now())
    }

    /// All mail that had arrived by this moment is in the journal.
    pub fn note_read(&self, moment: Moment) {
        *self.read.lock().unwrap_or_else(PoisonError::into_inner) = Some(moment);
    }

    pub fn read_until(&self) -> Option<Timestamp> {
        let read = *self.read.lock().unwrap_or_else(PoisonError::into_inner);
        read?.at_the_latest(self.clock.now())
    }
}

impl Moment {
    /// If the clock has since been set back, the moment moves back with it. Otherwise a reading
    /// made "tomorrow" would vouch for tonight's deadline.
    fn at_the_latest(self, now: Timestamp) -> Option<Timestamp> {
        Some(self.0.min(now.checked_sub(self.1.elapsed()).ok()?))
    }
}

impl Bell {
    pub fn ring(&self) {
        *self.rung.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.change.notify_all();
    }

    /// Whether it rang before the time was up.
    pub fn wait(&self, time: Duration) -> bool {
        let rung = self.rung.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.change.wait_timeout_while(rung, time, |rung| !*rung);
        std::mem::take(&mut *waited.unwrap_or_else(PoisonError::into_inner).0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_a_clerk_that_stays_at_one_job_counts_as_hung() {
        let config = Config::parse("address = 'bot@example.org'", "/admiralty.toml".as_ref());
        let board = Board::new(config.unwrap(), Clock::starting_at(None));
        let tick = Duration::from_millis(1);
        assert!(tokio::time::timeout(tick * 20, board.clerk_hangs(tick)).await.is_err());
        board.note_clerk(Some(Instant::now()));
        tokio::time::timeout(tick * 60_000, board.clerk_hangs(tick)).await.unwrap();
    }

    #[test]
    fn a_reading_never_vouches_for_more_than_it_saw() {
        let time = |text: &str| text.parse::<Timestamp>().unwrap();
        let read = Moment(time("2027-01-08T12:00:00Z"), Instant::now());
        assert_eq!(read.at_the_latest(time("2027-02-01T00:00:00Z")), Some(read.0));
        let set_back = time("2027-01-07T12:00:00Z");
        assert!(read.at_the_latest(set_back).unwrap() <= set_back);
    }
}
