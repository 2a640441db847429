//! Draws the consequences of the trail, the cheapest first, and says why each literal holds.

use std::collections::VecDeque;

use super::clauses::Clauses;
use super::formula::Formula;
use super::literal::Literal;
use super::reasoners::{Inference, Past, Reasoner};
use super::trail::{Conflict, Reason, Trail};
use crate::backend::Search;
use crate::lists::Lists;
use crate::outcome::Stop;

/// A long propagation reports its work whenever it has done this much.
const WORK_BETWEEN_REPORTS: u64 = 20_000;

pub(super) struct Propagation {
    pub trail: Trail,
    pub clauses: Clauses,
    /// The work that the search has not been told of yet.
    pub work: u64,
    /// For each literal, those that it implies by a given clause of two.
    implied: Lists<Literal>,
    groups: Lists<Literal>,
    groups_of_literal: Lists<u32>,
    reasoners: Vec<Box<dyn Reasoner>>,
    reasoners_of_literal: Lists<u32>,
    /// Those that must hear of what is undone.
    remembering: Vec<usize>,
    /// The reasoners that have news, and which those are.
    stirred: VecDeque<u32>,
    is_stirred: Vec<bool>,
    /// For each truth whose reason is [`Reason::Explained`], the false literals that force it.
    explanations: Vec<Vec<Literal>>,
    /// How much of the trail the groups and the clauses of two have seen, and how much the rest has.
    seen_by_groups: usize,
    seen_by_clauses: usize,
}

impl Propagation {
    /// `None` if the clauses of fewer than two literals contradict each other.
    pub fn new(formula: Formula, search: &mut Search<'_>) -> Result<Option<Propagation>, Stop> {
        let truth_count = formula.truth_count();
        let Formula { clauses: given, groups, reasoners, .. } = formula;
        let (mut trail, mut clauses) = (Trail::new(truth_count), Clauses::new(truth_count));
        let mut pairs = Vec::new();
        for clause in given.iter() {
            search.spend(if clause.len() > 2 { 80 } else { 25 })?;
            match *clause {
                [] => return Ok(None),
                [only] if trail.imply(only, Reason::None).is_err() => return Ok(None),
                [_] => {}
                [one, other] => pairs.extend([(!one, other), (!other, one)]),
                _ => _ = clauses.add(clause, 0),
            }
        }
        let pairs = pairs.iter().map(|&(cause, effect)| (cause.index(), effect));
        let mut triggers = Lists::default();
        reasoners.iter().for_each(|reasoner| triggers.push(reasoner.triggers()));
        search.spend(
            (40 * truth_count + 8 * (groups.entry_count() + triggers.entry_count())) as u64,
        )?;
        Ok(Some(Propagation {
            trail,
            clauses,
            work: 0,
            implied: Lists::grouped(2 * truth_count, pairs),
            groups_of_literal: lists_of_literal(&groups, truth_count),
            groups,
            reasoners_of_literal: lists_of_literal(&triggers, truth_count),
            remembering: (0..reasoners.len()).filter(|&own| reasoners[own].remembers()).collect(),
            stirred: (0..reasoners.len() as u32).collect(),
            is_stirred: vec![true; reasoners.len()],
            explanations: vec![Vec::new(); if reasoners.is_empty() { 0 } else { truth_count }],
            reasoners,
            seen_by_groups: 0,
            seen_by_clauses: 0,
        }))
    }

    /// Goes on until nothing more follows, or there is a conflict.
    pub fn run(&mut self, search: &mut Search<'_>) -> Result<Option<Conflict>, Stop> {
        loop {
            let result = self.run_briefly();
            search.spend(std::mem::take(&mut self.work))?;
            match result {
                Ok(false) => {}
                Ok(true) => return Ok(None),
                Err(conflict) => return Ok(Some(conflict)),
            }
        }
    }

