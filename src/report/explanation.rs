//! Deduction beside a search, which tells it what it may assume and checks what it finds.

use super::search::{caveat, reason};
use super::{Findings, Message, Report};
use crate::analyze::search_conflict;
use crate::deadline::Deadline;
use crate::grid::{DigitSet, Grid};
use crate::logic::{Deduction, Grade, Progress, Step};
use crate::outcome::{Limits, Outcome, Setback, Status, Stop};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// The steps that deduction took. None of them contradicts a solution that a search has verified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// In order.
    pub steps: Vec<Step>,
    /// That of a puzzle with one solution, once the steps have run out.
    pub grade: Option<Grade>,
    /// Why there are no more.
    pub ending: Ending,
    /// The digits after the last step.
    pub grid: Grid,
    /// Those of every cell after the last step, in reading order. A filled cell has its digit.
    pub candidates: Vec<DigitSet>,
}

/// Why an [`Explanation`] has no more steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Only one was asked for.
    Hint,
    /// Every cell is filled.
    Solved,
    /// No technique applies.
    Stuck,
    /// No technique applies, and none could, as the puzzle has several solutions.
    Ambiguous,
    /// The timeout has passed.
    OutOfTime,
    /// The token was cancelled.
    Cancelled,
}

impl Explanation {
    /// Whether no technique applies.
    pub fn is_stuck(&self) -> bool {
        matches!(self.ending, Ending::Stuck | Ending::Ambiguous)
    }

    /// The sentence that follows the steps. A hint has none.
    pub fn conclusion(&self) -> Option<String> {
        Some(match self.ending {
            Ending::Hint => return None,
            Ending::Solved => {
                self.grade.map_or("Every cell is filled.".into(), |grade| grade.to_string())
            }
            Ending::Stuck => "Deduction is stuck: no technique applies.".into(),
            Ending::Ambiguous => "Deduction is stuck, as the puzzle has several solutions.".into(),
            Ending::OutOfTime => "Time ran out.".into(),
            Ending::Cancelled => "It was cancelled.".into(),
        })
    }
}

