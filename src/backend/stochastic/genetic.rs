//! A genetic algorithm whose crossover takes whole boxes from either parent.

use super::{Parameters, Random, Run, State};
use crate::outcome::Stop;
use crate::random::{CERTAIN, chance};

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

pub(super) fn solve(
    parameters: &Parameters,
    state: &mut State<'_>,
    random: &mut Random,
    run: &mut Run<'_, '_>,
) -> Result<(), Stop> {
    // Each gets its memory when it is born, between two looks at the clock.
    let blank = Individual { digits: Vec::new(), conflicts: 0 };
    let mut parents = vec![blank; parameters.population];
    let mut children = parents.clone();
    let mut ranking: Vec<usize> = (0..parents.len()).collect();
    let elite = parameters.elite.min(parents.len() - 1);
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
        while idle < parameters.patience {
            // The place breaks ties, so that the order does not depend on how the sort is written.
            ranking.sort_unstable_by_key(|&it| (parents[it].conflicts, !it));
            let best = parents[ranking[0]].conflicts;
            idle = if best < fewest { 0 } else { idle + 1 };
            fewest = fewest.min(best);

            for (child, &kept) in children.iter_mut().zip(&ranking[..elite]) {
                child.copy(&parents[kept].digits, parents[kept].conflicts);
            }
            for child in &mut children[elite..] {
                if breed(parameters, &parents, state, random, run)? {
                    return Ok(());
                }
                child.copy(state.digits(), state.conflicts());
            }
            std::mem::swap(&mut parents, &mut children);
        }
        run.restarts += 1;
    }
}

/// Makes the state a new child, and says whether that is a solution.
fn breed(
    parameters: &Parameters,
    parents: &[Individual],
    state: &mut State<'_>,
    random: &mut Random,
    run: &mut Run<'_, '_>,
) -> Result<bool, Stop> {
    let mother = select(parents, parameters.tournament, random);
    let father = match random.happens(chance(parameters.crossover)) {
        true => select(parents, parameters.tournament, random),
        false => mother,
    };
    let layout = state.layout;
    for cells in &layout.boxes {
        let parent = if random.happens(CERTAIN / 2) { mother } else { father };
        state.adopt(cells.clone(), &parent.digits);
    }
    let mut moves = layout.boxes.len() as u64;
    let swaps =
        parameters.mutation as u64 + u64::from(random.happens(chance(parameters.mutation.fract())));
    for _ in 0..swaps {
        let (first, second) = layout.random_swap(random);
        state.swap(first, second);
        moves += 1;
    }
    for _ in 0..parameters.improve * layout.movable.len() as u64 {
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

/// The fittest of a few that are drawn at random.
fn select<'a>(parents: &'a [Individual], tournament: usize, random: &mut Random) -> &'a Individual {
    let drawn = (0..tournament).map(|_| &parents[random.below(parents.len())]);
    drawn.min_by_key(|it| it.conflicts).unwrap_or(&parents[0])
}
