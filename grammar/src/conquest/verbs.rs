//! Reads the lines that open with a verb.

use admiralty_rules::conquest::{Design, Fighter, Goods, Order, Part, Repeat, Site, Unit};
use pest::iterators::Pair;

use super::goods::{goods, quantity, site, track, troops, units};
use super::{Rule, directions};
use crate::forms::text::{excerpt, sentence, told, unquote};
use crate::forms::tree::Node;

/// The most orders that the counts in one line may stand for.
const MOST_ORDERS: usize = 99;

pub(super) fn orders(line: &Pair<Rule>) -> Result<Vec<Order>, String> {
    let (items, at) = (items(line)?, line.name(Rule::whole));
    let each = |order: &dyn Fn(String) -> Order| Ok(items.iter().cloned().map(order).collect());
    let whole = line.needed(Rule::whole);
    let city = || site(line)?.ok_or_else(|| "Name the planet.".to_owned());
    let order = match line.as_rule() {
        Rule::design => {
            let drawing = line.child(Rule::drawing).ok_or("Give the design's parts.")?;
            design(line.needed(Rule::design_name), &drawing)?
        }
        Rule::build | Rule::prefab | Rule::recruit | Rule::factory | Rule::fighters => {
            return purchases(line);
        }
        Rule::industry => {
            let works = |it: Pair<Rule>| {
                Ok(Order::Industry { count: quantity(&it)?, at: it.name(Rule::whole) })
            };
            return line.all(Rule::works).map(works).collect();
        }
        Rule::assemble => return each(&|module| Order::Assemble { module, at: at.clone() }),
        Rule::repair => return each(&|ship| Order::Repair { ship, at: at.clone() }),
        Rule::convert => {
            let design = || line.needed(Rule::ware);
            return each(&|ship| Order::Convert { ship, design: design(), at: at.clone() });
        }
        Rule::rearm => return each(&|ship| Order::Rearm { ship }),
        Rule::scrap => return each(&|ship| Order::Scrap { ship }),
        Rule::grow => return each(&|ship| Order::Grow { ship, repeat: repeat(line) }),
        Rule::disband => Order::Disband { troops: troops(line)?, at: site(line)? },
        Rule::research => {
            let step = |it: String| Ok(Order::Research { track: track(&it)?, from: items.clone() });
            bounded(line.all(Rule::track).count())?;
            return line.names(Rule::track).into_iter().map(step).collect();
        }
        Rule::fleet => Order::Fleet { name: whole, ships: items },
        Rule::place => Order::Place { ships: items, at: whole },
        Rule::load => return directions::loads(&items, line),
        Rule::unload => return directions::unloads(&items, line),
        Rule::tow => {
            let tow = |goods: Goods| Order::Tow { goods, by: whole.clone() };
            return Ok(goods(line)?.into_iter().map(tow).collect());
        }
        Rule::salvage => {
            let ogre = line.name(Rule::ware).filter(|it| !it.eq_ignore_ascii_case("ogre"));
            Order::Salvage { ogre: ogre.as_deref().map(told).transpose()?, by: whole }
        }
        Rule::deploy => Order::Deploy { troops: troops(line)?, at: city()? },
        Rule::land => Order::Land { troops: troops(line)?, at: city()? },
        Rule::march => Order::March { troops: troops(line)?, to: city()? },
        Rule::garrison => Order::Garrison { at: city()?, squads: quantity(line)? },
        Rule::bombard => Order::Bombard { at: city()? },
        Rule::orbit => {
            let position = line.number_in(Rule::position, Rule::count)?.unwrap_or(0);
            Order::Orbit { ships: items, position }
        }
        Rule::hold_line => return each(&|fleet| Order::Hold { fleet }),
        Rule::explore_line => return each(&|fleet| Order::Explore { fleet }),
        Rule::scan_line => Order::Scan { fleet: whole, target: directions::target(line) },
        Rule::breakoff_line => {
            let percent = line.number(Rule::count)?.unwrap_or(0);
            Order::Breakoff { fleet: line.name(Rule::timid), percent }
        }
        Rule::develop => {
            let keep = line.number_in(Rule::keep, Rule::count)?.unwrap_or(0);
            let keep = (!line.has(Rule::cease)).then_some(keep);
            if !line.has(Rule::all) {
                return each(&|planet| Order::Develop { planet: Some(planet), keep });
            }
            Order::Develop { planet: None, keep }
        }
        Rule::battles => Order::Battles { auto: line.has(Rule::auto) },
        Rule::ally => return each(&|empire| Order::Ally { empire }),
        Rule::unally => return each(&|empire| Order::Unally { empire }),
        _ => {
            let clauses = line.child(Rule::directions).ok_or("Say what the fleet is to do.")?;
            return directions::orders(line.name(Rule::subject).as_deref(), &clauses);
        }
    };
    Ok(vec![order])
}

