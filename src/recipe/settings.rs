//! From the values of a recipe's keys to its formulation and backend.

use crate::backend::{
    Backend, Backtrack, Branching, Color, Dlx, IntegerProgram, Logic, Method, NaiveBacktrack,
    Parameters, Relaxation, Sat, SatEngine, Simd, Stochastic, VertexOrder,
};
use crate::model::{Formulation, ModelKind};

/// What the keys of a recipe set.
pub(super) struct Settings {
    pub formulation: Formulation,
    pub engine: Option<SatEngine>,
    pub is_outside: bool,
    pub simplifies: bool,
    pub is_naive: bool,
    pub branching: Branching,
    pub vertex_order: VertexOrder,
    pub stochastic: Parameters,
    pub ceiling: f64,
}

impl Settings {
    pub fn new(backend: &str) -> Settings {
        let kind = match backend {
            "dlx" => ModelKind::ExactCover,
            "sat" => ModelKind::Cnf,
            "ilp" | "lp" => ModelKind::Ilp,
            "color" => ModelKind::Graph,
            _ => ModelKind::Problem,
        };
        Settings {
            formulation: Formulation { is_relaxed: backend == "lp", ..Formulation::new(kind) },
            engine: None,
            is_outside: false,
            simplifies: false,
            is_naive: false,
            branching: Branching::default(),
            vertex_order: VertexOrder::default(),
            stochastic: Parameters::default(),
            ceiling: 0.0,
        }
    }

    pub fn backend(&self, name: &str) -> Box<dyn Backend> {
        let Formulation { presolve, seed, .. } = self.formulation;
        let stochastic =
            |method| Stochastic { method, parameters: self.stochastic, presolve, seed };
        match name {
            "anneal" => Box::new(stochastic(Method::Anneal)),
            "tabu" => Box::new(stochastic(Method::Tabu)),
            "genetic" => Box::new(stochastic(Method::Genetic)),
            "dlx" => Box::new(Dlx::new(self.branching)),
            "sat" => Box::new(Sat::new(self.engine.unwrap_or_default())),
            "ilp" if self.simplifies => Box::new(IntegerProgram::simplifying()),
            "ilp" => Box::new(IntegerProgram::default()),
            "lp" => Box::new(Relaxation),
            "color" => {
                Box::new(self.engine.map_or(Color::new(self.vertex_order), Color::through_sat))
            }
            "logic" => Box::new(Logic { ceiling: self.ceiling }),
            "simd" => Box::new(Simd::default()),
            _ if self.is_naive => Box::new(NaiveBacktrack),
            _ => Box::new(Backtrack),
        }
    }
}
