//! Bounces and delay warnings: delivery reports (RFC 3464), and the prose of older servers.

use super::head::{self, Head};
use super::mime::{self, Body, Part};
use super::{Content, body, decode_text, robots};
use crate::address::Address;

/// A notice says what it has to say within this many bytes.
const NOTICE: usize = 64 * 1024;
const MAX_FAILED: usize = 100;

const DAEMONS: [&str; 4] = ["mailer-daemon", "mail-daemon", "mailerdaemon", "mdaemon"];

/// How servers begin a subject. A player who passes such a mail on has `Fwd:` before it.
#[rustfmt::skip]
const TITLES: &[&str] = &[
    "returned mail", "undeliverable:", "undelivered mail", "non-delivery", "failure notice",
    "delivery failure", "delivery status notification", "mail delivery failed",
    "mail delivery warning", "mail could not be delivered",
];

#[rustfmt::skip]
const FAILURE: &[&str] = &[
    "undeliver", "not deliver", "not be deliver", "n't be deliver", "n't deliver", "non-deliver",
    "unable to deliver", "delivery fail", "delivery has failed", "failure", "returned mail",
    "returned to sender", "failed mail", "permanent", "user unknown", "unknown user", "unzustellbar",
    "non remis", "no se puede entregar", "non recapitabile", "onbestelbaar",
];

#[rustfmt::skip]
const DELAY: &[&str] = &[
    "delay", "warning", "postponed", "attempts will", "not yet been delivered", "will be retried", "will retry", "keep trying",
    "still trying", "still being retried", "will continue", "verzöger", "retardé",
];

/// These outweigh any talk of delay.
const GIVEN_UP: [&str; 6] =
    ["permanent error", "fatal error", "given up", "giving up", "gave up", "failed permanently"];

/// The lines with which the returned mail begins.
#[rustfmt::skip]
const COPY: &[&str] = &[
    "return-path:", "received:", "message-id:", "dkim-signature:", "mime-version:", "from:",
    "x-admiralty-",
];

/// What a mail server's notice says. `None` if the mail is not one.
pub fn read(head: &Head<'_>, root: Option<&Part<'_>>) -> Option<Content> {
    let subject = head.text("Subject").unwrap_or_default().to_lowercase();
    let sender = robots::local_part(head).unwrap_or_default();
    let kind = head.parameters("Content-Type");
    let report_type = kind.as_ref().and_then(|kind| kind.attribute("report-type"));
    let is_report = root.is_some_and(|root| root.media_type == "multipart/report");
    let is_daemon = DAEMONS.contains(&sender.as_str())
        || TITLES.iter().any(|title| subject.starts_with(title))
        || report_type.is_some_and(|kind| kind.eq_ignore_ascii_case("delivery-status"))
        || head.has("X-Failed-Recipients")
        // A mailbox that is full or filtered refuses in the shape of a read receipt (RFC 5429).
        || head.text("Auto-Submitted").is_some_and(|text| text.contains("rejected"));
    // Vacation replies have a null sender too, and a postmaster may be a player.
    let may_be_daemon = robots::has_null_sender(head) || sender == "postmaster";
    if !(is_report || is_daemon || may_be_daemon) {
        return None;
    }
    let mut notice = Notice::default();
    if let Some(root) = root {
        notice.gather(root);
    }
    let warns = robots::has_null_sender(head) && mentions(&subject, DELAY);
    let titled = (warns || mentions(&subject, FAILURE))
        && !subject.starts_with("re:")
        && !robots::is_automatic_subject(&subject);
    let verdict = match Verdict::of_report(&notice.report) {
        Some(verdict) => verdict,
        None if is_daemon || may_be_daemon && titled => notice.verdict_of_prose(head, &subject),
        None => return None,
    };
    Some(match verdict {
        Verdict::Delayed => Content::Delayed,
        Verdict::Other => Content::Robot,
        Verdict::Failed(named) => {
            let mut failed = Vec::new();
            for address in named {
                if failed.len() < MAX_FAILED && !failed.contains(&address) {
                    failed.push(address);
                }
            }
            let pasted = || notice.prose.lines().find_map(pasted_id);
            let original_id = notice.original_id.or_else(pasted);
            Content::Bounce { failed, original_id: original_id.or_else(|| head.id("In-Reply-To")) }
        }
    })
}

