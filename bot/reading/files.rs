//! Ship charts and scenarios that a referee attaches to a request.

use super::mime::{Body, Part};
use super::{body, decode_text};

const EXTENSIONS: [&str; 3] = ["csv", "tsv", "toml"];
const MAX_FILE: usize = 1 << 20;
const MAX_FILES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Safe to show, but not to use as a path.
    pub name: String,
    pub text: String,
}

/// The files of the mail itself, and not those of a mail that it forwards.
pub fn attached(part: &Part<'_>) -> Vec<File> {
    match &part.body {
        Body::Parts(parts) => parts.iter().flat_map(attached).take(MAX_FILES).collect(),
        // No transfer encoding makes a file more than four times as large.
        Body::Leaf(leaf) if part.has_extension(&EXTENSIONS) && leaf.size() <= 4 * MAX_FILE => {
            let bytes = leaf.bytes();
            let file = || File { name: body::file_name(part), text: decode_text(&bytes) };
            (bytes.len() <= MAX_FILE).then(file).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