impl<'a> Report<'a> {
    /// The steps that solve a puzzle, or why it has no solution. The limit on solutions is not used.
    pub fn explain(solver: &mut Solver, puzzle: &'a Puzzle, limits: &Limits) -> Report<'a> {
        Searched::begin(solver, puzzle, limits).explain(false)
    }

    /// Like [`explain`](Self::explain), with only the next step.
    pub fn hint(solver: &mut Solver, puzzle: &'a Puzzle, limits: &Limits) -> Report<'a> {
        Searched::begin(solver, puzzle, limits).explain(true)
    }

    /// The grade of a puzzle with one solution. The limit on solutions is not used.
    pub fn rate(solver: &mut Solver, puzzle: &'a Puzzle, limits: &Limits) -> Report<'a> {
        let searched = Searched::begin(solver, puzzle, limits);
        let report = Report::new(searched.outcome.status(), Some(puzzle));
        match report.status {
            Status::Unique => match searched.grade() {
                Ok(grade) => Report { findings: Some(Findings::Grade(grade)), ..report },
                Err(stop) => Report::stopped(puzzle, stop.into()),
            },
            Status::Multiple => report.with_message("only a puzzle with one solution has a rating"),
            Status::Unsolvable => Report { message: reason(&searched.outcome), ..report },
            _ => Report::stopped(puzzle, searched.outcome.setback()),
        }
    }
}

/// A puzzle after a search for two solutions, and what is left of its limits.
struct Searched<'a> {
    puzzle: &'a Puzzle,
    outcome: Outcome,
    memory: u64,
    deadline: Deadline,
}

impl<'a> Searched<'a> {
    fn begin(solver: &mut Solver, puzzle: &'a Puzzle, limits: &Limits) -> Searched<'a> {
        let deadline = limits.deadline();
        Searched {
            puzzle,
            outcome: solver.solve(puzzle, &limits.for_solutions(2)),
            memory: limits.memory,
            deadline,
        }
    }

    fn deduction(&self) -> Deduction {
        let deduction = Deduction::new(self.puzzle).until(self.deadline);
        if self.outcome.status() == Status::Unique {
            deduction.knowing_uniqueness()
        } else {
            deduction
        }
    }

    fn grade(&self) -> Result<Grade, Stop> {
        let mut deduction = self.deduction();
        let grade = deduction.grade();
        self.check(&deduction)?;
        grade.ok_or(Stop::OutOfTime.under(self.deadline))
    }

    /// Fails if the steps so far have lost the verified solution.
    fn check(&self, deduction: &Deduction) -> Result<(), Stop> {
        match self.outcome.solution.iter().all(|solution| deduction.allows(solution)) {
            true => Ok(()),
            false => Err(Stop::Failed("a deduction contradicts the verified solution".into())),
        }
    }

    fn explain(self, is_hint: bool) -> Report<'a> {
        let (puzzle, status) = (self.puzzle, self.outcome.status());
        let findings = match status {
            Status::Unsolvable => self.refute(),
            Status::Unique | Status::Multiple | Status::Solved => {
                self.deduce(is_hint).map(Findings::Explanation)
            }
            _ => return Report::stopped(puzzle, self.outcome.setback()),
        };
        let findings = match findings {
            Ok(findings) => findings,
            Err(stop) => return Report::stopped(puzzle, stop.into()),
        };
        let ending = if let Findings::Explanation(explanation) = &findings {
            Some(explanation.ending)
        } else {
            None
        };
        let report = match ending {
            Some(Ending::OutOfTime) => Report::stopped(puzzle, Stop::OutOfTime.into()),
            Some(Ending::Cancelled) => Report::stopped(puzzle, Stop::Cancelled.into()),
            _ => Report {
                message: caveat(&self.outcome).filter(|_| status == Status::Solved),
                solution: self
                    .outcome
                    .solution
                    .filter(|_| ending == Some(Ending::Solved) && !is_hint),
                ..Report::new(status, Some(puzzle))
            },
        };
        Report { findings: Some(findings), ..report }
    }

    fn deduce(&self, is_hint: bool) -> Result<Explanation, Stop> {
        let (mut deduction, mut steps, mut grade) = (self.deduction(), Vec::new(), None);
        if is_hint {
            steps.extend(deduction.next());
        } else {
            grade = deduction
                .grade_each(|step| steps.push(step))
                .filter(|_| self.outcome.status() == Status::Unique);
        }
        self.check(&deduction)?;
        let ending = match deduction.progress() {
            _ if is_hint && !steps.is_empty() => Ending::Hint,
            Progress::Solved => Ending::Solved,
            Progress::Open if self.outcome.count > 1 => Ending::Ambiguous,
            Progress::Open => Ending::Stuck,
            Progress::OutOfTime => Ending::OutOfTime,
            Progress::Cancelled => Ending::Cancelled,
            Progress::Contradiction => unreachable!("the check fails after a contradiction"),
        };
        let (grid, shape) = (deduction.grid().clone(), self.puzzle.shape());
        let mut candidates: Vec<DigitSet> =
            shape.cells().map(|cell| grid.get(cell).into_iter().collect()).collect();
        deduction.candidates().for_each(|(cell, digits)| candidates[shape.index(cell)] = digits);
        Ok(Explanation { steps, grade, ending, grid, candidates })
    }

    fn refute(&self) -> Result<Findings, Stop> {
        match search_conflict(self.puzzle, self.memory, self.deadline) {
            Ok(Some(conflict)) => Ok(Findings::Conflict(conflict)),
            Ok(None) => {
                Err(Stop::Failed("batsat found a solution that the search had missed".into()))
            }
            Err(setback) => {
                let setback = Setback { stop: setback.stop.under(self.deadline), ..setback };
                let start = Message::from("There is no solution, but its cause was not found: ");
                Ok(Findings::Unexplained(start.and_stop(setback).and(".")))
            }
        }
    }
}
