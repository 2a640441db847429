//! Exact graph colouring in the manner of DSATUR (Brélaz, 1979).

use std::cmp::Reverse;

use super::sat::{Sat, SatEngine};
use super::{Descriptor, Method, Search, Supports, recipes};
use crate::grid::{Digit, DigitSet, Grid};
use crate::key::Key;
use crate::model::{Demands, Graph, ModelKind, Size};
use crate::outcome::Stop;

pub(super) const BACKEND: Descriptor = Descriptor {
    name: "color",
    summary: "exact colouring by DSATUR or through SAT",
    model: ModelKind::Graph,
    keys: &[Demands::KEYS, &[BRANCHING, ENGINE]],
    recipes: recipes!["color", "color-sat"],
    supports: Supports { relations: false, ..Supports::EVERYTHING },
    build: |backend, settings| {
        let order = settings
            .choice(BRANCHING, &[VertexOrder::Dsatur, VertexOrder::Fewest, VertexOrder::First]);
        let engine = settings
            .choice(ENGINE, &[None, Some(SatEngine::Varisat), Some(SatEngine::Batsat), None]);
        backend.running(Color { order, sat: engine.map(Sat) })
    },
};

const BRANCHING: Key =
    Key::choice("branching", "the vertex to colour next", &["dsatur", "fewest", "first"]);
const ENGINE: Key = Key::choice(
    "engine",
    "colouring natively, or through SAT",
    &["native", "varisat", "batsat", "outside"],
);

/// Which vertex is coloured next.
#[derive(Clone, Copy)]
enum VertexOrder {
    /// The one with the fewest colours left; among those, with the most uncoloured neighbours.
    Dsatur,
    /// The first with the fewest colours left.
    Fewest,
    /// The first with at most one colour left, or else the first of all.
    First,
}

/// Colours a [`Graph`] by backtracking, or through SAT.
struct Color {
    order: VertexOrder,
    sat: Option<Sat>,
}

impl Method for Color {
    type Model = Graph;

    fn memory(&self, size: Size) -> u64 {
        // Through SAT, each vertex and each edge stands once for every colour.
        let as_clauses =
            |sat: &Sat| (sat.memory(size) + size.bytes(0, 24, 4)) * size.variables.isqrt();
        self.sat.as_ref().map_or(size.bytes(160, 16, 16), as_clauses)
    }

    fn search(&mut self, graph: &Graph, search: &mut Search<'_>) -> Result<(), Stop> {
        if let Some(sat) = &mut self.sat {
            return sat
                .search(&graph.to_cnf_until(search.deadline).ok_or(Stop::OutOfTime)?, search);
        }
        let mut colouring = Colouring::new(graph);
        let result = colouring.explore(self.order, search);
        search.record("placements", colouring.placements);
        result
    }
}

struct Colouring<'a> {
    graph: &'a Graph,
    colour: Vec<Option<Digit>>,
    /// The colours that no coloured neighbour has, and their number.
    free: Vec<DigitSet>,
    free_count: Vec<usize>,
    uncoloured_neighbours: Vec<usize>,
    /// The vertices that lost a colour, in the order they lost it.
    trail: Vec<usize>,
    placements: u64,
}

struct Branch {
    vertex: usize,
    untried: DigitSet,
    mark: usize,
}

impl<'a> Colouring<'a> {
    fn new(graph: &'a Graph) -> Colouring<'a> {
        let vertices = 0..graph.shape().cell_count();
        Colouring {
            graph,
            colour: vec![None; vertices.len()],
            free: vertices.clone().map(|vertex| graph.colours(vertex)).collect(),
            free_count: vertices.clone().map(|vertex| graph.colours(vertex).len()).collect(),
            uncoloured_neighbours: vertices.map(|vertex| graph.neighbours(vertex).len()).collect(),
            trail: Vec::new(),
            placements: 0,
        }
    }

    fn explore(&mut self, order: VertexOrder, search: &mut Search<'_>) -> Result<(), Stop> {
        let mut branches: Vec<Branch> = Vec::new();
        loop {
            search.tick()?;
            match self.next_vertex(order) {
                Some(vertex) => branches.push(Branch {
                    vertex,
                    untried: self.free[vertex],
                    mark: self.trail.len(),
                }),
                None => search
                    .found(Grid::from_digits(self.graph.shape(), self.colour.iter().copied()))?,
            }
            loop {
                let Some(branch) = branches.last_mut() else { return Ok(()) };
                self.uncolour(branch.vertex, branch.mark);
                if let Some(colour) = branch.untried.pop_first() {
                    self.paint(branch.vertex, colour);
                    break;
                }
                branches.pop();
            }
        }
    }

    fn next_vertex(&self, order: VertexOrder) -> Option<usize> {
        let uncoloured = (0..self.colour.len()).filter(|&vertex| self.colour[vertex].is_none());
        let free = |vertex: usize| self.free_count[vertex];
        match order {
            VertexOrder::Dsatur => uncoloured
                .min_by_key(|&vertex| (free(vertex), Reverse(self.uncoloured_neighbours[vertex]))),
            VertexOrder::Fewest => uncoloured.min_by_key(|&vertex| free(vertex)),
            VertexOrder::First => uncoloured.min_by_key(|&vertex| free(vertex).min(2)),
        }
    }

    fn paint(&mut self, vertex: usize, colour: Digit) {
        self.placements += 1;
        self.colour[vertex] = Some(colour);
        for &neighbour in self.graph.neighbours(vertex) {
            self.uncoloured_neighbours[neighbour] -= 1;
            if self.colour[neighbour].is_none() && self.free[neighbour].contains(colour) {
                self.free[neighbour] = self.free[neighbour] - DigitSet::only(colour);
                self.free_count[neighbour] -= 1;
                self.trail.push(neighbour);
            }
        }
    }

    fn uncolour(&mut self, vertex: usize, mark: usize) {
        let Some(colour) = self.colour[vertex].take() else { return };
        for &neighbour in self.graph.neighbours(vertex) {
            self.uncoloured_neighbours[neighbour] += 1;
        }
        for neighbour in self.trail.drain(mark..) {
            self.free[neighbour] = self.free[neighbour] | DigitSet::only(colour);
            self.free_count[neighbour] += 1;
        }
    }
}
