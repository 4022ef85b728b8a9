//! Requests for dice in a table battle.

use admiralty_rules::conquest::Request;

pub(super) fn read(_: &str) -> Option<Result<Request, String>> {
    None
}
