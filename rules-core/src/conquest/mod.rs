//! The Full Thrust, Stellar Conquest and OGRE campaign. C numbers cite `docs/conquest.md`.

mod act;
mod amend;
mod assault;
mod autopilot;
pub mod battle;
mod board;
mod capture;
mod chart;
mod check;
mod counts;
mod deliveries;
mod design;
mod economy;
mod ending;
mod engagement;
mod event;
mod exploration;
mod fighters;
mod fleet;
mod forecast;
mod galaxy;
mod intelligence;
mod losses;
mod movement;
mod naming;
mod news;
mod orbit;
mod order;
mod part;
mod particulars;
mod pending;
mod planet;
mod presence;
mod reason;
mod request;
mod retreat;
mod route;
mod salvage;
mod scans;
mod scenario;
mod ship;
mod spelling;
mod state;
mod stowage;
mod technology;
mod troops;
mod turn;
mod unloading;
mod view;
mod withdrawal;
mod world;

use std::collections::BTreeMap;

pub use battle::{Briefing, Claim};
pub use board::{Board, Colour, Hex, Star};
pub use chart::ChartRow;
pub use check::ALLOWANCE;
pub(crate) use counts::Counts;
pub(crate) use design::Class;
pub use design::Design;
pub use event::{Event, What};
pub use fighters::{Fighter, Squadron};
pub(crate) use fleet::Delivery;
pub use fleet::{Conduct, Fleet, Mission};
pub use forecast::Forecast;
pub(crate) use forecast::{Balance, Voyage};
pub(crate) use intelligence::{Glimpse, Orbital};
pub use intelligence::{Reading, Sighting, Survey};
pub use news::Item;
use news::PublicRecord;
pub use order::{Goods, Order, Posture, Repeat, Section, Site, Stance, Target};
pub use part::{Part, Parts};
pub use particulars::Purchase;
pub(crate) use particulars::{Amended, Attempt, Control, Loss};
pub(crate) use planet::{City, Factory, Occupier};
pub use planet::{Colony, Planet};
pub use reason::Reason;
use reason::{Slip, Sort};
pub use request::{Amendment, Figure, Request, ShipChange};
pub use ship::{Berth, Cargo, Ship, Task};
pub(crate) use ship::{Damage, Derelict, Module, Work, Yard};
pub(crate) use state::Options;
pub use state::{Outcome, Realm, Score, State};
pub use technology::{Technology, Track};
pub use troops::{Troops, Unit};
pub use view::View;
pub(crate) use world::Terrain;
pub use world::World;

use crate::adjust::Adjust;
pub use crate::audience::Audience;
use crate::stored::is_default;
use crate::{
    Act, Actor, Advance, Chart, Checked, Dice, Fact, InputError, Line, News, Position, RuleSet,
    Seat, Settlement, Setup, Standing,
};

/// A campaign of exploration, colonies and invasions, on a board of 656 hexes.
#[derive(Clone, Copy, Debug)]
pub struct Conquest;

impl RuleSet for Conquest {
    const NAME: &'static str = "conquest";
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
        &["Combine", "League", "Dominion", "Union"]
    }

    fn read_chart(text: &str) -> Result<Chart<ChartRow>, InputError> {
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
        dice: &mut Dice,
    ) -> Result<(State, Vec<Event>), Reason> {
        act::act(state, actor, act, dice)
    }

    fn battle_of(request: &Request) -> Option<&str> {
        match request {
            Request::Battle(request) => Some(request.battle()),
            Request::Amend(_) => None,
        }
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
