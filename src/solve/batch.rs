//! Many puzzles in one call, on several threads.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use super::Solver;
use crate::cores::SpareCores;
use crate::outcome::{Limits, Outcome};
use crate::puzzle::Puzzle;

/// Each thread gets about this many turns, so that a slow puzzle leaves the others work to do.
const TURNS: usize = 64;

impl Solver {
    /// Like [`solve`](Self::solve) for each puzzle, on this many threads, or on all cores for 0.
    /// The outcomes are in the puzzles' order, and the limits hold for each puzzle. A thread that
    /// has no puzzle left is a [spare core](Self::with_spare_cores) for the others.
    ///
    /// ```
    /// use sudoku_lab::{Limits, Puzzle, Solver, Status};
    ///
    /// let puzzles: [Puzzle; 2] = ["1.....2..3.....4".parse()?, "11..............".parse()?];
    /// let outcomes = Solver::auto().solve_batch(&puzzles, &Limits::up_to(2), 0);
    /// assert_eq!(outcomes[0].status(), Status::Unique);
    /// assert_eq!(outcomes[1].status(), Status::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_batch(
        &mut self,
        puzzles: &[Puzzle],
        limits: &Limits,
        threads: usize,
    ) -> Vec<Outcome> {
        let threads = match threads {
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            _ => threads,
        };
        if threads == 1 || puzzles.is_empty() {
            return puzzles.iter().map(|puzzle| self.solve(puzzle, limits)).collect();
        }
        let spare = SpareCores::new(threads.saturating_sub(puzzles.len()));
        let (threads, own_spare) = (threads.min(puzzles.len()), self.spare.replace(spare.clone()));
        let mut outcomes: Vec<Option<Outcome>> = vec![None; puzzles.len()];
        let size = puzzles.len().div_ceil(threads * TURNS);
        let chunks = Mutex::new(puzzles.chunks(size).zip(outcomes.chunks_mut(size)));
        let work = |solver: &mut Solver| {
            while let Some((puzzles, outcomes)) =
                chunks.lock().ok().and_then(|mut chunks| chunks.next())
            {
                for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                    *outcome = Some(solver.solve(puzzle, limits));
                }
            }
            spare.add(1);
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                let mut twin = self.twin();
                // If a thread cannot be had, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || work(&mut twin));
            }
            work(self);
        });
        self.spare = own_spare;
        outcomes.into_iter().flatten().collect()
    }

    fn twin(&self) -> Solver {
        let recipes = self.runners.iter().map(|runner| runner.recipe.clone()).collect();
        Solver {
            isolator: self.isolator.twin(),
            spare: self.spare.clone(),
            is_restricted: self.is_restricted,
            ..Solver::among(recipes)
        }
    }
}
