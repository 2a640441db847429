//! `auto` beside each single backend, on every public set: `SUDOKU_DATA=DIR cargo bench --bench auto`.
//!
//! A further argument runs only the sets with that in their name. docs/performance.md has the method.

#[path = "support/data.rs"]
mod data;

use std::time::{Duration, Instant};

use sudoku_lab::{Limits, Puzzle, Recipe, Solver, Status};

const TIMEOUT: Duration = Duration::from_secs(10);
/// `auto` has stalled if it runs out of time where a single backend takes less than this.
const QUICK: Duration = Duration::from_secs(1);
/// On a set that takes `auto` longer, a rival is dropped once it cannot be twice as fast.
const LONG: Duration = Duration::from_secs(5);
const MOST_PUZZLES: usize = 5000;
/// Each of these takes seconds.
const MOST_HARD_FOR_SAT: usize = 10;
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
        "| Set | Puzzles | `auto` | Times the best single backend | Timeouts | Stalls |\n|---|--:|--:|---|--:|--:|"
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
        puzzles.truncate(if set.contains("hard_for_sat") {
            MOST_HARD_FOR_SAT
        } else {
            MOST_PUZZLES
        });
        // Rules are lowered on first use, which the first solver alone would pay for.
        puzzles.iter().for_each(|puzzle| drop(puzzle.problem()));
        let (auto, lost) = total(&mut Solver::auto(), &puzzles, Duration::MAX).unwrap();
        let solver = |name| Solver::new(Recipe::named(name).unwrap());
        let (mut best, mut least) = (None, if auto < LONG { auto } else { auto / 2 });
        for name in RIVALS {
            if let Some((time, _)) = total(&mut solver(name), &puzzles, least) {
                (best, least) = (Some(name), time);
            }
        }
        let is_quick = |puzzle: &&&Puzzle| {
            RIVALS.iter().any(|name| {
                solver(name).solve(puzzle, &Limits::up_to(2).with_timeout(QUICK)).is_decided()
            })
        };
        let (ratio, stalls) = (auto.div_duration_f64(least), lost.iter().filter(is_quick).count());
        let beside =
            best.map_or(format!("under {ratio:.0}"), |name| format!("{ratio:.1}, of `{name}`"));
        println!(
            "| {set} | {} | {auto:.2?} | {beside} | {} | {stalls} |",
            puzzles.len(),
            lost.len()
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
