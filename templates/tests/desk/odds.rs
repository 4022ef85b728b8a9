//! Each dice table, over every face, against the odds that the errata state.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::table::{PAIR, Table};

/// What a procedure finds when its dice begin with `faces`.
fn found(ask: &str, answer: &str, faces: &[u32]) -> Value {
    let mut table = Table::new(&PAIR, faces);
    table.send("Klingon", &format!("Ask: {ask}")).unwrap();
    table.send("Kzinti", &format!("Answer 1: {answer}")).unwrap();
    table.last_entry()["finding"].take()
}

fn each_face(ask: &str, answer: &str, field: &str) -> Value {
    (1..=6).map(|face| found(ask, answer, &[face])[field].take()).collect()
}

#[test]
fn the_saf_chart() {
    let (base, planet) = ("saf target=base points=12", "saf target=planet pdus=9 points=12");
    for (ask, shifted) in [
        (base.to_owned(), false),
        (format!("{base} favourable-ew=2"), false),
        (format!("{base} adverse-ew=1"), true),
        (format!("{base} adverse-ew=3"), true),
        (format!("{planet} adverse-ew=2"), false),
        (format!("{planet} monitors=2"), true),
    ] {
        let [disrupted, whole] = match shifted {
            false => [json!([0, 0, 1, 1, 2, 2]), json!([2, 2, 3, 3, 4, 4])],
            true => [json!([0, 0, 0, 1, 1, 2]), json!([2, 2, 2, 3, 3, 4])],
        };
        assert_eq!(each_face(&ask, "disrupt=yes", "hits"), disrupted, "{ask}");
        assert_eq!(each_face(&ask, "disrupt=no", "hits"), whole, "{ask}");
    }
}

/// The faces in each of the five columns, and the chance of freezing something.
type Row = ([usize; 5], u32);

#[rustfmt::skip]
const STASIS: &[(&[&str], &[Row])] = &[
    (&["D5A"], &[([1, 2, 2, 1, 0], 83), ([1, 1, 2, 1, 1], 67), ([0, 1, 2, 1, 2], 50)]),
    (&["D7A"], &[([2, 2, 1, 1, 0], 83), ([1, 2, 2, 1, 0], 83), ([1, 2, 1, 1, 1], 67)]),
    (&["C7A"], &[([2, 2, 1, 1, 0], 83), ([2, 1, 2, 1, 0], 83), ([1, 2, 1, 1, 1], 67)]),
    (&["C5A"], &[([3, 1, 1, 1, 0], 83), ([2, 2, 1, 1, 0], 83), ([1, 2, 1, 2, 0], 67)]),
    (&["C9A", "C10A"], &[([3, 1, 1, 1, 0], 83), ([2, 2, 1, 1, 0], 83), ([1, 2, 1, 2, 0], 67)]),
    (&["B10A", "B8A"], &[([3, 2, 1, 0, 0], 100), ([3, 1, 1, 1, 0], 83), ([2, 2, 1, 1, 0], 83),
        ([2, 1, 2, 1, 0], 83), ([1, 2, 2, 1, 0], 83), ([1, 1, 2, 1, 1], 67)]),
    (&["SBA"], &[([1, 2, 2, 1, 0], 83), ([1, 1, 2, 2, 0], 67), ([1, 1, 1, 3, 0], 50),
        ([0, 2, 1, 3, 0], 50), ([0, 1, 2, 3, 0], 50), ([0, 1, 1, 4, 0], 33)]),
];

#[test]
fn the_stasis_chart() {
    assert_eq!(STASIS.iter().map(|(_, rows)| rows.len()).sum::<usize>(), 27);
    let units = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"];
    for (ship, rows) in
        STASIS.iter().flat_map(|(ships, rows)| ships.iter().map(move |it| (it, rows)))
    {
        for (before, (widths, percent)) in rows.iter().enumerate() {
            let (targets, eligible) = (units[6..=6 + before].join(","), units.join(","));
            let generators = before / 3 + 1;
            let ask = format!(
                "stasis ship={ship} generators={generators} targets={targets} eligible={eligible}"
            );
            let attempt = |face| {
                found(&ask, "ok", &[vec![1; before], vec![face]].concat())["attempts"][before]
                    .take()
            };
            let attempts: Vec<_> = (1..=6).map(attempt).collect();

            let columns =
                ["target", "random", "choice", "nothing", "disaster"].into_iter().zip(widths);
            let printed: Vec<_> =
                columns.flat_map(|(column, &width)| vec![column; width]).collect();
            let effects: Vec<_> =
                attempts.iter().map(|it| it["effect"].as_str().unwrap()).collect();
            assert_eq!(effects, printed, "{ship}-{}", before + 1);
            let freezes = attempts.iter().filter(|it| !it["frozen"].is_null()).count() as u32;
            assert_eq!((freezes * 100 + 3) / 6, *percent, "{ship}-{}", before + 1);
        }
    }
}

