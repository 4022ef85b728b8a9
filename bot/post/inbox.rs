//! The mailbox that the configuration names, read into the journal.

use anyhow::{Context, Result};

use super::{guarded, imap, maildir};
use crate::clock::Clock;
use crate::config::{Config, Route};
use crate::store::Store;

pub enum Inbox<'a> {
    Maildir(maildir::Reader<'a>),
    Imap(Box<imap::Reader<'a>>),
}

impl<'a> Inbox<'a> {
    pub fn new(config: &'a Config, clock: &'a Clock, store: &'a Store) -> Self {
        match &config.inbox {
            Route::Maildir(folder) => Self::Maildir(maildir::Reader::new(folder, clock, store)),
            Route::Server(server) => Self::Imap(Box::new(imap::Reader::new(server, clock, store))),
        }
    }

    /// On success, all mail that had arrived when this was called is in the journal.
    /// `stored` is called after each new one.
    pub fn fetch(&mut self, stored: &dyn Fn()) -> Result<()> {
        guarded(|| match self {
            Self::Maildir(reader) => reader.fetch(stored),
            Self::Imap(reader) => reader.fetch(stored),
        })
        .context("cannot read the mailbox")
    }
}
