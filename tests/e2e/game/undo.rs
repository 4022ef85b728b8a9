//! Rollbacks and reruns.

use super::{War, assert_says};
use crate::support::{FEDERATION, GORN, REFEREE};

#[test]
fn a_rollback_restores_the_filings_and_rolls_fresh_dice() {
    let war = War::new(&[]);
    war.clash();
    let orders = war.orders("Gorn");
    war.resolve();
    let first = war.report("Gorn");
    war.file("Gorn", "Buy: 9 t-bombs");
    assert_says(&war.ask(REFEREE, "Rollback: turn 2").one(), "has not been run");

    let told = war.decree("Rollback: turn 1").to(GORN).one();
    assert_says(&told, "orders for turn 2 no longer apply");
    assert_eq!((war.orders("Gorn"), &war.report("Gorn")["turn"]), (orders, &0.into()));
    war.resolve();
    assert_eq!(war.report("Gorn")["turn"], 1);
    assert_ne!(war.report("Gorn"), first);
    assert!(war.verified().contains("turn 1 was played and undone"));
}

#[test]
fn a_rerun_applies_the_correction_with_the_same_dice() {
    let war = War::new(&[]);
    war.clash();
    war.resolve();
    let (gorn, federation) = (war.report("Gorn"), war.report("Federation"));
    war.decree("Extend: 20d");
    let deadline = war.status()["deadline"].clone();
    war.file("Federation", "Buy: 9 t-bombs");

    let mails = war.decree("Amend: Gorn treasury +10\nRerun: turn 1");
    assert_eq!(mails.kind("report").to(FEDERATION).len(), 1);
    assert_eq!(war.report("Federation"), federation);
    assert_eq!(war.report("Gorn")["fleets"], gorn["fleets"]);
    assert_ne!(war.report("Gorn")["treasury"], gorn["treasury"]);
    assert!(war.orders("Federation").unwrap().contains("9 t-bomb"));
    assert_eq!((war.orders("Gorn"), &war.status()["deadline"]), (None, &deadline));
    war.resolve();
    assert_says(&war.ask(REFEREE, "Rerun: turn 1").one(), "only turn 2");
    war.verified();
}

#[test]
fn a_held_turn_can_be_run_again_before_anyone_sees_it() {
    let war = War::new(&["--review"]);
    war.resolve();
    let mails = war.decree("Rerun: turn 1");
    assert!(mails.kind("report").is_empty());
    assert_eq!((mails.kind("digest").len(), &war.status()["phase"]), (1, &"review".into()));
    war.command(&["release", "rimward"]);
    assert_eq!(war.status()["turn"], 2);
    war.verified();
}
