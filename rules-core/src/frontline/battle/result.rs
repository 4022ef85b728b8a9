//! Reads a table result: whom its names mean, and which sides each section is between (R61).

use std::collections::BTreeMap;

use super::muster::{Muster, Pair};
use super::{Claim, Condition, Objection, Phase, Sequence, Spent, Stage, Statement, UnitClaim};
use crate::frontline::{Good, GoodKind, State, Unit, UnitId, names};
use crate::quick::Exit;
use crate::{Actor, Fact, Line};

const MOST_TURNS: u32 = 99;

/// Words for every good of a sort, so that nobody need know which drones an enemy carries.
const SORTS: [&str; 4] = ["fighter", "bomber", "PF", "drone"];

/// A result whose names are resolved and whose sections follow one another.
pub(super) struct Played {
    pub sections: Vec<Section>,
}

/// One battle of a result.
pub(super) struct Section {
    pub stage: Stage,
    /// The number of its first line.
    pub line: u32,
    /// In a pursuit or rear-guard battle, the attacker is the pursuer.
    pub pair: Pair,
    pub turns: u32,
    pub holder: Option<usize>,
    pub units: BTreeMap<UnitId, Entry>,
}

/// All that a section says of one unit.
#[derive(Default)]
pub(super) struct Entry {
    pub side: usize,
    /// The number of its first line.
    pub line: u32,
    pub condition: Option<Line<Condition>>,
    pub left: Option<Line<Exit>>,
    pub spent: BTreeMap<String, u32>,
}

#[derive(Default)]
struct Draft {
    line: u32,
    turns: Option<Line<u32>>,
    holder: Option<Line<Option<usize>>>,
    units: BTreeMap<UnitId, Entry>,
}

