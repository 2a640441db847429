//! States a [`Partition`] by which cells are together, in place of the relations that number its regions.

use super::super::reasoners::{Board, Regions, Statements};
use super::{Formula, Literal, Vocabulary};
use crate::grid::{Digit, DigitSet};
use crate::problem::{Form, Partition, Relation, Structure};

/// How a variable is written.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Own,
    /// No relation that is kept speaks of it.
    Unused,
    /// It is 1 if this literal holds, and 0 if not.
    Mirror(Literal),
}

/// What a partition replaces.
pub(super) struct Replacement<'a> {
    pub roles: Vec<Role>,
    partition: &'a Partition,
    statements: Statements,
    board: Board,
    /// The pairs of cells whose labels must be equal just if they are together.
    compared: Vec<[usize; 2]>,
}

impl<'a> Replacement<'a> {
    /// Marks the relations that it replaces; `None` if the board does not suit the reasoner. The cells must be in the vocabulary.
    pub fn new(
        structure: &Structure,
        partition: &'a Partition,
        is_replaced: &mut [bool],
        vocabulary: &Vocabulary,
        formula: &mut Formula,
    ) -> Option<Replacement<'a>> {
        let ranges = &structure.ranges;
        let mut own = Replacement {
            board: Board::new(ranges.shape, partition.size)?,
            statements: statements(structure, partition.size, vocabulary, formula),
            roles: vec![Role::Own; ranges.variable_count()],
            partition,
            compared: Vec::new(),
        };
        own.roles[partition.helpers.clone()].fill(Role::Unused);
        is_replaced[partition.relations.clone()].fill(true);
        let mut cell_of_label = vec![None; ranges.variable_count()];
        partition
            .labels
            .iter()
            .enumerate()
            .for_each(|(cell, &label)| cell_of_label[label] = Some(cell));
        own.replace_comparisons(structure, &cell_of_label, is_replaced, formula);

        let all = DigitSet::lowest(partition.labels.len() / partition.size);
        let matters = |&label: &usize| {
            let relations = structure.relations_of_variable.get(label);
            ranges.allowed[label - ranges.shape.cell_count()] != all
                || relations.iter().any(|&relation| !is_replaced[relation])
        };
        if partition.labels.iter().any(matters) {
            is_replaced[partition.relations.start] = false;
            let cells = Vec::from_iter(ranges.shape.cells());
            let pairs = (0..cells.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
            own.compared = pairs.filter(|&[one, other]| cells[one].touches(cells[other])).collect();
        } else {
            partition.labels.iter().for_each(|&label| own.roles[label] = Role::Unused);
        }
        Some(own)
    }

    /// Replaces the relations that only ask whether two labels are equal.
    fn replace_comparisons(
        &mut self,
        structure: &Structure,
        cell_of_label: &[Option<usize>],
        is_replaced: &mut [bool],
        formula: &mut Formula,
    ) {
        let together = |labels: &[usize]| {
            Some(self.statements.together(cell_of_label[labels[0]]?, cell_of_label[labels[1]]?))
        };
        for equality in &structure.ranges.outline.equalities {
            if let Some(literal) = together(&equality.variables) {
                self.roles[equality.truth] = Role::Mirror(literal);
                is_replaced[equality.relations.clone()].fill(true);
            }
        }
        let all = DigitSet::all(structure.ranges.shape);
        for (relation, Relation { variables, form, .. }) in structure.relations.iter().enumerate() {
            let Form::Pairs([partners, _]) = form else { continue };
            let Some(literal) = together(variables) else { continue };
            let always = |fitting: &dyn Fn(DigitSet) -> DigitSet| {
                all.iter().all(|digit| partners[digit.index()] == fitting(DigitSet::only(digit)))
            };
            if always(&|own| own) || always(&|own| all - own) {
                formula.at_least_one([if always(&|own| own) { literal } else { !literal }]);
                is_replaced[relation] = true;
            }
        }
    }

    /// Adds the reasoner, and ties the labels to it if they matter. Every variable must be in the vocabulary.
    pub fn finish(self, vocabulary: &mut Vocabulary, formula: &mut Formula) {
        let partition = self.partition;
        let numbers = DigitSet::lowest(partition.labels.len() / partition.size);
        if self.compared.is_empty() {
            vocabulary.number_regions(partition.labels.clone(), self.statements.clone());
        } else {
            // Each region has one number, and there are no more regions than numbers, so none is shared.
            for number in numbers.iter() {
                formula.at_least_one(
                    partition.labels.iter().map(|&label| vocabulary.is(label, number)),
                );
            }
        }
        for (cells, number) in
            self.compared.iter().flat_map(|cells| numbers.iter().map(move |number| (cells, number)))
        {
            let together = self.statements.together(cells[0], cells[1]);
            let [one, other] = cells.map(|cell| vocabulary.is(partition.labels[cell], number));
            formula.at_least_one([!together, !one, other]);
            formula.at_least_one([!together, one, !other]);
            formula.at_least_one([together, !one, !other]);
        }
        formula.reasoners.insert(0, Box::new(Regions::new(self.board, self.statements)));
    }
}

fn statements(
    structure: &Structure,
    size: usize,
    vocabulary: &Vocabulary,
    formula: &mut Formula,
) -> Statements {
    let shape = structure.ranges.shape;
    let (cell_count, digit_count) = (shape.cell_count(), shape.digit_count());
    let distance = |&(one, other): &(usize, usize)| {
        let (one, other) = (shape.cell(one), shape.cell(other));
        one.row().abs_diff(other.row()) + one.column().abs_diff(other.column())
    };
    let mut pairs =
        Vec::from_iter((0..cell_count).flat_map(|one| (0..=one).map(move |other| (one, other))));
    // Earlier truths are guessed first, and those of neighbours say the most.
    pairs.sort_by_cached_key(distance);
    let mut together = vec![Literal::FALSE; cell_count * cell_count];
    for (one, other) in pairs.into_iter().take_while(|pair| distance(pair) < size) {
        let literal = if one == other {
            Literal::TRUE
        } else {
            formula.new_truth(distance(&(one, other)) == 1)
        };
        together[one * cell_count + other] = literal;
        together[other * cell_count + one] = literal;
    }
    let of_cell =
        |cell| (0..digit_count).map(move |digit| vocabulary.is(cell, Digit::from_index(digit)));
    Statements {
        cell_count,
        digit_count,
        together,
        holds: (0..cell_count).flat_map(of_cell).collect(),
    }
}
