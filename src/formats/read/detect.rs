//! Telling the formats apart, line by line.

use std::collections::VecDeque;

use super::format::{InputFormat, Section, Syntax, Taken};
use super::grammar::{csv, foreign, fpuzzles, json};
use super::loose::Loose;
use super::records::{Record, Records};
use super::rule_sets::RuleSets;
use super::text::{LONGEST_LINE, Line, Place};
use super::{boards, one_line};
use crate::formats::ReadError;
use crate::formats::lines::Piece;
use crate::grid::Shape;

/// A section that has taken so many lines keeps them, however unsure it is.
const MOST_UNSURE_LINES: usize = 250;

/// A line that is to be read, or read again.
struct Queued {
    place: Place,
    written: String,
    /// How many of the formats have already turned it down.
    tried: usize,
}

struct Open {
    section: Box<dyn Section>,
    /// The lines that it has taken, while it may still give them back.
    taken: Option<Vec<Queued>>,
    tried: usize,
}

/// Hands each line to the open section, to a new one, or to the loose lines.
pub(super) struct Detector {
    asked: Option<InputFormat>,
    records: Records,
    open: Option<Open>,
    loose: Loose,
    /// The lines that a section has given back.
    queue: VecDeque<Queued>,
    /// Where the next piece of a long line starts; `None` if that line has been refused.
    next_piece: Option<Place>,
    /// Where the `/*` stands whose comment goes on.
    comment: Option<Place>,
    allows_plain_lines: bool,
}

impl Detector {
    pub fn new(asked: Option<InputFormat>, mut records: Records) -> Detector {
        let allows_plain_lines = asked.is_none_or(|format| format == one_line::FORMAT)
            && records.hints.shape.is_none_or(|shape| shape == Shape::CLASSIC)
            && records.hints.alphabet.is_none()
            && records.column.is_none();
        records.is_format_asked = asked.is_some();
        let mut loose = Loose::default();
        loose.syntax = asked.map(|format| format.syntax);
        let (open, queue, next_piece, comment) = Default::default();
        Detector { asked, records, open, loose, queue, next_piece, comment, allows_plain_lines }
    }

    pub fn rule_sets(&mut self) -> &mut RuleSets {
        &mut self.records.rule_sets
    }

