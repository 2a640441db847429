//! Integer programs.

mod encode;
mod options;
mod pieces;
mod relations;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use options::{IlpOptions, Objective};

use super::{CellVariables, Keep, Origin, Provenance, Size, Variables};
use crate::lists::Lists;

/// How far a solver's value may lie from the one that it means.
const TOLERANCE: f64 = 1e-5;

/// How the sum of a row's terms compares with its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// `sum ≤ bound`
    AtMost,
    /// `sum = bound`
    Equal,
    /// `sum ≥ bound`
    AtLeast,
}

/// One linear constraint of an [`Ilp`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// Variables, ascending and each once, with their non-zero coefficients.
    pub terms: &'a [(usize, i64)],
    /// How their sum compares with the bound.
    pub sense: Sense,
    /// The right-hand side.
    pub bound: i64,
    /// Where the row comes from.
    pub(crate) origin: Origin,
}

/// Linear constraints over integer variables, which are 0 or 1 unless their [`bounds`](Self::bounds)
/// say otherwise. A program from a file may also have auxiliary variables that take fractions.
///
/// Any feasible point is a solution, whatever it costs, unless there is a [`target`](Self::target).
#[derive(Clone, Debug)]
pub struct Ilp {
    variables: Variables,
    terms: Lists<(usize, i64)>,
    sides: Vec<(Sense, i64, Origin)>,
    /// The least and the greatest value of the first variables. Any others are 0 or 1.
    ranges: Vec<(i64, i64)>,
    continuous: BTreeSet<usize>,
    /// The costs of the first variables. Any others cost nothing.
    costs: Vec<i64>,
    target: Option<i64>,
    is_relaxed: bool,
    size: Size,
    keep: Keep,
    pub(crate) provenance: Option<Arc<Provenance>>,
}

impl Ilp {
    /// Stands for a bound that is missing.
    pub(crate) const UNBOUNDED: i64 = 1 << 30;

    /// The program with no row yet, for a formulation of one's own.
    pub fn new(variables: Variables) -> Ilp {
        let digits =
            variables.open.digits.iter().filter(|_| variables.kind() == CellVariables::Integer);
        let range = |digits: &crate::grid::DigitSet| {
            Some((digits.first()?.get().into(), digits.last()?.get().into()))
        };
        Ilp {
            ranges: digits.filter_map(range).collect(),
            size: Size::of_variables(variables.count()),
            variables,
            terms: Lists::default(),
            sides: Vec::new(),
            costs: Vec::new(),
            target: None,
            is_relaxed: false,
            keep: Keep::Model,
            continuous: BTreeSet::new(),
            provenance: None,
        }
    }

    /// The least and the greatest value of a variable.
    pub fn bounds(&self, variable: usize) -> (i64, i64) {
        self.ranges.get(variable).copied().unwrap_or((0, 1))
    }

    /// A variable's coefficient in the objective, which is minimised.
    pub fn cost(&self, variable: usize) -> i64 {
        self.costs.get(variable).copied().unwrap_or(0)
    }

    /// The least possible objective, if only a point that reaches it is a solution.
    pub fn target(&self) -> Option<i64> {
        self.target
    }

    /// Whether a variable must be a whole number. None must in the model of a relaxed recipe.
    pub fn is_integer(&self, variable: usize) -> bool {
        !self.is_relaxed && !self.is_continuous(variable)
    }

    /// Whether it is the model of a relaxed recipe, whose exports let variables take fractions.
    pub(crate) fn is_relaxed(&self) -> bool {
        self.is_relaxed
    }

    pub(crate) fn is_continuous(&self, variable: usize) -> bool {
        self.continuous.contains(&variable)
    }

    /// The variables that may take fractions although it is not relaxed.
    pub(crate) fn continuous(&self) -> impl Iterator<Item = usize> {
        self.continuous.iter().copied()
    }

    /// The bounds of the first variables. Any others are 0 or 1.
    pub(crate) fn ranges(&self) -> &[(i64, i64)] {
        &self.ranges
    }

    /// Whether every variable is 0 or 1.
    pub(crate) fn is_binary(&self) -> bool {
        self.continuous.is_empty() && self.ranges.iter().all(|&range| range == (0, 1))
    }

