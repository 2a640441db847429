//! Allowed pairs and sums as items and options of an exact cover.
//!
//! An item that a choice covers can also be covered by an added option that rules the choice out.
//! That does the work of Knuth's colours with plain primary items.

use super::diagram::Diagram;
use super::{ItemKind, Matrix, Size};
use crate::deadline::Deadline;
use crate::grid::{DigitSet, Shape};
use crate::problem::{Form, Problem, Sum};

pub(super) fn add(matrix: &mut Matrix, problem: &Problem, deadline: Deadline) {
    let shape = problem.shape();
    for relation in deadline.cut_short(1, &problem.structure().relations) {
        let cells = &relation.cells;
        match &relation.form {
            Form::Pairs([partners, _]) => {
                // A digit, and those of the other cell that it forbids.
                for (digit, &allowed) in
                    partners.iter().enumerate().filter(|it| *it.1 != DigitSet::all(shape))
                {
                    let rivals = (DigitSet::all(shape) - allowed)
                        .iter()
                        .map(|it| cells[1] * shape.side() + it.index());
                    matrix.add_item(
                        ItemKind::Secondary,
                        rivals.chain([cells[0] * shape.side() + digit]),
                    );
                }
            }
            Form::Sum(sum) => match sum.combinations() {
                Some(sets) => add_combinations(matrix, shape, cells, sets),
                None => add_paths(matrix, shape, cells, sum, deadline),
            },
        }
    }
}

/// An option for each set of digits. Each digit stands in a cell, or else is missing from that set.
fn add_combinations(matrix: &mut Matrix, shape: Shape, cells: &[usize], sets: &[DigitSet]) {
    let options = matrix.add_options(sets.len());
    matrix.add_item(ItemKind::Primary, options.clone());
    for digit in shape.digits() {
        let lacking = options.clone().zip(sets).filter(|it| !it.1.contains(digit)).map(|it| it.0);
        matrix.add_item(
            ItemKind::Primary,
            cells.iter().map(|cell| cell * shape.side() + digit.index()).chain(lacking),
        );
    }
}

/// An option for each edge of the diagram. One is chosen in each layer: it has that cell's digit,
/// and starts where the one before it ends.
fn add_paths(matrix: &mut Matrix, shape: Shape, cells: &[usize], sum: &Sum, deadline: Deadline) {
    let digits = vec![DigitSet::all(shape); cells.len()];
    let Some(diagram) = Diagram::of(sum, &digits, deadline) else { return };
    let mut arriving: Vec<(usize, usize)> = Vec::new();
    for (term, cell) in deadline.cut_short(1, cells.iter().enumerate()) {
        let edges = diagram.edges(sum, term, DigitSet::all(shape));
        let options = matrix.add_options(edges.len());
        let edges = || options.clone().zip(&edges);
        matrix.add_item(ItemKind::Primary, options.clone());
        for digit in shape.digits() {
            let others = edges().filter(|it| it.1.digit != digit).map(|it| it.0);
            matrix.add_item(ItemKind::Primary, others.chain([cell * shape.side() + digit.index()]));
        }
        let totals = (0..diagram.totals[term].len()).filter(|_| term > 0);
        for total in deadline.cut_short(8, totals) {
            let elsewhere = edges().filter(|it| it.1.from != total).map(|it| it.0);
            matrix.add_item(
                ItemKind::Primary,
                arriving.iter().filter(|it| it.1 == total).map(|it| it.0).chain(elsewhere),
            );
        }
        arriving = edges().map(|(option, edge)| (option, edge.to)).collect();
    }
}

/// Adds a bound on what [`add`] would.
pub(super) fn predict(size: &mut Size, problem: &Problem) {
    let side = problem.shape().side() as u64;
    for relation in &problem.structure().relations {
        let length = relation.cells.len() as u64;
        let (options, items, ones) = match &relation.form {
            Form::Pairs(_) => (0, side, side * (side + 1)),
            Form::Sum(sum) => match (
                sum.combinations().map(|it| it.len() as u64),
                Diagram::widest(sum, side as usize),
            ) {
                (Some(sets), _) => (sets, side + 1, (sets + length) * (side + 1)),
                (None, width) => (
                    length * width * side,
                    length * (1 + side + width),
                    length * side * (1 + width * (side + width)),
                ),
            },
        };
        size.variables += options;
        size.add(items, ones);
    }
}
