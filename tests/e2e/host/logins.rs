//! Passwords go only to a verified server over TLS, and tokens are fetched afresh.

use super::club::{Club, GAME};
use super::mock::{self, Mock, PASSWORD, Script};
use crate::support::{GORN, Host, Rig};

fn imap(rig: &Rig, wrapped: bool, starttls: &'static str) -> Mock {
    let answer = move |line: &str| {
        let (tag, command) = line.split_once(' ').unwrap_or_default();
        match command.split(' ').next().unwrap() {
            "STARTTLS" => format!("{tag} {starttls}"),
            "SELECT" | "EXAMINE" => format!(
                "* NO [ALERT] Nearly over quota\r\n* OK [UIDVALIDITY 1] x\r\n* OK [UIDNEXT 1] x\r\n{tag} OK x"
            ),
            "CAPABILITY" => format!("* CAPABILITY IMAP4rev1\r\n{tag} OK x"),
            _ => format!("{tag} OK x"),
        }
    };
    Mock::start(rig, Script { greeting: "* OK mock", answer, wrapped })
}

fn smtp(rig: &Rig, wrapped: bool, objection: fn(&str) -> Option<&'static str>) -> Mock {
    Mock::start(
        rig,
        Script { greeting: "220 mock", answer: mock::smtp_answers(objection), wrapped },
    )
}

/// Whether `doctor` gave this server its password, and what it printed.
fn tells(server: &Mock, section: &str) -> (bool, String) {
    let outcome = Host::with(section).run(&["doctor"]);
    let heard = server.heard();
    (heard.contains(PASSWORD) || heard.contains("AUTH PLAIN"), outcome.stdout)
}

#[test]
fn no_password_is_sent_without_tls() {
    let rig = Rig::start();
    let without = |line: &str| line.starts_with("EHLO").then_some("250-mock\r\n250 AUTH PLAIN");
    let refusing = |line: &str| (line == "STARTTLS").then_some("454 Not today");
    for (protocol, security, server) in [
        ("imap", "starttls", imap(&rig, false, "BAD Unknown command")),
        ("imap", "tls", imap(&rig, false, "")),
        ("smtp", "starttls", smtp(&rig, false, without)),
        ("smtp", "starttls", smtp(&rig, false, refusing)),
        ("smtp", "tls", smtp(&rig, false, without)),
    ] {
        let (told, findings) = tells(&server, &server.section(&rig, protocol, security));
        assert!(!told && findings.contains("FAILED"), "{protocol} {security}: {findings}");
    }
}

#[test]
fn a_password_is_sent_only_under_a_certificate_that_is_trusted_and_bears_the_name() {
    let rig = Rig::start();
    for (protocol, security) in
        [("imap", "tls"), ("imap", "starttls"), ("smtp", "tls"), ("smtp", "starttls")]
    {
        let server = match protocol {
            "imap" => imap(&rig, security == "tls", "OK begin TLS"),
            _ => smtp(&rig, security == "tls", |_| None),
        };
        let sound = server.section(&rig, protocol, security);
        // Another spelling of the mock's own address, which its certificate does not list.
        let misnamed = sound.replace("127.0.0.1", "::ffff:127.0.0.1");
        for section in [sound.replace("ca_file", "# ca_file"), misnamed] {
            let (told, findings) = tells(&server, &section);
            assert!(!told && findings.contains("certificate"), "{section}: {findings}");
        }
        let (told, findings) = tells(&server, &sound);
        assert!(told && findings.contains("All is well"), "{sound}: {findings}");
    }
}

#[test]
fn an_expired_token_is_fetched_again() {
    let rig = Rig::start();
    let servers = rig.section("imap", "tls") + &rig.section("smtp", "tls");
    let password = format!("password = \"{}\"", rig.password());
    let servers = servers.replace(&password, "auth = 'xoauth2'\npassword_command = 'cat token'");
    let mut club = Club { host: Host::with(&format!("poll_seconds = 1\n{servers}")), rig };
    club.host.write("token", club.rig.password());
    club.host.start_game(GAME, &[]);
    let daemon = club.daemon();
    club.file(GORN, 1, "Under the old token");
    club.await_receipt(GORN, "Under the old token");

    club.rig.change_password("fresh-token");
    club.file(GORN, 1, "Under the new token");
    daemon.await_log("the login was refused");
    club.host.write("token", "fresh-token");
    club.await_receipt(GORN, "Under the new token");
    assert!(!daemon.stop().contains("fresh-token"));
    let log = std::fs::read_to_string(club.rig.path("log/imap.log")).unwrap();
    assert!(log.contains("method=XOAUTH2") && !log.contains("method=PLAIN"), "{log}");
}
