//! One IMAP connection, and the few commands that the bot uses.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use imap::extensions::idle::SetReadTimeout;
use imap::types::UnsolicitedResponse;
use jiff::{SignedDuration, Timestamp};

use crate::config::{Auth, Security, Server};
use crate::post::{LoginRefused, one_line, tls};

pub const INBOX: &str = "INBOX";
/// The most mails that one command names.
pub(super) const BATCH: usize = 500;

pub struct Session {
    imap: imap::Session<Line>,
    selected: Option<String>,
}

pub struct Selected {
    pub uid_validity: u32,
    pub uid_next: Option<u32>,
}

/// A mail before it is downloaded. These sort in order of arrival.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Listing {
    pub arrived: Timestamp,
    pub uid: u32,
    pub size: u32,
}

/// A NO, after which the session is still in step.
#[derive(Debug, thiserror::Error)]
#[error("the server said no: {0}")]
struct Denied(String);

pub fn is_denial(error: &anyhow::Error) -> bool {
    error.is::<Denied>()
}

impl Session {
    /// The password is fetched only once the line is encrypted and the certificate verified.
    pub fn connect(server: &Server) -> Result<Self> {
        let mut socket = tls::dial(server).map_err(|error| tls::network_error(&error))?;
        if server.security == Security::Starttls {
            start_tls(&mut socket)?;
        }
        let line =
            Line { tls: tls::encrypt(server, socket)?, timeout: server.timeout, until: None };
        let mut client = imap::Client::new(line);
        if server.security == Security::Tls {
            client.read_greeting().map_err(plain)?;
        }

        let password = server.password.as_ref().context("there is no password")?;
        let (user, password) = (&server.username, password.fetch(server.timeout)?);
        let login = match server.auth {
            Auth::Xoauth2 => {
                let token = Sasl(format!("user={user}\x01auth=Bearer {password}\x01\x01"));
                client.authenticate("XOAUTH2", &token)
            }
            // LOGIN can carry only ASCII.
            Auth::Password if password.is_ascii() && user.is_ascii() => {
                client.login(user, password)
            }
            Auth::Password => client.authenticate("PLAIN", &Sasl(format!("\0{user}\0{password}"))),
        };
        let imap = login.map_err(|(error, _)| match error {
            imap::Error::No(no) => LoginRefused(one_line(&no.information)).into(),
            other => plain(other),
        })?;
        Ok(Self { imap, selected: None })
    }

    /// The folders marked `\Junk`, or else those named Junk or Spam.
    pub fn spam_folders(&mut self) -> Result<Vec<String>> {
        // The library keeps every unasked-for line until it is collected.
        self.imap.take_all_unsolicited().for_each(drop);
        let folders = self.imap.list(None, Some("*")).map_err(plain)?;
        let (mut marked, mut named) = (Vec::new(), Vec::new());
        for folder in folders.iter() {
            // The library does not export the type of these.
            let marks = format!("{:?}", folder.attributes()).to_lowercase();
            let name = folder.name();
            let leaf = folder.delimiter().and_then(|mark| name.rsplit(mark).next()).unwrap_or(name);
            if marks.contains("noselect") || marks.contains("nonexistent") {
                continue;
            } else if marks.contains("junk") {
                marked.push(name.to_owned());
            } else if ["junk", "spam", "junk email", "junk e-mail"].contains(&&*leaf.to_lowercase())
            {
                named.push(name.to_owned());
            }
        }
        Ok(if marked.is_empty() { named } else { marked })
    }

    pub fn select(&mut self, folder: &str) -> Result<Selected> {
        self.open("SELECT", folder)
    }

