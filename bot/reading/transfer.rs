//! Transfer encodings, read leniently: one bad byte must not cost a player the whole mail.

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode_char;

use super::head::split_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Verbatim,
    QuotedPrintable,
    Base64,
}

impl Transfer {
    pub fn named(name: Option<&str>) -> Self {
        match name {
            Some("quoted-printable") => Self::QuotedPrintable,
            Some("base64") => Self::Base64,
            _ => Self::Verbatim,
        }
    }

    pub fn decode(self, raw: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Verbatim => Cow::Borrowed(raw),
            Self::QuotedPrintable => Cow::Owned(quoted_printable(raw)),
            Self::Base64 => base64(raw).map_or(Cow::Borrowed(raw), Cow::Owned),
        }
    }
}

/// Stops at a footer that a gateway added in plain text. `None` if it is not base64 at all.
fn base64(raw: &[u8]) -> Option<Vec<u8>> {
    let mut rest = raw;
    let mut digits = 0;
    while !rest.is_empty() {
        let (line, after) = split_line(rest);
        let line = line.trim_ascii();
        if !line.iter().all(|c| matches!(c, b'A'..=b'Z' | b'a'..=b'z' | b'/'..=b'9' | b'+' | b'='))
        {
            break;
        }
        digits += line.len();
        rest = after;
    }
    if digits < 16 && !rest.is_empty() {
        return None;
    }
    base64_decode(raw.get(..raw.len() - rest.len())?)
}

/// A stray `=` stands for itself. Trailing spaces stay, as flowed text needs them.
fn quoted_printable(raw: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(raw.len());
    let mut lines = raw;
    while !lines.is_empty() {
        let (line, after) = split_line(lines);
        lines = after;
        let mut rest = line.trim_ascii_end().strip_suffix(b"=").unwrap_or(line);
        while let [byte, tail @ ..] = rest {
            if let [b'=', high, low, tail @ ..] = rest
                && let Some(byte) = quoted_printable_decode_char(*high, *low)
            {
                decoded.push(byte);
                rest = tail;
            } else {
                decoded.push(*byte);
                rest = tail;
            }
        }
    }
    decoded
}
