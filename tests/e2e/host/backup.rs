//! `backup` and `restore`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::club::{Club, GAME, database};
use crate::support::{FEDERATION, GORN, Host};

#[test]
fn a_restored_game_reads_the_mail_since_its_backup_and_comes_out_the_same() {
    let club = Club::start();
    let daemon = club.daemon();
    club.file(FEDERATION, 1, "Before the backup");
    club.await_receipt(FEDERATION, "Before the backup");
    club.host.ok(&["backup", "monday.db"]);
    assert_eq!(fs::metadata(club.host.path("monday.db")).unwrap().permissions().mode() & 0o77, 0);
    club.host.run(&["restore", "monday.db"]).expect(1).says("stop the daemon first");

    club.file(GORN, 1, "After the backup");
    club.host.ok(&["resolve", GAME]);
    let report = || club.host.json(&["report", GAME, "Federation", "--json"]);
    let original = report();
    drop(daemon);

    club.host.run(&["restore", "monday.db"]).expect(0).says("admiralty.db.replaced-1");
    assert_eq!(club.turn(), 1);
    club.host.ok(&["run", "--once"]);
    assert!(club.host.ok(&["orders", GAME, "Gorn"]).contains("After the backup"));
    assert!(club.host.ok(&["orders", GAME, "Federation"]).contains("Before the backup"));
    club.host.ok(&["resolve", GAME]);
    assert_eq!(report(), original);

    // What was replaced is whole, with all that the killed daemon had left in its log.
    club.host.ok(&["restore", "admiralty.db.replaced-1"]);
    assert_eq!(club.turn(), 2);
}

#[test]
fn a_backup_starts_a_new_machine() {
    let (old, new) = (Host::new(), Host::new());
    old.run(&["backup", "none.db"]).expect(1).says("there is no database");
    old.start_game(GAME, &[]);
    let file = new.path("moved.db");
    old.ok(&["backup", file.to_str().unwrap()]);
    new.run(&["restore", "admiralty.toml"]).expect(1).says("not an Admiralty database");
    new.ok(&["restore", "moved.db"]);
    let orders = old.outbox().to(GORN).one().orders("MESSAGES\nTo all: Moved");
    assert!(new.mail(GORN, &orders).kind("receipt").one().says("Moved"));
}

#[test]
fn a_database_from_a_newer_release_is_refused_untouched() {
    let host = Host::new();
    host.start_game(GAME, &[]);
    database(&host).pragma_update(None, "user_version", 999).unwrap();
    let before = fs::read(host.path("admiralty.db")).unwrap();
    for (args, code) in [(&["status"][..], 1), (&["run"], 1), (&["doctor"], 1), (&["deliver"], 75)]
    {
        host.run(args).expect(code).says("from a newer Admiralty");
    }
    assert!(fs::read(host.path("admiralty.db")).unwrap() == before);
}
