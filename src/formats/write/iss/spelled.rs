//! A rule that has no constraint of its own there, in the general constraints that say what it lowers to.

use std::sync::Arc;

use super::board::{Board, constraint};
use crate::formats::iss::Packing;
use crate::grid::{Cell, DigitSet};
use crate::problem::{Condition, Variable};
use crate::rules::{BuiltIn, RuleSet};

const LARGEST_FACTOR: i64 = 100;

impl Board<'_> {
    /// `None` if it needs a helper, a diagram or a connection.
    pub(super) fn spelled(&self, rule: &BuiltIn) -> Option<Vec<String>> {
        let alone = RuleSet::new(self.shape, vec![Arc::new(rule.clone())]);
        let (structure, ranges) = (alone.lowered(), &alone.lowered().ranges);
        let extra = |place: usize| {
            ranges.extras.iter().find(|&(_, &own)| own == place).map(|(&cell, _)| cell)
        };
        let extras: Vec<Cell> = (0..ranges.helpers.len()).map(extra).collect::<Option<_>>()?;
        let cell = |variable: Variable| match variable {
            Variable::Cell(cell) => cell,
            Variable::Helper(place) => extras[place],
        };
        let domains = self
            .shape
            .cells()
            .zip(structure.allowed.clone())
            .chain(extras.iter().copied().zip(ranges.helper_digits()));
        let mut all = self.givens(domains);
        for own in &structure.constraints {
            all.push(match &own.condition {
                Condition::AllDifferent(cells) => constraint("AllDifferent", self.names(cells)),
                Condition::Sum { terms, total } => self.sum(terms, *total)?,
                Condition::SumWithHelpers { terms, total } => self.sum(
                    &Vec::from_iter(
                        terms.iter().map(|&(variable, factor)| (cell(variable), factor)),
                    ),
                    *total,
                )?,
                Condition::Pairs { cells, partners } => self.pair(*cells, &partners[0]),
                Condition::PairsWithHelpers { variables, partners } => {
                    self.pair(variables.map(cell), &partners[0])
                }
                Condition::AnyOf(statements) => {
                    let givens = statements
                        .iter()
                        .flat_map(|&(variable, digits)| self.givens([(cell(variable), digits)]));
                    format!(".Or{}.End", String::from_iter(givens))
                }
                Condition::Diagram { .. } | Condition::Connected { .. } => return None,
            });
        }
        Some(all)
    }

    pub(super) fn sum(&self, terms: &[(Cell, i64)], total: i64) -> Option<String> {
        let head =
            terms.iter().fold(format!("{total}_="), |text, (_, factor)| format!("{text}_{factor}"));
        let arguments = [head].into_iter().chain(terms.iter().map(|&(cell, _)| self.name(cell)));
        terms
            .iter()
            .all(|(_, factor)| factor.abs() <= LARGEST_FACTOR)
            .then(|| constraint("Sum", arguments))
    }

    fn pair(&self, [one, other]: [Cell; 2], partners: &[DigitSet]) -> String {
        let bits = partners
            .iter()
            .flat_map(|allowed| self.shape.digits().map(|digit| allowed.contains(digit)));
        constraint(
            "Pair",
            [Packing::Set.pack(bits.collect()), "_".into(), self.name(one), self.name(other)],
        )
    }
}
