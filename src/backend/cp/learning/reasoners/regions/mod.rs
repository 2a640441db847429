//! The regions of a chaos construction, without numbers for them.
//!
//! A truth for each two cells says that they are *together* in one region. A clause over those holds
//! however the regions are numbered, whereas one over numbers would be learnt again for each numbering.

mod board;
mod explain;
mod knowledge;

pub(in super::super) use board::Board;
pub(in super::super) use knowledge::Statements;

use super::{Conflict, Inference, Literal, Past, Reasoner};
use crate::lists::Lists;
use board::{Cells, Region, count, each, only};
use explain::Step;
use knowledge::{Fact, Knowledge};

pub(in super::super) struct Regions {
    board: Board,
    statements: Statements,
    /// What each literal tells.
    facts: Lists<Fact>,
    known: Knowledge,
    /// How much of the trail is known.
    seen: usize,
    /// The cells whose regions have news, and the digits that have lost a place.
    stirred_cells: Cells,
    stirred_digits: u128,
}

impl Regions {
    pub fn new(board: Board, statements: Statements) -> Regions {
        Regions {
            facts: statements.facts_of_literals(),
            known: Knowledge::new(&statements),
            seen: 0,
            stirred_cells: board.all,
            stirred_digits: 0,
            board,
            statements,
        }
    }

    /// Takes in the trail, and draws what follows from any two facts.
    fn catch_up(&mut self, inference: &mut Inference<'_>) -> Result<(), Conflict> {
        while let Some(&literal) = inference.trail.literals.get(self.seen) {
            self.seen += 1;
            inference.spend(20);
            if literal.index() >= self.facts.len() {
                continue;
            }
            for &fact in self.facts.get(literal.index()) {
                self.known.set(fact, true);
                match fact {
                    Fact::Together(one, other) | Fact::Apart(one, other) => {
                        self.stirred_cells |= only(one.into()) | only(other.into());
                    }
                    Fact::Lacks(_, digit) => self.stirred_digits |= 1 << digit,
                    Fact::Holds(..) => {}
                }
                self.follow(fact, inference)?;
            }
        }
        Ok(())
    }

    fn follow(&self, fact: Fact, inference: &mut Inference<'_>) -> Result<(), Conflict> {
        let Knowledge { together, apart, holders, places } = &self.known;
        let statements = &self.statements;
        let mut draw = |literal, step: Step| {
            inference.spend(10);
            inference.draw(literal, step.note())
        };
        match fact {
            Fact::Together(one, other) => {
                for [own, mate] in both_ways(one, other) {
                    for third in each(together[own] & !together[mate]) {
                        draw(statements.together(mate, third), Step::Chain([mate, own, third]))?;
                    }
                    for third in each(apart[own] & !apart[mate]) {
                        draw(!statements.together(mate, third), Step::Chain([own, mate, third]))?;
                    }
                    if let Some(digit) = holders.iter().position(|cells| cells & only(own) != 0) {
                        draw(!statements.holds(mate, digit), Step::Clash([own, mate], digit))?;
                    }
                }
            }
            Fact::Apart(one, other) => {
                for [own, stranger] in both_ways(one, other) {
                    for mate in each(together[own] & !apart[stranger]) {
                        draw(
                            !statements.together(mate, stranger),
                            Step::Chain([own, mate, stranger]),
                        )?;
                    }
                }
            }
            Fact::Holds(cell, digit) => {
                let (cell, digit) = (usize::from(cell), usize::from(digit));
                for mate in each(together[cell] & places[digit] & !only(cell)) {
                    draw(!statements.holds(mate, digit), Step::Clash([cell, mate], digit))?;
                }
                for twin in each(holders[digit] & !apart[cell] & !only(cell)) {
                    draw(!statements.together(cell, twin), Step::Clash([cell, twin], digit))?;
                }
            }
            Fact::Lacks(..) => {}
        }
        Ok(())
    }

