//! Many puzzles in one call, on several threads.

use std::num::NonZero;
use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use super::Solver;
use crate::cores::SpareCores;
use crate::outcome::{Limits, Outcome};
use crate::puzzle::Puzzle;

/// Each thread gets about this many turns, so that a slow puzzle leaves the others work to do.
const TURNS: usize = 64;
/// In puzzles. A few milliseconds of plain 9×9 are enough to hide the cost of a turn.
const LONGEST_TURN: usize = 4096;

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
        let solve = |solver: &mut Solver, (): &mut (), places: Range<usize>| {
            Vec::from_iter(puzzles[places].iter().map(|puzzle| solver.solve(puzzle, limits)))
        };
        self.share_out(puzzles.len(), threads, solve).into_iter().flatten().collect()
    }

    /// What `work` makes of each run of the places up to `count`, in order. The runs are equally long,
    /// but for the last. Each thread has a solver and a `State` of its own.
    pub(crate) fn share_out<State: Default, Part: Send>(
        &mut self,
        count: usize,
        threads: usize,
        work: impl Fn(&mut Solver, &mut State, Range<usize>) -> Part + Sync,
    ) -> Vec<Part> {
        let threads = match threads {
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            _ => threads,
        };
        let length = count.div_ceil(threads.saturating_mul(TURNS)).clamp(1, LONGEST_TURN);
        let mut parts = Vec::from_iter((0..count.div_ceil(length)).map(|_| None));
        let turns = Mutex::new(parts.iter_mut().zip((0..count).step_by(length)));
        let spare = SpareCores::new(threads.saturating_sub(count));
        let own_spare = self.spare.clone();
        if threads > 1 {
            self.spare = Some(spare.clone());
        }
        let take_turns = |solver: &mut Solver| {
            let mut state = State::default();
            while let Some((part, first)) = turns.lock().ok().and_then(|mut turns| turns.next()) {
                *part = Some(work(solver, &mut state, first..count.min(first + length)));
            }
            spare.add(1);
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(count) {
                let mut twin = self.twin();
                // If a thread cannot be had, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || take_turns(&mut twin));
            }
            take_turns(self);
        });
        self.spare = own_spare;
        parts.into_iter().flatten().collect()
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
