//! What the text since the last record says of the next: its title, its rules, and doubts.

use std::collections::VecDeque;
use std::mem;

use super::cells::Draft;
use super::remark::{PUZZLE_WORTH, Remark};
use super::rule_words::{self, Mention};
use super::text::{self, Line, is_cell_name};
use crate::formats::{ReadError, quoted};
use crate::rules;

/// No more are kept for one puzzle, so that its warning stays short.
const MOST_DOUBTS: usize = 3;

/// Text that was not read, and may have been meant as part of a puzzle.
pub(super) struct Doubt {
    line: u64,
    cause: String,
    /// A rule with this in its name answers it.
    answer: Option<&'static str>,
    is_comment: bool,
}

impl Doubt {
    /// Warns of it, unless the puzzle has a rule of these names that answers it.
    pub fn raise(&self, rules: &[&str], draft: &mut Draft) {
        if !self.answer.is_some_and(|part| rules.iter().any(|name| name.contains(part))) {
            draft.warn(&format!("line {} {}", self.line, self.cause));
        }
    }

    /// For when there is no puzzle to warn with. A comment then stays a comment.
    pub fn into_error(self) -> Option<ReadError> {
        (!self.is_comment).then(|| ReadError::on_line(self.line, format!("this {}", self.cause)))
    }
}

/// What the lines under a header such as `#TITLE` hold.
#[derive(Clone, Copy)]
enum Key {
    Title,
    Author,
    Rules,
    Other,
}

/// The rules that a header has named. They hold until the next such header.
struct Named {
    line: u64,
    rules: Vec<&'static str>,
    is_used: bool,
}

#[derive(Default)]
pub(super) struct Heading {
    /// The lines that may be a title.
    pub remarks: VecDeque<Remark>,
    pub doubts: Vec<Doubt>,
    title: Option<String>,
    author: Option<String>,
    key: Option<Key>,
    named: Option<Named>,
    lone_figures: usize,
}

