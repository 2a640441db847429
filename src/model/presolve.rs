//! What is settled before a problem is encoded.

use crate::deadline::Deadline;
use crate::grid::{DigitSet, Grid, Shape};
use crate::key::{Key, Settings};
use crate::problem::{Problem, Propagator};

/// What is settled before a problem is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presolve {
    /// Nothing: every choice is open, and each given a constraint.
    None,
    /// The givens, and the choices that they and the pencil marks rule out directly.
    Givens,
    /// Those, and every naked and hidden single that follows, with what sums and pairs rule out.
    Singles,
}

impl Presolve {
    pub(crate) const KEY: Key =
        Key::choice("presolve", "what is settled first", &["none", "givens", "singles"]);

    pub(crate) fn of(settings: &Settings) -> Presolve {
        settings.choice(Presolve::KEY, &[Presolve::None, Presolve::Givens, Presolve::Singles])
    }
    /// The cells that this fills and the digits that it leaves each cell; `None` after a contradiction.
    pub(crate) fn open_cells(self, problem: &Problem) -> Option<(Grid, Vec<DigitSet>)> {
        let OpenChoices { mut digits, settled, refuted, .. } =
            OpenChoices::new(problem, self, Deadline::NEVER);
        for (cell, digit) in settled.filled() {
            digits[settled.shape().index(cell)] = DigitSet::only(digit);
        }
        (!refuted).then_some((settled, digits))
    }
}

/// The choices that a problem leaves open, before they are numbered.
#[derive(Clone, Debug)]
pub(super) struct OpenChoices {
    pub presolve: Presolve,
    /// For each cell, the digits that are open.
    pub digits: Vec<DigitSet>,
    /// What it left of each helper, if it looked at those.
    pub helpers: Option<Vec<DigitSet>>,
    /// The cells that presolve filled.
    pub settled: Grid,
    /// Presolve met a contradiction; nothing is open or settled.
    pub refuted: bool,
}

impl OpenChoices {
    pub fn everywhere(shape: Shape, presolve: Presolve, digits: DigitSet) -> OpenChoices {
        let digits = vec![digits; shape.cell_count()];
        OpenChoices { presolve, digits, helpers: None, settled: Grid::blank(shape), refuted: false }
    }

    /// The digits that are open to each helper.
    pub fn of_helpers(&self, problem: &Problem) -> Vec<DigitSet> {
        self.helpers.clone().unwrap_or_else(|| problem.structure().ranges.helper_digits().collect())
    }

    /// Once the deadline has passed, presolve may have stopped halfway.
    pub fn new(problem: &Problem, presolve: Presolve, deadline: Deadline) -> OpenChoices {
        let shape = problem.shape();
        let mut helpers = None;
        let left = match presolve {
            Presolve::None => {
                return OpenChoices::everywhere(shape, presolve, DigitSet::all(shape));
            }
            Presolve::Givens => after_givens(problem),
            Presolve::Singles => {
                let mut propagator = Propagator::new(problem, deadline);
                let started = propagator.start();
                helpers = Some(propagator.helper_candidates().into());
                started.ok().map(|()| propagator.candidates().into())
            }
        };
        let mut open = OpenChoices::everywhere(shape, presolve, DigitSet::EMPTY);
        (open.refuted, open.helpers) = (left.is_none(), helpers);
        for (cell, digits) in left.into_iter().flatten().enumerate() {
            let is_settled = presolve == Presolve::Singles || problem.givens().at(cell).is_some();
            match digits.single().filter(|_| is_settled) {
                None => open.digits[cell] = digits,
                digit => open.settled.set_at(cell, digit),
            }
        }
        open
    }
}

/// Each cell's digits without those that its units have as givens; `None` if that leaves a cell no
/// digit, or a digit no place.
fn after_givens(problem: &Problem) -> Option<Vec<DigitSet>> {
    let (mut digits, units) = (problem.domains(), &problem.structure().units);
    for unit in units.iter() {
        for (cell, given) in
            unit.iter().filter_map(|&cell| Some((cell, problem.givens().at(cell)?)))
        {
            for &peer in unit.iter().filter(|&&peer| peer != cell) {
                digits[peer] = digits[peer] - DigitSet::only(given);
            }
        }
    }
    let has_every_digit = |unit: &[usize]| {
        let found = unit.iter().fold(DigitSet::EMPTY, |found, &cell| found | digits[cell]);
        !problem.is_full(unit) || found == DigitSet::all(problem.shape())
    };
    (units.iter().all(has_every_digit) && !digits.contains(&DigitSet::EMPTY)).then_some(digits)
}
