//! `Odds`, the odds in a receipt, and the warning for the homeworld.

use super::replies::above;
use super::{START, War, assert_says};
use crate::support::{GORN, Host, Mail};

const FRONT: &str = r#"
    turn = 4
    empires = [{ name = "Federation", seat = 1 }, { name = "Gorn", seat = 2 }]
    units = [
      { empire = "Federation", hull = "SB", name = "Earth", hex = "0105" },
      { empire = "Federation", hull = "BATS", name = "Argus", hex = "0505" },
      { empire = "Gorn", hull = "SB", name = "Ghdar", hex = "1305" },
      { empire = "Gorn", fleet = "Van", hull = "CA", name = "Rex", hex = "0605" },
      MORE
    ]"#;
const AFLAME: &str = r#"
    turn = 3
    empires = [
      { name = "Federation", home = ["Earth"], core = ["Vulcan"], border = ["Oberon"] },
      { name = "Gorn", home = ["Ghdar"], core = ["Vega"], border = ["Thule"] },
    ]
    units = [{ empire = "Gorn", hull = "DN", name = "Rex", system = "Thule" }, MORE]"#;
const CONQUEST: &str = r#"
    turn = 30
    stars = [
      { name = "Sol", hex = "C5", planets = ["T80"] },
      { name = "Ghdar", hex = "F5", planets = ["T80"] },
    ]
    empires = [{ name = "Federation", home = "Sol" }, { name = "Gorn", home = "Ghdar" }]
    colonies = [
      { empire = "Federation", planet = "Sol I", pop = 80, industry = 80 },
      { empire = "Gorn", planet = "Ghdar I", pop = 80, industry = 80 },
    ]
    units = [{ empire = "Gorn", fleet = "Van", design = "Corvette", name = "Rex", hex = "F5" }, MORE]"#;

/// A game of this position, in which `more` stands for MORE.
fn war(rules: &str, position: &str, more: &str) -> War {
    let host = Host::new();
    host.write("position.toml", format!("rules = \"{rules}\"\n{}", position.replace("MORE", more)));
    let players =
        ["--player", "Federation=federation@example.org", "--player", "Gorn=gorn@example.org"];
    let options =
        ["--rules", rules, "--scenario", "position.toml", "--referee", "referee@example.org"];
    host.at(START)
        .ok(&[&["new", "rimward", "--seed", "1"], War::SLOT, &players, &options].concat());
    War { welcomes: host.new_mail(), host }
}

fn say(war: &War, typed: &str) -> Mail {
    war.mail(GORN, &above(typed, &war.welcomes.to(GORN).one())).one()
}

#[test]
fn a_question_is_answered_from_the_view_alone_and_changes_nothing() {
    let hidden = r#"{ empire = "Federation", fleet = "Home", hull = "DN", hex = "0105" }"#;
    let answers = ["", hidden].map(|more| {
        let war = war("frontline", FRONT, more);
        let answer = say(&war, "What are my chances with Van against 0105?");
        assert_eq!(war.orders("Gorn"), None);
        answer
    });
    for words in ["Under 1% to win", "at 0105, in 1000 trials", "Yours: 1 CA", "No ships are there"]
    {
        assert_says(&answers[0], words);
    }
    assert_eq!(answers[0].text, answers[1].text);
}

#[test]
fn a_side_may_be_a_list_of_classes_in_each_campaign() {
    let answer =
        say(&war("frontline", FRONT, ""), "Odds: 2 heavy cruisers vs one Federation frigate");
    for words in ["Over 99% to win", "Yours: 2 CA", "Federation: 1 FF"] {
        assert_says(&answer, words);
    }
    let answer = say(&war("aflame", AFLAME, ""), "Odds: Rex against POL x4");
    for words in ["Theirs: 3 POL", "leaves out 1 of theirs"] {
        assert_says(&answer, words);
    }
    let answer = say(&war("conquest", CONQUEST, ""), "Odds: Van against a cruiser");
    for words in ["Under 1% to win", "1 Cruiser", "ordinary design"] {
        assert_says(&answer, words);
    }
}

#[test]
fn a_question_that_cannot_be_answered_is_told_why() {
    let war = war("frontline", FRONT, "");
    for (question, why) in [
        ("Odds: Vanguard Force against 0505", "is not a fleet, ship or class of yours"),
        ("Odds: Van against 0705", "you know of no enemy at 0705"),
        ("Odds: Van against 4000000000 CA", "200 units at most"),
        ("Odds: Van", "Name your side, then against"),
        ("Odds: Ghdar against 0505", "a base cannot attack"),
    ] {
        assert_says(&say(&war, question), why);
    }
}

#[test]
fn a_receipt_gives_the_odds_of_an_attack_on_something_known() {
    let war = war("frontline", FRONT, "");
    assert!(!war.file("Gorn", "Van: 0705").says("The odds"));
    let receipt = war.file("Gorn", "Van: 0505");
    for words in ["The odds", "for Van, attacking at 0505", "Federation: 1 BATS"] {
        assert_says(&receipt, words);
    }
}

#[test]
fn a_receipt_s_odds_follow_the_fleets_and_standing_orders_that_it_files() {
    let more = r#"{ empire = "Gorn", fleet = "Van", hull = "CA", hex = "0605" },"#.repeat(7);
    for (orders, words) in [
        ("Van: 0505", "Over 97% to win"),
        ("Van: 0505\nVan: avoid", "Under 3% to win"),
        ("Van: 0505\nAll: avoid", "Under 3% to win"),
    ] {
        assert_says(&war("frontline", FRONT, &more).file("Gorn", orders), words);
    }
}

#[test]
fn a_hundred_trials_do_not_pass_for_a_certainty() {
    let receipt = war("frontline", &FRONT.replace("0605", "0205"), "").file("Gorn", "Van: 0105");
    for words in ["Under 3% to win", "in 100 trials"] {
        assert_says(&receipt, words);
    }
}

#[test]
fn a_warning_tells_the_ships_that_were_seen_from_those_that_were_not() {
    let ships = |empire, hex, count| {
        format!(r#"{{ empire = "{empire}", fleet = "Main", hull = "CA", hex = "{hex}" }},"#)
            .repeat(count)
    };
    let more = ships("Gorn", "0605", 10)
        + &ships("Federation", "1105", 7)
        + r#"{ empire = "Gorn", hull = "SC", hex = "1005" }"#;
    assert_says(
        &war("frontline", FRONT, &more).welcomes.to(GORN).one(),
        "7 Federation ships seen at 1105 on turn 3, with up to 5 more from elsewhere, could attack",
    );
}

#[test]
fn a_homeworld_whose_defenders_are_away_is_warned_of() {
    let warned = |war: War| war.welcomes.to(GORN).one().says("Your homeworld");
    let fleet = |hex| {
        format!(r#"{{ empire = "Gorn", fleet = "Main", hull = "CA", hex = "{hex}" }},"#).repeat(12)
    };
    assert!(warned(war("frontline", FRONT, &fleet("0605"))));
    assert!(!warned(war("frontline", FRONT, &fleet("1305"))));

    let guard = r#"{ empire = "Gorn", hull = "DN", system = "Ghdar" },"#.repeat(5);
    assert!(warned(war("aflame", AFLAME, "")));
    assert!(!warned(war("aflame", AFLAME, &guard)));

    assert!(warned(war("conquest", CONQUEST, "")));
    assert!(!warned(war(
        "conquest",
        &CONQUEST.replace("turn = 30", "turn = 1").replace("F5", "FF20"),
        ""
    )));
}
