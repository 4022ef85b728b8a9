//! Reads a raw mail: who sent it, whether a person did, and what it asks. See docs/mail.md.

mod authentication;
mod body;
mod bounce;
mod charset;
mod choice;
mod files;
mod flowed;
mod head;
mod html;
mod mime;
mod plain;
mod robots;
mod signed;
#[cfg(test)]
mod tests;
mod transfer;

use admiralty_grammar::{Block, TooLarge};
use serde::Serialize;

use self::authentication::Stamps;
pub use self::charset::decode_text;
pub use self::files::File;
use self::head::Head;
use self::mime::Part;
pub use self::plain::Plain;
use crate::address::Address;

/// MIME parts and HTML elements may nest this deep.
const MAX_DEPTH: usize = 100;
/// Bytes of text in one mail, once decoded. Legacy charsets grow up to threefold.
const MAX_TEXT: usize = 32 << 20;

/// A mail as the referee's office needs it.
#[derive(Debug)]
pub struct Letter {
    /// `None` unless there is exactly one From header, with exactly one address.
    pub from: Option<Address>,
    /// Without its angle brackets, and safe to put into a header.
    pub message_id: Option<String>,
    /// To and Cc.
    pub recipients: Vec<Address>,
    pub content: Content,
    /// The attached ship charts and scenarios, each of at most 1 MiB.
    pub files: Vec<File>,
    stamps: Stamps,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A vacation reply, list mail, a read receipt, or our own mail.
    Robot,
    /// A server is still trying to deliver something.
    Delayed,
    /// A server has given up. Anyone can write such a mail.
    Bounce { failed: Vec<Address>, original_id: Option<String> },
    /// A person wrote it. `blocks` holds each form once, the body's before the attachments'.
    Written { blocks: Vec<Block>, plain: Option<Plain>, trouble: Option<Trouble> },
}

/// Why something in a mail could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum Trouble {
    Encrypted,
    /// Outlook's rich text.
    Winmail,
    /// A file that is not text.
    Attachment {
        name: String,
    },
    Empty,
    /// MIME parts or HTML elements nest too deep.
    TooDeep,
    FormTooLarge,
    /// Too many forms, parts or headers, or too much text.
    TooMuch,
    /// A form has lost its line breaks.
    RunTogether,
}

impl From<TooLarge> for Trouble {
    fn from(limit: TooLarge) -> Self {
        if limit == TooLarge::Forms { Self::TooMuch } else { Self::FormTooLarge }
    }
}

impl Letter {
    /// Whether the provider known as `authserv_id` vouches for the domain in From.
    pub fn authenticated(&self, authserv_id: &str) -> bool {
        self.from.as_ref().is_some_and(|from| self.stamps.vouch(authserv_id, from.domain()))
    }
}

/// Reads any bytes, a mail cut short among them.
pub fn read(raw: &[u8]) -> Letter {
    let (head, root) = mime::parse(raw);
    let from = head.sender();
    Letter {
        content: content(&head, root.as_ref(), from.as_ref()),
        files: root.as_ref().map(files::attached).unwrap_or_default(),
        from,
        message_id: head.id("Message-ID"),
        recipients: head.recipients(),
        stamps: Stamps::of(&head),
    }
}

fn content(head: &Head<'_>, root: Result<&Part<'_>, &Trouble>, from: Option<&Address>) -> Content {
    if let Some(notice) = bounce::read(head, root.ok()) {
        return notice;
    }
    if robots::is_marked(head) {
        return Content::Robot;
    }
    let subject = head.text("Subject").unwrap_or_default();
    let found = root.map_err(Trouble::clone).and_then(|root| body::read(root, from, &subject));
    let found = match found {
        Ok(found) => found,
        Err(trouble) => {
            return Content::Written { blocks: Vec::new(), plain: None, trouble: Some(trouble) };
        }
    };
    // A typed form shows that a person wrote, and what for, whatever the subject says.
    let typed = found.blocks.iter().any(|block| !block.quoted);
    if !typed && robots::is_automatic_subject(&subject) {
        return Content::Robot;
    }
    let in_body = found.first_line.as_deref().and_then(Plain::parse);
    let plain = in_body.or_else(|| Plain::parse(&subject).filter(|_| !typed));
    let empty = !found.has_text && plain.is_none();
    let trouble = found.unread.filter(|_| !typed).or(empty.then_some(Trouble::Empty));
    Content::Written { blocks: found.blocks, plain, trouble }
}

/// Appends to a text that may be very long, growing it by an eighth where `String` would double.
fn append(text: &mut String, more: &str) {
    if text.capacity() - text.len() < more.len() {
        text.reserve_exact(more.len() + text.len() / 8 + 64);
    }
    text.push_str(more);
}
