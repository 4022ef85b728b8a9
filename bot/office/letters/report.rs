//! Reports, reminders and the bulletin.

use admiralty_rules::{Seat, Turn};
use admiralty_templates::{Page, Part};
use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;

use super::{map_file, text_file};
use crate::office::model::{Role, Said, TurnEntry};
use crate::office::session::{Reader, Session};
use crate::office::shelf::{self, Shelved};
use crate::post::outbox::{Attachment, Kind, Outgoing};
use crate::rulesets::{Orders, Sight, Situation};

#[derive(Serialize)]
struct Report<'a> {
    /// The empire whose report this is, if another is reading it.
    shared_by: Option<String>,
    opening: Part,
    messages: Vec<&'a Said>,
    /// The turn that `form` is for.
    next_turn: Turn,
    form: Option<String>,
    /// Whether the reader has orders on file for the next turn already.
    filed: bool,
    has_map: bool,
    report: Part,
}

#[derive(Serialize)]
struct Reminder {
    form: String,
    /// Until when the turn waits for this seat, if its deadline has passed.
    overtime: Option<String>,
    mend: bool,
}

#[derive(Serialize)]
struct AnswerDue {
    opening: Part,
    request: Option<String>,
}

#[derive(Serialize)]
struct Bulletin<'a> {
    headline: String,
    news: Part,
    statements: Vec<&'a Said>,
}

