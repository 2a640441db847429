//! Tabu search (Glover, 1986): take the best swap of a cell in conflict, unless it undoes a recent one.

use super::{Random, Run, State, Strategy};
use crate::backend::{Descriptor, recipes};
use crate::key::{ANY, Key};
use crate::model::ModelKind;
use crate::outcome::Stop;

pub(in crate::backend) const BACKEND: Descriptor = Descriptor {
    name: "tabu",
    summary: "tabu search, which may give up",
    model: ModelKind::Problem,
    keys: &[super::KEYS, &[TENURE, ASPIRATION, PATIENCE]],
    recipes: recipes!["tabu"],
    supports: super::SUPPORTS,
    build: |backend, settings| {
        let [tenure, patience] = [TENURE, PATIENCE].map(|key| settings.number(key));
        let aspiration = settings.choice(ASPIRATION, &[true, false]);
        super::build(backend, settings, Tabu { tenure, aspiration, patience })
    },
};

const TENURE: Key = Key::number(
    "tenure",
    "a digit stays out of its old cell for this many turns, or up to twice as many",
    3,
    0..=1_000_000,
);
const ASPIRATION: Key = Key::choice(
    "aspiration",
    "when a tabu swap is allowed: for a new best, or never",
    &["best", "none"],
);
const PATIENCE: Key =
    Key::number("patience", "the turns without progress before a restart", 10_000, 1..=ANY);

struct Tabu {
    tenure: u64,
    aspiration: bool,
    patience: u64,
}

impl Strategy for Tabu {
    fn solve(
        &self,
        state: &mut State<'_>,
        random: &mut Random,
        run: &mut Run<'_, '_>,
    ) -> Result<(), Stop> {
        let shape = state.layout.start.shape();
        let digit_count = shape.digit_count();
        let mut memory =
            Memory { digit_count, until: vec![0; shape.cell_count() * digit_count], turn: 0 };
        loop {
            let (mut fewest, mut idle) = (state.conflicts(), 0);
            while idle < self.patience {
                memory.turn += 1;
                let aspiration =
                    if self.aspiration { fewest - state.conflicts() } else { i32::MIN };
                let (best, tried) = best_swap(state, &memory, aspiration, random);
                let (first, second) = best.unwrap_or_else(|| state.layout.random_swap(random));
                for cell in [first, second] {
                    let tenure = self.tenure + random.below(self.tenure as usize + 1) as u64;
                    memory.forbid(cell, state.digits()[cell], tenure);
                }
                state.swap(first, second);
                if run.spend(tried.max(1), state)? {
                    return Ok(());
                }
                idle = if state.conflicts() < fewest { 0 } else { idle + 1 };
                fewest = fewest.min(state.conflicts());
            }
            run.restarts += 1;
            state.shuffle(random);
        }
    }
}

/// Until which turn each cell may not take each digit back.
struct Memory {
    digit_count: usize,
    until: Vec<u64>,
    turn: u64,
}

impl Memory {
    fn forbid(&mut self, cell: usize, digit: u8, tenure: u64) {
        self.until[cell * self.digit_count + usize::from(digit)] = self.turn + tenure;
    }

    #[inline]
    fn forbids(&self, cell: usize, digit: u8) -> bool {
        self.until[cell * self.digit_count + usize::from(digit)] >= self.turn
    }
}

/// The best allowed swap, with ties broken at random, and how many were tried. A tabu swap is
/// allowed if it changes the conflicts by less than `aspiration`.
fn best_swap(
    state: &State<'_>,
    memory: &Memory,
    aspiration: i32,
    random: &mut Random,
) -> (Option<(usize, usize)>, u64) {
    let (movable, digits) = (&state.layout.movable, state.digits());
    let (mut best, mut least, mut ties, mut tried) = (None, i32::MAX, 0, 0);
    for own in movable.iter().filter(|own| state.is_in_conflict(own.cell)) {
        let first = own.cell;
        for second in
            movable[own.mates.clone()].iter().map(|mate| mate.cell).filter(|&mate| mate != first)
        {
            tried += 1;
            let change = state.change(first, second);
            let is_tabu =
                || memory.forbids(first, digits[second]) || memory.forbids(second, digits[first]);
            if change > least || (change >= aspiration && is_tabu()) {
                continue;
            }
            ties = if change < least { 1 } else { ties + 1 };
            least = change;
            if random.below(ties) == 0 {
                best = Some((first, second));
            }
        }
    }
    (best, tried)
}
