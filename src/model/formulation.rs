//! Which model to build.

use std::time::Duration;

use super::{
    AtMostOne, CellVariables, Choice, Demands, Encoder, Model, ModelKind, Presolve, Size,
    SumEncoding,
};
use crate::deadline::Deadline;
use crate::problem::Problem;

/// A way to turn a problem into a model. A field that does not apply to its kind is left alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formulation {
    /// The kind of model.
    pub kind: ModelKind,
    /// What the model says of cells and units.
    pub demands: Demands,
    /// For a CNF, an integer program or a stochastic search: what is settled first.
    pub presolve: Presolve,
    /// For a CNF or an integer program: what its variables mean.
    pub variables: CellVariables,
    /// For a CNF: how it says "at most one".
    pub at_most_one: AtMostOne,
    /// For a CNF: whether it has implied clauses over the crossings of boxes and lines.
    pub triads: bool,
    /// For a CNF: how it says that cells have a sum.
    pub sums: SumEncoding,
    /// Whether the problem gets the short sums that follow from its own and from its full units.
    pub implied_sums: bool,
    /// For a CNF: clauses of one's own. A choice with `false` is negated.
    pub clauses: Vec<Vec<(Choice, bool)>>,
    /// For a CNF: whether a clause that stands twice is kept once.
    pub remove_duplicates: bool,
    /// For a CNF: whether variables and clauses come in a random order.
    pub shuffle: bool,
    /// For an integer program: what it optimises.
    pub objective: Objective,
    /// For [`CellVariables::Integer`]: the M of its disequalities. The side is the least that is right.
    pub big_m: Option<u32>,
    /// Decides the shuffle, the random objective and a stochastic search.
    pub seed: u64,
    /// For an integer program: whether it stands for its linear relaxation.
    pub(crate) is_relaxed: bool,
}

/// What an integer program optimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// Nothing.
    Zero,
    /// A random cost for each variable of a cell.
    Random,
    /// The number of filled cells. Only a point that fills them all is a solution.
    Filled,
}

/// Why a formulation gives no model of a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unfit(pub(crate) String);

impl Formulation {
    /// The textbook model of this kind: every demand, direct variables, no presolve.
    pub fn new(kind: ModelKind) -> Formulation {
        Formulation {
            kind,
            demands: Demands::default(),
            presolve: Presolve::None,
            variables: CellVariables::Direct,
            at_most_one: AtMostOne::PAIRWISE,
            triads: false,
            sums: SumEncoding::default(),
            implied_sums: false,
            clauses: Vec::new(),
            remove_duplicates: false,
            shuffle: false,
            objective: Objective::Zero,
            big_m: None,
            seed: 1,
            is_relaxed: false,
        }
    }

    /// Builds a problem's model, unless that cannot be expressed or would itself take over 4 GiB.
    pub fn encode(&self, problem: Problem) -> Result<Model, Unfit> {
        Ok(self.encode_until(problem, Deadline::NEVER)?.expect("there is no deadline"))
    }

    pub(crate) fn encode_until(
        &self,
        problem: Problem,
        deadline: Deadline,
    ) -> Result<Option<Model>, Unfit> {
        Encoder::new(self.clone()).encode_if(problem, deadline, |_| Ok(()))
    }

    /// The size of a problem's model. A large one is counted, and not built.
    pub fn size(&self, problem: Problem) -> Result<Size, Unfit> {
        Ok(self.size_until(problem, Deadline::NEVER)?.expect("there is no deadline"))
    }

    /// Like [`size`](Self::size); `None` if it takes longer than this.
    pub fn size_within(&self, problem: Problem, timeout: Duration) -> Result<Option<Size>, Unfit> {
        self.size_until(problem, Deadline::after(timeout))
    }

    pub(crate) fn size_until(
        &self,
        problem: Problem,
        deadline: Deadline,
    ) -> Result<Option<Size>, Unfit> {
        if deadline.is_past() {
            return Ok(None);
        }
        let is_small_cover = self.kind == ModelKind::ExactCover && problem.shape().side() <= 16;
        if self.kind == ModelKind::Graph || self.remove_duplicates || is_small_cover {
            return Ok(self.encode_until(problem, deadline)?.map(|model| model.size()));
        }
        let mut counted = None;
        let refusal = Encoder::new(self.clone()).encode_if(problem, deadline, |size| {
            counted = Some(size);
            Err(Unfit(String::new()))
        });
        if counted.is_some() { Ok(counted) } else { refusal.map(|_| None) }
    }

    /// Whether the model is the user's to get wrong in a way that loses solutions.
    pub(crate) fn may_lose_solutions(&self) -> bool {
        !self.clauses.is_empty() || self.big_m.is_some()
    }

    /// The field at fault and why, if the fields do not go together.
    pub(crate) fn conflict(&self) -> Option<(&'static str, &'static str)> {
        use CellVariables::{Direct, Integer, Log, Order};
        let Demands { cells, rows, columns, boxes, .. } = self.demands;
        let unit_with = |is_wrong: fn(super::Demand) -> bool| {
            let units = [("rows", rows), ("columns", columns), ("boxes", boxes)];
            units.into_iter().find(|unit| is_wrong(unit.1)).map(|unit| unit.0)
        };
        let only_at_least = unit_with(|it| it.has_at_least_one() && !it.has_at_most_one());
        let one_value = (cells != super::Demand::Both).then_some("cells");
        let no_cover = "this model cannot say \"at least one\" by itself";
        let has_one_value = "a cell is one variable here, so it has exactly one digit";
        match (self.kind, self.variables) {
            (ModelKind::Cnf, Integer) => Some(("variables", "a CNF has no integer variables")),
            (ModelKind::Ilp, Order | Log) => Some(("variables", "these variables are for a CNF")),
            (ModelKind::Ilp, Integer) if self.objective == Objective::Filled => {
                Some(("objective", "integer variables fill every cell"))
            }
            (ModelKind::Ilp, Direct)
                if self.objective == Objective::Filled && !cells.has_at_most_one() =>
            {
                Some(("objective", "to count filled cells, each must have at most one digit"))
            }
            (ModelKind::Ilp, Direct) if self.big_m.is_some() => {
                Some(("big_m", "only integer variables have big-M rows"))
            }
            (ModelKind::Cnf, _) | (ModelKind::Ilp, Direct) => None,
            (ModelKind::ExactCover, _) => (!cells.has_at_most_one())
                .then_some(("cells", "an item is covered at most once"))
                .or(only_at_least.map(|key| (key, no_cover))),
            _ => one_value
                .map(|key| (key, has_one_value))
                .or(only_at_least.map(|key| (key, no_cover))),
        }
    }
}
