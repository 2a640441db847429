//! Words for a person, to which a front can add its own advice.

use std::fmt;

use crate::obstacle::Obstacle;
use crate::outcome::{Outcome, Setback};

/// What happened, in words, and the obstacles that those tell of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    text: String,
    /// Each with the place in the text where its words end.
    obstacles: Vec<(usize, Obstacle)>,
}

impl Message {
    /// Why a search stopped.
    pub fn of_stop(outcome: &Outcome) -> Message {
        Message::default().and_stop(outcome.setback())
    }

    /// The words.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The obstacles, in the order that the words tell of them.
    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.iter().map(|(_, obstacle)| obstacle)
    }

    /// The words, with what `advice` says of each obstacle right after it.
    pub fn advised(&self, advice: impl Fn(&Obstacle) -> String) -> String {
        let mut text = self.text.clone();
        self.obstacles
            .iter()
            .rev()
            .for_each(|(end, obstacle)| text.insert_str(*end, &advice(obstacle)));
        text
    }

    pub(super) fn and(mut self, words: &str) -> Message {
        self.text += words;
        self
    }

    pub(super) fn and_stop(self, Setback { stop, obstacle }: Setback) -> Message {
        let mut message = self.and(&stop.to_string());
        message.obstacles.extend(obstacle.map(|obstacle| (message.text.len(), *obstacle)));
        message
    }
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message { text, obstacles: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Message {
        text.to_owned().into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
