//! Singles, sums and pairs, with undo. Presolve runs it once; backtracking at every node.

use std::collections::VecDeque;

use super::{Problem, Structure, TightSum};
use crate::deadline::Deadline;
use crate::grid::{Digit, DigitSet};

/// The clock is read after sums and pairs over this many cells.
const CELLS_BETWEEN_CLOCKS: usize = 1024;

/// Some cell has no candidate left, or some digit no place.
#[derive(Debug)]
pub(crate) struct Contradiction;

/// The candidates of every variable, closed under singles after each successful call unless it
/// [`is_late`](Self::is_late).
#[derive(Clone)]
pub(crate) struct Propagator<'a> {
    problem: &'a Problem,
    structure: &'a Structure,
    candidates: Vec<DigitSet>,
    /// Cells with their candidates before each change.
    trail: Vec<(usize, DigitSet)>,
    /// Cells down to one digit, which their peers have yet to lose.
    placed: Vec<(usize, Digit)>,
    /// Units to search for hidden singles, and which units those are.
    changed: Vec<usize>,
    is_changed: Vec<bool>,
    /// The same for relations, and room for the candidates of one.
    stirred: VecDeque<usize>,
    is_stirred: Vec<bool>,
    scratch: Vec<DigitSet>,
    /// By relation: what takes the place of a sum. It may be empty.
    tight_sums: &'a [Option<TightSum>],
    /// The variables of the unit or the relation that was applied last.
    latest: &'a [usize],
    work: u64,
    placements: u64,
    deadline: Deadline,
    cells_since_clock: usize,
    is_late: bool,
}

