//! Orders that start with a verb: all of ECONOMY, and some of FLEETS.

use admiralty_rules::frontline::{Choice, Order, Work};
use pest::iterators::Pair;

use super::orders::{Rule, parse};
use crate::forms::text::excerpt;
use crate::forms::tree::Node;

/// The most orders that one line may give, so that a small form cannot ask for huge work.
const MOST_ITEMS: usize = 20;

/// Each verb of ECONOMY, with an example of what follows it.
const ECONOMY: [(&str, &str); 13] = [
    ("Build", "FF \"Tamar\" at home"),
    ("Buy", "10 t-bombs"),
    ("Repair", "Hood at 0503 pay 20"),
    ("Refit", "Hood"),
    ("Convert", "Kestrel to SC"),
    ("Upgrade", "0505 to SB"),
    ("Cancel", "Tamar"),
    ("Exchange", "10 type-IS drones for type-IM drones"),
    ("Equip", "Hood with 4 t-bombs"),
    ("Load", "Mule with 20 t-bombs"),
    ("Deploy", "Atlas"),
    ("Dock", "0304"),
    ("Web", "30 at 0505"),
];

/// The other verbs.
const OTHERS: [(&str, &str); 6] = [
    ("Rename", "Pickets to Screen"),
    ("Flotilla", "Wasps from Hive"),
    ("Recall", "Wasps"),
    ("Ally", "Gorn"),
    ("Hostile", "Gorn"),
    ("Make", "10 t-bombs"),
];

/// Every verb.
pub(super) fn words() -> Vec<&'static str> {
    ECONOMY.iter().chain(&OTHERS).map(|(verb, _)| *verb).collect()
}

/// The verbs of ECONOMY.
pub(super) fn economy_words() -> Vec<&'static str> {
    ECONOMY.iter().map(|(verb, _)| *verb).collect()
}

fn find(word: &str) -> Option<&'static (&'static str, &'static str)> {
    let word = word.strip_suffix(['s', 'S']).unwrap_or(word);
    ECONOMY.iter().chain(&OTHERS).find(|(verb, _)| verb.eq_ignore_ascii_case(word))
}

/// Whether `word` is a verb.
pub(super) fn is_verb(word: &str) -> bool {
    find(word).is_some()
}

/// Reads a whole line that starts with `verb`.
pub(super) fn read(verb: &str, text: &str) -> Result<Vec<Order>, String> {
    let usage = || {
        let (verb, example) = find(verb).copied().unwrap_or_default();
        format!("This cannot be read as a {verb} order. Write it like: {verb}: {example}")
    };
    let line = parse(Rule::verb_line, text).and_then(|line| line.into_inner().next());
    let line = line.ok_or_else(usage)?;
    let target = || line.needed(Rule::target);
    let each = |order: fn(String) -> Order| line.names(Rule::target).into_iter().map(order);
    let for_all = |choice| vec![Order::Standing { fleet: None, choices: vec![choice] }];
    let carrier = || line.needed(Rule::carrier);
    Ok(match line.as_rule() {
        Rule::build => {
            let mut orders = Vec::new();
            for keel in line.all(Rule::keel) {
                orders.extend(keels(&keel)?);
                at_most(orders.len())?;
            }
            orders
        }
        Rule::buy => lots(&line, |count, good| Order::Buy { count, good })?,
        Rule::equip => lots(&line, |count, good| Order::Equip { unit: carrier(), count, good })?,
        Rule::load => lots(&line, |count, good| Order::Load { unit: carrier(), count, good })?,
        Rule::exchange => vec![Order::Exchange {
            count: line.number(Rule::count)?.unwrap_or(1),
            from: line.needed(Rule::old_goods),
            to: target(),
        }],
        Rule::repair => {
            let repair = |job| Ok(Order::Repair(work(&job, Rule::unit)?));
            line.all(Rule::job).map(repair).collect::<Result<_, String>>()?
        }
        Rule::refit | Rule::convert => {
            let converts = line.as_rule() == Rule::convert;
            let order = |job| match (work(&job, Rule::subject)?, job.name(Rule::new_hull)) {
                (work, Some(to)) if converts => Ok(Order::Convert { work, to }),
                (_, None) if converts => Err(usage()),
                (work, to) => Ok(Order::Refit { work, to }),
            };
            line.all(Rule::refitting).map(order).collect::<Result<_, _>>()?
        }
        Rule::upgrade => {
            vec![Order::Upgrade { base: line.needed(Rule::subject), to: line.name(Rule::target) }]
        }
        Rule::dock => vec![Order::Dock { base: target() }],
        Rule::cancel => each(|project| Order::Cancel { project }).collect(),
        Rule::deploy => each(|tug| Order::Deploy { tug }).collect(),
        Rule::recall => each(|fleet| Order::Recall { fleet }).collect(),
        Rule::web => {
            vec![Order::Web { base: target(), hexes: line.number(Rule::count)?.unwrap_or(0) }]
        }
        Rule::rename => vec![Order::Rename { from: line.needed(Rule::subject_to), to: target() }],
        Rule::flotilla => {
            vec![Order::Flotilla { fleet: line.needed(Rule::flotilla_name), tender: target() }]
        }
        Rule::ally_line => for_all(Choice::Ally(target())),
        Rule::hostile_line => for_all(Choice::Hostile(target())),
        _ => return Err(usage()),
    })
}

fn at_most(items: usize) -> Result<(), String> {
    if items > MOST_ITEMS {
        return Err(format!("A line orders at most {MOST_ITEMS} things. Put the rest on another."));
    }
    Ok(())
}

fn keels(keel: &Pair<Rule>) -> Result<Vec<Order>, String> {
    let (hull, yard) = (keel.needed(Rule::hull), keel.name(Rule::place));
    let name = keel.name(Rule::new_name).or_else(|| keel.name(Rule::bracketed));
    let typed = keel.child(Rule::hull).map_or("", |hull| hull.as_str());
    if let Some(base) = yard.clone().filter(|_| typed.eq_ignore_ascii_case("dock")) {
        return Ok(vec![Order::Dock { base }]);
    }
    match keel.number(Rule::count)?.unwrap_or(1) {
        count if !(1..=MOST_ITEMS).contains(&count) => {
            Err(format!("A line builds from 1 to {MOST_ITEMS} of a hull, not {count}."))
        }
        2.. if name.is_some() => {
            Err("Several ships cannot share a name. Give each its own line, or no name.".to_owned())
        }
        count => Ok(vec![Order::Build { hull, name, yard }; count]),
    }
}

fn lots(line: &Pair<Rule>, order: impl Fn(u32, String) -> Order) -> Result<Vec<Order>, String> {
    let read = |lot: Pair<Rule>| {
        let goods = lot.needed(Rule::goods);
        match lot.number(Rule::count)?.or(lot.has(Rule::one).then_some(1)) {
            Some(count) => Ok(order(count, goods)),
            None => Err(format!(
                "{} needs a number and then the goods, as in \"10 t-bombs\".",
                excerpt(&goods)
            )),
        }
    };
    at_most(line.all(Rule::lot).count())?;
    line.all(Rule::lot).map(read).collect()
}

fn work(job: &Pair<Rule>, named_by: Rule) -> Result<Work, String> {
    if job.all(Rule::amount).count() > 1 || job.all(Rule::place).count() > 1 {
        return Err("A job has one \"at\" and one \"pay\" at most.".to_owned());
    }
    let amount = job.figure(Rule::amount)?;
    Ok(Work { unit: job.needed(named_by), amount, at: job.name(Rule::place) })
}
