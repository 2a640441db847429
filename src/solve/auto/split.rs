//! One large count on several cores: the puzzle is cut into *pieces* that share no solution.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::{Verdict, place_of};
use crate::backend::{Isolator, Pacer};
use crate::cores::SpareCores;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::model::Size;
use crate::outcome::{Limits, Outcome, Stop};
use crate::problem::Propagator;
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;
use crate::solve::{Runner, Solver, Task};

/// Splitting starts the count again. That does not pay for a short one, nor for one that has come far.
const WORTH_SPLITTING: std::ops::Range<Duration> =
    Duration::from_millis(10)..Duration::from_secs(2);
const SOLUTIONS_BETWEEN_CLOCKS: u64 = 64;
/// Many more than there are cores, since pieces differ much in size.
const PIECES: usize = 512;
/// Cutting a larger board takes too long.
const MOST_DIGITS: usize = 25;

impl Solver {
    /// Counts on this thread, and starts again on several if that takes long and a core is spare.
    #[cold]
    pub(in crate::solve) fn count_on_all_cores(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Outcome {
        let start = (limits.is_timed || limits.timeout.is_some()).then(Instant::now);
        let elapsed = || start.map_or(Duration::ZERO, |start| start.elapsed());
        let spare = self.spare.clone().expect("the caller has looked");
        let (mut count, mut since, mut splits) = (0u64, None, false);
        let mut watch = |_: &Grid| {
            count += 1;
            splits = count.is_multiple_of(SOLUTIONS_BETWEEN_CLOCKS)
                && WORTH_SPLITTING.contains(&since.get_or_insert_with(Instant::now).elapsed())
                && limits.solutions.is_none_or(|limit| count < limit / 4)
                && puzzle.shape().digit_count() <= MOST_DIGITS
                && spare.borrow().is_some();
            if splits { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let (runner, mut outcome) = match self
            .short_cut
            .as_mut()
            .filter(|short_cut| short_cut.takes(puzzle, limits))
        {
            Some(short_cut) => {
                (place_of("simd"), short_cut.run(puzzle, limits, &mut watch, &mut self.isolator))
            }
            None => match self.settle_if_few(puzzle, limits, &mut |_| ControlFlow::Continue(())) {
                Verdict::Answer(outcome) => return Outcome { elapsed: elapsed(), ..*outcome },
                Verdict::ManyFor(runner) => {
                    (runner, self.run(runner, puzzle, None, &limits.after(elapsed()), &mut watch))
                }
            },
        };
        if splits {
            let (runner, limits) = (&mut self.runners[runner], limits.after(elapsed()));
            let memory = runner.memory(puzzle, limits.deadline()).unwrap_or(u64::MAX).max(1);
            let job = Job::new(puzzle, &runner.recipe, &limits);
            let pieces = job.run_all(&spare, (limits.memory / memory) as usize);
            add_up(&mut outcome, pieces, limits.solutions);
        }
        Outcome { elapsed: elapsed(), ..outcome }
    }
}

/// The pieces of one puzzle, which threads take in turn.
struct Job<'a> {
    pieces: Vec<Puzzle>,
    next: AtomicUsize,
    recipe: &'a Recipe,
    limits: &'a Limits,
    deadline: Deadline,
    /// The solutions so far, but for the latest few.
    count: AtomicU64,
    is_over: AtomicBool,
}

/// A search of one piece.
struct Piece<'a> {
    job: &'a Job<'a>,
    unreported: Cell<u64>,
}

impl Pacer for Piece<'_> {
    fn pace(&self, _: u64) -> Result<(), Stop> {
        let found = self.unreported.take();
        let count = self.job.count.fetch_add(found, Relaxed) + found;
        let is_over = self.job.limits.solutions.is_some_and(|limit| count >= limit)
            || self.job.is_over.load(Relaxed);
        if is_over { Err(Stop::LimitReached) } else { Ok(()) }
    }
}

