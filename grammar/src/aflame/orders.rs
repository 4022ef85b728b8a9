//! Reads orders. Each opens with its verb, so the heading above it does not matter.

use admiralty_rules::aflame::{Aflame, Order, Sources, Stance, Tier};
use pest::iterators::Pair;

use super::{Rule, parse};
use crate::Syntax;
use crate::forms::MESSAGES;
use crate::forms::lines::{Dialect, Heading, find_heading};
use crate::forms::text::{excerpt, nearest, split_label};
use crate::forms::tree::Node;

/// The most ships that one line may ask for.
const MOST_KEELS: usize = 60;

/// Each verb, with an example.
const VERBS: [(&str, &str); 26] = [
    ("Home", "Home: Earth"),
    ("Core", "Core: Vega, Rigel"),
    ("Border", "Border: Oberon, Thule"),
    ("System", "System: Vega core"),
    ("Build", "Build: DD \"Skink\" command at Earth"),
    ("Buy", "Buy: DD \"Skink\" command at Oberon"),
    ("Bid", "Bid: 15 against Gorn"),
    ("Rebuild", "Rebuild: Oberon"),
    ("Defend", "Defend: Oberon with Hood, Kestrel"),
    ("Transfer", "Transfer: Hood to Vega"),
    ("Repair", "Repair: Hood at Earth"),
    ("Tow", "Tow: Hood by Kestrel"),
    ("Scuttle", "Scuttle: Hood"),
    ("Invade", "Invade: Oberon with Hood, Kestrel"),
    ("Raid", "Raid: Gorn with Kestrel"),
    ("Strike", "Strike: Vega with Hood, Kestrel"),
    ("Patrol", "Patrol: Hood slot 1, Kestrel"),
    ("Explore", "Explore: Hood fight, Kestrel"),
    ("Reserves", "Reserves: all from any keep 1 patrols"),
    ("Withdraw", "Withdraw: all if enemy over 150"),
    ("Breakoff", "Breakoff: 50"),
    ("Cloak", "Cloak: off"),
    ("Battles", "Battles: auto"),
    ("Ally", "Ally: Gorn"),
    ("Unally", "Unally: Gorn"),
    ("Names", "Names: Avalon, Thule"),
];

/// The orders form.
pub(super) struct OrdersForm;

impl Dialect for OrdersForm {
    type Section = &'static str;
    type Value = Order;

    fn heading(text: &str) -> Option<Heading<&'static str>> {
        find_heading(text, &[Aflame::SECTIONS, &[MESSAGES]].concat())
    }

    fn read(_: &&'static str, text: &str) -> Result<Vec<Order>, String> {
        if matches!(split_label(text), Some((_, ""))) {
            return Ok(Vec::new());
        }
        orders(&parse(Rule::order, text).ok_or_else(|| mend(text))?)
    }

    fn goes_on(text: &str) -> bool {
        parse(Rule::order_rest, text).is_some()
    }
}

fn orders(line: &Pair<Rule>) -> Result<Vec<Order>, String> {
    let items = line.names(Rule::item);
    let each = |names: Vec<String>, order: &dyn Fn(String) -> Order| {
        Ok(names.into_iter().map(order).collect())
    };
    let (target, whole) = (line.needed(Rule::target), line.name(Rule::whole));
    let figure = line.number(Rule::count)?;
    let order = match line.as_rule() {
        Rule::tier_list => return each(items, &|name| Order::System { name, tier: tier(line) }),
        Rule::system => Order::System { name: line.needed(Rule::christened), tier: tier(line) },
        Rule::build => {
            let mut orders = Vec::new();
            for keel in line.all(Rule::keel) {
                orders.extend(builds(&keel, MOST_KEELS - orders.len())?);
            }
            return Ok(orders);
        }
        Rule::bid => Order::Bid { points: figure.unwrap_or(0), against: line.needed(Rule::item) },
        Rule::rebuild => Order::Rebuild { system: whole.unwrap_or_default() },
        Rule::defend => Order::Defend { system: target, ships: items },
        Rule::invade => Order::Invade { system: target, ships: items },
        Rule::strike => Order::Strike { system: target, ships: items },
        Rule::raid => return each(items, &|ship| Order::Raid { empire: target.clone(), ship }),
        Rule::transfer => {
            let to = whole.unwrap_or_default();
            return each(line.names(Rule::mover), &|ship| Order::Transfer { ship, to: to.clone() });
        }
        Rule::repair => {
            return each(line.names(Rule::mover), &|ship| Order::Repair {
                ship,
                at: whole.clone(),
            });
        }
        Rule::tow => Order::Tow { ship: line.needed(Rule::hulk), by: line.needed(Rule::item) },
        Rule::scuttle => return each(items, &|ship| Order::Scuttle { ship }),
        Rule::patrol => return line.all(Rule::beat).map(|beat| patrol(&beat)).collect(),
        Rule::explore => return Ok(line.all(Rule::voyage).map(|each| explore(&each)).collect()),
        Rule::reserves => reserves(line)?,
        Rule::withdraw => Order::Withdraw { subject: line.name(Rule::wary), over: figure },
        Rule::breakoff => Order::Breakoff { percent: figure.unwrap_or(0) },
        Rule::cloak => Order::Cloak { on: line.has(Rule::yes) },
        Rule::battles => Order::Battles { auto: line.has(Rule::auto) },
        Rule::ally => return each(items, &|empire| Order::Ally { empire }),
        Rule::unally => return each(items, &|empire| Order::Unally { empire }),
        Rule::names => Order::Names { names: items },
        _ => return Err(mend(line.as_str())),
    };
    Ok(vec![order])
}

