//! Finds each board once, however many values of the helpers fit it.

use super::encode::Vocabulary;
use super::literal::Literal;
use super::solver::Solver;
use crate::backend::Search;
use crate::grid::{Grid, Shape};
use crate::outcome::Stop;

/// So many boards are ruled out by a clause each, which leaves the search free to go anywhere.
const BOARDS_WITH_CLAUSES: usize = 4;

pub(super) fn boards(
    shape: Shape,
    vocabulary: &Vocabulary,
    solver: &mut Solver,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    for _ in 0..BOARDS_WITH_CLAUSES {
        if !solver.solve(&[], search)? {
            return Ok(());
        }
        let board = hand_over(shape, vocabulary, solver, search)?;
        solver.forbid(&board);
    }
    walk(shape, vocabulary, solver, search)
}

/// Goes through the other boards depth first, so that memory does not grow with their number.
fn walk(
    shape: Shape,
    vocabulary: &Vocabulary,
    solver: &mut Solver,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    // What is assumed of the cells, and the places of the assumptions whose opposite is still to come.
    let (mut path, mut forks) = (Vec::new(), Vec::new());
    loop {
        if solver.solve(&path, search)? {
            let board = hand_over(shape, vocabulary, solver, search)?;
            solver.undo_to(path.len());
            for literal in board {
                if !solver.propagation.trail.is_true(literal) {
                    forks.push(path.len());
                    path.push(literal);
                    solver.propagation.trail.guess(literal);
                    let conflict = solver.propagation.run(search)?;
                    assert!(conflict.is_none(), "a part of a solution led to a conflict");
                }
            }
        }
        let Some(fork) = forks.pop() else { return Ok(()) };
        solver.undo_to(fork);
        path.truncate(fork + 1);
        path[fork] = !path[fork];
    }
}

/// Reports the board on the trail, and returns the literal that fills each cell.
fn hand_over(
    shape: Shape,
    vocabulary: &Vocabulary,
    solver: &Solver,
    search: &mut Search<'_>,
) -> Result<Vec<Literal>, Stop> {
    let trail = &solver.propagation.trail;
    let filling = |cell| vocabulary.choices(cell).find(|&(_, literal)| trail.is_true(literal));
    let (digits, board): (Vec<_>, Vec<_>) = (0..shape.cell_count()).filter_map(filling).unzip();
    search.spend(40 * board.len() as u64)?;
    search.found(Grid::from_digits(shape, digits.into_iter().map(Some)))?;
    Ok(board)
}
