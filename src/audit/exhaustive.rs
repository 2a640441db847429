//! On the smallest board, both sets of grids are listed and compared.

use std::collections::HashSet;

use super::{Verdict, judge, out_of_time};
use crate::backend::{Descriptor, Isolator, Search, catch_panic};
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::key::Settings;
use crate::model::{Assignment, Model};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::verify::check_givens;
use crate::witness::verify;

pub(super) fn audit(model: &Model, puzzle: &Puzzle, deadline: Deadline) -> Verdict {
    let mut backend = Descriptor::default_for(model.kind()).instance(&Settings::default());
    let (mut found, mut wrong) = (HashSet::new(), None);
    let mut accept = |grid: Grid| {
        if verify(puzzle, &grid).is_err() {
            wrong = Some(Assignment::from(&grid));
            return Err(Stop::LimitReached);
        }
        found.insert(grid);
        Ok(())
    };
    let (mut stats, mut isolator) = (Vec::new(), Isolator::default());
    let mut search = Search::new(&mut accept, &mut stats, deadline, &mut isolator);
    search.is_audit = true;
    let result = catch_panic(|| backend.search(model, &mut search)).map_err(Stop::Failed).flatten();
    if let Some(verdict) =
        search.no_grid.take().or(wrong).and_then(|assignment| judge(assignment, puzzle))
    {
        return verdict;
    }
    match result {
        Ok(()) => {
            let lost = first_lost(puzzle, &mut puzzle.givens().clone(), &found);
            lost.map_or(Verdict::Equivalent { grids: Some(found.len() as u64) }, Verdict::TooStrong)
        }
        Err(Stop::OutOfTime) => out_of_time(),
        Err(other) => Verdict::Undecided(other.to_string()),
    }
}

/// The first way to finish the grid that is not among `found`. It knows only each rule's own check.
fn first_lost(puzzle: &Puzzle, grid: &mut Grid, found: &HashSet<Grid>) -> Option<Grid> {
    if check_givens(&puzzle.with_givens(grid.clone())).is_err() {
        return None;
    }
    let Some(cell) = puzzle.shape().cells().find(|&cell| grid.get(cell).is_none()) else {
        return (!found.contains(grid) && verify(puzzle, grid).is_ok()).then(|| grid.clone());
    };
    let lost = puzzle.shape().digits().find_map(|digit| {
        grid.set(cell, Some(digit));
        first_lost(puzzle, grid, found)
    });
    grid.set(cell, None);
    lost
}
