//! The literals that hold, in the order in which they came to, and why.

use super::literal::Literal;

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was guessed, or it holds in every solution.
    None,
    /// It shares a clause of two with this false literal.
    Pair(Literal),
    /// The rest of the clause at this address is false.
    Clause(u32),
    /// A reasoner drew it. The note is the reasoner's own, and reminds it how.
    Unexplained { reasoner: u32, note: u32 },
    /// A reasoner drew it, and has since said why.
    Explained,
}

/// A literal that is false, although this reason demands it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    pub literal: Literal,
    pub reason: Reason,
}

pub(super) struct Trail {
    /// For each literal, whether it holds, if that is known.
    values: Vec<Option<bool>>,
    /// These three are for each truth, and mean something only while it has a value.
    levels: Vec<u32>,
    positions: Vec<u32>,
    pub reasons: Vec<Reason>,
    pub literals: Vec<Literal>,
    /// The position of each guess. The *level* of a literal counts the guesses up to it.
    guesses: Vec<usize>,
}

impl Trail {
    pub fn new(truth_count: usize) -> Trail {
        let mut trail = Trail {
            values: vec![None; 2 * truth_count],
            levels: vec![0; truth_count],
            positions: vec![0; truth_count],
            reasons: vec![Reason::None; truth_count],
            literals: Vec::with_capacity(truth_count),
            guesses: Vec::new(),
        };
        trail.assign(Literal::TRUE, Reason::None);
        trail
    }

    #[inline]
    pub fn value(&self, literal: Literal) -> Option<bool> {
        self.values[literal.index()]
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.value(literal) == Some(true)
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.value(literal) == Some(false)
    }

    /// The value that a literal had when the trail was this long.
    #[inline]
    pub fn value_before(&self, literal: Literal, length: usize) -> Option<bool> {
        self.value(literal).filter(|_| self.position_of(literal) < length)
    }

    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> usize {
        self.levels[literal.truth()] as usize
    }

    #[inline]
    pub fn position_of(&self, literal: Literal) -> usize {
        self.positions[literal.truth()] as usize
    }

    /// How many literals have this level or a lower one.
    pub fn length_at(&self, level: usize) -> usize {
        self.guesses.get(level).copied().unwrap_or(self.literals.len())
    }

    /// Makes an open literal true.
    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = Some(true);
        self.values[(!literal).index()] = Some(false);
        self.levels[literal.truth()] = self.guesses.len() as u32;
        self.positions[literal.truth()] = self.literals.len() as u32;
        self.reasons[literal.truth()] = reason;
        self.literals.push(literal);
    }

    #[inline]
    pub fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        match self.value(literal) {
            None => self.assign(literal, reason),
            Some(true) => {}
            Some(false) => return Err(Conflict { literal, reason }),
        }
        Ok(())
    }

    /// Opens a level with a literal that is not false. If it holds already, the level stays empty.
    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        if !self.is_true(literal) {
            self.assign(literal, Reason::None);
        }
    }

    pub fn undo_to(&mut self, level: usize) {
        for literal in self.literals.drain(self.length_at(level)..) {
            self.values[literal.index()] = None;
            self.values[(!literal).index()] = None;
        }
        self.guesses.truncate(level);
    }
}
