//! `auto` beside each single backend, on every public set: `SUDOKU_DATA=DIR cargo bench --bench auto`.
//!
//! A further argument runs only the sets with that in their name. docs/performance.md has the method.

#[path = "support/data.rs"]
mod data;

use std::time::{Duration, Instant};

use sudoku_lab::{Limits, Puzzle, Recipe, Solver, Status};

const TIMEOUT: Duration = Duration::from_secs(5);
/// `auto` has stalled if it runs out of time where a single backend takes less than this.
const QUICK: Duration = Duration::from_secs(1);
const MOST_PUZZLES: usize = 5000;
const RIVALS: [&str; 7] = ["simd", "cp", "cp-learning", "dlx", "sat-reduced", "backtrack", "walk"];
const SETS: [&str; 16] = [
    "classic/17_clue.txt",
    "classic/hardest_11plus.txt",
    "classic/many_solutions.txt",
    "classic/awkward.tsv",
    "techniques",
    "pencilmark/86_clue.txt",
    "pencilmark/hard_for_ilp.txt",
    "pencilmark/hard_for_sat.txt",
    "samurai",
    "variants/fpuzzles.jsonl",
    "variants/iss.jsonl",
    "published/iss_collection.jsonl",
    "large/lloyd_amos",
    "large/gecode",
    "large/random",
    "large",
];

fn main() {
    println!(
        "| Set | Puzzles | `auto` | Best single | Its time | Ratio | Timeouts | Stalls |\n|---|--:|--:|---|--:|--:|--:|--:|"
    );
    for set in SETS.into_iter().filter(|set| data::is_wanted(set)) {
        let mut puzzles = match set {
            // The setters' boards lie beside the folders.
            "large" => data::files(&data::data(set))
                .iter()
                .filter(|file| file.parent().unwrap().ends_with(set))
                .flat_map(|file| data::puzzles(file))
                .collect(),
            _ => data::puzzles(&data::data(set)),
        };
        puzzles.truncate(MOST_PUZZLES);
        // Rules are lowered on first use, which the first solver alone would pay for.
        puzzles.iter().for_each(|puzzle| drop(puzzle.problem()));
        let (auto, lost) = total(&mut Solver::auto(), &puzzles, Duration::MAX).unwrap();
        let solver = |name| Solver::new(Recipe::named(name).unwrap());
        let mut best = ("none within twice that", 2 * auto);
        for name in RIVALS {
            best =
                total(&mut solver(name), &puzzles, best.1).map_or(best, |(time, _)| (name, time));
        }
        let is_quick = |puzzle: &&&Puzzle| {
            RIVALS.iter().any(|name| {
                solver(name).solve(puzzle, &Limits::up_to(2).with_timeout(QUICK)).is_decided()
            })
        };
        println!(
            "| {set} | {} | {auto:.2?} | {} | {:.2?} | {:.2} | {} | {} |",
            puzzles.len(),
            best.0,
            best.1,
            auto.div_duration_f64(best.1),
            lost.len(),
            lost.iter().filter(is_quick).count()
        );
    }
}

/// The time to look for two solutions of each, and the puzzles that were left undecided, which count as
/// the whole timeout. `None` as soon as it passes `most`, or a puzzle is refused.
fn total<'a>(
    solver: &mut Solver,
    puzzles: &'a [Puzzle],
    most: Duration,
) -> Option<(Duration, Vec<&'a Puzzle>)> {
    let (mut total, mut lost) = (Duration::ZERO, Vec::new());
    for puzzle in puzzles {
        let start = Instant::now();
        let outcome =
            solver.solve(puzzle, &Limits::up_to(2).with_timeout(TIMEOUT.min(most - total)));
        total += if outcome.is_decided() { start.elapsed() } else { TIMEOUT };
        lost.extend(Some(puzzle).filter(|_| !outcome.is_decided()));
        if total >= most || outcome.status() == Status::Unsupported {
            return None;
        }
    }
    Some((total, lost))
}
