//! How a problem becomes an integer program, and the recipe keys that say so.

use crate::key::{Key, Settings};
use crate::model::additions::{AUXILIARIES, Additions, LINEAR};
use crate::model::demands::Mismatch;
use crate::model::{
    CellVariables, ConnectionEncoding, Demands, DiagramEncoding, IMPLIED_SUMS, Presolve, SEED,
};

const VARIABLES: Key = Key::choice(
    "variables",
    "a binary for each choice, or an integer for each cell",
    &["direct", "integer"],
);
const OBJECTIVE: Key = Key::choice(
    "objective",
    "nothing, random costs, or the most filled cells",
    &["zero", "random", "filled"],
);
const BIG_M: Key =
    Key::number("big_m", "the M of integer disequalities; 0 is the side", 0, 0..=10_000);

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

/// How a problem becomes an integer program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IlpOptions {
    /// What the rows say of cells and units.
    pub demands: Demands,
    /// What is settled first.
    pub presolve: Presolve,
    /// What the variables mean: direct or integer.
    pub variables: CellVariables,
    /// How it says that variables follow a diagram.
    pub diagrams: DiagramEncoding,
    /// How it says that an area is connected.
    pub connections: ConnectionEncoding,
    /// As in [`ProblemOptions`](crate::model::ProblemOptions).
    pub implied_sums: bool,
    /// What it optimises.
    pub objective: Objective,
    /// For integer variables: the M of their disequalities. The number of digits is the least that is right.
    pub big_m: Option<u32>,
    /// Decides the random objective.
    pub seed: u64,
    /// Whether it stands for its linear relaxation.
    pub(crate) is_relaxed: bool,
    pub(crate) additions: Additions,
}

impl Default for IlpOptions {
    fn default() -> IlpOptions {
        IlpOptions::of(&Settings::default())
    }
}

impl IlpOptions {
    /// Those beside [`Demands::KEYS`] and [`SEED`].
    pub(crate) const KEYS: &[Key] = &[
        Presolve::KEY,
        VARIABLES,
        DiagramEncoding::ILP_KEY,
        ConnectionEncoding::KEY,
        IMPLIED_SUMS,
        OBJECTIVE,
        BIG_M,
        AUXILIARIES,
        LINEAR,
    ];

    pub(in crate::model) fn of(settings: &Settings) -> IlpOptions {
        IlpOptions {
            demands: Demands::of(settings),
            presolve: Presolve::of(settings),
            variables: settings.choice(VARIABLES, &[CellVariables::Direct, CellVariables::Integer]),
            diagrams: DiagramEncoding::of_ilp(settings),
            connections: ConnectionEncoding::of(settings),
            implied_sums: settings.flag(IMPLIED_SUMS),
            objective: settings
                .choice(OBJECTIVE, &[Objective::Zero, Objective::Random, Objective::Filled]),
            big_m: Some(settings.number(BIG_M) as u32).filter(|&big_m| big_m > 0),
            seed: settings.number(SEED),
            is_relaxed: false,
            additions: Additions::of(settings),
        }
    }

    pub(in crate::model) fn mismatch(&self) -> Option<Mismatch> {
        let counts_cells = self.objective == Objective::Filled;
        let of_variables = match self.variables {
            CellVariables::Order | CellVariables::Log => {
                Some((VARIABLES.name, "these variables are for a CNF"))
            }
            CellVariables::Integer if counts_cells => {
                Some((OBJECTIVE.name, "integer variables fill every cell"))
            }
            CellVariables::Integer => self.demands.mismatch_with_whole_cells(),
            CellVariables::Direct if counts_cells && !self.demands.cells.has_at_most_one() => {
                Some((OBJECTIVE.name, "to count filled cells, each must have at most one digit"))
            }
            CellVariables::Direct => {
                self.big_m.map(|_| (BIG_M.name, "only integer variables have big-M rows"))
            }
        };
        of_variables.or_else(|| self.additions.mismatch(self.variables))
    }
}
