//! Picks values out of a parse tree.

use std::str::FromStr;

use admiralty_rules::{Adjust, InputError};
use pest::RuleType;
use pest::iterators::Pair;

use super::text::{excerpt, figure, number, unquote};

/// What the readers of all grammars ask of a node.
pub(crate) trait Node<'a, R: RuleType> {
    /// Its children of this rule.
    fn all(&self, rule: R) -> impl Iterator<Item = Pair<'a, R>>;

    /// Its first child of this rule.
    fn child(&self, rule: R) -> Option<Pair<'a, R>> {
        self.all(rule).next()
    }

    /// Whether it has a child of this rule.
    fn has(&self, rule: R) -> bool {
        self.child(rule).is_some()
    }

    /// The names that its children of this rule hold.
    fn names(&self, rule: R) -> Vec<String> {
        self.all(rule).map(|pair| unquote(pair.as_str())).collect()
    }

    /// The name that its first child of this rule holds.
    fn name(&self, rule: R) -> Option<String> {
        self.child(rule).map(|pair| unquote(pair.as_str()))
    }

    /// The name in a child that the grammar demands.
    fn needed(&self, rule: R) -> String {
        self.name(rule).unwrap_or_default()
    }

    /// The whole number that its first child of this rule holds.
    fn number<T: FromStr>(&self, rule: R) -> Result<Option<T>, String> {
        self.child(rule).map(|pair| number(pair.as_str())).transpose()
    }

    /// The whole number in a clause that may be left out.
    fn number_in<T: FromStr>(&self, clause: R, rule: R) -> Result<Option<T>, String> {
        self.child(clause).map_or(Ok(None), |clause| clause.number(rule))
    }

    /// The change to a whole number that its children of these rules spell: `+5`, `-5` or `5`.
    fn adjustment(&self, plus: R, minus: R, amount: R) -> Result<Adjust, String> {
        let digits = self.needed(amount);
        if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(format!("{} is not a whole number.", excerpt(&digits)));
        }
        Ok(match number(&digits)? {
            figure if self.has(plus) => Adjust::Add(figure),
            figure if self.has(minus) => Adjust::Take(figure),
            figure => Adjust::Set(figure),
        })
    }

    /// The hex or amount that its first child of this rule holds.
    fn figure<T: FromStr<Err = InputError>>(&self, rule: R) -> Result<Option<T>, String> {
        self.child(rule).map(|pair| figure(pair.as_str())).transpose()
    }
}

impl<'a, R: RuleType> Node<'a, R> for Pair<'a, R> {
    fn all(&self, rule: R) -> impl Iterator<Item = Pair<'a, R>> {
        self.clone().into_inner().filter(move |pair| pair.as_rule() == rule)
    }
}

/// The tree of `text` under `rule`, if it has one.
pub(crate) fn tree<P: pest::Parser<R>, R: RuleType>(rule: R, text: &str) -> Option<Pair<'_, R>> {
    P::parse(rule, text).ok()?.next()
}
