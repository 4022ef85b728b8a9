//! Replays a record, and finds the first value that was changed.

use std::collections::BTreeMap;

use admiralty_rules::{Act, Actor, Dice, Roll, Secret, Turn};
use admiralty_templates::Press;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::{FORMAT, Record, Sealed, hash, seal};
use crate::office::model::{Deed, Entry, Fought, fingerprint};
use crate::office::table::replay_calls;
use crate::office::turn::{news_occasion, orders_of, rulings_of};
use crate::rulesets::{self, Declined, Rules, Situation, Snapshot};

/// What a record that replays was found to hold.
pub struct Verified {
    pub game: String,
    pub secret_hash: String,
    pub turns: usize,
    /// How many of the players' requests the rules acted on.
    pub requests: usize,
    pub dice: usize,
    /// Rollbacks, amendments and changes of revision, for the reader to weigh.
    pub remarks: Vec<String>,
}

struct Replay<'a> {
    rules: &'static dyn Rules,
    press: Press,
    secret: &'a Secret,
    /// The state after each entry that has one, by index.
    states: BTreeMap<usize, String>,
    /// The index of the last entry with a state that stands.
    standing: Option<usize>,
}

pub fn verify(text: &str) -> Result<Verified> {
    let json: Value = serde_json::from_str(text).context("this is not a record: it is not JSON")?;
    let format = json.get("format").and_then(Value::as_u64).context("this is not a record")?;
    ensure!(format <= FORMAT.into(), "the record has format {format}: it needs a newer Admiralty");
    let record: Record<Value> =
        serde_json::from_value(json).context("turn 0: the record is damaged")?;
    ensure!(
        record.secret.commitment() == record.secret_hash,
        "turn 0: the secret does not have the published hash"
    );
    let rules = rulesets::named(&record.rules).context("turn 0")?;
    let press = Press::new(BTreeMap::new())?;
    let mut replay =
        Replay { rules, press, secret: &record.secret, states: BTreeMap::new(), standing: None };
    let (game, secret_hash) = (record.game.clone(), record.secret_hash.clone());
    let mut verified =
        Verified { game, secret_hash, turns: 0, requests: 0, dice: 0, remarks: Vec::new() };

    let (mut last_seal, mut turn) = (record.first_seal(), Turn::default());
    for (index, raw) in record.entries.iter().enumerate() {
        turn = raw.get("turn").and_then(|turn| Turn::deserialize(turn).ok()).unwrap_or(turn);
        let sealed = Sealed::deserialize(raw)
            .with_context(|| format!("turn {turn}: an entry is damaged"))?;
        let revision = (sealed.entry.revision != rules.revision()).then(|| {
            format!(
                "turn {turn} was played under revision {} of the rules, and this program has {}",
                sealed.entry.revision,
                rules.revision()
            )
        });
        replay
            .check(index, &sealed)
            .with_context(|| revision.clone().unwrap_or(format!("turn {turn}")))?;
        last_seal = seal(&last_seal, raw.clone());
        ensure!(
            last_seal == sealed.seal,
            "turn {turn}: an entry was changed, or the one before it removed: its seal is broken"
        );

        let undone = if sealed.undone { ", and that was undone" } else { "" };
        match &sealed.entry.deed {
            Deed::Turn(_) if sealed.undone => {
                verified.remarks.push(format!("turn {turn} was played and undone"))
            }
            Deed::Turn(_) => verified.turns += 1,
            Deed::Act { act: Act::Request(line), actor: Actor::Referee } => {
                verified.remarks.push(format!("turn {turn}: {line}{undone}"));
            }
            Deed::Act { act: Act::Request(_), .. } => {
                verified.requests += 1;
            }
            Deed::Note(note) if note.by == "referee" => {
                verified.remarks.push(format!("turn {turn}: the referee sent {}", note.request));
            }
            _ => {}
        }
        verified.remarks.extend(revision.filter(|_| sealed.state_hash.is_some()));
        verified.dice += sealed.entry.dice.len();
    }
    ensure!(
        last_seal == record.seal,
        "turn {turn}: the record's seal is broken: entries after this were cut off"
    );
    let state = replay
        .standing
        .and_then(|index| replay.states.get(&index))
        .context("turn 0: the record is empty")?;
    compare("the final position", &record.position, &serde_json::from_str(state)?)
        .with_context(|| format!("turn {turn}"))?;
    Ok(verified)
}

