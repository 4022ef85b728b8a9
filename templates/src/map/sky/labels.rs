//! The stars' names, each set where it covers least. A place depends on the stars alone, so a
//! name stays put for the whole campaign.

use std::collections::{BTreeMap, BTreeSet};

use admiralty_rules::Hex;

use super::{MARGIN, Sheet, TEXT, WIDTH};
use crate::map::figure::{Anchor, Colour, Layer, Point, Type};
use crate::map::stamp::{shortened, width};

/// Where each star's two lines go.
pub(super) type Places = BTreeMap<Hex, Plot>;

/// A rectangle, by its centre and half its size.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    centre: Point,
    half: Point,
}

impl Plot {
    fn overlap(self, other: Self) -> i32 {
        let along = |apart: i32, one: i32, other: i32| {
            (one + other - apart.abs()).clamp(0, 2 * one.min(other))
        };
        along(self.centre.0 - other.centre.0, self.half.0, other.half.0)
            * along(self.centre.1 - other.centre.1, self.half.1, other.half.1)
    }
}

/// Type grows more slowly than the hexes do, which leaves a close-up less crowded.
fn faces(sheet: &Sheet) -> (Type, Type) {
    let size = 7 + sheet.scaled(11);
    (Type { size, bold: true }, Type { size: size * 4 / 5, bold: false })
}

pub(super) fn place(sheet: &Sheet) -> Places {
    let (large, small) = faces(sheet);
    // A star's own room takes in the first token beside it.
    let room = |hex| Plot {
        centre: sheet.beside(hex, (5, 0)),
        half: (sheet.scaled(29), sheet.scaled(19)),
    };
    let mut taken: Vec<Plot> = sheet.stars().map(|(hex, _)| room(hex)).collect();
    let mut places = Places::new();
    for (hex, star) in sheet.stars() {
        let wide = width(&star.name, large).max(width("FF20 yellow", small)).min(8 * large.size);
        let half = (wide / 2 + 2, (large.size + small.size) / 2 + 1);
        let (x, y) = sheet.centre(hex);
        let (aside, clear) = (half.0 + sheet.scaled(25), half.1 + sheet.scaled(20));
        let shift = half.0 * 2 / 3;
        let choices = [0, -shift, shift].into_iter().flat_map(|by| [(by, clear), (by, -clear)]);
        let choices = choices.chain([(-aside, 0), (aside + sheet.scaled(10), 0)]);
        let plots = choices.map(|(across, down)| {
            let x = (x + across).min(WIDTH - MARGIN - half.0).max(MARGIN + half.0);
            Plot { centre: (x, y + down), half }
        });
        let cost = |plot: &Plot| {
            let off =
                plot.centre.1 - half.1 < sheet.top + TEXT || plot.centre.1 + half.1 > sheet.bottom;
            (off, taken.iter().map(|&other| plot.overlap(other)).sum::<i32>())
        };
        if let Some(best) = plots.min_by_key(cost) {
            taken.push(best);
            places.insert(hex, best);
        }
    }
    places
}

/// The hexes whose own names a star or its label would hide.
pub(super) fn covered(sheet: &Sheet, places: &Places) -> BTreeSet<Hex> {
    let half = (sheet.scaled(13), sheet.scaled(6));
    let mut covered = BTreeSet::new();
    for (&star, plot) in places {
        let near = (-4..=4).flat_map(|across| (-2..=2).map(move |down| (across, down)));
        let near = near.filter_map(|(x, y)| Hex::new(star.column() + x, star.row() + y));
        covered
            .extend(near.filter(|&it| plot.overlap(Plot { centre: sheet.centre(it), half }) > 0));
        covered.insert(star);
    }
    covered
}

pub(super) fn names(sheet: &Sheet, places: &Places) -> Layer {
    let (large, small) = faces(sheet);
    let mut layer = Layer::default();
    for ((_, star), plot) in sheet.stars().zip(places.values()) {
        let name = shortened(&star.name, large, 2 * plot.half.0);
        let at = (plot.centre.0, plot.centre.1 - small.size / 2);
        layer.write(&name, large, Anchor::Middle, at, Colour::WHITE);
    }
    layer
}

pub(super) fn notes(sheet: &Sheet, places: &Places) -> Layer {
    let (large, small) = faces(sheet);
    let mut layer = Layer::default();
    for ((hex, star), plot) in sheet.stars().zip(places.values()) {
        let note = shortened(&format!("{} {}", sheet.name(hex), star.note), small, 9 * small.size);
        let ink = if star.surveyed { Colour::WHITE } else { Colour::NUMBER };
        let at = (plot.centre.0, plot.centre.1 + large.size / 2);
        layer.write(&note, small, Anchor::Middle, at, ink);
    }
    layer
}
