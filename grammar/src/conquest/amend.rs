//! The referee's amendments.

use admiralty_rules::Adjust;
use admiralty_rules::conquest::{Amendment, Figure, Request, ShipChange, Site};
use pest::iterators::Pair;

use super::goods::track;
use super::{Rule, parse};
use crate::forms::text::{brief, joined_name, request_parts, told};
use crate::forms::tree::Node;

/// The longest amendment in bytes. The grammar looks for the change behind every word.
const LONGEST: usize = 500;

const USAGE: &str = "This amendment cannot be read. After a planet write stock +10, pop 40, \
                     industry -5, tally 0, world T60, owner and an empire, or troops squad +5. \
                     After an empire write tech speed 3, or add Corvette \"name\" at star. After an \
                     empire and a ship write repaired, destroyed, hull 3 or at C5.";

/// Reads a request line, if it is an amendment.
pub(super) fn read(line: &str) -> Option<Result<Request, String>> {
    let (verb, rest) = request_parts(line);
    verb.eq_ignore_ascii_case("amend").then(|| amendment(&rest).map(Request::Amend))
}

fn amendment(text: &str) -> Result<Amendment, String> {
    let line = parse(Rule::amend_line, brief(text, LONGEST)?);
    let (words, changes): (Vec<_>, Vec<_>) =
        line.ok_or(USAGE)?.into_inner().partition(|pair| pair.as_rule() == Rule::token);
    let subject = joined_name(words.iter().map(|word| word.as_str()));
    let change = changes.first().ok_or(USAGE)?;
    let (whole, counted) = (change.name(Rule::whole), change.needed(Rule::counted));
    let ship = |change| Amendment::Ship { subject: subject.clone(), change };
    Ok(match change.as_rule() {
        Rule::figure => {
            Amendment::Planet { planet: subject, figure: figure(change), change: adjust(change)? }
        }
        Rule::world => {
            Amendment::World { planet: subject, world: told(&whole.unwrap_or_default())? }
        }
        Rule::owner => Amendment::Owner { planet: subject, empire: whole.unwrap_or_default() },
        Rule::forces => Amendment::Troops {
            at: Site { name: subject, city: change.number_in(Rule::city, Rule::count)? },
            unit: told(&counted)?,
            change: adjust(change)?,
        },
        Rule::technology => Amendment::Technology {
            empire: subject,
            track: track(&counted)?,
            change: adjust(change)?,
        },
        Rule::add => Amendment::Add {
            empire: subject,
            design: change.needed(Rule::ware),
            name: change.name(Rule::new_name),
            at: whole,
        },
        Rule::repaired => ship(ShipChange::Repaired),
        Rule::destroyed => ship(ShipChange::Destroyed),
        Rule::hull => ship(ShipChange::Hull(change.number(Rule::count)?.ok_or(USAGE)?)),
        Rule::moved => ship(ShipChange::At(whole.unwrap_or_default())),
        _ => return Err(USAGE.to_owned()),
    })
}

fn figure(change: &Pair<Rule>) -> Figure {
    let named =
        [(Rule::stock, Figure::Stock), (Rule::tally, Figure::Tally), (Rule::pop, Figure::Pop)];
    named.into_iter().find(|&(rule, _)| change.has(rule)).map_or(Figure::Industry, |(_, it)| it)
}

fn adjust(change: &Pair<Rule>) -> Result<Adjust, String> {
    let by = change.child(Rule::adjust).ok_or(USAGE)?;
    by.adjustment(Rule::plus, Rule::minus, Rule::amount)
}
