//! The solutions of very many puzzles, packed.

use std::borrow::Cow;
use std::ptr;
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

/// What [`Report::solve`] gives for each of many puzzles, in about 120 bytes for a 9×9.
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
    /// For each packed row, its two times in nanoseconds and its statistics.
    figures: Vec<u32>,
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
    /// `None` if the row is its pattern itself.
    packed: Option<Packed>,
}

#[derive(Clone, Copy, Debug)]
struct Packed {
    first_figure: u32,
    first_digit: u32,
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
        let alike = latest.find(|(_, own)| own.shape == shape && are_alike(&own.report, report));
        let row = alike
            .map(|(place, _)| place as u32)
            .and_then(|pattern| Some(Row { pattern, packed: Some(self.pack(report)?) }));
        let row = row.unwrap_or_else(|| {
            self.patterns.push(Pattern { report: report.clone().with_puzzle(None), shape });
            Row { pattern: self.patterns.len() as u32 - 1, packed: None }
        });
        self.rows.push(row);
    }

    /// `None` if some figure is too large.
    #[inline]
    fn pack(&mut self, report: &Report<'_>) -> Option<Packed> {
        let packed = Packed {
            first_figure: self.figures.len() as u32,
            first_digit: self.digits.len() as u32,
        };
        if let Some(Outcome { elapsed, encoding, stats, .. }) = &report.outcome {
            for time in [elapsed, encoding] {
                self.figures.push(time.as_nanos().try_into().ok()?);
            }
            for &(_, amount) in stats {
                self.figures.push(amount.try_into().ok()?);
            }
        }
        self.digits.extend_from_slice(report.solution.as_ref().map_or(&[], Grid::values));
        if self.rows.len() == 1 {
            // Most rows will be like this one, and growing would copy them again and again.
            self.figures.reserve(self.figures.len() * self.rows.capacity());
            self.digits.reserve(self.digits.len() * self.rows.capacity());
        }
        Some(packed)
    }

    fn pattern(&self, row: &Row) -> &Pattern {
        &self.patterns[row.pattern as usize]
    }

    fn digits(&self, row: &Row) -> Option<&[u8]> {
        let like = self.pattern(row).report.solution.as_ref()?.values();
        Some(row.packed.map_or(like, |own| &self.digits[own.first_digit as usize..][..like.len()]))
    }

    fn report(&self, row: &Row) -> Report<'static> {
        let mut report = self.pattern(row).report.clone();
        let Some(packed) = row.packed else { return report };
        let with_digits = |like: Grid| Grid::from_values(like.shape(), self.digits(row)?.into());
        report.solution = report.solution.and_then(with_digits);
        if let Some(outcome) = &mut report.outcome {
            let mut figures =
                self.figures[packed.first_figure as usize..].iter().map(|&own| own.into());
            for (time, nanoseconds) in
                [&mut outcome.elapsed, &mut outcome.encoding].into_iter().zip(&mut figures)
            {
                *time = Duration::from_nanos(nanoseconds);
            }
            outcome.stats.iter_mut().zip(figures).for_each(|((_, own), amount)| *own = amount);
        }
        report
    }
}

/// Whether a packed row can hold all that a report has and its pattern lacks.
#[inline]
fn are_alike(pattern: &Report<'_>, report: &Report<'_>) -> bool {
    let are_searches_alike = match (&pattern.outcome, &report.outcome) {
        (Some(one), Some(other)) => are_outcomes_alike(one, other),
        (one, other) => one.is_none() && other.is_none(),
    };
    (pattern.status, &pattern.message) == (report.status, &report.message)
        && pattern.solution.is_some() == report.solution.is_some()
        && !report.solution.as_ref().is_some_and(Grid::has_extras)
        && [pattern, report].iter().all(|own| own.findings.is_none() && own.count.is_none())
        && are_searches_alike
}

#[inline]
fn are_outcomes_alike(one: &Outcome, other: &Outcome) -> bool {
    let is_bare = |outcome: &Outcome| {
        outcome.trace.is_empty() && outcome.tree.is_none() && outcome.solution.is_none()
    };
    // Names are constants, so their addresses are a quick way to tell that they are equal.
    (&one.stop, one.count, &one.obstacle) == (&other.stop, other.count, &other.obstacle)
        && one.recipe == other.recipe
        && ptr::eq(one.backend, other.backend)
        && one.stats.len() == other.stats.len()
        && one.stats.iter().zip(&other.stats).all(|(&(own, _), &(its, _))| ptr::eq(own, its))
        && is_bare(one)
        && is_bare(other)
}
