//! Chooses between clauses and a reasoner for each relation.

use std::sync::Arc;

use super::super::knob; // TUNE
use super::super::reasoners::{Area, Narrowing, Subject};
use super::{Encoder, Literal};
use crate::deadline::Deadline;
use crate::grid::DigitSet;
use crate::model::spelling::{Atom, Spelling};
use crate::problem::{Connection, Diagram, Form, Piece, Relation, Sum};

/// Clauses for pairs grow with the square of the digits.
const MOST_PAIRED_DIGITS: usize = 25;

impl Encoder<'_> {
    pub(super) fn add_relation(&mut self, relation: usize) {
        let structure = self.structure;
        let Relation { variables, form, .. } = &structure.relations[relation];
        let is_stated = match form {
            Form::Piece(Piece::AnyOf(wanted)) => return self.add_any_of(variables, wanted),
            Form::Piece(Piece::Connected(connection)) => {
                let is_sized = structure.ranges.outline.areas.iter().any(|area| area.connection == relation);
                return self.add_area(variables, connection, is_sized);
            }
            _ if !self.has_room() => false,
            Form::Piece(Piece::Diagram(diagram)) => return self.add_diagram(variables, diagram),
            Form::Pairs([forwards, backwards]) => self.try_pairs([variables[0], variables[1]], [forwards, backwards]),
            Form::Sum(sum) => self.try_sum(variables, sum),
        };
        if !is_stated {
            self.add_narrowing(Subject::Shared(Arc::clone(structure), relation));
        }
    }

    fn add_narrowing(&mut self, subject: Subject) {
        self.formula.reasoners.push(Box::new(Narrowing::new(subject, &self.vocabulary)));
    }

    fn domains(&self, variables: &[usize]) -> Vec<DigitSet> {
        variables.iter().map(|&variable| self.vocabulary.domain(variable)).collect()
    }

    fn add_any_of(&mut self, variables: &[usize], wanted: &[DigitSet]) {
        let mut clause = Vec::new();
        for (&variable, &digits) in variables.iter().zip(wanted) {
            match self.has_room() {
                true => clause.push(self.vocabulary.within(variable, digits, &mut self.formula)),
                false => self.vocabulary.list(variable, digits, &mut clause),
            }
        }
        self.formula.at_least_one(clause);
    }

    fn add_area(&mut self, variables: &[usize], connection: &Arc<Connection>, is_sized: bool) {
        let is_in = |&variable: &usize| self.vocabulary.within(variable, connection.inside, &mut self.formula);
        let members = Vec::from_iter(variables.iter().map(is_in));
        self.formula.at_least_one(members.iter().copied());
        let sizes = if is_sized { connection.largest } else { 1 }..=connection.largest;
        self.formula.reasoners.push(Box::new(Area::new(members, Arc::clone(connection), sizes)));
    }

    /// Says that each digit of either variable needs one of its partners in the other.
    fn try_pairs(&mut self, variables: [usize; 2], partners: [&[DigitSet]; 2]) -> bool {
        let vocabulary = &self.vocabulary;
        if variables.iter().any(|&own| vocabulary.domain(own).len() > MOST_PAIRED_DIGITS) {
            return false;
        }
        let mut clause = Vec::new();
        for own in 0..2 {
            for (digit, literal) in vocabulary.choices(variables[own]) {
                clause.push(!literal);
                vocabulary.list(variables[1 - own], partners[own][digit.index()], &mut clause);
                self.formula.at_least_one(clause.drain(..));
            }
        }
        true
    }

    fn try_sum(&mut self, variables: &[usize], sum: &Sum) -> bool {
        if let Some(sets) = sum.combinations().filter(|sets| sets.len() <= knob!("COMBOS", 40) as usize) {
            self.restrict_contents(variables, sets);
            if knob!("ONLYC", 1) > 0.0 { return true; }
        }
        let Some(diagram) = sum.diagram(&self.domains(variables), knob!("SUMS", 2000) as usize) else { return false };
        self.spell(variables, diagram);
        true
    }

    /// An automaton often reads many lines in turn, and each of those is far cheaper on its own.
    fn add_diagram(&mut self, mut variables: &[usize], diagram: &Diagram) {
        self.work += 60 * edge_count(diagram) as u64;
        let Some(paths) = diagram.within(&self.domains(variables)) else { return self.formula.at_least_one([]) };
        for section in paths.sections() {
            let own = variables.split_off(..section.layers().len()).unwrap_or_default();
            if self.has_room() && edge_count(&section) <= knob!("EDGES", 1000) as usize + knob!("WIDTH", 100) as usize * own.len() {
                self.spell(own, section);
            } else {
                let form = Form::Piece(Piece::Diagram(Arc::new(section)));
                self.add_narrowing(Subject::Own(Relation { variables: own.into(), form }));
            }
        }
    }

    /// Writes a diagram as clauses with a truth for each node, which learnt clauses can then name.
    fn spell(&mut self, variables: &[usize], diagram: Diagram) {
        self.work += 500 * edge_count(&diagram) as u64;
        let digits = self.domains(variables);
        let Encoder { vocabulary, formula, .. } = self;
        let (mut nodes, mut clause) = (Vec::<Literal>::new(), Vec::new());
        let spelling = Spelling { deadline: Deadline::NEVER, ..Spelling::default() };
        spelling.spell(&Piece::Diagram(Arc::new(diagram)), &digits, &mut |atoms| {
            for &atom in atoms {
                clause.push(match atom {
                    Atom::Within(place, own) => vocabulary.within(variables[place], own, formula),
                    Atom::Truth(node, holds) => {
                        nodes.resize_with(nodes.len().max(node + 1), || formula.new_truth(knob!("NODE", 0) > 0.0));
                        if holds { nodes[node] } else { !nodes[node] }
                    }
                });
            }
            formula.at_least_one(clause.drain(..));
        });
    }
}

fn edge_count(diagram: &Diagram) -> usize {
    diagram.layers().iter().map(Vec::len).sum()
}
