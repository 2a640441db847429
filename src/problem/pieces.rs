//! The further ways in which built-in rules state themselves: clauses, diagrams, choices and connected areas.

use std::sync::Arc;

use super::diagram::{State, Step};
use super::outline::Equality;
use super::sum_diagram::towards_total;
use super::{Condition, Connection, Diagram, Lowering, Variable};
use crate::grid::{Cell, Digit, DigitSet};

/// The statement that a variable holds one of these digits.
pub(crate) type Within = (Variable, DigitSet);

/// A clause costs about as much as so many steps of a diagram.
const STEPS_OF_CLAUSE: usize = 16;
/// What a guarded diagram has for a state once its guard is off.
const FREE: State = [i64::MIN; 4];

impl Lowering {
    /// That a variable has a value for which this holds.
    pub(crate) fn has(&self, variable: impl Into<Variable>, holds: impl Fn(i64) -> bool) -> Within {
        let variable = variable.into();
        let values = self.ranges.values_of(variable).enumerate();
        (
            variable,
            values
                .filter(|&(_, value)| holds(value))
                .map(|(index, _)| Digit::from_index(index))
                .collect(),
        )
    }

    pub(crate) fn is(&self, variable: impl Into<Variable>, value: i64) -> Within {
        self.has(variable, |own| own == value)
    }

    pub(crate) fn is_not(&self, variable: impl Into<Variable>, value: i64) -> Within {
        self.has(variable, |own| own != value)
    }

    /// Adds a helper that is 0 or 1.
    pub(crate) fn truth(&mut self) -> Variable {
        self.helper(0..=1)
    }

    /// Demands that one of these statements holds. With none, there is no solution.
    pub(crate) fn any_of(&mut self, statements: impl IntoIterator<Item = Within>) {
        if !self.spend(STEPS_OF_CLAUSE) {
            return;
        }
        let unguarded = self.guard.map(|guard| self.is(guard, 0));
        let statements = statements.into_iter().chain(unguarded);
        let mut merged =
            Vec::from_iter(statements.map(|(own, digits)| (self.resolved(own), digits)));
        merged.sort_by_key(|&(variable, _)| variable);
        merged.dedup_by(|(variable, digits), (kept_variable, kept_digits)| {
            if variable == kept_variable {
                *kept_digits = *kept_digits | *digits;
            }
            variable == kept_variable
        });
        merged.retain(|(_, digits)| !digits.is_empty());
        if merged.iter().any(|&(variable, digits)| digits == self.has(variable, |_| true).1) {
            return;
        }
        match merged[..] {
            [] => self.narrow(self.shape().cell(0).into(), DigitSet::EMPTY),
            [(variable, digits)] => self.narrow(variable, digits),
            _ => self.push(Condition::AnyOf(merged)),
        }
    }

    /// Demands that a machine can read the values of these variables in turn, and end in a state that it accepts.
    ///
    /// A state is up to four numbers. `step` gets one, the place of a variable and its value, and gives those that can follow.
    pub(crate) fn read<const N: usize, Following: IntoIterator<Item = [i64; N]>>(
        &mut self,
        variables: impl IntoIterator<Item = impl Into<Variable>>,
        starts: impl IntoIterator<Item = [i64; N]>,
        step: impl Fn([i64; N], usize, i64) -> Following,
        accepts: impl Fn([i64; N]) -> bool,
    ) {
        let padded =
            |own: [i64; N]| std::array::from_fn(|place| own.get(place).copied().unwrap_or(0));
        let own = |state: State| std::array::from_fn(|place| state[place]);
        self.add_diagram(
            variables.into_iter().map(Into::into).collect(),
            starts.into_iter().map(padded).collect(),
            &|state, place, value, following| {
                following.extend(step(own(state), place, value).into_iter().map(padded))
            },
            &|state| accepts(own(state)),
        );
    }

