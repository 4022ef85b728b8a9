//! Requests about one's own address, zone and key.

use admiralty_grammar::Verb;
use anyhow::{Context, Result};

use super::{Done, refuse, typed};
use crate::address::Address;
use crate::office::letters::Notice;
use crate::office::model::{Contact, Key, Role};
use crate::office::session::Session;

/// The most further senders that one person may have.
const MOST_SENDERS: usize = 10;

impl Session<'_> {
    pub(super) fn contact_request(&mut self, role: Role, verb: Verb, value: &str) -> Result<Done> {
        let (note, done) = match verb {
            Verb::Zone => {
                self.own(role)?.zone = Some(typed(value.parse())?);
                return Ok(Done::Deadline);
            }
            Verb::Address => {
                let (address, code) = (self.usable(value)?, Key::fresh()?);
                let request =
                    self.request_form(self.key(role)?, &[format!("Code: {}", code.reveal())]);
                self.own(role)?.moving = Some((address, code));
                return Ok(Done::CodeSent { form: request });
            }
            Verb::Code => ("Address", self.move_address(role, value)?),
            Verb::AlsoFrom => ("Also from", self.add_sender(role, value)?),
            _ => {
                self.own(role)?.key = Key::fresh()?;
                ("New key", Done::Key { key: self.key(role)?.to_owned() })
            }
        };
        self.log(role, note.into())?;
        Ok(done)
    }

    fn move_address(&mut self, role: Role, code: &str) -> Result<Done> {
        let contact = self.own(role)?;
        let Some((address, _)) = contact.moving.take_if(|(_, known)| known.matches(Some(code)))
        else {
            return refuse("that is not the code that was sent. Send Address: again for a new one");
        };
        (contact.address, contact.bouncing) = (address.clone(), false);
        self.notify(role, &Notice::Moved { who: None, address: &address })?;
        if role != Role::Referee {
            let who = Some(self.game.title(role));
            self.notify(Role::Referee, &Notice::Moved { who, address: &address })?;
        }
        Ok(Done::Granted)
    }

    fn add_sender(&mut self, role: Role, value: &str) -> Result<Done> {
        if value.eq_ignore_ascii_case("none") {
            self.own(role)?.also_from.clear();
            return Ok(Done::Granted);
        }
        let address = self.usable(value)?;
        let contact = self.own(role)?;
        if contact.also_from.len() >= MOST_SENDERS {
            return refuse(format!("you have {MOST_SENDERS} already. Also from: none clears them"));
        }
        if !contact.sends_from(&address) {
            contact.also_from.push(address);
        }
        Ok(Done::Granted)
    }

    /// Reads an address that somebody wants to use in the game.
    pub(in crate::office) fn usable(&self, value: &str) -> Result<Address> {
        let address = typed(value.parse())?;
        typed(self.office.check_address(&address))?;
        Ok(address)
    }

    fn own(&mut self, role: Role) -> Result<&mut Contact> {
        self.game.contact_mut(role).context("nobody holds that seat")
    }
}