impl<'a> Propagator<'a> {
    pub fn new(problem: &'a Problem, deadline: Deadline) -> Propagator<'a> {
        let structure = &**problem.structure();
        let mut candidates = problem.domains();
        candidates.extend(structure.ranges.helper_digits());
        Propagator {
            problem,
            structure,
            candidates,
            trail: Vec::new(),
            placed: Vec::new(),
            changed: (0..structure.units.len()).collect(),
            is_changed: vec![true; structure.units.len()],
            stirred: (0..structure.relations.len()).collect(),
            is_stirred: vec![true; structure.relations.len()],
            scratch: Vec::new(),
            tight_sums: &[],
            latest: &[],
            work: 0,
            placements: 0,
            deadline,
            cells_since_clock: 0,
            is_late: false,
        }
    }

    /// This propagator with these in the place of the sums at their places among the relations.
    pub fn with_tight_sums(self, tight_sums: &'a [Option<TightSum>]) -> Propagator<'a> {
        Propagator { tight_sums, ..self }
    }

    /// Draws the consequences of the givens. They cannot be undone.
    pub fn start(&mut self) -> Result<(), Contradiction> {
        for (cell, digits) in self.candidates.iter().enumerate() {
            if digits.is_empty() {
                return Err(Contradiction);
            }
            if let Some(digit) = digits.single() {
                self.placed.push((cell, digit));
                let is_blank = self.problem.givens().values().get(cell) == Some(&0);
                self.placements += u64::from(is_blank);
            }
        }
        let result = self.propagate();
        self.trail.clear();
        result
    }

    /// Puts a digit in a cell that has several candidates. After a contradiction, `undo` next.
    pub fn place(&mut self, cell: usize, digit: Digit) -> Result<(), Contradiction> {
        self.restrict(cell, DigitSet::only(digit))
    }

    /// Like [`place`](Self::place), for some of a variable's candidates but not all.
    pub fn restrict(&mut self, variable: usize, digits: DigitSet) -> Result<(), Contradiction> {
        self.narrow(variable, digits)?;
        self.propagate()
    }

    /// Those of the cells, and then of the helpers.
    pub fn all_candidates(&self) -> &[DigitSet] {
        &self.candidates
    }

    /// After a contradiction, the variables of the constraint that met it.
    pub fn culprits(&self) -> &'a [usize] {
        self.latest
    }

    /// The work since the last call, as [`Search::spend`](crate::backend::Search::spend) counts it.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Those of the cells.
    pub fn candidates(&self) -> &[DigitSet] {
        &self.candidates[..self.problem.shape().cell_count()]
    }

    /// Those of the helpers.
    pub fn helper_candidates(&self) -> &[DigitSet] {
        &self.candidates[self.problem.shape().cell_count()..]
    }

    /// Whether some values of the helpers fit the cells, which are all filled. It looks for one way
    /// only, which is what keeps helpers from multiplying solutions. If it [`is_late`](Self::is_late)
    /// afterwards, the answer means nothing.
    pub fn can_settle_helpers(&mut self) -> bool {
        let (start, helpers) =
            (self.mark(), self.problem.shape().cell_count()..self.candidates.len());
        // Each helper that was guessed, with the digits left to try and the mark before the guess.
        let mut guesses: Vec<(usize, DigitSet, usize)> = Vec::new();
        while let Some(open) = helpers.clone().find(|&helper| self.candidates[helper].len() > 1) {
            guesses.push((open, self.candidates[open], self.mark()));
            loop {
                let Some((helper, untried, mark)) = guesses.last_mut() else { return false };
                self.undo(*mark);
                match untried.pop_first() {
                    Some(digit) if self.place(*helper, digit).is_ok() => break,
                    Some(_) => {}
                    None => _ = guesses.pop(),
                }
            }
        }
        self.undo(start);
        true
    }

    /// Whether the deadline has left sums or pairs unapplied.
    pub fn is_late(&self) -> bool {
        self.is_late
    }

    /// How often a blank cell has been filled, by choice or by force.
    pub fn placements(&self) -> u64 {
        self.placements
    }

    /// A point that `undo` can return to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (cell, digits) in self.trail.drain(mark..).rev() {
            self.candidates[cell] = digits;
        }
        self.placed.clear();
        for unit in self.changed.drain(..) {
            self.is_changed[unit] = false;
        }
        for relation in self.stirred.drain(..) {
            self.is_stirred[relation] = false;
        }
    }

    fn propagate(&mut self) -> Result<(), Contradiction> {
        loop {
            while let Some((cell, digit)) = self.placed.pop() {
                self.remove_from_peers(cell, digit)?;
            }
            if let Some(unit) = self.changed.pop() {
                self.is_changed[unit] = false;
                self.place_hidden_singles(self.structure.units.get(unit))?;
            } else if !self.is_late
                && let Some(relation) = self.stirred.pop_front()
            {
                self.is_stirred[relation] = false;
                self.apply(relation)?;
            } else {
                return Ok(());
            }
        }
    }

    fn apply(&mut self, place: usize) -> Result<(), Contradiction> {
        let (relation, tight) =
            (&self.structure.relations[place], self.tight_sums.get(place).and_then(Option::as_ref));
        let variables = tight.map_or(&relation.variables, |tight| &tight.variables);
        self.latest = variables;
        self.work += tight.map_or_else(|| relation.work(), |tight| 2 * tight.work());
        self.cells_since_clock += relation.variables.len();
        if self.cells_since_clock >= CELLS_BETWEEN_CLOCKS {
            (self.cells_since_clock, self.is_late) = (0, self.deadline.is_past());
        }
        self.scratch.clear();
        self.scratch.extend(variables.iter().map(|&cell| self.candidates[cell]));
        match tight {
            Some(tight) => tight.narrow(&mut self.scratch)?,
            None => relation.narrow(&mut self.scratch)?,
        }
        for (place, &cell) in variables.iter().enumerate() {
            // A diagram may have one variable twice.
            let left = self.scratch[place] & self.candidates[cell];
            if left != self.candidates[cell] {
                self.narrow(cell, left)?;
            }
        }
        Ok(())
    }

    fn remove_from_peers(&mut self, cell: usize, digit: Digit) -> Result<(), Contradiction> {
        let (structure, lost) = (self.structure, DigitSet::only(digit));
        for &unit in structure.units_of_cell.get(cell) {
            self.latest = structure.units.get(unit);
            self.work += 4 + 2 * self.latest.len() as u64;
            for &peer in self.latest {
                let digits = self.candidates[peer];
                if peer != cell && !(digits & lost).is_empty() {
                    self.narrow(peer, digits - lost)?;
                }
            }
        }
        Ok(())
    }

    fn place_hidden_singles(&mut self, unit: &'a [usize]) -> Result<(), Contradiction> {
        if !self.problem.is_full(unit) {
            return Ok(());
        }
        self.latest = unit;
        self.work += 10 + 3 * unit.len() as u64;
        let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for &cell in unit {
            twice = twice | (once & self.candidates[cell]);
            once = once | self.candidates[cell];
        }
        if once != DigitSet::all(self.problem.shape()) {
            return Err(Contradiction);
        }
        for &cell in unit {
            let hidden = self.candidates[cell] - twice;
            if !hidden.is_empty() && hidden != self.candidates[cell] {
                hidden.single().ok_or(Contradiction)?;
                self.narrow(cell, hidden)?;
            }
        }
        Ok(())
    }

    /// Replaces a cell's candidates by fewer.
    #[inline]
    fn narrow(&mut self, cell: usize, digits: DigitSet) -> Result<(), Contradiction> {
        if digits.is_empty() {
            return Err(Contradiction);
        }
        self.work += 20;
        self.trail.push((cell, std::mem::replace(&mut self.candidates[cell], digits)));
        if let Some(digit) = digits.single() {
            self.placed.push((cell, digit));
            self.placements += 1;
        }
        for &unit in self.structure.units_of_cell.get(cell) {
            if !std::mem::replace(&mut self.is_changed[unit], true) {
                self.changed.push(unit);
            }
        }
        if !self.is_stirred.is_empty() {
            for &relation in self.structure.relations_of_variable.get(cell) {
                if !std::mem::replace(&mut self.is_stirred[relation], true) {
                    self.stirred.push_back(relation);
                }
            }
        }
        Ok(())
    }
}