impl Heading {
    /// Whether it has nothing to add to a puzzle.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.remarks.is_empty() && self.doubts.is_empty() && self.named.is_none()
    }

    /// Takes an empty line, a comment or a header.
    pub fn note_blank(&mut self, line: &Line<'_>) {
        let header = line.text.trim_end().strip_prefix('#').unwrap_or_default();
        let (name, value) = header.split_once([':', '=', ' ', '\t']).unwrap_or((header, ""));
        self.key = match name {
            _ if rule_words::is_rule_key(name) => Some(Key::Rules),
            "TITLE" => Some(Key::Title),
            "AUTHOR" => Some(Key::Author),
            "DIFFICULTY" | "DESCRIPTION" | "DATE" => Some(Key::Other),
            _ => None,
        };
        // SudoCue's headers have one letter.
        match (self.key, line.written.split_at_checked(2)) {
            (Some(key), _) if !value.trim().is_empty() => {
                self.key = None;
                self.set(key, line.place.line, value);
            }
            (Some(_), _) => {}
            (None, Some(("#D", title))) => self.set(Key::Title, line.place.line, title),
            (None, Some(("#A", author))) => self.set(Key::Author, line.place.line, author),
            (None, _) => self.note_aside(line.place.line, line.text, true),
        }
    }

    /// Takes a line of text that has fewer figures than a puzzle. One that stands directly under a
    /// grid could speak of either puzzle.
    pub fn note_text(&mut self, line: &Line<'_>, lone_figures: usize, is_under_grid: bool) {
        let number = line.place.line;
        let stated = line.content().split_once([':', '=']);
        match (self.key, stated.filter(|(key, _)| rule_words::is_rule_key(key.trim()))) {
            (Some(key), _) => {
                self.set(key, number, line.written.trim_end_matches([',', ';', '\t']))
            }
            (None, Some((_, value))) if !is_under_grid => self.set(Key::Rules, number, value),
            (None, Some((_, value))) => self.doubt_rules(number, value),
            (None, None) => {
                self.note_aside(number, line.text, false);
                self.remarks.push_back(Remark::new(line));
            }
        }
        self.lone_figures += lone_figures;
        if self.lone_figures >= PUZZLE_WORTH {
            self.lone_figures = 0;
            self.doubt_figures(number);
        }
    }

    /// Takes text that is otherwise passed over.
    pub fn note_aside(&mut self, line: u64, text: &str, is_comment: bool) {
        if !text.bytes().any(|byte| byte.is_ascii_alphabetic()) {
            return;
        }
        let cause = |word| format!("mentions {}, but no rule was read from it", quoted(word));
        // A long comment may speak of variants of anything.
        let is_vague =
            |mention: &Mention<'_>| is_comment && mention.answer.is_empty() && text.len() > 40;
        for mention in rule_words::mentions(text).filter(|mention| !is_vague(mention)) {
            self.doubt(Doubt {
                line,
                cause: cause(mention.word),
                answer: Some(mention.answer),
                is_comment,
            });
        }
        if let Some(cell) = text::words(text).find(|word| !is_comment && is_cell_name(word)) {
            self.doubt(Doubt { line, cause: cause(cell), answer: Some(""), is_comment });
        }
    }

    pub fn doubt_figures(&mut self, line: u64) {
        let cause = "has figures that were not read".into();
        self.doubt(Doubt { line, cause, answer: None, is_comment: false });
    }

    /// Gives a puzzle its title and the rules that were named, and returns the doubts. Only a
    /// puzzle on several lines takes SudoCue's headers.
    pub fn apply(&mut self, draft: Option<&mut Draft>, is_grid: bool) -> Vec<Doubt> {
        let has_text = !self.remarks.is_empty() || self.title.is_some();
        let remark = self.remarks.drain(..).next_back().and_then(Remark::into_title);
        let (title, author) = (self.title.take(), self.author.take());
        (self.key, self.lone_figures) = (None, 0);
        if let Some(draft) = draft {
            draft.title = draft.title.take().or(title.filter(|_| is_grid)).or(remark);
            draft.author = draft.author.take().or(author.filter(|_| is_grid));
            if let Some(named) = self.named.as_mut().filter(|named| !named.rules.is_empty()) {
                draft.rules.extend(named.rules.iter().filter_map(|name| rules::named(name)));
                if mem::replace(&mut named.is_used, true) && has_text {
                    draft.warn(&format!(
                        "the rules on line {} are taken to hold here too",
                        named.line
                    ));
                }
            }
        }
        self.named.take_if(|named| named.rules.is_empty());
        mem::take(&mut self.doubts)
    }

    /// The doubts that are left at the end of the input.
    pub fn end(&mut self) -> Vec<Doubt> {
        if let Some(named) = self.named.take().filter(|named| !named.is_used) {
            self.doubt_rules(named.line, &named.rules.join(", "));
        }
        mem::take(&mut self.doubts)
    }

    fn set(&mut self, key: Key, line: u64, value: &str) {
        match (key, rule_words::whole_board_rules(value)) {
            (Key::Rules, rules) => {
                let fresh = Named { line, rules: Vec::new(), is_used: false };
                let named = self.named.take().filter(|named| !named.is_used).unwrap_or(fresh);
                match (rules, self.named.insert(named)) {
                    (Some(rules), named) => {
                        named.rules.extend(rules);
                        named.rules.sort_unstable();
                        named.rules.dedup();
                    }
                    (None, _) => self.doubt_rules(line, value),
                }
                return;
            }
            (Key::Title, _) => self.title = Some(value.into()),
            (Key::Author, _) => return self.author = Some(value.into()),
            (Key::Other, _) => {}
        }
        self.note_aside(line, value, true);
    }

    fn doubt_rules(&mut self, line: u64, value: &str) {
        if rule_words::whole_board_rules(value).is_none_or(|rules| !rules.is_empty()) {
            let word = rule_words::mentions(value).next().map_or(value.trim(), |found| found.word);
            let cause = format!("names the rules {}, which were not read", quoted(word));
            self.doubt(Doubt { line, cause, answer: None, is_comment: false });
        }
    }

    fn doubt(&mut self, doubt: Doubt) {
        let is_new = self.doubts.iter().all(|known| known.answer != doubt.answer);
        if is_new && self.doubts.len() < MOST_DOUBTS {
            self.doubts.push(doubt);
        }
    }
}
