//! Cuts HTML into tags and text, without copying it.

/// Elements whose content is not markup, and is not shown.
const OPAQUE: [&str; 4] = ["style", "script", "title", "xml"];

pub enum Token<'a> {
    Text(&'a str),
    Open { name: &'a str, attributes: &'a str },
    Close { name: &'a str },
}

pub struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            match self.0.as_bytes() {
                [] => return None,
                [b'<', b'!', b'-', b'-', ..] => self.skip_past(2, "-->"),
                [b'<', b'!' | b'?', ..] => self.skip_past(2, ">"),
                [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => {
                    return Some(Token::Close { name: self.tag(2).0 });
                }
                [b'<', letter, ..] if letter.is_ascii_alphabetic() => {
                    let (name, attributes) = self.tag(1);
                    let opaque = OPAQUE.iter().any(|other| name.eq_ignore_ascii_case(other));
                    if !opaque {
                        return Some(Token::Open { name, attributes });
                    }
                    if !attributes.ends_with('/') {
                        self.skip_element(name);
                    }
                }
                [first, ..] => {
                    let from = usize::from(*first == b'<');
                    let found = self.0.get(from..)?.find('<');
                    let end = found.map_or(self.0.len(), |found| from + found);
                    let (text, rest) = self.0.split_at_checked(end)?;
                    self.0 = rest;
                    return Some(Token::Text(text));
                }
            }
        }
    }
}

impl<'a> Tokens<'a> {
    fn skip_past(&mut self, from: usize, end: &str) {
        let rest = self.0.get(from..).and_then(|rest| rest.split_once(end));
        self.0 = rest.map_or("", |(_, rest)| rest);
    }

    fn skip_element(&mut self, name: &str) {
        while !self.0.is_empty() {
            self.skip_past(0, "</");
            if self.0.get(..name.len()).is_some_and(|own| own.eq_ignore_ascii_case(name)) {
                return self.skip_past(0, ">");
            }
        }
    }

    /// Takes the tag whose name begins at `from`, and returns its name and attributes.
    fn tag(&mut self, from: usize) -> (&'a str, &'a str) {
        let source = self.0.get(from..).unwrap_or_default();
        let mut quote = None;
        let mut after_equals = false;
        let end = source.bytes().position(|byte| {
            match (quote, byte) {
                (Some(open), _) => quote = (byte != open).then_some(open),
                (None, b'>') => return true,
                (None, b'"' | b'\'') if after_equals => quote = Some(byte),
                _ => {}
            }
            after_equals = byte == b'=' || after_equals && byte.is_ascii_whitespace();
            false
        });
        let end = end.unwrap_or(source.len());
        self.0 = source.get(end + 1..).unwrap_or_default();
        let tag = source.get(..end).unwrap_or_default();
        let name = tag.bytes().take_while(|&c| c != b'/' && !c.is_ascii_whitespace()).count();
        tag.split_at_checked(name).unwrap_or((tag, ""))
    }
}
