//! From a problem to rows: a binary for each choice, or an integer for each cell.

use std::collections::HashSet;

use super::{Ilp, IlpOptions, Objective, Sense};
use crate::deadline::Deadline;
use crate::grid::{Digit, DigitSet};
use crate::model::{CellVariables, Choice, Demand, Keep, Origin, Presolve, Variables, groups};
use crate::problem::Problem;
use crate::random::Random;

const LARGEST_COST: usize = 100;

impl Ilp {
    /// Encodes a problem with a binary for each choice, equalities, and no objective.
    /// [`IlpOptions`] give any other program.
    pub fn encode(problem: &Problem, presolve: Presolve) -> Ilp {
        let options = IlpOptions { presolve, ..IlpOptions::default() };
        Ilp::build(problem, &options, Keep::Model, Deadline::NEVER)
    }

    /// Once the deadline has passed, the program may lack rows, and must not be used.
    pub(crate) fn build(
        problem: &Problem,
        options: &IlpOptions,
        keep: Keep,
        deadline: Deadline,
    ) -> Ilp {
        let variables =
            Variables::of_problem(problem, options.presolve, options.variables, deadline);
        let mut ilp = Ilp { keep, is_relaxed: options.is_relaxed, ..Ilp::new(variables.clone()) };
        if variables.kind() == CellVariables::Integer && !variables.open.refuted {
            ilp.add_integer_rows(problem, options, deadline);
        } else {
            groups::for_each(
                problem,
                &options.demands,
                &variables,
                deadline,
                |origin, demand, members| {
                    let (sense, bound) = match (origin, demand) {
                        (Origin::Forbidden(_), _) => (Sense::Equal, 0),
                        (_, Demand::AtLeastOne) => (Sense::AtLeast, 1),
                        (_, Demand::AtMostOne) => (Sense::AtMost, 1),
                        _ => (Sense::Equal, 1),
                    };
                    ilp.push(members.iter().map(|&variable| (variable, 1)), sense, bound, origin);
                },
            );
        }
        if !variables.open.refuted {
            ilp.add_relations(problem, options, deadline);
        }
        options.additions.add_to_ilp(&mut ilp);

        let random = &mut Random::new(options.seed);
        let cost = |_| match options.objective {
            Objective::Zero => None,
            Objective::Random => Some(1 + random.below(LARGEST_COST) as i64),
            Objective::Filled => Some(-1),
        };
        ilp.costs = variables.numbers().map_while(cost).collect();
        let open_cells = variables.open.digits.iter().filter(|digits| !digits.is_empty()).count();
        ilp.target = (options.objective == Objective::Filled).then_some(-(open_cells as i64));
        ilp
    }

    fn add_integer_rows(&mut self, problem: &Problem, options: &IlpOptions, deadline: Deadline) {
        let (shape, variables) = (problem.shape(), self.variables.clone());
        let big_m = options.big_m.map_or(shape.digit_count() as i64, i64::from);
        let variable = |cell: usize| variables.of_cell(cell).next();
        let value = |digit: Option<Digit>| digit.map_or(0, |digit| i64::from(digit.get()));

        for (cell, variable) in
            (0..shape.cell_count()).filter_map(|cell| Some((cell, variable(cell)?)))
        {
            let (lowest, highest) = self.bounds(variable);
            let is_within = |digit: &Digit| (lowest..=highest).contains(&digit.get().into());
            let allowed = variables.open.digits[cell] & problem.allowed()[cell];
            for hole in (DigitSet::all(shape) - allowed).iter().filter(is_within) {
                self.add_disequality(&[(variable, 1)], hole.get().into(), big_m);
            }
            if let given @ Some(_) = problem.givens().at(cell) {
                self.push(
                    [(variable, 1)],
                    Sense::Equal,
                    value(given),
                    Origin::Given(shape.cell(cell)),
                );
            }
        }

        let mut pairs = HashSet::new();
        for (place, unit) in deadline.cut_short(4, problem.structure().units.iter().enumerate()) {
            let open: Vec<usize> = unit.iter().filter_map(|&cell| variable(cell)).collect();
            for (count, &second) in open.iter().enumerate() {
                for &first in open[..count].iter().filter(|&&first| pairs.insert((first, second))) {
                    self.add_disequality(&[(first, 1), (second, -1)], 0, big_m);
                }
            }
            let demand =
                options.demands.of_unit(&problem.constraints()[place], problem.is_full(unit));
            if demand == Demand::Both && !open.is_empty() {
                let settled: i64 =
                    unit.iter().map(|&cell| value(variables.settled().at(cell))).sum();
                let total: i64 = shape.digits().map(|digit| value(Some(digit))).sum();
                self.push(
                    open.iter().map(|&variable| (variable, 1)),
                    Sense::Equal,
                    total - settled,
                    Origin::Sum(place),
                );
            }
        }
    }

    /// Demands that a choice is made, or that it is not, whatever the variables mean.
    pub(in crate::model) fn fix(&mut self, choice: Choice, is_made: bool) {
        let origin = if is_made { Origin::Given(choice.cell) } else { Origin::Forbidden(choice) };
        let condition = self
            .variables
            .place_of(choice)
            .and_then(|place| self.variables.condition(place).next());
        match condition {
            None if is_made == self.variables.has_settled(choice) => {}
            None => self.push([], Sense::Equal, 1, Origin::Contradiction),
            Some((variable, value)) if is_made => {
                self.push([(variable, 1)], Sense::Equal, value, origin)
            }
            Some((variable, _)) if self.variables.kind() == CellVariables::Direct => {
                self.push([(variable, 1)], Sense::Equal, 0, origin)
            }
            Some((variable, value)) => {
                let big_m = self.variables.settled().shape().digit_count() as i64;
                self.add_disequality(&[(variable, 1)], value, big_m)
            }
        }
    }

    /// A new binary says whether the sum lies below the value or above it.
    fn add_disequality(&mut self, terms: &[(usize, i64)], value: i64, big_m: i64) {
        let is_below = self.add_variable();
        let row = || terms.iter().copied().chain([(is_below, big_m)]);
        self.push(row(), Sense::AtLeast, value + 1, Origin::Disequality);
        self.push(row(), Sense::AtMost, value - 1 + big_m, Origin::Disequality);
    }
}
