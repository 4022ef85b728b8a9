pub(super) fn patrols(_: &super::lands::Units) -> Vec<super::Patrol> {
    Vec::new()
}
