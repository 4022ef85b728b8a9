//! Faults in the TOML files that people type: scenarios and positions.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::{InputError, Position, Seat, names};

/// Reads a file. Its spans refer to the text that is returned with it.
pub(crate) fn read<File: DeserializeOwned>(
    text: &str,
    hex_keys: &[&str],
    options: &[&str],
) -> Result<(String, File), InputError> {
    let text = tidy(text);
    let file = toml::from_str(&text).map_err(|error| explain(&text, &error, hex_keys, options))?;
    Ok((text, file))
}

/// Refuses a file whose `rules` key names another rule set.
pub(crate) fn is_for(rules: &str, named: Option<&str>) -> Result<(), InputError> {
    match named.filter(|named| names::key(named) != names::key(rules)) {
        Some(named) => {
            Err(InputError::new(format!("the file is for {named:?}, not for {rules:?}")))
        }
        None => Ok(()),
    }
}

/// A fault in a value that was read.
pub(crate) fn fault(text: &str, span: &Range<usize>, why: impl Display) -> InputError {
    InputError::new(format!("line {}: {why}", line_of(text, span.start)))
}

/// A file that was pasted from a mail or a web page has spaces and line ends of other sorts.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    text.replace('\r', "\n").replace('\u{a0}', " ")
}

pub(crate) fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// One line that says where a file is at fault and what would work. `hex_keys` are the keys
/// that take a hex, and `options` those of the `[options]` table.
pub(crate) fn explain(
    text: &str,
    error: &toml::de::Error,
    hex_keys: &[&str],
    options: &[&str],
) -> InputError {
    let message = error.message().trim().replace('\n', "; ");
    let message =
        message.replace("expected u32", "expected a whole number from 0 up, without quotes");
    let mut words = message.split('`').skip(1).step_by(2);
    let unknown = words.next().filter(|_| message.starts_with("unknown"));
    let line = error.span().map(|span| line_of(text, span.start));
    let source = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default().trim();
    let value = source.split_once('=').map_or("", |(_, value)| value.trim_start());
    let why = match unknown.and_then(|typed| Some((typed, names::nearest(typed, words)?))) {
        _ if unknown.is_some_and(|key| options.contains(&key)) => {
            format!("`{}` belongs under [options]", unknown.unwrap_or_default())
        }
        Some((typed, nearest)) => format!("`{typed}` is not known here. Did you mean `{nearest}`?"),
        None if source.contains(['\u{201c}', '\u{201d}']) => {
            format!("{message}. Use straight quotes (\") around text")
        }
        None if unknown.is_none()
            && hex_keys.iter().any(|key| source.starts_with(key))
            && value.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            "put a hex in quotes, like \"0704\"".to_owned()
        }
        None => message.clone(),
    };
    InputError::new(line.map_or_else(|| why.clone(), |line| format!("line {line}: {why}")))
}

/// Adds a file's `[orders]` and `dice` to its state. `seat` finds the empire that a key names.
pub(crate) fn position<State>(
    text: &str,
    state: State,
    bodies: &BTreeMap<String, Spanned<String>>,
    dice: &[u32],
    seat: impl Fn(&State, &str, &Spanned<String>) -> Result<Seat, InputError>,
) -> Result<Position<State>, InputError> {
    let mut orders = BTreeMap::new();
    for (empire, body) in bodies {
        if orders.insert(seat(&state, empire, body)?, body.get_ref().clone()).is_some() {
            let line = line_of(text, body.span().start);
            return Err(InputError::new(format!("line {line}: {empire} has two sets of orders")));
        }
    }
    if dice.contains(&0) {
        return Err(InputError::new("`dice` holds a 0, but a die's faces begin at 1"));
    }
    Ok(Position { state, orders, dice: dice.to_vec() })
}
