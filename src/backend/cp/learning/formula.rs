//! What the search is to satisfy: clauses, groups and reasoners over some truths.

use super::literal::Literal;
use super::reasoners::Reasoner;
use crate::lists::Lists;

pub(super) struct Formula {
    /// For each truth, whether it says more by holding, and so is always guessed to hold.
    pub is_telling: Vec<bool>,
    /// At least one literal of each holds.
    pub clauses: Lists<Literal>,
    /// At most one literal of each holds.
    pub groups: Lists<Literal>,
    pub reasoners: Vec<Box<dyn Reasoner>>,
    /// Whether some truths sum up several variables, as the nodes of a diagram do.
    pub has_summaries: bool,
    scratch: Vec<Literal>,
}

impl Formula {
    pub fn new() -> Formula {
        Formula {
            is_telling: vec![true],
            clauses: Lists::default(),
            groups: Lists::default(),
            reasoners: Vec::new(),
            has_summaries: false,
            scratch: Vec::new(),
        }
    }

    pub fn truth_count(&self) -> usize {
        self.is_telling.len()
    }

    /// The literals in all clauses and groups.
    pub fn size(&self) -> usize {
        self.clauses.entry_count() + self.groups.entry_count()
    }

    pub fn new_truth(&mut self, is_telling: bool) -> Literal {
        self.is_telling.push(is_telling);
        Literal::new(self.is_telling.len() - 1, true)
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
