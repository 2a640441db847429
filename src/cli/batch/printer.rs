//! A worker's results and messages, put on its chunk's page.

use sudoku_lab::formats::GridStyle;
use sudoku_lab::report::Report;

use super::page::{Filler, Page};
use crate::cli::input::Entry;
use crate::cli::print::{self, Format};

#[derive(Clone, Copy)]
pub struct Style {
    pub format: Format,
    pub grid: GridStyle,
    pub stats: bool,
    pub quiet: bool,
}

/// Prints the results of one chunk.
pub struct Printer {
    style: Style,
    page: Filler,
    bytes: usize,
}

impl Printer {
    pub(super) fn new(style: Style, page: Filler, expected_bytes: usize) -> Printer {
        page.add(|page| page.results.reserve(expected_bytes));
        Printer { style, page, bytes: 0 }
    }

    /// Prints one of a record's many results.
    pub fn print(&mut self, entry: &Entry, report: &Report<'_>) {
        self.page.add(|page| {
            self.style.format.write(entry.index, report, self.style.grid, &mut page.results)
        });
    }

    /// Prints a record's last or only result, with its message and statistics.
    pub fn conclude(&mut self, entry: &Entry, report: &mut Report<'_>) {
        print::advise(report);
        let (style, bytes) = (self.style, &mut self.bytes);
        self.page.add(|page| {
            let start = page.results.len();
            style.format.write(entry.index, report, style.grid, &mut page.results);
            *bytes += page.results.len() - start;
            page.tally.count(report.status);
            page.awaited.start += 1;
            let mut say = |page: &mut Page, message: String| {
                *bytes += message.len();
                page.messages.push((page.results.len(), message));
            };
            if let Some(remark) = print::remark(report, entry.place(), style.quiet) {
                say(page, remark);
            }
            if style.stats {
                let answers =
                    print::crosscheck(report).into_iter().flat_map(|check| &check.answers);
                for outcome in report.outcome.iter().chain(answers.map(|answer| &answer.outcome)) {
                    say(page, format!("stats: {}: {}", entry.place(), print::effort(outcome)));
                }
            }
        });
    }

    /// Ends the chunk, and returns the bytes of its records' last results and messages.
    pub(super) fn finish(self) -> usize {
        self.bytes
    }
}
