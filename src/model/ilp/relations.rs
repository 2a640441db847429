//! Allowed pairs and sums as rows.

use super::{Ilp, Sense, sum_terms};
use crate::deadline::Deadline;
use crate::grid::{Cell, Digit, DigitSet};
use crate::model::{CellVariables, Origin};
use crate::problem::{Form, Problem};

impl Ilp {
    /// Adds a row on the digits in some cells, each times its factor, whatever the variables mean
    /// and whatever presolve has settled.
    ///
    /// # Panics
    /// If a cell is off the board.
    pub fn add_digit_row(
        &mut self,
        terms: impl IntoIterator<Item = (Cell, i64)>,
        sense: Sense,
        bound: i64,
    ) {
        let shape = self.variables.settled().shape();
        let terms = terms.into_iter().map(|(cell, factor)| (shape.index(cell), factor));
        self.push_digits(terms, sense, bound, Origin::Added);
    }

    fn push_digits(
        &mut self,
        cells: impl Iterator<Item = (usize, i64)>,
        sense: Sense,
        mut bound: i64,
        origin: Origin,
    ) {
        let (variables, mut terms) = (&self.variables, Vec::new());
        for (cell, factor) in cells {
            let weighted = |digit: Digit| factor * i64::from(digit.get());
            bound -= variables.settled().at(cell).map_or(0, weighted);
            terms.extend(variables.of_cell(cell).map(|variable| match variables.kind() {
                CellVariables::Integer => (variable, factor),
                _ => (variable, weighted(variables.choices()[variable].digit)),
            }));
        }
        self.push(sum_terms(terms.into_iter()), sense, bound, origin);
    }

    pub(super) fn add_relations(&mut self, problem: &Problem, deadline: Deadline) {
        let (structure, variables) = (problem.structure(), self.variables.clone());
        let open =
            |cell: usize| variables.choices_of(cell).map(|it| (it, variables.choices()[it].digit));
        for (place, relation) in deadline.cut_short(1, structure.relations.iter().enumerate()) {
            let (cells, origin) =
                (&relation.cells, Origin::Relation(structure.units.len() + place));
            match &relation.form {
                Form::Sum(sum) => {
                    let terms = cells.iter().copied().zip(sum.factors.iter().copied());
                    self.push_digits(terms, Sense::Equal, sum.total, origin);
                }
                Form::Pairs(partners) => {
                    // A digit, and those of the other cell that it forbids: at most one of them.
                    let among = |cell: usize, digits: DigitSet| {
                        let is_settled =
                            variables.settled().at(cell).is_some_and(|it| digits.contains(it));
                        (
                            open(cell)
                                .filter(|it| digits.contains(it.1))
                                .map(|it| (it.0, 1))
                                .collect::<Vec<_>>(),
                            i64::from(is_settled),
                        )
                    };
                    for (own, digit) in
                        (0..2).flat_map(|own| problem.shape().digits().map(move |it| (own, it)))
                    {
                        let forbidden =
                            DigitSet::all(problem.shape()) - partners[own][digit.index()];
                        let ((one, fixed), (rivals, other_fixed)) = (
                            among(cells[own], DigitSet::only(digit)),
                            among(cells[1 - own], forbidden),
                        );
                        if one.len() as i64 + fixed > 0 && rivals.len() as i64 + other_fixed > 0 {
                            self.push(
                                sum_terms(one.into_iter().chain(rivals)),
                                Sense::AtMost,
                                1 - fixed - other_fixed,
                                origin,
                            );
                        }
                    }
                }
            }
        }
    }
}
