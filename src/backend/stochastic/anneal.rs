//! Simulated annealing, after Lewis, "Metaheuristics can solve sudoku puzzles" (2007).

use super::{Random, Run, State, Strategy};
use crate::backend::{Descriptor, recipes};
use crate::key::{ANY, Key};
use crate::model::ModelKind;
use crate::outcome::Stop;
use crate::random::{CERTAIN, chance};

pub(in crate::backend) const BACKEND: Descriptor = Descriptor {
    name: "anneal",
    summary: "simulated annealing, which may give up",
    model: ModelKind::Problem,
    keys: &[super::KEYS, &[TEMPERATURE, COOLING, CHAIN, GROWTH, PATIENCE]],
    recipes: recipes!["anneal"],
    supports: super::SUPPORTS,
    build: |backend, settings| {
        let [temperature, cooling, growth] =
            [TEMPERATURE, COOLING, GROWTH].map(|key| settings.real(key));
        let [chain, patience] = [CHAIN, PATIENCE].map(|key| settings.number(key));
        super::build(backend, settings, Anneal { temperature, cooling, chain, growth, patience })
    },
};

const TEMPERATURE: Key =
    Key::real("temperature", "where cooling starts; 0 calibrates it", 0.0, 0.0..=100.0);
const COOLING: Key =
    Key::real("cooling", "what each chain multiplies the temperature by", 0.97, 0.0..=1.0);
const CHAIN: Key =
    Key::number("chain", "the moves at one temperature, for each free cell", 10, 1..=1_000_000);
const GROWTH: Key =
    Key::real("growth", "what each reheat multiplies the chain by", 1.2, 1.0..=10.0);
const PATIENCE: Key =
    Key::number("patience", "the chains without progress before a reheat", 20, 1..=ANY);

const CALIBRATING_MOVES: u32 = 200;
/// A swap that adds more conflicts than this is never taken.
const LARGEST_RISE: usize = 15;

struct Anneal {
    temperature: f64,
    cooling: f64,
    chain: u64,
    growth: f64,
    patience: u64,
}

impl Strategy for Anneal {
    fn solve(
        &self,
        state: &mut State<'_>,
        random: &mut Random,
        run: &mut Run<'_, '_>,
    ) -> Result<(), Stop> {
        let hottest = match self.temperature {
            0.0 => calibrate(state, random),
            chosen => chosen,
        };
        let mut chain = (self.chain * state.layout.movable.len() as u64) as f64;
        loop {
            let (mut temperature, mut fewest, mut idle) = (hottest, i32::MAX, 0);
            while idle < self.patience {
                let chances = chances(temperature);
                // Where a chain ends says little, so progress is that of its mean.
                let mut sum = 0;
                for _ in 0..chain as u64 {
                    let (first, second) = state.layout.random_swap(random);
                    let rise = state.change(first, second).max(0) as usize;
                    if random.happens(chances[rise.min(LARGEST_RISE + 1)]) {
                        state.swap(first, second);
                    }
                    sum += i64::from(state.conflicts());
                    if run.spend(1, state)? {
                        return Ok(());
                    }
                }
                let mean = (sum / chain as i64) as i32;
                idle = if mean < fewest { 0 } else { idle + 1 };
                fewest = fewest.min(mean);
                temperature *= self.cooling;
            }
            run.restarts += 1;
            chain *= self.growth;
        }
    }
}

/// The standard deviation of the change that a swap would make to a random grid.
fn calibrate(state: &State<'_>, random: &mut Random) -> f64 {
    let (mut sum, mut squares) = (0.0, 0.0);
    for _ in 0..CALIBRATING_MOVES {
        let (first, second) = state.layout.random_swap(random);
        let change = f64::from(state.change(first, second));
        (sum, squares) = (sum + change, squares + change * change);
    }
    let count = f64::from(CALIBRATING_MOVES);
    let variance = squares / count - (sum / count) * (sum / count);
    // If every swap is alike, a cold start could never climb out.
    variance.max(0.25).sqrt()
}

/// The chance to take a swap, by the conflicts that it adds.
fn chances(temperature: f64) -> [u64; LARGEST_RISE + 2] {
    std::array::from_fn(|rise| match rise {
        0 => CERTAIN,
        // The system's `exp` may round differently from one machine to the next.
        1..=LARGEST_RISE => chance(libm::exp(-(rise as f64) / temperature)),
        _ => 0,
    })
}