    #[inline]
    pub fn has_ready(&self) -> bool {
        !self.records.ready.is_empty()
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Result<Record, ReadError>> {
        self.records.ready.pop_front()
    }

    /// Whether the line of a plain 9×9 would be a puzzle of its own here.
    #[inline]
    pub fn takes_plain_line(&self) -> bool {
        let is_between_records =
            self.open.is_none() && self.loose.is_empty() && self.comment.is_none();
        self.allows_plain_lines && is_between_records
    }

    /// Takes such a line. Its record is returned, or else comes from [`pop`](Self::pop).
    #[inline(always)]
    pub fn read_plain_line(&mut self, number: u64, cells: &[u8; 81]) -> Option<Record> {
        self.records.enter_classic(number, cells)
    }

    /// The line of a plain 9×9 may give its record at once. All others come from [`pop`](Self::pop).
    #[inline]
    pub fn read(&mut self, piece: &Piece<'_>) -> Option<Record> {
        if self.takes_plain_line()
            && piece.starts_line
            && piece.ends_line
            && let Some(cells) = one_line::find_classic(piece.bytes)
        {
            return self.read_plain_line(piece.number, cells);
        }
        self.read_piece(piece);
        None
    }

    /// No line follows for now.
    pub fn pause(&mut self) {
        let is_between_records = match &mut self.open {
            Some(open) => {
                open.section.pause(&mut self.records);
                false
            }
            None => self.loose.pause(&mut self.records),
        };
        self.records.release();
        if is_between_records {
            self.records.refuse_stray_remarks();
        }
    }

    /// Waiting for the next line could take for ever. Says whether that has made a record ready.
    pub fn hurry(&mut self) -> bool {
        let is_plain = match &self.open {
            Some(open) => open.section.has_plain_puzzle(),
            None => self.loose.has_plain_grid(),
        };
        if is_plain {
            self.pause();
        }
        !self.records.ready.is_empty()
    }

    pub fn fail(&mut self, error: ReadError) {
        self.close_all();
        self.records.push_fault(error);
    }

    pub fn end(&mut self) {
        self.close_all();
        boards::refuse_map(&mut self.records);
        if let Some(opened) = self.comment.take() {
            self.records
                .push_fault(opened.error("found a comment that is never closed; expected */"));
        }
        self.records.end();
    }

    fn read_piece(&mut self, piece: &Piece<'_>) {
        let start = Place::start_of(piece.number);
        let Some(place) = (if piece.starts_line { Some(start) } else { self.next_piece }) else {
            return;
        };
        let written = piece.text();
        self.next_piece = (!piece.ends_line).then(|| place.after(written));
        if written.trim_start().starts_with("```")
            && piece.starts_line
            && piece.ends_line
            && written.matches('`').count() < 6
        {
            // The fence around a puzzle that was pasted from Markdown.
            return self.close_all();
        }
        Line::with(written, place, piece.ends_line, |line| self.read_line(line, 0));
        self.read_queue();
    }

    fn read_queue(&mut self) {
        while let Some(Queued { place, written, tried }) = self.queue.pop_front() {
            Line::with(&written, place, true, |line| self.read_line(line, tried));
        }
    }

    fn read_line(&mut self, line: &Line<'_>, mut tried: usize) {
        if self.offer(line, tried) || self.pass_comment(line) {
            return;
        }
        self.records.is_in_table = self.loose.is_in_table();
        self.records.is_in_large_board = self.loose.is_in_large_board();
        while let Some(open) = self.section_for(line, tried) {
            tried = open.tried;
            self.loose.end(&mut self.records);
            self.open = Some(open);
            if self.offer(line, tried) {
                return;
            }
        }
        if line.ends_line {
            self.loose.read(line, &mut self.records)
        } else {
            self.refuse_long(line)
        }
    }

    /// Whether the line has been dealt with: by the open section, or by putting it in the queue.
    fn offer(&mut self, line: &Line<'_>, tried: usize) -> bool {
        let Some(open) = &mut self.open else { return false };
        if !line.ends_line && !open.section.takes_pieces() {
            self.refuse_long(line);
            return true;
        }
        let taken = open.section.read(line, &mut self.records);
        let has_given_back =
            taken == Taken::Not && open.taken.as_ref().is_some_and(|lines| !lines.is_empty());
        let queued = || Queued { place: line.place, written: line.written.into(), tried };
        open.taken.take_if(|lines| open.section.is_sure() || lines.len() == MOST_UNSURE_LINES);
        match &mut open.taken {
            Some(_) if has_given_back => self.queue.push_front(queued()),
            Some(lines) if taken != Taken::Not => lines.push(queued()),
            _ => {}
        }
        let is_queued = has_given_back && open.taken.is_some();
        if taken != Taken::AndGoesOn {
            self.close_section();
        }
        taken != Taken::Not || is_queued
    }

    fn close_section(&mut self) {
        match self.open.take() {
            Some(Open { taken: Some(mut lines), tried, .. }) => {
                lines.iter_mut().take(1).for_each(|first| first.tried = tried);
                lines.into_iter().rev().for_each(|line| self.queue.push_front(line));
            }
            Some(Open { mut section, .. }) => section.end(&mut self.records),
            None => {}
        }
    }

    fn close_all(&mut self) {
        while self.open.is_some() {
            self.close_section();
            self.read_queue();
        }
        self.loose.end(&mut self.records);
    }

    /// The section that this line opens, among the formats after the first `tried`.
    fn section_for(&self, line: &Line<'_>, tried: usize) -> Option<Open> {
        let formats = std::iter::once(&foreign::FORMAT).chain(InputFormat::ALL);
        formats.zip(1..).skip(tried).find_map(|(&format, tried)| {
            let Syntax::Sections { starts, open } = format.syntax else { return None };
            // A table can also be a sheet of cells, or have no header.
            let is_forced = self.asked == Some(format) && !csv::is_table(format);
            let is_allowed = self.asked.is_none_or(|asked| {
                // The JSON of an f-puzzle may take many lines.
                asked == format
                    || format == foreign::FORMAT
                    || asked == fpuzzles::FORMAT && format == json::FORMAT
            });
            let is_this = if is_forced {
                !line.is_blank()
            } else {
                is_allowed && starts(line, &self.records)
            };
            is_this.then(|| Open { section: open(), taken: (!is_forced).then(Vec::new), tried })
        })
    }

    /// Whether the line starts in a `/* */` comment. What follows that is read as a line of its own.
    fn pass_comment(&mut self, line: &Line<'_>) -> bool {
        let (mut rest, was_open) = (line.text, self.comment.is_some());
        loop {
            if self.comment.is_none() {
                let Some(inside) = rest.trim_start().strip_prefix("/*") else { break };
                (rest, self.comment) = (inside, Some(line.place));
            }
            let Some((_, after)) = rest.split_once("*/") else {
                rest = &rest[rest.len()..];
                break;
            };
            (rest, self.comment) = (after, None);
        }
        let comment = &line.text[..line.text.len() - rest.len()];
        self.records.heading.note_aside(line.place.line, comment, true);
        if !comment.is_empty() && !rest.trim().is_empty() {
            self.queue.push_front(Queued {
                place: line.place.after(comment),
                written: rest.into(),
                tried: 0,
            });
        }
        was_open || !comment.is_empty()
    }

    fn refuse_long(&mut self, line: &Line<'_>) {
        self.next_piece = None;
        if self.open.as_ref().is_some_and(|open| open.taken.is_some()) {
            self.close_all();
        }
        self.loose.end(&mut self.records);
        self.records.push_fault(ReadError::long_line(line.place.line, LONGEST_LINE));
    }
}