    /// The answer is read here because the library's own `select` panics on an alert in it.
    fn open(&mut self, verb: &str, folder: &str) -> Result<Selected> {
        self.selected = None;
        ensure!(!folder.contains(char::is_control), "a folder's name holds a control character");
        let quoted = folder.replace('\\', "\\\\").replace('"', "\\\"");
        let answer = self.imap.run_command_and_read_response(format!("{verb} \"{quoted}\""));
        let answer = answer.map_err(plain).with_context(|| format!("cannot open {folder}"))?;
        let answer = String::from_utf8_lossy(&answer).to_ascii_uppercase();
        let number = |code: &str| answer.split_once(code)?.1.split_once(']')?.0.trim().parse().ok();
        let uid_validity = number("[UIDVALIDITY ").context("the server gave no UIDVALIDITY")?;
        self.selected = Some(folder.to_owned());
        Ok(Selected { uid_validity, uid_next: number("[UIDNEXT ") })
    }

    pub fn return_to(&mut self, folder: &str, uid_validity: u32) -> Result<()> {
        if self.selected.as_deref() != Some(folder) {
            let same = self.select(folder)?.uid_validity == uid_validity;
            ensure!(same, "{folder} was renumbered while it was being read");
        }
        Ok(())
    }

    /// The open folder's mail from a UID on, less most of what arrived before `since`.
    pub fn list(&mut self, first: u32, since: Timestamp) -> Result<Vec<Listing>> {
        // SEARCH knows only days, and those in the server's time zone.
        let day = since.checked_sub(SignedDuration::from_hours(48))?;
        let query = if day > Timestamp::UNIX_EPOCH {
            format!("UID {first}:* SINCE {}", day.strftime("%d-%b-%Y"))
        } else {
            format!("UID {first}:*")
        };
        // "n:*" always matches the last mail, even one below n.
        let found = self.imap.uid_search(query).map_err(plain)?;
        let mut uids: Vec<u32> = found.into_iter().filter(|&uid| uid >= first).collect();
        uids.sort_unstable();

        let mut listings = Vec::new();
        for batch in uids.chunks(BATCH) {
            let set = uid_set(batch);
            let items =
                self.imap.uid_fetch(set, "(UID INTERNALDATE RFC822.SIZE)").map_err(plain)?;
            for item in items.iter() {
                // Anything else is news of a changed flag.
                let (Some(uid), Some(size)) = (item.uid, item.size) else { continue };
                let date =
                    item.internal_date().map(|date| Timestamp::from_second(date.timestamp()));
                let arrived = date.and_then(Result::ok).unwrap_or_else(Timestamp::now);
                listings.push(Listing { arrived, uid, size });
            }
        }
        Ok(listings)
    }

    /// Hands the first `limit` bytes of a mail to `keep`. False if the mail has gone.
    pub fn download(
        &mut self,
        uid: u32,
        limit: usize,
        keep: impl FnOnce(&[u8]) -> Result<()>,
    ) -> Result<bool> {
        let query = format!("(UID BODY.PEEK[]<0.{limit}>)");
        let items = self.imap.uid_fetch(uid.to_string(), query).map_err(plain)?;
        let body = items.iter().filter(|item| item.uid == Some(uid)).find_map(|item| item.body());
        if let Some(body) = body {
            return keep(body).map(|()| true);
        }
        // Another session may have expunged it, which this one learns only by asking.
        self.imap.noop().map_err(plain)?;
        if self.imap.uid_search(format!("UID {uid}")).map_err(plain)?.contains(&uid) {
            return Err(Denied("it lists this mail but does not hand it over".into()).into());
        }
        Ok(false)
    }

    /// A courtesy to whoever reads the mailbox, so a server may decline.
    pub fn mark_seen(&mut self, uids: &[u32]) -> Result<()> {
        let command = format!("UID STORE {} +FLAGS.SILENT (\\Seen)", uid_set(uids));
        match self.imap.run_command_and_check_ok(command) {
            Ok(()) | Err(imap::Error::No(_) | imap::Error::Bad(_)) => Ok(()),
            Err(error) => Err(plain(error)),
        }
    }

    /// The UIDs in the open folder of the mail with this Message-ID.
    pub fn find(&mut self, message_id: &str) -> Result<Option<u32>> {
        let query = format!("HEADER Message-ID \"{message_id}\"");
        Ok(self.imap.uid_search(query).map_err(plain)?.into_iter().min())
    }

