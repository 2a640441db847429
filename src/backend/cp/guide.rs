//! Where to guess.

use std::ops::Range;

use super::store::Store;
use crate::problem::Structure;

/// Before the search, the variables of each relation share the score of this many conflicts.
const HEAD_START: f32 = 10.0;
/// That of a variable in no relation. It is low, so that the search starts among the clues.
const FIRST_SCORE: f32 = 0.1;
/// The variables of a longer constraint share the blame of this many.
const MOST_BLAMED: f32 = 5.0;
const GROWTH: f32 = 1.001;
/// Scores are scaled down before they leave the range of their type.
const LARGEST_BUMP: f32 = 1e9;
const LEAST_SCORE: f32 = 1e-15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Branching {
    /// The most conflicts for each candidate, after the weighted degrees of Boussemart and others (2004).
    Conflicts,
    Fewest,
    First,
}

#[derive(Clone)]
pub(super) struct Guide {
    branching: Branching,
    /// Of each variable.
    scores: Vec<f32>,
    /// What a conflict adds to a score. It grows, so that old conflicts fade.
    bump: f32,
    /// What a score is multiplied by, for each number of candidates.
    shares: Vec<f32>,
}

impl Guide {
    pub fn new(branching: Branching, structure: &Structure) -> Guide {
        let mut scores = vec![FIRST_SCORE; structure.ranges.variable_count()];
        for relation in structure.relations.iter().filter(|_| branching == Branching::Conflicts) {
            let share = HEAD_START / relation.variables.len() as f32;
            relation.variables.iter().for_each(|&variable| scores[variable] += share);
        }
        let share = |count: u8| match branching {
            _ if count < 2 => 0.0,
            Branching::Conflicts | Branching::Fewest => 1.0 / f32::from(count),
            Branching::First => 1.0,
        };
        Guide { branching, scores, bump: 1.0, shares: (0..=u128::BITS as u8).map(share).collect() }
    }

    /// The best of these variables, unless each has one digit.
    #[inline]
    pub fn choose(&self, store: &impl Store, variables: Range<usize>) -> Option<usize> {
        let (mut best, mut highest) = (None, 0.0);
        for variable in variables {
            let score = self.scores[variable] * self.shares[store.count(variable)];
            if score > highest {
                (best, highest) = (Some(variable), score);
            }
        }
        best
    }

    /// Blames the variable that was narrowed last, and those of the constraint that failed.
    pub fn note_conflict(&mut self, store: &impl Store, guessed: usize) {
        if self.branching != Branching::Conflicts {
            return;
        }
        self.scores[guessed] += self.bump;
        let culprits = store.culprits();
        let blame = self.bump * (MOST_BLAMED / culprits.len() as f32).min(1.0);
        culprits.iter().for_each(|&variable| self.scores[variable] += blame);
        self.bump *= GROWTH;
        if self.bump > LARGEST_BUMP {
            self.scores.iter_mut().for_each(|score| *score = (*score / self.bump).max(LEAST_SCORE));
            self.bump = 1.0;
        }
    }
}
