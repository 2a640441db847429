//! Building a model, and only if it fits.

use std::sync::Arc;

use super::diagram::Diagram;
use super::{
    CellVariables, Cnf, ExactCover, Formulation, Graph, Ilp, Matrix, Model, ModelKind, Size, Unfit,
    Variables,
};
use crate::deadline::Deadline;
use crate::problem::{Form, Problem, Structure};

/// Up to this side any model is small, so it is built first and measured afterwards.
const LARGEST_UNMEASURED_SIDE: usize = 25;
/// In bytes, for a model by itself.
const LARGEST_MODEL: u64 = 4 << 30;

/// A bound on the work of spelling out the running totals of all sums.
const MOST_SUM_STEPS: u64 = 200_000_000;

/// Whether an encoder keeps what it makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Keep {
    /// Only its size.
    Count,
    Model,
    /// Also what each auxiliary variable of a CNF stands for.
    Definitions,
}

/// A formulation, and what it can keep from one puzzle for the next under the same rules.
pub(crate) struct Encoder {
    formulation: Formulation,
    shared: Option<Shared>,
}

struct Shared {
    whole: Arc<Structure>,
    /// Without the units that the formulation leaves out.
    kept: Arc<Structure>,
    /// If not, time may have cut `kept` short, and it must not serve the next puzzle.
    was_in_time: bool,
    blank_matrix: Option<Arc<Matrix>>,
}

impl Encoder {
    pub fn new(formulation: Formulation) -> Encoder {
        Encoder { formulation, shared: None }
    }

    /// Builds a problem's model unless `admit` refuses its size, which for a large board is worked
    /// out first in little memory. A graph, or a CNF without its duplicates, may turn out smaller.
    /// There is no model if the deadline passes first.
    pub fn encode_if(
        &mut self,
        problem: Problem,
        deadline: Deadline,
        admit: impl FnOnce(Size) -> Result<(), Unfit>,
    ) -> Result<Option<Model>, Unfit> {
        let problem = self.keep_units(problem, deadline)?;
        let formulation = &self.formulation;
        let is_small = problem.shape().side() <= LARGEST_UNMEASURED_SIDE;
        let variables = || {
            Variables::of_problem(&problem, formulation.presolve, formulation.variables, deadline)
        };
        let cnf = |keep| Cnf::build(&problem, formulation, variables(), keep, deadline);
        let ilp = |keep| Ilp::build(&problem, formulation, variables(), keep, deadline);
        let model = match formulation.kind {
            ModelKind::Problem => {
                admit(super::problem_size(&problem))?;
                problem.into()
            }
            ModelKind::ExactCover => {
                let size = ExactCover::predict(&problem);
                admit(size)?;
                check_bytes(size.bytes(0, 16, 8))?;
                let shared = self.shared.as_mut().expect("keep_units has set it");
                let build = || ExactCover::blank_matrix(&problem, &formulation.demands, deadline);
                let matrix = shared.blank_matrix.take().unwrap_or_else(|| Arc::new(build()));
                // One that time may have cut short must not serve the next puzzle.
                shared.blank_matrix = (!deadline.is_past()).then(|| Arc::clone(&matrix));
                ExactCover::with_matrix(&problem, matrix).into()
            }
            ModelKind::Graph => {
                admit(Graph::predict(&problem))?;
                Graph::build(&problem, deadline)?.into()
            }
            kind @ (ModelKind::Cnf | ModelKind::Ilp) => {
                let build = |keep| match kind {
                    ModelKind::Cnf => Model::from(cnf(keep)),
                    _ => Model::from(ilp(keep)),
                };
                let first = build(if is_small { Keep::Model } else { Keep::Count });
                // A size that time has cut short is not the model's.
                if deadline.is_past() {
                    return Ok(None);
                }
                admit(first.size())?;
                match first {
                    model if is_small => model,
                    Model::Cnf(counted) => {
                        check_bytes(counted.bytes(formulation))?;
                        build(Keep::Model)
                    }
                    _ => build(Keep::Model),
                }
            }
        };
        Ok((!deadline.is_past()).then_some(model))
    }

