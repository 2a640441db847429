//! The package's exceptions, which Python defines, and choosing by name.

use std::fmt::Display;

use pyo3::prelude::*;
use sudoku_lab::formats::ReadError;
use sudoku_lab::model::Unfit;

use crate::advice;

pyo3::import_exception!(sudoku_lab._errors, InputError);
pyo3::import_exception!(sudoku_lab._errors, SolverError);

pub fn bad_input(cause: impl Display) -> PyErr {
    InputError::new_err(cause.to_string())
}

pub fn failure(cause: impl Display) -> PyErr {
    SolverError::new_err(cause.to_string())
}

/// A fault in a text, or in the file with this name.
pub fn unreadable(error: ReadError, file: Option<&str>) -> PyErr {
    let ReadError { cause, line, column, .. } = advice::read_error(error);
    InputError::new_err((cause, file.map(String::from), line, column))
}

pub fn unfit(error: Unfit) -> PyErr {
    bad_input(format!("{error}{}", advice::for_obstacle(error.obstacle())))
}

/// Issues a `PuzzleWarning`. A filter may turn that into an exception.
pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    py.import("sudoku_lab._errors")?.call_method1("warn", (message,)).map(drop)
}

/// The entry with this name. `kind` says what the entries are.
pub fn one_of<T: Copy>(
    kind: &str,
    entries: &[T],
    name_of: impl Fn(T) -> &'static str,
    name: &str,
) -> PyResult<T> {
    let names = || entries.iter().map(|&entry| name_of(entry));
    let place = names().position(|own| own == name);
    place.map(|place| entries[place]).ok_or_else(|| no_such(kind, name, names()))
}

pub fn no_such(kind: &str, name: &str, names: impl IntoIterator<Item = impl Display>) -> PyErr {
    let names = Vec::from_iter(names.into_iter().map(|name| name.to_string())).join(", ");
    bad_input(format!("there is no {kind} {name:.80?}; expected one of {names}"))
}
