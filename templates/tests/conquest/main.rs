//! The conquest campaign, from the text of a form to the mail about its turn.

#![cfg(test)]
#![recursion_limit = "512"]

mod battles;
mod bulletin;
#[path = "../common/campaign.rs"]
mod campaign;
#[path = "../common/mod.rs"]
mod common;
mod conservation;
mod fog;
mod laws;
mod random;
mod reports;
#[path = "../press/samples.rs"]
mod samples;

use std::sync::LazyLock;

use admiralty_rules::conquest::Conquest;
use admiralty_templates::Press;

type Played = common::Played<Conquest>;
type Step = campaign::Step<Conquest>;

fn press() -> &'static Press {
    static PRESS: LazyLock<Press> = LazyLock::new(common::press);
    &PRESS
}
