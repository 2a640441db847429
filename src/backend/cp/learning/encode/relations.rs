//! Chooses between clauses and a reasoner for each relation.

use std::sync::Arc;

use super::super::reasoners::{Area, Narrowing, Subject};
use super::contents::MOST_SETS;
use super::{Encoder, Literal};
use crate::backend::Search;
use crate::grid::DigitSet;
use crate::model::spelling::{Atom, Spelling};
use crate::outcome::Stop;
use crate::problem::{Connection, Diagram, Form, Piece, Relation};

/// Clauses grow with the square of the digits, so a variable with more gets reasoners.
const MOST_DIGITS: usize = 25;
/// A larger diagram gets a reasoner. An edge counts once for each of its digits.
const MOST_EDGES: usize = 150_000;
/// So does a sum whose diagram takes more steps than these to find.
const MOST_STEPS_OF_SUM: usize = 2000;

impl Encoder<'_> {
    pub(super) fn add_relation(
        &mut self,
        relation: usize,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        let structure = self.structure;
        let Relation { variables, form, .. } = &structure.relations[relation];
        let whole = || Subject::Shared(Arc::clone(structure), relation);
        match form {
            Form::Piece(Piece::AnyOf(wanted)) => self.add_any_of(variables, wanted),
            Form::Piece(Piece::Connected(connection)) => {
                let areas = &structure.ranges.outline.areas;
                let is_sized = areas.iter().any(|area| area.connection == relation);
                self.add_area(variables, connection, is_sized);
            }
            _ if !self.can_spell(variables) => self.add_narrowing(whole()),
            Form::Piece(Piece::Diagram(diagram)) => self.add_diagram(variables, diagram, search)?,
            Form::Pairs([forwards, backwards]) => self.add_pairs(variables, [forwards, backwards]),
            Form::Sum(sum) => match sum.combinations().filter(|sets| sets.len() <= MOST_SETS) {
                Some(sets) => self.restrict_contents(variables, sets),
                None => match sum.diagram(&self.domains(variables), MOST_STEPS_OF_SUM) {
                    Some(diagram) => self.spell(variables, diagram, search)?,
                    None => self.add_narrowing(whole()),
                },
            },
        }
        Ok(())
    }

    fn can_spell(&self, variables: &[usize]) -> bool {
        self.has_room()
            && variables.iter().all(|&own| self.vocabulary.domain(own).len() <= MOST_DIGITS)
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
            self.add_to_clause(variable, digits, &mut clause);
        }
        self.formula.at_least_one(clause);
    }

    fn add_area(&mut self, variables: &[usize], connection: &Arc<Connection>, is_sized: bool) {
        let is_in = |&variable: &usize| {
            self.vocabulary.within(variable, connection.inside, &mut self.formula)
        };
        let members = Vec::from_iter(variables.iter().map(is_in));
        self.formula.at_least_one(members.iter().copied());
        let sizes = if is_sized { connection.largest } else { 1 }..=connection.largest;
        self.formula.reasoners.push(Box::new(Area::new(members, Arc::clone(connection), sizes)));
    }

    /// Says that each digit of either variable needs one of its partners in the other.
    fn add_pairs(&mut self, variables: &[usize], partners: [&[DigitSet]; 2]) {
        let mut clause = Vec::new();
        for own in 0..2 {
            for (digit, literal) in self.vocabulary.choices(variables[own]) {
                clause.push(!literal);
                self.vocabulary.list(variables[1 - own], partners[own][digit.index()], &mut clause);
                self.formula.at_least_one(clause.drain(..));
            }
        }
    }

    /// An automaton often reads many lines in turn, and each of those is far cheaper on its own.
    fn add_diagram(
        &mut self,
        mut variables: &[usize],
        diagram: &Diagram,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        search.spend(80 * edge_count(diagram) as u64)?;
        let Some(paths) = diagram.within(&self.domains(variables)) else {
            self.formula.at_least_one([]);
            return Ok(());
        };
        for section in paths.sections() {
            let own = variables.split_off(..section.layers().len()).unwrap_or_default();
            if self.has_room() && edge_count(&section) <= MOST_EDGES {
                self.spell(own, section, search)?;
            } else {
                let form = Form::Piece(Piece::Diagram(Arc::new(section)));
                self.add_narrowing(Subject::Own(Relation { variables: own.into(), form }));
            }
        }
        Ok(())
    }

    /// Writes a diagram as clauses with a truth for each node, which learnt clauses can then name.
    fn spell(
        &mut self,
        variables: &[usize],
        diagram: Diagram,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        self.work += 150 * edge_count(&diagram) as u64;
        let digits = self.domains(variables);
        let (mut nodes, mut clause, mut result) = (Vec::<Literal>::new(), Vec::new(), Ok(()));
        let spelling = Spelling { deadline: search.deadline, ..Spelling::default() };
        spelling.spell(&Piece::Diagram(Arc::new(diagram)), &digits, &mut |atoms| {
            if result.is_err() {
                return;
            }
            for &atom in atoms {
                match atom {
                    Atom::Within(place, own) => {
                        self.add_to_clause(variables[place], own, &mut clause)
                    }
                    Atom::Truth(node, holds) => {
                        nodes.resize_with(nodes.len().max(node + 1), || {
                            self.formula.new_truth(false)
                        });
                        clause.push(if holds { nodes[node] } else { !nodes[node] });
                    }
                }
            }
            self.formula.at_least_one(clause.drain(..));
            result = self.pay(search);
        });
        self.formula.has_summaries |= !nodes.is_empty();
        // Past the deadline, clauses may be missing.
        result.and_then(|()| search.check_time())
    }

    /// Lets a clause hold if a variable has one of these digits.
    fn add_to_clause(&mut self, variable: usize, digits: DigitSet, clause: &mut Vec<Literal>) {
        match self.has_room() {
            true => clause.push(self.vocabulary.within(variable, digits, &mut self.formula)),
            false => self.vocabulary.list(variable, digits, clause),
        }
    }
}

fn edge_count(diagram: &Diagram) -> usize {
    diagram.layers().iter().flatten().map(|edge| edge.digits.len()).sum()
}