/// The names by which one author may mean a unit.
struct Roll<'a> {
    state: &'a State,
    /// By empire and name together.
    full: BTreeMap<String, (usize, &'a Unit)>,
    /// By name alone.
    bare: BTreeMap<String, Vec<(usize, &'a Unit)>>,
    author: Actor,
    own: Option<usize>,
}

impl Played {
    pub fn read(
        state: &State,
        muster: &Muster,
        author: Actor,
        claims: &[Line<Claim>],
    ) -> Result<Self, Vec<Line<Objection>>> {
        let roll = Roll::new(state, muster, author);
        let (mut drafts, mut faults) = (BTreeMap::new(), Vec::new());
        for Line { number, value: Claim { stage, says } } in claims {
            let draft =
                drafts.entry(*stage).or_insert_with(|| Draft { line: *number, ..Draft::default() });
            let noted = match says {
                Statement::Turns(turns) => note(&mut draft.turns, *number, *turns),
                Statement::HeldBy(empire) => {
                    (empire.as_deref().map(|name| side_named(state, muster, name)).transpose())
                        .and_then(|side| note(&mut draft.holder, *number, side))
                }
                Statement::Unit(claim) => draft.add(&roll, *number, claim),
            };
            faults.extend(noted.err().map(|objection| Line::new(*number, objection)));
        }
        if faults.is_empty() && drafts.values().all(|draft| draft.units.is_empty()) {
            faults.push(Line::new(0, Objection::Empty));
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let mut played = Self { sections: Vec::new() };
        for (stage, draft) in drafts {
            let section =
                played.follow(state, muster, stage, draft).map_err(|fault| vec![fault])?;
            played.sections.push(section);
        }
        Ok(played)
    }

    /// The last approach or main battle of each bout, which decides it.
    pub fn deciders(&self) -> impl Iterator<Item = &Section> {
        let bouts = self.sections.chunk_by(|a, b| a.stage.bout == b.stage.bout);
        bouts.filter_map(|bout| bout.iter().rfind(|section| !section.stage.phase.is_chase()))
    }

    /// Its statements, one thing to each, so that two authors can be compared.
    pub fn facts(&self, state: &State, muster: &Muster) -> Vec<Fact<Claim>> {
        let mut facts = Vec::new();
        for section in &self.sections {
            let (stage, order) = (section.stage, section.stage.phase.order());
            let mut state_that = |about: String, side, says| {
                let subject = format!("{:03}.{order:03} {about}", stage.bout);
                facts.push(Fact { subject, side, claim: Claim { stage, says } });
            };
            state_that("1 turns".into(), None, Statement::Turns(section.turns));
            let holder = section.holder.map(|side| super::side_name(state, muster, side));
            state_that("2 held".into(), None, Statement::HeldBy(holder));
            for (unit, entry) in
                section.units.iter().filter_map(|(id, entry)| Some((state.units.get(id)?, entry)))
            {
                let name = super::full_name(state, unit);
                let blank = UnitClaim { name: name.clone(), ..UnitClaim::default() };
                let mut say = |what: &str, claim| {
                    let about = format!("3 {} {name}\t{what}", entry.side);
                    state_that(about, Some(entry.side), Statement::Unit(claim));
                };
                let condition = Some(self.condition(unit, |other| other <= stage));
                say("1 state", UnitClaim { condition, ..blank.clone() });
                if let Some(left) = &entry.left {
                    say("2 left", UnitClaim { left: Some(left.value), ..blank.clone() });
                }
                for (goods, &count) in &entry.spent {
                    let spent = vec![Spent { count, goods: goods.clone() }];
                    say(&format!("3 {goods}"), UnitClaim { spent, ..blank.clone() });
                }
            }
        }
        facts
    }

    /// A unit's state after the sections that are `counted`.
    pub fn condition(&self, unit: &Unit, counted: impl Fn(Stage) -> bool) -> Condition {
        let entries =
            self.sections.iter().filter(|s| counted(s.stage)).filter_map(|s| s.units.get(&unit.id));
        let stated = entries.filter_map(|entry| entry.condition.as_ref()).map(|line| line.value);
        stated.fold(
            if unit.is_crippled() { Condition::Crippled } else { Condition::Fit },
            Condition::max,
        )
    }

    /// Makes the next section, if it can follow those so far.
    fn follow(
        &self,
        state: &State,
        muster: &Muster,
        stage: Stage,
        draft: Draft,
    ) -> Result<Section, Line<Objection>> {
        let Draft { line, turns, holder, units } = draft;
        let pair = self
            .pair(state, muster, stage)
            .map_err(|why| Line::new(line, Objection::OutOfSequence { stage, why }))?;
        let turns = turns.unwrap_or(Line::new(line, 0));
        if !(1..=MOST_TURNS).contains(&turns.value) {
            return Err(Line::new(turns.number, Objection::NoTurns { stage }));
        }
        let pursuer = stage.phase.is_chase().then(|| Line::new(line, Some(pair.attacker)));
        let holder = holder.or(pursuer).ok_or(Line::new(line, Objection::NoHolder { stage }))?;
        if let Some(side) = holder.value.filter(|&side| !pair.has(side)) {
            let name = super::side_name(state, muster, side);
            return Err(Line::new(holder.number, Objection::UnknownEmpire { name }));
        }
        Ok(Section { stage, line, pair, turns: turns.value, holder: holder.value, units })
    }

    /// The sides that `stage` is between.
    fn pair(&self, state: &State, muster: &Muster, stage: Stage) -> Result<Pair, Sequence> {
        let Some(last) = self.sections.last().filter(|last| last.stage.bout == stage.bout) else {
            return self.next_bout(state, muster, stage);
        };
        match (last.stage.phase, stage.phase) {
            (Phase::RearGuard, _) => Err(Sequence::SecondPursuit),
            (Phase::Approach, Phase::Main(1)) if last.holder == Some(last.pair.attacker) => {
                Ok(last.pair)
            }
            (Phase::Approach, Phase::Main(1)) => Err(Sequence::ApproachLost),
            (Phase::Main(before), Phase::Main(wave)) if wave - before == 1 => Ok(last.pair),
            (_, Phase::Approach | Phase::Main(_)) => Err(Sequence::Gap),
            _ => last.victor().map(|side| last.pair.led_by(side)).ok_or(Sequence::NoPursuer),
        }
    }

    fn next_bout(&self, state: &State, muster: &Muster, stage: Stage) -> Result<Pair, Sequence> {
        let met: Vec<_> = self.deciders().map(|section| section.pair).collect();
        if usize::from(stage.bout) != met.len() + 1
            || !matches!(stage.phase, Phase::Approach | Phase::Main(1))
        {
            return Err(Sequence::Gap);
        }
        let holder = self.deciders().last().and_then(Section::victor);
        let out = |side| self.deciders().any(|section| section.is_lost_by(side));
        let pair = muster.next_pair(&met, holder, out).ok_or(Sequence::NoOpponent)?;
        let defenders = muster.sides.get(pair.defender).map(|side| side.present(state));
        let base = defenders.unwrap_or_default().iter().any(|unit| unit.hull.is_fixed());
        if stage.phase == Phase::Approach && !base { Err(Sequence::NoBase) } else { Ok(pair) }
    }
}

impl Section {
    /// Whether `side` gives up the hex if nothing follows. Losing an approach does not cost a
    /// defender its base.
    pub fn is_lost_by(&self, side: usize) -> bool {
        let falls_back = self.stage.phase == Phase::Approach && side == self.pair.defender;
        self.pair.has(side) && self.holder != Some(side) && !falls_back
    }

    /// The side that holds the hex if nothing follows.
    pub fn victor(&self) -> Option<usize> {
        let Pair { attacker, defender } = self.pair;
        match (self.is_lost_by(attacker), self.is_lost_by(defender)) {
            (false, true) => Some(attacker),
            (true, false) => Some(defender),
            _ => None,
        }
    }
}

impl Phase {
    /// Whether it is fought against a side that has given up the hex.
    pub(crate) fn is_chase(self) -> bool {
        matches!(self, Self::RearGuard | Self::Pursuit)
    }

    fn order(self) -> u32 {
        match self {
            Self::Approach => 0,
            Self::Main(wave) => wave.into(),
            Self::RearGuard => 998,
            Self::Pursuit => 999,
        }
    }
}

impl Draft {
    fn add(&mut self, roll: &Roll, line: u32, claim: &UnitClaim) -> Result<(), Objection> {
        let (side, unit) = roll.unit(&claim.name)?;
        let entry =
            self.units.entry(unit.id).or_insert_with(|| Entry { side, line, ..Entry::default() });
        claim.condition.map_or(Ok(()), |condition| note(&mut entry.condition, line, condition))?;
        claim.left.map_or(Ok(()), |left| note(&mut entry.left, line, left))?;
        for Spent { count, goods } in claim.spent.iter().filter(|spent| spent.count > 0) {
            let total = entry.spent.entry(roll.goods(goods)?).or_default();
            *total = total.saturating_add(*count);
        }
        Ok(())
    }
}

/// Records what a line says, unless another has said otherwise.
fn note<T: PartialEq>(slot: &mut Option<Line<T>>, number: u32, value: T) -> Result<(), Objection> {
    match slot {
        Some(first) if first.value != value => {
            return Err(Objection::Contradiction { line: first.number });
        }
        Some(_) => {}
        None => *slot = Some(Line::new(number, value)),
    }
    Ok(())
}

fn side_named(state: &State, muster: &Muster, name: &str) -> Result<usize, Objection> {
    let seats = muster.sides.iter().enumerate().flat_map(|(place, side)| {
        side.seats().into_iter().filter_map(move |seat| Some((place, state.power(seat)?)))
    });
    let found = names::find(name, seats, |(_, power)| &power.name);
    found.map(|(side, _)| side).ok_or_else(|| Objection::UnknownEmpire { name: name.to_owned() })
}

impl<'a> Roll<'a> {
    fn new(state: &'a State, muster: &Muster, author: Actor) -> Self {
        let own = super::side_of(muster, author);
        let mut roll = Self { state, full: BTreeMap::new(), bare: BTreeMap::new(), author, own };
        for (place, side) in muster.sides.iter().enumerate() {
            // To its enemies, a ship that stays cloaked is no more there than one that is far away.
            let hidden = side.hidden.iter().filter(|_| own.is_none_or(|own| own == place));
            for unit in side.units.iter().chain(hidden).filter_map(|id| state.units.get(id)) {
                roll.full.insert(names::key(&super::full_name(state, unit)), (place, unit));
                roll.bare.entry(names::key(&unit.name)).or_default().push((place, unit));
            }
        }
        roll
    }

    /// A name with its empire means the same to all. One without is the author's own, if it can be.
    fn unit(&self, name: &str) -> Result<(usize, &'a Unit), Objection> {
        let key = names::key(name);
        let namesakes = self.bare.get(&key).map_or(&[][..], Vec::as_slice);
        let authors = namesakes.iter().find(|(_, unit)| Actor::Seat(unit.seat()) == self.author);
        match (self.full.get(&key).or(authors), namesakes) {
            (Some(&found), _) | (None, &[found]) => Ok(found),
            (None, []) => {
                let known =
                    self.bare.values().flatten().filter(|(side, _)| self.own == Some(*side));
                let nearest = names::nearest(name, known.map(|(_, unit)| unit.name.as_str()));
                Err(Objection::UnknownUnit { name: name.to_owned(), nearest })
            }
            (None, _) => Err(Objection::AmbiguousUnit { name: name.to_owned() }),
        }
    }

    /// The game's own name for some goods. What any unit carries has no part in it.
    fn goods(&self, typed: &str) -> Result<String, Objection> {
        let State { powers, catalogue, .. } = self.state;
        let listed = powers.iter().flat_map(|power| catalogue.goods_of(power));
        let listed = listed.filter(|good| good.kind.is_craft() || good.kind.is_store());
        let found = names::find(
            typed,
            SORTS.into_iter().chain(listed.map(|good| good.name.as_str())),
            |name| name,
        );
        found.map(str::to_owned).ok_or_else(|| Objection::UnknownGoods { goods: typed.to_owned() })
    }
}

/// What a unit has spent so far, by the names of the goods aboard.
#[derive(Default)]
pub(super) struct Tab<'a>(BTreeMap<&'a str, u32>);

impl<'a> Tab<'a> {
    /// Spends up to `count` of some goods, or of a sort of goods with the plainest first, and says
    /// how many there were to spend.
    pub fn spend(&mut self, state: &'a State, unit: &'a Unit, goods: &str, count: u32) -> u32 {
        let meant = |good: &Good| match goods {
            "fighter" => matches!(good.kind, GoodKind::Fighter | GoodKind::HeavyFighter),
            "bomber" => good.kind == GoodKind::Bomber,
            "PF" => good.kind.is_pf(),
            "drone" => good.kind == GoodKind::Drone,
            name => good.name == name,
        };
        let mut stock: Vec<_> =
            state.catalogue.each(&unit.aboard).filter(|(good, _)| meant(good)).collect();
        stock.sort_by_key(|(good, _)| {
            (matches!(good.kind, GoodKind::PfLeader | GoodKind::PfScout), good.bpv)
        });
        let mut owed = count;
        for (good, aboard) in stock {
            let spent = self.0.entry(&good.name).or_default();
            let taken = owed.min(aboard - *spent);
            *spent += taken;
            owed -= taken;
        }
        count - owed
    }

    pub fn total(self) -> Vec<Spent> {
        let spent = self.0.into_iter().filter(|&(_, count)| count > 0);
        spent.map(|(goods, count)| Spent { count, goods: goods.to_owned() }).collect()
    }
}
