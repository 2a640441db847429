//! Shortens a learnt clause by citing one placed digit in place of the candidates that it removed.
//!
//! The clause then says less, but is much cheaper to watch. That pays, except where it would give up
//! truths that sum up several variables.

use super::literal::Literal;
use super::trail::{Reason, Trail};

/// The count of a cause that is in the clause already.
const CITED: u32 = u32::MAX;

pub(super) struct Merger {
    /// For each truth, how many literals of the clause it has made false on its own.
    effects: Vec<u32>,
    longer: Vec<Literal>,
}

impl Merger {
    pub fn new(truth_count: usize) -> Merger {
        Merger { effects: vec![0; truth_count], longer: Vec::new() }
    }

    /// For a clause of which no literal follows from the others. Its first literal stays.
    pub fn shorten(&mut self, clause: &mut Vec<Literal>, trail: &Trail) {
        let Merger { effects, longer } = self;
        let cause_of = |literal: &Literal| match trail.reasons[literal.truth()] {
            Reason::Pair(cause) => Some(cause),
            _ => None,
        };
        longer.clear();
        longer.extend(clause.drain(1..));
        longer.iter().filter_map(cause_of).for_each(|cause| effects[cause.truth()] += 1);
        for literal in longer.iter() {
            match cause_of(literal).map(|cause| (cause, effects[cause.truth()])) {
                Some((_, CITED)) => {}
                Some((cause, 2..)) => {
                    effects[cause.truth()] = CITED;
                    clause.push(cause);
                }
                _ => clause.push(*literal),
            }
        }
        longer.iter().filter_map(cause_of).for_each(|cause| effects[cause.truth()] = 0);
    }
}
