//! A decision diagram as clauses, after Abío, Gange, Mayer-Eichberger and Stuckey (2016).
//!
//! The truths mark one path. Both encodings read in both directions, so that a solver can reason from either end.

use std::collections::BTreeMap;

use super::{Atom, Fact, Speller};
use crate::grid::DigitSet;
use crate::key::{Key, Settings};
use crate::problem::{Diagram, Edge};

/// How a model says that its variables follow a path through a [`Diagram`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagramEncoding {
    /// A variable for each node.
    #[default]
    Nodes,
    /// A variable for each edge too. In an integer program, the edges carry a flow of 1.
    Edges,
}

impl DiagramEncoding {
    const SUMMARY: &str = "what a decision diagram has variables for";
    pub(crate) const CNF_KEY: Key =
        Key::choice("diagrams", Self::SUMMARY, &["nodes", "edges"]).unwritten_if_empty();
    pub(crate) const ILP_KEY: Key =
        Key::choice("diagrams", Self::SUMMARY, &["edges", "nodes"]).unwritten_if_empty();

    pub(crate) fn of_cnf(settings: &Settings) -> DiagramEncoding {
        settings.choice(Self::CNF_KEY, &[Self::Nodes, Self::Edges])
    }

    pub(crate) fn of_ilp(settings: &Settings) -> DiagramEncoding {
        settings.choice(Self::ILP_KEY, &[Self::Edges, Self::Nodes])
    }
}

/// The edges of a layer as one side sees them: each node there, with the digits and the fact of each way on.
type Side = Vec<(Fact, Vec<(DigitSet, Fact)>)>;

pub(super) fn spell(diagram: &Diagram, encoding: DiagramEncoding, speller: &mut Speller<'_>) {
    let mut before: Vec<Fact> = vec![None];
    for (place, edges) in speller.deadline.cut_short(1, diagram.layers().iter().enumerate()) {
        let width = diagram.width(place + 1);
        let after: Vec<Fact> = (0..width).map(|_| (width > 1).then(|| speller.truth())).collect();
        let side = |nodes: &[Fact]| Vec::from_iter(nodes.iter().map(|&node| (node, Vec::new())));
        let mut sides: [Side; 2] = [side(&before), side(&after)];
        for &Edge { from, to, digits } in edges {
            let [onwards, back] = match encoding {
                DiagramEncoding::Nodes => [after[to], before[from]],
                DiagramEncoding::Edges => {
                    let is_taken = Some(speller.truth());
                    speller.imply(is_taken, [before[from]], None);
                    speller.imply(is_taken, [after[to]], None);
                    speller.imply(is_taken, [], Some(Atom::Within(place, digits)));
                    [is_taken; 2]
                }
            };
            sides[0][from].1.push((digits, onwards));
            sides[1][to].1.push((digits, back));
        }
        for (node, ways) in sides.iter().flatten() {
            speller.imply(*node, ways.iter().map(|&(_, way)| way), None);
            if encoding == DiagramEncoding::Nodes {
                follow_digits(place, *node, ways, speller);
            }
        }
        // Whatever the node, a digit needs some way that has it. Edges are the same from both sides.
        for side in &sides[..if encoding == DiagramEncoding::Nodes { 2 } else { 1 }] {
            let ways = Vec::from_iter(side.iter().flat_map(|(_, ways)| ways).copied());
            follow_digits(place, None, &ways, speller);
        }
        before = after;
    }
}

/// Says that at this node, each digit leads one of the ways that have it. Digits that lead alike share a clause.
fn follow_digits(place: usize, node: Fact, ways: &[(DigitSet, Fact)], speller: &mut Speller<'_>) {
    let mut alike: BTreeMap<Vec<Fact>, DigitSet> = BTreeMap::new();
    for digit in speller.digits[place].iter() {
        let open = ways.iter().filter(|(digits, _)| digits.contains(digit));
        let digits = alike.entry(open.map(|&(_, way)| way).collect()).or_default();
        *digits = *digits | DigitSet::only(digit);
    }
    for (ways, digits) in alike {
        speller.imply(node, ways, Some(speller.outside(place, digits)));
    }
}
