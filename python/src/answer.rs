//! A report, kept until Python wants some part of it.

use pyo3::prelude::*;
use sudoku_lab::report::{Findings, Report};

use crate::advice;
use crate::grid::Grid;
use crate::puzzle::{Puzzle, to_json, written};

/// Its JSON takes ten times as long as solving a 9×9, so that is made only on demand.
#[pyclass(frozen, module = "sudoku_lab._native")]
pub struct Answer {
    report: Report<'static>,
    #[pyo3(get)]
    puzzle: Option<Py<Puzzle>>,
}

impl Answer {
    pub fn new(report: Report<'_>, puzzle: Option<Py<Puzzle>>) -> Answer {
        Answer { report: report.with_puzzle(None), puzzle }
    }

    fn whole(&self) -> Report<'_> {
        self.report.clone().with_puzzle(self.puzzle.as_ref().map(|puzzle| &puzzle.get().0))
    }
}

#[pymethods]
impl Answer {
    #[getter]
    fn status(&self) -> &'static str {
        self.report.status.as_str()
    }

    #[getter]
    fn solution(&self) -> Option<Grid> {
        self.report.solution.clone().map(Grid)
    }

    fn json(&self) -> String {
        let mut report = self.whole();
        report.message = report.message.map(|message| message.advised(advice::for_obstacle).into());
        to_json(&report)
    }

    fn step_svg(&self, place: usize) -> PyResult<String> {
        Ok(written(|out| self.whole().write_step_svg(place, out))?)
    }

    fn hint_svg(&self) -> PyResult<Option<String>> {
        match (&self.report.findings, &self.puzzle) {
            (Some(Findings::Hint(hint)), Some(puzzle)) => {
                Ok(Some(written(|out| hint.write_svg(&puzzle.get().0, out))?))
            }
            _ => Ok(None),
        }
    }
}
