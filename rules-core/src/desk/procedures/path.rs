//! Strategic movement (F17).

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::Hex;
use crate::desk::kinds::AnyHex;

/// The columns that sit half a hex lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::desk) enum Columns {
    #[default]
    Even,
    Odd,
}

impl Columns {
    fn name(self) -> &'static str {
        if self == Self::Even { "even" } else { "odd" }
    }

    /// A map with its odd columns lower is the usual one upside down.
    fn around(self, hex: Hex) -> Vec<Hex> {
        let turned = |hex: Hex| match self {
            Self::Even => Some(hex),
            Self::Odd => Hex::new(hex.column(), 100 - hex.row()),
        };
        turned(hex).into_iter().flat_map(Hex::neighbours).filter_map(turned).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::desk) struct Block {
    hex: Hex,
    /// The enemy's hexes that block it: itself, or those that it touches.
    by: Vec<Hex>,
    /// At a node, the friendly ships in it and the enemy ships around it.
    node: Option<[u32; 2]>,
}

/// Ships in a hex: `1005:2`, `1005 x2` or, for one, `1005`.
struct Stack;

impl Kind for Stack {
    type Value = (Hex, u32);

    fn read(&self, text: &str) -> Option<((Hex, u32), String)> {
        let (hex, count) = text.split_once([':', ' ', 'x', 'X', '×']).unwrap_or((text, "1"));
        // A count of three digits would be the next hex, after a missing comma.
        let count = count.trim_start_matches([':', ' ', 'x', 'X', '×']);
        let (hex, count) = (AnyHex.read(hex)?.0, FEW.read(count)?.0);
        Some(((hex, count), format!("{hex}:{count}")))
    }

    fn wanted(&self) -> Wanted {
        Wanted::Stack
    }
}

fn stacks(facts: &mut Sheet, fact: &'static str) -> Result<BTreeMap<Hex, u32>> {
    let mut ships = BTreeMap::new();
    for (hex, count) in facts.list(fact, Stack)?.into_iter().filter(|&(_, count)| count > 0) {
        *ships.entry(hex).or_default() += count;
    }
    Ok(ships)
}

pub(in crate::desk) fn run(case: &mut Case) -> Result<Finding> {
    let facts = &mut case.facts;
    let columns = OneOf(&[(Columns::Even, &["even"]), (Columns::Odd, &["odd"])]);
    let lower = facts.or("lower", columns, case.options.lower_columns.name())?;
    ensure(facts.has("enemy-ships") || facts.has("enemy-units"), missing("enemy-ships"))?;
    let path = facts.some("path", AnyHex)?;
    let nodes: BTreeSet<Hex> = facts.list("nodes", AnyHex)?.into_iter().collect();
    let (friends, mut enemies) = (stacks(facts, "friendly-ships")?, stacks(facts, "enemy-ships")?);
    for hex in facts.list("enemy-units", AnyHex)? {
        enemies.entry(hex).or_default();
    }
    let mut steps = path.iter().zip(path.iter().skip(1));
    if let Some((from, to)) = steps.find(|(from, to)| !lower.around(**from).contains(to)) {
        return Err(Refusal::PathBroken {
            from: from.to_string(),
            to: to.to_string(),
            lower: lower.name(),
        });
    }

    let block = |(step, &hex): (usize, &Hex)| {
        if enemies.contains_key(&hex) {
            return Some(Block { hex, by: vec![hex], node: None });
        }
        let mut by = lower.around(hex);
        by.retain(|near| enemies.contains_key(near));
        let around = by.iter().filter_map(|near| enemies.get(near)).sum();
        let node = nodes.contains(&hex).then(|| [friends.get(&hex).copied().unwrap_or(0), around]);
        let is_open = step == 0 || by.is_empty() || node.is_some_and(|[own, enemy]| own > enemy);
        (!is_open).then_some(Block { hex, by, node })
    };
    Ok(Finding::Path { blocked: path.iter().enumerate().find_map(block) })
}
