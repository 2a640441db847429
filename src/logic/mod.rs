//! Deduction without guessing, the easiest step first, and the rating that follows from it.
//!
//! ```
//! use sudoku_lab::Puzzle;
//! use sudoku_lab::logic::{Deduction, Difficulty};
//!
//! let puzzle: Puzzle = "1.....2..3.....4".parse()?;
//! let hint = Deduction::new(&puzzle).next().unwrap();
//! assert_eq!(hint.to_string(), "hidden-single: box 1 has only one place for 2, so r1c2 is 2.");
//! let grade = Deduction::new(&puzzle).grade().unwrap();
//! assert_eq!(grade.rating.difficulty(), Difficulty::Easy);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod chains;
mod fish;
mod forcing;
mod geometry;
mod locked;
mod relations;
mod singles;
mod skyscraper;
mod step;
mod subsets;
mod technique;
mod uniqueness;
mod wings;

use std::fmt;
use std::time::Duration;

use board::Board;
use chains::Links;
pub use step::Step;
pub use technique::{Difficulty, Rating, Technique};

use crate::deadline::Deadline;
use crate::grid::{Cell, DigitSet, Grid};
use crate::outcome::Limits;
use crate::problem::Problem;
use crate::puzzle::Puzzle;

/// Sudoku Explainer has finished few puzzles below this that no technique here can.
const BEYOND_EVERY_TECHNIQUE: Rating = Rating(95);

/// The steps that solve a puzzle, as an iterator. Once that has ended, [`progress`](Self::progress)
/// says why.
pub struct Deduction {
    board: Board,
    is_unique: bool,
    ceiling: Rating,
}

/// How far a [`Deduction`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Every cell is filled.
    Solved,
    /// Some cell has no candidate, or some digit no place: there is no solution.
    Contradiction,
    /// The timeout has passed.
    OutOfTime,
    /// Cells are open. If the steps have ended, no technique applies.
    Open,
    /// The cancel token has ended the steps.
    Cancelled,
}

/// How hard a puzzle is: as hard as its hardest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// That step's rating; 0 for a full grid.
    pub rating: Rating,
    /// Its technique; `None` for a full grid, and if deduction got stuck.
    pub technique: Option<Technique>,
    /// If not, deduction got stuck, and the rating is only a lower bound.
    pub is_complete: bool,
}

impl Deduction {
    /// The deduction that is sound whatever the number of solutions.
    pub fn new(puzzle: &Puzzle) -> Deduction {
        let mut deduction = Deduction::of_problem(puzzle.problem());
        deduction.board.alphabet = puzzle.alphabet().cloned();
        deduction
    }

    pub(crate) fn of_problem(problem: Problem) -> Deduction {
        Deduction { board: Board::new(problem), is_unique: false, ceiling: Rating(u8::MAX) }
    }

    /// Adds unique rectangles and BUG. They can remove a true digit, unless the caller knows that
    /// the puzzle has exactly one solution.
    #[must_use]
    pub fn knowing_uniqueness(self) -> Deduction {
        Deduction { is_unique: true, ..self }
    }

