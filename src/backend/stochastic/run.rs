//! The accounts of one search: its budget, its statistics and its trace.

use std::time::Instant;

use super::State;
use crate::backend::Search;
use crate::outcome::{Sample, Stop};

/// The default budget is this many moves times the square of the movable cells, up to a limit.
const MOVES_FOR_A_PAIR: u64 = 50_000;
const LARGEST_DEFAULT: u64 = 2_000_000_000;
/// When the trace is this long, every other sample goes.
const MOST_SAMPLES: usize = 1024;
const MOVES_BETWEEN_CLOCKS: u64 = 1 << 14;

pub(super) struct Run<'a, 'b> {
    search: &'a mut Search<'b>,
    start: Instant,
    budget: u64,
    moves: u64,
    pub restarts: u64,
    fewest: i32,
    next_pause: u64,
    next_sample: u64,
    sample_gap: u64,
}

impl<'a, 'b> Run<'a, 'b> {
    /// `steps` is the budget, or 0 for the default.
    pub fn new(steps: u64, state: &State<'_>, search: &'a mut Search<'b>) -> Run<'a, 'b> {
        let default = (state.layout.movable.len() as u64).pow(2) * MOVES_FOR_A_PAIR;
        search.trace.reserve(MOST_SAMPLES + 1);
        let mut run = Run {
            search,
            start: Instant::now(),
            budget: if steps == 0 { default.min(LARGEST_DEFAULT) } else { steps },
            moves: 0,
            restarts: 0,
            fewest: state.conflicts(),
            next_pause: 0,
            next_sample: 16,
            sample_gap: 16,
        };
        run.sample(state);
        run
    }

    /// Counts moves that were tried, and says whether they have led to a solution.
    #[inline]
    pub fn spend(&mut self, moves: u64, state: &State<'_>) -> Result<bool, Stop> {
        self.moves += moves;
        self.fewest = self.fewest.min(state.conflicts());
        if self.moves >= self.next_pause && state.conflicts() > 0 {
            self.pause(state)?;
        }
        Ok(state.conflicts() == 0)
    }

    pub fn give_up(&self) -> Stop {
        Stop::Stuck(format!("it gave up after {} moves", self.moves))
    }

    pub fn finish(mut self, state: &State<'_>) {
        if self.search.trace.last().is_some_and(|last| last.moves < self.moves) {
            self.sample(state);
        }
        self.search.record("moves", self.moves);
        self.search.record("restarts", self.restarts);
        self.search.record("fewest_conflicts", self.fewest as u64);
    }

    #[cold]
    fn pause(&mut self, state: &State<'_>) -> Result<(), Stop> {
        if self.moves >= self.budget {
            return Err(self.give_up());
        }
        if self.moves >= self.next_sample {
            if self.search.trace.len() == MOST_SAMPLES {
                let mut places = 0..;
                self.search.trace.retain(|_| places.next().is_some_and(|place| place % 2 == 0));
                self.sample_gap = self.sample_gap.max(self.moves / MOST_SAMPLES as u64) * 2;
            }
            self.sample(state);
            self.next_sample = self.moves + self.sample_gap;
        }
        self.next_pause = self.next_sample.min(self.moves + MOVES_BETWEEN_CLOCKS).min(self.budget);
        self.search.check_time()
    }

    fn sample(&mut self, state: &State<'_>) {
        self.search.trace.push(Sample {
            moves: self.moves,
            elapsed: self.start.elapsed(),
            conflicts: state.conflicts() as u64,
            fewest: self.fewest as u64,
        });
    }
}
