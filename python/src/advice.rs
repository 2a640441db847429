//! Which argument or function helps. The library says only what happened, and these words follow its own.

use sudoku_lab::formats::{ReadError, ReadFault};
use sudoku_lab::{Obstacle, Recipe};

/// The error with what would help at the end of its cause.
pub fn read_error(mut error: ReadError) -> ReadError {
    error.cause += &error.fault().map(for_read_fault).unwrap_or_default();
    error
}

pub fn for_obstacle(obstacle: &Obstacle) -> String {
    let argument = |name: &&str| match Recipe::for_backend(name) {
        Some(_) => format!("backend={name:?}"),
        None => format!("model={name:?}"),
    };
    let others = Vec::from_iter(obstacle.alternatives().iter().map(argument)).join(" or ");
    match obstacle {
        Obstacle::MemoryLimit { .. } if !others.is_empty() => {
            format!("; pass {others}, or a higher memory_limit")
        }
        Obstacle::MemoryLimit { .. } | Obstacle::FormulaTooLarge => {
            "; pass a higher memory_limit".into()
        }
        Obstacle::NoOutsideSolver => "; name one with solver=".into(),
        Obstacle::WrongNumbering { fitting, .. } => format!("; pass numbering={fitting:?}"),
        Obstacle::NoBoardVariables(_) => "; numbering= takes a map file for any others".into(),
        Obstacle::LostSolution { may_be_too_strong: true, .. } | Obstacle::TooWeak(_) => {
            ", which audit() can show".into()
        }
        _ if others.is_empty() => others,
        _ => format!("; pass {others}"),
    }
}

pub fn for_read_fault(fault: &ReadFault) -> String {
    match fault {
        ReadFault::PrimeSide(side) | ReadFault::FewCells(side) => {
            format!("; box=\"1x{side}\" reads a Latin square")
        }
        ReadFault::CutShort(shape) => format!("; box=\"{shape}\" reads them as a smaller board"),
        ReadFault::LinesMisfit | ReadFault::BoxesUnknown => "; box= settles the boxes".into(),
        ReadFault::NoCommonAlphabet
        | ReadFault::NoLetter(_)
        | ReadFault::SeveralAlphabets(_)
        | ReadFault::UnknownSymbol => "; alphabet= sets the symbols".into(),
        ReadFault::TwoColumns(_)
        | ReadFault::TwoKeys
        | ReadFault::NoKey
        | ReadFault::CellsBeside
        | ReadFault::SecondArray(_) => "; column= chooses".into(),
        ReadFault::Recipe => "; model= takes one".into(),
        ReadFault::ProgramInRecipe => ", and pass solver=".into(),
        _ => String::new(),
    }
}
