//! Whether a formula loses a solution.
//!
//! A textbook formula stands for "any solution". Each variable of the audited formula is tied to the
//! value that it takes for that solution: an auxiliary one to the witness that its encoder named.
//! If no clause can then be false, every solution has an assignment.

use super::{Verdict, out_of_time};
use crate::backend::Batsat;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::model::{Cnf, CnfEncoding, Literal, Presolve};
use crate::puzzle::Puzzle;
use crate::verify::verify;

/// `None` if it loses none.
pub(super) fn find(cnf: &Cnf, blank: &Puzzle, deadline: Deadline) -> Option<Verdict> {
    let reference =
        Cnf::encode_until(&blank.problem(), CnfEncoding::Extended, Presolve::None, deadline);
    let Some(mut reference) = reference else { return Some(out_of_time()) };
    let offset = reference.size().variables as usize;
    let copy = |literal: Literal| Literal::new(offset + literal.variable(), literal.is_positive());
    (0..cnf.size().variables).for_each(|_| _ = reference.add_variable());
    let (textbook, variables) = (reference.variables().clone(), cnf.variables());

    // Each of these must be impossible: a choice that presolve ruled out, or a false clause.
    let mut breaches = Vec::new();
    for (place, &choice) in textbook.choices().iter().enumerate() {
        let is_made = Literal::positive(place);
        match variables.place_of(choice) {
            Some(own) => variables.values(own).for_each(|(variable, value)| {
                reference.add_clause([!is_made, copy(Literal::new(variable, value == 1))]);
            }),
            None if variables.settled().get(choice.cell) != Some(choice.digit) => {
                breaches.push(vec![is_made])
            }
            None => {}
        }
    }
    for (witness, disjunction) in cnf.definitions() {
        disjunction
            .iter()
            .for_each(|&literal| reference.add_clause([!copy(literal), copy(witness)]));
        reference.add_clause(disjunction.iter().copied().chain([!witness]).map(copy));
    }
    let falsified =
        cnf.clauses().map(|clause| clause.iter().map(|&literal| !copy(literal)).collect());

    let Some(mut solver) = Batsat::loaded(&reference, deadline) else { return Some(out_of_time()) };
    for breach in breaches.into_iter().chain(falsified) {
        match solver.solve_assuming(&breach, u64::MAX).filter(|_| !deadline.is_past()) {
            None => return Some(out_of_time()),
            Some(None) => {}
            Some(Some(values)) => {
                let grid = textbook.assignment(|variable| values[variable].into()).to_grid().ok();
                let grid = grid.filter(|grid| verify(blank, grid).is_ok());
                let lost = grid.filter(|grid| is_lost(cnf, grid, deadline)).map(Verdict::TooStrong);
                return lost
                    .or(Some(Verdict::Undecided("a possible loss could not be confirmed".into())));
            }
        }
    }
    None
}

/// Whether no values of the auxiliary variables, witnesses or not, let the formula have this grid.
fn is_lost(cnf: &Cnf, grid: &Grid, deadline: Deadline) -> bool {
    let (variables, mut assumptions) = (cnf.variables(), Vec::new());
    for (cell, digit) in grid.filled() {
        match variables.place_of(crate::model::Choice { cell, digit }) {
            Some(place) => assumptions.extend(
                variables.values(place).map(|(variable, value)| Literal::new(variable, value == 1)),
            ),
            None if variables.settled().get(cell) == Some(digit) => {}
            None => return true,
        }
    }
    Batsat::loaded(cnf, deadline)
        .and_then(|mut solver| solver.solve_assuming(&assumptions, u64::MAX))
        == Some(None)
}