impl<'a> Job<'a> {
    fn new(puzzle: &Puzzle, recipe: &'a Recipe, limits: &'a Limits) -> Job<'a> {
        let deadline = limits.deadline();
        let pieces = cut(puzzle, deadline);
        Job {
            pieces,
            next: 0.into(),
            recipe,
            limits,
            deadline,
            count: 0.into(),
            is_over: false.into(),
        }
    }

    /// Cores that come free on the way join in.
    fn run_all(&self, spare: &SpareCores, most_threads: usize) -> Vec<Outcome> {
        thread::scope(|scope| {
            let mut threads = Vec::new();
            let mut outcomes = self.work(|| {
                while threads.len() + 1 < most_threads.min(self.pieces.len())
                    && let Some(core) = spare.borrow()
                    && let Ok(thread) = thread::Builder::new()
                        .spawn_scoped(scope, move || self.work(|| !core.is_wanted_back()))
                {
                    threads.push(thread);
                }
                true
            });
            for thread in threads {
                outcomes
                    .extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            outcomes
        })
    }

    /// Takes pieces for as long as there are any, and `goes_on` agrees.
    fn work(&self, mut goes_on: impl FnMut() -> bool) -> Vec<Outcome> {
        let (mut runner, mut outcomes) = (Runner::new(self.recipe.clone()), Vec::new());
        let own = Piece { job: self, unreported: 0.into() };
        while own.pace(0).is_ok()
            && goes_on()
            && let Some(piece) = self.pieces.get(self.next.fetch_add(1, Relaxed))
        {
            let limits = self.limits.until(self.deadline).with_tree(0);
            let outcome = runner.run(
                Task::paced(piece, &limits, &own),
                &mut Isolator::default(),
                &mut |_| {
                    own.unreported.update(|count| count + 1);
                    ControlFlow::Continue(())
                },
            );
            self.is_over.fetch_or(!outcome.is_complete(), Relaxed);
            outcomes.push(outcome);
        }
        outcomes
    }
}

/// Puzzles with more givens, which have each solution of this one once between them.
fn cut(puzzle: &Puzzle, deadline: Deadline) -> Vec<Puzzle> {
    let (mut open, mut full) = (VecDeque::from([puzzle.clone()]), Vec::new());
    for _ in deadline.cut_short(1, 0..PIECES) {
        let Some(piece) = (open.len() < PIECES).then(|| open.pop_front()).flatten() else { break };
        let problem = piece.problem();
        let mut propagator = Propagator::new(&problem, deadline);
        if propagator.start().is_err() {
            continue;
        }
        let cells =
            propagator.candidates().iter().enumerate().filter(|(_, digits)| digits.len() > 1);
        let Some((cell, digits)) = cells.min_by_key(|(_, digits)| digits.len()) else {
            full.push(piece);
            continue;
        };
        open.extend(digits.iter().map(|digit| {
            let mut givens = piece.givens().clone();
            givens.set_at(cell, Some(digit));
            piece.with_givens(givens)
        }));
    }
    open.into_iter().chain(full).collect()
}

/// Puts the pieces' count in the place of the one that was broken off. The first solution stays.
fn add_up(outcome: &mut Outcome, pieces: Vec<Outcome>, limit: Option<u64>) {
    let count: u64 = pieces.iter().map(|piece| piece.count).sum();
    let sizes = Size::default().stats().map(|(name, _)| name);
    for (name, effort) in outcome.stats.iter_mut().filter(|(name, _)| !sizes.contains(name)) {
        *effort += pieces.iter().filter_map(|piece| piece.stat(name)).sum::<u64>();
    }
    let is_at_limit = limit.is_some_and(|limit| count >= limit);
    let is_cause = |piece: &Outcome| match piece.stop {
        Stop::Failed(_) => true,
        _ => !is_at_limit && !piece.is_decided(),
    };
    outcome.stop = match pieces.into_iter().find(is_cause) {
        Some(piece) => piece.stop,
        None if is_at_limit => Stop::LimitReached,
        None => Stop::Exhausted,
    };
    let least = if outcome.stop == Stop::Exhausted { 0 } else { outcome.count };
    outcome.count = count.max(least).min(limit.unwrap_or(u64::MAX));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_have_each_solution_once() {
        let puzzle: Puzzle = format!("1234564561232{}", ".".repeat(23)).parse().unwrap();
        let (recipe, limits) = (Recipe::named("cp").unwrap(), Limits::all());
        let mut outcome = Solver::new(recipe.clone()).solve(&puzzle, &limits);
        let (all, job) = (outcome.count, Job::new(&puzzle, &recipe, &limits));
        assert!(job.pieces.len() > 100 && all > 100, "{all}");
        (outcome.count, outcome.stop) = (1, Stop::LimitReached);
        add_up(&mut outcome, job.run_all(&SpareCores::new(2), 3), None);
        assert_eq!((outcome.count, outcome.stop), (all, Stop::Exhausted));
    }
}
