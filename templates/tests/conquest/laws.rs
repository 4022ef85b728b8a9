//! The checker is the resolver.

use std::cmp::Reverse;

use admiralty_rules::conquest::{Conquest, What};
use admiralty_rules::{Line, RuleSet};

use crate::Played;
use crate::campaign::{self, each_filing};
use crate::random::{BRAWLS, WAR, autopilot, steps};

#[test]
fn the_campaigns_reach_every_corner_of_the_rules() {
    let events = steps(1).flat_map(|step| &step.played.events);
    let all: String = events.map(|event| serde_json::to_string(event).unwrap()).collect();
    let wanted = "deployed designed delivered mustered factory_ready settled researched surveyed \
        engaged retreated scanned_planet scanned_fleet space city conquered garrisoned withdrew \
        exploring scrapped prefab repair convert growth fighters fallout failed alliance game_over";
    let missed: Vec<_> =
        wanted.split(' ').filter(|it| !all.contains(&format!("\"{it}\""))).collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn what_was_accepted_is_accepted_again_from_its_print() {
    each_filing(steps(5), campaign::assert_accepted_again_from_print);
}

#[test]
fn a_turn_does_what_the_receipt_accepted_and_nothing_else() {
    steps(7).for_each(campaign::assert_turn_follows_receipt);
}

#[test]
fn the_order_of_the_sections_changes_nothing() {
    for step in steps(7).step_by(2) {
        let mut backwards = step.filings.clone();
        backwards.values_mut().for_each(|orders| orders.sort_by_key(|it| Reverse(it.section())));
        let [one, other] = [&step.filings, &backwards].map(|it| Played::new(&step.before, it));
        assert!(one.events == other.events && one.state == other.state, "{}", step.label);
    }
}

#[test]
fn a_forecast_comes_true() {
    let mut voyages = 0;
    each_filing(steps(3).filter(|step| step.before.turn.number() > 0), |step, view, checked| {
        let told = step.played.events.iter().filter(|event| event.is_seen_by(view.seat));
        let told: Vec<_> = told.map(|event| &event.what).collect();
        let is_certain = |it: &&What| matches!(it, What::Bought { .. } | What::Loaded { .. });
        let foretold: Vec<_> = checked.forecast.events.iter().filter(is_certain).collect();
        let done: Vec<_> = told.iter().copied().filter(is_certain).collect();
        assert_eq!(foretold, done, "{}", step.label);
        for voyage in &checked.forecast.voyages {
            let ends = told.iter().find_map(|event| match event {
                What::Moved { fleet, path, stopped, .. } if *fleet == voyage.fleet => {
                    Some(if *stopped { voyage.ends } else { *path.last()? })
                }
                _ => None,
            });
            assert_eq!(ends, Some(voyage.ends), "{}: {voyage:?}", step.label);
            voyages += 1;
        }
    });
    assert!(voyages > 200, "{voyages}");
}

#[test]
fn an_autopilot_is_never_refused() {
    each_filing(WAR.iter(), |step, _, checked| assert_eq!(checked.refused, [], "{}", step.label));
    each_filing(BRAWLS.iter(), |step, view, _| {
        let checked = Conquest::check(view, &Line::numbered(autopilot(view)));
        assert_eq!(checked.refused, [], "{}", step.label);
    });
}

#[test]
fn states_and_events_are_stored_without_loss() {
    steps(5).step_by(2).for_each(campaign::assert_stored_without_loss);
}

#[test]
fn a_form_fits_64_columns_and_holds_only_what_was_filled_in() {
    each_filing(steps(5).step_by(2), |_, view, checked| {
        campaign::assert_form_holds_what_was_filled_in(view, &checked);
    });
}
