//! From attempts that end in any order to puzzles in one order, without duplicates.

use std::collections::{BTreeMap, HashSet};

use super::Design;
use crate::grid::Grid;
use crate::outcome::Stop;

/// Only boards with this few digits have few enough puzzles for one to come twice.
const MOST_DIGITS_FOR_DUPLICATES: usize = 5;

/// Takes the [attempts](super::Generator::attempt) of one or more threads, and gives their puzzles
/// in the order of their numbers, each once. So the puzzles do not depend on the threads.
///
/// ```
/// use sudoku_lab::generate::{Generator, Harvest, Order};
/// use sudoku_lab::{Shape, rules::RuleSet};
///
/// let mut generator = Generator::new(Order::new(RuleSet::classic(Shape::CLASSIC)), 7)?;
/// let mut harvest = Harvest::default();
/// harvest.add(1, generator.attempt(1));
/// assert!(harvest.next_ready().is_none());
/// harvest.add(0, generator.attempt(0));
/// assert_eq!(std::iter::from_fn(|| harvest.next_ready()).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Harvest {
    /// Those that wait for an attempt with a lower number.
    early: BTreeMap<u64, Result<Option<Design>, Stop>>,
    attempts: u64,
    /// Each puzzle's givens and rules.
    seen: HashSet<(Grid, Vec<String>)>,
}

impl Harvest {
    /// Takes the attempt with this number. They count from 0.
    pub fn add(&mut self, number: u64, attempt: Result<Option<Design>, Stop>) {
        self.early.insert(number, attempt);
    }

    /// The next new puzzle, or why its attempt failed; `None` until the attempt whose turn it is has come.
    pub fn next_ready(&mut self) -> Option<Result<Design, Stop>> {
        loop {
            let design = match self.early.remove(&self.attempts)? {
                Ok(design) => design,
                Err(stop) => return Some(Err(stop)),
            };
            self.attempts += 1;
            if let Some(design) = design.filter(|design| self.is_new(design)) {
                return Some(Ok(design));
            }
        }
    }

    /// How many attempts have had their turn without failing.
    pub fn attempts(&self) -> u64 {
        self.attempts
    }

    fn is_new(&mut self, Design { puzzle, .. }: &Design) -> bool {
        puzzle.shape().digit_count() > MOST_DIGITS_FOR_DUPLICATES
            || self.seen.insert((puzzle.givens().clone(), puzzle.rules().written()))
    }
}
