//! Empties the outbox, within the provider's limits and with a back-off for mail that is put off.

use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::{Connection, params};

use super::outbox::Rank;
use super::smtp::{Smtp, Verdict};
use super::{maildir, quota};
use crate::address::Address;
use crate::clock::Clock;
use crate::config::{Config, Route, Server};
use crate::store::{Store, files};

const FIRST_RETRY_MS: i64 = 5_000;
const LONGEST_RETRY_MS: i64 = 15 * 60_000;
/// How often a mail's content must be rejected, while other mail passes, before we believe it.
const REJECTIONS_BELIEVED: u32 = 5;

pub struct Courier<'a> {
    config: &'a Config,
    clock: &'a Clock,
    store: &'a Store,
    smtp: Option<Smtp>,
}

/// How a round of sending ended.
pub struct Round {
    /// How many mails were offered to the server.
    pub tried: usize,
    /// How long until a limit or a back-off lets more go.
    pub pause: Option<Duration>,
}

struct Waiting {
    id: i64,
    message_id: String,
    to: Address,
    kind: String,
    game: Option<String>,
    failures: u32,
    raw: Vec<u8>,
}

impl Waiting {
    fn retry(&self, now: i64) -> i64 {
        now + (FIRST_RETRY_MS << self.failures.min(16)).min(LONGEST_RETRY_MS)
    }
}

impl<'a> Courier<'a> {
    pub fn new(config: &'a Config, clock: &'a Clock, store: &'a Store) -> Self {
        Self { config, clock, store, smtp: None }
    }

    /// Sends all that may go now, for as long as `go_on` says so. Fails if the server as a whole
    /// does, and no mail is given up for that.
    pub fn send_waiting(&mut self, go_on: &dyn Fn() -> bool) -> Result<Round> {
        let _sole_sender = files::lock(&self.config.database, "send", Duration::from_secs(30))?
            .context("another admiralty process is busy sending")?;
        let mut tried = 0;
        while go_on() {
            let now = self.now();
            if self.store.read(|db| quota::is_ahead(db, now))? {
                self.store.write(|db| quota::set_back(db, now))?;
            }
            let room = self.store.read(|db| quota::room(db, self.config.limits, now))?;
            let Some(mail) = self.store.read(|db| next(db, room.ranks, now))? else {
                return Ok(Round { tried, pause: self.pause(room.grows_at, tried, now)? });
            };
            match &self.config.outbox {
                Route::Maildir(folder) => {
                    maildir::write(folder, mail.id, &mail.message_id, &mail.raw)?;
                    self.settle(&mail, Verdict::Accepted, None)?;
                }
                Route::Server(server) => self
                    .submit(server, &mail)
                    .with_context(|| format!("cannot send by SMTP through {server}"))?,
            }
            tried += 1;
        }
        Ok(Round { tried, pause: None })
    }

    pub fn hang_up(&mut self) {
        if let Some(smtp) = self.smtp.take() {
            smtp.quit();
        }
    }

    fn now(&self) -> i64 {
        self.clock.now().as_millisecond()
    }

    fn pause(&self, room_at: Option<i64>, tried: usize, now: i64) -> Result<Option<Duration>> {
        let (held, retry): (u32, Option<i64>) = self.store.read(|db| {
            let sql = "SELECT count(*) FILTER (WHERE retry <= ?1),
                              min(retry) FILTER (WHERE retry > ?1)
                       FROM outbox WHERE state = 'waiting'";
            Ok(db.prepare_cached(sql)?.query_row([now], |row| Ok((row.get(0)?, row.get(1)?)))?)
        })?;
        let room_at = room_at.filter(|_| held > 0);
        if room_at.is_some() && tried > 0 {
            tracing::info!("the sending limit is reached; mails that wait for room: {held}");
        }
        let until = room_at.into_iter().chain(retry).min();
        Ok(until.map(|time| Duration::from_millis((time - now).max(0).unsigned_abs())))
    }

    fn submit(&mut self, server: &Server, mail: &Waiting) -> Result<()> {
        // A connection that has lain idle may have been dropped, or its token may have expired.
        let from = &self.config.address;
        let kept = self
            .smtp
            .take()
            .and_then(|mut smtp| smtp.begin(from, &mail.to).is_ok().then_some(smtp));
        let mut smtp = match kept {
            Some(smtp) => smtp,
            None => {
                let mut smtp = Smtp::connect(server)?;
                smtp.begin(from, &mail.to)?;
                smtp
            }
        };
        // Written even without limits: while nothing can be stored, nothing is sent, or the same
        // mail would go out again and again.
        let spent = self.store.jot(|db| quota::spend(db, self.now()))?;
        let verdict = match smtp.finish(from, &mail.to, &mail.raw) {
            Ok(verdict) => verdict,
            Err(failure) => {
                // In case it is this mail that upsets the server, others go first next time.
                self.store.jot(|db| {
                    if !failure.may_have_gone {
                        quota::refund(db, spent)?;
                    }
                    put_off(db, &mail.to, mail.retry(self.now()), false)
                })?;
                return Err(failure.error);
            }
        };
        self.smtp = Some(smtp);
        self.settle(mail, verdict, Some(spent))
    }

