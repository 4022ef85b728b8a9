//! What a writer typed beside a quoted form. It is no part of the form, but may have been meant for it.

use super::quotes;
use super::rows::Row;
use crate::Block;

const MOST_LINES: usize = 100;
/// Longer lines are prose.
const LONGEST: usize = 400;

#[derive(Default)]
pub(super) struct Outside {
    /// An empty line parts the paragraphs.
    pub lines: Vec<String>,
    in_signature: bool,
    /// The places among the blocks of those that open in a quote.
    pub quoted: Vec<usize>,
}

impl Outside {
    /// Takes a row that is in no form. `own` is false if it introduces or belongs to a quote.
    pub fn read(&mut self, row: &Row<'_>, own: bool) {
        self.in_signature = own && (self.in_signature || quotes::is_signature(&row.text));
        let kept = own && !self.in_signature && !row.is_hearsay() && row.text.len() <= LONGEST;
        let text = if kept { row.text.as_ref() } else { "" };
        let parted = self.lines.last().is_none_or(String::is_empty);
        if self.lines.len() < MOST_LINES && !(text.is_empty() && parted) {
            self.lines.push(text.to_owned());
        }
    }

    /// Gives the lines to the first quoted form of each kind, and that form's header to any typed
    /// one that says nothing of whose it is.
    pub fn share_out(mut self, blocks: &mut [Block]) {
        self.lines.pop_if(|line| line.is_empty());
        let mut kinds = Vec::new();
        for at in self.quoted {
            let Some(first) = blocks.get_mut(at).filter(|it| !kinds.contains(&it.kind)) else {
                continue;
            };
            kinds.push(first.kind);
            first.outside.clone_from(&self.lines);
            let (kind, known) = (first.kind, first.header.clone());
            for Block { header, .. } in blocks.iter_mut().filter(|it| it.kind == kind && !it.quoted)
            {
                if header.game.is_none() && header.key.is_none() {
                    (header.game, header.key) = (known.game.clone(), known.key.clone());
                    header.empire = header.empire.take().or(known.empire.clone());
                    header.battle = header.battle.take().or(known.battle.clone());
                    header.turn = header.turn.or(known.turn);
                }
            }
        }
    }
}