/// The tier that a line names.
pub(super) fn tier(line: &Pair<Rule>) -> Tier {
    match (line.has(Rule::home), line.has(Rule::core)) {
        (true, _) => Tier::Home,
        (_, true) => Tier::Core,
        _ => Tier::Border,
    }
}

fn builds(keel: &Pair<Rule>, most: usize) -> Result<Vec<Order>, String> {
    let (count, name) = (keel.number(Rule::count)?.unwrap_or(1), keel.name(Rule::new_name));
    if !(1..=most).contains(&count) {
        return Err(format!("Order from 1 to {MOST_KEELS} ships on one line."));
    }
    if count > 1 && name.is_some() {
        let why = "Several ships cannot share a name. Leave the name out, or list each ship, \
                   like: Build: DD \"Skink\", DD \"Gecko\"";
        return Err(why.to_owned());
    }
    let (hull, at) = (keel.needed(Rule::hull), keel.name(Rule::place));
    Ok(vec![Order::Build { hull, name, command: keel.has(Rule::refit), at }; count])
}

fn patrol(beat: &Pair<Rule>) -> Result<Order, String> {
    Ok(Order::Patrol { ship: beat.needed(Rule::patroller), slot: figure_of(beat, Rule::slot)? })
}

fn explore(voyage: &Pair<Rule>) -> Order {
    let stances = [(Rule::fight, Stance::Fight), (Rule::flee, Stance::Flee)];
    let stance = stances.into_iter().find(|&(rule, _)| voyage.has(rule)).map(|(_, stance)| stance);
    Order::Explore { ship: voyage.needed(Rule::explorer), stance }
}

fn reserves(line: &Pair<Rule>) -> Result<Order, String> {
    let from = match (line.has(Rule::any), line.has(Rule::none)) {
        (true, _) => Sources::Any,
        (_, true) => Sources::None,
        _ => Sources::Systems(line.names(Rule::source)),
    };
    let (system, patrols) = (line.name(Rule::helped), line.has(Rule::patrols));
    Ok(Order::Reserves { system, from, keep: figure_of(line, Rule::keep)?, patrols })
}

/// The number in a clause that may be left out.
fn figure_of(line: &Pair<Rule>, clause: Rule) -> Result<Option<u32>, String> {
    line.child(clause).map_or(Ok(None), |clause| clause.number(Rule::count))
}

/// Says what would work in place of a line that cannot be read.
fn mend(text: &str) -> String {
    let typed = text.split([' ', ':']).next().unwrap_or_default();
    let meant = nearest(typed, &VERBS.map(|(verb, _)| verb));
    match (VERBS.iter().find(|(verb, _)| Some(*verb) == meant), typed.to_lowercase().as_str()) {
        (_, "offer" | "accept" | "cancel" | "decline") => {
            "Trades do not wait for the deadline. Send this line in a REQUEST block, with your \
             Game and Key lines."
                .to_owned()
        }
        (_, "say") => "Write a statement under MESSAGES, like: To all: your words".to_owned(),
        (_, "attack") => "Write Invade for a border system, and Strike for any other.".to_owned(),
        (_, "move") => "Write Defend to move within a fleet, and Transfer to the next.".to_owned(),
        (Some((verb, example)), _) if verb.eq_ignore_ascii_case(typed) => {
            format!("This order cannot be read. Write it like: {example}")
        }
        (Some((_, example)), _) => {
            format!("{} is not an order. Did you mean one like: {example}", excerpt(typed))
        }
        (None, _) => "This is no order. An order starts with a verb, such as Build, Defend, \
                      Invade, Raid, Patrol or Explore, and a comment with #."
            .to_owned(),
    }
}
