//! What the search is to satisfy: clauses, groups and reasoners over some truths.

use super::literal::Literal;
use super::reasoners::Reasoner;
use crate::lists::Lists;

pub(super) struct Formula {
    /// The value to try first for each truth.
    pub phases: Vec<bool>,
    /// At least one literal of each holds.
    pub clauses: Lists<Literal>,
    /// At most one literal of each holds.
    pub groups: Lists<Literal>,
    pub reasoners: Vec<Box<dyn Reasoner>>,
    scratch: Vec<Literal>,
}

impl Formula {
    pub fn new() -> Formula {
        Formula {
            phases: vec![true],
            clauses: Lists::default(),
            groups: Lists::default(),
            reasoners: Vec::new(),
            scratch: Vec::new(),
        }
    }

    pub fn truth_count(&self) -> usize {
        self.phases.len()
    }

    /// The literals in all clauses and groups.
    pub fn size(&self) -> usize {
        self.clauses.entry_count() + self.groups.entry_count()
    }

    pub fn new_truth(&mut self, phase: bool) -> Literal {
        self.phases.push(phase);
        Literal::new(self.phases.len() - 1, true)
    }

    pub fn at_least_one(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let clause = &mut self.scratch;
        clause.clear();
        clause.extend(literals.into_iter().filter(|&literal| literal != Literal::FALSE));
        clause.sort_unstable();
        clause.dedup();
        let always_holds = clause.first() == Some(&Literal::TRUE)
            || clause.windows(2).any(|pair| pair[0] == !pair[1]);
        if !always_holds {
            self.clauses.push(clause.iter().copied());
        }
    }

    /// For literals of different truths.
    pub fn at_most_one(&mut self, literals: &[Literal]) {
        if literals.len() > 1 {
            self.groups.push(literals.iter().copied());
        }
    }
}