    /// Whether a point is within its bounds and keeps every row. `whole` is the point, rounded. The
    /// check is exact, but for a row with a continuous variable.
    pub(crate) fn is_feasible(&self, whole: &[i64], point: &[f64]) -> bool {
        let is_within = |(variable, value): (usize, &i64)| {
            let (lowest, highest) = self.bounds(variable);
            (lowest..=highest).contains(value)
        };
        let holds = |row: Row<'_>| {
            let terms = || row.terms.iter().copied();
            if terms().any(|(variable, _)| self.is_continuous(variable)) {
                let sum: f64 =
                    terms().map(|(variable, factor)| factor as f64 * point[variable]).sum();
                let scale: f64 = terms().map(|(_, factor)| factor.abs() as f64).sum();
                let excess = sum - row.bound as f64;
                return excess.abs() <= TOLERANCE * scale
                    || row.sense.holds(excess.signum() as i64, 0);
            }
            let sum: i128 = terms()
                .map(|(variable, factor)| i128::from(factor) * i128::from(whole[variable]))
                .sum();
            row.sense.holds((sum - i128::from(row.bound)).signum() as i64, 0)
        };
        whole.iter().enumerate().all(is_within) && self.rows().all(holds)
    }

    /// What the variables stand for.
    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    /// The numbers of variables, rows and terms.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows, in the order they were added.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        let rows = self.terms.iter().zip(&self.sides);
        rows.map(|(terms, &(sense, bound, origin))| Row { terms, sense, bound, origin })
    }

    /// Adds an auxiliary 0/1 variable. Solutions that differ only in such variables count as one.
    pub fn add_variable(&mut self) -> usize {
        self.size.variables += 1;
        self.size.variables as usize - 1
    }

    /// Like [`add_variable`](Self::add_variable), for a whole number within these bounds.
    pub(crate) fn add_integer(&mut self, lowest: i64, highest: i64) -> usize {
        let variable = self.add_variable();
        if (lowest, highest) != (0, 1) {
            self.ranges.resize(variable, (0, 1));
            self.ranges.push((lowest, highest));
        }
        variable
    }

    /// Like [`add_integer`](Self::add_integer), for any number within these bounds.
    pub(crate) fn add_continuous(&mut self, lowest: i64, highest: i64) -> usize {
        let variable = self.add_integer(lowest, highest);
        self.continuous.insert(variable);
        variable
    }

    /// Makes it minimise these costs of the first variables. See [`target`](Self::target).
    pub(crate) fn set_objective(&mut self, costs: Vec<i64>, target: Option<i64>) {
        (self.costs, self.target) = (costs, target);
    }

    /// Adds a row of `(variable, coefficient)` terms. Terms of one variable are summed.
    ///
    /// # Panics
    /// If a variable is not in the program.
    pub fn add_row(
        &mut self,
        terms: impl IntoIterator<Item = (usize, i64)>,
        sense: Sense,
        bound: i64,
    ) {
        let count = self.size.variables as usize;
        let terms = sum_terms(terms.into_iter().inspect(|&(variable, _)| {
            assert!(variable < count, "variable {variable} is not in the program");
        }));
        self.push(terms, sense, bound, Origin::Added);
    }

    /// The terms' variables ascend.
    fn push(
        &mut self,
        terms: impl IntoIterator<Item = (usize, i64)>,
        sense: Sense,
        bound: i64,
        origin: Origin,
    ) {
        if self.keep == Keep::Count {
            return self.size.add(1, terms.into_iter().count() as u64);
        }
        self.terms.push(terms);
        self.sides.push((sense, bound, origin));
        (self.size.constraints, self.size.entries) =
            (self.sides.len() as u64, self.terms.entry_count() as u64);
    }
}

impl Sense {
    /// `<=`, `=` or `>=`.
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Sense::AtMost => "<=",
            Sense::Equal => "=",
            Sense::AtLeast => ">=",
        }
    }

    /// Whether `sum` compares so with `bound`.
    pub(crate) fn holds(self, sum: i64, bound: i64) -> bool {
        match self {
            Sense::AtMost => sum <= bound,
            Sense::Equal => sum == bound,
            Sense::AtLeast => sum >= bound,
        }
    }
}

/// The same sum with each variable once, ascending, and no zero coefficient.
pub(crate) fn sum_terms(
    terms: impl Iterator<Item = (usize, i64)>,
) -> impl Iterator<Item = (usize, i64)> {
    let mut summed = BTreeMap::new();
    terms.for_each(|(variable, coefficient)| *summed.entry(variable).or_insert(0) += coefficient);
    summed.into_iter().filter(|&(_, coefficient)| coefficient != 0)
}

/// A solver's value as the integer that it means; `None` if it is fractional, or far too large.
pub(crate) fn round_to_integer(value: f64) -> Option<i64> {
    ((value - value.round()).abs() <= TOLERANCE && value.abs() < 1e6)
        .then_some(value.round() as i64)
}
