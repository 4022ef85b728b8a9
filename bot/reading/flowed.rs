//! `format=flowed` text (RFC 3676).

use super::head::split_line;
use super::mime::Flow;

/// Joins the rows of each paragraph, and removes the spaces that were stuffed in.
///
/// It works on bytes, because a soft break may fall inside a character.
pub fn unflow(text: &[u8], flow: Flow) -> Vec<u8> {
    let mut joined = Vec::with_capacity(text.len() + 1);
    // The quote depth of the paragraph that the last row left open.
    let mut open = None;
    let mut rest = text;
    while !rest.is_empty() {
        let (line, after) = split_line(rest);
        rest = after;
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let depth = line.iter().take_while(|&&byte| byte == b'>').count();
        let row = line.get(depth..).unwrap_or_default();
        let row = row.strip_prefix(b" ").unwrap_or(row);
        let signature = row == b"-- ";
        let alone = flow == Flow::KeepSpace && stands_alone(row);
        if open.is_some_and(|open| open != depth || signature || alone) {
            joined.push(b'\n');
            open = None;
        }
        let soft = row.ends_with(b" ") && !signature && (open.is_some() || !alone);
        let whole = if open.is_some() { row } else { line };
        joined.extend_from_slice(whole);
        if !soft {
            joined.push(b'\n');
        } else if flow == Flow::DeleteSpace {
            joined.pop();
        }
        open = soft.then_some(depth);
    }
    joined
}

/// A space left after a typed line marks a soft break by mistake. The frame of a form survives it.
fn stands_alone(row: &[u8]) -> bool {
    matches!(row.trim_ascii(), b"ORDERS" | b"REQUEST" | b"RESULT" | b"END")
}
