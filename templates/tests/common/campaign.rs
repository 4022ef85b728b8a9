//! Seeded campaigns of any rule set, and what holds in every turn of them.

use std::collections::BTreeMap;
use std::fmt::Debug;

use admiralty_grammar::{Header, Syntax, find_blocks, orders_form, parse_filing};
use admiralty_rules::{Checked, Line, RuleSet, Seat, Setup, Turn};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::common::{Played, dice, orders};

/// One turn of a campaign.
pub struct Step<R: RuleSet> {
    /// Which campaign and turn, for a failure to name.
    pub label: String,
    pub before: R::State,
    pub filings: BTreeMap<Seat, Vec<R::Order>>,
    pub played: Played<R>,
}

pub struct Random(TestRng);

impl Random {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit.max(1)
    }

    pub fn pick<T: ToString>(&mut self, choices: impl IntoIterator<Item = T>) -> String {
        let choices: Vec<_> = choices.into_iter().collect();
        choices.get(self.below(choices.len())).map_or("Nemo".to_owned(), T::to_string)
    }

    /// Replaces each `$` word of a pattern.
    pub fn expand(&mut self, pattern: &str, word: impl Fn(&mut Self, &str) -> String) -> String {
        let mut pieces = pattern.split('$');
        let mut line = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let end = piece.find(|c: char| !c.is_alphabetic()).unwrap_or(piece.len());
            line += &(word(self, &piece[..end]) + &piece[end..]);
        }
        line
    }
}

pub fn start<R: RuleSet>(players: usize, seed: u8, change: impl FnOnce(&mut Setup)) -> R::State {
    let mut setup = Setup::default();
    setup.empires = R::sample_empires()[..players].iter().map(|&it| it.to_owned()).collect();
    change(&mut setup);
    R::set_up(&setup, &mut dice(Turn::new(0), &format!("set-up {seed}"))).unwrap().0
}

/// Each seat's part in each turn, with the view from which it gave its orders.
pub fn each_filing<'a, R: RuleSet>(
    steps: impl IntoIterator<Item = &'a Step<R>>,
    mut test: impl FnMut(&Step<R>, &R::View, Checked<R>),
) {
    for step in steps {
        for (&seat, filed) in &step.filings {
            let view = R::view(&step.before, &[], seat);
            test(step, &view, R::check(&view, &Line::numbered(filed.clone())));
        }
    }
}

pub fn accepted<R: RuleSet>(checked: &Checked<R>) -> Vec<R::Order> {
    checked.accepted.iter().map(|line| line.value.clone()).collect()
}

/// The filings as the bot would store them: what was accepted, printed and read again.
pub fn on_file<R: Syntax>(step: &Step<R>) -> BTreeMap<Seat, Vec<R::Order>> {
    let mut stored = Vec::new();
    each_filing([step], |_, _, checked| {
        stored.push(orders::<R>(&R::print_orders(&accepted(&checked))))
    });
    step.filings.keys().copied().zip(stored).collect()
}

pub fn assert_accepted_again_from_print<R>(step: &Step<R>, view: &R::View, checked: Checked<R>)
where
    R: Syntax<Reason: Debug + PartialEq, Forecast: Debug + PartialEq>,
{
    let printed = R::print_orders(&accepted(&checked));
    let again = R::check(view, &Line::numbered(orders::<R>(&printed)));
    assert_eq!(again.refused, [], "{}\n{printed}", step.label);
    assert_eq!(R::print_orders(&accepted(&again)), printed, "{}", step.label);
    assert_eq!(again.forecast, checked.forecast, "{}\n{printed}", step.label);
}

pub fn assert_turn_follows_receipt<R>(step: &Step<R>)
where
    R: Syntax<State: PartialEq, Event: PartialEq>,
{
    let [raw, stored] =
        [step.filings.clone(), on_file(step)].map(|it| Played::<R>::new(&step.before, &it));
    assert!(raw.events == stored.events && raw.state == stored.state, "{}", step.label);
}

pub fn assert_stored_without_loss<R>(Step { label, played, .. }: &Step<R>)
where
    R: RuleSet<State: PartialEq, Event: PartialEq>,
{
    let kept = (played.waiting.0.clone(), played.state.clone(), played.events.clone());
    let read = serde_json::from_str(&serde_json::to_string(&kept).unwrap()).unwrap();
    assert!(kept == read, "{label}");
}

pub fn header() -> Header {
    let mut header = Header::default();
    (header.game, header.key) = (Some("embers".into()), Some("7KQ2-M9XD-4TBH".into()));
    header
}

/// The body of a form that fits 64 columns, as it comes back in the quote of a reply.
pub fn quoted(form: &str) -> Vec<Line<String>> {
    assert!(form.lines().all(|line| line.chars().count() <= 64), "{form}");
    let quoted: String = form.lines().map(|line| format!("> {line}\n")).collect();
    find_blocks(&quoted).unwrap().remove(0).body
}

pub fn assert_form_holds_what_was_filled_in<R: Syntax>(view: &R::View, checked: &Checked<R>) {
    for filled in [Vec::new(), accepted(checked)] {
        let form = orders_form::<R>(&header(), view, &filled, &[]);
        let filing = parse_filing::<R>(&quoted(&form));
        assert_eq!((filing.unparseable, filing.messages), (vec![], vec![]), "{form}");
        let read: Vec<_> = filing.orders.into_iter().map(|line| line.value).collect();
        assert_eq!(R::print_orders(&read), R::print_orders(&filled), "{form}");
    }
}
