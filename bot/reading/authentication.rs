//! Authentication-Results (RFC 8601): what the host's own provider found out about the sender.
//!
//! Anyone can write this header, but a provider puts its own above those that came with the mail.

use std::collections::BTreeMap;

use super::head::Head;

const MAX_STAMPS: usize = 50;
const MAX_STAMP: usize = 16 * 1024;

/// The names by which a host may mean Microsoft, whose header has no name in it.
const MICROSOFT: [&str; 4] = ["microsoft", "microsoft.com", "outlook.com", "office365.com"];
/// Gmail writes one header, with the sender's own headers directly beneath it.
const GMAIL: &str = "google.com";

/// A mail's Authentication-Results headers, topmost first.
#[derive(Debug)]
pub struct Stamps(Vec<Stamp>);

#[derive(Debug)]
struct Stamp {
    server: Option<String>,
    /// How many Received headers stand above it.
    hop: usize,
    verdicts: Vec<Verdict>,
}

#[derive(Debug)]
struct Verdict {
    method: String,
    result: String,
    properties: BTreeMap<String, String>,
}

impl Stamps {
    pub fn of(head: &Head<'_>) -> Self {
        let mut stamps = Vec::new();
        let mut hop = 0;
        for (name, value) in head.fields() {
            if name.eq_ignore_ascii_case(b"Received") {
                hop += 1;
            } else if name.eq_ignore_ascii_case(b"Authentication-Results") {
                // To skip one would let a forged one beneath it come first.
                if stamps.len() == MAX_STAMPS || value.len() > MAX_STAMP {
                    break;
                }
                stamps.push(Stamp::parse(&String::from_utf8_lossy(value), hop));
            }
        }
        Self(stamps)
    }

    /// Whether `provider` reports a pass of DMARC, DKIM or SPF for `domain`, and no DMARC failure.
    pub fn vouch(&self, provider: &str, domain: &str) -> bool {
        let mut verdicts: Vec<&Verdict> = Vec::new();
        for stamp in self.own(&provider.trim().to_ascii_lowercase()) {
            // A provider reports each method once. A second opinion is someone else's.
            let repeats = |new: &Verdict| verdicts.iter().any(|old| old.method == new.method);
            if stamp.verdicts.iter().any(repeats) {
                break;
            }
            verdicts.extend(&stamp.verdicts);
        }
        !verdicts.iter().any(|verdict| verdict.method == "dmarc" && verdict.result == "fail")
            && verdicts.iter().any(|verdict| verdict.passes(domain))
    }

    /// The provider's topmost header, and those that the same server wrote with it.
    fn own(&self, provider: &str) -> Vec<&Stamp> {
        let is_microsoft = |name: &str| MICROSOFT.iter().any(|own| is_within(name, own));
        if is_microsoft(provider) {
            let top = self.0.first().filter(|top| top.server.as_deref().is_none_or(is_microsoft));
            return top.into_iter().collect();
        }
        let mut stamps = self.0.iter().skip_while(|stamp| {
            !stamp.server.as_deref().is_some_and(|server| is_within(server, provider))
        });
        let Some(top) = stamps.next() else { return Vec::new() };
        let others = stamps.take_while(|stamp| {
            stamp.server == top.server && stamp.hop == top.hop && !is_within(provider, GMAIL)
        });
        std::iter::once(top).chain(others).collect()
    }
}

impl Stamp {
    fn parse(value: &str, hop: usize) -> Self {
        let clauses = clauses(&value.to_ascii_lowercase());
        let server = clauses.first().and_then(|words| words.first());
        let verdicts = clauses.iter().filter_map(|words| {
            let mut pairs = words.iter().map(|word| word.split_once('='));
            let (method, result) = pairs.next()??;
            let mut properties = BTreeMap::new();
            for (name, value) in pairs.flatten() {
                properties.entry(name.to_owned()).or_insert_with(|| value.to_owned());
            }
            let method = method.split('/').next()?.to_owned();
            Some(Verdict { method, result: result.to_owned(), properties })
        });
        Self {
            server: server.filter(|word| !word.contains('=')).cloned(),
            hop,
            verdicts: verdicts.collect(),
        }
    }
}

impl Verdict {
    fn passes(&self, from: &str) -> bool {
        let domain = |name: &str| self.properties.get(name)?.rsplit('@').next();
        let aligned =
            |other: &str| other.contains('.') && (is_within(from, other) || is_within(other, from));
        self.result == "pass"
            && match self.method.as_str() {
                "dmarc" => domain("header.from")
                    .is_some_and(|own| own.contains('.') && is_within(from, own)),
                "dkim" => domain("header.d").or_else(|| domain("header.i")).is_some_and(aligned),
                "spf" => domain("smtp.mailfrom").is_some_and(aligned),
                _ => false,
            }
    }
}

/// Whether `name` is `domain` or a host under it.
fn is_within(name: &str, domain: &str) -> bool {
    name.strip_suffix(domain).is_some_and(|host| host.is_empty() || host.ends_with('.'))
}

/// The words between semicolons. Comments and quoted strings may hold a sender's own text, so the
/// first are dropped and the second never part a word.
fn clauses(value: &str) -> Vec<Vec<String>> {
    let mut clauses = Vec::new();
    let mut words: Vec<String> = Vec::new();
    let (mut comments, mut quoted, mut parted) = (0_usize, false, true);
    let mut characters = value.chars();
    while let Some(c) = characters.next() {
        match c {
            '\\' => drop(characters.next()),
            '"' if comments == 0 => quoted = !quoted,
            '(' if !quoted => comments += 1,
            ')' if !quoted => (comments, parted) = (comments.saturating_sub(1), true),
            _ if comments > 0 => {}
            ';' if !quoted => clauses.push(std::mem::take(&mut words)),
            _ if c.is_whitespace() && !quoted => parted = true,
            _ => {
                // A method may have spaces round its `=`. An empty property takes no next word.
                let awaits_result = matches!(words.as_slice(), [only] if only.ends_with('='));
                match words.last_mut() {
                    Some(word) if !parted || c == '=' || awaits_result => word.push(c),
                    _ => words.push(c.into()),
                }
                parted = false;
            }
        }
    }
    clauses.push(words);
    clauses
}
