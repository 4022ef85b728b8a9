//! Reads the orders form. A line opens with a verb, which means the same under any heading, or with
//! the name of a fleet or design, which the heading explains.

use admiralty_rules::conquest::{Conquest, Order};

use super::{CARGO, FLEETS, MOVEMENT, PRODUCTION, Rule, STANDING, directions, parse, verbs};
use crate::Syntax;
use crate::forms::MESSAGES;
use crate::forms::lines::{Dialect, Heading, find_heading};
use crate::forms::text::{excerpt, is_nothing, nearest, split_label, unquote};
use crate::forms::tree::Node;

/// The longest order in bytes, which bounds the work of a grammar that backtracks.
const LONGEST: usize = 4000;
/// The other rule sets' heading for PRODUCTION.
const ECONOMY: &str = "ECONOMY";

/// Each verb, with an example.
const VERBS: &[(&str, &str)] = &[
    ("Design", "Lancer mass 20, hull 6, thrust 4, FTL, fire control, 3 beam 2, PDS"),
    ("Build", "Corvette \"Hood\" at Mira"),
    ("Buy", "Corvette, 20 squads at Mira"),
    ("Prefab", "Dock 26 \"Forge\" at Mira"),
    ("Assemble", "Forge at Wolf"),
    ("Repair", "Hood at Mira"),
    ("Convert", "Hood to Lancer at Mira"),
    ("Rearm", "Hood"),
    ("Grow", "Forge always"),
    ("Recruit", "20 squads, 4 GEVs at Mira city 2"),
    ("Ogre", "Mark III at Mira"),
    ("Ogres", "2 Mark I at Mira"),
    ("Factory", "Mark III at Mira"),
    ("Ogre factory", "Mark III at Mira"),
    ("Fighters", "6 fast medium attack at Mira"),
    ("Fighter", "6 light at Mira"),
    ("Industry", "20 at Mira, max at Wolf"),
    ("Scrap", "Hood"),
    ("Disband", "4 squads at Mira"),
    ("Research", "speed from Mira, Wolf"),
    ("Fleet", "Van with Hood, Ajax"),
    ("Place", "Hood, Ajax at Mira"),
    ("Load", "Mule with 2 pop from Mira"),
    ("Unload", "Mule at Wolf, or Unload: 2 pop from Mule at Wolf"),
    ("Tow", "Mark III by Ox"),
    ("Salvage", "any by Ox"),
    ("Move", "Van to Wolf via C6"),
    ("Send", "Van to Wolf"),
    ("Hold", "Van"),
    ("Explore", "Ant, Bee"),
    ("Scan", "Wolf I with Van"),
    ("Deploy", "10 squads at Mira city 2"),
    ("Land", "20 squads, 4 GEVs at Wolf I city 1"),
    ("March", "all to Wolf I city 2"),
    ("Garrison", "Wolf I city 1 with 20 squads"),
    ("Orbit", "Hood, Ajax position 3"),
    ("Bombard", "Wolf I city 1"),
    ("Stance", "Van attack fleet, if outnumbered retreat"),
    ("Posture", "Van guard Mira I"),
    ("Breakoff", "Van 50"),
    ("Break off", "Van 50"),
    ("Break-off", "Van 50"),
    ("Develop", "all keep 20"),
    ("Battles", "auto"),
    ("Ally", "League"),
    ("Unally", "League"),
    ("Hostile", "League"),
];

/// The orders form.
pub(super) struct OrdersForm;

impl Dialect for OrdersForm {
    type Section = &'static str;
    type Value = Order;

    fn heading(text: &str) -> Option<Heading<&'static str>> {
        let found = find_heading(text, &[Conquest::SECTIONS, &[MESSAGES, ECONOMY]].concat())?;
        let section = if found.section == ECONOMY { PRODUCTION } else { found.section };
        // `Design:` and `Fleet:` are verbs that were left blank.
        let blank = text.strip_suffix(':').is_some_and(|word| example(word).is_some());
        (!blank).then_some(Heading { section, ..found })
    }

    fn read(section: &&'static str, text: &str) -> Result<Vec<Order>, String> {
        if text.len() > LONGEST {
            return Err(format!("This is too long. An order may have {LONGEST} characters."));
        }
        match split_label(text) {
            Some((_, rest)) if is_nothing(rest) => Ok(Vec::new()),
            Some((label, rest)) if example(label).is_none() => labelled(section, label, rest, text),
            _ => verbs::orders(&parse(Rule::verb_line, text).ok_or_else(|| mend(text))?),
        }
    }

    fn goes_on(text: &str) -> bool {
        parse(Rule::order_rest, text).is_some()
    }
}

