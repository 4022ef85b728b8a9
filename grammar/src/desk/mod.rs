//! The requests of the procedure desk, as `docs/fe-desk.md` describes them.

mod requests;
mod samples;
pub(crate) mod wrapping;

use admiralty_rules::desk::{Desk, Never, Request, View};
use admiralty_rules::{Dice, Line};

use crate::{Parsed, Syntax, Unparseable};

#[derive(pest_derive::Parser)]
#[grammar = "forms/common.pest"]
#[grammar = "desk/requests.pest"]
struct Grammar;

impl Syntax for Desk {
    const SECTIONS: &'static [&'static str] = &[];

    fn parse_orders(body: &[Line<String>]) -> Parsed<Never> {
        misplaced(body)
    }

    fn print_orders(_: &[Never]) -> String {
        String::new()
    }

    fn form_body(_: &View, _: &[Never]) -> String {
        String::new()
    }

    fn parse_result(body: &[Line<String>]) -> Parsed<Never> {
        misplaced(body)
    }

    fn print_result(_: &[Never]) -> String {
        String::new()
    }

    fn result_body(briefing: &Never) -> String {
        match *briefing {}
    }

    fn parse_request(line: &str) -> Option<Result<Request, String>> {
        requests::read(line)
    }

    fn sample_requests(view: &View, _: &mut Dice) -> Vec<String> {
        samples::lines(view)
    }
}

/// Refuses every line of a form that the desk does not have.
fn misplaced(body: &[Line<String>]) -> Parsed<Never> {
    let spoken = body.iter().filter(|line| !line.value.is_empty() && !line.value.starts_with('#'));
    let why = "The desk takes only requests. Begin the block with the word REQUEST.";
    let refuse = |line: &Line<String>| Unparseable {
        line: line.number,
        text: line.value.clone(),
        why: why.to_owned(),
    };
    Parsed { lines: Vec::new(), unparseable: spoken.map(refuse).collect() }
}
