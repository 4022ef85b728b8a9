//! Empires Aflame. A numbers cite `docs/aflame.md`.

mod act;
mod amend;
mod assault;
mod auction;
mod autopilot;
mod battle;
mod chart;
mod check;
mod defence;
mod deploy;
mod ending;
mod event;
mod exploration;
mod force;
mod forecast;
mod hull;
mod income;
mod lands;
mod launch;
mod lookup;
mod monsters;
mod movement;
mod naming;
mod news;
mod offer;
mod options;
mod order;
mod particulars;
mod pending;
mod policy;
mod raids;
mod reason;
mod request;
mod retreat;
mod scenario;
mod state;
mod talks;
#[cfg(test)]
mod tests;
mod trade;
mod turn;
mod unit;
mod view;

use std::collections::BTreeMap;

use battle::BattleReport;
pub use battle::{Briefing, Claim, Condition, Fate, Fighter, Scene};
use ending::{Outcome, Score};
pub use event::{Event, What};
pub use forecast::Forecast;
use forecast::{Attack, Garrison, Purchase, Raid, Repair};
pub use hull::{Hull, Kind};
use monsters::Monster;
pub use news::Item;
use news::PublicRecord;
use offer::{Lot, Offer, Ware};
use options::Options;
pub use order::{Order, Sources, Stance};
use particulars::{Amended, Find, Hindrance, Ledger, Loss, Move, Origin, TradeStep};
use policy::Policy;
pub use reason::Reason;
use reason::{Impossibility, Slip, Sort};
pub use request::{Amendment, OfferName, Request, Terms, UnitChange};
pub use state::{Realm, Sighting, State, System, Tier};
use unit::Glimpse;
pub use unit::{Duty, Unit};
use view::Patrol;
pub use view::{Power, View};

use crate::adjust::Adjust;
pub use crate::audience::Audience;
pub use crate::leak::Weight;
use crate::stored::is_default;
use crate::{
    Act, Actor, Advance, Chart, Checked, Dice, Fact, InputError, Line, News, Position, RuleSet,
    Seat, Settlement, Setup, Standing,
};

/// Empires Aflame: a war with no map, in which every border touches every other.
#[derive(Clone, Copy, Debug)]
pub struct Aflame;

impl RuleSet for Aflame {
    const NAME: &'static str = "aflame";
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
    type ChartRow = Hull;

    fn sample_empires() -> &'static [&'static str] {
        &["Federation", "Romulan", "Klingon", "Gorn", "Kzinti", "Tholian", "Lyran", "Hydran"]
    }

    fn read_chart(text: &str) -> Result<Chart<Hull>, InputError> {
        chart::read(text)
    }

    fn read_position(text: &str) -> Result<Position<State>, InputError> {
        scenario::position(text)
    }

    fn set_up(setup: &Setup, dice: &mut Dice) -> Result<(State, Vec<Event>), InputError> {
        scenario::set_up(setup, dice)
    }

    fn standing(state: &State) -> Standing {
        state.standing()
    }

    fn view(state: &State, events: &[Event], seat: Seat) -> View {
        View::new(state, events, seat)
    }

    fn check(view: &View, orders: &[Line<Order>]) -> Checked<Self> {
        check::check(view, orders)
    }

    fn advance(
        state: State,
        orders: &BTreeMap<Seat, Vec<Line<Order>>>,
        dice: &mut Dice,
    ) -> Advance<Self> {
        turn::advance(state, orders, dice)
    }

    fn resume(
        state: State,
        events: Vec<Event>,
        settled: &BTreeMap<String, Settlement<Claim>>,
        dice: &mut Dice,
    ) -> Advance<Self> {
        turn::resume(state, events, settled, dice)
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
        state: State,
        actor: Actor,
        act: Act<Request>,
        _dice: &mut Dice,
    ) -> Result<(State, Vec<Event>), Reason> {
        act::act(state, actor, act)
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
