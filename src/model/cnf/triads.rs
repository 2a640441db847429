//! Implied clauses that let unit propagation find pointing and claiming pairs.
//!
//! A triad is where a box crosses a line. Its variable for a digit says that the digit stands
//! there. Each line has a digit in exactly one of its triads, and so has each box in each direction.
//! The idea is Tom Dillon's, from the solver tdoku.

use super::{Cnf, Literal};
use crate::deadline::Deadline;
use crate::grid::{Cell, Digit};
use crate::model::Choice;
use crate::problem::{Problem, Source};

pub(super) fn add(cnf: &mut Cnf, problem: &Problem, deadline: Deadline) {
    let shape = problem.shape();
    // A unit that the model leaves out implies nothing, nor does one that may lack a digit.
    let kept = |source: Source, count: usize| {
        let mut is_kept = vec![false; count];
        let units = problem.constraints().iter().zip(problem.structure().units.iter());
        let own = units.filter(|(constraint, _)| constraint.source == source);
        is_kept
            .iter_mut()
            .zip(own)
            .for_each(|(is_kept, (_, cells))| *is_kept = problem.is_full(cells));
        is_kept
    };
    let kept_boxes = kept(Source::Boxes, shape.box_count());

    for (source, lines, line_length, triad_length) in [
        (Source::Rows, shape.rows(), shape.columns(), shape.box_columns()),
        (Source::Columns, shape.columns(), shape.rows(), shape.box_rows()),
    ] {
        let cell = |line, step| {
            if source == Source::Rows { Cell::new(line, step) } else { Cell::new(step, line) }
        };
        let kept_lines = kept(source, lines);
        for digit in deadline.cut_short(4, shape.digits()) {
            let mut of_box = vec![Vec::new(); shape.box_count()];
            for (line, &is_kept) in kept_lines.iter().enumerate() {
                let mut of_line = Vec::new();
                for start in (0..line_length).step_by(triad_length) {
                    let triad = triad(
                        cnf,
                        (start..start + triad_length).map(|step| cell(line, step)),
                        digit,
                    );
                    of_line.extend(triad);
                    of_box[shape.box_of(cell(line, start))].extend(triad);
                }
                add_exactly_one(cnf, &of_line, is_kept);
            }
            for (triads, &is_kept) in of_box.iter().zip(&kept_boxes) {
                add_exactly_one(cnf, triads, is_kept);
            }
        }
    }
}

/// `None` if the digit is open in none of the cells.
fn triad(cnf: &mut Cnf, cells: impl Iterator<Item = Cell>, digit: Digit) -> Option<Literal> {
    let places: Vec<usize> =
        cells.filter_map(|cell| cnf.variables().place_of(Choice { cell, digit })).collect();
    match places.into_iter().map(|place| cnf.choice_literal(place)).collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(only),
        ref several => Some(cnf.add_disjunction(several)),
    }
}

/// Without any triad, presolve has placed the digit.
fn add_exactly_one(cnf: &mut Cnf, triads: &[Literal], is_kept: bool) {
    if is_kept && !triads.is_empty() {
        cnf.add_clause(triads.iter().copied());
        cnf.add_at_most_one(triads.iter().copied());
    }
}
