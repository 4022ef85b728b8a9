//! Deadlines as calendar attachments.

use ics::properties::{DtStart, Method, Sequence, Summary};
use ics::{Event, ICalendar, escape_text};
use jiff::Timestamp;

use crate::office::model::Fight;
use crate::office::session::Session;
use crate::post::outbox::Attachment;

impl Session<'_> {
    /// The deadline for orders, if one is running.
    pub(in crate::office) fn calendar(&self) -> Option<Attachment> {
        let (game, turn) = (&self.game, self.game.turn);
        let running = game.is_collecting() && game.paused.is_none();
        let summary = format!("{}: orders for turn {turn} are due", game.name);
        running.then(|| self.event(&format!("turn-{turn}"), &summary, game.round.deadline))
    }

    pub(in crate::office) fn battle_calendar(&self, fight: &Fight) -> Attachment {
        let summary = format!("{}: the result of battle {} is due", self.game.name, fight.name);
        self.event(&format!("battle-{}", fight.name), &summary, fight.deadline)
    }

    /// An event that replaces any earlier one about the same thing.
    fn event(&self, about: &str, summary: &str, time: Timestamp) -> Attachment {
        let stamp = |time: Timestamp| time.strftime("%Y%m%dT%H%M%SZ").to_string();
        let id = format!("{}-{about}@{}", self.game.name, self.office.config.address.domain());
        let age = self.now.duration_since(self.game.created).as_secs().clamp(0, i32::MAX.into());
        let mut event = Event::new(id, stamp(self.now));
        event.push(DtStart::new(stamp(time)));
        event.push(Summary::new(escape_text(summary)));
        event.push(Sequence::new(age.to_string()));
        let mut calendar = ICalendar::new("2.0", "-//Admiralty//Deadlines//EN");
        calendar.push(Method::new("PUBLISH"));
        calendar.add_event(event);
        let (name, bytes) = ("deadline.ics".into(), calendar.to_string().into());
        Attachment { name, media_type: "text/calendar; charset=utf-8; method=PUBLISH", bytes }
    }
}
