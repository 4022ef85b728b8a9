//! A campaign by real mail, with nobody at the keyboard.

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::club::{Club, GAME, HOUR};
use crate::support::{Daemon, FEDERATION, GORN, Host, Mail, REFEREE, Rig, letter};

#[test]
fn two_turns_are_played_by_mail() {
    let club = Club::start();
    let daemon = club.daemon();
    let keys = [FEDERATION, GORN].map(|player| club.form(player, 1).key());

    for (turn, active, silent, ship) in
        [(1, FEDERATION, GORN, "Nightjar"), (2, GORN, FEDERATION, "Quillback")]
    {
        let orders = club.form(active, turn).orders(&format!("ECONOMY\nBuild: FF \"{ship}\""));
        club.rig.send(active, letter(active, &orders));
        let receipt = club.await_receipt(active, ship);
        assert_eq!(receipt.turn, Some(turn));
        assert_eq!(receipt.header("Auto-Submitted").unwrap(), "auto-replied");

        club.set_clock(-HOUR);
        club.rig.await_mail(silent, "reminder", turn);
        club.set_clock(-2);
        let own = club.rig.await_mail(active, "report", turn);
        let other = club.rig.await_mail(silent, "report", turn);
        let digest = club.rig.await_mail(REFEREE, "digest", turn);
        let bulletins =
            [active, silent, REFEREE].map(|person| club.rig.await_mail(person, "bulletin", turn));

        assert!(own.says(ship) && digest.says(ship), "{}\n{}", own.text, digest.text);
        assert!(own.attachments["map.png"].starts_with(b"\x89PNG"));
        assert!(club.rig.mailbox(active).kind("reminder").turn(turn).is_empty());
        club.rig.mailbox(silent).kind("reminder").turn(turn).one();
        assert!(bulletins.iter().all(|bulletin| bulletin.text == bulletins[0].text));

        // The fleets are still at home, out of each other's sight.
        for (report, enemy) in [(&own, &other), (&other, &own)] {
            let attached = report.attachments.values().map(|file| String::from_utf8_lossy(file));
            let all = format!("{}{}{}", report.text, report.html, attached.collect::<String>());
            let (mine, theirs) = (json(report), json(enemy));
            let secrets: Vec<_> =
                ships(&theirs).filter(|&name| ships(&mine).all(|own| own != name)).collect();
            assert!(!secrets.is_empty());
            for secret in secrets.into_iter().chain([enemy.key().as_str(), enemy.to.as_str()]) {
                assert!(!all.contains(secret), "{report:?} shows {secret}");
            }
            assert_eq!(mine["sightings"], serde_json::json!([]));
        }
        assert!(!other.says(ship) && !other.html.contains(ship));
    }

    club.assert_whole(2);
    let log = daemon.stop();
    assert!(log.contains("mail 2 stored") && log.contains("sent: digest of rimward"), "{log}");
    for secret in [&keys[0], &keys[1], club.rig.password()] {
        assert!(!log.contains(secret), "{log}");
    }
}

fn json(report: &Mail) -> Value {
    serde_json::from_slice(&report.attachments["report.json"]).unwrap()
}

fn ships(report: &Value) -> impl Iterator<Item = &str> {
    let fleets = report["fleets"].as_array().unwrap().iter();
    fleets
        .flat_map(|fleet| fleet["units"].as_array().unwrap())
        .map(|unit| unit["name"].as_str().unwrap())
}

/// With no poll for hours, only a command's call, IDLE and the deadline's timer can wake it.
#[test]
fn commands_mail_and_deadlines_each_wake_the_daemon() {
    let rig = Rig::start();
    let servers = rig.section("imap", "starttls") + &rig.section("smtp", "starttls");
    let club = Club { host: Host::with(&format!("poll_seconds = 36000\n{servers}")), rig };
    let daemon = Daemon::start(&club.host);

    club.host.start_game(GAME, &[]);
    daemon.await_log("sent: welcome");
    club.assert_whole(0);
    for words in ["Before IDLE, perhaps", "Surely in IDLE"] {
        club.file(GORN, 1, words);
        club.await_receipt(GORN, words);
    }

    // The command's own clock is behind, so it accepts the deadline however slowly it starts.
    let soon = Timestamp::now().checked_add(SignedDuration::from_secs(3)).unwrap();
    club.host.at(&Timestamp::now().checked_sub(SignedDuration::from_mins(5)).unwrap().to_string());
    club.host.ok(&["deadline", GAME, &format!("{soon:.0}")]);
    club.assert_counted(GORN, 1, "Surely in IDLE");
    daemon.stop();
}

#[test]
fn the_daemon_plays_through_maildirs() {
    let host = Host::new();
    let daemon = Daemon::start(&host);
    host.start_game(GAME, &["--early"]);
    for (name, player) in [("a", FEDERATION), ("b", GORN)] {
        let form = host.outbox().to(player).kind("welcome").one().block("ORDERS");
        let draft = host.write("draft", letter(player, &form.replace("Ready: no", "Ready: yes")));
        std::fs::create_dir_all(host.path("inbox/new")).unwrap();
        std::fs::rename(draft, host.path("inbox/new").join(name)).unwrap();
    }
    daemon.await_log("sent: digest");
    assert_eq!(host.outbox().kind("report").turn(1).len(), 2);
    daemon.stop();
}