impl Replay<'_> {
    fn check(&mut self, index: usize, sealed: &Sealed) -> Result<()> {
        let entry = &sealed.entry;
        if matches!(entry.deed, Deed::Note(_) | Deed::Message(_)) {
            return Ok(());
        }
        ensure!(
            sealed.undone || sealed.follows == self.standing,
            "an entry does not follow the one before"
        );
        let mut rolls = Vec::new();
        let snapshot = self.replay(entry, sealed.follows, &mut rolls)?.snapshot()?;
        compare("dice", &serde_json::to_value(&entry.dice)?, &serde_json::to_value(rolls)?)?;
        let events = sealed.events.as_ref().context("the events are missing")?;
        compare("events", events, &serde_json::from_str(&snapshot.events)?)?;
        let state_hash = hash(&serde_json::from_str(&snapshot.state)?);
        ensure!(sealed.state_hash == Some(state_hash), "the replay ends in another position");
        self.states.insert(index, snapshot.state);
        if !sealed.undone {
            self.standing = Some(index);
        }
        Ok(())
    }

    fn replay(
        &self,
        entry: &Entry,
        follows: Option<usize>,
        rolls: &mut Vec<Roll>,
    ) -> Result<Box<dyn Situation>> {
        let dice = |occasion: &str| Dice::new(self.secret, entry.turn, occasion);
        let before = || {
            let state = follows
                .and_then(|index| self.states.get(&index))
                .context("an entry follows nothing")?;
            self.rules.open(&Snapshot { state: state.clone(), events: "[]".into() })
        };
        let mut stage = dice(&entry.occasion);
        let situation = match &entry.deed {
            Deed::Setup { setup } => {
                stage = Dice::new(self.secret, Turn::default(), &entry.occasion);
                self.rules.set_up(setup, &mut stage)?
            }
            Deed::Act { actor, act } => {
                match before()?.act(&self.press, *actor, act, &mut stage)? {
                    Ok(situation) => situation,
                    Err(Declined::Because(why)) => bail!("the rules refuse a request: {why}"),
                    Err(Declined::Unknown) => bail!("the rules do not know a request"),
                }
            }
            Deed::Lapse { number } => {
                let situation = before()?;
                let waits = situation.pending().iter().any(|it| it.number == *number && !it.halted);
                ensure!(waits, "request {number} lapses, but was not waiting for an answer");
                situation.lapse(*number, &mut stage)
            }
            Deed::Turn(played) => {
                for filed in &played.filings {
                    let whole = fingerprint(&filed.orders) == filed.hash;
                    ensure!(
                        whole,
                        "the orders of {} do not have the hash in their receipt",
                        filed.empire
                    );
                }
                let mut step = before()?.advance(&orders_of(played), &mut stage);
                for battles in &played.battles {
                    let due = step.1.iter().flatten().map(|battle| (&battle.place, &battle.forces));
                    let recorded = battles.iter().map(|fought| (&fought.place, &fought.forces));
                    ensure!(
                        step.1.is_some() && due.eq(recorded),
                        "the replay comes to other battles"
                    );
                    rolls.extend_from_slice(stage.rolls());
                    for Fought { calls, .. } in battles {
                        let (granted, dice) = replay_calls(&mut *step.0, &self.press, calls, dice)?;
                        ensure!(
                            granted.len() == calls.len(),
                            "the rules refuse a request in battle"
                        );
                        rolls.extend(dice);
                    }
                    stage = dice(&entry.occasion);
                    step = step.0.resume(&rulings_of(battles), &mut stage)?;
                }
                ensure!(step.1.is_none(), "the replay comes to battles that are not recorded");
                rolls.extend_from_slice(stage.rolls());
                stage = dice(&news_occasion(&entry.occasion));
                compare("news", &played.news, &step.0.news(&mut stage)?)?;
                step.0
            }
            Deed::Note(_) | Deed::Message(_) => before()?,
        };
        rolls.extend_from_slice(stage.rolls());
        Ok(situation)
    }
}

/// Fails at the first place where the record and the replay differ.
fn compare(path: &str, recorded: &Value, replayed: &Value) -> Result<()> {
    match (recorded, replayed) {
        _ if recorded == replayed => return Ok(()),
        (Value::Array(ours), Value::Array(theirs)) => {
            for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                compare(&format!("{path}[{index}]"), ours, theirs)?;
            }
            bail!(
                "{path}: the record has {} items, but the replay gives {}",
                ours.len(),
                theirs.len()
            );
        }
        (Value::Object(ours), Value::Object(theirs)) => {
            for key in ours.keys().chain(theirs.keys()) {
                let [ours, theirs] = [ours, theirs].map(|it| it.get(key).unwrap_or(&Value::Null));
                compare(&format!("{path}.{key}"), ours, theirs)?;
            }
        }
        _ => {}
    }
    bail!("{path}: the record has {recorded}, but the replay gives {replayed}")
}
