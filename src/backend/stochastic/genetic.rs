//! A genetic algorithm whose crossover takes whole boxes from either parent.

use super::{Random, Run, State, Strategy};
use crate::backend::{Descriptor, recipes};
use crate::key::{ANY, Key};
use crate::model::ModelKind;
use crate::outcome::Stop;
use crate::random::{CERTAIN, chance};

pub(in crate::backend) const BACKEND: Descriptor = Descriptor {
    name: "genetic",
    summary: "a genetic algorithm, which may give up",
    model: ModelKind::Problem,
    keys: &[super::KEYS, &[POPULATION, TOURNAMENT, ELITE, CROSSOVER, MUTATION, IMPROVE, PATIENCE]],
    recipes: recipes!["genetic", "genetic-improved"],
    supports: super::SUPPORTS,
    build: |backend, settings| {
        let [population, tournament, elite] =
            [POPULATION, TOURNAMENT, ELITE].map(|key| settings.number(key) as usize);
        let [crossover, mutation] = [CROSSOVER, MUTATION].map(|key| settings.real(key));
        let [improve, patience] = [IMPROVE, PATIENCE].map(|key| settings.number(key));
        let strategy =
            Genetic { population, tournament, elite, crossover, mutation, improve, patience };
        super::build(backend, settings, strategy)
    },
};

const POPULATION: Key = Key::number("population", "the grids in a generation", 20, 2..=100_000);
const TOURNAMENT: Key = Key::number("tournament", "a parent is the best of this many", 3, 1..=1000);
const ELITE: Key =
    Key::number("elite", "the best grids that live on unchanged, short of all", 1, 0..=100_000);
const CROSSOVER: Key =
    Key::real("crossover", "the share of children with two parents", 0.9, 0.0..=1.0);
const MUTATION: Key =
    Key::real("mutation", "the random swaps in a child, on average", 1.3, 0.0..=1000.0);
const IMPROVE: Key = Key::number(
    "improve",
    "the swaps for each free cell that a child tries, and keeps if no worse",
    0,
    0..=1_000_000,
);
const PATIENCE: Key =
    Key::number("patience", "the generations without progress before a restart", 1000, 1..=ANY);

struct Genetic {
    population: usize,
    tournament: usize,
    elite: usize,
    crossover: f64,
    mutation: f64,
    improve: u64,
    patience: u64,
}

#[derive(Clone)]
struct Individual {
    digits: Vec<u8>,
    conflicts: i32,
}

impl Individual {
    fn copy(&mut self, digits: &[u8], conflicts: i32) {
        digits.clone_into(&mut self.digits);
        self.conflicts = conflicts;
    }
}

impl Strategy for Genetic {
    fn spare_grids(&self) -> u64 {
        2 * self.population as u64
    }

    fn solve(
        &self,
        state: &mut State<'_>,
        random: &mut Random,
        run: &mut Run<'_, '_>,
    ) -> Result<(), Stop> {
        // Each gets its memory when it is born, between two looks at the clock.
        let blank = Individual { digits: Vec::new(), conflicts: 0 };
        let mut parents = vec![blank; self.population];
        let mut children = parents.clone();
        let mut ranking: Vec<usize> = (0..parents.len()).collect();
        let elite = self.elite.min(parents.len() - 1);
        let boxes = state.layout.boxes.len() as u64;
        loop {
            for founder in &mut parents {
                state.shuffle(random);
                if run.spend(boxes, state)? {
                    return Ok(());
                }
                founder.copy(state.digits(), state.conflicts());
            }
            let (mut fewest, mut idle) = (i32::MAX, 0);
            while idle < self.patience {
                // The place breaks ties, so that the order does not depend on how the sort is written.
                ranking.sort_unstable_by_key(|&place| (parents[place].conflicts, !place));
                let best = parents[ranking[0]].conflicts;
                idle = if best < fewest { 0 } else { idle + 1 };
                fewest = fewest.min(best);

                for (child, &kept) in children.iter_mut().zip(&ranking[..elite]) {
                    child.copy(&parents[kept].digits, parents[kept].conflicts);
                }
                for child in &mut children[elite..] {
                    if self.breed(&parents, state, random, run)? {
                        return Ok(());
                    }
                    child.copy(state.digits(), state.conflicts());
                }
                std::mem::swap(&mut parents, &mut children);
            }
            run.restarts += 1;
        }
    }
}

impl Genetic {
    /// Makes the state a new child, and says whether that is a solution.
    fn breed(
        &self,
        parents: &[Individual],
        state: &mut State<'_>,
        random: &mut Random,
        run: &mut Run<'_, '_>,
    ) -> Result<bool, Stop> {
        let mother = select(parents, self.tournament, random);
        let father = match random.happens(chance(self.crossover)) {
            true => select(parents, self.tournament, random),
            false => mother,
        };
        let layout = state.layout;
        for cells in &layout.boxes {
            let parent = if random.happens(CERTAIN / 2) { mother } else { father };
            state.adopt(cells.clone(), &parent.digits);
        }
        let mut moves = layout.boxes.len() as u64;
        let swaps = self.mutation as u64 + u64::from(random.happens(chance(self.mutation.fract())));
        for _ in 0..swaps {
            let (first, second) = layout.random_swap(random);
            state.swap(first, second);
            moves += 1;
        }
        for _ in 0..self.improve * layout.movable.len() as u64 {
            if run.spend(1, state)? {
                return Ok(true);
            }
            let (first, second) = layout.random_swap(random);
            if state.change(first, second) <= 0 {
                state.swap(first, second);
            }
        }
        run.spend(moves, state)
    }
}

/// The fittest of a few that are drawn at random.
fn select<'a>(parents: &'a [Individual], tournament: usize, random: &mut Random) -> &'a Individual {
    let drawn = (0..tournament).map(|_| &parents[random.below(parents.len())]);
    drawn.min_by_key(|rival| rival.conflicts).unwrap_or(&parents[0])
}