/// The names in a list, in which `Scout 1 to 4` stands for four.
pub(super) fn items(list: &Pair<Rule>) -> Result<Vec<String>, String> {
    let mut names: Vec<String> = Vec::new();
    for part in list.clone().into_inner() {
        match part.as_rule() {
            Rule::item => names.push(unquote(part.as_str())),
            Rule::last => {
                let first = names.last().cloned().unwrap_or_default();
                let stem = first.trim_end_matches(|c: char| c.is_ascii_digit());
                let ends = first[stem.len()..]
                    .parse::<usize>()
                    .ok()
                    .zip(part.as_str().parse::<usize>().ok());
                let Some((from, to)) = ends.filter(|(from, to)| from < to) else {
                    return Err(
                        "A run of ships goes from a lower number to a higher, like: Scout 1 to 4"
                            .to_owned(),
                    );
                };
                bounded(names.len().saturating_add(to - from))?;
                names.extend((from + 1..=to).map(|number| format!("{stem}{number}")));
            }
            _ => {}
        }
    }
    Ok(names)
}

pub(super) fn bounded(orders: usize) -> Result<(), String> {
    match orders {
        ..=MOST_ORDERS => Ok(()),
        _ => Err(format!("One line may order {MOST_ORDERS} things at most. Use several.")),
    }
}

fn repeat(line: &Pair<Rule>) -> Repeat {
    match (line.has(Rule::always), line.has(Rule::cease)) {
        (true, _) => Repeat::Always,
        (_, true) => Repeat::Stop,
        _ => Repeat::Once,
    }
}

pub(super) fn design(name: String, drawing: &Pair<Rule>) -> Result<Order, String> {
    let once = |rule, word| match drawing.all(rule).count() {
        ..=1 => drawing.number_in(rule, Rule::count),
        _ => Err(format!("This design gives its {word} twice. Keep one.")),
    };
    let (Some(mass), Some(hull)) = (once(Rule::mass, "mass")?, once(Rule::hull, "hull")?) else {
        return Err("A design needs its mass and its hull boxes, like: mass 20, hull 6".to_owned());
    };
    let drive = (Part::Drive, once(Rule::thrust, "thrust")?.unwrap_or(0));
    let parts = drawing.all(Rule::part).map(|it| Part::read_counted(it.as_str()).map_err(sentence));
    let parts = parts.chain([Ok(drive)]).collect::<Result<_, _>>()?;
    Ok(Order::Design(Design::new(name, mass, hull, parts)))
}

/// Reads a list of things to buy. A place is also that of the things before it that have none.
fn purchases(line: &Pair<Rule>) -> Result<Vec<Order>, String> {
    let (mut orders, mut at) = (Vec::new(), None);
    for purchase in line.all(Rule::purchase).collect::<Vec<_>>().iter().rev() {
        at = site(purchase)?.or(at);
        let (order, times) = bought(line.as_rule(), purchase, at.clone())?;
        bounded(orders.len().saturating_add(times as usize))?;
        orders.extend(std::iter::repeat_n(order, times as usize));
    }
    orders.reverse();
    Ok(orders)
}

/// The verb that `Build` or `Buy` stands for before these words, if they are no design.
pub(super) fn implied(ware: &str) -> Option<Rule> {
    match ware.rsplit(' ').next().unwrap_or_default().to_lowercase().as_str() {
        "industry" if !ware.contains(' ') => Some(Rule::industry),
        "fighter" | "fighters" | "interceptor" | "interceptors" => {
            ware.parse::<Fighter>().is_ok().then_some(Rule::fighters)
        }
        _ => ware.parse::<Unit>().is_ok().then_some(Rule::recruit),
    }
}

/// The order for one thing in a list, and how many times it is given.
fn bought(verb: Rule, purchase: &Pair<Rule>, at: Option<Site>) -> Result<(Order, u32), String> {
    let count = quantity(purchase)?;
    let typed = purchase.child(Rule::ware).map_or("", |ware| ware.as_str());
    // As in `Scout x2`.
    let times = typed.rsplit_once(" x").and_then(|(ware, n)| Some((ware, Some(n.parse().ok()?))));
    let (typed, count) =
        times.filter(|&(_, n)| count.is_none() && n != Some(0)).unwrap_or((typed, count));
    let ware = unquote(typed);
    let name = purchase.name(Rule::new_name).or_else(|| purchase.name(Rule::whole));
    let verb =
        if verb == Rule::build && ware == typed { implied(typed).unwrap_or(verb) } else { verb };
    let is_hull = [Rule::build, Rule::prefab].contains(&verb);
    if typed.is_empty() && verb != Rule::fighters {
        return Err("Say what to buy, after the number.".to_owned());
    }
    if name.is_some() && !is_hull {
        return Err(format!("Only ships, stations and docks have names, not {}.", excerpt(typed)));
    }
    if name.is_some() && count > Some(1) {
        return Err("Several ships cannot share a name. Leave the name out, or list each ship, \
                    like: Build: Scout \"Ant\", Scout \"Bee\""
            .to_owned());
    }
    Ok(match verb {
        Rule::build => (Order::Build { design: ware, name, at }, count.unwrap_or(1)),
        Rule::prefab => (Order::Prefab { design: ware, name, at }, count.unwrap_or(1)),
        Rule::factory => (Order::Factory { ogre: told(&ware)?, at }, count.unwrap_or(1)),
        Rule::industry => (Order::Industry { count, at: at.map(|site| site.name) }, 1),
        Rule::fighters => {
            let count = count.ok_or("Say how many fighters, like: 6 fast medium attack")?;
            (Order::Fighters { count, kind: told(&ware)?, at }, 1)
        }
        _ => {
            let (unit, count) = units(count, &ware)?;
            (Order::Recruit { count, unit, at }, 1)
        }
    })
}