    /// The problem without the units that the formulation leaves out.
    pub fn keep_units(&mut self, problem: Problem, deadline: Deadline) -> Result<Problem, Unfit> {
        self.shared.take_if(|shared| {
            !shared.was_in_time || !Arc::ptr_eq(&shared.whole, problem.structure())
        });
        let shared = match &mut self.shared {
            Some(shared) => shared,
            unset => {
                check_fit(&self.formulation, &problem)?;
                let demands = &self.formulation.demands;
                let kept = problem.structure().without(|constraint| demands.leaves_out(constraint));
                let kept = if self.formulation.implied_sums {
                    kept.with_implied_sums(deadline)
                } else {
                    kept
                };
                let whole = Arc::clone(problem.structure());
                let was_in_time = !deadline.is_past();
                unset.insert(Shared { whole, kept, was_in_time, blank_matrix: None })
            }
        };
        Ok(problem.with_structure(&shared.kept))
    }
}

fn check_fit(formulation: &Formulation, problem: &Problem) -> Result<(), Unfit> {
    let side = problem.shape().side();
    if let Some((field, cause)) = formulation.conflict() {
        return Err(Unfit(format!("{field}: {cause}")));
    }
    check_relations(formulation, problem)?;
    for (rule, number) in &formulation.demands.omitted {
        if !problem.constraints().iter().any(|it| it.rule == rule && it.number == *number) {
            return Err(Unfit(format!(
                "the recipe omits {rule} {number}, which this {side}x{side} puzzle lacks"
            )));
        }
    }
    let mut choices = formulation.clauses.iter().flatten().map(|(choice, _)| choice);
    match choices.find(|it| it.cell.row().max(it.cell.column()).max(it.digit.index()) >= side) {
        Some(choice) => {
            Err(Unfit(format!("the recipe names {choice}, which is off a {side}x{side} board")))
        }
        None => Ok(()),
    }
}

fn check_relations(formulation: &Formulation, problem: &Problem) -> Result<(), Unfit> {
    let (structure, side) = (problem.structure(), problem.shape().side());
    let mut steps = 0u64;
    for (place, relation) in structure.relations.iter().enumerate() {
        let cause = match (&relation.form, formulation.kind) {
            (Form::Pairs(_), ModelKind::Ilp) if formulation.variables == CellVariables::Integer => {
                "integer variables cannot express it; use --model ilp-reduced"
            }
            (Form::Sum(sum), ModelKind::Cnf | ModelKind::ExactCover) => {
                let width = Diagram::widest(sum, side);
                steps = steps.saturating_add(
                    width
                        .saturating_mul(width.max(side as u64))
                        .saturating_mul(relation.cells.len() as u64),
                );
                if steps <= MOST_SUM_STEPS {
                    continue;
                } else {
                    "its sums are too long for this model; use --backend backtrack"
                }
            }
            _ => continue,
        };
        return Err(Unfit(format!("the {} rule: {cause}", structure.constraint_of(place).rule)));
    }
    Ok(())
}

fn check_bytes(bytes: u64) -> Result<(), Unfit> {
    if bytes <= LARGEST_MODEL {
        return Ok(());
    }
    Err(Unfit(format!(
        "this model would take about {} GiB; use --model sat-reduced or --backend backtrack",
        bytes >> 30
    )))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Puzzle, Recipe, rules};

    #[test]
    fn counted_sizes_are_the_built_ones() {
        let texts = ["................", "1.....2..3......", "11..............", &".".repeat(36)];
        for plain in texts.map(|text| text.parse::<Puzzle>().unwrap()) {
            let variants = rules::optional().into_iter().map(|rule| plain.clone().with_rule(rule));
            for problem in variants.chain([plain.clone()]).map(|puzzle| puzzle.problem()) {
                for recipe in Recipe::built_in() {
                    let own = recipe.formulation();
                    let Ok(built) = own.encode(problem.clone()).map(|it| it.size()) else {
                        continue;
                    };
                    let variables = Variables::of_problem(
                        &problem,
                        own.presolve,
                        own.variables,
                        Deadline::NEVER,
                    );
                    let counted = match own.kind {
                        ModelKind::Cnf => {
                            Cnf::build(&problem, own, variables, Keep::Count, Deadline::NEVER)
                                .size()
                        }
                        ModelKind::Ilp => {
                            Ilp::build(&problem, own, variables, Keep::Count, Deadline::NEVER)
                                .size()
                        }
                        ModelKind::ExactCover => ExactCover::predict(&problem),
                        ModelKind::Graph => Graph::predict(&problem),
                        ModelKind::Problem => continue,
                    };
                    let is_bound = own.kind == ModelKind::ExactCover
                        && !problem.structure().relations.is_empty();
                    if own.kind == ModelKind::Graph || own.remove_duplicates || is_bound {
                        assert!((built.entries..=built.entries * 4).contains(&counted.entries));
                    } else {
                        assert_eq!(counted, built, "{recipe:?}");
                    }
                }
            }
        }
    }
}
