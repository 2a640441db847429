//! Any relation as a reasoner, by way of [`Relation::narrow`].

use std::sync::Arc;

use super::super::encode::Vocabulary;
use super::explain::{self, Domains};
use super::{Conflict, Inference, Literal, Past, Reasoner};
use crate::grid::{Digit, DigitSet};
use crate::lists::Lists;
use crate::problem::{Form, Piece, Relation, Structure};

/// The note of a contradiction. Any other note is the place of the variable that lost a digit.
const BROKEN: u32 = u32::MAX;

pub(in super::super) enum Subject {
    /// The relation at this place in a structure.
    Shared(Arc<Structure>, usize),
    /// A part of one.
    Own(Relation),
}

impl Subject {
    fn relation(&self) -> &Relation {
        match self {
            Subject::Shared(structure, place) => &structure.relations[*place],
            Subject::Own(relation) => relation,
        }
    }
}

pub(in super::super) struct Narrowing {
    subject: Subject,
    /// The digits of each of its variables, with their literals.
    choices: Lists<(Digit, Literal)>,
    /// The work of narrowing once.
    cost: usize,
    domains: Domains,
}

impl Narrowing {
    pub fn new(subject: Subject, vocabulary: &Vocabulary) -> Narrowing {
        let Relation { variables, form, .. } = subject.relation();
        let mut choices = Lists::default();
        variables.iter().for_each(|&variable| choices.push(vocabulary.choices(variable)));
        let cost = match form {
            Form::Piece(Piece::Diagram(diagram)) => {
                4 * diagram.layers().iter().map(Vec::len).sum::<usize>()
            }
            _ => 8 * choices.entry_count(),
        };
        Narrowing { subject, choices, cost: 50 + cost, domains: Domains::default() }
    }
}

/// The digits among these whose literals pass a test.
fn digits_where(choices: &[(Digit, Literal)], passes: impl Fn(Literal) -> bool) -> DigitSet {
    choices.iter().filter(|&&(_, literal)| passes(literal)).map(|&(digit, _)| digit).collect()
}

impl Reasoner for Narrowing {
    fn triggers(&self) -> Vec<Literal> {
        self.choices.iter().flatten().map(|&(_, literal)| !literal).collect()
    }

    fn propagate(&mut self, inference: &mut Inference<'_>) -> Result<(), Conflict> {
        inference.spend(self.cost + 4 * self.choices.entry_count());
        let digits = &mut self.domains.narrow;
        digits.clear();
        let is_left = |literal| inference.value(literal) != Some(false);
        digits.extend(self.choices.iter().map(|choices| digits_where(choices, is_left)));
        if self.subject.relation().narrow(digits).is_err() {
            return inference.draw(Literal::FALSE, BROKEN);
        }
        for (place, choices) in self.choices.iter().enumerate() {
            for &(_, literal) in choices.iter().filter(|(digit, _)| !digits[place].contains(*digit))
            {
                inference.draw(!literal, place as u32)?;
            }
        }
        Ok(())
    }

    fn explain(
        &mut self,
        drawn: Literal,
        note: u32,
        past: &mut Past<'_>,
        causes: &mut Vec<Literal>,
    ) {
        let Domains { narrow, wide, .. } = &mut self.domains;
        narrow.clear();
        wide.clear();
        for (place, choices) in self.choices.iter().enumerate() {
            if place as u32 == note {
                // The relation cannot hold with the digit that was lost.
                narrow.push(digits_where(choices, |literal| literal == !drawn));
                wide.push(narrow[place]);
            } else {
                let is_left = |literal| past.value(literal) != Some(false);
                narrow.push(digits_where(choices, is_left));
                wide.push(digits_where(choices, |own| is_left(own) || !past.is_settled(own)));
            }
        }
        let rounds = explain::widen(self.subject.relation(), &mut self.domains);
        past.spend(rounds * self.cost + 10 * self.choices.entry_count());
        let Domains { narrow, wide, .. } = &self.domains;
        for (place, choices) in self.choices.iter().enumerate() {
            let needed = wide[place] - narrow[place];
            let held = || choices.iter().find(|&&(_, literal)| past.value(literal) == Some(true));
            // The one digit that a variable holds is shorter to cite than all that it has lost.
            match (needed.len() > 1 && narrow[place].len() <= 1).then(held).flatten() {
                Some(&(_, literal)) => causes.push(!literal),
                None => causes.extend(
                    choices
                        .iter()
                        .filter(|(digit, _)| needed.contains(*digit))
                        .map(|&(_, own)| own),
                ),
            }
        }
    }
}