    /// Draws what the size and the connection of a cell's region demand.
    fn shape(&self, cell: usize, inference: &mut Inference<'_>) -> Result<(), Conflict> {
        let (board, region) = (&self.board, self.known.region(cell));
        let together = |other| self.statements.together(cell, other);
        inference.spend(150);
        let Some(reach) = board.reach(region) else {
            return inference.draw(Literal::FALSE, Step::Shape([cell, cell]).note());
        };
        for far in each(board.all & !region.outside & !reach) {
            inference.draw(!together(far), Step::Shape([cell, far]).note())?;
        }
        let spare = board.size - count(region.inside);
        if 2 * spare < board.size {
            for other in each(reach & !region.inside) {
                if count(self.known.together[other]) > spare {
                    inference.draw(!together(other), Step::Overflow([cell, other]).note())?;
                }
            }
        }
        let exits = board.grown(region.inside) & reach & !region.inside;
        for exit in each(exits) {
            inference.spend(120);
            if board.reach(Region { outside: !reach | only(exit), ..region }).is_none() {
                inference.draw(together(exit), Step::Shape([cell, exit]).note())?;
            }
        }
        Ok(())
    }

    /// Where a region has room for every digit, draws the last place of each of these.
    fn fill(
        &self,
        cell: usize,
        digits: u128,
        inference: &mut Inference<'_>,
    ) -> Result<(), Conflict> {
        if self.board.size < self.known.places.len() {
            return Ok(());
        }
        for digit in each(digits) {
            inference.spend(5);
            let places = self.known.places[digit] & !self.known.apart[cell];
            if places == 0 {
                inference.draw(Literal::FALSE, Step::Missing([cell, cell], digit).note())?;
            } else if places & (places - 1) == 0 {
                let last = places.trailing_zeros() as usize;
                let note = Step::LastPlace([cell, last], digit).note();
                inference.draw(self.statements.together(cell, last), note)?;
                inference.draw(self.statements.holds(last, digit), note)?;
            }
        }
        Ok(())
    }
}

fn both_ways(one: u8, other: u8) -> [[usize; 2]; 2] {
    [[one, other], [other, one]].map(|cells| cells.map(usize::from))
}

impl Reasoner for Regions {
    fn triggers(&self) -> Vec<Literal> {
        let tells = |index: &usize| !self.facts.get(*index).is_empty();
        (0..self.facts.len()).filter(tells).map(Literal::from_index).collect()
    }

    fn propagate(&mut self, inference: &mut Inference<'_>) -> Result<(), Conflict> {
        let before = inference.trail.literals.len();
        self.catch_up(inference)?;
        // Whatever it has drawn will stir it again, once the clauses have had their turn.
        if inference.trail.literals.len() > before {
            return Ok(());
        }
        let mut unseen = self.board.all;
        while let Some(cell) = each(unseen).next() {
            let mates = self.known.together[cell];
            unseen &= !mates;
            inference.spend(8);
            if mates & self.stirred_cells != 0 {
                self.stirred_cells &= !mates;
                self.fill(cell, (1 << self.known.places.len()) - 1, inference)?;
                self.shape(cell, inference)?;
            } else {
                self.fill(cell, self.stirred_digits, inference)?;
            }
            if inference.trail.literals.len() > self.seen {
                return Ok(());
            }
        }
        self.stirred_digits = 0;
        Ok(())
    }

    fn explain(
        &mut self,
        drawn: Literal,
        note: u32,
        past: &mut Past<'_>,
        causes: &mut Vec<Literal>,
    ) {
        Step::of_note(note).explain(drawn, &self.board, &self.statements, past, causes);
        causes.retain(|&cause| cause != drawn);
    }

    fn remembers(&self) -> bool {
        true
    }

    fn forget(&mut self, literals: &[Literal], kept: usize) {
        for literal in literals.get(kept..self.seen).unwrap_or_default() {
            if literal.index() < self.facts.len() {
                self.facts
                    .get(literal.index())
                    .iter()
                    .for_each(|&fact| self.known.set(fact, false));
            }
        }
        self.seen = self.seen.min(kept);
        (self.stirred_cells, self.stirred_digits) = (0, 0);
    }
}
