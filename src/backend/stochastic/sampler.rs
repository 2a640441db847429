//! The trace of a local search: its conflicts over time, in a bounded number of samples.

use std::time::Instant;

use crate::outcome::Sample;

/// When the trace is this long, every other sample goes.
const MOST_SAMPLES: usize = 1024;
const FIRST_GAP: u64 = 16;

pub(super) struct Sampler {
    start: Instant,
    /// The number of moves at which the next sample is due.
    pub due: u64,
    gap: u64,
}

impl Sampler {
    /// Takes the first sample.
    pub fn start(conflicts: u64, trace: &mut Vec<Sample>) -> Sampler {
        trace.reserve(MOST_SAMPLES + 1);
        let sampler = Sampler { start: Instant::now(), due: FIRST_GAP, gap: FIRST_GAP };
        trace.push(sampler.sample(0, conflicts, conflicts));
        sampler
    }

    /// Takes a sample, if one is due.
    pub fn offer(&mut self, moves: u64, conflicts: u64, fewest: u64, trace: &mut Vec<Sample>) {
        if moves < self.due {
            return;
        }
        if trace.len() >= MOST_SAMPLES {
            let mut places = 0..;
            trace.retain(|_| places.next().is_some_and(|place| place % 2 == 0));
            self.gap = self.gap.max(moves / MOST_SAMPLES as u64) * 2;
        }
        trace.push(self.sample(moves, conflicts, fewest));
        self.due = moves + self.gap;
    }

    /// Takes the last sample.
    pub fn finish(self, moves: u64, conflicts: u64, fewest: u64, trace: &mut Vec<Sample>) {
        if trace.last().is_some_and(|last| last.moves < moves) {
            trace.push(self.sample(moves, conflicts, fewest));
        }
    }

    fn sample(&self, moves: u64, conflicts: u64, fewest: u64) -> Sample {
        Sample { moves, elapsed: self.start.elapsed(), conflicts, fewest }
    }
}
