//! `admiralty demo`: autopilots play a campaign through the real intake and outbox.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use admiralty_rules::{Seat, Setup, Turn};
use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use jiff::Timestamp;
use mail_parser::{MessageParser, MimeHeaders};

use super::{Bureau, output};
use crate::address::Address;
use crate::clock::Clock;
use crate::office::{Options, Plan, Player};
use crate::post::{self, Desk};
use crate::rulesets;

const GAME: &str = "demo";
const CONFIG: &str =
    "# Written by `admiralty demo`, which replaces this folder's game when it is run again.
address = \"admiralty@example.org\"
database = \"admiralty.db\"
";
/// All that a demo leaves in its folder.
const FILES: [&str; 8] = [
    "admiralty.db",
    "admiralty.db-wal",
    "admiralty.db-shm",
    "record.json",
    "chronicle.html",
    "inbox",
    "outbox",
    "maps",
];
/// A fixed calendar, so that one seed always gives one record. This is a Friday at 18:00 UTC.
const START: Timestamp = Timestamp::constant(1_798_826_400, 0);
/// How many lines of a mail are shown.
const EXCERPT: usize = 20;

#[derive(Args)]
pub struct Demo {
    /// The rule set
    #[arg(long, value_name = "R", default_value = rulesets::usual())]
    rules: String,
    /// How long the war lasts
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
    /// How many empires fight it
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// The same seed gives the same war
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Where to leave the mail, the maps and the record
    #[arg(long, value_name = "DIR", default_value = "admiralty-demo")]
    out: PathBuf,
}

impl Demo {
    pub(super) fn run(self) -> Result<()> {
        let plan = self.plan()?;
        let mut bureau = Bureau::open(&prepare(&self.out)?, Clock::starting_at(Some(START)))?;
        bureau.store.write(|db| bureau.office.found(db, START, plan).map(drop))?;
        bureau.dispatch()?;

        let style = ProgressStyle::with_template("Turn {pos} of {len}  {bar:30}  {msg}")?;
        let progress = ProgressBar::new(self.turns.into()).with_style(style);
        while let Some(deadline) = bureau.read(GAME, |it| Ok(it.status().deadline))? {
            progress.inc(1);
            progress.set_message("orders");
            file_orders(&bureau)?;
            progress.set_message("reports");
            bureau.clock = Clock::starting_at(Some(deadline));
            bureau.store.write(|db| bureau.office.work(db, deadline, Some(deadline), GAME))?;
            bureau.dispatch()?;
            let next = bureau.read(GAME, |it| Ok(it.status().deadline))?;
            ensure!(next != Some(deadline), "the turn did not run at its deadline");
        }
        progress.finish_and_clear();

        output::file(&self.out.join("record.json"), &bureau.read(GAME, |it| it.export())?)?;
        output::file(&self.out.join("chronicle.html"), &bureau.read(GAME, |it| it.chronicle())?)?;
        show(&self.out)
    }

    fn plan(&self) -> Result<Plan> {
        let rules = rulesets::named(&self.rules)?;
        let names = rules.sample_empires();
        let empires = names.get(..self.players).filter(|empires| empires.len() > 1);
        let empires = empires.with_context(|| format!("--players is from 2 to {}", names.len()))?;
        let mut setup = Setup::default();
        setup.empires = empires.iter().map(|&name| name.to_owned()).collect();
        setup.turns = Some(Turn::new(self.turns));
        let mut options = Options::default();
        options.set("zone", "UTC")?;
        let players = empires.iter().map(|name| address(name).map(Player::At));
        Ok(Plan {
            name: GAME.into(),
            rules: rules.name().into(),
            referee: address("referee")?,
            deputy: None,
            players: players.collect::<Result<_>>()?,
            setup,
            options,
            deadline: None,
            seed: Some(self.seed),
        })
    }
}

fn address(name: &str) -> Result<Address> {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    Ok(format!("{name}@example.org").parse()?)
}

