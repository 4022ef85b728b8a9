//! Shortcuts that the tests share.

use admiralty_grammar::{Filing, parse_filing, print_filing};
use admiralty_rules::frontline::FrontLine;

pub use crate::common::{assert_rows, body, hard_wrap, values};

pub fn read(text: &str) -> Filing<FrontLine> {
    parse_filing(&body(text))
}

pub fn print(filing: &Filing<FrontLine>) -> String {
    print_filing::<FrontLine>(&values(&filing.orders), &values(&filing.messages))
}

/// What was understood, in canonical form without headings, and then each error.
pub fn understood(text: &str) -> String {
    let filing = read(text);
    let printed = print(&filing);
    let lines = printed.lines().filter(|line| line.contains(' ')).map(str::to_owned);
    let faults = filing.unparseable.iter().map(|fault| format!("{}! {}", fault.line, fault.why));
    lines.chain(faults).collect::<Vec<_>>().join("\n")
}

/// What the stored form of `value` has at a JSON pointer.
pub fn field<T: serde::de::DeserializeOwned>(value: &impl serde::Serialize, pointer: &str) -> T {
    serde_json::from_value(serde_json::json!(value).pointer(pointer).unwrap().clone()).unwrap()
}
