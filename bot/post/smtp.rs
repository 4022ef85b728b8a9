//! One SMTP connection, and what each answer of the server means for a mail.

use anyhow::{Result, anyhow, ensure};
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{Certificate, SmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Quit, Rcpt, Rset};
use lettre::transport::smtp::extension::{ClientId, Extension, MailParameter};
use lettre::transport::smtp::response::Response;

use super::{LoginRefused, one_line, tls};
use crate::address::Address;
use crate::config::{Auth, Security, Server};

pub struct Smtp(SmtpConnection);

/// What a working server said about one mail.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// Not now, for this recipient.
    Deferred(String),
    /// Not now, for this mail.
    Held(String),
    /// Never, it says, but it may be the account that is at fault and not the mail.
    Rejected(String),
    /// Never, for this recipient.
    Refused(String),
}

/// The server, the connection or the account failed. It says nothing about the mail.
pub struct Failure {
    pub error: anyhow::Error,
    /// The whole mail was sent, and no answer came.
    pub may_have_gone: bool,
}

/// A 4xx or 5xx answer.
struct Denial {
    code: u16,
    text: String,
}

impl Smtp {
    /// The password is fetched only once the line is encrypted and the certificate verified.
    pub fn connect(server: &Server) -> Result<Self> {
        let mut tls = TlsParameters::builder(server.host.clone());
        for certificate in tls::own_authorities(server)? {
            tls = tls.add_root_certificate(Certificate::from_der(certificate.to_vec())?);
        }
        let tls = tls.build()?;
        let name = ClientId::default();
        let wrapped = (server.security == Security::Tls).then_some(&tls);
        let address = (server.host.as_str(), server.port);
        let mut line = SmtpConnection::connect(address, Some(server.timeout), &name, wrapped, None)
            .map_err(plain)?;
        if server.security == Security::Starttls {
            line.starttls(&tls, &name).map_err(plain)?;
        }
        ensure!(line.is_encrypted(), "the connection is not encrypted");

        if let Some(password) = &server.password {
            let login = Credentials::new(server.username.clone(), password.fetch(server.timeout)?);
            let mechanisms: &[Mechanism] = match server.auth {
                Auth::Password => &[Mechanism::Plain, Mechanism::Login],
                Auth::Xoauth2 => &[Mechanism::Xoauth2],
            };
            line.auth(mechanisms, &login).map_err(|error| {
                if error.is_permanent() || error.is_client() {
                    LoginRefused(one_line(&error.to_string())).into()
                } else {
                    plain(error)
                }
            })?;
        }
        Ok(Self(line))
    }

    /// Names the sender of the next mail.
    pub fn begin(&mut self, from: &Address, to: &Address) -> Result<()> {
        let is_ascii = from.as_str().is_ascii() && to.as_str().is_ascii();
        let options = (!is_ascii && self.takes_utf8()).then_some(MailParameter::SmtpUtfEight);
        let command = Mail::new(Some(from.as_str().parse()?), options.into_iter().collect());
        let answer = judge(self.0.command(command), 2)?;
        answer.map_or(Ok(()), |denial| Err(denial.of_the_sender()))
    }

    /// Names the one recipient and sends the mail.
    pub fn finish(&mut self, from: &Address, to: &Address, raw: &[u8]) -> Result<Verdict, Failure> {
        let unsent = |error| Failure { error, may_have_gone: false };
        let verdict = match self.offer(from, to).map_err(unsent)? {
            Some(verdict) => verdict,
            None => {
                // The client library adds the last line break itself.
                let raw = raw.strip_suffix(b"\r\n").unwrap_or(raw);
                let answer = judge(self.0.message(raw), 2)
                    .map_err(|error| Failure { error, may_have_gone: true })?;
                match answer {
                    None => return Ok(Verdict::Accepted),
                    Some(denial) => denial.of_the_content().map_err(unsent)?,
                }
            }
        };
        // Should this fail, so will the next `begin`, which then gets a new connection.
        self.0.command(Rset).ok();
        Ok(verdict)
    }

    pub fn quit(mut self) {
        self.0.command(Quit).ok();
    }

    fn takes_utf8(&self) -> bool {
        self.0.server_info().supports_feature(Extension::SmtpUtfEight)
    }

    /// No verdict yet means that the server is waiting for the content.
    fn offer(&mut self, from: &Address, to: &Address) -> Result<Option<Verdict>> {
        if !to.as_str().is_ascii() && !self.takes_utf8() {
            let why = "the server takes only ASCII addresses (it lacks SMTPUTF8)";
            return Ok(Some(Verdict::Refused(why.to_owned())));
        }
        let Some(denial) = self.name_recipient(to)? else {
            return judge(self.0.command(Data), 3)?.map(Denial::of_the_content).transpose();
        };
        // Many servers hold every complaint back until now. One that will not even take mail
        // for the bot's own address has nothing against this recipient.
        if !denial.blames_recipient()
            && (denial.blames_sender() || self.name_recipient(from)?.is_some())
        {
            return Err(denial.of_the_sender());
        }
        let verdict = if denial.code < 500 { Verdict::Deferred } else { Verdict::Refused };
        Ok(Some(verdict(denial.text)))
    }

    fn name_recipient(&mut self, to: &Address) -> Result<Option<Denial>> {
        judge(self.0.command(Rcpt::new(to.as_str().parse()?, Vec::new())), 2)
    }
}

impl Denial {
    /// Whether it bears one of these enhanced status codes (RFC 3463).
    fn has_status(&self, codes: &[&str]) -> bool {
        self.text.split_whitespace().nth(1).is_some_and(|status| codes.contains(&status))
    }

    fn blames_recipient(&self) -> bool {
        self.has_status(&["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"])
    }

    fn blames_sender(&self) -> bool {
        let words = self.text.to_lowercase();
        matches!(self.code, 421 | 454 | 530 | 534 | 535 | 538)
            || self.has_status(&["5.1.7", "5.1.8", "5.4.5"])
            || ["sender address", "sendasdenied", "sending limit", "sending quota", "rate limit"]
                .iter()
                .any(|phrase| words.contains(phrase))
    }

    fn of_the_sender(self) -> anyhow::Error {
        anyhow!("the server takes no mail from this account: {}", self.text)
    }

    fn of_the_content(self) -> Result<Verdict> {
        if self.blames_sender() {
            Err(self.of_the_sender())
        } else if self.code < 500 {
            Ok(Verdict::Held(self.text))
        } else if self.code == 552 || self.blames_recipient() {
            Ok(Verdict::Refused(self.text))
        } else {
            Ok(Verdict::Rejected(self.text))
        }
    }
}

/// Nothing, if the answer's first digit is the one expected.
fn judge(answer: Result<Response, Error>, expected: u16) -> Result<Option<Denial>> {
    match answer {
        Ok(response) => {
            let code = u16::from(response.code());
            ensure!(code / 100 == expected, "the server answered {code} out of turn");
            Ok(None)
        }
        Err(error) => {
            let Some(code) = error.status().map(u16::from) else { return Err(plain(error)) };
            let words =
                std::error::Error::source(&error).map(ToString::to_string).unwrap_or_default();
            Ok(Some(Denial { code, text: one_line(&format!("{code} {words}")) }))
        }
    }
}

/// The library's errors repeat their causes, and word a timeout as "resource unavailable".
fn plain(error: Error) -> anyhow::Error {
    let cause = std::error::Error::source(&error).and_then(|cause| cause.downcast_ref());
    cause.map_or_else(|| anyhow!(one_line(&error.to_string())), tls::network_error)
}
