//! The literals that speak of regions and digits, and what the true ones add up to.

use super::Literal;
use super::board::{Cells, Region, only};
use crate::lists::Lists;

/// Cells and digits go by their indexes.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    Together(u8, u8),
    Apart(u8, u8),
    Holds(u8, u8),
    Lacks(u8, u8),
}

impl Default for Fact {
    fn default() -> Fact {
        Fact::Together(0, 0)
    }
}

#[derive(Clone)]
pub(in super::super::super) struct Statements {
    pub cell_count: usize,
    pub digit_count: usize,
    /// A row for each cell, with a literal for each cell. It is symmetric.
    pub together: Vec<Literal>,
    /// A row for each cell, with a literal for each digit.
    pub holds: Vec<Literal>,
}

impl Statements {
    #[inline]
    pub fn together(&self, one: usize, other: usize) -> Literal {
        self.together[one * self.cell_count + other]
    }

    #[inline]
    pub fn holds(&self, cell: usize, digit: usize) -> Literal {
        self.holds[cell * self.digit_count + digit]
    }

    pub(super) fn facts_of_literals(&self) -> Lists<Fact> {
        let mut facts = Vec::new();
        for cell in 0..self.cell_count {
            for other in 0..cell {
                let (literal, one, other) = (self.together(cell, other), cell as u8, other as u8);
                facts.push((literal.index(), Fact::Together(one, other)));
                facts.push(((!literal).index(), Fact::Apart(one, other)));
            }
            for digit in 0..self.digit_count {
                let (literal, cell, digit) = (self.holds(cell, digit), cell as u8, digit as u8);
                facts.push((literal.index(), Fact::Holds(cell, digit)));
                facts.push(((!literal).index(), Fact::Lacks(cell, digit)));
            }
        }
        let count = facts.iter().map(|&(index, _)| index + 1).max().unwrap_or(0);
        Lists::grouped(count, facts.iter().copied())
    }
}

pub(super) struct Knowledge {
    /// For each cell, those that are in its region, itself included, and those that are not.
    pub together: Vec<Cells>,
    pub apart: Vec<Cells>,
    /// For each digit, the cells that hold it, and those that do or may.
    pub holders: Vec<Cells>,
    pub places: Vec<Cells>,
}

impl Knowledge {
    pub fn new(&Statements { cell_count, digit_count, .. }: &Statements) -> Knowledge {
        Knowledge {
            together: (0..cell_count).map(only).collect(),
            apart: vec![0; cell_count],
            holders: vec![0; digit_count],
            places: vec![only(cell_count) - 1; digit_count],
        }
    }

    pub fn region(&self, cell: usize) -> Region {
        Region { inside: self.together[cell], outside: self.apart[cell] }
    }

    #[inline]
    pub fn set(&mut self, fact: Fact, is_known: bool) {
        let put = |sets: &mut [Cells], set: u8, cell: u8, is_in: bool| {
            let (set, cell) = (&mut sets[usize::from(set)], only(cell.into()));
            *set = if is_in { *set | cell } else { *set & !cell };
        };
        match fact {
            Fact::Together(one, other) => {
                put(&mut self.together, one, other, is_known);
                put(&mut self.together, other, one, is_known);
            }
            Fact::Apart(one, other) => {
                put(&mut self.apart, one, other, is_known);
                put(&mut self.apart, other, one, is_known);
            }
            Fact::Holds(cell, digit) => put(&mut self.holders, digit, cell, is_known),
            Fact::Lacks(cell, digit) => put(&mut self.places, digit, cell, !is_known),
        }
    }
}
