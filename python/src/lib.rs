//! `sudoku_lab._native`, which converts between Python's values and the library's.
//!
//! The Python package around it is the interface. Its `_native.pyi` has the types of all that stands here.

mod advice;
mod answer;
mod batch;
mod clauses;
mod error;
mod generate;
mod grid;
mod method;
mod model;
mod puzzle;
mod questions;
mod reading;
mod solutions;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answer::Answer,
        batch::{Batch, Inputs},
        clauses::Clauses,
        generate::generate,
        grid::Grid,
        method::{Method, methods, recipe_names},
        model::Model,
        puzzle::{Puzzle, board},
        reading::{ReadOptions, Reader, of_numbers, parse, restore, whole_board_rules},
        solutions::Solutions,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
