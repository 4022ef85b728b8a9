use std::cell::Cell;
use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::*;

impl Bench {
    fn journal(&self, second: i64, text: &str) {
        let arrived = Timestamp::from_second(second).unwrap();
        let raw = text.as_bytes();
        let mail = Incoming { source: "test", arrived, raw, oversize: false, only_copy: false };
        journal::record(&self.store, &mail, |_| Ok(())).unwrap();
    }

    fn drop_in(&self, name: &str, text: &str, modified: SystemTime) {
        maildir::create(&self.folder.path().join("inbox")).unwrap();
        let path = self.folder.path().join("inbox").join(name);
        fs::write(&path, text).unwrap();
        File::open(path).unwrap().set_modified(modified).unwrap();
    }

    fn catch_up(&self) {
        catch_up(&self.config, &self.clock, &self.store, &self.desk).unwrap();
    }
}

fn shell(script: &str) -> Result<Command> {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    Ok(command)
}

#[test]
fn mail_is_taken_once_in_order_of_arrival_and_its_body_dropped() {
    let bench = Bench::new();
    for (second, text) in [(9, "late"), (5, "early"), (5, "as early"), (7, "early")] {
        bench.journal(second, text);
    }
    bench.catch_up();
    bench.journal(11, "late");
    bench.catch_up();
    assert_eq!(bench.notes(), ["early", "as early", "late"]);
    assert!(bench.column("SELECT 'body' FROM journal_bodies").is_empty());
    assert!(bench.column("SELECT job FROM attempts").is_empty());
}

#[test]
fn piped_mail_is_kept_as_no_mailbox_has_it_and_only_the_head_of_a_giant() {
    let bench = Bench::new();
    for raw in [b"small".to_vec(), vec![b'x'; MAIL_LIMIT + 1]] {
        deliver(&bench.config, &bench.clock, &bench.store, &bench.desk, &raw).unwrap();
    }
    assert_eq!(bench.notes(), ["small", "head of 65536 bytes"]);
    assert_eq!(bench.column("SELECT 'body' FROM journal_bodies").len(), 2);
}

#[test]
fn poison_is_undone_and_set_aside_and_the_next_mail_is_read() {
    let bench = Bench::new();
    for text in ["From: a\n\npanic", "From: b\n\nerror", "From: panic\n\n", "sound"] {
        bench.journal(1, text);
    }
    bench.catch_up();
    assert_eq!(bench.notes(), ["aside: From: a", "aside: From: b", "sound"]);
    assert_eq!(bench.store.write(journal::put_back).unwrap(), 3);
    assert_eq!(
        bench.store.read(|db| journal::waiting(db, 2)).unwrap().unwrap().raw,
        b"From: b\n\nerror"
    );
}

#[test]
fn a_full_disk_sets_nothing_aside_however_long_it_lasts() {
    let bench = Bench::new();
    bench.journal(1, "bulky");
    bench.execute("PRAGMA max_page_count = 100");
    for _ in 0..10 {
        let error = bench.clerk().take_waiting(&|| true).unwrap_err();
        assert!(format!("{error:#}").contains("full"), "{error:#}");
    }
    bench.execute("PRAGMA max_page_count = 100000");
    bench.catch_up();
    assert_eq!(bench.notes(), ["bulky"]);
}

#[test]
fn after_crashes_only_a_death_in_quarantine_condemns_a_mail() {
    let bench = Bench::new();
    bench.journal(1, "From: suspect\n\n");
    bench.journal(2, "sound");
    bench.execute("INSERT INTO attempts VALUES ('mail 1', 50)");
    let mut clerk = bench.clerk();

    clerk.quarantine = |_, _| shell("exit 1");
    assert!(clerk.take_waiting(&|| true).is_err());
    clerk.quarantine = |_, _| shell("kill -TERM $$");
    assert!(clerk.take_waiting(&|| true).is_err());
    assert!(bench.notes().is_empty());

    clerk.quarantine = |_, _| shell("kill -KILL $$");
    clerk.take_waiting(&|| true).unwrap();
    assert_eq!(bench.notes(), ["aside: From: suspect", "sound"]);
}

#[test]
fn a_failing_game_holds_up_no_other_and_mail_is_taken_between_games() {
    let mut bench = Bench::new();
    bench.desk.games = vec!["panic", "error", "sound"];
    let count = Cell::new(0);
    let read_until = || {
        count.set(count.get() + 1);
        bench.journal(count.get(), &format!("mail {}", count.get()));
        Timestamp::from_second(count.get()).ok()
    };
    bench.clerk().work_due(&read_until, &|| true).unwrap();
    let expected = [
        "mail 1",
        "panic failed: internal error: as asked",
        "mail 2",
        "error failed: as asked",
        "mail 3",
        "sound until Some(3)",
    ];
    assert_eq!(bench.notes(), expected);
}

#[test]
fn no_deadline_runs_past_mail_that_is_stored_but_not_taken() {
    let bench = Bench::new();
    bench.journal(5, "in time");
    let job = clerk::Job::Game { name: "war".into(), read_until: Timestamp::from_second(9).ok() };
    bench.clerk().perform(&job).unwrap();
    assert_eq!(bench.notes(), ["war until Some(5)"]);
}

#[test]
fn a_maildir_is_read_in_order_of_arrival_and_nothing_in_it_is_deleted() {
    let bench = Bench::new();
    let (now, second) = (SystemTime::now(), Duration::from_secs(1));
    bench.drop_in("new/a", "second", now + second);
    bench.drop_in("cur/b:2,S", "first, opened by a person", now);
    bench.drop_in("new/c", "older than the database", now - second * 3600);
    bench.drop_in("tmp/d", "half written", now);
    bench.catch_up();
    bench.drop_in("new/a", "the same name again", now + second * 2);
    bench.catch_up();
    bench.catch_up();
    assert_eq!(bench.notes(), ["first, opened by a person", "second", "the same name again"]);
    let count = |part| fs::read_dir(bench.folder.path().join("inbox").join(part)).unwrap().count();
    assert_eq!((count("new"), count("cur")), (2, 2));
}

#[test]
fn mail_is_old_only_if_every_clock_says_so() {
    let mut bench = Bench::new();
    let day = Duration::from_secs(86_400);
    bench.catch_up();
    bench.clock = Clock::starting_at(Timestamp::now().checked_add(day * 2).ok());
    bench.drop_in("new/a", "yesterday, in a rehearsal of tomorrow", SystemTime::now() - day);
    bench.drop_in("new/b", "last week", SystemTime::now() - day * 7);
    bench.catch_up();
    assert_eq!(bench.notes().len(), 1);

    bench.execute("UPDATE birth SET true_time = true_time + 1e10, clock_time = clock_time + 1e10");
    bench.catch_up();
    assert_eq!(bench.notes().len(), 2, "the database was made under a clock that ran ahead");
}
