//! From `--backend`, `--model`, `--encoder`, `--set`, `--seed` and `--solver` to recipes.

mod engine;
mod load;
mod own;
mod sweep;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use sudoku_lab::Recipe;
use sudoku_lab::crosscheck::Crosscheck;
use sudoku_lab::import::ModelFile;
use sudoku_lab::outside::OutsideSolver;

pub use engine::EngineOption;
pub use load::load;
pub use own::OwnModel;
pub use sweep::Sweep;

use super::backends::{AUTO, BackendChoice, backend_parser};

const ENCODER_HELP: &str =
    "A program that gets a puzzle's JSON on standard input, and prints its model";
const NUMBERING_HELP: &str = "How your model numbers its variables: rcd for 100r + 10c + d, an order such as digit-row-column, a formula, or a map file [default: row-column-digit]";

// One recipe.
#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodOptions {
    /// The solver [default: auto]
    #[arg(long, value_name = "NAME", value_parser = backend_parser())]
    backend: Option<BackendChoice>,
    /// A built-in recipe (see `list`), a recipe file, or your own .cnf, .lp, .mps, .opb or .dlx file
    #[arg(long, value_name = "NAME|FILE")]
    model: Option<String>,
    #[arg(long, value_name = "COMMAND", conflicts_with = "model", help = ENCODER_HELP)]
    encoder: Option<String>,
    #[arg(long, value_name = "NAME|FILE", help = NUMBERING_HELP)]
    numbering: Option<String>,
    #[command(flatten)]
    tuning: Tuning,
}

// Several recipes.
#[derive(clap::Args)]
#[command(next_help_heading = "Methods")]
pub struct MethodList {
    /// Backends, each with its default recipe [default: dlx,sat,ilp]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', value_parser = backend_parser())]
    backend: Vec<BackendChoice>,
    /// Built-in recipes, recipe files or your own model files; NAME:KEY=VALUE sets a key of that one alone
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    model: Vec<String>,
    #[arg(long, value_name = "COMMAND", help = format!("{ENCODER_HELP} (repeatable)"))]
    encoder: Vec<String>,
    #[arg(long, value_name = "NAME|FILE", help = NUMBERING_HELP)]
    numbering: Option<String>,
    #[command(flatten)]
    pub tuning: Tuning,
    /// An outside SAT or integer solver, such as 'cadical -q', minisat, cbc, glpsol, highs or scip (repeatable)
    #[arg(long, value_name = "COMMAND")]
    solver: Vec<String>,
}

#[derive(clap::Args)]
pub struct Tuning {
    /// Override a key of the recipe (repeatable; see `list`)
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
    /// The seed of a stochastic search, a shuffle or a random objective [default: the recipe's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    pub seed: Option<u64>,
}

/// A recipe, and what another process needs to make it again.
#[derive(Clone, Default)]
pub struct Method {
    /// `None` is `auto`.
    pub recipe: Option<Recipe>,
    pub own: Option<OwnModel>,
    pub file: Option<Arc<ModelFile>>,
    /// The command of its outside solver.
    pub solver: Option<String>,
}

impl Method {
    fn of(recipe: Option<Recipe>) -> Method {
        Method { recipe, ..Method::default() }
    }
}

impl MethodOptions {
    /// The recipe that was named, before any key is set.
    pub fn named(&self) -> Result<Option<Recipe>> {
        Ok(self.method(None)?.recipe)
    }

    /// Like [`named`](Self::named). A solver can tell which backend an encoder's models are for.
    pub fn method(&self, solver: Option<&OutsideSolver>) -> Result<Method> {
        let backend = self.backend.as_ref().filter(|backend| backend.name != AUTO);
        let (base, numbering) =
            (backend.and_then(|backend| backend.recipe.clone()), self.numbering.as_deref());
        let method = match (&self.model, &self.encoder) {
            (Some(spec), _) => load::method(spec, numbering, base.as_ref())?,
            (None, Some(command)) => {
                let base = base.or_else(|| Recipe::implied_by(&self.tuning.keys(), solver));
                OwnModel::encoder(command, numbering).method(base.as_ref())?
            }
            (None, None) => Method::of(base),
        };
        if let (Some(backend), Some(recipe)) = (backend, &method.recipe) {
            let (name, own) = (recipe.name(), recipe.backend().name());
            ensure!(
                own == backend.name,
                "--model {name} runs on the {own} backend, not on {}",
                backend.name
            );
        }
        check_numbering_is_used(numbering, std::slice::from_ref(&method))?;
        Ok(method)
    }

