//! The Front Line. R numbers cite `docs/frontline.md` and `docs/frontline-battles.md`.

mod alliances;
mod amend;
mod autopilot;
mod battle;
mod builtin;
mod catalogue;
mod chart_file;
mod check;
mod contact;
mod craft;
mod deployment;
mod depots;
mod escorts;
mod event;
mod goods;
mod hull;
mod hull_row;
mod loads;
mod map;
mod movement;
mod mutiny;
mod names;
mod news;
mod order;
mod outfit;
mod particulars;
mod pinning;
mod policy;
mod production;
mod projects;
mod reaction;
mod reason;
mod request;
mod scenario;
mod setup;
mod sight;
mod speed;
mod stasis_hulls;
mod state;
mod stored;
mod supply;
#[cfg(test)]
mod tests;
mod turn;
mod unit;
mod victory;
mod view;

use std::collections::BTreeMap;

pub(crate) use crate::race::Race;
pub use battle::{
    BattleReport, Belligerent, Bout, Briefing, Claim, Clash, Condition, Fielded, Kind, Objection,
    Phase, Spent, Stage, Stasis, Statement, UnitClaim, Verdict,
};

pub(crate) use catalogue::Catalogue;
pub use chart_file::ChartRow;

pub use event::{Event, What};
pub(crate) use goods::{Craft, Good, Goods};
pub use hull::{Class, Trait};
pub(crate) use hull::{Design, Hull};
pub use map::Map;
use news::PublicRecord;
pub use news::{Harm, Item, Size, Weight};

pub use order::{Choice, Cloak, Contact, Ending, Order, Prefer, Stance, Step, Wing, Work};
pub(crate) use particulars::Pause;
pub use particulars::{Loss, Origin, Purpose, Sighting, Store};
pub use policy::Policy;
pub(crate) use policy::{Formation, Reserve};
pub(crate) use projects::Job;
pub use projects::Project;
pub use reason::Reason;
pub use request::{Adjust, Amendment, Request};
pub(crate) use state::{KnownBase, Options, Realm};
pub use state::{Power, State};
pub(crate) use unit::{Bill, Docks, Refit};
pub use unit::{Tag, Unit, UnitId};
pub(crate) use victory::Outcome;
pub(crate) use view::RefitOffer;
pub use view::{FleetView, Forecast, HullOffer, View, YardView};

use self::goods::GoodKind;
use self::reason::{Slip, Sort};
use self::unit::Doings;
use self::view::{Expense, FleetForecast};
use crate::stored::is_default;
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

    fn read_position(text: &str) -> Result<Position<State>, InputError> {
        scenario::read_position(text)
    }

    fn set_up(setup: &Setup, dice: &mut Dice) -> Result<(State, Vec<Event>), InputError> {
        setup::set_up(setup, dice)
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
        amend::act(state, actor, act)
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
