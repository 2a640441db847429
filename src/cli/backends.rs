//! The choices of `--backend`, and the solver for one.

use clap::builder::TypedValueParser;
use sudoku_lab::backend::Helper;
use sudoku_lab::{Recipe, Solver};

use super::batch::IDLE_WORKERS;
use super::options::one_of;

pub const AUTO: &str = "auto";
/// The hidden command that makes this program a [`Helper`].
pub const HELPER_COMMAND: &str = "solver-helper";

/// A backend by name, with its default recipe; `auto` has none.
#[derive(Clone)]
pub struct BackendChoice {
    pub name: &'static str,
    pub recipe: Option<Recipe>,
}

impl BackendChoice {
    pub fn all() -> Vec<BackendChoice> {
        let names = [AUTO].into_iter().chain(Recipe::backend_names());
        names.map(|name| BackendChoice { name, recipe: Recipe::for_backend(name) }).collect()
    }
}

pub fn backend_parser() -> impl TypedValueParser<Value = BackendChoice> {
    one_of(BackendChoice::all(), |choice| choice.name)
}

/// `auto`, which may use the threads that a batch leaves idle.
pub fn auto() -> Solver {
    Solver::auto().with_spare_cores(&IDLE_WORKERS)
}

/// The solver for a recipe or for `auto`, with this program as its helper.
pub fn solver(recipe: Option<Recipe>) -> Solver {
    let solver = recipe.map_or_else(Solver::auto, Solver::new).with_spare_cores(&IDLE_WORKERS);
    match std::env::current_exe() {
        Ok(program) => solver.with_helper(Helper::new(program, [HELPER_COMMAND])),
        Err(_) => solver,
    }
}