    /// The recipe with the keys set.
    pub fn tuned(&self, recipe: Recipe) -> Result<Recipe> {
        let mut methods = [Method::of(Some(recipe))];
        self.tuning.apply(&mut methods)?;
        let [Method { recipe, .. }] = methods;
        Ok(recipe.expect("tuning keeps a recipe"))
    }

    /// The recipe to solve with, or `None` for `auto`. A key or a solver chooses a backend that
    /// can take it.
    pub fn recipe(&self, engine: &EngineOption) -> Result<Option<Recipe>> {
        let solver = engine.solver.as_deref().map(engine::parse).transpose()?;
        let named = self.method(solver.as_ref())?.recipe;
        let mut methods = vec![Method::of(
            named.or_else(|| Recipe::implied_by(&self.tuning.keys(), solver.as_ref())),
        )];
        self.tuning.apply(&mut methods)?;
        Ok(engine::apply(engine.solver.as_slice(), methods)?.swap_remove(0).recipe)
    }
}

impl MethodList {
    /// The recipes, where `None` is `auto`. With several solvers, each name says which it has.
    pub fn recipes(&self) -> Result<Vec<Option<Recipe>>> {
        self.recipes_or(Crosscheck::RECIPES)
    }

    /// Like [`recipes`](Self::recipes), with these built-in ones if none was named.
    pub fn recipes_or(&self, defaults: &[&str]) -> Result<Vec<Option<Recipe>>> {
        let named = |Method { recipe, solver, .. }: Method| match solver
            .filter(|_| self.solver.len() > 1)
        {
            Some(solver) => recipe
                .map(|recipe| recipe.clone().with_name(&format!("{} by {solver}", recipe.name()))),
            None => recipe,
        };
        Ok(self.methods_or(defaults, &[])?.into_iter().map(named).collect())
    }

    /// Each recipe with each value of the sweeps, and then with each solver that fits it.
    pub fn methods(&self, sweeps: &[Sweep]) -> Result<Vec<Method>> {
        self.methods_or(Crosscheck::RECIPES, sweeps)
    }

    fn methods_or(&self, defaults: &[&str], sweeps: &[Sweep]) -> Result<Vec<Method>> {
        let numbering = self.numbering.as_deref();
        let keys =
            Vec::from_iter(self.tuning.keys().into_iter().chain(sweeps.iter().map(Sweep::key)));
        let mut methods: Vec<_> =
            self.backend.iter().map(|backend| Method::of(backend.recipe.clone())).collect();
        for spec in &self.model {
            methods.push(load::method(spec, numbering, None)?);
        }
        for command in &self.encoder {
            let solver = self.solver.first().map(|command| engine::parse(command)).transpose()?;
            let keys = Vec::from_iter(keys.iter().copied().filter(|key| own::has_key(key)));
            methods.push(
                OwnModel::encoder(command, numbering)
                    .method(Recipe::implied_by(&keys, solver.as_ref()).as_ref())?,
            );
        }
        if methods.is_empty() && !sweeps.is_empty() {
            methods.push(Method::of(Recipe::implied_by(&keys, None)));
        } else if methods.is_empty() {
            methods.extend(defaults.iter().map(|name| Method::of(Recipe::named(name))));
        }
        check_numbering_is_used(numbering, &methods)?;
        self.tuning.apply(&mut methods)?;
        engine::apply(&self.solver, sweep::apply(sweeps, methods)?)
    }
}

fn check_numbering_is_used(numbering: Option<&str>, methods: &[Method]) -> Result<()> {
    let is_used = numbering.is_none() || methods.iter().any(|method| method.own.is_some());
    ensure!(
        is_used,
        "--numbering is for a model of your own; name its file with --model, or give --encoder"
    );
    Ok(())
}

impl Tuning {
    fn keys(&self) -> Vec<&str> {
        self.set.iter().map(|(key, _)| &**key).collect()
    }

    /// Sets each key in the recipes that have it. One that none has is an error.
    fn apply(&self, methods: &mut [Method]) -> Result<()> {
        let mut recipes = Vec::from_iter(methods.iter_mut().flat_map(|method| &mut method.recipe));
        Recipe::set_in_each(&mut recipes, &self.set, self.seed).context("--set")
    }
}

fn parse_setting(text: &str) -> Result<(String, String), String> {
    let (key, value) =
        text.split_once('=').ok_or("expected KEY=VALUE, such as presolve=singles")?;
    Ok((key.trim().into(), value.into()))
}
