//! New puzzles with exactly one solution.
//!
//! ```
//! use sudoku_lab::generate::{Generator, Order};
//! use sudoku_lab::rules::RuleSet;
//! use sudoku_lab::{Shape, Symmetry};
//!
//! let mut order = Order::new(RuleSet::classic(Shape::CLASSIC));
//! order.symmetry = Symmetry::Rotational;
//! let design = Generator::new(order, 7)?.next().unwrap();
//! assert!(design.is_minimal && Symmetry::Rotational.holds_for(design.puzzle.givens()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cages;
mod dig;
mod fill;
mod harvest;
mod killer;
mod order;
mod regions;
mod workshop;

use std::time::Duration;

pub use harvest::Harvest;
pub use order::{Order, Unmeetable, Variant};
pub use workshop::Workshop;

use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::logic::{Deduction, Difficulty, Grade, Rating};
use crate::outcome::{Limits, Status, Stop};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solve::Solver;

/// A new puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Grid,
    /// Whether it was shown that no given can go together with its images under the symmetry.
    pub is_minimal: bool,
    /// Its grade, if the order names a difficulty or a technique.
    pub grade: Option<Grade>,
}

/// Makes puzzles to an order, in numbered attempts of which each depends on the seed and its number
/// alone. As an iterator it gives those that meet the order, and ends if a search fails.
#[derive(Debug)]
pub struct Generator {
    order: Order,
    seed: u64,
    orbits: Vec<Vec<usize>>,
    solver: Solver,
    attempts: u64,
    deadline: Deadline,
}

impl Generator {
    /// The generator for an order, unless that is known to be impossible.
    pub fn new(order: Order, seed: u64) -> Result<Generator, Unmeetable> {
        let orbits = order.orbits()?;
        Ok(Generator {
            order,
            seed,
            orbits,
            solver: Solver::auto(),
            attempts: 0,
            deadline: Deadline::NEVER,
        })
    }

    /// Makes every attempt fail with [`Stop::OutOfTime`] after this long from now.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.deadline.moment = Deadline::after(timeout).moment;
    }

    /// Makes every attempt fail once the timeout of these limits has passed from now, or their token
    /// is cancelled.
    pub fn set_limits(&mut self, limits: &Limits) {
        self.deadline = limits.deadline();
    }

    /// The puzzle of one attempt, if it meets the order. [`Stop::Exhausted`] says that the rules
    /// allow no grid.
    pub fn attempt(&mut self, number: u64) -> Result<Option<Design>, Stop> {
        let random = &mut Random::for_stream(self.seed, number);
        self.make(random).map_err(|stop| stop.under(self.deadline))
    }

    fn make(&mut self, random: &mut Random) -> Result<Option<Design>, Stop> {
        let Some((blank, solution)) = self.lay_out(random)? else { return Ok(None) };
        if self.order.variant == Some(Variant::Killer) {
            return self.grow_killer(&solution, random);
        }
        let mut design = Design {
            puzzle: blank.with_givens(solution.clone()),
            solution,
            is_minimal: true,
            grade: None,
        };
        self.dig(&mut design, random)?;
        let givens = design.puzzle.givens().filled().count();
        Ok((self.order.givens.contains(&givens) && self.meets_grade(&mut design)?)
            .then_some(design))
    }

    fn meets_grade(&self, design: &mut Design) -> Result<bool, Stop> {
        let Order { difficulty, technique, .. } = self.order;
        let Some(ceiling) = self.order.ceiling() else { return Ok(true) };
        let mut is_used = technique.is_none();
        let mut deduction = self.deduction(&design.puzzle, ceiling);
        let grade = match technique {
            Some(wanted) => deduction.grade_each(|step| is_used |= step.technique == wanted),
            None => deduction.grade(),
        };
        self.deadline.check()?;
        design.grade = grade;
        Ok(is_used
            && grade.is_some_and(|grade| match difficulty {
                Some(Difficulty::Extreme) => grade.rating.difficulty() == Difficulty::Extreme,
                Some(difficulty) => grade.is_complete && grade.rating.difficulty() == difficulty,
                None => grade.technique == technique,
            }))
    }

    /// By a search to the end, of a puzzle that is known to have a solution.
    fn is_unique(&mut self, puzzle: &Puzzle) -> Result<bool, Stop> {
        let outcome = self.solver.solve(puzzle, &self.limits(2));
        match outcome.status() {
            Status::Unique | Status::Multiple => Ok(outcome.count == 1),
            Status::Unsolvable => Err(Stop::Failed("a search lost the known solution".into())),
            _ => Err(outcome.stop),
        }
    }

    fn deduction(&self, puzzle: &Puzzle, ceiling: Rating) -> Deduction {
        Deduction::new(puzzle).knowing_uniqueness().up_to(ceiling).until(self.deadline)
    }

    fn limits(&self, solutions: u64) -> Limits {
        Limits::up_to(solutions).until(self.deadline)
    }
}

impl Iterator for Generator {
    type Item = Design;

    fn next(&mut self) -> Option<Design> {
        loop {
            self.attempts += 1;
            if let Some(design) = self.attempt(self.attempts - 1).ok()? {
                return Some(design);
            }
        }
    }
}
