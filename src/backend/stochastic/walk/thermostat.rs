//! Holds the number of holes near a target, by the prices of evicting and of staying put.
//!
//! With many holes the walk never closes them all, and with few it hardly moves. So the target
//! falls and jumps back, again and again. The first sweeps are short, which is enough for easy boards.

use super::choices::Choices;
use super::packing::PRICE_UNIT;

/// A sweep starts at one hole for so many needed items, within these bounds.
const ITEMS_FOR_A_HOLE: f32 = 10.0;
const FEWEST_HOLES_AT_START: f32 = 12.0;
const MOST_HOLES_AT_START: f32 = 120.0;
/// The share of those that a sweep takes away.
const FALL: f32 = 0.8;
/// The lengths of sweeps, in periods. Each is twice as long as the one before.
const FIRST_SWEEP: u64 = 4;
const LONGEST_SWEEP: u64 = 64;

/// The price of an eviction, unless the walk needs heat.
const EVICTION: f32 = 7.0;
/// The chill stays within this of the logarithm of a cell's choices, or the walk would freeze.
const CHILL_MARGIN: f32 = 1.7;
/// Below this chill the walk seldom stays put anyway, so evictions get cheaper instead.
const MILD_CHILL: f32 = 1.0;
/// A walk that needs more heat than this is trapped by its habits.
const LEAST_CHILL: f32 = -2.5;
/// What the chill gains in one period, if the holes are e times the target.
const GAIN: f32 = 0.128;
/// An excess of holes also acts at once, or their number would swing far past the target.
const DAMPING: f32 = 0.5;
/// The first moves leave far more holes than the target, which must not count for too much.
const LARGEST_EXCESS: f32 = 1.5;

pub(super) struct Thermostat {
    holes_at_start: f32,
    /// Its unit of time, in moves.
    period: u64,
    sweep_start: u64,
    sweep_length: u64,
    last_steered: u64,
    /// By how much staying put is cheaper than two evictions, when the holes are on target.
    chill: f32,
    most_chill: f32,
    /// The price of an eviction that is in force.
    eviction: f32,
}

impl Thermostat {
    pub fn new(choices: &Choices, period: u64) -> Thermostat {
        let for_a_cell = choices.count().max(1) as f32 / choices.cells.len().max(1) as f32;
        let most_chill = libm::logf(for_a_cell) + CHILL_MARGIN;
        Thermostat {
            holes_at_start: (choices.needed as f32 / ITEMS_FOR_A_HOLE)
                .clamp(FEWEST_HOLES_AT_START, MOST_HOLES_AT_START),
            period,
            sweep_start: 0,
            sweep_length: FIRST_SWEEP * period,
            last_steered: 0,
            chill: most_chill - 1.0,
            most_chill,
            eviction: EVICTION,
        }
    }

    /// The price of staying put, when the walk has made so many moves.
    pub fn steer(&mut self, holes: usize, moves: u64) -> i32 {
        if moves >= self.sweep_start + self.sweep_length {
            self.sweep_start = moves;
            self.sweep_length = (2 * self.sweep_length).min(LONGEST_SWEEP * self.period);
        }
        let progress = (moves - self.sweep_start) as f32 / self.sweep_length as f32;
        let target = self.holes_at_start * (1.0 - FALL * progress);
        let excess = libm::logf(holes.max(1) as f32 / target).min(LARGEST_EXCESS);
        let periods = (moves - self.last_steered) as f32 / self.period as f32;
        self.last_steered = moves;
        self.chill = (self.chill + GAIN * periods * excess).min(self.most_chill);
        ((2.0 * self.eviction - self.chill - DAMPING * excess) * PRICE_UNIT) as i32
    }

    /// The price of an eviction from now on.
    pub fn revise_eviction(&mut self) -> i32 {
        self.eviction = EVICTION + (self.chill - MILD_CHILL).min(0.0);
        (self.eviction * PRICE_UNIT) as i32
    }

    pub fn is_trapped(&self) -> bool {
        self.chill < LEAST_CHILL
    }

    pub fn restart(&mut self) {
        self.chill = MILD_CHILL;
    }
}
