//! What the runners of rule cases share.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::Path;

use admiralty_grammar::{Syntax, parse_filing};
use admiralty_rules::{Act, Actor, Dice, Fact, Line, RuleSet, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub fn lines(text: &str) -> Vec<Line<String>> {
    Line::numbered(text.lines().map(str::to_owned))
}

pub fn seat<R: RuleSet>(state: &R::State, empire: &str) -> Seat {
    let empires = R::standing(state).empires;
    Seat::new(empires.iter().position(|it| it.name == empire).unwrap() as u8)
}

/// Whether `whole` has every field of `part`. Lists must match in length and order.
pub fn contains(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (_, Value::Object(part)) => part.iter().all(|(key, part)| contains(&whole[key], part)),
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(a, b)| contains(a, b))
        }
        _ => whole == part,
    }
}

type Acted<R> = (<R as RuleSet>::State, Vec<<R as RuleSet>::Event>);

/// Makes a request as an empire or as `referee`.
pub fn ask<R: Syntax>(
    state: R::State,
    (who, line): &(String, String),
    dice: &mut Dice,
) -> Result<Acted<R>, R::Reason> {
    let actor = if who == "referee" { Actor::Referee } else { Actor::Seat(seat::<R>(&state, who)) };
    R::act(state, actor, Act::Request(R::parse_request(line).unwrap().unwrap()), dice)
}

/// Reads each empire's orders, all of which must parse.
pub fn filings<R: Syntax>(
    state: &R::State,
    orders: &BTreeMap<String, String>,
) -> BTreeMap<Seat, Vec<Line<R::Order>>> {
    let read = |(empire, text): (&String, &String)| {
        let filing = parse_filing::<R>(&lines(text));
        assert_eq!(filing.unparseable, []);
        (seat::<R>(state, empire), filing.orders)
    };
    orders.iter().map(read).collect()
}

/// Checks that some event matches each pattern, or that none does.
#[track_caller]
pub fn assert_told(empire: &str, seen: &impl Serialize, patterns: &[Value], expected: bool) {
    let seen = json!(seen);
    for part in patterns {
        let found = seen.as_array().unwrap().iter().any(|event| contains(event, part));
        assert_eq!(found, expected, "{empire} and {part}, in {seen}");
    }
}

/// Runs every file of a folder under `tests/cases`, and names all that fail.
pub fn run_all(folder: &str, at_least: usize, run: fn(&Path)) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases").join(folder);
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= at_least);
    let fails = |path: &&std::path::PathBuf| {
        let thread = std::thread::Builder::new().name(path.display().to_string());
        std::thread::scope(|scope| {
            thread.spawn_scoped(scope, || run(path)).unwrap().join().is_err()
        })
    };
    let failed: Vec<_> = paths.iter().filter(fails).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

/// Checks reasons against what a case expects of each: its name, that of its slip, or a pattern.
#[track_caller]
pub fn assert_reasons<'a, Reason: Serialize + 'a>(
    found: impl IntoIterator<Item = &'a Reason>,
    expected: &[Value],
) {
    let found: Vec<_> = found.into_iter().map(|reason| json!(reason)).collect();
    let fits = |(found, expected): (&Value, &Value)| match expected {
        Value::String(_) => *found.get("slip").unwrap_or(&found["reason"]) == *expected,
        pattern => contains(found, pattern),
    };
    let all = found.len() == expected.len() && found.iter().zip(expected).all(fits);
    assert!(all, "found {}, not {}", json!(found), json!(expected));
}

/// The referee's result for a battle, which must parse and pass the check.
pub fn played<R: Syntax<Reason: Debug>>(
    state: &R::State,
    place: &str,
    text: &str,
) -> Vec<Fact<R::Claim>> {
    let parsed = R::parse_result(&lines(text));
    assert_eq!(parsed.unparseable, []);
    R::check_result(state, place, Actor::Referee, &parsed.lines).unwrap()
}

/// A case file: a position, and one `[[expect]]` table for each step.
#[derive(Deserialize)]
pub struct Case<Step> {
    pub expect: Vec<Step>,
}
