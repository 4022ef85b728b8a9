//! How secrets become rumours, in any rule set: they leak by a die, and may be told wrongly.

use crate::{Dice, Rumour};

/// An item of news that can be told wrongly. It is already blurred: it holds bands, not figures.
pub(crate) trait Leak: Clone + Ord {
    /// The same with its size, weight or harm one band off; unchanged if it has no band.
    fn exaggerated(&self) -> Self;

    /// Whether it names this empire.
    fn names(&self, empire: &str) -> bool;

    /// The same laid at another's door, or at that of forces unknown.
    fn blamed_on(&self, other: Option<&str>) -> Self;
}

/// Something that may leak.
pub(crate) struct Whisper<Item> {
    pub item: Item,
    /// The highest face of a die on which it gets out.
    pub leaks_on: u32,
}

/// A rule set's rumour mill.
pub(crate) struct Mill<'a, Item> {
    /// The empires that a rumour may name.
    pub empires: &'a [String],
    /// The most rumours that a bulletin carries.
    pub most: usize,
    /// Whether an item squares with what everyone knows to be true.
    pub credible: &'a dyn Fn(&Item) -> bool,
    /// Makes something up about an empire.
    pub invent: &'a dyn Fn(&str, &mut Dice) -> Option<Item>,
}

impl<Item: Leak> Mill<'_, Item> {
    /// Rolls for each whisper in turn, and then for an invention. Where there are too many, the
    /// first are kept; they come out sorted, so that their order says nothing of their truth.
    pub fn rumours(&self, whispers: &[Whisper<Item>], dice: &mut Dice) -> Vec<Rumour<Item>> {
        let mut rumours = Vec::new();
        for Whisper { item, leaks_on } in whispers {
            if dice.roll("leak", "news", 6) <= *leaks_on {
                rumours.push(Rumour { told: self.retell(item, dice), truth: Some(item.clone()) });
            }
        }
        if dice.roll("invention", "news", 6) == 6
            && let Some(empire) = dice.pick("invention", "news", self.empires)
            && let Some(told) = (self.invent)(empire, dice).filter(self.credible)
        {
            rumours.push(Rumour { told, truth: None });
        }
        // A tale that happens to match some fact is true, however it was arrived at.
        for rumour in &mut rumours {
            if whispers.iter().any(|whisper| whisper.item == rumour.told) {
                rumour.truth = Some(rumour.told.clone());
            }
        }
        let mut kept: Vec<Rumour<Item>> = Vec::new();
        for rumour in rumours {
            if kept.len() < self.most && kept.iter().all(|other| other.told != rumour.told) {
                kept.push(rumour);
            }
        }
        kept.sort_by(|a, b| a.told.cmp(&b.told));
        kept
    }

    fn retell(&self, item: &Item, dice: &mut Dice) -> Item {
        let told = match dice.roll("truth", "news", 6) {
            5 => item.exaggerated(),
            6 => {
                let others: Vec<_> = self.empires.iter().filter(|e| !item.names(e)).collect();
                item.blamed_on(dice.pick("blame", "news", &others).map(|empire| empire.as_str()))
            }
            _ => item.clone(),
        };
        if (self.credible)(&told) { told } else { item.clone() }
    }
}

/// The band above `band` in the rising list `bands`, or the one below if it is the top.
pub(crate) fn one_band_off<Band: Copy + PartialEq>(bands: &[Band], band: Band) -> Band {
    let above = bands.iter().skip_while(|&&other| other != band).nth(1);
    above.or(bands.iter().rev().nth(1)).copied().unwrap_or(band)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Who raided, and in what strength from 1 to 3.
    type Raid = (Option<u8>, u8);

    impl Leak for Raid {
        fn exaggerated(&self) -> Self {
            (self.0, one_band_off(&[1, 2, 3], self.1))
        }

        fn names(&self, empire: &str) -> bool {
            self.0 == empire.parse().ok()
        }

        fn blamed_on(&self, other: Option<&str>) -> Self {
            (other.map(|empire| empire.parse().unwrap()), self.1)
        }
    }

    fn raid(seat: u8, strength: u8) -> Raid {
        (Some(seat), strength)
    }

    fn told(seats: usize, raids: &[Raid], faces: &[u32]) -> Vec<(Raid, bool)> {
        let mill = Mill {
            empires: &(0..seats).map(|seat| seat.to_string()).collect::<Vec<_>>(),
            most: 2,
            credible: &|&told| told != raid(2, 3),
            invent: &|empire, _| Some((empire.parse().ok(), 1)),
        };
        let whispers: Vec<_> = raids.iter().map(|&item| Whisper { item, leaks_on: 4 }).collect();
        let rumours = mill.rumours(&whispers, &mut Dice::scripted(faces.iter().copied()));
        rumours.iter().map(|rumour| (rumour.told, rumour.is_true())).collect()
    }

    #[test]
    fn a_leak_is_faithful_exaggerated_or_blamed_on_another() {
        assert_eq!(told(2, &[raid(0, 1)], &[5, 1]), []);
        assert_eq!(told(2, &[raid(0, 1)], &[4, 4, 1]), [(raid(0, 1), true)]);
        assert_eq!(told(2, &[raid(0, 1)], &[4, 5, 1]), [(raid(0, 2), false)]);
        assert_eq!(told(2, &[raid(0, 3)], &[4, 5, 1]), [(raid(0, 2), false)]);
        assert_eq!(told(2, &[raid(0, 1)], &[4, 6, 1]), [(raid(1, 1), false)]);
        assert_eq!(told(1, &[raid(0, 1)], &[4, 6, 1]), [((None, 1), false)]);
    }

    #[test]
    fn what_everyone_knows_is_never_contradicted() {
        assert_eq!(told(3, &[raid(2, 2)], &[1, 5, 1]), [(raid(2, 2), true)]);
    }

    #[test]
    fn an_invention_is_false_unless_it_happens_to_be_so() {
        assert_eq!(told(2, &[raid(0, 1)], &[6, 6, 2]), [(raid(1, 1), false)]);
        assert_eq!(told(2, &[raid(0, 1)], &[6, 6, 1]), [(raid(0, 1), true)]);
    }

    #[test]
    fn the_first_different_rumours_are_kept_and_sorted() {
        let raids = [raid(1, 2), raid(1, 2), raid(0, 3), raid(0, 1)];
        assert_eq!(told(2, &raids, &[1; 9]), [(raid(0, 3), true), (raid(1, 2), true)]);
    }
}