#[test]
fn the_random_victim() {
    let victims = |ask: &str, answer: &str| -> Value {
        let ask = format!("stasis ship=D5A targets=X {ask}");
        (1..=6).map(|lot| found(&ask, answer, &[2, lot])["frozen"][0].take()).collect()
    };
    let all = "eligible=X,P,Q,S,U,V,W";
    assert_eq!(
        victims(&format!("{all} prefer=P,X,Q,S"), "prefer=U,V,W,P"),
        json!(["P", "Q", "S", "U", "V", "W"])
    );
    assert_eq!(
        victims(&format!("{all} prefer=W,V"), "prefer=U"),
        json!(["W", "V", "W", "U", "U", "U"])
    );
    assert_eq!(victims(all, "ok"), json!(["P", "Q", "S", "P", "Q", "S"]));
}

/// How many of the 36 throws give each first result, as attackers lost and casualties.
fn marine_results(ask: &str, before: &[u32]) -> BTreeMap<(u64, bool), u32> {
    let mut counts = BTreeMap::new();
    for (one, other) in (1..=6).flat_map(|one| (1..=6).map(move |other| (one, other))) {
        let ask = format!("marines target=planet battalions=9 attacks=1 support=yes {ask}");
        let found = found(&ask, "ok", &[before, &[one, other, 3, 3]].concat());
        let throws = found["attacks"][0]["throws"].as_array().unwrap();
        let throw = &throws[before.len() / 2];
        assert_eq!(
            throws.len() > before.len() / 2 + 1,
            throw["roll"] == 12 && !ask.contains("again=no")
        );
        let result = (throw["attackers_lost"].as_u64().unwrap(), !throw["casualty"].is_null());
        *counts.entry(result).or_default() += 1;
    }
    counts
}

#[test]
fn the_marine_table() {
    let (both, attacker, nothing, exchange, casualty) =
        ((2, false), (1, false), (0, false), (1, true), (0, true));
    let first = [(both, 3), (attacker, 7), (nothing, 11), (exchange, 5), (casualty, 9 + 1)];
    assert_eq!(marine_results("", &[]), first.into());
    assert_eq!(marine_results("again=no", &[]), first.into());
    assert_eq!(marine_results("", &[6, 6]), [(nothing, 21), (exchange, 5), (casualty, 10)].into());
    let hindered = [(both, 10), (attacker, 11), (nothing, 9), (exchange, 3), (casualty, 3)];
    assert_eq!(marine_results("modifier=-2", &[]), hindered.into());
    let helped = [(attacker, 3), (nothing, 7), (exchange, 5), (casualty, 21)];
    assert_eq!(marine_results("modifier=+2", &[]), helped.into());
}

#[test]
fn the_swac_table() {
    assert_eq!(each_face("swac swacs=2", "ok", "lost"), json!([2, 1, 1, 0, 0, 0]));
}

#[test]
fn the_swarm_adds_one_die_or_two() {
    assert_eq!(
        each_face("swarm turn=1 war=no total=10", "ok", "total"),
        json!([11, 12, 13, 14, 15, 16])
    );
    for (one, other) in (1..=6).flat_map(|one| (1..=6).map(move |other| (one, other))) {
        assert_eq!(found("swarm turn=7 war=yes", "ok", &[one, other])["total"], one + other);
    }
}

#[test]
fn the_coefficients() {
    let rows = [
        [15, 15, 20, 20, 25, 25],
        [15, 20, 20, 25, 25, 30],
        [20, 20, 25, 25, 30, 30],
        [20, 25, 25, 30, 30, 35],
        [25, 25, 30, 30, 35, 35],
        [25, 30, 30, 35, 35, 40],
        [30, 30, 35, 35, 40, 40],
    ];
    for (own, theirs) in (1..=4).flat_map(|own| (1..=4).map(move |theirs| (own, theirs))) {
        for face in 1..=6 {
            let ask = format!("coefficient potential=100 enemy-potential=200 intensity={own}");
            let found = found(&ask, &format!("intensity={theirs}"), &[face, 7 - face]);
            let row: [u32; 6] = rows[own + theirs - 2];
            let wanted = [row[face as usize - 1], 2 * row[6 - face as usize]];
            assert_eq!([0, 1].map(|side| found["sides"][side]["damage"].clone()), wanted);
        }
    }
}