/// Makes the folder ready, and returns its configuration. Only an earlier demo is ever replaced.
fn prepare(dir: &Path) -> Result<PathBuf> {
    let config = dir.join("admiralty.toml");
    let ours = fs::read_to_string(&config).is_ok_and(|text| text == CONFIG);
    let found =
        FILES.iter().map(|name| dir.join(name)).chain([config.clone()]).filter(|it| it.exists());
    for path in found {
        ensure!(
            ours,
            "{} is there already, and not from a demo. Use another --out",
            path.display()
        );
        if path.is_dir() { fs::remove_dir_all(&path)? } else { fs::remove_file(&path)? }
    }
    fs::create_dir_all(dir.join("maps"))
        .with_context(|| format!("cannot make {}", dir.display()))?;
    output::file(&config, CONFIG)?;
    Ok(config)
}

/// Mails each seat's form, as its autopilot fills it in.
fn file_orders(bureau: &Bureau) -> Result<()> {
    let Bureau { config, clock, store, office } = bureau;
    let status = bureau.read(GAME, |it| Ok(it.status()))?;
    for (seat, player) in Seat::first(status.seats.len()).zip(&status.seats) {
        let Some(form) = bureau.read(GAME, |it| it.autopilot_form(seat))? else { continue };
        let mail = lettre::Message::builder()
            .from(player.address.parse()?)
            .to(config.address.as_str().parse()?)
            .subject(format!("Orders for turn {}", status.turn))
            .message_id(Some(format!("<{}.{seat}@example.org>", status.turn)))
            .singlepart(lettre::message::SinglePart::plain(form))?;
        post::deliver(config, clock, store, office, &mail.formatted())?;
    }
    bureau.dispatch()
}

/// Saves the maps, and prints the start of the longest report and of that turn's bulletin.
fn show(dir: &Path) -> Result<()> {
    let (mut reports, mut bulletins, mut count) = (Vec::new(), BTreeMap::new(), 0);
    for file in fs::read_dir(dir.join("outbox/new"))? {
        let raw = fs::read(file?.path())?;
        let mail = MessageParser::default().parse(&raw).context("a mail is unreadable")?;
        let header = |name| mail.header_raw(name).unwrap_or_default().trim();
        let turn: u32 = header("X-Admiralty-Turn").parse()?;
        let to =
            mail.to().and_then(|to| to.first()?.address()?.split('@').next()).unwrap_or_default();
        if let Some(map) = mail.parts.iter().find(|part| part.attachment_name() == Some("map.png"))
        {
            fs::write(dir.join(format!("maps/turn-{turn:02}-{to}.png")), map.contents())?;
        }
        let text = mail.body_text(0).unwrap_or_default().replace("\r\n", "\n");
        match header("X-Admiralty-Kind") {
            "report" => reports.push((text.len(), turn, to.to_owned(), text)),
            "bulletin" => drop(bulletins.insert(turn, text)),
            _ => {}
        }
        count += 1;
    }
    let (_, turn, _, report) = reports.into_iter().max().context("no report was sent")?;
    let (bulletin, dir) = (bulletins.get(&turn).map_or("", String::as_str), dir.display());
    output::text(&format!(
        "From a player's report:\n\n{}    ...\n\nFrom that turn's bulletin:\n\n{}\n\
         All {count} mails:  {dir}/outbox/new/\n\
         The maps:  {dir}/maps/\n\
         The whole war, for a browser:  {dir}/chronicle.html\n\
         The record, for `admiralty verify`:  {dir}/record.json",
        excerpt(&report),
        excerpt(bulletin),
    ))
}

/// The start of a mail, indented, up to the end of a paragraph or an item.
fn excerpt(text: &str) -> String {
    let lines = text.lines().take_while(|line| *line != "ORDERS").enumerate();
    let shown = lines.take_while(|&(at, line)| at < EXCERPT || line.starts_with("  "));
    shown.map(|(_, line)| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
