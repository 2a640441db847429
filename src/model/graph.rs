//! Sudoku as graph colouring: a vertex for each cell, a colour for each digit.

use super::{CellVariables, Choice, Cnf, Literal, Size, Unfit, Variables};
use crate::deadline::Deadline;
use crate::grid::{Cell, Digit, DigitSet, Grid, Shape};
use crate::obstacle::Obstacle;
use crate::problem::Problem;

/// A graph whose proper colourings are a puzzle's solutions.
///
/// Vertices are cells, numbered from 0 in reading order. Each has a list of colours that it may
/// take; a given's list has one, so its vertex is precoloured.
#[derive(Clone, Debug)]
pub struct Graph {
    shape: Shape,
    /// Each list is ascending.
    neighbours: Vec<Vec<usize>>,
    colours: Vec<DigitSet>,
}

impl Graph {
    /// Encodes a problem: cells that share a unit are joined. It cannot have sums or allowed pairs.
    pub fn encode(problem: &Problem) -> Result<Graph, Unfit> {
        Graph::build(problem, Deadline::NEVER).map_err(Unfit)
    }

    /// Once the deadline has passed, the graph may lack vertices, and must not be used.
    pub(super) fn build(problem: &Problem, deadline: Deadline) -> Result<Graph, Obstacle> {
        let (shape, structure) = (problem.shape(), problem.structure());
        if let Some(rule) = structure.first_relation_rule() {
            return Err(Obstacle::NotInGraph(rule));
        }
        let peers = |cell: usize| {
            let units = structure.units_of_cell.get(cell).iter();
            let mut peers: Vec<usize> =
                units.flat_map(|&unit| structure.units.get(unit)).copied().collect();
            peers.retain(|&peer| peer != cell);
            peers.sort();
            peers.dedup();
            peers
        };
        let neighbours = deadline.cut_short(128, 0..shape.cell_count()).map(peers).collect();
        Ok(Graph { shape, neighbours, colours: problem.domains() })
    }

    /// An upper bound: cells that share two units are counted twice.
    pub(super) fn predict(problem: &Problem) -> Size {
        let mut size = Size::of_variables(problem.shape().cell_count());
        problem.structure().units.iter().for_each(|unit| size.add_pairs(unit.len() as u64));
        size
    }

    /// The board's shape. Its digits are the colours.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The numbers of vertices, edges and their ends.
    pub fn size(&self) -> Size {
        let ends = self.neighbours.iter().map(Vec::len).sum();
        Size::new(self.neighbours.len(), ends / 2, ends)
    }

    /// The vertices joined to this one, ascending.
    pub fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.neighbours[vertex]
    }

    /// Every edge once, smaller vertex first, ascending.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.neighbours.iter().enumerate().flat_map(|(vertex, neighbours)| {
            neighbours
                .iter()
                .filter(move |&&other| other > vertex)
                .map(move |&other| (vertex, other))
        })
    }

    /// Edges that hold the vertices to their [`colours`](Self::colours), for a solver that knows only edges. After
    /// the cells comes a clique with a vertex for each digit, and a cell is joined to those that it may not hold.
    /// There are none if every cell may hold every digit.
    pub fn digit_edges(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let cells = self.colours.len();
        let bans = (0..cells).flat_map(move |cell| {
            let banned = DigitSet::all(self.shape) - self.colours[cell];
            banned.iter().map(move |digit| (cell, cells + digit.index()))
        });
        let end = cells + bans.clone().next().map_or(0, |_| self.shape.digit_count());
        bans.chain((cells..end).flat_map(move |from| (from + 1..end).map(move |to| (from, to))))
    }

    /// The colours that a vertex may take.
    pub fn colours(&self, vertex: usize) -> DigitSet {
        self.colours[vertex]
    }

    /// The colour of a precoloured vertex.
    pub fn precolour(&self, vertex: usize) -> Option<Digit> {
        self.colours[vertex].single()
    }

    /// The colouring as clauses: each vertex has one of its colours, and no edge has one at both ends.
    pub fn to_cnf(&self) -> Cnf {
        self.to_cnf_until(Deadline::NEVER).expect("there is no deadline")
    }

    pub(crate) fn to_cnf_until(&self, deadline: Deadline) -> Option<Cnf> {
        let of_vertex = |(cell, colours): (Cell, &DigitSet)| {
            colours.iter().map(move |digit| Choice { cell, digit })
        };
        let choices: Vec<Choice> =
            self.shape.cells().zip(&self.colours).flat_map(of_vertex).collect();
        let variables = Variables::listed(Grid::blank(self.shape), &choices, CellVariables::Direct);
        let mut cnf = Cnf::new(variables.clone());
        for vertex in 0..self.colours.len() {
            cnf.add_clause(variables.choices_of(vertex).map(Literal::positive));
            cnf.add_at_most_one(variables.choices_of(vertex).map(Literal::positive));
        }
        for (from, to) in deadline.cut_short(256, self.edges()) {
            let has = |vertex, digit| variables.of(Choice { cell: self.shape.cell(vertex), digit });
            for digit in (self.colours[from] & self.colours[to]).iter() {
                cnf.add_clause(
                    [from, to]
                        .into_iter()
                        .filter_map(|end| has(end, digit))
                        .map(|variable| !Literal::positive(variable)),
                );
            }
        }
        (!deadline.is_past()).then_some(cnf)
    }

    /// Demands that two cells differ.
    ///
    /// # Panics
    /// If they are one cell, or off the board.
    pub fn add_edge(&mut self, first: Cell, second: Cell) {
        assert_ne!(first, second, "an edge needs two cells");
        let (first, second) = (self.shape.index(first), self.shape.index(second));
        for (from, to) in [(first, second), (second, first)] {
            if let Err(place) = self.neighbours[from].binary_search(&to) {
                self.neighbours[from].insert(place, to);
            }
        }
    }

    /// Allows a cell only these colours.
    pub fn restrict(&mut self, cell: Cell, colours: DigitSet) {
        let vertex = self.shape.index(cell);
        self.colours[vertex] = self.colours[vertex] & colours;
    }
}
