//! Plays a seat from its view alone (docs/games/frontline/autopilot.md).
//!
//! It remembers nothing between turns: each turn it sorts its ships into groups by what they are
//! fit for, finds each group a destination, and spends what it can.

mod alliances;
mod attacks;
mod budget;
mod defences;
mod economy;
mod garrisons;
mod groups;
mod guard;
mod intel;
mod mission;
mod objectives;
mod operations;
mod outfitting;
mod scales;
mod scouting;
mod shipyard;
mod strength;
mod tactics;
#[cfg(test)]
pub(super) mod tests;
mod threats;
mod upgrades;
mod whereabouts;

use self::intel::Intel;
use super::{Choice, FrontLine, Order, View};
use crate::{Dice, Line, RuleSet, Skill};

/// Its orders, as `check` understands them. Any that `check` would refuse are left out.
pub(super) fn orders(view: &View, skill: Skill, dice: &mut Dice) -> Vec<Order> {
    let checked = FrontLine::check(view, &Line::numbered(draft(view, skill, dice)));
    checked.accepted.into_iter().map(|line| line.value).collect()
}

fn draft(view: &View, skill: Skill, dice: &mut Dice) -> Vec<Order> {
    // On a set-up turn the ships have been dealt into legal fleets already.
    if view.turn.number() == 0 {
        return vec![standing_orders(Vec::new())];
    }
    let intel = Intel::new(view, skill);
    let upgrade = upgrades::upgrade(view);
    let builder = upgrade.as_ref().and_then(|upgrade| upgrade.tug);
    let (groups, missions) = operations::plan(&intel, builder, dice);
    let mut orders = economy::orders(&intel, &groups, &missions, upgrade);
    orders.extend(groups.iter().filter_map(|group| group.fleet_order()));
    orders.extend(
        groups.iter().zip(&missions).filter_map(|(group, mission)| mission.plot(view, group)),
    );
    let mut choices = alliances::declarations(&intel);
    if skill == Skill::Strong {
        choices.extend(tactics::choices(&intel, &groups, &missions, dice));
    }
    orders.push(standing_orders(choices));
    orders.extend(
        groups.iter().zip(&missions).filter_map(|(group, mission)| mission.standing(view, group)),
    );
    orders
}

/// It defends under the guns of its bases, and no fleet is drawn off its post by reacting.
fn standing_orders(others: Vec<Choice>) -> Order {
    let usual = [Choice::Defaults, Choice::Leash(0), Choice::OfferApproach(false)];
    Order::Standing { fleet: None, choices: usual.into_iter().chain(others).collect() }
}