    fn add_diagram(
        &mut self,
        variables: Vec<Variable>,
        starts: Vec<State>,
        step: Step<'_>,
        accepts: &dyn Fn(State) -> bool,
    ) {
        if let Some(guard) = self.guard.take() {
            let guarded: Step<'_> = &|state, place, value, following| match place {
                0 if value == 1 => following.extend(&starts),
                _ if state == FREE => following.push(FREE),
                _ => step(state, place - 1, value, following),
            };
            let variables = [guard].into_iter().chain(variables).collect();
            self.add_diagram(variables, vec![FREE], guarded, &|state| {
                state == FREE || accepts(state)
            });
            self.guard = Some(guard);
            return;
        }
        let variables: Vec<Variable> =
            variables.into_iter().map(|own| self.resolved(own)).collect();
        let values = Vec::from_iter(variables.iter().map(|&own| self.ranges.values_of(own)));
        match Diagram::of_machine(&values, starts, step, accepts, &mut |steps| self.spend(steps)) {
            None => self.any_of([]),
            Some(_) if variables.is_empty() => {}
            Some(diagram) => {
                self.push(Condition::Diagram { variables, diagram: Arc::new(diagram) })
            }
        }
    }

    /// Demands that the number of these statements which hold is one that `fits`. It is told any
    /// number past `most` as `most + 1`.
    pub(crate) fn count(&mut self, statements: &[Within], most: i64, fits: impl Fn(i64) -> bool) {
        let lowest =
            Vec::from_iter(statements.iter().map(|&(own, _)| *self.ranges.values_of(own).start()));
        let step = |[count]: [i64; 1], place: usize, value: i64| {
            let holds =
                statements[place].1.contains(Digit::from_index((value - lowest[place]) as usize));
            [[(count + i64::from(holds)).min(most + 1)]]
        };
        self.read(statements.iter().map(|&(variable, _)| variable), [[0]], step, |[count]| {
            fits(count)
        });
    }

    /// Adds a truth that says whether any of these cells has this value.
    pub(crate) fn presence(&mut self, cells: &[Cell], value: i64) -> Variable {
        let is_present = self.truth();
        for &cell in cells {
            self.any_of([self.is_not(cell, value), self.is(is_present, 1)]);
        }
        let places = Vec::from_iter(cells.iter().map(|&cell| self.is(cell, value)));
        self.any_of(places.into_iter().chain([self.is(is_present, 0)]));
        is_present
    }

    /// A truth that says whether two cells are equal. All rules share it.
    pub(crate) fn equality(&mut self, one: Cell, other: Cell) -> Variable {
        let pair = [one.min(other), one.max(other)];
        if let Some(&known) = self.equalities.get(&pair) {
            return known;
        }
        let (are_equal, guard) = (self.truth(), self.guard.take());
        let first_relation = self.relation_count;
        for value in self.shape().values() {
            self.any_of([
                self.is_not(one, value),
                self.is_not(other, value),
                self.is(are_equal, 1),
            ]);
            self.any_of([self.is_not(one, value), self.is(other, value), self.is(are_equal, 0)]);
            self.any_of([self.is(one, value), self.is_not(other, value), self.is(are_equal, 0)]);
        }
        self.guard = guard;
        self.equalities.insert(pair, are_equal);
        let (variables, truth) =
            (pair.map(|cell| self.index_of(cell)), self.ranges.index(are_equal));
        let relations = first_relation..self.relation_count;
        self.ranges.outline.equalities.push(Equality { variables, truth, relations });
        are_equal
    }

    /// Demands all that `lower` does for at least one of these alternatives.
    pub(crate) fn either<T>(&mut self, alternatives: &[T], lower: impl Fn(&T, &mut Lowering)) {
        let guards = Vec::from_iter(alternatives.iter().map(|_| self.truth()));
        self.any_of(Vec::from_iter(guards.iter().map(|&guard| self.is(guard, 1))));
        let outer = self.guard;
        for (alternative, guard) in alternatives.iter().zip(guards) {
            self.guard = Some(guard);
            lower(alternative, self);
        }
        self.guard = outer;
    }

    /// Demands that some of these cells hold one of these digits, and that those are connected by
    /// their edges. The caller keeps them to `largest` in number.
    pub(crate) fn connect(&mut self, cells: &[Cell], inside: DigitSet, largest: usize) {
        assert!(self.guard.is_none(), "a connection is no alternative");
        if !self.spend(cells.len() * largest.max(cells.len() / STEPS_OF_CLAUSE) * STEPS_OF_CLAUSE) {
            return;
        }
        let beside =
            |&cell: &Cell| (0..cells.len()).filter(|&place| cells[place].touches(cell)).collect();
        let connection =
            Connection { inside, neighbours: cells.iter().map(beside).collect(), largest };
        let variables = cells.iter().map(|&cell| self.resolved(cell.into())).collect();
        self.push(Condition::Connected { variables, connection: Arc::new(connection) });
    }

    /// A sum as a diagram, which a guard can switch off.
    pub(super) fn add_guarded_sum(&mut self, terms: &[(Variable, i64)], total: i64) {
        let range = |&(variable, factor): &(Variable, i64)| {
            let (lowest, highest) = self.ranges.values_of(variable).into_inner();
            let (one, other) = (lowest * factor, highest * factor);
            (one.min(other), one.max(other))
        };
        let ranges = Vec::from_iter(terms.iter().map(range));
        let still_missing = towards_total(&ranges);
        let step = |[missing]: [i64; 1], place: usize, value: i64| {
            still_missing(missing, place, value * terms[place].1).map(|missing| [missing])
        };
        self.read(terms.iter().map(|&(variable, _)| variable), [[total]], step, |[missing]| {
            missing == 0
        });
    }
}
