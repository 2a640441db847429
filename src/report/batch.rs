//! The solutions of very many puzzles, packed.

use std::borrow::Cow;
use std::time::Duration;

use super::Report;
use crate::deadline::Deadline;
use crate::formats::Parser;
use crate::grid::{Grid, Shape};
use crate::outcome::{Limits, Outcome, Status, Stop};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// A report is compared with this many of the latest patterns.
const PATTERNS_TRIED: usize = 8;

/// What [`Report::solve`] gives for each of many puzzles, in a third of the memory that the reports would take.
///
/// ```
/// use std::borrow::Cow;
/// use sudoku_lab::report::{Batch, Report};
/// use sudoku_lab::{Limits, Solver, Status};
///
/// let lines = ["1.....2..3.....4", "1.....2..3"];
/// let batch = Batch::solve(&mut Solver::auto(), lines.len(), &Limits::up_to(2), 0, |parser, place| {
///     let invalid = |_| Box::new(Report::new(Status::Invalid, None));
///     Ok(Cow::Owned(parser.text(lines[place]).map_err(invalid)?.puzzle))
/// });
/// assert!(batch.statuses().eq([Status::Unique, Status::Invalid]));
/// ```
#[derive(Debug)]
pub struct Batch {
    /// All but the last have as many rows as the first.
    pages: Vec<Page>,
}

#[derive(Debug, Default)]
struct Page {
    patterns: Vec<Pattern>,
    rows: Vec<Row>,
    stats: Vec<u64>,
    digits: Vec<u8>,
}

/// A report that others differ from only in their digits and their figures.
#[derive(Debug)]
struct Pattern {
    report: Report<'static>,
    shape: Option<Shape>,
}

#[derive(Debug)]
struct Row {
    pattern: u32,
    first_stat: u32,
    first_digit: u32,
    elapsed: Duration,
    encoding: Duration,
}

impl Batch {
    /// Solves `count` puzzles as [`Solver::solve_batch`] does.
    ///
    /// `puzzle` gives the one at each place, or else the report to stand there. It is called on the thread
    /// that solves it, with that thread's parser. So reading takes all cores too, and no puzzle is kept.
    pub fn solve<'a>(
        solver: &mut Solver,
        count: usize,
        limits: &Limits,
        threads: usize,
        puzzle: impl Fn(&mut Parser, usize) -> Result<Cow<'a, Puzzle>, Box<Report<'static>>> + Sync,
    ) -> Batch {
        let token = Deadline { moment: None, ..limits.deadline() };
        let cancelled =
            || Report::new(Status::Unknown, None).with_message(Stop::Cancelled.to_string());
        let pages = solver.share_out(count, threads, |solver, parser: &mut Parser, places| {
            let mut page = Page::default();
            page.rows.reserve_exact(places.len());
            for place in places {
                if token.is_cancelled() {
                    page.add(&cancelled());
                    continue;
                }
                match puzzle(parser, place) {
                    Ok(puzzle) => page.add(&Report::solve(solver, &puzzle, limits)),
                    Err(report) => page.add(&report),
                }
            }
            page
        });
        Batch { pages }
    }

    /// The status of each puzzle in turn.
    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        self.rows().map(|(page, row)| page.pattern(row).report.status)
    }

    /// The board of each puzzle that could be read, and the [numbers](Grid::values) of any solution.
    pub fn solutions(&self) -> impl Iterator<Item = Option<(Shape, Option<&[u8]>)>> {
        self.rows().map(|(page, row)| Some((page.pattern(row).shape?, page.digits(row))))
    }

    /// The report at this place, without its puzzle.
    pub fn report(&self, place: usize) -> Option<Report<'static>> {
        let rows_a_page = self.pages.first()?.rows.len();
        let page = self.pages.get(place / rows_a_page)?;
        Some(page.report(page.rows.get(place % rows_a_page)?))
    }

    fn rows(&self) -> impl Iterator<Item = (&Page, &Row)> {
        self.pages.iter().flat_map(|page| page.rows.iter().map(move |row| (page, row)))
    }
}

