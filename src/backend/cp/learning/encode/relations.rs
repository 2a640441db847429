//! Chooses between clauses and a reasoner for each relation.

use std::sync::Arc;

use super::super::knob; // TUNE
use super::super::reasoners::{Area, Narrowing};
use super::{Formula, Literal, Vocabulary};
use crate::deadline::Deadline;
use crate::grid::{Digit, DigitSet};
use crate::model::spelling::{Atom, Spelling};
use crate::problem::{Form, Piece, Relation, Structure};

/// Once the formula has this many literals, relations get reasoners, which take little room.
pub(in super::super) const MOST_SPELLED: usize = 1 << 21;

pub(super) fn add(
    structure: &Arc<Structure>,
    relation: usize,
    deadline: Deadline,
    vocabulary: &mut Vocabulary,
    formula: &mut Formula,
) {
    let Relation { variables, form, .. } = &structure.relations[relation];
    let digits = Vec::from_iter(variables.iter().map(|&variable| vocabulary.domain(variable)));
    let has_room = formula.size() < MOST_SPELLED;
    let is_spelled = match form {
        Form::Piece(Piece::AnyOf(wanted)) => {
            let mut clause = Vec::new();
            for (&variable, &own) in variables.iter().zip(wanted) {
                if has_room && knob!("ANYSET", 1) > 0.0 { clause.push(vocabulary.within(variable, own, formula)) } else {
                vocabulary.list(variable, own, &mut clause); }
            }
            formula.at_least_one(clause);
            true
        }
        Form::Piece(Piece::Connected(connection)) => {
            let is_in = |&variable: &usize| vocabulary.within(variable, connection.inside, formula);
            let members = Vec::from_iter(variables.iter().map(is_in));
            formula.at_least_one(members.iter().copied());
            let area = Area::new(members, Arc::clone(connection), 1..=connection.largest);
            formula.reasoners.push(Box::new(area));
            true
        }
        Form::Pairs(partners) if has_room && digits.iter().all(|own| own.len() <= 16) => {
            add_supports([variables[0], variables[1]], &partners[0], vocabulary, formula);
            add_supports([variables[1], variables[0]], &partners[1], vocabulary, formula);
            true
        }
        Form::Piece(piece @ Piece::Diagram(diagram))
            if has_room && diagram.layers().iter().map(Vec::len).sum::<usize>() <= knob!("EDGES", 20000) as usize =>
        {
            spell(piece, variables, &digits, deadline, vocabulary, formula);
            true
        }
        Form::Sum(sum) if has_room => match sum.diagram(&digits, knob!("SUMS", 2000) as usize) {
            Some(diagram) => {
                spell(&Piece::Diagram(Arc::new(diagram)), variables, &digits, deadline, vocabulary, formula);
                !(knob!("CAGE", 0) > 0.0 && sum.combinations().is_some())
            }
            None => false,
        },
        _ => false,
    };
    if !is_spelled {
        formula.reasoners.push(Box::new(Narrowing::new(structure, relation, vocabulary)));
    }
}

/// Says that each digit of one variable needs one of its partners in the other.
fn add_supports(
    [own, other]: [usize; 2],
    partners: &[DigitSet],
    vocabulary: &mut Vocabulary,
    formula: &mut Formula,
) {
    let (digits, others) = (vocabulary.domain(own), vocabulary.domain(other));
    let mut clause = Vec::new();
    for digit in digits.iter() {
        let fitting = partners[digit.index()] & others;
        if knob!("PAIRSET", 0) > 0.0 {
            let is_alike = |digit: &Digit| ((partners[digit.index()] & others) - fitting).is_empty();
            if fitting == others { continue; }
            let cause = vocabulary.within(own, digits.iter().filter(is_alike).collect(), formula);
            let effect = vocabulary.within(other, fitting, formula);
            formula.at_least_one([!cause, effect]);
            continue;
        }
        clause.push(!vocabulary.is(own, digit));
        vocabulary.list(other, fitting, &mut clause);
        formula.at_least_one(clause.drain(..));
    }
}

fn spell(
    piece: &Piece,
    variables: &[usize],
    digits: &[DigitSet],
    deadline: Deadline,
    vocabulary: &mut Vocabulary,
    formula: &mut Formula,
) {
    let (mut nodes, mut clause) = (Vec::<Literal>::new(), Vec::new());
    Spelling { deadline, ..Spelling::default() }.spell(piece, digits, &mut |atoms| {
        for &atom in atoms {
            match atom {
                Atom::Within(place, own) if knob!("DSET", 1) > 0.0 => clause.push(vocabulary.within(variables[place], own, formula)),
                Atom::Within(place, own) => vocabulary.list(variables[place], own, &mut clause),
                Atom::Truth(node, holds) => {
                    nodes.resize_with(nodes.len().max(node + 1), || formula.new_truth(knob!("NODE", 0) > 0.0));
                    clause.push(if holds { nodes[node] } else { !nodes[node] });
                }
            }
        }
        formula.at_least_one(clause.drain(..));
    });
}