    pub fn can_idle(&mut self) -> Result<bool> {
        Ok(self.imap.capabilities().map_err(plain)?.has_str("IDLE"))
    }

    /// Calls `ring` whenever the inbox may have new mail. Returns only with an error.
    pub fn watch(&mut self, renew: Duration, ring: &dyn Fn()) -> Result<()> {
        self.open("EXAMINE", INBOX)?;
        loop {
            // For whatever came between two IDLEs.
            ring();
            let mut gone = false;
            let waited = self.imap.idle().timeout(renew).keepalive(false).wait_while(|news| {
                gone = matches!(news, UnsolicitedResponse::Bye { .. });
                if matches!(news, UnsolicitedResponse::Exists(_)) {
                    ring();
                }
                !gone
            });
            waited.map_err(plain)?;
            ensure!(!gone, "the server closed the connection");
            self.imap.noop().map_err(plain)?;
            self.imap.take_all_unsolicited().for_each(drop);
        }
    }
}

/// Reads byte by byte, so that nothing sent in the clear can pass for part of the TLS session.
fn start_tls(socket: &mut TcpStream) -> Result<()> {
    let next_line = |socket: &mut TcpStream| {
        let (mut line, mut byte) = (Vec::new(), [0]);
        while byte != *b"\n" && line.len() < 8192 {
            socket.read_exact(&mut byte).map_err(|error| tls::network_error(&error))?;
            line.extend(byte);
        }
        anyhow::Ok(one_line(&String::from_utf8_lossy(&line)))
    };
    let greeting = next_line(socket)?;
    ensure!(greeting.to_uppercase().starts_with("* OK"), "an unexpected greeting: {greeting}");
    socket.write_all(b"s STARTTLS\r\n")?;
    for _ in 0..100 {
        let line = next_line(socket)?;
        if line.to_uppercase().starts_with("S OK") {
            return Ok(());
        }
        ensure!(line.starts_with('*'), "the server does not offer STARTTLS: {line}");
    }
    bail!("the server does not answer STARTTLS")
}

fn uid_set(uids: &[u32]) -> String {
    uids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

/// Never shows the bytes of an answer that could not be parsed, as they may be a player's mail.
fn plain(error: imap::Error) -> anyhow::Error {
    match error {
        imap::Error::Io(error) => tls::network_error(&error),
        imap::Error::No(no) => Denied(one_line(&no.information)).into(),
        imap::Error::Parse(_) | imap::Error::Unexpected(_) => {
            anyhow!("the server's answer could not be understood")
        }
        other => anyhow!(one_line(&other.to_string())),
    }
}

/// A login in one step. A further challenge holds an error, and wants an empty answer.
struct Sasl(String);

impl imap::Authenticator for Sasl {
    type Response = String;

    fn process(&self, challenge: &[u8]) -> String {
        if challenge.is_empty() { self.0.clone() } else { String::new() }
    }
}

/// The connection. IDLE's timeout becomes a fixed moment here, which the server's keep-alives
/// cannot put off, and afterwards the usual timeout returns where the library would set none.
struct Line {
    tls: tls::Stream,
    timeout: Duration,
    until: Option<Instant>,
}

impl SetReadTimeout for Line {
    fn set_read_timeout(&mut self, timeout: Option<Duration>) -> imap::Result<()> {
        self.until = timeout.map(|timeout| Instant::now() + timeout);
        Ok(self.tls.sock.set_read_timeout(Some(self.timeout))?)
    }
}

impl Read for Line {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(until) = self.until {
            let left = until.saturating_duration_since(Instant::now());
            if left.is_zero() {
                return Err(ErrorKind::TimedOut.into());
            }
            self.tls.sock.set_read_timeout(Some(left))?;
        }
        self.tls.read(buffer)
    }
}

impl Write for Line {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tls.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.tls.flush()
    }
}
