//! Helpers, allowed pairs and sums as rows. A helper has an auxiliary binary for each value.

use super::{Ilp, IlpOptions, Sense, sum_terms};
use crate::deadline::Deadline;
use crate::grid::{Cell, Digit, DigitSet};
use crate::model::spelling::Spelling;
use crate::model::{CellVariables, Origin};
use crate::problem::{Form, Problem};

/// How the program gives the digit of a cell or a helper.
#[derive(Clone)]
pub(super) enum Term {
    Settled(Digit),
    /// A binary for each digit that it can hold.
    Binaries(Vec<(usize, Digit)>),
    Integer(usize),
}

impl Term {
    pub(super) fn digits(&self) -> DigitSet {
        match self {
            Term::Settled(digit) => DigitSet::only(*digit),
            Term::Binaries(binaries) => binaries.iter().map(|&(_, digit)| digit).collect(),
            Term::Integer(_) => unreachable!("the encoder lets integers have only sums"),
        }
    }

    /// The binaries of these digits, and 1 if it is settled on one of them.
    pub(super) fn among(&self, digits: DigitSet) -> (Vec<usize>, i64) {
        match self {
            Term::Settled(digit) => (Vec::new(), digits.contains(*digit).into()),
            Term::Binaries(binaries) => {
                let fitting = binaries.iter().filter(|&&(_, digit)| digits.contains(digit));
                (fitting.map(|&(binary, _)| binary).collect(), 0)
            }
            Term::Integer(_) => unreachable!("the encoder refuses pairs of integers"),
        }
    }
}

impl Ilp {
    /// Adds a row on the values in some cells, each times its factor, whatever the variables mean
    /// and whatever presolve has settled.
    ///
    /// # Panics
    /// If a cell is off the board.
    pub fn add_digit_row(
        &mut self,
        terms: impl IntoIterator<Item = (Cell, i64)>,
        sense: Sense,
        mut bound: i64,
    ) {
        let (shape, mut row) = (self.variables.settled().shape(), Vec::new());
        for (cell, factor) in terms {
            // The program has the digits' numbers, which start at 1.
            bound -= factor * (shape.values().start() - 1);
            row.push((self.cell_term(shape.index(cell)), factor));
        }
        self.push_sum(row, sense, bound, Origin::Added);
    }

    pub(super) fn add_relations(
        &mut self,
        problem: &Problem,
        options: &IlpOptions,
        deadline: Deadline,
    ) {
        let IlpOptions { diagrams, connections, .. } = *options;
        let (structure, cells) = (problem.structure(), problem.shape().cell_count());
        let helpers = self.variables.open.of_helpers(problem).into_iter().enumerate();
        let helpers: Vec<Term> =
            helpers.map(|(place, digits)| self.add_helper(place, digits)).collect();
        for (place, relation) in deadline.cut_short(1, structure.relations.iter().enumerate()) {
            let term = |&variable: &usize| match variable.checked_sub(cells) {
                None => self.cell_term(variable),
                Some(helper) => helpers[helper].clone(),
            };
            let terms: Vec<Term> = relation.variables.iter().map(term).collect();
            let origin = Origin::Relation(structure.units.len() + place);
            match &relation.form {
                Form::Piece(piece) => self.push_piece(
                    piece,
                    &terms,
                    Spelling { diagrams, connections, deadline },
                    origin,
                ),
                Form::Sum(sum) => {
                    let row = terms.into_iter().zip(sum.factors.iter().copied());
                    self.push_sum(row, Sense::Equal, sum.total, origin);
                }
                Form::Pairs([forwards, backwards]) => {
                    self.push_pairs(&terms[0], &terms[1], forwards, backwards.len(), origin);
                    self.push_pairs(&terms[1], &terms[0], backwards, forwards.len(), origin);
                }
            }
        }
    }

    fn add_helper(&mut self, place: usize, digits: DigitSet) -> Term {
        if let Some(digit) = digits.single() {
            return Term::Settled(digit);
        }
        let binaries: Vec<_> = digits.iter().map(|digit| (self.add_variable(), digit)).collect();
        self.push(
            binaries.iter().map(|&(binary, _)| (binary, 1)),
            Sense::Equal,
            1,
            Origin::Helper(place),
        );
        Term::Binaries(binaries)
    }

    fn cell_term(&self, cell: usize) -> Term {
        let (variables, own) = (&self.variables, self.variables.of_cell(cell));
        match variables.settled().at(cell) {
            Some(digit) => Term::Settled(digit),
            None if variables.kind() == CellVariables::Integer && !own.is_empty() => {
                Term::Integer(own.start)
            }
            None => Term::Binaries(
                own.map(|binary| (binary, variables.choices()[binary].digit)).collect(),
            ),
        }
    }

    fn push_sum(
        &mut self,
        terms: impl IntoIterator<Item = (Term, i64)>,
        sense: Sense,
        mut bound: i64,
        origin: Origin,
    ) {
        let mut row = Vec::new();
        for (term, factor) in terms {
            let weighted = |digit: Digit| factor * i64::from(digit.get());
            match term {
                Term::Settled(digit) => bound -= weighted(digit),
                Term::Binaries(binaries) => row
                    .extend(binaries.into_iter().map(|(binary, digit)| (binary, weighted(digit)))),
                Term::Integer(variable) => row.push((variable, factor)),
            }
        }
        self.push(sum_terms(row.into_iter()), sense, bound, origin);
    }

    /// At most one holds of a digit of `own`, and those of `other` that it forbids.
    fn push_pairs(
        &mut self,
        own: &Term,
        other: &Term,
        partners: &[DigitSet],
        other_digit_count: usize,
        origin: Origin,
    ) {
        for (digit, &allowed) in DigitSet::lowest(partners.len()).iter().zip(partners) {
            let (holders, own_settled) = own.among(DigitSet::only(digit));
            let (rivals, other_settled) =
                other.among(DigitSet::lowest(other_digit_count) - allowed);
            if holders.len() as i64 + own_settled > 0 && rivals.len() as i64 + other_settled > 0 {
                let row = holders.into_iter().chain(rivals).map(|binary| (binary, 1));
                self.push(sum_terms(row), Sense::AtMost, 1 - own_settled - other_settled, origin);
            }
        }
    }
}
