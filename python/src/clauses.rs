//! A user's clauses, from any iterable of iterables of whole numbers.

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyString};
use sudoku_lab::import::ModelFile;
use sudoku_lab::model::{self, Variables};

use crate::error::bad_input;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::waiting::give_way;

/// For the literals and the clauses together. It is more than a model's file can hold.
const MOST_ENTRIES: usize = 20_000_000;
const ENTRIES_BETWEEN_SIGNALS: usize = 1 << 16;

#[pyclass(frozen, module = "sudoku_lab._native")]
pub struct Clauses {
    pub name: String,
    lists: Vec<Vec<i64>>,
    board_variables: usize,
    variables: Option<Variables>,
}

#[pymethods]
impl Clauses {
    /// They have at least the variables of the puzzle's board, or else just those of one of our models.
    #[new]
    fn new(
        name: String,
        clauses: &Bound<'_, PyAny>,
        puzzle: Option<&Puzzle>,
        numbered_as: Option<&Model>,
    ) -> PyResult<Clauses> {
        let variables = numbered_as.and_then(|own| match &own.model {
            model::Model::Cnf(cnf) => Some(cnf.variables().clone()),
            _ => None,
        });
        let shape = puzzle.map(|puzzle| puzzle.0.shape()).filter(|_| variables.is_none());
        let board_variables = shape.map_or(0, |shape| shape.cell_count() * shape.digit_count());
        Ok(Clauses { lists: lists(&name, clauses)?, name, board_variables, variables })
    }
}

impl Clauses {
    pub fn file(&self) -> PyResult<ModelFile> {
        let file = ModelFile::of_clauses(&self.name, &self.lists, self.board_variables).map_err(
            |error| {
                bad_input(format!(
                    "{}, clause {}: {}",
                    self.name,
                    error.line.unwrap_or(1),
                    error.cause
                ))
            },
        )?;
        Ok(self.variables.iter().cloned().fold(file, ModelFile::with_variables))
    }
}

fn lists(name: &str, clauses: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<i64>>> {
    let (py, mut lists, mut entries) = (clauses.py(), Vec::new(), 0usize);
    let mut count = || {
        entries += 1;
        match entries {
            ..=MOST_ENTRIES if entries.is_multiple_of(ENTRIES_BETWEEN_SIGNALS) => give_way(py),
            ..=MOST_ENTRIES => Ok(()),
            _ => Err(bad_input(format!(
                "{name} has more than the limit of {MOST_ENTRIES} clauses and literals"
            ))),
        }
    };
    let all = clauses.try_iter().map_err(|_| unexpected(name, "a list of clauses", clauses))?;
    for (number, clause) in (1..).zip(all) {
        let (clause, place) = (clause?, || format!("{name}, clause {number}"));
        let is_text = clause.is_instance_of::<PyString>() || clause.is_instance_of::<PyBytes>();
        let literals = clause.try_iter().ok().filter(|_| !is_text);
        let mut list = Vec::new();
        for literal in
            literals.ok_or_else(|| unexpected(&place(), "a list of literals", &clause))?
        {
            count()?;
            list.push(whole_number(&literal?, place)?);
        }
        count()?;
        lists.push(list);
    }
    Ok(lists)
}

/// `place` says where it stands.
pub fn whole_number(value: &Bound<'_, PyAny>, place: impl Fn() -> String) -> PyResult<i64> {
    let is_no_number = |error: &PyErr| {
        error.is_instance_of::<PyTypeError>(value.py())
            || error.is_instance_of::<PyOverflowError>(value.py())
    };
    match value.extract() {
        Ok(number) if !value.is_instance_of::<PyBool>() => Ok(number),
        Err(error) if !is_no_number(&error) => Err(error),
        _ => Err(unexpected(&place(), "a whole number", value)),
    }
}

fn unexpected(place: &str, expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let found = found.repr().map(|text| text.to_string()).unwrap_or_default();
    bad_input(format!("{place}: expected {expected}, but found {found:.40}"))
}
