//! Reads an IMAP account into the journal. Flags are never relied on and nothing is deleted, so a
//! person may read the same mailbox.

mod session;

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OptionalExtension, params};

use self::session::Listing;
pub use self::session::{INBOX, Session};
use super::journal::{self, Incoming};
use super::{HEAD_LIMIT, MAIL_LIMIT};
use crate::clock::Clock;
use crate::config::Server;
use crate::store::Store;

/// Mail that turns up in a folder we know is new, whatever the server's clock says, unless it is
/// this much older than the database. Then someone has moved old mail there.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_hours(24);

pub struct Reader<'a> {
    server: &'a Server,
    clock: &'a Clock,
    store: &'a Store,
    session: Option<Session>,
}

/// One folder, and what is still to be fetched from it.
struct Folder {
    name: String,
    uid_validity: u32,
    /// The UID after all that were there when it was listed.
    end: u32,
    unread: BTreeSet<u32>,
    /// What has been fetched, but is not yet marked as seen.
    unmarked: Vec<u32>,
}

impl Folder {
    /// Done for many mails at once, as a server may go through the whole folder for each command.
    fn mark_seen(&mut self, session: &mut Session) -> Result<()> {
        if self.unmarked.is_empty() {
            return Ok(());
        }
        session.return_to(&self.name, self.uid_validity)?;
        session.mark_seen(&std::mem::take(&mut self.unmarked))
    }
}

impl<'a> Reader<'a> {
    pub fn new(server: &'a Server, clock: &'a Clock, store: &'a Store) -> Self {
        Self { server, clock, store, session: None }
    }

    /// A session is kept only after a success: any error leaves it out of step.
    pub fn fetch(&mut self, stored: &dyn Fn()) -> Result<()> {
        // A session that has lain idle may have been dropped, or its token may have expired.
        let kept = self
            .session
            .take()
            .and_then(|mut session| session.spam_folders().ok().map(|spam| (session, spam)));
        let fetched = (|| {
            let (mut session, spam) = match kept {
                Some(kept) => kept,
                None => {
                    let mut session = Session::connect(self.server)?;
                    let spam = session.spam_folders()?;
                    (session, spam)
                }
            };
            // Mail that a person moves while we read turns up in the other folder.
            for _ in 0..3 {
                if self.read_through(&mut session, &spam, stored)? {
                    break;
                }
            }
            anyhow::Ok(session)
        })();
        self.session = Some(fetched.with_context(|| format!("IMAP at {}", self.server))?);
        Ok(())
    }

    /// Journals the mail of all folders in one order of arrival. False if any had gone meanwhile.
    fn read_through(
        &self,
        session: &mut Session,
        spam: &[String],
        stored: &dyn Fn(),
    ) -> Result<bool> {
        let (mut folders, mut mails, mut trouble) = (Vec::new(), Vec::new(), None);
        for name in spam.iter().map(String::as_str).chain([INBOX]) {
            match self.survey(session, name) {
                Ok((folder, listings)) => {
                    mails.extend(listings.into_iter().map(|listing| (listing, folders.len())));
                    folders.push(folder);
                }
                // The inbox is still read, though no deadline can run.
                Err(error) if session::is_denial(&error) => trouble = Some(error),
                Err(error) => return Err(error),
            }
        }
        mails.sort();

        let mut whole = true;
        for (listing, index) in mails {
            let Some(folder) = folders.get_mut(index) else { continue };
            match self.download(session, folder, &listing, stored) {
                Ok(found) => whole &= found,
                Err(error) if session::is_denial(&error) => trouble = Some(error),
                Err(error) => return Err(error),
            }
        }

        for folder in &mut folders {
            folder.mark_seen(session)?;
        }
        trouble.map_or(Ok(whole), Err)
    }

    fn survey(&self, session: &mut Session, name: &str) -> Result<(Folder, Vec<Listing>)> {
        let selected = session.select(name)?;
        let stored = self.store.read(|db| self.bookmark(db, name))?;
        let next = stored.and_then(|(validity, next)| {
            // A count that went backwards is a mailbox from a backup, and as good as reset.
            let sound = validity == selected.uid_validity
                && selected.uid_next.is_none_or(|end| end >= next);
            sound.then_some(next)
        });
        if stored.is_some() && next.is_none() {
            tracing::warn!("the server has renumbered {name} (UIDVALIDITY), so it is read again");
        }

        let mut listings = Vec::new();
        let mut end = selected.uid_next.or(next).unwrap_or(1);
        if next.is_none() || next != selected.uid_next {
            let horizon = journal::horizon(self.store, self.clock)?;
            let slack = if next.is_some() { CLOCK_SLACK } else { SignedDuration::ZERO };
            let horizon = horizon.checked_sub(slack)?.max(Timestamp::UNIX_EPOCH);
            listings = session.list(next.unwrap_or(1), horizon)?;
            end = listings.iter().map(|mail| mail.uid.saturating_add(1)).fold(end, u32::max);
            listings.retain(|mail| mail.arrived >= horizon);
        }
        let unread = listings.iter().map(|mail| mail.uid).collect();
        let folder = Folder {
            name: name.into(),
            uid_validity: selected.uid_validity,
            end,
            unread,
            unmarked: Vec::new(),
        };
        if listings.is_empty() && stored != Some((folder.uid_validity, end)) {
            self.store.write(|db| self.set_bookmark(db, &folder, end))?;
        }
        Ok((folder, listings))
    }

    fn download(
        &self,
        session: &mut Session,
        folder: &mut Folder,
        listing: &Listing,
        stored: &dyn Fn(),
    ) -> Result<bool> {
        session.return_to(&folder.name, folder.uid_validity)?;
        // The size is the server's word, so even a small mail is asked for only up to the limit.
        let too_large = listing.size as usize > MAIL_LIMIT;
        let limit = if too_large { HEAD_LIMIT } else { MAIL_LIMIT + 1 };
        let source = format!("{} UID {}", folder.name, listing.uid);
        let found = session.download(listing.uid, limit, |raw| {
            let mail = Incoming {
                source: &source,
                arrived: self.clock.shift(listing.arrived),
                raw,
                oversize: too_large || raw.len() > MAIL_LIMIT,
                only_copy: false,
            };
            let first_unread = folder.unread.iter().find(|&&uid| uid != listing.uid);
            let next = first_unread.copied().unwrap_or(folder.end);
            journal::record(self.store, &mail, |db| self.set_bookmark(db, folder, next))
        });
        let found = found.context(source)?;
        folder.unread.remove(&listing.uid);
        if found {
            stored();
            folder.unmarked.push(listing.uid);
        }
        if folder.unmarked.len() >= session::BATCH {
            folder.mark_seen(session)?;
        }
        Ok(found)
    }

    /// UIDs mean something only on one account of one server.
    fn account(&self) -> String {
        format!("{} at {}", self.server.username, self.server.host)
    }

    fn bookmark(&self, db: &Connection, folder: &str) -> Result<Option<(u32, u32)>> {
        let sql =
            "SELECT uid_validity, next_uid FROM imap_folders WHERE account = ? AND folder = ?";
        let row = db
            .prepare_cached(sql)?
            .query_row((self.account(), folder), |row| Ok((row.get(0)?, row.get(1)?)));
        Ok(row.optional()?)
    }

    fn set_bookmark(&self, db: &Connection, folder: &Folder, next_uid: u32) -> Result<()> {
        db.prepare_cached("INSERT OR REPLACE INTO imap_folders VALUES (?, ?, ?, ?)")?
            .execute(params![self.account(), folder.name, folder.uid_validity, next_uid])?;
        Ok(())
    }
}
