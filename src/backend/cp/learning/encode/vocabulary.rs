//! The literals that speak of the problem's variables.

use std::collections::HashMap;

use super::super::reasoners::Statements;
use super::super::trail::Trail;
use super::{Formula, Literal};
use crate::grid::{Digit, DigitSet};
use crate::lists::Lists;

#[derive(Default)]
pub(in super::super) struct Vocabulary {
    /// The digits that each variable can hold.
    domains: Vec<DigitSet>,
    /// For each variable and each digit up to its highest, the literal that gives it that digit.
    literals: Lists<Literal>,
    /// The literals that put a variable within a set. Each set here has the variable's lowest digit.
    sets: HashMap<(usize, DigitSet), Literal>,
    /// The labels of regions that have no literals of their own, and what they follow from.
    labels: Option<(Vec<usize>, Statements)>,
}

impl Vocabulary {
    /// Adds the next variable, which holds just one of these digits.
    pub fn add_variable(&mut self, digits: DigitSet, formula: &mut Formula) {
        let literals = match digits.len() {
            1 => vec![Literal::TRUE],
            2 => {
                let is_higher = formula.new_truth(false);
                vec![!is_higher, is_higher]
            }
            count => {
                let literals = Vec::from_iter((0..count).map(|_| formula.new_truth(true)));
                formula.at_least_one(literals.iter().copied());
                formula.at_most_one(&literals);
                literals
            }
        };
        let mut by_digit = vec![Literal::FALSE; digits.last().map_or(0, |last| last.index() + 1)];
        digits.iter().zip(literals).for_each(|(digit, literal)| by_digit[digit.index()] = literal);
        self.literals.push(by_digit);
        self.domains.push(digits);
    }

    /// Adds the next variable, which holds its second digit if a literal holds, and otherwise its first.
    pub fn add_mirror(&mut self, digits: DigitSet, literal: Literal, formula: &mut Formula) {
        let (both, literals) = (DigitSet::lowest(2), [!literal, literal]);
        formula.at_least_one(digits.iter().map(|digit| literals[digit.index()]));
        self.literals.push(literals);
        self.domains.push(both);
    }

    pub fn number_regions(&mut self, labels: Vec<usize>, statements: Statements) {
        self.labels = Some((labels, statements));
    }

    /// The digit of each variable on a full trail. It means nothing for a helper that was left out and is no label.
    pub fn digits(&self, trail: &Trail) -> Vec<Option<Digit>> {
        let held = |variable| self.choices(variable).find(|&(_, literal)| trail.is_true(literal));
        let mut digits = Vec::from_iter((0..self.domains.len()).map(|own| Some(held(own)?.0)));
        if let Some((labels, statements)) = &self.labels {
            let mut unused = (0..).map(Digit::from_index);
            for (cell, &label) in labels.iter().enumerate() {
                let mate = (0..cell).find(|&other| trail.is_true(statements.together(cell, other)));
                digits[label] = mate.map_or_else(|| unused.next(), |mate| digits[labels[mate]]);
            }
        }
        digits
    }

    pub fn domain(&self, variable: usize) -> DigitSet {
        self.domains[variable]
    }

    pub fn is(&self, variable: usize, digit: Digit) -> Literal {
        self.literals.get(variable).get(digit.index()).copied().unwrap_or(Literal::FALSE)
    }

    /// The digits of a variable, with their literals.
    pub fn choices(&self, variable: usize) -> impl Iterator<Item = (Digit, Literal)> {
        self.domains[variable].iter().map(move |digit| (digit, self.is(variable, digit)))
    }

    /// One literal which says that a variable holds one of these digits.
    pub fn within(&mut self, variable: usize, digits: DigitSet, formula: &mut Formula) -> Literal {
        let domain = self.domains[variable];
        let (inside, outside) = (domain & digits, domain - digits);
        match (inside.single(), outside.single()) {
            _ if inside.is_empty() => Literal::FALSE,
            _ if outside.is_empty() => Literal::TRUE,
            (Some(digit), _) => self.is(variable, digit),
            (_, Some(digit)) => !self.is(variable, digit),
            _ if inside.first() != domain.first() => !self.within(variable, outside, formula),
            _ => match self.sets.get(&(variable, inside)) {
                Some(&known) => known,
                None => self.define(variable, inside, formula),
            },
        }
    }

    fn define(&mut self, variable: usize, inside: DigitSet, formula: &mut Formula) -> Literal {
        let is_inside = formula.new_truth(false);
        for (side, digits) in [(is_inside, inside), (!is_inside, self.domains[variable] - inside)] {
            let literals = || digits.iter().map(|digit| self.is(variable, digit));
            formula.at_least_one(literals().chain([!side]));
            literals().for_each(|literal| formula.at_least_one([!literal, side]));
        }
        self.sets.insert((variable, inside), is_inside);
        is_inside
    }

    /// Adds literals to a clause, of which one holds just if a variable has one of these digits. It needs no new truth.
    pub fn list(&self, variable: usize, digits: DigitSet, clause: &mut Vec<Literal>) {
        let domain = self.domains[variable];
        match (domain - digits).single() {
            Some(digit) => clause.push(!self.is(variable, digit)),
            None if (domain - digits).is_empty() => clause.push(Literal::TRUE),
            None => clause.extend((domain & digits).iter().map(|digit| self.is(variable, digit))),
        }
    }
}
