//! How a problem becomes a CNF, and the recipe keys that say so.

use std::sync::LazyLock;

use super::{AtMostOne, SumEncoding};
use crate::key::{Key, Settings};
use crate::model::additions::{AUXILIARIES, Additions, CLAUSES, LINEAR, choice_clauses};
use crate::model::demands::Mismatch;
use crate::model::{
    CellVariables, Choice, ConnectionEncoding, Demands, DiagramEncoding, IMPLIED_SUMS, Presolve,
    SEED,
};

const VARIABLES: Key =
    Key::choice("variables", "how variables give a cell's digit", &["direct", "order", "log"]);
const AT_MOST_ONE: Key = Key::entry("at_most_one", "how clauses say \"at most one\"", || {
    AtMostOne::ALL.iter().map(|encoding| encoding.name()).collect()
});
const TRIADS: Key = Key::flag("triads", "implied clauses where boxes cross lines");
const SUMS: Key = Key::choice(
    "sums",
    "how clauses say that cells have a sum",
    &["combinations", "totals", "order"],
);
const REMOVE_DUPLICATES: Key =
    Key::flag("remove_duplicates", "keep a clause that stands twice once");
const SHUFFLE: Key = Key::flag("shuffle", "put variables and clauses in a random order");

/// How a problem becomes a CNF.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CnfOptions {
    /// What the clauses say of cells and units.
    pub demands: Demands,
    /// What is settled first.
    pub presolve: Presolve,
    /// What the variables mean. They cannot be integers.
    pub variables: CellVariables,
    /// How clauses say "at most one".
    pub at_most_one: AtMostOne,
    /// Whether there are implied clauses over the crossings of boxes and lines.
    pub triads: bool,
    /// How clauses say that cells have a sum.
    pub sums: SumEncoding,
    /// How it says that variables follow a diagram.
    pub diagrams: DiagramEncoding,
    /// How it says that an area is connected.
    pub connections: ConnectionEncoding,
    /// As in [`ProblemOptions`](crate::model::ProblemOptions).
    pub implied_sums: bool,
    /// Clauses of one's own. A choice with `false` is negated.
    pub clauses: Vec<Vec<(Choice, bool)>>,
    /// Whether a clause that stands twice is kept once.
    pub remove_duplicates: bool,
    /// Whether variables and clauses come in a random order.
    pub shuffle: bool,
    /// Decides that order.
    pub seed: u64,
    pub(crate) additions: Additions,
}

impl Default for CnfOptions {
    fn default() -> CnfOptions {
        static TEXTBOOK: LazyLock<CnfOptions> =
            LazyLock::new(|| CnfOptions::of(&Settings::default()));
        TEXTBOOK.clone()
    }
}

impl CnfOptions {
    /// Those beside [`Demands::KEYS`].
    pub(crate) const KEYS: &[Key] = &[
        Presolve::KEY,
        VARIABLES,
        AT_MOST_ONE,
        TRIADS,
        SUMS,
        DiagramEncoding::CNF_KEY,
        ConnectionEncoding::KEY,
        IMPLIED_SUMS,
        CLAUSES,
        AUXILIARIES,
        LINEAR,
        REMOVE_DUPLICATES,
        SHUFFLE,
        SEED,
    ];

    pub(in crate::model) fn of(settings: &Settings) -> CnfOptions {
        use CellVariables::{Direct, Log, Order};
        CnfOptions {
            demands: Demands::of(settings),
            presolve: Presolve::of(settings),
            variables: settings.choice(VARIABLES, &[Direct, Order, Log]),
            at_most_one: settings.choice(AT_MOST_ONE, AtMostOne::ALL),
            triads: settings.flag(TRIADS),
            sums: settings.choice(
                SUMS,
                &[SumEncoding::Combinations, SumEncoding::Totals, SumEncoding::Order],
            ),
            diagrams: DiagramEncoding::of_cnf(settings),
            connections: ConnectionEncoding::of(settings),
            implied_sums: settings.flag(IMPLIED_SUMS),
            clauses: choice_clauses(settings),
            additions: Additions::of(settings),
            remove_duplicates: settings.flag(REMOVE_DUPLICATES),
            shuffle: settings.flag(SHUFFLE),
            seed: settings.number(SEED),
        }
    }

    pub(in crate::model) fn mismatch(&self) -> Option<Mismatch> {
        (self.variables == CellVariables::Integer)
            .then_some((VARIABLES.name, "a CNF has no integer variables"))
            .or_else(|| self.additions.mismatch(self.variables))
    }
}
