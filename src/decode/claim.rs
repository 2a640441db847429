//! What a solver says, before anything is checked.

use crate::formats::ReadError;
use crate::model::{CellVariables, Choice, Variables};

/// Values of variables. Those that are left out are 0.
pub(crate) type Point = Vec<(Variable, f64)>;

/// What a dialect reads in an answer.
pub(super) type Claims = Result<Vec<Claim>, ReadError>;

pub(crate) enum Claim {
    Solution(Point),
    /// A feasible point that need not be optimal, and why the solver went no further.
    BestSoFar(Point, String),
    Infeasible,
    /// In the solver's own words.
    Undecided(String),
}

impl Claim {
    /// The claim of a solver that has this point, and gives this verdict.
    pub(super) fn of(point: Point, is_optimal: bool, verdict: &str) -> Claim {
        if is_optimal { Claim::Solution(point) } else { Claim::BestSoFar(point, verdict.into()) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    /// Counted from 1.
    Numbered(usize),
    Named(Choice),
}

impl Variable {
    /// `None` for a name that no export gives a variable: a row's, or one that a user added.
    pub(super) fn named(name: &str, variables: &Variables) -> Option<Variable> {
        let number = name.strip_prefix('x').and_then(|number| number.parse().ok());
        let choice = || Choice::parse(name, variables.settled().shape());
        number.map(Variable::Numbered).or_else(|| choice().map(Variable::Named))
    }

    /// Its number in the model, from 0.
    pub(super) fn index(self, variables: &Variables) -> Option<usize> {
        match self {
            Variable::Named(choice) => variables.of(choice),
            Variable::Numbered(number) => number.checked_sub(1),
        }
    }
}

/// How many of the cells' variables are 1 in any solution, where that is one for each open cell.
pub(super) fn ones_in_a_solution(variables: &Variables) -> Option<usize> {
    let open_cells = variables.settled().values().iter().filter(|&&value| value == 0);
    (variables.kind() == CellVariables::Direct).then(|| open_cells.count())
}
