//! Holds the number of holes near a target, by the prices of evicting and of staying put.
//!
//! With too many holes the walk never closes them all, and with too few it hardly moves.

use super::packing::PRICE_UNIT;

const MOST_HOLES: f32 = 80.0;
/// A small board aims at one hole for so many needed items.
const ITEMS_FOR_A_HOLE: f32 = 12.0;
/// The price of an eviction, unless the walk needs heat.
const EVICTION: f32 = 7.0;

const FIRST_CHILL: f32 = 3.0;
const MOST_CHILL: f32 = 7.0;
/// Below this chill the walk seldom stays put anyway, so evictions get cheaper instead.
const MILD_CHILL: f32 = 1.0;
/// A walk that needs more heat than this is trapped by its habits.
const LEAST_CHILL: f32 = -3.0;
/// What the chill gains in one period, if the holes are e times the target.
const GAIN: f32 = 0.128;
/// The first moves leave far more holes than the target, which must not count for too much.
const LARGEST_EXCESS: f32 = 1.5;

pub(super) struct Thermostat {
    target: f32,
    gain_for_a_move: f32,
    /// By how much staying put is cheaper than two evictions, when the holes are on target.
    chill: f32,
    /// The price of an eviction that is in force.
    eviction: f32,
}

impl Thermostat {
    /// It reacts over about ten periods, each of so many moves.
    pub fn new(needed_items: usize, period: u64) -> Thermostat {
        Thermostat {
            target: (needed_items as f32 / ITEMS_FOR_A_HOLE).clamp(8.0, MOST_HOLES),
            gain_for_a_move: GAIN / period as f32,
            chill: FIRST_CHILL,
            eviction: EVICTION,
        }
    }

    /// The price of staying put, for the next moves.
    pub fn steer(&mut self, holes: usize, moves: u64) -> i32 {
        let excess = libm::logf(holes.max(1) as f32 / self.target).min(LARGEST_EXCESS);
        self.chill = (self.chill + self.gain_for_a_move * moves as f32 * excess).min(MOST_CHILL);
        // The excess also acts at once, or the holes would swing far past the target.
        ((2.0 * self.eviction - self.chill - excess) * PRICE_UNIT) as i32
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