/// Whether a fleet of this name must be quoted to open a line.
pub(super) fn is_reserved(name: &str) -> bool {
    let all = parse(Rule::label_line, name).is_some_and(|label| label.has(Rule::all));
    all || example(name).is_some() || OrdersForm::heading(&format!("{name}:")).is_some()
}

fn example(verb: &str) -> Option<String> {
    let found = VERBS.iter().find(|(known, _)| known.eq_ignore_ascii_case(verb));
    found.map(|(verb, rest)| format!("{verb}: {rest}"))
}

/// Reads a line that opens with a name.
fn labelled(section: &str, label: &str, rest: &str, text: &str) -> Result<Vec<Order>, String> {
    let of_fleets = [FLEETS, MOVEMENT, STANDING].contains(&section);
    let drawing = parse(Rule::design_line, rest).filter(|_| !of_fleets);
    // As in `Load Mule: 2 pop`.
    if let Some(line) = parse(Rule::verb_line, text).filter(|_| !of_fleets) {
        return verbs::orders(&line);
    }
    let several =
        "Give each fleet its own line, or first join them under FLEETS, like: Van: Hood, Ajax";
    let unread = || if label.contains(',') { several.to_owned() } else { mend(text) };
    let subject = parse(Rule::label_line, label).ok_or_else(unread)?;
    let fleet = (!subject.has(Rule::all)).then(|| unquote(label));
    if let Some(drawing) = drawing {
        return Ok(vec![verbs::design(unquote(label), &drawing)?]);
    }
    if section == FLEETS && parse(Rule::sailing, rest).is_none() {
        let roster = parse(Rule::roster_line, rest).ok_or(
            "This list of ships cannot be read. Put commas between them, and quotes around a name \
             that holds a word like \"to\" or \"and\".",
        )?;
        return Ok(vec![Order::Fleet { name: unquote(label), ships: verbs::items(&roster)? }]);
    }
    // Elsewhere, a line that only names a place is more likely to have a misspelt verb.
    let is_slip = fleet.is_some() && nearest(label, &verb_names()).is_some();
    let is_fleet = of_fleets || ["", CARGO].contains(&section) && !is_slip;
    let plain_routes = section == MOVEMENT || section.is_empty() && !is_slip;
    let read = directions::read(fleet, rest, plain_routes);
    read.map_err(|why| if is_fleet { why } else { mend(text) })
}

fn verb_names() -> Vec<&'static str> {
    VERBS.iter().map(|(verb, _)| *verb).collect()
}

/// Says what would work in place of a line that cannot be read.
fn mend(text: &str) -> String {
    let first = text.split([' ', ':']).next().unwrap_or_default();
    let label = split_label(text).map(|(label, _)| label).filter(|it| example(it).is_some());
    let typed = label.unwrap_or(first);
    let meant = nearest(typed, &verb_names()).and_then(example);
    match (example(typed), meant, typed.to_lowercase().as_str()) {
        (Some(example), ..) => format!("This order cannot be read. Write it like: {example}"),
        (.., "say") => "Write a statement under MESSAGES, like: To all: your words".to_owned(),
        (.., "settle" | "colonise" | "colonize" | "run") => {
            "Under MOVEMENT, settle with one trip or with many, like: Settlers: load pop; to Wolf; \
             unload (or Settlers: run pop from Mira to Wolf)"
                .to_owned()
        }
        (.., "attack" | "invade") => {
            "Under MOVEMENT, send a fleet to attack, like: Van: to Wolf; attack planet (and then, \
             for its troops, Land: all at Wolf I)"
                .to_owned()
        }
        (_, Some(example), _) => {
            format!("{} is not an order. Did you mean one like: {example}", excerpt(typed))
        }
        _ => "This is no order. An order starts with a verb and a colon, like Build: Scout, or \
              with a fleet's name under MOVEMENT, like Van: to Wolf. A comment starts with #."
            .to_owned(),
    }
}