    /// Says whether it has finished.
    fn run_briefly(&mut self) -> Result<bool, Conflict> {
        while self.work < WORK_BETWEEN_REPORTS {
            if let Some(&literal) = self.trail.literals.get(self.seen_by_groups) {
                self.seen_by_groups += 1;
                self.follow_groups(literal)?;
            } else if let Some(&literal) = self.trail.literals.get(self.seen_by_clauses) {
                self.seen_by_clauses += 1;
                self.clauses.propagate(!literal, &mut self.trail, &mut self.work)?;
                self.stir(literal);
            } else if let Some(reasoner) = self.stirred.pop_front() {
                self.is_stirred[reasoner as usize] = false;
                let mut inference = Inference::new(&mut self.trail, reasoner, &mut self.work);
                self.reasoners[reasoner as usize].propagate(&mut inference)?;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn follow_groups(&mut self, literal: Literal) -> Result<(), Conflict> {
        let (reason, implied) = (Reason::Pair(!literal), self.implied.get(literal.index()));
        self.work += 25 + 3 * implied.len() as u64;
        for &effect in implied {
            self.trail.imply(effect, reason)?;
        }
        for &group in self.groups_of_literal.get(literal.index()) {
            let rivals = self.groups.get(group as usize);
            self.work += 10 + 3 * rivals.len() as u64;
            for &rival in rivals.iter().filter(|&&rival| rival != literal) {
                self.trail.imply(!rival, reason)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn stir(&mut self, literal: Literal) {
        if self.reasoners.is_empty() {
            return;
        }
        for &reasoner in self.reasoners_of_literal.get(literal.index()) {
            self.work += 3;
            if !std::mem::replace(&mut self.is_stirred[reasoner as usize], true) {
                self.stirred.push_back(reasoner);
            }
        }
    }

    /// Returns to a level, from which nothing more followed when it was left.
    pub fn undo_to(&mut self, level: usize) {
        if level < self.trail.level() {
            for &reasoner in &self.remembering {
                self.reasoners[reasoner].forget(&self.trail.literals, self.trail.length_at(level));
            }
            self.trail.undo_to(level);
            self.seen_by_groups = self.trail.literals.len();
            self.seen_by_clauses = self.trail.literals.len();
            self.stirred.drain(..).for_each(|reasoner| self.is_stirred[reasoner as usize] = false);
        }
    }

    /// Fills `clause` with false literals that cannot all be false in a solution.
    pub fn explain_conflict(&mut self, conflict: Conflict, clause: &mut Vec<Literal>) {
        clause.clear();
        match conflict.reason {
            Reason::Clause(address) => return clause.extend(self.clauses.literals(address)),
            Reason::Pair(other) => clause.push(other),
            Reason::Unexplained { reasoner, note } => {
                let mut past = Past::new(&self.trail, self.trail.literals.len(), &mut self.work);
                self.reasoners[reasoner as usize].explain(
                    conflict.literal,
                    note,
                    &mut past,
                    clause,
                );
            }
            Reason::None | Reason::Explained => unreachable!("nothing is implied for that reason"),
        }
        clause.push(conflict.literal);
    }

    /// Has a true literal explained, if a reasoner drew it.
    #[inline]
    pub fn explain(&mut self, literal: Literal) {
        if let Reason::Unexplained { reasoner, note } = self.trail.reasons[literal.truth()] {
            let causes = &mut self.explanations[literal.truth()];
            causes.clear();
            let mut past = Past::new(&self.trail, self.trail.position_of(literal), &mut self.work);
            self.reasoners[reasoner as usize].explain(literal, note, &mut past, causes);
            self.trail.reasons[literal.truth()] = Reason::Explained;
        }
    }

    /// The false literals that force the value of a truth; `None` if it was guessed or awaits [`explain`](Self::explain).
    #[inline]
    pub fn causes(&self, truth: usize) -> Option<&[Literal]> {
        match &self.trail.reasons[truth] {
            Reason::Pair(other) => Some(std::slice::from_ref(other)),
            Reason::Clause(address) => Some(&self.clauses.literals(*address)[1..]),
            Reason::Explained => Some(&self.explanations[truth]),
            Reason::None | Reason::Unexplained { .. } => None,
        }
    }
}

/// For each literal, the lists that hold it.
fn lists_of_literal(lists: &Lists<Literal>, truth_count: usize) -> Lists<u32> {
    let members = lists.iter().enumerate().flat_map(|(list, literals)| {
        literals.iter().map(move |literal| (literal.index(), list as u32))
    });
    Lists::grouped(2 * truth_count, members)
}
