//! Layered decision diagrams: the piece that any rule over a list of cells can become.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::paths;
use crate::grid::{Digit, DigitSet};
use crate::lists::Lists;

/// What a rule remembers between one variable and the next.
pub(super) type State = [i64; 4];

/// Adds the states that can follow a state, given the place of a variable and its value.
pub(super) type Step<'a> = &'a dyn Fn(State, usize, i64, &mut Vec<State>);

/// Paths from one start to one end, with a layer of edges for each variable in turn.
///
/// Some digits of the variables are allowed if a path has an edge with each. There may be several such paths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// Each is sorted by where its edges start. Every node lies on some path.
    layers: Vec<Vec<Edge>>,
    /// For each layer, where the edges of each node start, and where the last end.
    pub(super) first_edges: Lists<u32>,
}

/// A step in a [`Diagram`]. The nodes between two layers count from 0, and the start and the end are both 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// The node before it.
    pub from: usize,
    /// The node after it.
    pub to: usize,
    /// The digits that take this step. The lowest value of a helper is its first digit.
    pub digits: DigitSet,
}

impl Diagram {
    fn new(layers: Vec<Vec<Edge>>) -> Diagram {
        let mut first_edges = Lists::default();
        for edges in &layers {
            let is_first = |&index: &usize| {
                index == 0 || edges.get(index).is_none_or(|edge| edge.from != edges[index - 1].from)
            };
            first_edges.push((0..=edges.len()).filter(is_first).map(|index| index as u32));
        }
        Diagram { layers, first_edges }
    }

    /// The edges of each variable.
    pub fn layers(&self) -> &[Vec<Edge>] {
        &self.layers
    }

    /// The nodes before a layer, or after the last.
    pub(crate) fn width(&self, layer: usize) -> usize {
        self.layers.get(layer).and_then(|edges| edges.last()).map_or(1, |edge| edge.from + 1)
    }

    /// The runs of a machine over variables with these values. `None` if it accepts none, or if
    /// `spend` refuses the steps.
    pub(super) fn of_machine(
        values: &[RangeInclusive<i64>],
        starts: Vec<State>,
        step: Step<'_>,
        accepts: &dyn Fn(State) -> bool,
        spend: &mut dyn FnMut(usize) -> bool,
    ) -> Option<Diagram> {
        let (mut states, mut layers, mut following) = (starts, Vec::new(), Vec::new());
        for (place, values) in values.iter().enumerate() {
            let (mut numbers, mut reached, mut edges) = (HashMap::new(), Vec::new(), Vec::new());
            for (from, &state) in states.iter().enumerate() {
                let before = edges.len();
                for (index, value) in values.clone().enumerate() {
                    step(state, place, value, &mut following);
                    for next in following.drain(..) {
                        let to = *numbers.entry(next).or_insert_with(|| {
                            reached.push(next);
                            reached.len() - 1
                        });
                        let from = if place == 0 { 0 } else { from };
                        edges.push(Edge {
                            from,
                            to,
                            digits: DigitSet::only(Digit::from_index(index)),
                        });
                    }
                }
                spend(values.size_hint().0.max(edges.len() - before)).then_some(())?;
            }
            layers.push(edges);
            states = reached;
        }
        Diagram::reduced(
            layers,
            states.into_iter().map(|state| accepts(state).then_some(0)).collect(),
        )
    }

    /// Drops the nodes that lead nowhere, and merges those that lead on alike. `merged` says which of
    /// the last nodes are the end.
    fn reduced(mut layers: Vec<Vec<Edge>>, mut merged: Vec<Option<usize>>) -> Option<Diagram> {
        for edges in layers.iter_mut().rev() {
            let mut earlier = vec![None; edges.last()?.from + 1];
            let (mut numbers, mut kept) = (HashMap::new(), Vec::new());
            for own in edges.chunk_by(|one, next| one.from == next.from) {
                let exit = |edge: &Edge| Some(((*merged.get(edge.to)?)?, edge.digits));
                let mut exits: Vec<(usize, DigitSet)> = own.iter().filter_map(exit).collect();
                exits.sort_by_key(|&(to, _)| to);
                exits.dedup_by(|(to, digits), (kept_to, kept_digits)| {
                    *kept_digits =
                        *kept_digits | if to == kept_to { *digits } else { DigitSet::EMPTY };
                    to == kept_to
                });
                if !exits.is_empty() {
                    let from = numbers.len();
                    earlier[own[0].from] =
                        Some(*numbers.entry(exits).or_insert_with_key(|exits| {
                            kept.extend(exits.iter().map(|&(to, digits)| Edge {
                                from,
                                to,
                                digits,
                            }));
                            from
                        }));
                }
            }
            (*edges, merged) = (kept, earlier);
        }
        merged.contains(&Some(0)).then(|| Diagram::new(layers))
    }

    /// The paths that use only these digits of each variable; `None` if there are none.
    pub(crate) fn within(&self, digits: &[DigitSet]) -> Option<Diagram> {
        let (mut is_reached, mut layers) = (vec![true], Vec::new());
        for (place, edges) in self.layers.iter().enumerate() {
            let narrowed =
                edges.iter().map(|edge| Edge { digits: edge.digits & digits[place], ..*edge });
            let kept: Vec<Edge> =
                narrowed.filter(|edge| is_reached[edge.from] && !edge.digits.is_empty()).collect();
            is_reached = vec![false; self.width(place + 1)];
            kept.iter().for_each(|edge| is_reached[edge.to] = true);
            layers.push(kept);
        }
        Diagram::reduced(layers, vec![Some(0)])
    }

    /// Cuts it wherever all paths meet in one node. The sections follow each other, and are independent.
    pub(crate) fn sections(&self) -> Vec<Diagram> {
        let ends_section = |edges: &Vec<Edge>| edges.iter().all(|edge| edge.to == 0);
        let section = |layers: &[Vec<Edge>]| Diagram::new(layers.to_vec());
        self.layers.split_inclusive(ends_section).map(section).collect()
    }

    /// Keeps the digits that lie on some path.
    pub(super) fn narrow(&self, digits: &mut [DigitSet]) {
        paths::narrow(self, digits);
    }
}
