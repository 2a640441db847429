//! Turns a conflict into a short clause that has just one literal of the latest level.

use super::clauses::BEST_GLUE;
use super::formula::Formula;
use super::literal::Literal;
use super::merge::Merger;
use super::propagation::Propagation;
use super::trail::{Reason, Trail};

/// The search for a literal's causes gives up at this depth, to spare the stack.
const DEEPEST: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or follows from what is.
    Covered,
    /// It is known not to follow from the clause.
    Needed,
}

pub(super) struct Analysis {
    /// The clause that was learnt. Its first literal has the highest level, and its second the next.
    pub clause: Vec<Literal>,
    /// The literals that took part in the conflict.
    pub involved: Vec<Literal>,
    marks: Vec<Mark>,
    /// The literals that were marked while the clause was being shortened.
    visited: Vec<Literal>,
    levels: LevelSet,
    merger: Option<Merger>,
}

impl Analysis {
    pub fn new(formula: &Formula) -> Analysis {
        let truth_count = formula.truth_count();
        Analysis {
            clause: Vec::new(),
            involved: Vec::new(),
            marks: vec![Mark::None; truth_count],
            visited: Vec::new(),
            levels: LevelSet::default(),
            merger: (!formula.has_summaries).then(|| Merger::new(truth_count)),
        }
    }

    /// Learns from false literals of which some have the current level. Returns the clause's glue.
    pub fn learn(&mut self, conflict: &[Literal], propagation: &mut Propagation) -> usize {
        self.resolve(conflict, propagation);
        self.levels.fill(&self.clause, &propagation.trail);
        let mut clause = std::mem::take(&mut self.clause);
        let first = clause[0];
        clause.retain(|&literal| literal == first || !self.follows(literal, 0, propagation));
        self.clause = clause;
        if let Some(merger) = &mut self.merger {
            merger.shorten(&mut self.clause, &propagation.trail);
        }
        for literal in self.visited.drain(..).chain(self.involved.iter().copied()) {
            self.marks[literal.truth()] = Mark::None;
        }
        let trail = &propagation.trail;
        let places = 1..self.clause.len();
        if let Some(latest) = places.max_by_key(|&place| trail.level_of(self.clause[place])) {
            self.clause.swap(1, latest);
        }
        self.levels.fill(&self.clause, trail)
    }

    /// Replaces literals of the current level by their causes, the latest first, until one is left.
    fn resolve(&mut self, conflict: &[Literal], propagation: &mut Propagation) {
        self.involved.clear();
        self.clause.clear();
        self.clause.push(Literal::FALSE);
        let mut unresolved = self.include(conflict, &propagation.trail);
        for position in (0..propagation.trail.literals.len()).rev() {
            let literal = propagation.trail.literals[position];
            propagation.work += 2;
            if self.marks[literal.truth()] == Mark::None {
                continue;
            }
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !literal;
                return;
            }
            propagation.explain(literal);
            self.reward(propagation.trail.reasons[literal.truth()], propagation);
            let causes =
                propagation.causes(literal.truth()).expect("a guess is first in its level");
            unresolved += self.include(causes, &propagation.trail);
            propagation.work += 20 + 6 * causes.len() as u64;
        }
    }

    /// Marks these false literals, and counts the new ones of the current level.
    #[inline]
    fn include(&mut self, literals: &[Literal], trail: &Trail) -> usize {
        let mut current = 0;
        for &literal in literals {
            if self.marks[literal.truth()] == Mark::None && trail.level_of(literal) > 0 {
                self.marks[literal.truth()] = Mark::Covered;
                self.involved.push(literal);
                match trail.level_of(literal) == trail.level() {
                    true => current += 1,
                    false => self.clause.push(literal),
                }
            }
        }
        current
    }

    /// Keeps a learnt clause for longer, since it has been of use.
    pub fn reward(&mut self, reason: Reason, propagation: &mut Propagation) {
        let Propagation { clauses, trail, .. } = propagation;
        if let Reason::Clause(address) = reason
            && clauses.glue(address) > BEST_GLUE
        {
            clauses.mark_used(address, self.levels.fill(clauses.literals(address), trail));
        }
    }

    /// Whether the other literals of the clause, by being false, make this one false.
    fn follows(&mut self, literal: Literal, depth: usize, propagation: &mut Propagation) -> bool {
        if depth > DEEPEST || !self.levels.contains(propagation.trail.level_of(literal)) {
            return false;
        }
        propagation.explain(!literal);
        let Some(count) = propagation.causes(literal.truth()).map(<[_]>::len) else { return false };
        propagation.work += 20;
        let mut next = 0;
        while next < count {
            let causes = &propagation.causes(literal.truth()).unwrap_or_default()[next..];
            let is_open = |cause: &Literal| {
                self.marks[cause.truth()] != Mark::Covered && propagation.trail.level_of(*cause) > 0
            };
            let Some(skipped) = causes.iter().position(is_open) else { break };
            let cause = causes[skipped];
            next += skipped + 1;
            propagation.work += 10 + 3 * skipped as u64;
            if self.marks[cause.truth()] == Mark::Needed {
                return false;
            }
            let follows = self.follows(cause, depth + 1, propagation);
            self.marks[cause.truth()] = if follows { Mark::Covered } else { Mark::Needed };
            self.visited.push(cause);
            if !follows {
                return false;
            }
        }
        true
    }
}

/// A set of levels that is emptied in one step.
#[derive(Default)]
struct LevelSet {
    stamps: Vec<u64>,
    stamp: u64,
}

impl LevelSet {
    /// Becomes the levels of these literals, and counts them.
    fn fill(&mut self, literals: &[Literal], trail: &Trail) -> usize {
        self.stamps.resize(self.stamps.len().max(trail.level() + 1), 0);
        self.stamp += 1;
        let mut count = 0;
        for &literal in literals {
            let stamp = std::mem::replace(&mut self.stamps[trail.level_of(literal)], self.stamp);
            count += usize::from(stamp != self.stamp);
        }
        count
    }

    fn contains(&self, level: usize) -> bool {
        self.stamps[level] == self.stamp
    }
}
