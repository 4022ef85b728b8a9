pub(super) fn is_designation(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= 16
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '+' | '-' | '.'))
}
