//! Scripted players of The Front Line.

mod map;
mod script;

use std::collections::BTreeMap;
use std::fmt::Write;

use admiralty_rules::frontline::{Class, Condition, Event, State, What};
use admiralty_rules::{Exact, FrontLine, Hex};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use self::map::{Lane, front, home};
use self::script::{Script, is_fit, warship};
use crate::Campaign;
use crate::game::Play;

impl Campaign for FrontLine {
    const SCRIPTS: &[(&str, Play<Self>)] = &[
        ("rush north", |view, _| Script::new(view).rush(Lane::North, 2).build(warship)),
        ("rush south", |view, _| Script::new(view).rush(Lane::South, 2).build(warship)),
        ("rush straight", |view, _| Script::new(view).rush(Lane::Straight, 2).build(warship)),
        ("late rush", |view, seed| {
            Script::new(view)
                .fuel()
                .rush(Lane::Straight, view.last_turn.number() * (14 + seed as u32 % 12) / 30)
                .build(warship)
        }),
        ("turtle", |view, _| Script::new(view).park(home(view)).build(warship)),
        ("front turtle", |view, _| Script::new(view).park(front(view)).build(warship)),
        ("raider", |view, _| Script::new(view).hunt(1).build(warship)),
        ("base hunter", |view, _| Script::new(view).fuel().hunt(12).build(warship)),
        ("frigates", |view, _| Script::new(view).hunt(12).build(|it| it.hull.class == Class::Ff)),
        ("economy", |view, _| Script::new(view).build(|_| true)),
        ("armed rush", |view, _| {
            Script::new(view).fuel().arm().rush(Lane::North, 2).build(warship)
        }),
        ("guarded hunter", |view, _| {
            Script::new(view).fuel().arm().guard(14).hunt(12).build(warship)
        }),
        ("pouncer", |view, _| Script::new(view).fuel().arm().pounce().build(warship)),
        ("counterpuncher", |view, seed| {
            let script = Script::new(view).fuel().arm();
            let has_won_a_battle = view.empire.kills > Exact::whole(800);
            match has_won_a_battle || view.turn.number() + 4 > view.last_turn.number() {
                true => script.pounce(),
                false => script.lie_in_wait(seed),
            }
            .build(warship)
        }),
        ("hit and hide", |view, seed| {
            let script = Script::new(view).fuel().arm();
            match view.empire.kills < Exact::whole(400 + 200 * (seed % 4) as i64) {
                true => script.pounce(),
                false => script.park(home(view)),
            }
            .build(warship)
        }),
        ("delayed rush", |view, seed| {
            let lane = if seed % 4 < 2 { Lane::North } else { Lane::South };
            let turn = 3 + (seed / 4) as u32 % (view.last_turn.number() / 2);
            Script::new(view).fuel().arm().rush(lane, turn).build(warship)
        }),
        ("pincer", |view, _| Script::new(view).fuel().arm().pincer().build(warship)),
        ("starbase hunter", |view, _| Script::new(view).fuel().arm().stalk().build(warship)),
        ("sentry", |view, _| Script::new(view).arm().park(front(view)).react().build(warship)),
        ("last minute", |view, seed| {
            let script = Script::new(view).fuel().arm();
            match view.last_turn.number().saturating_sub(view.turn.number()) {
                left if left < 4 + seed as u32 / 2 % 3 => script.hunt(10),
                _ => script.park(home(view)),
            }
            .build(warship)
        }),
        ("cruisers", |view, _| {
            Script::new(view).fuel().guard(16).hunt(6).build(|it| it.hull.class == Class::Ca)
        }),
        ("medley", |view, seed| {
            let mut dice = ChaCha8Rng::seed_from_u64(seed);
            let mut roll = |sides| 1 + dice.next_u32() % sides;
            let (guard, spell) = ([1, 1, 8, 16][roll(4) as usize - 1], 2 + roll(6));
            let (script, reacts) = (Script::new(view).fuel().arm().guard(guard), roll(3) == 1);
            let script = match (0..=view.turn.number() / spell).map(|_| roll(8)).last() {
                Some(1) => script.rush(Lane::North, 2),
                Some(2) => script.rush(Lane::South, 2),
                Some(3) => script.hunt(8),
                Some(4) => script.pounce(),
                Some(5) => script.park(front(view)),
                Some(6) => script.lie_in_wait(seed),
                Some(7) => script.stalk(),
                _ => script.park(home(view)),
            };
            if reacts { script.react() } else { script }.build(warship)
        }),
    ];
    const CLASSES: &[&str] = &["CA", "DD"];

    fn is_battle(event: &Event) -> bool {
        matches!(&event.what, What::Battle { battle } if battle.was_fought())
    }

    fn describe(state: &State, events: &[Event]) -> String {
        let mut text = String::new();
        for event in events {
            let What::Battle { battle } = &event.what else { continue };
            let mut lost: BTreeMap<&str, Exact> = BTreeMap::new();
            let clashes = battle.bouts.iter().flat_map(|bout| &bout.clashes);
            for unit in clashes.flat_map(|clash| &clash.roster) {
                let gone = unit.after == Condition::Destroyed;
                *lost.entry(&unit.empire).or_default() += if gone { unit.bpv } else { Exact::ZERO };
            }
            let lost: Vec<_> = lost.iter().map(|(who, bpv)| format!("{who} -{bpv}")).collect();
            _ = writeln!(text, "  battle in {}: {}", battle.hex, lost.join(", "));
        }
        for (seat, empire) in state.summaries.seats() {
            let mut hexes: BTreeMap<Hex, (String, usize, usize)> = BTreeMap::new();
            for unit in state.units_of(seat) {
                let (base, fit, unfit) = hexes.entry(unit.hex).or_default();
                match unit.hull.class {
                    class if class.is_base() => *base = format!(" {}", class.name()),
                    _ if is_fit(unit) => *fit += 1,
                    _ => *unfit += usize::from(unit.is_crippled() || unit.supply == 0),
                }
            }
            let view = <Self as admiralty_rules::RuleSet>::view(state, &[], seat);
            _ = write!(
                text,
                "  {} {} (${})",
                empire.name,
                view.score.floor(),
                view.to_spend.floor()
            );
            for (hex, (base, fit, unfit)) in hexes {
                _ = write!(text, " | {hex}{base} {fit}+{unfit}");
            }
            text.push('\n');
        }
        text
    }
}
