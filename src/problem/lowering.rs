//! How a rule states itself for the solvers.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Condition, Constraint, Ranges, Source, Structure, Variable};
use crate::grid::{Cell, DigitSet, Shape};

/// Integer solvers compute in floating point, so no number in a sum may be larger.
const LARGEST_NUMBER: u64 = 1_000_000;

/// Collects what rules lower themselves to. A cell that is off the board makes it panic.
#[derive(Debug)]
pub struct Lowering {
    ranges: Ranges,
    rule: &'static str,
    source: Source,
    shares_number: bool,
    numbers: HashMap<&'static str, usize>,
    allowed: Vec<DigitSet>,
    constraints: Vec<Constraint>,
}

impl Lowering {
    pub(crate) fn new(shape: Shape) -> Lowering {
        Lowering {
            ranges: Ranges { shape, helpers: Vec::new() },
            rule: "",
            source: Source::Own,
            shares_number: false,
            numbers: HashMap::new(),
            allowed: vec![DigitSet::all(shape); shape.cell_count()],
            constraints: Vec::new(),
        }
    }

    /// Tags the constraints that follow with this rule, and with one number or with one each.
    pub(crate) fn begin_rule(&mut self, rule: &'static str, source: Source, shares_number: bool) {
        (self.rule, self.source, self.shares_number) = (rule, source, shares_number);
        *self.numbers.entry(rule).or_default() += usize::from(shares_number);
    }

    /// The board's shape.
    pub fn shape(&self) -> Shape {
        self.ranges.shape
    }

    /// Adds a variable that is not on the board, and takes one of these values.
    ///
    /// A grid is a solution if some values of the helpers fit it. It counts once, however many do.
    ///
    /// # Panics
    /// Unless there are from 1 to 100 values, all within ±10⁶.
    pub fn helper(&mut self, values: RangeInclusive<i64>) -> Variable {
        self.assert_small([*values.start(), *values.end()]);
        let count = values.end() - values.start() + 1;
        assert!(
            (1..=Shape::MAX_SIDE as i64).contains(&count),
            "the {} rule has a helper with {count} values",
            self.rule
        );
        self.ranges.helpers.push(values);
        Variable::Helper(self.ranges.helpers.len() - 1)
    }

    /// Allows a cell only these digits.
    pub fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        let allowed = &mut self.allowed[self.ranges.shape.index(cell)];
        *allowed = *allowed & digits;
    }

    /// Demands that no digit stands twice in these cells. A cell named twice counts once.
    pub fn all_different(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        self.push(Condition::AllDifferent(cells));
    }

    /// Demands that the values in these cells, each times its factor, sum to the total. The factors
    /// of a cell that is named twice add up.
    ///
    /// # Panics
    /// If a factor or the total is beyond ±10⁶. Integer solvers compute in floating point.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) {
        self.sum_variables(terms.into_iter().map(|(cell, factor)| (cell.into(), factor)), total);
    }

    /// Like [`sum`](Self::sum), for cells and helpers.
    pub fn sum_variables(&mut self, terms: impl IntoIterator<Item = (Variable, i64)>, total: i64) {
        let mut factors = BTreeMap::new();
        for (variable, factor) in terms {
            *factors.entry(variable).or_insert(0) += factor;
        }
        factors.retain(|_, factor| *factor != 0);
        self.assert_small(factors.values().copied().chain([total]));
        let of_cell = |(&variable, &factor)| Some((as_cell(variable)?, factor));
        match factors.iter().map(of_cell).collect::<Option<Vec<_>>>() {
            _ if factors.is_empty() && total == 0 => {}
            _ if factors.is_empty() => self.restrict(Cell::new(0, 0), DigitSet::EMPTY),
            Some(terms) => self.push(Condition::Sum { terms, total }),
            None => {
                self.push(Condition::SumWithHelpers { terms: factors.into_iter().collect(), total })
            }
        }
    }

    /// Allows each of these pairs of cells only the values for which `is_allowed` holds.
    pub fn allow_pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        is_allowed: impl Fn(i64, i64) -> bool,
    ) {
        let shape = self.shape();
        let partners = self.partners([Cell::new(0, 0).into(); 2], &is_allowed);
        for cells @ [first, second] in pairs {
            if first == second {
                let fitting = shape.digits().filter(|&own| partners[0][own.index()].contains(own));
                self.restrict(first, fitting.collect());
            } else {
                self.push(Condition::Pairs { cells, partners: partners.clone() });
            }
        }
    }

    /// Like [`allow_pairs`](Self::allow_pairs), for one pair of cells or helpers.
    ///
    /// # Panics
    /// If the two are one helper.
    pub fn allow_variables(
        &mut self,
        variables: [Variable; 2],
        is_allowed: impl Fn(i64, i64) -> bool,
    ) {
        if let [Some(first), Some(second)] = variables.map(as_cell) {
            return self.allow_pairs([[first, second]], is_allowed);
        }
        assert_ne!(variables[0], variables[1], "the {} rule pairs a helper with itself", self.rule);
        let partners = self.partners(variables, &is_allowed);
        self.push(Condition::PairsWithHelpers { variables, partners });
    }

    /// Demands that any two cells which are one of these steps of rows and columns apart differ.
    pub(crate) fn differ_along(&mut self, steps: &[(isize, isize)]) {
        let shape = self.shape();
        for cell in shape.cells() {
            for other in steps.iter().filter_map(|&step| shape.moved(cell, step)) {
                self.all_different([cell, other]);
            }
        }
    }

    pub(crate) fn finish(self) -> Structure {
        Structure::new(self.ranges, self.allowed, self.constraints)
    }

    /// For each of two variables and each of its digits, the digits that the other may then have.
    fn partners(
        &self,
        variables: [Variable; 2],
        is_allowed: &dyn Fn(i64, i64) -> bool,
    ) -> [Arc<[DigitSet]>; 2] {
        let ranges = &self.ranges;
        let [first, second] = variables.map(|variable| ranges.index(variable));
        let table = |own: usize, other: usize, holds: &dyn Fn(i64, i64) -> bool| {
            let fitting = |value: i64| {
                let digits = ranges.digits(other).iter();
                digits.filter(|&digit| holds(value, ranges.value(other, digit))).collect()
            };
            ranges.values(own).map(fitting).collect()
        };
        [
            table(first, second, is_allowed),
            table(second, first, &|own, other| is_allowed(other, own)),
        ]
    }

    fn assert_small(&self, numbers: impl IntoIterator<Item = i64>) {
        let is_small = numbers.into_iter().all(|number| number.unsigned_abs() <= LARGEST_NUMBER);
        assert!(is_small, "the {} rule has a sum beyond a million", self.rule);
    }

    fn push(&mut self, condition: Condition) {
        let Lowering { rule, source, .. } = *self;
        let number = self.numbers.entry(rule).or_default();
        *number += usize::from(!self.shares_number);
        self.constraints.push(Constraint { rule, number: *number, condition, source });
    }
}

fn as_cell(variable: Variable) -> Option<Cell> {
    match variable {
        Variable::Cell(cell) => Some(cell),
        Variable::Helper(_) => None,
    }
}
