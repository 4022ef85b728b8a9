//! Tells the referee of bounces, of mail that was set aside, and of work that failed.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::Connection;

use super::letters::Notice;
use super::model::Role;
use super::time::Period;
use super::{Office, shelf};
use crate::address::Address;
use crate::post::Arrival;
use crate::reading;

/// How long a game rests after work on it failed.
const REST: Period = Period::seconds(300);
/// No sender is looked for past this many bytes of a mail that was set aside.
const HEAD: usize = 64 * 1024;

/// Marks an address as bouncing, and tells each referee once. Its mail still goes out.
pub fn bounce(
    office: &Office,
    db: &Connection,
    now: Timestamp,
    address: &Address,
    why: Option<&str>,
) -> Result<()> {
    for name in shelf::games_of(db, address)? {
        let mut session = office.open(db, now, &name)?;
        let newly = session.game.contacts().filter(|(_, c)| c.address == *address && !c.bouncing);
        for role in newly.map(|(role, _)| role).collect::<Vec<_>>() {
            if let Some(contact) = session.game.contact_mut(role) {
                contact.bouncing = true;
            }
            let game = &session.game;
            let told = if game.referee.address == *address { Role::Deputy } else { Role::Referee };
            let notice = Notice::Bounce { who: game.title(role), address, why };
            if !game.is_finished() && game.contact(told).is_some_and(|c| c.address != *address) {
                session.notify(told, &notice)?;
            }
        }
        session.save()?;
    }
    Ok(())
}

/// Tells the referees of the sender's games, and the sender. A stranger's mail is only counted.
pub fn poison(office: &Office, db: &Connection, now: Timestamp, mail: &Arrival) -> Result<()> {
    // Whatever made this mail fail may make reading its head fail too.
    let head = mail.raw.split_inclusive(|&byte| byte == b'\n');
    let head = head.take_while(|line| !line.trim_ascii().is_empty()).flatten();
    let head: Vec<u8> = head.take(HEAD).copied().chain(*b"\r\n").collect();
    let from = std::panic::catch_unwind(|| reading::read(&head).from).unwrap_or_default();
    let games = from.as_ref().map(|from| shelf::games_of(db, from)).transpose()?;
    let (Some(from), Some(games @ [_, ..])) = (&from, games.as_deref()) else {
        return shelf::count_stranger(db);
    };
    for name in games {
        let Ok(mut session) = office.open(db, now, name) else { continue };
        if !session.game.is_finished() {
            let arrived = session.game.zone_of(Role::Referee).show(mail.arrived);
            session.notify(Role::Referee, &Notice::SetAside { from, arrived })?;
            session.apologise(from)?;
            session.save()?;
        }
    }
    Ok(())
}

/// Tells the referee the first time, and tries again later.
pub fn failure(
    office: &Office,
    db: &Connection,
    now: Timestamp,
    game: &str,
    why: &str,
) -> Result<()> {
    let retry = REST.after(now);
    if let Ok(mut session) = office.open(db, now, game) {
        if session.game.retry.is_none() {
            let why = session.game.is_neutral(Role::Referee).then_some(why);
            if let Err(error) = session.notify(Role::Referee, &Notice::Failure { why }) {
                tracing::error!(game, "cannot tell the referee of the failure: {error:#}");
            }
        }
        session.game.retry = Some(retry);
        session.save()?;
    }
    shelf::put_off(db, game, retry)
}
