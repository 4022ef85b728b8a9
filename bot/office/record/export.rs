//! Writes the record.

use anyhow::Result;

use super::{FORMAT, Record, Sealed, hash, layout, seal};
use crate::office::model::{Deed, Key};
use crate::office::session::Session;
use crate::office::shelf;

impl Session<'_> {
    /// The whole record, with the secrets of play but no address or key.
    pub fn export(&self) -> Result<String> {
        let game = &self.game;
        let mut record = Record {
            format: FORMAT,
            game: game.name.clone(),
            rules: game.rules.clone(),
            secret: game.secret.clone(),
            secret_hash: game.secret.commitment(),
            entries: Vec::new(),
            position: serde_json::Value::Null,
            seal: String::new(),
        };
        record.seal = record.first_seal();
        let mut ids = Vec::new();
        for shelf::Shelved { id, undone, mut entry, follows } in
            shelf::entries(self.db, &game.name, 0)?
        {
            let has_state = match &mut entry.deed {
                Deed::Message(said) if said.off_record => continue,
                Deed::Message(crate::office::model::Said { text, .. })
                | Deed::Note(crate::office::model::Note { request: text, .. }) => {
                    *text = self.redact(text);
                    false
                }
                Deed::Turn(played) => {
                    played.messages.retain(|said| !said.off_record);
                    played.messages.iter_mut().for_each(|said| said.text = self.redact(&said.text));
                    // A refused line can be anything, such as a signature or a stray message.
                    played.filings.iter_mut().for_each(|filed| filed.refused.clear());
                    true
                }
                Deed::Setup { .. } | Deed::Act { .. } | Deed::Lapse { .. } => true,
            };
            let follows = follows.and_then(|earlier| ids.binary_search(&earlier).ok());
            let mut sealed = Sealed {
                entry,
                undone,
                follows,
                events: None,
                state_hash: None,
                seal: String::new(),
            };
            if has_state {
                let snapshot = shelf::snapshot(self.db, id, Some(id))?;
                let state = serde_json::from_str(&snapshot.state)?;
                sealed.events = Some(serde_json::from_str(&snapshot.events)?);
                sealed.state_hash = Some(hash(&state));
                if !undone {
                    record.position = state;
                }
            }
            record.seal = seal(&record.seal, serde_json::to_value(&sealed)?);
            record.entries.push(Sealed { seal: record.seal.clone(), ..sealed });
            ids.push(id);
        }
        layout::readable(&record)
    }

    /// Blanks whatever looks like an address or a key in something that a person typed.
    pub(in crate::office) fn redact(&self, text: &str) -> String {
        let redact = |word: &str| {
            let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
            let is_address = bare.split_once('@').is_some_and(|(_, domain)| domain.contains('.'));
            let is_key = Key::has_shape(bare)
                || self.game.contacts().any(|(_, it)| it.key.matches(Some(bare)));
            match (is_address, is_key) {
                (true, _) => word.replace(bare, "[address]"),
                (_, true) => word.replace(bare, "[key]"),
                _ => word.to_owned(),
            }
        };
        text.split_inclusive(char::is_whitespace).map(redact).collect()
    }
}
