//! varisat as an engine, and as a writer of proofs.

use std::io::{self, Write};

use varisat::{ExtendFormula, Lit, ProofFormat};

use super::Engine;
use crate::backend::Search;
use crate::deadline::{Alarm, Deadline};
use crate::model::{Cnf, Literal};
use crate::outcome::Stop;

pub(super) struct Varisat {
    solver: varisat::Solver<'static>,
    clause: Vec<Lit>,
}

impl Varisat {
    pub fn new(cnf: &Cnf, deadline: Deadline) -> Varisat {
        let mut solver = varisat::Solver::new();
        // varisat has no time limit, but it stops when it cannot write its proof.
        if deadline.can_pass() {
            solver.write_proof(Alarm { out: io::sink(), deadline }, ProofFormat::Varisat);
        }
        for _ in 0..cnf.size().variables {
            solver.new_var();
        }
        Varisat { solver, clause: Vec::new() }
    }
}

impl Engine for Varisat {
    /// varisat first tries each variable as false, but placing a digit teaches it far more than
    /// ruling one out. So it gets every variable negated, which can halve the time on hard puzzles.
    #[inline(always)]
    fn add_clause(&mut self, clause: &[Literal]) {
        self.clause.clear();
        clause.iter().for_each(|&literal| self.clause.push(to_lit(!literal)));
        self.solver.add_clause(&self.clause);
    }

    fn solve(&mut self, search: &mut Search<'_>) -> Result<Option<Vec<bool>>, Stop> {
        if let Err(error) = self.solver.solve() {
            search.check_time()?;
            return Err(Stop::Failed(format!("varisat failed: {error}")));
        }
        Ok(self.solver.model().map(|model| {
            let mut values = vec![false; model.len()];
            model.iter().for_each(|literal| values[literal.index()] = literal.is_negative());
            values
        }))
    }
}

fn to_lit(literal: Literal) -> Lit {
    Lit::from_index(literal.variable(), literal.is_positive())
}

/// Writes a DRAT proof that the formula has no solution; false if it has one after all.
pub(crate) fn write_proof(cnf: &Cnf, deadline: Deadline, out: &mut dyn Write) -> io::Result<bool> {
    // A fresh solver that has every variable before its first clause numbers them as the formula does.
    let mut solver = varisat::Solver::new();
    solver.write_proof(Alarm { out, deadline }, ProofFormat::Drat);
    for _ in 0..cnf.size().variables {
        solver.new_var();
    }
    for clause in deadline.cut_short(1024, cnf.clauses()) {
        solver.add_clause(&clause.iter().copied().map(to_lit).collect::<Vec<_>>());
    }
    if deadline.is_past() {
        return Err(io::ErrorKind::TimedOut.into());
    }
    let is_satisfiable = solver.solve().and_then(|verdict| solver.close_proof().map(|()| verdict));
    is_satisfiable.map(|is_satisfiable| !is_satisfiable).map_err(|error| match error {
        varisat::solver::SolverError::ProofIoError { cause } => cause,
        other => io::Error::other(other.to_string()),
    })
}
