//! SIGKILL at random moments of intake, resolution and sending.
//! `ADMIRALTY_KILLS` and `ADMIRALTY_KILL_SEED` make a longer or another run.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;
use std::{env, thread};

use jiff::{SignedDuration, Timestamp};

use super::club::{Club, GAME, database, ids, query};
use crate::support::{Daemon, FEDERATION, GORN, REFEREE, Rig, eventually};

fn setting(name: &str, usual: u64) -> u64 {
    env::var(name).map_or(usual, |value| value.parse().unwrap())
}

struct Assassin {
    seed: u64,
    kills: u64,
    /// How many kills fell in each kind of work.
    struck: BTreeMap<String, u32>,
    /// How far ahead the daemon's clock is.
    ahead: SignedDuration,
}

impl Assassin {
    /// Each life may be longer than the last, so a slow machine too gets there in the end.
    fn kill_until(&mut self, club: &Club, done: impl Fn() -> bool) {
        let mut longest = 60;
        while !done() {
            assert!(longest < 120_000, "no progress after {} kills", self.kills);
            let mut random = DefaultHasher::new();
            (self.seed, self.kills).hash(&mut random);
            self.set_clock(club);
            let jobs = || query(&club.host, "SELECT job || begun FROM attempts");
            let before = jobs();
            let daemon = Daemon::start(&club.host);
            // Most kills wait for the first sign of work, or they would fall in the start-up.
            if self.kills % 4 != 3 {
                let at_work = || daemon.log().lines().count() > 1 || jobs() != before || done();
                eventually("the daemon to set to work", || at_work().then_some(()));
            }
            thread::sleep(Duration::from_millis(random.finish() % longest));
            drop(daemon);
            self.kills += 1;
            let unfinished = "SELECT iif(job LIKE 'mail%', 'intake', 'resolution') FROM attempts
                              UNION SELECT 'sending' FROM outbox WHERE state = 'waiting'";
            for work in query(&club.host, unfinished) {
                *self.struck.entry(work).or_default() += 1;
            }
            longest += longest / 3;
        }
    }

    fn set_clock(&self, club: &Club) {
        club.host.at(&Timestamp::now().checked_add(self.ahead).unwrap().to_string());
    }
}

#[test]
fn sigkills_lose_nothing_and_resolve_nothing_twice() {
    let rig = Rig::start();
    let club = Club { host: rig.host(), rig };
    club.host.start_game(GAME, &["--turns", "500"]);
    let seed = setting("ADMIRALTY_KILL_SEED", 1);
    let mut assassin =
        Assassin { seed, kills: 0, struck: BTreeMap::new(), ahead: SignedDuration::ZERO };
    let has = |person, kind, turn| !club.rig.mailbox(person).kind(kind).turn(turn).is_empty();
    let all_sent =
        || query(&club.host, "SELECT kind FROM outbox WHERE state = 'waiting'").is_empty();

    let mut turn = 0;
    while assassin.kills < setting("ADMIRALTY_KILLS", 12) {
        turn += 1;
        let words = |draft| format!("Draft {draft} of turn {turn}.");
        for (player, draft) in [(FEDERATION, 1), (GORN, 1), (FEDERATION, 2), (GORN, 2)] {
            club.file(player, turn, &words(draft));
        }
        let receipts = |player| ids(&club.rig.mailbox(player).kind("receipt").turn(turn)).len();
        assassin.kill_until(&club, || receipts(FEDERATION) >= 2 && receipts(GORN) >= 2);

        assassin.ahead = Timestamp::now().duration_until(club.deadline());
        assassin.kill_until(&club, || has(REFEREE, "digest", turn) && all_sent());
        for player in [FEDERATION, GORN] {
            club.assert_counted(player, turn, &words(2));
            assert!(!club.form(player, turn + 1).says(&words(1)));
            assert_eq!(receipts(player), 2);
        }
    }

    assassin.set_clock(&club);
    club.host.ok(&["run", "--once"]);
    club.assert_whole(turn);
    club.host.ok(&["export", GAME, "--out", "record.json"]);
    club.host.ok(&["verify", "record.json"]);
    println!("{} kills in {turn} turns left unfinished: {:?}", assassin.kills, assassin.struck);
}

#[test]
fn sound_work_that_many_crashes_interrupted_is_still_done() {
    let club = Club::start();
    club.file(GORN, 1, "Innocent");
    let crashes = format!("INSERT INTO attempts VALUES ('mail 1', 99), ('game {GAME}', 99)");
    database(&club.host).execute(&crashes, []).unwrap();
    club.host.run(&["run", "--once"]).expect(0).says("mail 1 was interrupted before");
    club.host.at(&club.deadline().to_string());
    club.host.run(&["run", "--once"]).expect(0).says("game rimward was interrupted before");
    club.assert_counted(GORN, 1, "Innocent");
    club.assert_whole(1);
}
