//! Clauses, diagrams and connections as rows.

use super::relations::Term;
use super::{Ilp, Sense, sum_terms};
use crate::grid::DigitSet;
use crate::model::spelling::{Atom, Spelling};
use crate::model::{DiagramEncoding, Origin};
use crate::problem::{Diagram, Piece};

impl Ilp {
    pub(super) fn push_piece(
        &mut self,
        piece: &Piece,
        terms: &[Term],
        spelling: Spelling,
        origin: Origin,
    ) {
        let digits = Vec::from_iter(terms.iter().map(Term::digits));
        if let (Piece::Diagram(diagram), DiagramEncoding::Edges) = (piece, spelling.diagrams)
            && let Some(paths) = diagram.within(&digits)
        {
            return self.push_flow(&paths, terms, origin);
        }
        let mut truths = Vec::new();
        spelling.spell(piece, &digits, &mut |atoms| {
            let (mut row, mut bound) = (Vec::new(), 1);
            for &atom in atoms {
                match atom {
                    Atom::Within(place, wanted) => row
                        .extend(terms[place].among(wanted).0.into_iter().map(|binary| (binary, 1))),
                    Atom::Truth(number, value) => {
                        truths.resize_with(truths.len().max(number + 1), || self.add_variable());
                        row.push((truths[number], if value { 1 } else { -1 }));
                        bound -= i64::from(!value);
                    }
                }
            }
            self.push(sum_terms(row.into_iter()), Sense::AtLeast, bound, origin);
        });
    }

    /// A flow of 1 runs from the start to the end, through edges that have the digit of each variable.
    fn push_flow(&mut self, diagram: &Diagram, terms: &[Term], origin: Origin) {
        // For each node before the layer: its edges in, and then those out.
        let mut balances: Vec<Vec<(usize, i64)>> = vec![Vec::new()];
        for (place, (layer, term)) in diagram.layers().iter().zip(terms).enumerate() {
            let edges = Vec::from_iter(layer.iter().map(|edge| (self.add_variable(), edge)));
            edges.iter().for_each(|&(binary, edge)| balances[edge.from].push((binary, 1)));
            for balance in balances {
                self.push(balance, Sense::Equal, (place == 0).into(), origin);
            }
            for digit in term.digits().iter().filter(|_| !matches!(term, Term::Settled(_))) {
                let holders =
                    term.among(DigitSet::only(digit)).0.into_iter().map(|binary| (binary, -1));
                let having = edges.iter().filter(|(_, edge)| edge.digits.contains(digit));
                self.push(
                    holders.chain(having.map(|&(binary, _)| (binary, 1))),
                    Sense::AtLeast,
                    0,
                    origin,
                );
            }
            balances = vec![Vec::new(); diagram.width(place + 1)];
            edges.iter().for_each(|&(binary, edge)| balances[edge.to].push((binary, -1)));
        }
    }
}
