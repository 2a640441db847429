//! New puzzles.

use pyo3::prelude::*;
use sudoku_lab::generate::{Generator, Order, Variant, Workshop};
use sudoku_lab::logic::Difficulty;
use sudoku_lab::report::Report;
use sudoku_lab::{Stop, Symmetry};

use crate::answer::Answer;
use crate::error::{bad_input, failure, one_of};
use crate::method::cores;
use crate::puzzle::Puzzle;
use crate::questions::technique_named;
use crate::waiting::duration;

/// What `generate` of the Python package was asked for.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    variant: Option<String>,
    symmetry: String,
    difficulty: Option<String>,
    technique: Option<String>,
    /// The fewest and the most.
    clues: Option<(usize, usize)>,
}

/// Puzzles under the rules of a blank one, and why they are fewer than `count`.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    blank: &Puzzle,
    wishes: Wishes,
    count: u64,
    seed: u64,
    threads: Option<usize>,
    timeout: Option<f64>,
) -> PyResult<(Vec<Answer>, Option<String>)> {
    let order = order(blank, wishes)?;
    let generators =
        (0..threads.unwrap_or_else(cores)).map(|_| Generator::new(order.clone(), seed));
    let generators = generators.collect::<Result<_, _>>().map_err(bad_input)?;
    let mut workshop = Workshop::start(generators, count, duration(timeout))?;
    let mut answers = Vec::new();
    while !workshop.is_done() {
        py.check_signals()?;
        for design in py.detach(|| workshop.collect()) {
            let puzzle = Py::new(py, Puzzle(design.puzzle.clone()))?;
            answers.push(Answer::new(Report::design(&design, seed), Some(puzzle)));
        }
    }
    match workshop.shortfall() {
        Some(Stop::Exhausted) => Err(bad_input("these rules allow no grid")),
        Some(Stop::Unsupported(cause)) => Err(bad_input(cause)),
        Some(Stop::Failed(cause)) => Err(failure(cause)),
        Some(Stop::Stuck(cause)) => {
            Ok((answers, Some(format!("{cause} (timeout= allows longer)"))))
        }
        other => Ok((answers, other.map(Stop::to_string))),
    }
}

fn order(blank: &Puzzle, wishes: Wishes) -> PyResult<Order> {
    let variant = |name| one_of("variant", Variant::ALL, Variant::name, name);
    let difficulty = |name| one_of("difficulty", Difficulty::ALL, Difficulty::name, name);
    let mut order = Order::new(blank.0.rules().clone());
    order.variant = wishes.variant.as_deref().map(variant).transpose()?;
    order.symmetry = one_of("symmetry", Symmetry::ALL, Symmetry::name, &wishes.symmetry)?;
    order.difficulty = wishes.difficulty.as_deref().map(difficulty).transpose()?;
    order.technique = wishes.technique.as_deref().map(technique_named).transpose()?;
    order.givens = wishes.clues.map_or(order.usual_givens(), |(fewest, most)| fewest..=most);
    Ok(order)
}
