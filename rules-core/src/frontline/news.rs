//! What reaches the bulletin (docs/frontline-battles.md, "The bulletin").

mod item;
mod record;
#[cfg(test)]
mod tests;

pub use item::{Harm, Item, Region, Size, Weight};
pub use record::PublicRecord;
pub(super) use record::public_record;

use crate::leak::{Leak, Mill, Whisper};
use crate::{Dice, News};

const MOST_RUMOURS: usize = 6;

pub(super) fn news(record: &PublicRecord, dice: &mut Dice) -> News<Item> {
    let whisper = |item: &Item| Whisper { item: item.clone(), leaks_on: leaks_on(item) };
    let whispers: Vec<_> = record.secret.iter().map(whisper).collect();
    // Nobody believes that an empire which has just fallen is laying down ships.
    let credible = |told: &Item| {
        let fallen =
            |fact: &Item| matches!(fact, Item::Eliminated { empire } if told.names(empire));
        matches!(told, Item::Assault { .. } | Item::Battle { .. })
            || !record.public.iter().any(fallen)
    };
    let mill =
        Mill { empires: &record.empires, most: MOST_RUMOURS, credible: &credible, invent: &invent };
    News { public: record.public.clone(), rumours: mill.rumours(&whispers, dice) }
}

/// The leak table: the highest face of a die on which each kind of secret gets out.
fn leaks_on(item: &Item) -> u32 {
    match item {
        Item::Assault { .. } => 5,
        Item::Battle { .. } => 4,
        Item::Rout { .. } | Item::ShipLost { .. } | Item::Mutiny { .. } | Item::Rift { .. } => 3,
        Item::Pact { .. } | Item::BaseBuilt { .. } | Item::Launch { .. } => 2,
        Item::Shortage { .. } | Item::Movement { .. } => 2,
        Item::KeelLaid { .. } | Item::Cripples { .. } | Item::Arming { .. } => 1,
        Item::WarOver { .. }
        | Item::Eliminated { .. }
        | Item::BaseFell { .. }
        | Item::EndNear { .. }
        | Item::NewYear { .. } => 0,
    }
}

fn invent(empire: &str, dice: &mut Dice) -> Option<Item> {
    let empire = || Some(empire.to_owned());
    let tales = [
        Item::Movement { empire: empire(), size: Size::Fleet },
        Item::Shortage { empire: empire(), size: Size::Squadron },
        Item::KeelLaid { empire: empire(), weight: Weight::Heavy },
        Item::Launch { empire: empire(), weight: Weight::Medium },
        Item::BaseBuilt { empire: empire(), weight: Weight::Light },
        Item::Arming { empire: empire() },
    ];
    dice.pick("invention", "news", &tales).cloned()
}
