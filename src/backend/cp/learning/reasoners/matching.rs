//! A unit with as many open cells as digits: a digit stays in a cell only if some full matching puts it there.
//!
//! The propagation is Régin's (1994), and the causes are those of a *Hall set*, as in Downing, Feydy and
//! Stuckey (2012): some digits, and as many cells that have lost all others.

use super::{Conflict, Inference, Literal, Past, Reasoner};
use crate::lists::Lists;

/// Cells and digits count from 0 within the unit, and a set of either is the bits of a number.
type Set = u64;

/// The note of a contradiction is this plus the cell that found no digit. Any other is the digit that was lost.
const STRANDED: u32 = Set::BITS;

pub(in super::super) struct Matching {
    /// The digits of each cell, with their literals.
    choices: Lists<(u8, Literal)>,
    domains: Vec<Set>,
    /// The cell of each digit in the latest full matching. Domains only grow when the trail is
    /// undone, so it still fits at any point that may have to be explained.
    owners: Vec<u8>,
    /// The same while it is being mended.
    trial: Vec<u8>,
}

const NOBODY: u8 = u8::MAX;

fn each(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

impl Matching {
    pub const MOST_CELLS: usize = Set::BITS as usize;

    pub fn new(choices: Lists<(u8, Literal)>) -> Matching {
        let count = choices.len();
        let owners = vec![NOBODY; count];
        Matching { choices, domains: vec![0; count], trial: owners.clone(), owners }
    }

    fn read_domains(&mut self, is_left: impl Fn(Literal) -> bool) {
        for (domain, choices) in self.domains.iter_mut().zip(self.choices.iter()) {
            *domain = choices.iter().fold(0, |set, &(digit, own)| set | Set::from(is_left(own)) << digit);
        }
    }

    /// Finds a digit for each cell that has lost its own, or names a cell for which there is none.
    fn mend(&mut self) -> Result<(), usize> {
        let (mut free, mut waiting) = (0, Set::MAX >> (Self::MOST_CELLS - self.owners.len()));
        for (digit, &owner) in self.owners.iter().enumerate() {
            let fits = self.domains.get(usize::from(owner)).is_some_and(|own| own >> digit & 1 == 1);
            self.trial[digit] = if fits { owner } else { NOBODY };
            match fits {
                true => waiting &= !(1 << owner),
                false => free |= 1 << digit,
            }
        }
        for cell in each(waiting) {
            if !self.augment(cell, &mut free, &mut 0) {
                return Err(cell);
            }
        }
        self.owners.copy_from_slice(&self.trial);
        Ok(())
    }

    fn augment(&mut self, cell: usize, free: &mut Set, seen: &mut Set) -> bool {
        let untried = self.domains[cell] & !*seen;
        *seen |= untried;
        let found = each(untried & *free).next();
        let found = found.or_else(|| each(untried).find(|&digit| self.augment(self.trial[digit].into(), free, seen)));
        let Some(digit) = found else { return false };
        *free &= !(1 << digit);
        self.trial[digit] = cell as u8;
        true
    }

    /// These digits, those that their cells can hold, and so on.
    fn closure(&self, mut digits: Set, owners: &[u8]) -> Set {
        let mut unseen = digits;
        while let Some(digit) = each(unseen).next() {
            let gained = self.domains[usize::from(owners[digit])] & !digits;
            (digits, unseen) = (digits | gained, (unseen | gained) & !(1 << digit));
        }
        digits
    }

    /// The digits whose cells can move to one of these, directly or by making others move.
    fn sources(&self, mut digits: Set, among: Set) -> Set {
        loop {
            let before = digits;
            for digit in each(among & !digits) {
                digits |= Set::from(self.domains[usize::from(self.owners[digit])] & digits != 0) << digit;
            }
            if digits == before {
                return digits;
            }
        }
    }
}

impl Reasoner for Matching {
    fn triggers(&self) -> Vec<Literal> {
        self.choices.iter().flatten().map(|&(_, literal)| !literal).collect()
    }

    fn propagate(&mut self, inference: &mut Inference<'_>) -> Result<(), Conflict> {
        self.read_domains(|literal| inference.value(literal) != Some(false));
        inference.spend(2 * self.choices.entry_count() + 20 * self.domains.len());
        if let Err(cell) = self.mend() {
            return inference.draw(Literal::FALSE, STRANDED + cell as u32);
        }
        let is_open = |(digit, &owner): (usize, &u8)| Set::from(self.domains[usize::from(owner)] != 1 << digit) << digit;
        let mut open: Set = self.owners.iter().enumerate().map(is_open).sum();
        // A cell keeps only the digits that lie on a cycle with its own.
        while let Some(first) = each(open).next() {
            let reach = self.closure(1 << first, &self.owners);
            let cycle = self.sources(1 << first, reach & open);
            open &= !cycle;
            for digit in each(if reach == cycle { 0 } else { cycle }) {
                let cell = usize::from(self.owners[digit]);
                for &(lost, literal) in self.choices.get(cell).iter().filter(|(own, _)| cycle >> own & 1 == 0) {
                    inference.draw(!literal, lost.into())?;
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, _: Literal, note: u32, past: &mut Past<'_>, causes: &mut Vec<Literal>) {
        self.read_domains(|literal| past.value(literal) != Some(false));
        past.spend(5 * self.choices.entry_count());
        let stranded = note.checked_sub(STRANDED).map(|cell| cell as usize);
        let (start, owners) = match stranded {
            Some(cell) => (self.domains[cell], &self.trial),
            None => (1 << note, &self.owners),
        };
        let digits = self.closure(start, owners);
        for cell in each(digits).map(|digit| owners[digit].into()).chain(stranded) {
            let lost = self.choices.get(cell).iter().filter(|(digit, _)| digits >> digit & 1 == 0);
            causes.extend(lost.map(|&(_, literal)| literal));
        }
    }
}
