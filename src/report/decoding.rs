//! An outside solver's answer as reports.

use super::search::reason;
use super::{Message, Report};
use crate::decode::Decoded;
use crate::outcome::{Limits, Status};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

pub(super) const CLAIM: &str = "the solver says that there is no solution";

impl<'a> Report<'a> {
    /// A report for each entry that [`Decoder::decode_all`](crate::decode::Decoder::decode_all) gave for
    /// this puzzle. A claim that there is no solution is checked by a search within these limits.
    pub fn decode(puzzle: &'a Puzzle, answer: Vec<Decoded>, limits: &Limits) -> Vec<Report<'a>> {
        let report = |status| Report::new(status, Some(puzzle));
        let status = if answer.len() > 1 { Status::Multiple } else { Status::Solved };
        let judge = |decoded| match decoded {
            Decoded::Solved(grid) => Report { solution: Some(grid), ..report(status) },
            Decoded::ClaimedUnsolvable => confirm_unsolvable(puzzle, limits),
            Decoded::Undecided(cause) => report(Status::Unknown).with_message(cause),
            Decoded::Wrong(cause) => report(Status::Error).with_message(cause),
        };
        answer.into_iter().map(judge).collect()
    }
}

/// A grid can be verified, but "no solution" can only be searched for again.
fn confirm_unsolvable<'a>(puzzle: &'a Puzzle, limits: &Limits) -> Report<'a> {
    let outcome = Solver::auto().solve(puzzle, &limits.for_solutions(1));
    let report = |status| Report::new(status, Some(puzzle));
    match &outcome.solution {
        Some(grid) => report(Status::Error).with_message(format!(
            "{CLAIM}, but the puzzle has one: {}; is the answer for another file, or were constraints added?",
            puzzle.spell(grid)
        )),
        None if outcome.is_complete() => Report { message: reason(&outcome), ..report(Status::Unsolvable) },
        None => {
            let start = Message::from(format!("{CLAIM}, which could not be confirmed: "));
            report(Status::Unknown).with_message(start.and_stop(outcome.setback()))
        }
    }
}