    fn settle(&self, mail: &Waiting, verdict: Verdict, spent: Option<i64>) -> Result<()> {
        let now = self.now();
        let retry = mail.retry(now);
        let verdict = self.store.write(|db| {
            let verdict = match verdict {
                Verdict::Rejected(answer) if rejection_stands(db, mail)? => {
                    Verdict::Refused(answer)
                }
                other => other,
            };
            match (&verdict, spent) {
                (Verdict::Accepted, Some(spent)) => quota::confirm(db, spent, now)?,
                (_, Some(spent)) => quota::refund(db, spent)?,
                (_, None) => {}
            }
            record(db, mail, &verdict, now, retry)?;
            Ok(verdict)
        })?;

        let game = mail.game.as_ref().map(|game| format!(" of {game}")).unwrap_or_default();
        let name = format!("{}{game} to {} <{}>", mail.kind, mail.to, mail.message_id);
        match verdict {
            Verdict::Accepted => tracing::info!("sent: {name}"),
            Verdict::Refused(answer) => tracing::warn!("refused for good: {name}: {answer}"),
            Verdict::Deferred(answer) | Verdict::Held(answer) | Verdict::Rejected(answer) => {
                tracing::warn!("put off for {} s: {name}: {answer}", (retry - now) / 1000);
            }
        }
        Ok(())
    }
}

/// A retry further off than any back-off was set before the clock went back, and is due.
fn next(db: &Connection, ranks: &[Rank], now: i64) -> Result<Option<Waiting>> {
    let mut first = db.prepare_cached(
        "SELECT id, message_id, recipient, kind, game, failures, raw
         FROM outbox JOIN outbox_bodies ON mail = id
         WHERE state = 'waiting' AND rank = ? AND retry NOT BETWEEN ? AND ? ORDER BY id LIMIT 1",
    )?;
    for &rank in ranks {
        let mut rows = first.query([rank as i64, now + 1, now + LONGEST_RETRY_MS])?;
        if let Some(row) = rows.next()? {
            return Ok(Some(Waiting {
                id: row.get(0)?,
                message_id: row.get(1)?,
                to: row.get::<_, String>(2)?.parse()?,
                kind: row.get(3)?,
                game: row.get(4)?,
                failures: row.get(5)?,
                raw: row.get(6)?,
            }));
        }
    }
    Ok(None)
}

/// Providers word a blocked account like a rejected mail. It is the mail that is at fault only
/// if others have passed since it was last tried.
fn rejection_stands(db: &Connection, mail: &Waiting) -> Result<bool> {
    let sql = "SELECT 1 FROM outbox WHERE sent > (SELECT tried FROM outbox WHERE id = ?)";
    Ok(mail.failures + 1 >= REJECTIONS_BELIEVED && db.prepare(sql)?.exists([mail.id])?)
}

/// Puts off all mail to one recipient, which so stays in order.
fn put_off(db: &Connection, to: &Address, retry: i64, deferred: bool) -> Result<()> {
    db.execute(
        "UPDATE outbox SET failures = failures + 1, retry = ?, deferred = ?
         WHERE recipient = ? AND state = 'waiting'",
        params![retry, deferred, to.as_str()],
    )?;
    Ok(())
}

fn record(db: &Connection, mail: &Waiting, verdict: &Verdict, now: i64, retry: i64) -> Result<()> {
    let id = mail.id;
    match verdict {
        Verdict::Accepted => db.execute(
            "UPDATE outbox SET state = 'sent', sent = ?, answer = NULL WHERE id = ?",
            [now, id],
        ),
        Verdict::Refused(answer) => db.execute(
            "UPDATE outbox SET state = 'refused', answer = ? WHERE id = ?",
            params![answer, id],
        ),
        Verdict::Deferred(answer) => {
            put_off(db, &mail.to, retry, true)?;
            db.execute("UPDATE outbox SET answer = ? WHERE id = ?", params![answer, id])
        }
        Verdict::Held(answer) | Verdict::Rejected(answer) => db.execute(
            "UPDATE outbox SET failures = failures + 1, tried = ?, retry = ?, deferred = 0,
                 answer = ? WHERE id = ?",
            params![now, retry, answer, id],
        ),
    }?;
    if matches!(verdict, Verdict::Accepted | Verdict::Refused(_)) {
        db.execute("DELETE FROM outbox_bodies WHERE mail = ?", [id])?;
    }
    Ok(())
}
