//! Implied clauses that let unit propagation find pointing and claiming pairs.
//!
//! A triad is where a box crosses a line. Its variable for a digit says that the digit stands
//! there. Each line has a digit in exactly one of its triads, and so has each box in each direction.
//! The idea is Tom Dillon's, from the solver tdoku.

use super::{Cnf, Literal};
use crate::deadline::Deadline;
use crate::grid::{Cell, Digit};
use crate::model::Choice;
use crate::problem::Problem;

pub(super) fn add(cnf: &mut Cnf, problem: &Problem, deadline: Deadline) {
    let shape = problem.shape();
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    // A unit that the model leaves out implies nothing.
    let is_kept = |rule: &str, number: usize| {
        let mut units = problem.constraints().iter().zip(problem.structure().units.iter());
        units.any(|(it, cells)| it.rule == rule && it.number == number + 1 && !cells.is_empty())
    };
    let kept = |rule| (0..side).map(|number| is_kept(rule, number)).collect::<Vec<_>>();
    let kept_boxes = kept("box");

    for (rule, length) in [("row", width), ("column", height)] {
        let cell =
            |line, step| if rule == "row" { Cell::new(line, step) } else { Cell::new(step, line) };
        let kept_lines = kept(rule);
        for digit in deadline.cut_short(4, shape.digits()) {
            let mut of_box = vec![Vec::new(); side];
            for (line, &is_kept) in kept_lines.iter().enumerate() {
                let mut of_line = Vec::new();
                for start in (0..side).step_by(length) {
                    let triad =
                        triad(cnf, (start..start + length).map(|step| cell(line, step)), digit);
                    let corner = cell(line, start);
                    of_line.extend(triad);
                    of_box[shape.box_of(corner)].extend(triad);
                }
                add_exactly_one(cnf, &of_line, is_kept);
            }
            of_box
                .iter()
                .zip(&kept_boxes)
                .for_each(|(it, &is_kept)| add_exactly_one(cnf, it, is_kept));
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
