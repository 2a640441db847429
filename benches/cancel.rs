//! How long work outlives a cancel: `cargo bench --bench cancel`.

#[path = "../tests/support/boards.rs"]
mod boards;

use std::thread;
use std::time::{Duration, Instant};

use sudoku_lab::audit::Audit;
use sudoku_lab::generate::{Generator, Order};
use sudoku_lab::logic::Deduction;
use sudoku_lab::prove::Certificate;
use sudoku_lab::report::Report;
use sudoku_lab::{CancelToken, Limits, Puzzle, Recipe, Shape, Solver, rules};

/// When the token is cancelled, in milliseconds from the start. These meet different phases of the work.
const MOMENTS: [u64; 4] = [5, 60, 250, 900];
const SIDES: [usize; 3] = [25, 49, 100];

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    println!("| Work | 25×25 | 49×49 | 100×100 |\n|---|--:|--:|--:|");
    let row = |name: &str, work: &(dyn Fn(&Puzzle, &Limits) + Sync)| {
        if wanted.as_ref().is_none_or(|wanted| name.contains(wanted)) {
            let delays = SIDES.map(|side| format!("{} ms", longest_delay(side, work).as_millis()));
            println!("| {name} | {} |", delays.join(" | "));
        }
    };
    let solving = |name: &str| {
        row(name, &|puzzle, limits| _ = Solver::new(name.parse().unwrap()).solve(puzzle, limits))
    };
    let searches = ["dlx", "sat-reduced", "sat-reduced:engine=batsat", "color", "color-sat"];
    searches.into_iter().for_each(solving);
    ["backtrack", "cp", "cp-learning", "walk", "anneal", "tabu", "genetic", "logic"]
        .into_iter()
        .for_each(solving);
    row("auto", &|puzzle, limits| _ = Solver::auto().solve(puzzle, limits));
    row("encoding `sat-log`", &|puzzle, limits| {
        _ = Recipe::named("sat-log").unwrap().options().encode_within(puzzle.problem(), limits)
    });
    row("deduction", &|puzzle, limits| _ = Deduction::new(puzzle).with_limits(limits).grade());
    row("analysis", &|puzzle, limits| _ = Report::analyze(&mut Solver::auto(), puzzle, limits));
    row("audit", &|puzzle, limits| {
        _ = Audit::run(&"sat-minimal".parse().unwrap(), puzzle.rules(), limits)
    });
    row("proof", &|puzzle, limits| {
        let certificate = Certificate::under(puzzle, None, limits).unwrap();
        _ = certificate.map(|certificate| certificate.write_proof(None, std::io::sink()));
    });
    row("generating", &|puzzle, limits| {
        let mut generator = Generator::new(Order::new(puzzle.rules().clone()), 1).unwrap();
        generator.set_limits(limits);
        generator.for_each(drop);
    });
    // They leave threads running, which would delay whatever came after them.
    ["ilp-reduced", "lp-reduced"].into_iter().for_each(solving);
}

/// On a sparse board, a hard one and a variant. Work that has ended before the cancel has no delay.
fn longest_delay(side: usize, work: &(dyn Fn(&Puzzle, &Limits) + Sync)) -> Duration {
    let board = |percent_given| {
        Puzzle::new(boards::pattern(Shape::with_side(side).unwrap(), percent_given, 1))
    };
    let puzzles =
        [board(10), board(45), board(0).with_rule(rules::named("non-consecutive").unwrap())];
    let delay = |puzzle: &Puzzle, moment: u64| {
        let token = CancelToken::new();
        thread::scope(|scope| {
            let worker = scope.spawn(|| {
                work(puzzle, &Limits::all().with_cancel(&token));
                Instant::now()
            });
            thread::sleep(Duration::from_millis(moment));
            let cancelled = Instant::now();
            token.cancel();
            worker.join().unwrap().saturating_duration_since(cancelled)
        })
    };
    let delays = puzzles.iter().flat_map(|puzzle| MOMENTS.map(|moment| delay(puzzle, moment)));
    delays.max().unwrap_or_default()
}
