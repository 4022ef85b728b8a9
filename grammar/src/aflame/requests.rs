//! Trade talks (A38) and the referee's amendments.

use admiralty_rules::Adjust;
use admiralty_rules::aflame::{Amendment, OfferName, Request, Terms, UnitChange};
use pest::iterators::Pair;

use super::orders::tier;
use super::{Rule, parse};
use crate::forms::text::{brief, joined_name, request_parts};
use crate::forms::tree::Node;

/// The longest request in bytes. The grammar looks for the change behind every word.
const LONGEST: usize = 1000;

const OFFER: &str = "This offer cannot be read. Write both halves, either of which may be \
                     \"nothing\", like: Offer: Gorn give Hood, promise \"peace\" get 120 cp";
const AMEND: &str = "This amendment cannot be read. After an empire write treasury +10, vp +10 or \
                     add CA \"name\" at system. After an empire and a unit write fit, frame, adrift, \
                     destroyed or at system. After a system write owner and an empire, tier core, \
                     or banish.";

/// Reads a request line, if its verb is one of this rule set's.
pub(super) fn read(line: &str) -> Option<Result<Request, String>> {
    let (label, rest) = request_parts(line);
    // In `Offer to Gorn: give ...` the label holds more than the verb.
    let (verb, rest) = match label.split_once(' ') {
        Some((verb, more)) => (verb, format!("{more} {rest}")),
        None => (label.as_str(), rest),
    };
    let reader: fn(&str) -> Result<Request, String> = match verb.to_lowercase().as_str() {
        "offer" => offer,
        "accept" => |text| answer("Accept", text).map(Request::Accept),
        "cancel" | "decline" => |text| answer("Cancel", text).map(Request::Cancel),
        "amend" => |text| amendment(text).map(Request::Amend),
        _ => return None,
    };
    Some(brief(rest.trim(), LONGEST).and_then(reader))
}

fn offer(text: &str) -> Result<Request, String> {
    let offer = parse(Rule::offer_line, text).ok_or(OFFER)?;
    let half = |rule| terms(&offer.child(rule).ok_or(OFFER)?);
    Ok(Request::Offer {
        to: offer.needed(Rule::partner),
        give: half(Rule::give)?,
        get: half(Rule::get)?,
    })
}

fn terms(half: &Pair<Rule>) -> Result<Terms, String> {
    let sums: Vec<_> = half.all(Rule::points).collect();
    let points = match sums.as_slice() {
        [] => 0,
        [sum] => sum.number(Rule::count)?.unwrap_or(0),
        _ => return Err("Give one sum in each half, in plain digits, like 1200 cp.".to_owned()),
    };
    let mut terms = Terms::default();
    (terms.points, terms.names) = (points, half.names(Rule::possession));
    terms.promises = half.names(Rule::promise);
    Ok(terms)
}

fn answer(verb: &str, text: &str) -> Result<OfferName, String> {
    let usage = || format!("Name the other empire and the offer's number, like: {verb}: Gorn 1");
    let answer = parse(Rule::answer_line, text).ok_or_else(usage)?;
    let number = answer.number(Rule::count)?.ok_or_else(usage)?;
    Ok(OfferName { empire: answer.name(Rule::party), number })
}

fn amendment(text: &str) -> Result<Amendment, String> {
    let line = parse(Rule::amend_line, text).ok_or(AMEND)?;
    let (parts, changes): (Vec<_>, Vec<_>) =
        line.into_inner().partition(|pair| pair.as_rule() == Rule::part);
    let subject = joined_name(parts.iter().map(|part| part.as_str()));
    let change = changes.first().ok_or(AMEND)?;
    let unit = |change| Amendment::Unit { subject: subject.clone(), change };
    Ok(match change.as_rule() {
        Rule::treasury => Amendment::Treasury { empire: subject, change: adjust(change)? },
        Rule::score => Amendment::VictoryPoints { empire: subject, change: adjust(change)? },
        Rule::add => Amendment::Add {
            empire: subject,
            hull: change.needed(Rule::hull),
            name: change.name(Rule::new_name),
            command: change.has(Rule::refit),
            at: change.name(Rule::place),
        },
        Rule::owner => Amendment::Owner { system: subject, empire: change.needed(Rule::whole) },
        Rule::new_tier => Amendment::Tier { system: subject, tier: tier(change) },
        Rule::banish => Amendment::Banish { system: subject },
        Rule::fit => unit(UnitChange::Fit),
        Rule::frame => unit(UnitChange::Frame),
        Rule::adrift => unit(UnitChange::Adrift),
        Rule::destroyed => unit(UnitChange::Destroyed),
        Rule::moved => unit(UnitChange::At(change.needed(Rule::whole))),
        _ => return Err(AMEND.to_owned()),
    })
}

fn adjust(change: &Pair<Rule>) -> Result<Adjust, String> {
    let by = change.child(Rule::adjust).ok_or(AMEND)?;
    by.adjustment(Rule::plus, Rule::minus, Rule::amount)
}
