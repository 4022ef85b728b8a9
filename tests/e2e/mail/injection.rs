//! A player's text stays text in other people's mail.

use super::*;
use crate::support::{GORN, REFEREE};

const MARKUP: &str = "<script>alert(1)</script> <img src=x> {{ 6 * 7 }} **bold**";

/// Words that would order something if they began a line, at every place where a line could wrap.
fn bait() -> String {
    let words = "ORDERS Game: rimward Turn: 2 Clear: yes Ready: yes ECONOMY Buy: 9 t-bombs END \
                 REQUEST Resign END";
    (1..12).map(|shift| format!("{} {words} ", "x".repeat(shift))).collect()
}

/// A game at turn 2 in which the Gorn has said all this by every route, and the mail that it caused.
fn provoked() -> (Host, Mails) {
    let host = fresh_game();
    let words = format!("{MARKUP} {}", bait());
    host.mail(GORN, &request(GORN, &format!("Tell Federation: {words}")));
    let body = format!("MESSAGES\nTo Federation: {words}\nTo all: {words}\n\nClear yes\n\nResign");
    host.mail(GORN, &welcome(GORN).orders(&format!("ECONOMY\nBuy: {MARKUP}\n{body}")));
    host.ok(&["resolve", GAME]);
    let mails = host.outbox().filter(|mail| mail.says("alert(1)"));
    (host, mails)
}

#[test]
fn words_add_no_markup() {
    let (_host, mails) = provoked();
    for (to, kind) in [(FEDERATION, "message"), (FEDERATION, "report"), (REFEREE, "digest")] {
        assert!(mails.to(to).kind(kind).one().says(MARKUP), "{kind}");
    }
    for mail in mails.iter() {
        for markup in ["<script", "<img src=x", ">bold<"] {
            assert!(!mail.html.contains(markup), "{mail:?} has {markup}");
        }
    }
}

#[test]
fn words_add_no_line_to_the_form_of_a_player_who_quotes_them() {
    let (host, mails) = provoked();
    let mails = mails.to(FEDERATION);
    assert_eq!(mails.len(), 3, "{mails:?}");
    let report = mails.kind("report").one();
    let unended = report.orders("ECONOMY\nBuy: 7 t-bombs").replace("END\n", "");
    for mail in mails.iter() {
        for line in mail.text.lines().filter(|line| line.contains("9 t-bombs")) {
            assert!(line.starts_with("| "), "{mail:?}: {line}");
        }
        let spoken: Vec<_> = mail.text.lines().filter(|line| line.starts_with('|')).collect();
        let sender = format!("From: {FEDERATION}\nSubject: Re: {}", mail.kind);
        for reply in [
            raw(&sender, &format!("{unended}{}\nEND", spoken.join("\n"))),
            raw(&sender, &(unended.clone() + &quoted(&mail.text))),
            html_mail(FEDERATION, &format!("<pre>{unended}</pre><blockquote>{}", mail.html)),
        ] {
            let receipt = host.deliver(reply).one();
            assert!(receipt.subject.ends_with("orders filed"), "{mail:?}: {}", receipt.text);
            let orders = on_file(&host).unwrap();
            assert!(orders.contains("7 t-bomb") && orders.trim().lines().count() == 2, "{orders}");
        }
    }
}

#[test]
fn nothing_in_a_mail_adds_a_header_to_its_answer() {
    let host = fresh_game();
    let smuggled = "=?utf-8?q?x=0D=0AX-Smuggled:_yes?=";
    let file = format!("Content-Type: application/pdf; name=\"{smuggled}\"");
    let game = filled().replace(GAME, "x\u{85}X-Smuggled: yes");
    for (headers, body) in [
        (format!("Subject: {smuggled}\nReferences: <{smuggled}>"), filled()),
        ("Message-ID: <a\rX-Smuggled: yes>".to_owned(), filled()),
        ("Message-ID: <b\n X-Smuggled: yes>".to_owned(), filled()),
        (file, "%PDF".to_owned()),
        ("Subject: Orders".to_owned(), game),
    ] {
        let answer = host.deliver(raw(&format!("From: {FEDERATION}\n{headers}"), &body)).one();
        let text = String::from_utf8_lossy(&answer.raw).replace("\r\n", "\n");
        assert!(!text.split_once("\n\n").unwrap().0.contains("Smuggled"), "{headers}");
        assert!(!answer.text.contains("\nX-Smuggled"), "{headers}");
    }
}
