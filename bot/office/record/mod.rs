//! A game's record as a file that anyone can read and replay.

mod export;
mod layout;
mod verify;

use admiralty_rules::Secret;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use verify::verify;

use super::model::{Entry, fingerprint};

/// The version of the file's format.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record<Item> {
    format: u32,
    game: String,
    rules: String,
    secret: Secret,
    /// The secret's hash, as the welcomes gave it.
    secret_hash: String,
    entries: Vec<Item>,
    /// The state after the last entry that stands.
    position: Value,
    /// The last entry's seal again, which shows that none was cut off.
    seal: String,
}

/// An entry with what came of it.
#[derive(Serialize, Deserialize)]
struct Sealed {
    #[serde(flatten)]
    entry: Entry,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    undone: bool,
    /// The index of the entry whose state this one began from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    follows: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    events: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    state_hash: Option<String>,
    /// A hash of the seal before and of all the rest of this entry.
    #[serde(default)]
    seal: String,
}

impl<Item> Record<Item> {
    fn first_seal(&self) -> String {
        fingerprint(&format!("{} {} {} {}", self.format, self.game, self.rules, self.secret_hash))
    }
}

/// Hashes JSON with its keys sorted, so that layout and key order do not count.
fn hash(value: &Value) -> String {
    fingerprint(&value.to_string())
}

fn seal(previous: &str, mut entry: Value) -> String {
    if let Some(fields) = entry.as_object_mut() {
        fields.insert("seal".into(), previous.into());
    }
    hash(&entry)
}
