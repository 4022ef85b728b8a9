//! The headers of a mail or of one of its parts.

use mail_parser::parsers::MessageStream;
use mail_parser::{ContentType, HeaderValue};

use crate::address::Address;

const MAX_FIELDS: usize = 10_000;
const MAX_RECIPIENTS: usize = 1_000;
/// A longer value is not parsed.
const MAX_VALUE: usize = 64 * 1024;

/// Headers in their order, with values as they were sent.
#[derive(Debug, Default)]
pub struct Head<'a> {
    fields: Vec<(&'a [u8], &'a [u8])>,
    /// Whether there were more than are kept.
    pub overflowed: bool,
    /// The sender in the `From ` line that local delivery puts first.
    pub envelope: Option<&'a [u8]>,
}

/// Splits off the first line, with its line end.
pub fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut rest = bytes;
    // Reading from a slice cannot fail, and this finds the byte faster than a loop does.
    let length = std::io::BufRead::skip_until(&mut rest, b'\n').unwrap_or(bytes.len());
    (bytes.get(..length).unwrap_or(bytes), rest)
}

impl<'a> Head<'a> {
    /// Reads up to the blank line, or to a line for which `stop` holds, and returns the rest.
    pub fn parse(raw: &'a [u8], stop: impl Fn(&[u8]) -> bool) -> (Self, &'a [u8]) {
        let mut head = Self::default();
        let mut rest = raw;
        while !rest.is_empty() {
            let (line, mut after) = split_line(rest);
            if matches!(line, b"\n" | b"\r\n" | b"\r\r\n") {
                return (head, after);
            }
            if stop(line) {
                break;
            }
            while matches!(after, [b' ' | b'\t', ..]) {
                after = split_line(after).1;
            }
            let field = rest.get(..rest.len() - after.len()).unwrap_or_default();
            match split_field(field) {
                Some(field) if head.fields.len() >= MAX_FIELDS => {
                    head.overflowed = true;
                    // Enough is kept to tell whether there is one sender to answer.
                    if field.0.eq_ignore_ascii_case(b"From") && head.fields.len() < MAX_FIELDS + 2 {
                        head.fields.push(field);
                    }
                }
                Some(field) => head.fields.push(field),
                None if head.fields.is_empty() => match line.strip_prefix(b"From ") {
                    Some(sender) => head.envelope = sender.split(u8::is_ascii_whitespace).next(),
                    // A part may begin with its text, without even the blank line.
                    None => break,
                },
                None => {}
            }
            rest = after;
        }
        (head, rest)
    }

    pub fn fields(&self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
        self.fields.iter().copied()
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &'a [u8]> {
        let named = self.fields().filter(|(field, _)| field.eq_ignore_ascii_case(name.as_bytes()));
        named.map(|(_, value)| value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    /// The topmost header of this name, ended by the line end that mail-parser needs.
    fn first(&self, name: &str) -> Option<Vec<u8>> {
        self.all(name).next().and_then(terminated)
    }

    /// A header as text, unfolded and decoded.
    pub fn text(&self, name: &str) -> Option<String> {
        let value = self.first(name)?;
        let parsed = MessageStream::new(&value).parse_unstructured();
        Some(parsed.as_text().unwrap_or_default().trim().to_owned())
    }

    /// A header's first word in lower case, without comments or parameters.
    pub fn keyword(&self, name: &str) -> Option<String> {
        let text = self.text(name)?.to_ascii_lowercase();
        let text = text
            .strip_prefix('(')
            .and_then(|text| text.split_once(')'))
            .map_or(text.as_str(), |(_, after)| after);
        let word = text.trim_start().split([' ', '\t', ';', '(']).next();
        Some(word.unwrap_or_default().trim_matches('"').to_owned())
    }

    /// Content-Type or Content-Disposition.
    pub fn parameters(&self, name: &str) -> Option<ContentType<'static>> {
        match MessageStream::new(&self.first(name)?).parse_content_type().into_owned() {
            HeaderValue::ContentType(parsed) => Some(parsed),
            _ => None,
        }
    }

    /// The first message id in a header.
    pub fn id(&self, name: &str) -> Option<String> {
        message_id(&String::from_utf8_lossy(&self.first(name)?))
    }

    /// The one address in the one From header.
    pub fn sender(&self) -> Option<Address> {
        let mut headers = self.all("From");
        let (Some(value), None) = (headers.next(), headers.next()) else { return None };
        match mailboxes(value).as_slice() {
            [only] if bracketed(value) <= 1 => only.parse().ok(),
            _ => None,
        }
    }

    /// Every address in the headers of this name, the unreadable ones too.
    pub fn mailboxes(&self, name: &str) -> Vec<String> {
        self.all(name).take(16).flat_map(mailboxes).collect()
    }

    pub fn recipients(&self) -> Vec<Address> {
        let named = ["To", "Cc"].into_iter().flat_map(|name| self.mailboxes(name));
        named.filter_map(|address| address.parse().ok()).take(MAX_RECIPIENTS).collect()
    }
}

fn split_field(field: &[u8]) -> Option<(&[u8], &[u8])> {
    let colon = field.iter().take(200).position(|&byte| byte == b':')?;
    let name = field.get(..colon)?.trim_ascii_end();
    let sound = !name.is_empty() && name.iter().all(u8::is_ascii_graphic);
    sound.then_some((name, field.get(colon + 1..)?))
}

fn terminated(value: &[u8]) -> Option<Vec<u8>> {
    (value.len() <= MAX_VALUE).then(|| [value.trim_ascii_end(), b"\n"].concat())
}

fn mailboxes(value: &[u8]) -> Vec<String> {
    let Some(value) = terminated(value) else { return Vec::new() };
    let HeaderValue::Address(list) = MessageStream::new(&value).parse_address() else {
        return Vec::new();
    };
    list.iter().filter_map(|mailbox| mailbox.address().map(str::to_owned)).collect()
}

/// How many `<` stand outside quoted names and comments. With two, servers disagree on the sender.
fn bracketed(value: &[u8]) -> usize {
    let (mut count, mut comments, mut quoted) = (0, 0_usize, false);
    let mut bytes = value.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' if comments == 0 => quoted = !quoted,
            b'(' if !quoted => comments += 1,
            b')' if !quoted => comments = comments.saturating_sub(1),
            b'<' if !quoted && comments == 0 => count += 1,
            _ => {}
        }
    }
    count
}

/// The id in `<id>`, if it can be copied into a header as it is.
pub fn message_id(value: &str) -> Option<String> {
    let inner = value.split_once('<').map_or(value, |(_, inner)| inner);
    let id = inner.split('>').next()?.trim();
    let safe = id.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'<');
    (safe && (1..=900).contains(&id.len())).then(|| id.to_owned())
}
