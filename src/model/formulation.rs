//! The options of every model in one struct, as first released. It only converts to and from [`ModelOptions`].

use std::time::Duration;

use super::additions::Additions;
use super::{
    AtMostOne, CellVariables, Choice, CnfOptions, ConnectionEncoding, CoverOptions, Demands,
    DiagramEncoding, GraphOptions, IlpOptions, Model, ModelKind, ModelOptions, Objective, Presolve,
    ProblemOptions, Size, SumEncoding, Unfit,
};
use crate::outcome::Limits;
use crate::problem::Problem;

/// [`ModelOptions`] side by side in one struct. A field that does not apply to its kind is left alone.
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
    pub(crate) additions: Additions,
    pub(crate) diagrams: DiagramEncoding,
    pub(crate) connections: ConnectionEncoding,
}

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
            additions: Additions::default(),
            diagrams: if kind == ModelKind::Ilp {
                DiagramEncoding::Edges
            } else {
                DiagramEncoding::Nodes
            },
            connections: ConnectionEncoding::default(),
        }
    }

    /// Builds a problem's model, unless that cannot be expressed or would itself take over 4 GiB.
    pub fn encode(&self, problem: Problem) -> Result<Model, Unfit> {
        ModelOptions::from(self).encode(problem)
    }

    /// The size of a problem's model. A large one is counted, and not built.
    pub fn size(&self, problem: Problem) -> Result<Size, Unfit> {
        Ok(ModelOptions::from(self)
            .size_within(problem, &Limits::all())?
            .expect("there is no deadline"))
    }

    /// Like [`size`](Self::size); `None` if it takes longer than this.
    pub fn size_within(&self, problem: Problem, timeout: Duration) -> Result<Option<Size>, Unfit> {
        ModelOptions::from(self).size_within(problem, &Limits::all().with_timeout(timeout))
    }
}

/// Copies these fields from one struct into a literal of another.
macro_rules! copied {
    ($from:ident into $name:ident { $($field:ident),* $(; $rest:expr)? }) => {
        $name { $($field: Clone::clone(&$from.$field),)* $(..$rest)? }
    };
}

impl From<&Formulation> for ModelOptions {
    fn from(flat: &Formulation) -> ModelOptions {
        match flat.kind {
            ModelKind::Problem => {
                ModelOptions::Problem(copied!(flat into ProblemOptions { demands, implied_sums }))
            }
            ModelKind::ExactCover => {
                ModelOptions::ExactCover(copied!(flat into CoverOptions { demands, implied_sums }))
            }
            ModelKind::Graph => ModelOptions::Graph(copied!(flat into GraphOptions { demands })),
            ModelKind::Cnf => ModelOptions::Cnf(copied!(flat into CnfOptions {
                demands, presolve, variables, at_most_one, triads, sums, implied_sums, clauses,
                remove_duplicates, shuffle, seed, additions, diagrams, connections
            })),
            ModelKind::Ilp => ModelOptions::Ilp(copied!(flat into IlpOptions {
                demands, presolve, variables, implied_sums, objective, big_m, seed, is_relaxed, additions, diagrams, connections
            })),
        }
    }
}

impl From<&ModelOptions> for Formulation {
    fn from(options: &ModelOptions) -> Formulation {
        let rest = Formulation::new(options.kind());
        match options {
            ModelOptions::Problem(own) => {
                copied!(own into Formulation { demands, implied_sums; rest })
            }
            ModelOptions::ExactCover(own) => {
                copied!(own into Formulation { demands, implied_sums; rest })
            }
            ModelOptions::Graph(own) => copied!(own into Formulation { demands; rest }),
            ModelOptions::Cnf(own) => copied!(own into Formulation {
                demands, presolve, variables, at_most_one, triads, sums, implied_sums, clauses,
                remove_duplicates, shuffle, seed, additions, diagrams, connections; rest
            }),
            ModelOptions::Ilp(own) => copied!(own into Formulation {
                demands, presolve, variables, implied_sums, objective, big_m, seed, is_relaxed, additions, diagrams, connections; rest
            }),
        }
    }
}
