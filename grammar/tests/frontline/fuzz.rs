//! Mangled forms. `ADMIRALTY_FUZZ_SECONDS` makes the run last that long.

use std::time::{Duration, Instant};

use admiralty_grammar::{Syntax, print_filing};
use admiralty_rules::frontline::FrontLine;

use crate::random::{Names, Random, by_section};
use crate::support::{body, hard_wrap, print, read, values};

const ROUNDS: u64 = 600;
const GUIDE: &str = include_str!("../../../docs/frontline-orders.md");
const SIGNS: &str =
    "\n\n\n  ::,,;;\"\"''##..-->/%=*()&“’…«：\t\u{a0}\u{301}\u{2028}\0İßé艦😀0159xsN";

/// Some lines of the guide's examples, or random orders.
fn sample(random: &mut Random) -> String {
    if random.one_in(3) {
        let orders = random.some(1, 6, |random| Names::awkward().order(random));
        return print_filing::<FrontLine>(&orders, &random.some(0, 1, Random::message));
    }
    let lines: Vec<&str> = GUIDE.split("```").skip(1).step_by(2).flat_map(str::lines).collect();
    let run = lines.iter().skip(random.below(lines.len())).take(1 + random.below(12));
    run.map(|line| format!("{line}\n")).collect()
}

fn mangle(text: &str, random: &mut Random) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    let signs: Vec<char> = SIGNS.chars().collect();
    for _ in 0..=random.below(6) {
        let at = random.below(chars.len() + 1);
        let span = at..(at + random.below(12)).min(chars.len());
        let (cut, put): (_, Vec<char>) = match random.below(6) {
            0 => (span, Vec::new()),
            1 => (at..at, chars[span].repeat(1 + random.below(30))),
            2 => (at..at, format!(" {} ", random.awkward(3)).chars().collect()),
            3 => (span, sample(random).chars().take(40).collect()),
            _ => (at..at, vec![random.pick(&signs)]),
        };
        chars.splice(cut, put);
    }
    let text: String = chars.into_iter().collect();
    if random.one_in(4) { hard_wrap(&text, 20 + random.below(60)) } else { text }
}

/// Nothing panics, each error has a line and words, and what was understood prints and reads back.
fn probe(text: &str) {
    let filing = read(text);
    let again = read(&print(&filing));
    assert_eq!(values(&again.orders), by_section(values(&filing.orders)), "{text:?}");
    assert_eq!(values(&again.messages), values(&filing.messages), "{text:?}");
    assert_eq!(again.unparseable, [], "{text:?}");

    let result = FrontLine::parse_result(&body(text));
    let again = FrontLine::parse_result(&body(&FrontLine::print_result(&values(&result.lines))));
    assert_eq!(values(&again.lines), values(&result.lines), "{text:?}");

    for faults in [&filing.unparseable, &result.unparseable] {
        assert!(faults.is_sorted_by(|a, b| a.line < b.line), "{text:?}: {faults:?}");
        for fault in faults {
            assert!((1..=text.lines().count()).contains(&(fault.line as usize)), "{text:?}");
            assert!((10..500).contains(&fault.why.len()) && !fault.why.contains('\n'), "{fault:?}");
        }
    }
    for line in text.lines() {
        let line = line.strip_prefix("Amend:").unwrap_or(line);
        assert!(FrontLine::parse_request(&format!("Amend: {line}")).is_some(), "{line:?}");
    }
}

#[test]
fn mangled_forms_are_read_or_refused() {
    let seconds = std::env::var("ADMIRALTY_FUZZ_SECONDS").map_or(0, |value| value.parse().unwrap());
    let until = Instant::now() + Duration::from_secs(seconds);
    let seeds = (0..).take_while(|&seed| seed < ROUNDS || Instant::now() < until);
    let probed = seeds.map(Random::new).map(|mut random| mangle(&sample(&mut random), &mut random));
    println!("{} mangled forms", probed.inspect(|text| probe(text)).count());
}

/// Work that grew with the square of these would not end.
#[test]
fn the_largest_forms_are_read() {
    let repeated =
        |start: &str, piece: &str| start.to_owned() + &piece.repeat(25_000 / piece.len());
    for (text, orders, faults) in [
        (repeated("Van: 0603", ", 0704"), 1, 0),
        (repeated("Van: 0603,", "\n0704, WAIT, 0603,"), 1, 0),
        (repeated("Van: line A", ", B"), 1, 0),
        (repeated("Van: 0603 ", "-") + "x", 0, 1),
        (repeated("MOVEMENT\nVan: ", "'a "), 0, 1),
        (repeated("", "word "), 0, 1),
        (repeated("Build: 20 FF", ", 20 FF"), 0, 1),
        (repeated("Equip: ", "long ") + &repeated("with 1 a", ", 1 a"), 0, 1),
        (repeated("MESSAGES\nTo all:", "\nand so on and so on"), 0, 0),
    ] {
        let filing = read(&text);
        let found = (filing.orders.len(), filing.unparseable.len());
        assert_eq!(found, (orders, faults), "{}", &text[..30]);
    }
}