impl Session<'_> {
    /// A seat's report of a turn. It carries the next form if that turn is being ordered.
    pub(in crate::office) fn report(
        &self,
        seat: Seat,
        turn: Turn,
        situation: &dyn Situation,
        messages: &[Said],
    ) -> Result<Outgoing> {
        let reader = self.reader(Role::Seat(seat)).context("nobody holds that seat")?;
        let sight = situation.sight(seat);
        let map = sight.map()?;
        let body = self.report_body(seat, turn, &*sight, messages, map.is_some())?;
        let mut attachments = self.position_files(seat, turn, &*sight, map)?;
        if let Some(form) = &body.form {
            attachments.push(text_file("orders.txt", form.clone()));
            attachments.extend(self.calendar());
        }
        let page = self.page("mail/report", Some(&reader), turn, body)?;
        Ok(Outgoing { attachments, ..self.outgoing(&reader.address, Kind::Report, turn, page) })
    }

    /// A seat's last report as another seat may read it.
    pub(in crate::office) fn shared_report(&self, seat: Seat, reader: &Reader) -> Result<Outgoing> {
        let (mailed, situation) = self.mailed(None)?.context("the game has no record")?;
        let (turn, sight) = (mailed.entry.turn, situation.sight(seat));
        let map = sight.map()?;
        let body = self.report_body(seat, turn, &*sight, &[], map.is_some())?;
        let body = Report {
            shared_by: Some(self.game.title(Role::Seat(seat))),
            form: None,
            filed: false,
            ..body
        };
        let page = self.page("mail/report", Some(reader), turn, body)?;
        let attachments = self.position_files(seat, turn, &*sight, map)?;
        Ok(Outgoing { attachments, ..self.outgoing(&reader.address, Kind::Message, turn, page) })
    }

    /// An empire's report of a turn, or of the last one, as a page and as JSON.
    pub fn report_of(&self, empire: &str, turn: Option<Turn>) -> Result<(Page, Value)> {
        let seat = self.game.seat(empire)?;
        let (mailed, situation) = self.mailed(turn)?.ok_or_else(|| {
            anyhow!(
                "there is no report of turn {}: the game is at turn {}",
                turn.unwrap_or_default(),
                self.game.turn
            )
        })?;
        let (turn, sight) = (mailed.entry.turn, situation.sight(seat));
        let messages = mailed.entry.played().map(|played| played.messages.as_slice());
        let body = self.report_body(seat, turn, &*sight, messages.unwrap_or_default(), false)?;
        // A seat without a player has a report too.
        let (address, zone) = (self.office.config.address.clone(), self.game.options.zone.clone());
        let reader = self.reader(Role::Seat(seat)).unwrap_or(Reader {
            address,
            role: Role::Seat(seat),
            zone,
        });
        Ok((
            self.page("mail/report", Some(&reader), turn, body)?,
            self.report_json(seat, turn, &*sight)?,
        ))
    }

    /// The report or digest of a turn that has been mailed, or of the last one.
    pub(in crate::office) fn mail_again(
        &self,
        role: Role,
        turn: Option<Turn>,
    ) -> Result<Option<Outgoing>> {
        let Some((Shelved { entry, .. }, situation)) = self.mailed(turn)? else { return Ok(None) };
        match (role, entry.played()) {
            (_, None) => self.welcome(role, &*situation),
            (Role::Seat(seat), Some(played)) => {
                self.report(seat, entry.turn, &*situation, &played.messages).map(Some)
            }
            (_, Some(played)) => self.digest(role, &*situation, &entry, played, 0),
        }
    }

    /// The game as its players last heard of it.
    pub(in crate::office) fn as_mailed(&self) -> Result<Box<dyn Situation>> {
        if self.game.is_collecting() {
            return self.situation_with_news();
        }
        Ok(self.mailed(None)?.context("the game has no record")?.1)
    }

    /// A turn that the players have been sent, from what was stored.
    pub(super) fn mailed(
        &self,
        turn: Option<Turn>,
    ) -> Result<Option<(Shelved, Box<dyn Situation>)>> {
        let game = &self.game;
        if !self.rules.has_turns() {
            return Ok(Some((shelf::last_resolution(self.db, &game.name)?, self.situation()?)));
        }
        let last = if game.is_finished() { game.turn } else { game.turn.previous() };
        let turn = turn.unwrap_or(last);
        let Some(mut found) =
            shelf::resolution(self.db, &game.name, turn)?.filter(|_| turn <= last)
        else {
            return Ok(None);
        };
        let mut state = shelf::last_state(self.db, &game.name, Some(turn))?;
        // A set-up turn that is held for review has the same number as the set-up.
        if turn == game.turn && !game.is_finished() && found.entry.played().is_some() {
            found = shelf::entries_of(self.db, &game.name, turn)?
                .into_iter()
                .next()
                .context("the game has no record")?;
            state = found.id;
        }
        let situation = self.rules.open(&shelf::snapshot(self.db, state, Some(found.id))?)?;
        Ok(Some((found, situation)))
    }

    pub(in crate::office) fn remind(
        &mut self,
        seat: Seat,
        overtime: Option<Timestamp>,
    ) -> Result<()> {
        let Some(reader) = self.reader(Role::Seat(seat)) else { return Ok(()) };
        let form = self.filled_form(seat, &*self.situation()?.sight(seat))?;
        self.remember_form(reader.role, &form);
        let mut attachments = vec![text_file("orders.txt", form.clone())];
        attachments.extend(self.calendar().filter(|_| overtime.is_none()));
        let overtime = overtime.map(|until| reader.zone.show(until));
        let body = Reminder { form, overtime, mend: self.game.chair(seat)?.refusal.is_some() };
        let page = self.page("mail/reminder", Some(&reader), self.game.turn, body)?;
        let mail = self.outgoing(&reader.address, Kind::Reminder, self.game.turn, page);
        self.send(Outgoing { attachments, ..mail }).map(drop)
    }

    /// Reminds a seat of the requests that wait for its answer.
    pub(in crate::office) fn remind_to_answer(&self, seat: Seat) -> Result<()> {
        let Some(reader) = self.reader(Role::Seat(seat)) else { return Ok(()) };
        let opening = self.situation()?.sight(seat).opening(self.press())?;
        let body = AnswerDue { opening, request: self.counter_form(reader.role) };
        let page = self.page("mail/reminder-table", Some(&reader), self.game.turn, body)?;
        self.send(self.outgoing(&reader.address, Kind::Reminder, self.game.turn, page)).map(drop)
    }

    /// One text for all, laid out without a reader so that it can hold nobody's secret.
    pub(in crate::office) fn send_bulletin(&self, turn: Turn, played: &TurnEntry) -> Result<()> {
        let bulletin =
            self.rules.edition(self.press(), &self.game.name, turn, &played.news)?.bulletin;
        let statements = played.messages.iter().filter(|said| said.to.is_none()).collect();
        let body = Bulletin { headline: bulletin.headline, news: bulletin.body, statements };
        let page = self.page("mail/bulletin", None, turn, body)?;
        for reader in self.game.everyone().into_iter().filter_map(|role| self.reader(role)) {
            self.send(self.outgoing(&reader.address, Kind::Bulletin, turn, page.clone()))?;
        }
        Ok(())
    }

    fn report_body<'m>(
        &self,
        seat: Seat,
        turn: Turn,
        sight: &dyn Sight,
        messages: &'m [Said],
        has_map: bool,
    ) -> Result<Report<'m>> {
        let chair = self.game.chair(seat)?;
        let current = self.game.is_collecting() && turn == self.game.turn.previous();
        let orders = current && chair.playing && chair.contact().is_some();
        let for_seat = |said: &&Said| match &said.to {
            Some(to) => *to == chair.empire,
            None => said.delayed && said.from != chair.empire,
        };
        Ok(Report {
            shared_by: None,
            opening: sight.opening(self.press())?,
            messages: messages.iter().filter(for_seat).collect(),
            next_turn: self.game.turn,
            form: orders.then(|| self.form(seat, sight, &Orders::default(), false)).transpose()?,
            filed: orders && chair.filing.is_some(),
            has_map,
            report: sight.report(self.press())?,
        })
    }

    /// `map.png` and `report.json`.
    pub(super) fn position_files(
        &self,
        seat: Seat,
        turn: Turn,
        sight: &dyn Sight,
        map: Option<Vec<u8>>,
    ) -> Result<Vec<Attachment>> {
        let bytes = serde_json::to_vec(&self.report_json(seat, turn, sight)?)?;
        let json = Attachment { name: "report.json".into(), media_type: "application/json", bytes };
        Ok(map.map(map_file).into_iter().chain([json]).collect())
    }

    fn report_json(&self, seat: Seat, turn: Turn, sight: &dyn Sight) -> Result<Value> {
        let mut json = sight.json()?;
        let fields = json.as_object_mut().context("a report is not a JSON object")?;
        fields.insert("game".into(), self.game.name.as_str().into());
        fields.insert("turn".into(), turn.number().into());
        fields.insert("empire".into(), self.game.chair(seat)?.empire.as_str().into());
        Ok(json)
    }
}
