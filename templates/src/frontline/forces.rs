//! A seat's order of battle, yards and price list.

use std::cmp::Reverse;

use admiralty_rules::Turn;
use admiralty_rules::frontline::{FleetView, HullOffer, Project, Trait, Unit, View};
use serde_json::{Value, json};

/// Fleets with such names come first, in this order. The others follow by strength.
const NUMBERED: [&str; 4] = ["First ", "Second ", "Third ", "Fourth "];

pub(super) fn of(view: &View) -> Value {
    let bases = view.units.iter().filter(|unit| unit.fleet.is_none());
    let goods = view.goods.iter().map(|offer| json!([offer.good.name, offer.price]));
    let mut fleets: Vec<_> = view.fleets.iter().collect();
    fleets.sort_by_key(|fleet| {
        let rank = NUMBERED.iter().position(|number| fleet.name.starts_with(number));
        (rank.unwrap_or(NUMBERED.len()), Reverse(fleet.combat_bpv))
    });
    json!({
        "fleets": fleets.into_iter().map(|each| fleet(view, each)).collect::<Vec<_>>(),
        "bases": bases.map(unit).collect::<Vec<_>>(),
        "yards": view.yards,
        "projects": view.realm.projects.iter().map(|each| project(view, each)).collect::<Vec<_>>(),
        "treasury": view.realm.treasury,
        "inventory": view.realm.inventory,
        "hulls": view.hulls.iter().map(hull).collect::<Vec<_>>(),
        "goods": goods.collect::<Vec<_>>(),
        "kills": view.realm.kills.floor(),
        "offered": view.realm.declared.difference(&view.realm.allies).collect::<Vec<_>>(),
    })
}

fn fleet(view: &View, fleet: &FleetView) -> Value {
    let units = fleet.units.iter().filter_map(|&id| view.unit(id));
    json!({
        "name": fleet.name,
        "hex": fleet.hex,
        "bpv": fleet.combat_bpv.floor(),
        "supply": fleet.supply,
        "moves": fleet.moves,
        "units": units.map(unit).collect::<Vec<_>>(),
    })
}

fn unit(unit: &Unit) -> Value {
    json!({
        "name": unit.name,
        "hull": unit.hull.designation,
        "hex": unit.hex,
        "bpv": unit.hull.combat_bpv.floor(),
        "supply": unit.supply,
        "scout": unit.hull.has(Trait::Scout) && !unit.hull.is_fixed(),
        "owed": unit.crippled.map(|bill| bill.owed()),
        "damaged": unit.damage > 0,
        "refit": unit.refit.as_ref().map(|refit| json!({ "to": refit.to, "owed": refit.bill.owed() })),
        "aboard": unit.aboard,
        "short": unit.short,
        "cargo": unit.cargo,
        "fuel": unit.fuel.floor(),
        "web": unit.web,
    })
}

fn project(view: &View, project: &Project) -> Value {
    let resumes = project.from.max(view.turn).max(Turn::new(1)).number();
    json!({
        "name": project.name,
        "job": project.job,
        "hex": view.unit(project.site).map(|site| site.hex),
        "instalment": project.instalment(),
        "ready": resumes.saturating_add(project.turns.saturating_sub(project.done + 1)),
    })
}

fn hull(offer: &HullOffer) -> Value {
    json!({
        "hull": offer.hull.designation,
        "price": offer.price,
        "turns": offer.turns,
        "dock": offer.dock,
        "spaces": offer.spaces,
    })
}
