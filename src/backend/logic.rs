//! Deduction as a backend.

use super::{Backend, Search, wrong_model};
use crate::grid::{Cell, DigitSet};
use crate::logic::{Deduction, Progress, Rating};
use crate::model::{Model, Size};
use crate::outcome::Stop;

/// A message has room for the candidates of this many cells.
const MOST_SHOWN: usize = 81;

/// It never assumes uniqueness, so a grid that it fills is the only solution.
pub(crate) struct Logic {
    pub ceiling: f64,
}

impl Backend for Logic {
    fn name(&self) -> &'static str {
        "logic"
    }

    fn summary(&self) -> &'static str {
        "deduction without guessing, which may get stuck"
    }

    fn is_complete(&self) -> bool {
        false
    }

    fn memory(&self, size: Size) -> u64 {
        let side = size.variables.isqrt();
        size.bytes(64 * side + size.variables / 8, 32 * side, 40)
    }

    fn search(&mut self, model: &Model, search: &mut Search<'_>) -> Result<(), Stop> {
        let Model::Problem(problem) = model else { return Err(wrong_model(self, model)) };
        let ceiling = Rating((self.ceiling * 10.0).round() as u8);
        let mut deduction =
            Deduction::of_problem(problem.clone()).up_to(ceiling).until(search.deadline);
        search.record("steps", deduction.by_ref().count() as u64);
        match deduction.progress() {
            Progress::Solved => search.found(deduction.grid().clone()),
            Progress::Contradiction => Ok(()),
            Progress::OutOfTime => Err(Stop::OutOfTime),
            Progress::Cancelled => Err(Stop::Cancelled),
            Progress::Open => Err(stuck(&deduction)),
        }
    }
}

fn stuck(deduction: &Deduction) -> Stop {
    let spell = |(cell, digits): (Cell, DigitSet)| {
        let digits: Vec<String> = digits.iter().map(|it| it.to_string()).collect();
        format!(" {cell}={}", digits.join("/"))
    };
    let (open, shown) = (deduction.candidates().count(), deduction.candidates().take(MOST_SHOWN));
    let more = if open > MOST_SHOWN { " and more, which `sudoku-lab explain` shows" } else { "" };
    Stop::Stuck(format!(
        "deduction is stuck with {open} cells open:{}{more}",
        shown.map(spell).collect::<String>()
    ))
}
