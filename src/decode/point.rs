//! From the values of a model's variables to a verified grid.

use std::collections::HashMap;

use super::Decoded;
use crate::grid::{Digit, Grid};
use crate::model::{Assignment, Choice, Graph, Model, Variables, round_to_integer};
use crate::puzzle::Puzzle;
use crate::witness::completed;

impl Decoded {
    /// What a solver's value for each variable of a model says of its puzzle.
    ///
    /// A variable of a CNF and an option of an exact cover are 0 or 1. A cell of a problem has the value of
    /// its digit, and so has a vertex of a graph, unless the colouring has colours of its own. Those are
    /// named by the vertices of [`Graph::digit_edges`] if it has these, and otherwise by the givens.
    ///
    /// ```
    /// use sudoku_lab::decode::Decoded;
    /// use sudoku_lab::model::Graph;
    ///
    /// let puzzle: sudoku_lab::Puzzle = "1.....2..3.....4".parse()?;
    /// let colours = [0, 1, 3, 2, 2, 3, 1, 0, 3, 2, 0, 1, 1, 0, 2, 3].map(f64::from);
    /// let graph = Graph::encode(&puzzle.problem())?.into();
    /// assert!(matches!(Decoded::of_values(&puzzle, &graph, &colours), Decoded::Solved(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_values(puzzle: &Puzzle, model: &Model, values: &[f64]) -> Decoded {
        let (shape, wanted) = (model.shape(), model.size().variables as usize);
        let has_digit_vertices =
            matches!(model, Model::Graph(_)) && values.len() == wanted + shape.digit_count();
        if values.len() != wanted && !has_digit_vertices {
            let found = values.len();
            return Decoded::Wrong(format!("it has {found} values, for {wanted} variables"));
        }
        let whole: Vec<i64> = values.iter().filter_map(|&value| round_to_integer(value)).collect();
        if whole.len() < values.len() {
            return fractional(values.len() - whole.len());
        }
        let of_board = |variables: &Variables| variables.assignment(|variable| whole[variable]);
        let of_digits = |digits: &mut dyn Iterator<Item = Option<Digit>>| {
            Assignment::from(&Grid::from_digits(shape, digits.take(shape.cell_count())))
        };
        let assignment = match model {
            Model::Cnf(cnf) => of_board(cnf.variables()),
            Model::Ilp(ilp) => of_board(ilp.variables()),
            Model::ExactCover(_) => {
                let mut assignment = Assignment::from(&Grid::blank(shape));
                let chosen = Choice::all(shape).zip(&whole).filter(|&(_, &value)| value == 1);
                chosen.for_each(|(choice, _)| assignment.add(choice));
                assignment
            }
            Model::Problem(_) => of_digits(&mut whole.iter().map(|&value| shape.digit_of(value))),
            Model::Graph(graph) => match digits_of_colours(graph, &whole) {
                Ok(digits) => {
                    of_digits(&mut whole.iter().map(|colour| digits.get(colour).copied()))
                }
                Err(cause) => return Decoded::Wrong(cause),
            },
        };
        match assignment.to_grid().map(|grid| completed(puzzle, grid)) {
            Ok(Ok(grid)) => Decoded::Solved(grid),
            Ok(Err(violation)) => Decoded::Wrong(violation.to_string()),
            Err(two_digits) => Decoded::Wrong(two_digits.to_string()),
        }
    }
}

pub(super) fn fractional(count: usize) -> Decoded {
    Decoded::Undecided(format!("the answer has {count} fractional values"))
}

/// The digit that each colour stands for.
fn digits_of_colours(graph: &Graph, colours: &[i64]) -> Result<HashMap<i64, Digit>, String> {
    let shape = graph.shape();
    let mut used = colours.to_vec();
    used.sort_unstable();
    used.dedup();
    if used.len() > shape.digit_count() {
        let (found, most) = (used.len(), shape.digit_count());
        return Err(format!("it has {found} colours, for {most} digits"));
    }
    let (of_cells, of_digits) = colours.split_at(shape.cell_count());
    if !of_digits.is_empty() {
        return Ok(of_digits.iter().copied().zip(shape.digits()).collect());
    }
    let as_digit = |&colour: &i64| Some((colour, shape.digit_of(colour)?));
    if let Some(digits) = used.iter().map(as_digit).collect() {
        return Ok(digits);
    }
    let precoloured = |(vertex, &colour): (usize, &i64)| Some((colour, graph.precolour(vertex)?));
    let mut digits: HashMap<i64, Digit> =
        of_cells.iter().enumerate().filter_map(precoloured).collect();
    used.retain(|colour| !digits.contains_key(colour));
    let spare =
        Vec::from_iter(shape.digits().filter(|digit| !digits.values().any(|own| own == digit)));
    digits.extend(used.into_iter().zip(spare));
    Ok(digits)
}
