//! Every kind of vector that this CPU has, against plain arrays.

use super::*;
use crate::backend::Isolator;
use crate::grid::{Digit, DigitSet, Grid};
use crate::puzzle::Puzzle;

/// The first solutions in order, and the effort that they took.
fn trace(instructions: Instructions, puzzle: &Puzzle) -> (Vec<Grid>, Vec<(&'static str, u64)>) {
    let (mut grids, mut stats, mut isolator) = (Vec::new(), Vec::new(), Isolator::default());
    let mut accept = |grid| {
        assert_eq!(crate::verify(puzzle, &grid), Ok(()));
        grids.push(grid);
        if grids.len() < 20 { Ok(()) } else { Err(Stop::LimitReached) }
    };
    let mut search = Search::new(&mut accept, &mut stats, Default::default(), &mut isolator);
    let result = Simd::on(instructions).search(&puzzle.problem(), &mut search);
    assert_eq!(result.is_ok(), grids.len() < 20);
    (grids, stats)
}

fn assert_all_take_the_same_steps(puzzle: &Puzzle) -> usize {
    let expected = trace(Instructions::Portable, puzzle);
    for instructions in Instructions::available() {
        assert_eq!(
            trace(instructions, puzzle),
            expected,
            "{instructions:?} on {}",
            puzzle.givens()
        );
    }
    expected.0.len()
}

#[test]
fn a_64_bit_cpu_of_either_family_has_vectors() {
    let has_vectors = !matches!(Simd::default().instructions, Instructions::Portable);
    assert_eq!(has_vectors, cfg!(any(target_arch = "x86_64", target_arch = "aarch64")));
}

#[test]
fn every_kind_of_vector_takes_the_same_steps() {
    let (random, shape) = (&mut fastrand::Rng::with_seed(5), crate::Shape::CLASSIC);
    let mut counts = std::collections::BTreeSet::new();
    for round in 0..300 {
        let mut givens = Grid::blank(shape);
        for _ in 0..round % 60 {
            let cell = shape.cell(random.usize(..81));
            givens.set(cell, Digit::new(random.u8(1..=9)));
            if round % 7 != 0 && crate::check_givens(&Puzzle::new(givens.clone())).is_err() {
                givens.set(cell, None);
            }
        }
        let mut marks = || shape.digits().filter(|_| random.u8(..10) > 0).collect::<DigitSet>();
        let marks: Vec<_> =
            shape.cells().filter(|_| round % 3 == 0).map(|cell| (cell, marks())).collect();
        counts
            .insert(assert_all_take_the_same_steps(&Puzzle::new(givens).with_pencil_marks(marks)));
    }
    assert!(counts.contains(&0) && counts.contains(&20) && counts.len() > 2, "{counts:?}");
}

#[test]
fn a_stalled_search_turns_to_the_cells_that_fail() {
    // Without blame, its first guesses lead into 69,000 more.
    let text = ".............4..............3...9..........9....7.6....2.6.78.....9........8....1";
    let puzzle: Puzzle = text.parse().unwrap();
    assert_all_take_the_same_steps(&puzzle);
    let (name, guesses) = trace(Instructions::Portable, &puzzle).1[0];
    assert!(name == "guesses" && (512..5000).contains(&guesses), "{guesses}");
}
