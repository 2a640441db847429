//! A sum as paths through its running totals: a layer of edges for each term.

use crate::deadline::Deadline;
use crate::grid::{Digit, DigitSet};
use crate::problem::Sum;

/// Only the totals that lie on some path from 0 to the sum.
pub(super) struct Totals {
    /// The running totals before each term and after the last, ascending. All are empty if there is no path.
    pub totals: Vec<Vec<i64>>,
}

/// A digit that leads from one total to the next, both as places in their layers.
pub(super) struct Edge {
    pub from: usize,
    pub digit: Digit,
    pub to: usize,
}

impl Totals {
    /// `None` if the deadline passes first.
    pub fn of(sum: &Sum, digits: &[DigitSet], deadline: Deadline) -> Option<Totals> {
        // The totals that a term leads to from these, forwards or backwards.
        let beyond = |totals: &[i64], term: usize, direction: i64| {
            let mut reached = Vec::new();
            for digit in deadline.cut_short(8, digits[term].iter()) {
                let step = direction * i64::from(digit.get()) * sum.factors[term];
                reached.extend(totals.iter().map(|total| total + step));
                // These are two ascending runs, which the stable sort merges in one pass.
                reached.sort();
                reached.dedup();
            }
            (!deadline.is_past()).then_some(reached)
        };
        let mut wanted = vec![vec![sum.total]];
        for term in (0..digits.len()).rev() {
            wanted.push(beyond(&wanted[wanted.len() - 1], term, -1)?);
        }
        wanted.reverse();
        let mut totals = vec![Vec::from_iter(wanted[0].contains(&0).then_some(0))];
        for term in 0..digits.len() {
            let mut reached = beyond(&totals[term], term, 1)?;
            reached.retain(|total| wanted[term + 1].binary_search(total).is_ok());
            totals.push(reached);
        }
        Some(Totals { totals })
    }

    /// Where a digit leads from the total at this place, if it stays on a path.
    pub fn step(&self, sum: &Sum, term: usize, from: usize, digit: Digit) -> Option<usize> {
        let total = self.totals[term][from] + i64::from(digit.get()) * sum.factors[term];
        self.totals[term + 1].binary_search(&total).ok()
    }

    pub fn edges(&self, sum: &Sum, term: usize, digits: DigitSet) -> Vec<Edge> {
        let starts = (0..self.totals[term].len())
            .flat_map(|from| digits.iter().map(move |digit| (from, digit)));
        starts
            .filter_map(|(from, digit)| {
                Some(Edge { from, digit, to: self.step(sum, term, from, digit)? })
            })
            .collect()
    }

    /// A bound on the totals in a layer, without building any.
    pub fn widest(sum: &Sum) -> u64 {
        sum.factors.iter().fold(1u64, |width, factor| {
            width.saturating_add(factor.unsigned_abs().saturating_mul(sum.digit_count as u64 - 1))
        })
    }
}
