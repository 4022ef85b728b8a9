//! The result of a battle that was played at the table, as `docs/conquest-battles.md` describes it.

use std::str::FromStr;

use admiralty_rules::conquest::battle::{Fate, Flight, Harm, Muster, Side};
use admiralty_rules::conquest::{Briefing, Claim, Part, Parts, Troops};
use admiralty_rules::{InputError, Line};
use pest::iterators::Pair;

use crate::Parsed;
use crate::forms::lines::{Dialect, Heading, read_lines};
use crate::forms::text::{print_label, print_name, split_label, unquote};
use crate::forms::tree::{Node, tree};
use crate::forms::writer::Writer;

pub(super) use parser::Rule;

mod parser {
    #[derive(pest_derive::Parser)]
    #[grammar = "forms/common.pest"]
    #[grammar = "conquest/result.pest"]
    pub(in crate::conquest) struct Grammar;
}

/// The longest line in bytes.
pub(super) const LONGEST: usize = 2000;

const NO_LINE: &str = "This is no line of a result. Write one unit to a line, like \"Hood: 3 hull, \
                       PDS\", and start a comment with #.";
const LOSSES: &str = "Write ok, destroyed, or what the unit lost, with commas between, like \
                      \"1 armour, 3 hull, beam 2, left\".";

/// The tree of a whole `text`.
pub(super) fn line(rule: Rule, text: &str) -> Option<Pair<'_, Rule>> {
    tree::<parser::Grammar, _>(rule, text)
}

/// Reads the name of a part, a unit or a target.
pub(super) fn named<T: FromStr<Err = InputError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(sentence)
}

pub(super) fn sentence(fault: InputError) -> String {
    let fault = fault.to_string();
    let mut letters = fault.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}{}", letters.as_str(), if fault.ends_with('?') { "" } else { "." })
}

pub(super) fn parse(body: &[Line<String>]) -> Parsed<Claim> {
    read_lines::<ResultForm>(body)
}

/// The result form, which has no sections.
struct ResultForm;

impl Dialect for ResultForm {
    type Section = ();
    type Value = Claim;

    fn heading(_: &str) -> Option<Heading<()>> {
        None
    }

    fn read((): &(), text: &str) -> Result<Vec<Claim>, String> {
        if text.len() > LONGEST {
            return Err(format!("This is too long. A line may have {LONGEST} characters."));
        }
        let (label, rest) = split_label(text).ok_or(NO_LINE)?;
        if rest.is_empty() {
            return Ok(Vec::new());
        }
        let label = subject(label).ok_or(NO_LINE)?;
        let empire = label.name(Rule::empire);
        Ok(vec![match label.as_rule() {
            Rule::held => {
                let holder = line(Rule::holder_line, rest).ok_or("Name one empire.")?;
                Claim::Holder { empire: holder.name(Rule::holder) }
            }
            Rule::others => match harm(rest) {
                Ok(harm) if harm == (Harm { fate: harm.fate, ..Harm::default() }) => {
                    Claim::Others { empire, fate: harm.fate }
                }
                _ => {
                    return Err(
                        "Write ok, left or destroyed. A damaged ship needs its own line.".into()
                    );
                }
            },
            Rule::survivors => Claim::Survivors { empire, muster: muster(rest)? },
            Rule::rubble => Claim::Rubble { tiles: figure(rest)? },
            Rule::missiles => Claim::Missiles { count: figure(rest)? },
            Rule::factors => Claim::Factors { count: figure(rest)? },
            _ => Claim::Ship { unit: label.names(Rule::part).join(" "), harm: harm(rest)? },
        }])
    }

