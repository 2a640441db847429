//! A puzzle's solutions, as Python asks for them.

use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use sudoku_lab::report::Message;
use sudoku_lab::{self as lab, Stop};

use crate::advice;
use crate::error::{bad_input, failure};
use crate::grid::Grid;
use crate::method::Method;
use crate::puzzle::Puzzle;
use crate::waiting::NAP;

/// It is never locked. A class must be fit to share, although only one thread can borrow it.
#[pyclass(module = "sudoku_lab._native")]
pub struct Solutions(Mutex<Option<lab::Solutions>>);

#[pymethods]
impl Solutions {
    #[new]
    fn new(
        method: &Method,
        puzzle: &Puzzle,
        limit: Option<u64>,
        timeout: Option<f64>,
    ) -> PyResult<Solutions> {
        method.check_is_complete()?;
        let limits = method.limits(limit, timeout);
        Ok(Solutions(Some(lab::Solutions::new(method.solver(), puzzle.0.clone(), &limits)?).into()))
    }

    /// The next, or `None` if there are no more. A search that stops short raises.
    fn take(&mut self, py: Python<'_>) -> PyResult<Option<Grid>> {
        let Some(search) = self.search() else { return Ok(None) };
        let mut next = search.next_within(Duration::ZERO);
        while next.is_pending() {
            py.check_signals()?;
            next = py.detach(|| search.next_within(NAP));
        }
        if let Poll::Ready(Some(grid)) = next {
            return Ok(Some(Grid(grid)));
        }
        let outcome = search.outcome().ok_or_else(|| failure("the search crashed"))?;
        let cause = Message::of_stop(outcome).advised(advice::for_obstacle);
        match outcome.stop {
            _ if outcome.is_decided() => Ok(None),
            Stop::OutOfTime => {
                Err(PyTimeoutError::new_err(format!("{cause}, after {} solutions", outcome.count)))
            }
            Stop::Unsupported(_) => Err(bad_input(cause)),
            _ => Err(failure(cause)),
        }
    }

    fn close(&mut self) {
        *self.search() = None;
    }
}

impl Solutions {
    fn search(&mut self) -> &mut Option<lab::Solutions> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}