    /// Ends the steps after this long from now.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Deduction {
        let deadline = Deadline { moment: Deadline::after(timeout).moment, ..self.board.deadline };
        self.until(deadline)
    }

    /// Ends the steps once the timeout of these limits has passed from now, or their token is cancelled.
    #[must_use]
    pub fn with_limits(self, limits: &Limits) -> Deduction {
        self.until(limits.deadline())
    }

    pub(crate) fn until(mut self, deadline: Deadline) -> Deduction {
        self.board.deadline = deadline;
        self
    }

    /// Takes no step that is harder than this.
    pub(crate) fn up_to(self, ceiling: Rating) -> Deduction {
        Deduction { ceiling, ..self }
    }

    /// The digits so far. They have not been verified.
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    /// The blank cells and their candidates, in reading order.
    pub fn candidates(&self) -> impl Iterator<Item = (Cell, DigitSet)> {
        let cells = self.grid().shape().cells().zip(self.board.candidates.iter().copied());
        cells.filter(|it| self.grid().get(it.0).is_none())
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        match &self.board {
            board if board.has_contradiction() => Progress::Contradiction,
            board if !board.grid.values().contains(&0) => Progress::Solved,
            board if board.deadline.is_cancelled() => Progress::Cancelled,
            board if board.is_late() => Progress::OutOfTime,
            _ => Progress::Open,
        }
    }

    /// Takes every remaining step, and grades those; `None` after a contradiction or a timeout.
    pub fn grade(&mut self) -> Option<Grade> {
        self.grade_each(|_| {})
    }

    /// Like [`grade`](Self::grade), and hands each step to `visit`.
    pub fn grade_each(&mut self, mut visit: impl FnMut(Step)) -> Option<Grade> {
        let (mut rating, mut technique) = (Rating(0), None);
        for step in self.by_ref() {
            if step.rating > rating {
                (rating, technique) = (step.rating, Some(step.technique));
            }
            visit(step);
        }
        match self.progress() {
            Progress::Solved => Some(Grade { rating, technique, is_complete: true }),
            Progress::Open => Some(Grade {
                rating: rating.max(BEYOND_EVERY_TECHNIQUE),
                technique: None,
                is_complete: false,
            }),
            _ => None,
        }
    }

    fn look_for(&self, technique: Technique) -> Option<Step> {
        use Technique::*;
        let board = &self.board;
        match technique {
            HiddenSingle => singles::hidden(board),
            NakedSingle => singles::naked(board),
            DirectPointing | DirectClaiming | Pointing | Claiming => locked::find(board, technique),
            AllowedPair | SumCombination => relations::find(board, technique),
            NakedPair => subsets::naked(board, technique, 2),
            NakedTriple => subsets::naked(board, technique, 3),
            NakedQuad => subsets::naked(board, technique, 4),
            HiddenPair | DirectHiddenPair => subsets::hidden(board, technique, 2),
            HiddenTriple | DirectHiddenTriple => subsets::hidden(board, technique, 3),
            HiddenQuad => subsets::hidden(board, technique, 4),
            XWing => fish::find(board, technique, 2),
            Swordfish => fish::find(board, technique, 3),
            Jellyfish => fish::find(board, technique, 4),
            XyWing | XyzWing => wings::pivoted(board, technique),
            WWing => wings::w_wing(board),
            UniqueRectangle | Bug if !self.is_unique => None,
            UniqueRectangle => uniqueness::rectangle(board),
            Bug => uniqueness::bug(board),
            Skyscraper => skyscraper::find(board),
            XChain => chains::find(board, Links::OneDigit),
            XyChain => chains::find(board, Links::LoopOfPairs),
            AlternatingChain => chains::find(board, Links::Any),
            Nishio | ForcingChain | DynamicForcingChain => forcing::find(board, technique),
        }
    }
}

impl Iterator for Deduction {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.progress() != Progress::Open {
            return None;
        }
        let mut best: Option<Step> = None;
        for &technique in self.board.deadline.cut_short(1, Technique::ALL) {
            // A pattern with a name of its own is taken before a chain that is as hard.
            let is_named = matches!(technique, Technique::Skyscraper | Technique::WWing);
            let bound =
                best.as_ref().map_or(self.ceiling, |it| Rating(it.rating.0 - u8::from(!is_named)));
            if technique.least_rating() <= bound {
                best = self.look_for(technique).filter(|step| step.rating <= bound).or(best);
            }
        }
        // A search that was cut short may have missed an easier step.
        let step = best.filter(|_| !self.board.is_late())?;
        self.board.apply(&step);
        Some(step)
    }
}

impl fmt::Debug for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deduction").field("grid", self.grid()).finish_non_exhaustive()
    }
}
