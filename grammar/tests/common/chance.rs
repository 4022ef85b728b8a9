//! Seeded chance, and the fuzzing of forms.

use std::time::{Duration, Instant};

use admiralty_grammar::Unparseable;

use crate::common::hard_wrap;

const SIGNS: &str =
    "\n\n\n  ::,,;;\"\"''##..-->/%=*()&“’…«：\t\u{a0}\u{301}\u{2028}\0İßé艦😀0159xsN";

/// Makes a text to mangle.
type Sample = fn(&mut Random) -> String;
/// Makes up to so many words that mean something in a form.
type Awkward = fn(&mut Random, usize) -> String;

/// A SplitMix64 generator.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % limit.max(1) as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn some<T>(&mut self, least: usize, most: usize, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..least + self.below(most - least + 1)).map(|_| make(self)).collect()
    }

    pub fn maybe<T>(&mut self, make: impl Fn(&mut Self) -> T) -> Option<T> {
        self.one_in(2).then(|| make(self))
    }

    pub fn count(&mut self, most: usize) -> u32 {
        self.below(most + 1) as u32
    }

    /// A run of lines from a guide's examples.
    pub fn examples(&mut self, guide: &str) -> String {
        let lines: Vec<&str> = guide.split("```").skip(1).step_by(2).flat_map(str::lines).collect();
        let run = lines.iter().skip(self.below(lines.len())).take(1 + self.below(12));
        run.map(|line| format!("{line}\n")).collect()
    }
}

fn mangle(random: &mut Random, sample: Sample, awkward: Awkward) -> String {
    let mut chars: Vec<char> = sample(random).chars().collect();
    let signs: Vec<char> = SIGNS.chars().collect();
    for _ in 0..=random.below(6) {
        let at = random.below(chars.len() + 1);
        let span = at..(at + random.below(12)).min(chars.len());
        let (cut, put): (_, Vec<char>) = match random.below(6) {
            0 => (span, Vec::new()),
            1 => (at..at, chars[span].repeat(1 + random.below(30))),
            2 => (at..at, format!(" {} ", awkward(random, 3)).chars().collect()),
            3 => (span, sample(random).chars().take(40).collect()),
            _ => (at..at, vec![random.pick(&signs)]),
        };
        chars.splice(cut, put);
    }
    let text: String = chars.into_iter().collect();
    if random.one_in(4) { hard_wrap(&text, 20 + random.below(60)) } else { text }
}

/// Probes mangled samples, for `rounds` or for as long as `ADMIRALTY_FUZZ_SECONDS` says.
pub fn fuzz(rounds: u64, sample: Sample, awkward: Awkward, probe: fn(&str)) {
    let seconds = std::env::var("ADMIRALTY_FUZZ_SECONDS").map_or(0, |value| value.parse().unwrap());
    let until = Instant::now() + Duration::from_secs(seconds);
    let seeds = (0..).take_while(|&seed| seed < rounds || Instant::now() < until);
    let probed = seeds.map(|seed| mangle(&mut Random::new(seed), sample, awkward));
    println!("{} mangled forms", probed.inspect(|text| probe(text)).count());
}

/// Each error has a line of `text` to itself, and words.
pub fn assert_explained(text: &str, faults: &[Unparseable]) {
    assert!(faults.is_sorted_by(|a, b| a.line < b.line), "{text:?}: {faults:?}");
    for fault in faults {
        assert!((1..=text.lines().count()).contains(&(fault.line as usize)), "{text:?}");
        assert!((10..500).contains(&fault.why.len()) && !fault.why.contains('\n'), "{fault:?}");
    }
}
