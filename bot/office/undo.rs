//! Rollbacks and reruns. The undone turn stays in the record, marked as undone.

use admiralty_rules::{Act, Actor, Turn};
use anyhow::Result;

use super::letters::Notice;
use super::model::{Deed, Filing, Fought, Phase, Progress, Role, Round, TurnEntry};
use super::requests::{Done, refuse};
use super::session::Session;
use super::shelf;
use crate::rulesets::{Orders, Ruling};

/// What was undone.
struct Undone {
    /// The turn's orders and dice.
    progress: Progress,
    /// Every battle settled in it or since.
    battles: Vec<(Turn, Fought)>,
    /// What the referee did after it.
    acts: Vec<Act<String>>,
    /// Whether the players had been sent it.
    mailed: bool,
}

impl Session<'_> {
    /// Reopens a turn with its filings restored, and fresh dice.
    pub(super) fn roll_back(&mut self, turn: Turn) -> Result<Done> {
        let ordering = self.game.turn;
        let dropped = self.game.seats_where(|chair| ordering > turn && chair.filing.is_some());
        let undone = self.undo(turn)?;
        let at_table =
            |(_, fought): &(Turn, Fought)| matches!(fought.settlement, Ruling::Played(_));
        self.game.kept.extend(undone.battles.into_iter().filter(at_table));
        self.game.rollbacks += 1;
        self.game.withheld.clear();
        self.game.round = Round::new(self.now, self.game.slots().next(self.now));
        for chair in &mut self.game.chairs {
            chair.put_by = None;
            chair.missed = chair.missed.saturating_sub(1);
        }
        if !undone.mailed {
            let unsent = undone.progress.entry.messages.into_iter().filter(|said| said.delayed);
            self.game.delayed.extend(unsent);
        }
        // Amendments belong to the position that is gone; settings belong to the game.
        let settings = undone.acts.into_iter().filter(|act| !matches!(act, Act::Request(_)));
        let lost = self.act_again(settings)?;

        let situation = self.situation()?;
        for role in self.game.contacts().map(|(role, _)| role) {
            let (form, dropped) = match role {
                Role::Seat(seat) if self.game.chair(seat)?.playing => {
                    let form = self.filled_form(seat, &*situation.sight(seat))?;
                    (Some(form), dropped.contains(&seat).then_some(ordering))
                }
                _ => (None, None),
            };
            self.notify(role, &Notice::RolledBack { form, dropped })?;
        }
        self.judge_late_orders()?;
        Ok(Done::Undone { lost })
    }

    /// Plays the last turn again with the same filings, dice and table results. What the referee
    /// has amended or set since is applied first.
    pub(super) fn rerun(&mut self, turn: Turn) -> Result<Done> {
        let (collecting, held) =
            (self.game.is_collecting(), matches!(self.game.phase, Phase::Review));
        let last = if collecting { self.game.turn.previous() } else { self.game.turn };
        if turn < last {
            return refuse(format!(
                "only turn {last} can be run again. Use Rollback for older ones"
            ));
        }
        let promised = (self.game.turn, self.game.round.deadline);
        let next: Vec<_> = self.game.chairs.iter().map(|chair| chair.filing.clone()).collect();
        let undone = self.undo(turn)?;
        if collecting {
            self.game.round.promised = Some(promised);
            self.game.chairs.iter_mut().zip(next).for_each(|(chair, next)| chair.put_by = next);
        }
        self.game.kept.extend(undone.battles);
        let lost = self.act_again(undone.acts)?;
        if !held || undone.mailed {
            self.announce(&Notice::Rerun { mailed: undone.mailed })?;
        }
        let entry = TurnEntry { battles: Vec::new(), ..undone.progress.entry };
        self.play(Progress { entry, ..undone.progress })?;
        Ok(Done::Undone { lost })
    }

    /// Takes the game back to the moment before `turn` was run.
    fn undo(&mut self, turn: Turn) -> Result<Undone> {
        let name = self.game.name.clone();
        let first =
            shelf::resolution(self.db, &name, turn)?.filter(|it| it.entry.played().is_some());
        let mut undone = Vec::new();
        let mut acts = Vec::new();
        if let Some(first) = &first {
            for later in shelf::entries(self.db, &name, first.id - 1)? {
                let entry = later.entry;
                match entry.deed {
                    _ if later.undone => {}
                    Deed::Turn(played) => undone.push((entry.turn, entry.occasion, played)),
                    Deed::Act { actor: Actor::Referee, act } => acts.push(act),
                    _ => {}
                }
            }
        }
        if let Phase::Battles(waiting) = &self.game.phase
            && (first.is_some() || turn == self.game.turn)
        {
            let mut played = waiting.progress.entry.clone();
            let settled = waiting.fights.iter().filter(|fight| fight.ruling.is_some());
            played.battles.push(settled.map(|fight| fight.fought()).collect());
            undone.push((self.game.turn, waiting.progress.occasion.clone(), played));
        }
        let battles = undone.iter().flat_map(|(turn, _, played)| {
            played.battles.iter().flatten().map(|fought| (*turn, fought.clone()))
        });
        let battles = battles.collect();
        let Some((_, occasion, played)) = undone.into_iter().next() else {
            return refuse(format!("turn {turn} has not been run"));
        };
        if let Some(first) = first {
            shelf::undo(self.db, &name, first.id)?;
        }
        let mailed = turn < self.game.turn;
        (self.game.turn, self.game.phase) = (turn, Phase::Collecting);
        self.restore_filings(&played)?;
        let progress = Progress { occasion, entry: played, dice: Vec::new() };
        Ok(Undone { progress, battles, acts, mailed })
    }

    fn restore_filings(&mut self, played: &TurnEntry) -> Result<()> {
        let (standing, arrived) = (self.situation()?.standing(), self.game.created);
        for (chair, empire) in self.game.chairs.iter_mut().zip(standing.empires) {
            let filed = played.filings.iter().find(|it| it.empire == chair.empire && !it.autopilot);
            let own = played.messages.iter().filter(|it| it.from == chair.empire && !it.delayed);
            let messages = own.map(|said| said.message()).collect();
            chair.filing = filed.map(|filed| Filing {
                orders: Orders { text: filed.orders.clone(), messages },
                ready: false,
                arrived,
                refused: filed.refused.clone(),
            });
            (chair.playing, chair.refusal) = (empire.playing, None);
        }
        Ok(())
    }

    /// Repeats acts on the earlier position, and counts those that do not fit it.
    fn act_again(&mut self, acts: impl IntoIterator<Item = Act<String>>) -> Result<usize> {
        let mut lost = 0;
        for act in acts {
            match self.try_act(Actor::Referee, act)? {
                Ok(acted) => self.keep(&acted)?,
                Err(_) => lost += 1,
            }
        }
        Ok(lost)
    }
}
