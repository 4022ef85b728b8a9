//! The hulls and goods of one game: the built-in ones, and the group's own over them (R9).

use serde::{Deserialize, Serialize};

use super::{Craft, Good, GoodKind, Goods, Hull, Unit, is_default};
use crate::Exact;

/// The hulls and goods of one game. Only the group's own are stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Catalogue {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hulls: Vec<Hull>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) goods: Vec<Good>,
}

impl Catalogue {
    /// The good of exactly this name.
    pub fn good(&self, name: &str) -> Option<&Good> {
        self.goods.iter().find(|good| good.name == name)
    }

    /// The entries of `goods`, each with its count.
    pub fn each<'a>(&'a self, goods: &'a Goods) -> impl Iterator<Item = (&'a Good, u32)> {
        goods.iter().filter_map(|(name, count)| Some((self.good(name)?, count)))
    }

    /// The list BPV of the `goods` whose kind is `wanted`.
    pub(crate) fn worth(&self, goods: &Goods, wanted: impl Fn(GoodKind) -> bool) -> Exact {
        let goods = self.each(goods).filter(|(good, _)| wanted(good.kind));
        goods.map(|(good, count)| good.bpv * count.into()).sum()
    }

    /// The craft aboard `unit`.
    pub fn craft(&self, unit: &Unit) -> Craft {
        let one = |(good, count): (&Good, u32)| match good.kind {
            GoodKind::Fighter => Craft { fighters: count, ..Craft::default() },
            GoodKind::HeavyFighter | GoodKind::Bomber => Craft { heavy: count, ..Craft::default() },
            kind if kind.is_pf() => Craft { pfs: count, ..Craft::default() },
            _ => Craft::default(),
        };
        self.each(&unit.aboard).map(one).sum()
    }

    /// The combat BPV of `unit` with its craft, pods and modules, but not its stores or web.
    pub fn combat_bpv(&self, unit: &Unit) -> Exact {
        unit.hull.combat_bpv + self.worth(&unit.aboard, |kind| !kind.is_store())
    }

    /// The cargo boxes of `unit`, with its pods.
    pub fn cargo_boxes(&self, unit: &Unit) -> u32 {
        self.boxes(unit, unit.hull.cargo, |good| good.cargo)
    }

    /// The hull's `own` boxes of some sort, and those that its pods or modules add.
    pub(crate) fn boxes(&self, unit: &Unit, own: u32, added: impl Fn(&Good) -> u32) -> u32 {
        let added = self.each(&unit.aboard).map(|(good, count)| added(good).saturating_mul(count));
        added.fold(own, u32::saturating_add)
    }
}
