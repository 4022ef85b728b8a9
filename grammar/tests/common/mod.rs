//! Shortcuts that the tests of all rule sets share.

use admiralty_rules::Line;

/// The lines of `text` as the finder would hand them over.
pub fn body(text: &str) -> Vec<Line<String>> {
    Line::numbered(text.lines().map(|line| line.trim().to_owned()))
}

pub fn values<T: Clone>(lines: &[Line<T>]) -> Vec<T> {
    lines.iter().map(|line| line.value.clone()).collect()
}

/// Breaks lines between words, as a mail client does.
pub fn hard_wrap(text: &str, margin: usize) -> String {
    let mut wrapped = String::new();
    for line in text.lines() {
        let mut used = 0;
        for word in line.split(' ') {
            let length = word.chars().count();
            if used > 0 {
                let fits = used + 1 + length <= margin;
                wrapped.push(if fits { ' ' } else { '\n' });
                used = if fits { used + 1 } else { 0 };
            }
            wrapped.push_str(word);
            used += length;
        }
        wrapped.push('\n');
    }
    wrapped
}

/// Fails with every row whose outcome is not the expected one.
#[track_caller]
pub fn assert_rows(rows: &[(&str, &str)], outcome: impl Fn(&str) -> String, whole: bool) {
    let wrong = rows.iter().filter_map(|(typed, expected)| {
        let found = outcome(typed);
        let right = if whole { found == *expected } else { found.contains(expected) };
        (!right)
            .then(|| format!("typed:    {typed:?}\nexpected: {expected:?}\nfound:    {found:?}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n\n"));
}
