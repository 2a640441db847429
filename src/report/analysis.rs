//! All that [`analyze`](crate::analyze) can say of a puzzle.

use std::time::Duration;

use super::{Count, Findings, Report};
use crate::analyze::{Analyzer, canonical_form};
use crate::deadline::Deadline;
use crate::grid::{Cell, DigitSet, Grid, Symmetry};
use crate::model::{Choice, Encoder, ModelKind, ModelOptions, Size};
use crate::outcome::{Limits, Setback, Status, Stop};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

const MODELS: [ModelKind; 4] =
    [ModelKind::ExactCover, ModelKind::Cnf, ModelKind::Ilp, ModelKind::Graph];

/// The models are still counted for this long when the searches have used up the timeout.
const TIME_FOR_SIZES: Duration = Duration::from_millis(200);

/// What a setter wants to know of a puzzle. What takes a search is `None` if that stopped short, or
/// if there is no solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The number of givens.
    pub clues: usize,
    /// Those that the givens have, beside [`Symmetry::None`].
    pub symmetries: Vec<Symmetry>,
    /// See [`canonical_form`].
    pub canonical: Option<Grid>,
    /// Whether it has one solution, and no redundant given.
    pub is_minimal: Option<bool>,
    /// See [`Analyzer::redundant_givens`].
    pub redundant: Option<Vec<Cell>>,
    /// See [`Analyzer::true_candidates`].
    pub candidates: Option<Vec<DigitSet>>,
    /// For a puzzle with several solutions. See [`Analyzer::givens_for_uniqueness`].
    pub clues_to_add: Option<Vec<Choice>>,
    /// The size of each textbook model that can express it.
    pub models: Vec<(ModelKind, Size)>,
}

impl<'a> Report<'a> {
    /// A puzzle's [`Analysis`]. Solutions are counted up to the limit on them, and at least to two.
    pub fn analyze(solver: &mut Solver, puzzle: &'a Puzzle, limits: &Limits) -> Report<'a> {
        let (deadline, mut limits) = (limits.deadline(), *limits);
        limits.solutions = limits.solutions.map(|most| most.max(2));
        let outcome = solver.solve(puzzle, &limits);
        let mut analysis = Analysis::of_givens(puzzle);
        let searched = if outcome.is_decided() {
            let mut analyzer = Analyzer::new(puzzle, &limits.until(deadline));
            let searched = analysis.search(&mut analyzer, outcome.count);
            searched.map_err(|stop| Setback { stop, obstacle: analyzer.obstacle })
        } else {
            Err(outcome.setback())
        };
        let time_for_sizes = deadline.time_left().map(|left| left.max(TIME_FOR_SIZES));
        analysis.measure(
            puzzle,
            Deadline {
                signal: deadline.signal,
                ..time_for_sizes.map_or(deadline, Deadline::after)
            },
        );

        let report = match searched {
            Ok(()) => Report::new(outcome.status(), Some(puzzle)),
            Err(setback) => Report::stopped(puzzle, setback),
        };
        if report.status.is_fault() {
            return report;
        }
        Report {
            count: Some(Count::of(&outcome)),
            solution: outcome.solution.filter(|_| report.status == Status::Unique),
            findings: Some(Findings::Analysis(analysis)),
            ..report
        }
    }
}

impl Analysis {
    fn of_givens(puzzle: &Puzzle) -> Analysis {
        let holds = |&symmetry: &Symmetry| {
            symmetry != Symmetry::None && symmetry.holds_for(puzzle.givens())
        };
        Analysis {
            clues: puzzle.givens().filled().count(),
            symmetries: Symmetry::ALL.iter().copied().filter(holds).collect(),
            canonical: canonical_form(puzzle),
            ..Analysis::default()
        }
    }

    fn search(&mut self, analyzer: &mut Analyzer<'_>, solutions: u64) -> Result<(), Stop> {
        if solutions == 0 {
            return Ok(());
        }
        let redundant = self.redundant.insert(analyzer.redundant_givens()?);
        self.is_minimal = Some(solutions == 1 && redundant.is_empty());
        self.candidates = Some(analyzer.true_candidates()?);
        if solutions > 1 {
            self.clues_to_add = Some(analyzer.givens_for_uniqueness()?);
        }
        Ok(())
    }

    fn measure(&mut self, puzzle: &Puzzle, deadline: Deadline) {
        for kind in MODELS {
            if let Ok(Some(size)) =
                Encoder::new(ModelOptions::new(kind)).size(puzzle.problem(), deadline)
            {
                self.models.push((kind, size));
            }
        }
    }
}
