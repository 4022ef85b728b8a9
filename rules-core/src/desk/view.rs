//! What one reader may know of a table: all but sealed inputs and others' standing choices.

use std::collections::BTreeMap;

use serde::Serialize;

use super::entry::{Entry, Posted};
use super::event::{Event, What};
use super::facts::Facts;
use super::state::{Ledgers, Options, State};
use crate::{Actor, Seat};

/// A table as a player or the referee sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct View {
    /// `None` is the referee.
    seat: Option<Seat>,
    players: Vec<String>,
    options: Options,
    numbered: u32,
    open: Vec<Posted>,
    log: Vec<Entry>,
    ledgers: Ledgers,
    standing: BTreeMap<String, Facts>,
    closed: bool,
    events: Vec<Event>,
    /// The dice of an entry that an event asks after, in case the log no longer has it.
    old_dice: Vec<u32>,
}

impl View {
    /// What `reader` may know of `state` and of the `events` that led to it.
    pub fn new(state: &State, events: &[Event], reader: Actor) -> Self {
        let seat = match reader {
            Actor::Seat(seat) => Some(seat),
            Actor::Referee => None,
        };
        let heard = |event: &&Event| event.to.is_none_or(|to| to == reader);
        let events: Vec<Event> = events.iter().filter(heard).cloned().collect();
        let recalled = events.iter().find_map(|event| match event.what {
            What::Repeated { number, .. } | What::LogShown { number: Some(number) } => Some(number),
            _ => None,
        });
        Self {
            seat,
            players: state.players.clone(),
            options: state.options,
            numbered: state.numbered,
            open: state.open.iter().map(|open| open.posted.clone()).collect(),
            log: state.log.clone(),
            ledgers: state.ledgers.clone(),
            standing: seat.and_then(|seat| state.standing.get(&seat)).cloned().unwrap_or_default(),
            closed: state.closed,
            events,
            old_dice: recalled.map(|number| state.dice_of(number)).unwrap_or_default(),
        }
    }

    /// Whether the events hold anything for this reader.
    pub fn has_news(&self) -> bool {
        !self.events.is_empty()
    }

    /// The reader's seat; `None` for the referee.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The players' names, by seat.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The number of the latest request.
    pub fn numbered(&self) -> u32 {
        self.numbered
    }

    /// The requests that wait for the reader's answer: the number of each, its procedure (`None`
    /// for a correction), and whether anyone has ever objected to it.
    pub fn awaiting(&self) -> impl Iterator<Item = (u32, Option<&str>, bool)> {
        let mine = |open: &&Posted| self.seat.is_some_and(|seat| open.awaited.contains(&seat));
        let open = self.open.iter().filter(mine);
        open.map(|open| (open.number, open.procedure(), !open.history.is_empty()))
    }
}
