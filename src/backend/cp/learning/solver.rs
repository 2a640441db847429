//! The search: guess, propagate, and learn from each conflict.

use super::analysis::Analysis;
use super::formula::Formula;
use super::literal::Literal;
use super::order::Order;
use super::propagation::Propagation;
use super::schedule::Schedule;
use super::trail::{Conflict, Reason};
use crate::backend::Search;
use crate::outcome::Stop;

pub(super) struct Solver {
    pub propagation: Propagation,
    order: Order,
    analysis: Analysis,
    schedule: Schedule,
    /// The most literals that learnt clauses may take.
    room: usize,
    /// Whether there is no solution, whatever is assumed.
    is_refuted: bool,
    conflict: Vec<Literal>,
    pub guesses: u64,
    pub conflicts: u64,
}

impl Solver {
    /// `None` if the formula plainly has no solution.
    pub fn new(
        formula: Formula,
        room: usize,
        search: &mut Search<'_>,
    ) -> Result<Option<Solver>, Stop> {
        let (order, analysis) = (Order::new(formula.is_telling.clone()), Analysis::new(&formula));
        Ok(Propagation::new(formula, search)?.map(|propagation| Solver {
            propagation,
            order,
            analysis,
            schedule: Schedule::default(),
            room,
            is_refuted: false,
            conflict: Vec::new(),
            guesses: 0,
            conflicts: 0,
        }))
    }

    /// Looks for a solution in which these literals hold, and leaves it on the trail. They are its
    /// first guesses, so any guesses that are in force must agree with them.
    pub fn solve(&mut self, assumed: &[Literal], search: &mut Search<'_>) -> Result<bool, Stop> {
        while !self.is_refuted {
            if let Some(conflict) = self.propagation.run(search)? {
                self.learn_from(conflict);
                continue;
            }
            self.keep_house(assumed.len());
            let Propagation { trail, work, .. } = &mut self.propagation;
            let guess = match assumed.get(trail.level()) {
                Some(&literal) if trail.is_false(literal) => break,
                Some(&literal) => literal,
                None => {
                    let Some(literal) = self.order.best(trail, work) else { return Ok(true) };
                    self.guesses += 1;
                    literal
                }
            };
            trail.guess(guess);
        }
        Ok(false)
    }

    /// Rules out for good that all of these literals hold.
    pub fn forbid(&mut self, literals: &[Literal]) {
        self.undo_to(0);
        let Propagation { trail, clauses, .. } = &mut self.propagation;
        let open = literals.iter().filter(|&&literal| !trail.is_true(literal));
        match Vec::from_iter(open.map(|&literal| !literal))[..] {
            [] => self.is_refuted = true,
            [only] => trail.assign(only, Reason::None),
            ref several => _ = clauses.add(several, 0),
        }
    }

    pub fn undo_to(&mut self, level: usize) {
        let trail = &self.propagation.trail;
        let undone = &trail.literals[trail.length_at(level)..];
        self.order.release(undone);
        self.propagation.undo_to(level);
    }

    fn learn_from(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        self.propagation.explain_conflict(conflict, &mut self.conflict);
        self.analysis.reward(conflict.reason, &mut self.propagation);
        // A reasoner may see late what was already so at an earlier level.
        let levels = self.conflict.iter().map(|&literal| self.propagation.trail.level_of(literal));
        let level = levels.max().unwrap_or(0);
        self.undo_to(level);
        if level == 0 {
            self.is_refuted = true;
            return;
        }
        let glue = self.analysis.learn(&self.conflict, &mut self.propagation);
        self.schedule.note_conflict();
        self.order.bump(&self.analysis.involved);
        self.propagation.work += 200 + 20 * self.analysis.involved.len() as u64;
        let second = self.analysis.clause.get(1);
        self.undo_to(second.map_or(0, |&literal| self.propagation.trail.level_of(literal)));
        let clause = &self.analysis.clause;
        let reason = match clause.len() {
            1 => Reason::None,
            _ => Reason::Clause(self.propagation.clauses.add(clause, glue)),
        };
        self.propagation.trail.assign(clause[0], reason);
    }

    /// Restarts, or clears out clauses, if it is time to.
    fn keep_house(&mut self, assumed: usize) {
        if self.schedule.take_clear_out() || self.propagation.clauses.learnt_size() > self.room {
            self.undo_to(0);
            let Propagation { trail, clauses, work, .. } = &mut self.propagation;
            clauses.clear_out(trail, self.room / 2, work);
        } else if self.schedule.take_restart() {
            let Propagation { trail, work, .. } = &mut self.propagation;
            let Some(best) = self.order.best(trail, work) else { return };
            // The guesses that would only be made again may as well stay.
            let is_kept = |level: &usize| {
                self.order.is_more_active(trail.literals[trail.length_at(*level)], best)
            };
            let kept = assumed + (assumed..trail.level()).take_while(is_kept).count();
            self.undo_to(kept);
        }
    }
}
