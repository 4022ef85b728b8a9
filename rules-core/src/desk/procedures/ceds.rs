//! Replacing carrier escorts: conversions and borrowed ships (F18).

use super::*;
use crate::desk::state::Ledgers;

const STARBASE_POINTS: u32 = 3;
const CAPITAL_POINTS: u32 = 5;
const CAPITAL: &str = "capital";
/// The most starbases in one account.
const MOST_YARDS: usize = 40;
pub(in crate::desk) const CORRECTABLE: &[&str] = &["race", "base", "left", "ep", "turn"];

/// What one race's replacements in one turn have taken from the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::desk) struct Account {
    turn: u32,
    yards: Vec<Yard>,
    ep: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Yard {
    base: String,
    left: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::desk) struct Booking {
    /// The conversions at each base.
    made: Vec<(String, u32)>,
    ep: u32,
    account: Account,
}

fn points_of(base: &str) -> u32 {
    if names::key(base) == CAPITAL { CAPITAL_POINTS } else { STARBASE_POINTS }
}

impl Account {
    /// A base's line, which is opened when it is first named.
    fn yard(&mut self, base: &str) -> Result<&mut Yard> {
        let key = names::key(base);
        if self.yards.iter().all(|yard| names::key(&yard.base) != key)
            && self.yards.len() < MOST_YARDS
        {
            let base = if key == CAPITAL { CAPITAL } else { base };
            self.yards.push(Yard { base: base.to_owned(), left: points_of(base) });
        }
        let yard = self.yards.iter_mut().find(|yard| names::key(&yard.base) == key);
        yard.ok_or(Refusal::TooManyValues { fact: "starbases", most: MOST_YARDS })
    }
}

pub(in crate::desk) fn run(case: &mut Case) -> Result<Finding> {
    let facts = &mut case.facts;
    ensure(facts.has("conversions") || facts.has("borrowed"), missing("conversions"))?;
    let (race, turn) = (facts.need("race", AnyRace)?, facts.need("turn", TURN)?);
    let (conversions, mut bases) =
        (facts.or("conversions", FEW, "0")?, distinct(facts, "starbases")?);
    let places = OneOf(&[
        (Some(false), &["last", "yes"]),
        (Some(true), &["first"]),
        (None, &["no", "none"]),
    ]);
    if let Some(first) = facts.or("capital", places, "last")? {
        bases.insert(if first { 0 } else { bases.len() }, CAPITAL.to_owned());
    }
    let (borrowed, mothballed) =
        (facts.or("borrowed", FEW, "0")?, facts.or("mothballed", FEW, "0")?);
    ensure(mothballed <= borrowed, Refusal::Exceeds { fact: "mothballed", limit: "borrowed" })?;

    let account = case.ledgers.ceds.entry(race).or_default();
    ensure(turn >= account.turn, Refusal::CedsPast { turn: account.turn })?;
    if turn > account.turn {
        *account = Account { turn, ..Account::default() };
    }
    let (mut made, mut wanted) = (Vec::new(), conversions);
    for base in &bases {
        let yard = account.yard(base)?;
        let here = wanted.min(yard.left);
        (yard.left, wanted) = (yard.left - here, wanted - here);
        made.extend((here > 0).then(|| (yard.base.clone(), here)));
    }
    ensure(wanted == 0, Refusal::CedsExcess { conversions, room: conversions - wanted })?;
    let ep = borrowed - mothballed;
    account.ep = account.ep.saturating_add(ep);
    Ok(Finding::Ceds(Booking { made, ep, account: account.clone() }))
}

pub(in crate::desk) fn correct(facts: &mut Sheet, ledgers: &mut Ledgers) -> Result<()> {
    let race = facts.need("race", AnyRace)?;
    let account = ledgers.ceds.get_mut(&race).ok_or(Refusal::NoAccount { race: race.name() })?;
    let (ep, turn) = (facts.maybe("ep", POINTS)?, facts.maybe("turn", TURN)?);
    if facts.has("base") || facts.has("left") || ep.is_none() && turn.is_none() {
        facts.require(&["base", "left"])?;
        let base = facts.need("base", Name)?;
        account.yard(&base)?.left = facts.need("left", Count(0, points_of(&base)))?;
    }
    (account.ep, account.turn) = (ep.unwrap_or(account.ep), turn.unwrap_or(account.turn));
    Ok(())
}