enum Verdict {
    Failed(Vec<Address>),
    Delayed,
    Other,
}

impl Verdict {
    /// A report has a paragraph for each recipient. `None` if none has a known action.
    fn of_report(report: &str) -> Option<Self> {
        let (mut failed, mut actions) = (Vec::new(), Vec::new());
        let mut rest = report.as_bytes();
        while !rest.is_empty() {
            let (fields, after) = Head::parse(rest, |_| false);
            rest = if after.len() < rest.len() { after } else { head::split_line(rest).1 };
            let Some(action) = fields.keyword("Action") else { continue };
            if action.starts_with("fail") {
                for name in ["Original-Recipient", "Final-Recipient"] {
                    failed.extend(addresses(&fields.text(name).unwrap_or_default()));
                }
            }
            actions.push(action);
        }
        let any = |start| actions.iter().any(|action| action.starts_with(start));
        if any("fail") {
            Some(Self::Failed(failed))
        } else if any("delay") {
            Some(Self::Delayed)
        } else {
            ["deliver", "relay", "expand"].into_iter().any(any).then_some(Self::Other)
        }
    }
}

#[derive(Default)]
struct Notice {
    prose: String,
    report: String,
    original_id: Option<String>,
}

impl Notice {
    /// Looks at the returned mail for its id alone.
    fn gather(&mut self, part: &Part<'_>) {
        let media_type = part.media_type.as_str();
        match &part.body {
            Body::Parts(parts) => parts.iter().take(20).for_each(|part| self.gather(part)),
            Body::Message { id, .. } => self.original_id = self.original_id.take().or(id.clone()),
            Body::Leaf(leaf) if media_type.ends_with("delivery-status") => {
                if self.report.is_empty() {
                    self.report = decode_text(&leaf.start(NOTICE));
                }
            }
            Body::Leaf(leaf) if media_type.ends_with("headers") || mime::is_message(media_type) => {
                let id = mime::parse(&leaf.start(NOTICE)).0.id("Message-ID");
                self.original_id = self.original_id.take().or(id);
            }
            Body::Leaf(leaf) if media_type.starts_with("text/") && self.prose.len() < NOTICE => {
                self.prose += &body::text(part, leaf.cut(NOTICE)).unwrap_or_default();
                self.prose.push('\n');
            }
            Body::Leaf(_) => {}
        }
    }

    fn verdict_of_prose(&self, head: &Head<'_>, subject: &str) -> Verdict {
        let prose = self.prose.to_lowercase();
        let own = prose.lines().take_while(|line| {
            let line = line.trim_start_matches(['>', ' ', '\t']);
            !COPY.iter().any(|start| line.starts_with(start))
        });
        let own = own.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        let listed = head.text("X-Failed-Recipients");
        // The rest of a subject may be the returned mail's.
        let title = subject.split(':').next().unwrap_or_default();
        let delayed = mentions(title, DELAY) && !subject.contains("user unknown")
            || listed.is_none() && mentions(&own, DELAY) && !mentions(&own, &GIVEN_UP);
        if delayed {
            return Verdict::Delayed;
        }
        if let Some(listed) = listed {
            return Verdict::Failed(addresses(&listed).collect());
        }
        let (ours, theirs) = (head.recipients(), head.sender());
        let named: Vec<Address> = addresses(&own)
            .filter(|address| !ours.contains(address) && Some(address) != theirs.as_ref())
            .filter(|address| !address.as_str().starts_with("postmaster@"))
            .collect();
        let failed = !named.is_empty() || mentions(subject, FAILURE) || mentions(&own, FAILURE);
        if failed { Verdict::Failed(named) } else { Verdict::Other }
    }
}

fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

fn addresses(text: &str) -> impl Iterator<Item = Address> {
    text.split(|c: char| c.is_whitespace() || "<>()[],;:\"".contains(c))
        .filter(|word| word.contains('@'))
        .filter_map(|word| word.trim_matches(['.', '\'', '*']).parse().ok())
}

fn pasted_id(line: &str) -> Option<String> {
    let (name, value) = line.trim_start_matches(['>', ' ', '\t']).split_once(':')?;
    head::message_id(value).filter(|_| name.eq_ignore_ascii_case("message-id"))
}
