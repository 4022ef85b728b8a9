//! The history of a campaign, as one HTML page.

use admiralty_grammar::Message;
use admiralty_rules::{News, RuleSet, Turn};
use serde_json::json;

use crate::press::escape;
use crate::{Error, Press, Wording, graded_rumours};

/// One turn of a campaign, or its set-up.
pub struct Chapter<R: RuleSet> {
    turn: Turn,
    state: R::State,
    events: Vec<R::Event>,
    news: Option<News<R::Item>>,
    messages: Vec<(String, Message)>,
}

impl<R: RuleSet> Chapter<R> {
    /// Takes the state at the end of `turn`, the events that led to it, its news, and its
    /// messages, each with the name of the empire that sent it.
    pub fn new(
        turn: Turn,
        state: R::State,
        events: Vec<R::Event>,
        news: Option<News<R::Item>>,
        messages: Vec<(String, Message)>,
    ) -> Self {
        Self { turn, state, events, news, messages }
    }
}

/// Writes a campaign's history as a page that needs no network. The first chapter is the set-up.
pub fn chronicle<R: Wording>(
    press: &Press,
    game: &str,
    chapters: &[Chapter<R>],
) -> Result<String, Error> {
    let mut page = format!("<!DOCTYPE html><meta charset=utf-8><title>{}</title>", escape(game));
    for chapter in chapters {
        page += &format!("<h2>Turn {}</h2>", chapter.turn);
        page += &R::summary(press, &chapter.state, &chapter.events)?.html();
        if let Some(news) = &chapter.news {
            page += &graded_rumours::<R>(press, game, chapter.turn, news)?.html();
        }
        page += &press.part("chronicle/messages", &json!({ "messages": chapter.messages }))?.html();
    }
    Ok(page)
}
