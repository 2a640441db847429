//! Layered decision diagrams: the piece that any rule over a list of cells can become.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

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
    first_edges: Lists<u32>,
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
        let mut first_edges = Lists::default();
        for edges in &layers {
            let is_first = |&index: &usize| index == 0 || edges.get(index).is_none_or(|edge| edge.from != edges[index - 1].from);
            first_edges.push((0..=edges.len()).filter(is_first).map(|index| index as u32));
        }
        merged.contains(&Some(0)).then_some(Diagram { layers, first_edges })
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

    /// Keeps the digits that lie on some path.
    pub(super) fn narrow(&self, digits: &mut [DigitSet]) {
        thread_local!(static ROOM: RefCell<Walk> = RefCell::default());
        ROOM.with_borrow_mut(|walk| {
            walk.go_forward(self, digits);
            walk.come_back(self, digits);
        });
    }
}

/// Room for narrowing a diagram, which looks only at the nodes that the candidates reach.
#[derive(Default)]
struct Walk {
    /// The places of the edges that were taken, layer by layer.
    taken: Vec<u32>,
    /// Where each layer starts among those.
    starts: Vec<usize>,
    /// A bit for each node before a layer, and for each after it.
    before: Vec<u64>,
    after: Vec<u64>,
}

fn clear_for(nodes: &mut Vec<u64>, width: usize) {
    nodes.clear();
    nodes.resize(width.div_ceil(64), 0);
}

impl Walk {
    fn go_forward(&mut self, diagram: &Diagram, digits: &[DigitSet]) {
        self.starts.clear();
        clear_for(&mut self.after, 1);
        self.after[0] = 1;
        let mut count = 0;
        for (place, edges) in diagram.layers.iter().enumerate() {
            std::mem::swap(&mut self.before, &mut self.after);
            clear_for(&mut self.after, diagram.width(place + 1));
            self.starts.push(count);
            self.taken.resize(self.taken.len().max(count + edges.len()), 0);
            let firsts = diagram.first_edges.get(place);
            for (word, mut nodes) in self.before.iter().copied().enumerate() {
                while nodes != 0 {
                    let node = word * 64 + nodes.trailing_zeros() as usize;
                    nodes &= nodes - 1;
                    for index in firsts[node]..firsts[node + 1] {
                        let edge = &edges[index as usize];
                        let fits = !(edge.digits & digits[place]).is_empty();
                        self.after[edge.to / 64] |= u64::from(fits) << (edge.to % 64);
                        self.taken[count] = index;
                        count += usize::from(fits);
                    }
                }
            }
        }
        self.starts.push(count);
    }

    fn come_back(&mut self, diagram: &Diagram, digits: &mut [DigitSet]) {
        for (place, edges) in diagram.layers.iter().enumerate().rev() {
            clear_for(&mut self.before, diagram.width(place));
            let mut used = DigitSet::EMPTY;
            for &index in &self.taken[self.starts[place]..self.starts[place + 1]] {
                let edge = &edges[index as usize];
                let leads_on = self.after[edge.to / 64] >> (edge.to % 64) & 1;
                self.before[edge.from / 64] |= leads_on << (edge.from % 64);
                used = used | if leads_on == 1 { edge.digits } else { DigitSet::EMPTY };
            }
            digits[place] = digits[place] & used;
            std::mem::swap(&mut self.before, &mut self.after);
        }
    }
}
