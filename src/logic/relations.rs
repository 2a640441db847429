//! What one sum or one pair rules out by itself.

use super::board::Board;
use super::{Finder, Step, Technique};
use crate::grid::DigitSet;
use crate::problem::{Condition, Form, Relation};
use crate::words::listed;

pub(super) const FINDER: Finder = Finder::new(find, tell);

fn find(board: &Board, technique: Technique) -> Option<Step> {
    let structure = board.problem.structure();
    let is_meant = |relation: &Relation| match relation.form {
        Form::Sum(_) => technique == Technique::SumCombination,
        Form::Pairs(_) | Form::Piece(_) => technique == Technique::AllowedPair,
    };
    let relations = (structure.units.len()..).zip(&structure.relations);
    board.in_time(relations.filter(|(_, relation)| is_meant(relation))).find_map(
        |(constraint, relation)| {
            let left = relation.variables.iter().copied().zip(board.narrowed(relation).ok()?);
            let left = left.filter(|&(variable, _)| variable < board.candidates.len());
            let lost = |(cell, left): (usize, DigitSet)| {
                (board.candidates[cell] - left).iter().map(move |digit| (cell, digit))
            };
            let removed: Vec<_> = left.clone().flat_map(lost).collect();
            removed.first()?;
            let cells: Vec<usize> = left.map(|(cell, _)| cell).collect();
            board.removing(technique, &cells, removed, || {
                board.grounds(board.candidates_in(cells.clone()), &[constraint])
            })
        },
    )
}

fn tell(step: &Step) -> String {
    let (constraint, cells) = (&step.grounds.rules[0], listed(&step.cells, "and"));
    let (no_sum, no_partner) =
        ("not every candidate can be part of that", "not every candidate has a partner");
    match &constraint.condition {
        Condition::Sum { terms, total } if terms.iter().all(|&(_, factor)| factor == 1) => {
            format!("{cells} sum to {total} in {constraint}, and {no_sum}")
        }
        Condition::Sum { .. } | Condition::SumWithHelpers { .. } => {
            format!("{cells} must balance in {constraint}, and {no_sum}")
        }
        Condition::Pairs { .. } => {
            format!("the {} rule joins {cells}, and {no_partner}", constraint.rule)
        }
        Condition::PairsWithHelpers { .. } => {
            format!(
                "the {} rule joins {cells} to a number off the board, and {no_partner}",
                constraint.rule
            )
        }
        Condition::AnyOf(_) | Condition::Diagram { .. } | Condition::Connected { .. } => {
            format!(
                "{constraint} speaks of {cells}, and not every candidate leaves a way to obey it"
            )
        }
        Condition::AllDifferent(_) => unreachable!("a unit is no relation"),
    }
}
