//! A run of lines of constraints, which are held until it is clear where each puzzle ends.

use std::mem;

use super::passage::{self, Gap, Passage};
use super::{constraints, syntax};
use crate::formats::read::format::{Section, Taken};
use crate::formats::read::records::Records;
use crate::formats::read::text::{Line, Place};

/// In bytes, as for a puzzle on one line.
const LARGEST_PUZZLE: usize = 1 << 20;
/// So many passages are judged together, and then all but the last are given out.
const MOST_HELD: usize = 1000;

#[derive(Default)]
pub(super) struct Run {
    held: Vec<Passage>,
    held_bytes: usize,
    /// The latest line that starts with a dot, and those that carry it on.
    open: Vec<(Place, String)>,
    gap_before_open: Gap,
    /// What has come since the last of those.
    gap: Gap,
    /// Whether the lines are those of a puzzle that was refused for its size.
    is_skipping: bool,
    /// Whether the first passage follows something that it could not be judged against.
    follows_unknown: bool,
    has_started: bool,
}

impl Section for Run {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        let is_first = !mem::replace(&mut self.has_started, true);
        if line.is_blank() {
            records.heading.note_aside(line.place.line, line.text, true);
            let is_empty = line.text.trim().is_empty() || self.gap == Gap::EmptyLine;
            self.gap = if is_empty { Gap::EmptyLine } else { Gap::Comment };
            return Taken::AndGoesOn;
        }
        let content = line.content();

        if syntax::is_constraints(content) || (!is_first && syntax::is_more(content)) {
            self.follows_unknown |= is_first && records.has_any();
            self.close_open();
            self.gap_before_open = self.gap;
        } else if is_first {
            records.push_line(line.place.line, super::read(line.text, line.place, &records.hints));
            return Taken::AndEnds;
        } else if self.gap == Gap::EmptyLine || !syntax::continues(&self.open, content) {
            self.settle();
            if let Some(last) = self.held.last_mut() {
                last.is_guess |= last.is_scrap();
            }
            return Taken::Not;
        }
        self.gap = Gap::LineEnd;
        self.is_skipping &= self.gap_before_open != Gap::EmptyLine && !content.contains(".Shape~");
        if self.is_skipping {
            self.open.clear();
        } else {
            self.held_bytes += content.len();
        }
        self.open.push((line.place, content.into()));
        if self.held.len() >= MOST_HELD || self.held_bytes > LARGEST_PUZZLE {
            self.make_room(records);
        }
        Taken::AndGoesOn
    }

    /// Someone may be waiting for an answer, so what looks finished is given out.
    fn pause(&mut self, records: &mut Records) {
        if self.gap == Gap::EmptyLine || self.has_plain_puzzle() {
            self.end(records);
            self.follows_unknown = true;
        }
    }

    fn has_plain_puzzle(&self) -> bool {
        let is_finished = |lines: &[(Place, String)]| {
            lines.len() == 1 && Passage::new(lines.into(), Gap::LineEnd).looks_whole()
        };
        self.held.iter().all(|held| is_finished(&held.lines)) && is_finished(&self.open)
    }

    fn end(&mut self, records: &mut Records) {
        self.settle();
        self.give_out(self.held.len(), records);
        if self.gap == Gap::EmptyLine {
            records.end_list();
        }
    }
}

impl Run {
    fn close_open(&mut self) {
        let lines = mem::take(&mut self.open);
        if !lines.is_empty() && !self.is_skipping {
            self.held.push(Passage::new(lines, self.gap_before_open));
        }
    }

    fn settle(&mut self) {
        self.close_open();
        self.held = passage::into_puzzles(mem::take(&mut self.held));
    }

    fn make_room(&mut self, records: &mut Records) {
        self.held = passage::into_puzzles(mem::take(&mut self.held));
        self.give_out(self.held.len().saturating_sub(1), records);
        let latest = self.open.last().cloned();
        if self.held_bytes > LARGEST_PUZZLE {
            self.settle();
            self.give_out(self.held.len() - 1, records);
        }
        if self.held_bytes > LARGEST_PUZZLE {
            self.give_out(1, records);
            self.is_skipping = true;
            // The next line may carry it on, and is then skipped too.
            self.open.extend(latest);
        }
    }

    fn give_out(&mut self, count: usize, records: &mut Records) {
        for passage in self.held.drain(..count) {
            self.held_bytes -= passage.bytes;
            let is_stray = mem::take(&mut self.follows_unknown) && passage.is_scrap();
            push(&passage, passage.is_guess || is_stray, records);
        }
    }
}

fn push(passage: &Passage, is_guess: bool, records: &mut Records) {
    let (Some((first, _)), Some((last, _))) = (passage.lines.first(), passage.lines.last()) else {
        return;
    };
    if passage.bytes > LARGEST_PUZZLE {
        let cause = format!("this puzzle is longer than the limit of {LARGEST_PUZZLE} bytes");
        return records.push_line(first.line, Err(first.error(cause)));
    }
    let lines = passage.lines.iter().map(|(place, text)| (*place, text.as_str()));
    let mut draft =
        syntax::parse(lines).and_then(|all| constraints::read(&all, *first, &records.hints));
    if let Some(draft) = draft.as_mut().ok().filter(|_| is_guess) {
        let reading = match last.line == first.line {
            true => format!("line {} is read as a whole puzzle", first.line),
            false => format!("lines {} to {} are read as one puzzle", first.line, last.line),
        };
        let doubt = format!(
            "{reading}, but it is not clear where these ISS puzzles end; start each with a line that holds only its shape, such as .Shape~9x9, and leave no empty line or comment inside it"
        );
        draft.warn(&doubt);
    }
    records.push_line(first.line, draft);
}
