//! A long search in *stints*, which spare cores can work ahead on.
//!
//! After each stint the explorer hands its oldest open guess to a copy of itself. What a stint
//! finds depends only on its explorer, and the findings are taken in the order of a depth-first
//! search. So the solutions and the work are the same on any number of cores.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::search::{Effort, Explorer, Progress};
use super::store::Store;
use crate::backend::{Isolator, Search, catch_panic};
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::outcome::Stop;

const WORK_OF_STINT: u64 = 2_000_000;
/// Helpers stay within this many stints of those that have been taken.
const MOST_AHEAD: usize = 64;

/// What one stint found.
struct Findings {
    solutions: Vec<Grid>,
    effort: Effort,
    result: Result<(), Stop>,
}

enum Stint<S> {
    Waiting(Box<Explorer<S>>),
    /// With the number of its thread.
    Running(usize),
    Done(Findings),
}

struct Farm<S> {
    /// In the order of the search. It is emptied when that ends.
    stints: Mutex<VecDeque<Stint<S>>>,
    has_changed: Condvar,
    deadline: Deadline,
}

/// Goes on with an explorer's search to its end, and adds to the effort.
pub(super) fn finish<S: Store>(
    explorer: Explorer<S>,
    effort: &mut Effort,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    let stints = Mutex::new([Stint::Waiting(Box::new(explorer))].into());
    let farm = &Farm { stints, has_changed: Condvar::new(), deadline: search.deadline };
    thread::scope(|scope| {
        let _ending = Ending(farm);
        let mut threads = 1;
        while let Some(findings) = farm.next_findings() {
            *effort += findings.effort;
            search.spend(findings.effort.work)?;
            findings.solutions.into_iter().try_for_each(|grid| search.found(grid))?;
            findings.result?;
            if let Some(core) = search.spare.and_then(|spare| spare.borrow()) {
                // If a thread cannot be had, the others do its share.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, move || farm.help(threads, || !core.is_wanted_back()));
                threads += 1;
            }
        }
        Ok(())
    })
}

/// Sends the helpers home, however the search ends.
struct Ending<'a, S: Store>(&'a Farm<S>);

impl<S: Store> Drop for Ending<'_, S> {
    fn drop(&mut self) {
        self.0.lock().clear();
        self.0.has_changed.notify_all();
    }
}

type Stints<'a, S> = MutexGuard<'a, VecDeque<Stint<S>>>;

impl<S: Store> Farm<S> {
    /// Those of the first stint, if any is left. This thread works while it waits for them.
    fn next_findings(&self) -> Option<Findings> {
        let mut stints = self.lock();
        loop {
            match stints.pop_front()? {
                Stint::Done(findings) => {
                    self.has_changed.notify_all();
                    return Some(findings);
                }
                unfinished => stints.push_front(unfinished),
            }
            stints = self.work_or_wait(stints, 0);
        }
    }

    fn help(&self, thread: usize, goes_on: impl Fn() -> bool) {
        let mut stints = self.lock();
        while !stints.is_empty() && goes_on() {
            stints = self.work_or_wait(stints, thread);
        }
    }

    /// Does the first stint that waits, if there is one.
    fn work_or_wait<'a>(&'a self, mut stints: Stints<'a, S>, thread: usize) -> Stints<'a, S> {
        let waiting =
            stints.iter_mut().take(MOST_AHEAD).find(|stint| matches!(stint, Stint::Waiting(_)));
        let Some(Stint::Waiting(mut explorer)) =
            waiting.map(|stint| std::mem::replace(stint, Stint::Running(thread)))
        else {
            return self.has_changed.wait(stints).unwrap_or_else(PoisonError::into_inner);
        };
        drop(stints);
        let (findings, progress) = self.run(&mut explorer);
        let fork = (progress == Progress::Paused).then(|| explorer.fork()).flatten().map(Box::new);
        let later = (progress == Progress::Paused).then_some(explorer).into_iter().chain(fork);

        let mut stints = self.lock();
        if let Some(place) =
            stints.iter().position(|stint| matches!(stint, Stint::Running(own) if *own == thread))
        {
            stints[place] = Stint::Done(findings);
            (place + 1..)
                .zip(later)
                .for_each(|(place, explorer)| stints.insert(place, Stint::Waiting(explorer)));
        }
        self.has_changed.notify_all();
        stints
    }

    fn run(&self, explorer: &mut Explorer<S>) -> (Findings, Progress) {
        let (mut solutions, mut stats, mut isolator) =
            (Vec::new(), Vec::new(), Isolator::default());
        let mut keep = |grid| {
            solutions.push(grid);
            Ok(())
        };
        let search = &mut Search::new(&mut keep, &mut stats, self.deadline, &mut isolator);
        let result = catch_panic(|| explorer.run(WORK_OF_STINT, search))
            .unwrap_or_else(|cause| Err(Stop::Failed(cause)));
        let progress = *result.as_ref().unwrap_or(&Progress::Exhausted);
        (Findings { solutions, effort: explorer.take_effort(), result: result.map(drop) }, progress)
    }

    fn lock(&self) -> Stints<'_, S> {
        self.stints.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::backend::cp::guide::Branching;
    use crate::problem::Propagator;
    use crate::{Puzzle, SpareCores};

    #[test]
    fn stints_find_every_solution_once_and_in_one_order() {
        let problem = format!("123456{}", ".".repeat(30)).parse::<Puzzle>().unwrap().problem();
        let [alone, helped] = [0, 3].map(|count| {
            let (mut found, mut stats, mut isolator) =
                (Vec::new(), Vec::new(), Isolator::default());
            let mut keep = |grid| {
                found.push(grid);
                Ok(())
            };
            let (cores, mut effort) = (SpareCores::new(count), Effort::default());
            let search = &mut Search::new(&mut keep, &mut stats, Deadline::NEVER, &mut isolator);
            search.spare = Some(&cores);
            let store = Propagator::new(&problem, Deadline::NEVER);
            finish(
                Explorer::start(&problem, store, Branching::Conflicts, search),
                &mut effort,
                search,
            )
            .unwrap();
            assert!(effort.work > 10 * WORK_OF_STINT);
            (found, effort.work)
        });
        // A 6×6 has 28,200,960 grids, and its first row 720 orders.
        assert_eq!(
            [alone.0.len(), HashSet::<&Grid>::from_iter(&alone.0).len()],
            [28_200_960 / 720; 2]
        );
        assert!(alone == helped);
    }
}