impl Page {
    #[inline]
    fn add(&mut self, report: &Report<'_>) {
        let shape = report.puzzle.map(Puzzle::shape);
        let mut latest = self.patterns.iter().enumerate().rev().take(PATTERNS_TRIED);
        let known = latest.find(|(_, own)| own.shape == shape && are_alike(&own.report, report));
        let pattern = known.map(|(place, _)| place).unwrap_or_else(|| {
            self.patterns.push(Pattern { report: report.clone().with_puzzle(None), shape });
            self.patterns.len() - 1
        });
        let outcome = report.outcome.as_ref();
        self.rows.push(Row {
            pattern: pattern as u32,
            first_stat: self.stats.len() as u32,
            first_digit: self.digits.len() as u32,
            elapsed: outcome.map_or(Duration::ZERO, |outcome| outcome.elapsed),
            encoding: outcome.map_or(Duration::ZERO, |outcome| outcome.encoding),
        });
        let stats = outcome.map_or(&[][..], |outcome| &outcome.stats);
        let digits = report.solution.as_ref().map_or(&[][..], Grid::values);
        if self.rows.len() == 1 {
            // Most puzzles are like the first, and growing would copy them again and again.
            self.stats.reserve(stats.len() * self.rows.capacity());
            self.digits.reserve(digits.len() * self.rows.capacity());
        }
        self.stats.extend(stats.iter().map(|&(_, amount)| amount));
        self.digits.extend_from_slice(digits);
    }

    fn pattern(&self, row: &Row) -> &Pattern {
        &self.patterns[row.pattern as usize]
    }

    fn digits(&self, row: &Row) -> Option<&[u8]> {
        let like = self.pattern(row).report.solution.as_ref()?;
        Some(&self.digits[row.first_digit as usize..][..like.values().len()])
    }

    fn report(&self, row: &Row) -> Report<'static> {
        let mut report = self.pattern(row).report.clone();
        if let Some((grid, digits)) = report.solution.as_ref().zip(self.digits(row))
            && !grid.has_extras()
        {
            report.solution = Grid::from_values(grid.shape(), digits.into());
        }
        if let Some(outcome) = &mut report.outcome {
            (outcome.elapsed, outcome.encoding) = (row.elapsed, row.encoding);
            let amounts = &self.stats[row.first_stat as usize..];
            outcome.stats.iter_mut().zip(amounts).for_each(|((_, own), &amount)| *own = amount);
        }
        report
    }
}

/// Whether a row can hold all that the two differ in.
#[inline]
fn are_alike(one: &Report<'_>, other: &Report<'_>) -> bool {
    let has_plain_grid =
        |report: &Report<'_>| report.solution.as_ref().map(|grid| !grid.has_extras());
    let is_plain = |outcome: &Outcome| {
        outcome.trace.is_empty() && outcome.tree.is_none() && outcome.solution.is_none()
    };
    let are_searches_alike = match (&one.outcome, &other.outcome) {
        (Some(one), Some(other)) => {
            (&one.stop, one.count, &one.recipe) == (&other.stop, other.count, &other.recipe)
                && (one.backend, &one.obstacle) == (other.backend, &other.obstacle)
                && one
                    .stats
                    .iter()
                    .map(|(name, _)| name)
                    .eq(other.stats.iter().map(|(name, _)| name))
                && is_plain(one)
                && is_plain(other)
        }
        (None, None) => true,
        _ => false,
    };
    (one.status, &one.message) == (other.status, &other.message)
        && matches!(
            (has_plain_grid(one), has_plain_grid(other)),
            (None, None) | (Some(true), Some(true))
        )
        && one.findings.is_none()
        && other.findings.is_none()
        && are_searches_alike
}
