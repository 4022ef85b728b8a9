//! Removes the marks that stand for bold type and bullets when rich text is made plain.

use std::borrow::Cow;

/// Lines that carry a player's own words, whose asterisks are the player's.
const SPEECH: [&str; 3] = ["to ", "tell ", "announce"];

pub(super) fn strip(line: &str) -> Cow<'_, str> {
    let line = without_bullet(line);
    if matches!(line.as_bytes(), [b'_' | b'`', ..]) || line.contains('*') {
        let line = unwrap_start(line);
        let speech = SPEECH.iter().any(|start| {
            line.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
        });
        Cow::Owned(if speech { line } else { unwrap_words(&line) })
    } else {
        Cow::Borrowed(line)
    }
}

fn without_bullet(line: &str) -> &str {
    match line.strip_prefix(['*', '-', '•', '·', '◦']) {
        Some(rest) if rest.starts_with(' ') && rest.contains(':') => rest.trim_start(),
        _ => line,
    }
}

/// `*Label:* value`, `__Label__: value` and `*the whole line*`.
fn unwrap_start(line: &str) -> String {
    let inner = line.trim_start_matches(['*', '_', '`']);
    let marks = line.get(..line.len() - inner.len()).unwrap_or_default();
    if !(1..=4).contains(&marks.len()) {
        return line.to_owned();
    }
    let closing: String = marks.chars().rev().collect();
    match inner.split_once(&closing) {
        Some((marked, rest)) => format!("{marked}{rest}").trim().to_owned(),
        None => line.to_owned(),
    }
}

/// Pairs of asterisks round words. Those inside a word or a quoted name stay.
fn unwrap_words(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let mut rest = line;
    while let Some((before, after)) = rest.split_once('*') {
        plain.push_str(before);
        let inner = after.trim_start_matches('*');
        let opens = plain.ends_with([' ', ':', ',']) && !inner.starts_with(' ');
        match inner.split_once('*') {
            Some((marked, tail)) if opens => {
                plain.push_str(marked);
                rest = tail.trim_start_matches('*');
            }
            _ => {
                plain.extend(std::iter::repeat_n('*', 1 + after.len() - inner.len()));
                rest = inner;
            }
        }
    }
    plain.push_str(rest);
    plain.trim_end().to_owned()
}
