//! A textbook formula that stands for "any solution", and random solutions from it.

use crate::backend::{Batsat, Engine};
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::model::{Choice, Literal, Model, ModelKind, ModelOptions};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::witness::verify;

/// The decisions that the completion of some random digits may take.
const BUDGET: u64 = 20_000;

/// A solver whose assignments are a puzzle's solutions. Its first variables are the choices.
pub(super) struct Solutions<'a> {
    pub solver: Batsat,
    pub puzzle: &'a Puzzle,
}

/// What a draw gave.
pub(super) enum Draw {
    Grid(Grid),
    /// Every solution has been drawn.
    NoneLeft,
    /// Time ran out, or the rules' constraints allow what their checks do not.
    Failed,
}

impl<'a> Solutions<'a> {
    /// `None` if the deadline passes first, or the rules are too large for clauses.
    pub fn of(puzzle: &'a Puzzle, deadline: Deadline) -> Option<Solutions<'a>> {
        let textbook = ModelOptions::new(ModelKind::Cnf).encode_until(puzzle.problem(), deadline);
        let Model::Cnf(cnf) = textbook.ok()?? else { return None };
        Some(Solutions { solver: Batsat::loaded(&cnf, deadline)?, puzzle })
    }

    pub fn literal(&self, choice: Choice) -> Literal {
        Literal::positive(choice.place(self.puzzle.shape()))
    }

    /// The grid of an assignment, if it passes verification.
    pub fn grid(&self, values: &[bool]) -> Option<Grid> {
        let mut grid = Grid::blank(self.puzzle.shape());
        for (choice, _) in Choice::all(grid.shape()).zip(values).filter(|&(_, &is_made)| is_made) {
            grid.set(choice.cell, Some(choice.digit));
        }
        verify(self.puzzle, &grid).is_ok().then_some(grid)
    }

    /// A solution that has not been drawn before. It completes random digits, less those that clash.
    pub fn draw(&mut self, random: &mut Random) -> Draw {
        let shape = self.puzzle.shape();
        let choices = shape.cell_count() * shape.digit_count();
        let mut seeds: Vec<Literal> =
            (0..shape.cell_count() / 3).map(|_| Literal::positive(random.below(choices))).collect();
        loop {
            let budget = if seeds.is_empty() { u64::MAX } else { BUDGET };
            match self.solver.solve_assuming(&seeds, budget) {
                Some(Some(values)) => {
                    let Some(grid) = self.grid(&values) else { return Draw::Failed };
                    let others =
                        grid.filled().map(|(cell, digit)| !self.literal(Choice { cell, digit }));
                    self.solver.add_clause(&Vec::from_iter(others));
                    return Draw::Grid(grid);
                }
                Some(None) if seeds.is_empty() => return Draw::NoneLeft,
                None if seeds.is_empty() => return Draw::Failed,
                Some(None) => {
                    let culprit = seeds.iter().rposition(|&seed| self.solver.is_in_core(seed));
                    seeds.remove(culprit.unwrap_or(0));
                }
                None => seeds.truncate(seeds.len() / 2),
            }
        }
    }
}
