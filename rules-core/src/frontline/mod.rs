//! The Front Line. R numbers cite `docs/frontline.md` and `docs/frontline-battles.md`.

mod autopilot;
mod battle;
mod catalogue;
mod chart_file;
mod event;
mod goods;
mod hull;
mod map;
mod names;
mod news;
mod order;
mod policy;
mod race;
mod reason;
mod request;
mod state;
mod unit;
mod view;

use std::collections::BTreeMap;

pub use battle::*;
pub use catalogue::Catalogue;
pub use chart_file::*;
pub use event::{Event, Loss, Origin, Pause, Purpose, Score, Sighting, Store, What};
pub use goods::{Craft, Good, GoodKind, Goods};
pub use hull::{Class, Design, Hull, Trait};
pub use map::Map;
pub use news::*;
pub use order::{Choice, Cloak, Contact, Ending, Order, Prefer, Stance, Step, Wing, Work};
pub use policy::{Formation, Policy, Reserve};
pub use race::Race;
pub use reason::Reason;
pub use request::{Adjust, Amendment, Request};
pub use state::{Job, KnownBase, Options, Outcome, Power, Project, Realm, State};
pub use unit::{Bill, Docks, Doings, Refit, Tag, Unit, UnitId};
pub use view::{Expense, FleetForecast, FleetView, Forecast, GoodOffer, HullOffer, View, YardView};

use crate::{
    Act, Actor, Advance, Chart, Checked, Dice, Fact, InputError, Line, News, Position, RuleSet,
    Seat, Settlement, Setup, Standing,
};

/// The Front Line: each player is an admiral who runs one front of a war.
#[derive(Clone, Copy, Debug)]
pub struct FrontLine;

impl RuleSet for FrontLine {
    const NAME: &'static str = "frontline";
    const REVISION: u32 = 1;

    type State = State;
    type Event = Event;
    type View = View;
    type Order = Order;
    type Reason = Reason;
    type Forecast = Forecast;
    type Request = Request;
    type Briefing = Briefing;
    type Claim = Claim;
    type PublicRecord = PublicRecord;
    type Item = Item;
    type ChartRow = ChartRow;

    fn sample_empires() -> &'static [&'static str] {
        &["Federation", "Klingon", "Gorn", "Romulan", "Kzinti", "Lyran"]
    }

    fn read_chart(text: &str) -> Result<Chart<ChartRow>, InputError> {
        chart_file::read(text)
    }

    fn read_position(_text: &str) -> Result<Position<State>, InputError> {
        Err(InputError::new("positions cannot be read yet"))
    }

    fn set_up(_setup: &Setup, _dice: &mut Dice) -> Result<(State, Vec<Event>), InputError> {
        Err(InputError::new("a game cannot be set up yet"))
    }

    fn standing(state: &State) -> Standing {
        state.standing()
    }

    fn view(_state: &State, _events: &[Event], _seat: Seat) -> View {
        View::default()
    }

    fn check(_view: &View, orders: &[Line<Order>]) -> Checked<Self> {
        let forecast = Forecast::default();
        Checked { accepted: orders.to_vec(), refused: vec![], warnings: vec![], forecast }
    }

    fn advance(
        mut state: State,
        _orders: &BTreeMap<Seat, Vec<Line<Order>>>,
        dice: &mut Dice,
    ) -> Advance<Self> {
        let mut events = Vec::new();
        let waiting = Some(battle::open(&mut state, &mut events, dice));
        Advance { state, events, waiting }
    }

    fn resume(
        mut state: State,
        mut events: Vec<Event>,
        settled: &BTreeMap<String, Settlement<Claim>>,
        dice: &mut Dice,
    ) -> Advance<Self> {
        battle::fight(&mut state, settled, &mut events, dice);
        Advance { state, events, waiting: None }
    }

    fn briefing(state: &State, place: &str, reader: Actor) -> Option<Briefing> {
        battle::briefing(state, place, reader)
    }

    fn check_result(
        state: &State,
        place: &str,
        author: Actor,
        claims: &[Line<Claim>],
    ) -> Result<Vec<Fact<Claim>>, Vec<Line<Reason>>> {
        battle::check_result(state, place, author, claims)
    }

    fn act(
        _state: State,
        _actor: Actor,
        _act: Act<Request>,
        _dice: &mut Dice,
    ) -> Result<(State, Vec<Event>), Reason> {
        Err(Reason::RefereeOnly)
    }

    fn public_record(state: &State, events: &[Event]) -> PublicRecord {
        news::public_record(state, events)
    }

    fn news(record: &PublicRecord, dice: &mut Dice) -> News<Item> {
        news::news(record, dice)
    }

    fn autopilot(view: &View, dice: &mut Dice) -> Vec<Order> {
        autopilot::orders(view, dice)
    }
}

/// Keeps a field that has its usual value out of the stored JSON.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
