//! Tries a host's own templates, whose misspelt values show only when they are used.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::{Bureau, Demo, START, prepare};
use crate::clock::Clock;
use crate::office::Office;
use crate::post::journal;
use crate::rulesets;

/// Plays two turns of each rule set with the templates in `folder`. `scratch` is made and removed.
pub fn try_templates(folder: &Path, scratch: &Path) -> Result<()> {
    let outcome = rulesets::names().try_for_each(|rules| {
        let demo = Demo { rules: rules.into(), turns: 2, players: 2, seed: 1, out: scratch.into() };
        let mut bureau = Bureau::open(&prepare(scratch)?, Clock::starting_at(Some(START)))?;
        bureau.config.templates = Some(folder.to_owned());
        bureau.office = Office::new(&bureau.config)?;
        let played = demo.perform(&mut bureau, demo.plan()?, &ProgressBar::hidden());
        played.with_context(|| format!("in a trial game of {rules}"))?;
        let unanswered = bureau.store.read(journal::count_aside)?;
        ensure!(unanswered == 0, "a form in a trial game of {rules} could not be answered");
        Ok(())
    });
    fs::remove_dir_all(scratch).ok();
    outcome
}
