//! What a demo shows of its mail when it is over.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use mail_parser::{MessageParser, MimeHeaders};

use crate::cli::games::output;
use crate::rulesets::Rules;

/// How many lines of a mail are shown.
const EXCERPT: usize = 20;

struct Sent {
    kind: String,
    turn: u32,
    to: String,
    text: String,
}

/// Saves the maps, prints the start of a mail or two, and says where the rest is.
pub(super) fn show(dir: &Path, rules: Rules) -> Result<()> {
    let mut mails = Vec::new();
    for file in fs::read_dir(dir.join("outbox/new"))? {
        mails.push(unpack(&fs::read(file?.path())?, dir)?);
    }
    let longest = |kind: &str| {
        let of_kind = mails.iter().filter(|mail| mail.kind == kind);
        let longest = of_kind.max_by_key(|mail| (mail.text.len(), mail.turn, &mail.to, &mail.text));
        longest.with_context(|| format!("no {kind} was sent"))
    };
    let (count, dir) = (mails.len(), dir.display());
    let (shown, history) = if let Rules::Campaign(_) = rules {
        let report = longest("report")?;
        let bulletin = mails.iter().find(|it| it.kind == "bulletin" && it.turn == report.turn);
        let shown = format!(
            "From a player's report:\n\n{}    ...\n\nFrom that turn's bulletin:\n\n{}",
            excerpt(&report.text),
            excerpt(bulletin.map_or("", |mail| &mail.text)),
        );
        (
            shown,
            format!(
                "The maps:  {dir}/maps/\n\
                 Each player's planner, to try giving orders in a browser:  {dir}/planners/\n\
                 The whole war"
            ),
        )
    } else {
        let shown =
            format!("From a transcript:\n\n{}    ...\n", excerpt(&longest("receipt")?.text));
        (shown, "Every transcript".to_owned())
    };
    output::text(&format!(
        "{shown}\nAll {count} mails:  {dir}/outbox/new/\n\
         {history}, for a browser:  {dir}/chronicle.html\n\
         The record, for `admiralty verify`:  {dir}/record.json",
    ))
}

/// Reads a mail, and saves its map if it has one.
fn unpack(raw: &[u8], dir: &Path) -> Result<Sent> {
    let mail = MessageParser::default().parse(raw).context("a mail is unreadable")?;
    let header = |name| mail.header_raw(name).unwrap_or_default().trim();
    let turn = header("X-Admiralty-Turn").parse()?;
    let to = mail.to().and_then(|to| to.first()?.address()?.split('@').next()).unwrap_or_default();
    let map = mail.parts.iter().find(|part| part.attachment_name() == Some("map.png"));
    // A receipt's map shows only a plan, and would replace that of the turn's report.
    if let Some(map) = map.filter(|_| header("X-Admiralty-Kind") != "receipt") {
        fs::create_dir_all(dir.join("maps"))?;
        fs::write(dir.join(format!("maps/turn-{turn:02}-{to}.png")), map.contents())?;
    }
    let text = mail.body_text(0).unwrap_or_default().replace("\r\n", "\n");
    Ok(Sent { kind: header("X-Admiralty-Kind").to_owned(), turn, to: to.to_owned(), text })
}

/// The start of a mail, indented, up to the end of a paragraph or an item.
fn excerpt(text: &str) -> String {
    let lines = text.lines().take_while(|line| !["ORDERS", "REQUEST"].contains(line)).enumerate();
    let shown = lines.take_while(|&(at, line)| at < EXCERPT || line.starts_with("  "));
    let shown: Vec<_> = shown.map(|(_, line)| line).collect();
    // It does not end with a heading.
    let shown = match shown.as_slice() {
        [before @ .., _, rule] | [before @ .., _, rule, ""] if rule.starts_with("--") => before,
        all => all,
    };
    shown.iter().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_does_not_end_with_a_heading() {
        for before in [EXCERPT - 2, EXCERPT - 3] {
            let text = "news\n".repeat(before) + "Unconfirmed\n-----------\n\n- A rumour\n";
            assert_eq!(excerpt(&text), "    news\n".repeat(before));
        }
    }
}
