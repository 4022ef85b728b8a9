//! What goes into each kind of mail. The wording is in the templates.

mod calendar;
mod digest;
mod dossier;
mod history;
mod notice;
mod report;
mod status;
mod welcome;

use admiralty_grammar::Header;
use admiralty_rules::Seat;
use anyhow::Result;

pub use notice::{Cause, Decided, Notice, Problem, Version};
pub use status::Status;

use super::model::{Phase, Role};
use super::session::Session;
use crate::post::outbox::Attachment;
use crate::rulesets::{Orders, Sight};

const WRITE_HERE: &str = "Write your requests below, one on each line.";

pub fn text_file(name: &str, text: String) -> Attachment {
    Attachment { name: name.into(), media_type: "text/plain; charset=utf-8", bytes: text.into() }
}

fn map_file(png: Vec<u8>) -> Attachment {
    Attachment { name: "map.png".into(), media_type: "image/png", bytes: png }
}

impl Session<'_> {
    /// A seat's blank form, by the empire's name.
    pub fn form_of(&self, empire: &str) -> Result<String> {
        let seat = self.game.seat(empire)?;
        anyhow::ensure!(self.game.chair(seat)?.contact().is_some(), "no player holds {empire}");
        anyhow::ensure!(!self.game.is_finished(), "the game is over");
        if let Some(form) = self.counter_form(Role::Seat(seat)) {
            return Ok(form);
        }
        self.form(seat, &*self.situation()?.sight(seat), &Orders::default(), false)
    }

    /// The orders that an empire has on file, in canonical form.
    pub fn orders_of(&self, empire: &str) -> Result<Option<String>> {
        let filing = &self.game.chair(self.game.seat(empire)?)?.filing;
        Ok(filing.as_ref().map(|filing| self.rules.print(&filing.orders)))
    }

    /// A seat's form as the autopilot would fill it in, with the seat's address.
    pub fn autopilot_form(&self, seat: Seat) -> Result<Option<String>> {
        if !self.game.chair(seat)?.is_manned() {
            return Ok(None);
        }
        let sight = self.situation_with_news()?.sight(seat);
        let text = sight.autopilot(&mut self.dice(&format!("autopilot {seat}")));
        self.form(seat, &*sight, &Orders { text, messages: Vec::new() }, true).map(Some)
    }

    /// A block of the requests that a seat sends now in a demonstration, if there are any.
    pub fn sample_form(&self, seat: Seat, round: u32) -> Result<Option<String>> {
        let mut dice = self.dice(&format!("sample {round} of {seat}"));
        let lines = self.situation()?.sight(seat).sample_requests(&mut dice);
        let key = self.key(Role::Seat(seat))?;
        Ok((!lines.is_empty()).then(|| self.request_block(key, &lines.join("\n"))))
    }

    /// A request block with the key of whoever holds a role.
    pub(super) fn empty_request(&self, role: Role) -> Option<String> {
        Some(self.request_form(self.game.contact(role)?.key.reveal(), &[WRITE_HERE]))
    }

    /// The same, if this is an open table without turns.
    pub(super) fn counter_form(&self, role: Role) -> Option<String> {
        self.empty_request(role).filter(|_| matches!(self.game.phase, Phase::Open(_)))
    }

    /// A seat's form with the orders on file filled in.
    pub(super) fn filled_form(&self, seat: Seat, sight: &dyn Sight) -> Result<String> {
        match &self.game.chair(seat)?.filing {
            Some(filing) => self.form(seat, sight, &filing.orders, filing.ready),
            None => self.form(seat, sight, &Orders::default(), false),
        }
    }

    fn form(&self, seat: Seat, sight: &dyn Sight, orders: &Orders, ready: bool) -> Result<String> {
        Ok(sight.form(&self.header(seat, ready)?, orders))
    }

    fn header(&self, seat: Seat, ready: bool) -> Result<Header> {
        let mut header = Header::default();
        header.game = Some(self.game.name.clone());
        header.empire = Some(self.game.chair(seat)?.empire.clone());
        header.turn = Some(self.game.turn);
        header.key = Some(self.key(Role::Seat(seat))?.to_owned());
        header.ready = Some(ready);
        Ok(header)
    }

    /// A request block whose lines are all comments, so that a reply which only quotes it asks
    /// for nothing.
    pub(super) fn request_form(&self, key: &str, lines: &[impl AsRef<str>]) -> String {
        let lines: String = lines.iter().map(|line| format!("# {}\n", line.as_ref())).collect();
        self.request_block(key, &lines)
    }

    pub(super) fn request_block(&self, key: &str, body: &str) -> String {
        format!("REQUEST\nGame: {}\nKey: {key}\n{body}\nEND", self.game.name)
    }
}
