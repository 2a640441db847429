//! SAT solving, by any engine that takes clauses and finds an assignment.

mod batsat;
mod varisat;

pub(crate) use self::batsat::Batsat;
pub(crate) use self::varisat::write_proof;
use super::{Backend, Search, wrong_model};
use crate::model::{Cnf, Literal, Model, Size, condition};
use crate::outcome::Stop;

/// A built-in SAT solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SatEngine {
    /// varisat.
    #[default]
    Varisat,
    /// batsat, a port of MiniSat. It counts its conflicts, decisions and propagations.
    Batsat,
}

/// Solves a [`Cnf`], and enumerates by blocking clauses.
#[derive(Debug, Default)]
pub(crate) struct Sat {
    engine: SatEngine,
}

impl Sat {
    /// The backend that uses this engine.
    pub fn new(engine: SatEngine) -> Sat {
        Sat { engine }
    }

    pub(super) fn solve(&self, cnf: &Cnf, search: &mut Search<'_>) -> Result<(), Stop> {
        match self.engine {
            SatEngine::Varisat => {
                let mut engine = varisat::Varisat::new(cnf, search.deadline);
                load(cnf, &mut engine, search)?;
                enumerate(cnf, &mut engine, search)
            }
            SatEngine::Batsat => {
                let mut engine = Batsat::new(cnf.size().variables as usize, search.deadline);
                load(cnf, &mut engine, search)?;
                let result = enumerate(cnf, &mut engine, search);
                engine.effort().into_iter().for_each(|(name, count)| search.record(name, count));
                result
            }
        }
    }
}

impl Backend for Sat {
    fn name(&self) -> &'static str {
        "sat"
    }

    fn summary(&self) -> &'static str {
        "clause learning by varisat or batsat"
    }

    fn memory(&self, size: Size) -> u64 {
        // varisat keeps a clause of two literals in far less room than a longer one.
        let beyond_pairs = size.entries.saturating_sub(2 * size.constraints);
        match self.engine {
            SatEngine::Varisat => size.bytes(500, 4, 6) + 24 * beyond_pairs,
            SatEngine::Batsat => size.bytes(300, 32, 12),
        }
    }

    fn search(&mut self, model: &Model, search: &mut Search<'_>) -> Result<(), Stop> {
        let Model::Cnf(cnf) = model else { return Err(wrong_model(self, model)) };
        self.solve(cnf, search)
    }
}

pub(crate) trait Engine {
    fn add_clause(&mut self, clause: &[Literal]);

    /// The value of every variable, or `None` if the clauses so far cannot all hold.
    fn solve(&mut self, search: &mut Search<'_>) -> Result<Option<Vec<bool>>, Stop>;
}

fn load(cnf: &Cnf, engine: &mut impl Engine, search: &mut Search<'_>) -> Result<(), Stop> {
    cnf.clauses().try_for_each(|clause| {
        engine.add_clause(&clause);
        search.tick()
    })
}

/// Reports each solution of the formula that the engine holds.
pub(crate) fn enumerate(
    cnf: &Cnf,
    engine: &mut impl Engine,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    let variables = cnf.variables();
    loop {
        search.check_time()?;
        search.record("solves", 1);
        let Some(values) = engine.solve(search)? else { return Ok(()) };
        search.assigned(variables.assignment(|variable| values[variable].into()))?;

        // Auxiliary variables stay out of the blocking clause: they would multiply solutions.
        let holds = |literal: Literal| values[literal.variable()] == literal.is_positive();
        let made = (0..variables.choices().len()).filter(|&it| condition(variables, it).all(holds));
        let blocking: Vec<Literal> = match search.is_audit {
            true => variables.numbers().map(|it| Literal::new(it, !values[it])).collect(),
            false => made.flat_map(|it| condition(variables, it)).map(|literal| !literal).collect(),
        };
        engine.add_clause(&blocking);
    }
}