    fn goes_on(text: &str) -> bool {
        text.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// What a label says that its line is about.
fn subject(label: &str) -> Option<Pair<'_, Rule>> {
    line(Rule::label_line, label)?.into_inner().next()
}

fn figure(text: &str) -> Result<u32, String> {
    let figure = line(Rule::figure_line, text).ok_or("Write a whole number, like 2.")?;
    Ok(figure.number(Rule::count)?.unwrap_or(0))
}

/// The count of an item that has one, and otherwise 1.
fn count(item: &Pair<Rule>) -> Result<u32, String> {
    Ok(item.number(Rule::count)?.unwrap_or(1))
}

fn flight(item: &Pair<Rule>) -> Result<Flight, String> {
    let kind = item.child(Rule::kind).map(|kind| named(kind.as_str())).transpose()?;
    Ok(Flight { count: count(item)?, kind })
}

fn part(text: &str) -> Result<(Part, u32), String> {
    let has_figure = text.contains(|c: char| c.is_ascii_digit());
    match Part::read_counted(text) {
        Ok((Part::Drive, _)) if !has_figure => {
            Err("Say how much thrust the drive lost, like \"2 thrust\".".to_owned())
        }
        Err(_) if text.to_lowercase().contains("hull") => Err(LOSSES.to_owned()),
        read => read.map_err(sentence),
    }
}

fn harm(text: &str) -> Result<Harm, String> {
    let (mut harm, mut fates) = (Harm::default(), Vec::new());
    let (mut parts, mut rigged, mut flights) = (Vec::new(), Vec::new(), Vec::new());
    for item in line(Rule::harm_line, text).ok_or(LOSSES)?.into_inner() {
        match item.as_rule() {
            Rule::left => fates.push(Fate::Left),
            Rule::destroyed => fates.push(Fate::Destroyed),
            Rule::exploded => fates.push(Fate::Exploded),
            Rule::hull => harm.hull = harm.hull.saturating_add(count(&item)?),
            Rule::points => harm.points = harm.points.saturating_add(count(&item)?),
            Rule::inside => harm.inside = harm.inside.saturating_add(count(&item)?),
            Rule::flight => flights.push(flight(&item)?),
            Rule::rigged => rigged.push(part(&item.needed(Rule::phrase))?),
            Rule::phrase => parts.push(part(item.as_str())?),
            _ => {}
        }
    }
    if fates.contains(&Fate::Left) && fates.iter().any(|fate| fate.is_lost()) {
        return Err("A unit cannot both leave and be destroyed. Give one fate.".to_owned());
    }
    let fate = fates.into_iter().max_by_key(|&fate| fate == Fate::Exploded).unwrap_or_default();
    let (parts, rigged) = (Parts::from_iter(parts), Parts::from_iter(rigged));
    Ok(Harm { fate, parts, rigged, fighters: Flight::merged(flights), ..harm })
}

fn muster(text: &str) -> Result<Option<Muster>, String> {
    let usage = "Write all, none, or what is left, like \"12 militia, 3 heavy tanks\".";
    let (mut militia, mut troops, mut flights) = (0_u32, Vec::new(), Vec::new());
    for item in line(Rule::muster_line, text).ok_or(usage)?.into_inner() {
        match item.as_rule() {
            Rule::all => return Ok(None),
            Rule::militia => militia = militia.saturating_add(count(&item)?),
            Rule::flight => flights.push(flight(&item)?),
            Rule::phrase => troops.extend(named::<Troops>(item.as_str())?.iter()),
            _ => {}
        }
    }
    Ok(Some(Muster {
        militia,
        troops: Troops::from_iter(troops),
        fighters: Flight::merged(flights),
    }))
}

pub(super) fn print(claims: &[Claim]) -> String {
    let mut writer = Writer::canonical();
    for claim in claims {
        let (label, rest) = match claim {
            Claim::Holder { empire } => {
                let words = ["nobody", "no", "none", "neither"];
                let holder = empire.as_ref().map(|empire| print_name(empire, &words));
                ("Held by:".to_owned(), holder.unwrap_or("nobody".to_owned()))
            }
            Claim::Ship { unit, harm } => (unit_label(unit), losses(harm)),
            Claim::Others { empire, fate } => (
                side_label(empire.as_ref(), "Others"),
                losses(&Harm { fate: *fate, ..Harm::default() }),
            ),
            Claim::Survivors { empire, muster } => {
                let left = match muster {
                    None => "all".to_owned(),
                    Some(muster) if muster.is_empty() => "none".to_owned(),
                    Some(muster) => muster.to_string(),
                };
                (side_label(empire.as_ref(), "Survivors"), left)
            }
            Claim::Rubble { tiles } => ("Rubble:".to_owned(), tiles.to_string()),
            Claim::Missiles { count } => ("Missiles:".to_owned(), count.to_string()),
            Claim::Factors { count } => ("Factors:".to_owned(), count.to_string()),
        };
        writer.order(&label, &rest);
    }
    writer.finish()
}

fn unit_label(name: &str) -> String {
    let is_name = |label: Pair<Rule>| label.as_rule() == Rule::unit && unquote(name) == name;
    print_label(name, !subject(name).is_some_and(is_name))
}

fn side_label(empire: Option<&String>, word: &str) -> String {
    match empire {
        Some(empire) => format!("{} {}:", print_name(empire, &["to", "tell"]), word.to_lowercase()),
        None => format!("{word}:"),
    }
}

fn losses(harm: &Harm) -> String {
    // A count goes first, so that `2 thrust` cannot be taken for what is left.
    let item = |(part, count): (Part, u32)| match (part, count) {
        (Part::Drive | Part::Armour, _) | (_, 2..) => format!("{count} {part}"),
        _ => part.to_string(),
    };
    let figure = |count: u32, what: &str| (count > 0).then(|| format!("{count} {what}"));
    let fate = match harm.fate {
        Fate::Stayed => None,
        Fate::Left => Some("left"),
        Fate::Destroyed => Some("destroyed"),
        Fate::Exploded => Some("exploded"),
    };
    let items: Vec<_> = (figure(harm.hull, "hull").into_iter())
        .chain(figure(harm.points, "points"))
        .chain(harm.parts.iter().map(item))
        .chain(harm.rigged.iter().map(|rigged| format!("rigged {}", item(rigged))))
        .chain(harm.fighters.iter().map(Flight::to_string))
        .chain(fate.map(str::to_owned))
        .chain(figure(harm.inside, "inside"))
        .collect();
    if items.is_empty() { "ok".to_owned() } else { items.join(", ") }
}

/// The blank form: a line for all that the reader knows of, its own side first.
pub(super) fn blank(briefing: &Briefing) -> String {
    let mut form = Writer::form();
    let [attacker, defender] = &briefing.sides;
    form.comment(&format!("{} or {}", attacker.empire, defender.empire));
    form.order("Held by:", "");
    if let Some(town) = &briefing.town {
        form.comment("City tiles turned to rubble");
        form.order("Rubble:", "");
        if town.nuclear {
            form.comment("Ortillery and cruise missiles that burst");
            form.order("Missiles:", "");
            form.comment("Combat factors fired by both sides, without lasers, AP and the barrages that Admiralty rolled");
            form.order("Factors:", "");
        }
    } else {
        form.blank();
        form.comment(
            "After a unit write ok, destroyed, or what it LOST here, like: 1 armour, 3 hull, \
             2 thrust, beam 2, rigged PDS, salvo load, 2 fighters. Others is every unit left blank.",
        );
    }
    let mut sides = [attacker, defender];
    sides.sort_by_key(|side| !side.known);
    for side in sides {
        form.blank();
        let is_reader = briefing.reader.as_ref() == Some(&side.empire);
        form.comment(&match (is_reader, side.known) {
            (true, _) => "Your side".to_owned(),
            (_, true) => side.empire.clone(),
            _ => format!("{}, if you report them too", side.empire),
        });
        let empire = Some(&side.empire).filter(|_| !is_reader);
        let label = |name: &str| match empire {
            Some(empire) => unit_label(&format!("{empire} {name}")),
            None => unit_label(name),
        };
        match briefing.town {
            Some(_) => on_the_ground(&mut form, side, &side_label(empire, "Survivors"), label),
            None => in_space(&mut form, side, &side_label(empire, "Others"), label),
        }
    }
    form.finish()
}

fn in_space(form: &mut Writer, side: &Side, others: &str, label: impl Fn(&str) -> String) {
    if side.ships.iter().any(|ship| !ship.towed.is_empty()) {
        form.comment("A tug whose reactor blew is exploded.");
    }
    if side.ships.iter().any(|ship| ship.inside.is_some()) {
        form.comment(
            "For hits on the ship in a dock, before doubling, write like: destroyed, 2 inside.",
        );
    }
    side.contacts.iter().for_each(|unit| form.order(&label(&unit.name), ""));
    form.order(others, "");
}

fn on_the_ground(form: &mut Writer, side: &Side, survivors: &str, label: impl Fn(&str) -> String) {
    match &side.army {
        Some(army) => {
            form.comment(&format!("Write all, none, or what is LEFT of: {}", army.muster))
        }
        None => form.comment("Write all, none, or what is LEFT, like: 4 squads, 1 GEV"),
    }
    form.order(survivors, "");
    if !side.ships.is_empty() {
        form.comment("If hit: destroyed, or what it LOST, like: 5 points, 1 thrust, PDS");
    }
    side.ships.iter().for_each(|ship| form.order(&label(&ship.name), ""));
    let orbit = side.army.iter().flat_map(|army| &army.orbit).map(|(_, ship)| ship);
    for ship in orbit.filter(|ship| side.ships.iter().all(|lander| lander.name != ship.name)) {
        let rounds = [Part::OrtilleryRound, Part::OrtilleryRack];
        if let Some(round) = rounds.into_iter().find(|&round| ship.ammunition.get(round) > 0) {
            form.comment(&format!("What it fired, like: 1 {round}"));
            form.order(&label(&ship.name), "");
        }
    }
}
