//! From `--backend`, `--model`, `--set`, `--seed` and `--solver` to recipes.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use sudoku_lab::model::ModelKind;
use sudoku_lab::outside::OutsideSolver;
use sudoku_lab::{Recipe, SpecError};

use super::backends::{AUTO, BackendChoice, backend_parser};
use super::claims::{self, Access};
use super::input::Source;

/// One recipe.
#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodOptions {
    /// The solver [default: auto]
    #[arg(long, value_name = "NAME", value_parser = backend_parser())]
    backend: Option<BackendChoice>,
    /// A built-in recipe (see `list`) or a recipe file; it names its backend
    #[arg(long, value_name = "NAME|FILE")]
    model: Option<String>,
    #[command(flatten)]
    tuning: Tuning,
}

/// Several recipes.
#[derive(clap::Args)]
#[command(next_help_heading = "Methods")]
pub struct MethodList {
    /// Backends, each with its default recipe [default: dlx,sat,ilp]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', value_parser = backend_parser())]
    backend: Vec<BackendChoice>,
    /// Built-in recipes or files; NAME:KEY=VALUE sets a key of that one alone
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    model: Vec<String>,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub engine: EngineOption,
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

#[derive(clap::Args)]
pub struct EngineOption {
    /// An outside SAT or integer solver, such as 'cadical -q', minisat, cbc, glpsol, highs or scip
    #[arg(long, value_name = "COMMAND")]
    pub solver: Option<String>,
}

impl MethodOptions {
    /// The recipe that was named, before any key is set.
    pub fn named(&self) -> Result<Option<Recipe>> {
        let backend = self.backend.as_ref().filter(|backend| backend.name != AUTO);
        let model = self.model.as_deref().map(load).transpose()?;
        if let (Some(backend), Some(model)) = (backend, &model) {
            let (name, own) = (model.name(), model.backend().name());
            ensure!(
                own == backend.name,
                "--model {name} runs on the {own} backend, not on {}",
                backend.name
            );
        }
        Ok(model.or_else(|| backend?.recipe.clone()))
    }

    /// The recipe with the keys set.
    pub fn tuned(&self, recipe: Recipe) -> Result<Recipe> {
        let mut recipes = [Some(recipe)];
        self.tuning.apply(&mut recipes)?;
        Ok(recipes.into_iter().flatten().next().expect("tuning keeps a recipe"))
    }

    /// The recipe to solve with, or `None` for `auto`. A key or a solver chooses a backend that
    /// can take it.
    pub fn recipe(&self, engine: &EngineOption) -> Result<Option<Recipe>> {
        let solver = engine.solver()?;
        let takes_all = |recipe: &Recipe| {
            self.tuning.set.iter().all(|(key, _)| recipe.has_key(key))
                && solver.as_ref().is_none_or(|solver| solver.fits(recipe))
        };
        let implied = || {
            let others = BackendChoice::all().into_iter().filter_map(|backend| backend.recipe);
            let mut defaults = Recipe::for_backend("sat").into_iter().chain(others);
            let is_needed = solver.is_some() || !self.tuning.set.is_empty();
            let is_integer = solver.as_ref().and_then(OutsideSolver::kind) == Some(ModelKind::Ilp);
            let fallback = Recipe::for_backend(if is_integer { "ilp" } else { "sat" });
            defaults.find(takes_all).or(fallback).filter(|_| is_needed)
        };
        let mut recipes = [self.named()?.or_else(implied)];
        self.tuning.apply(&mut recipes)?;
        engine.apply(&mut recipes)?;
        let [recipe] = recipes;
        Ok(recipe)
    }
}

impl MethodList {
    /// The recipes, where `None` is `auto`.
    pub fn recipes(&self) -> Result<Vec<Option<Recipe>>> {
        let mut recipes: Vec<_> =
            self.backend.iter().map(|backend| backend.recipe.clone()).collect();
        for model in &self.model {
            recipes.push(Some(load(model)?));
        }
        if recipes.is_empty() {
            recipes = ["dlx", "sat", "ilp"].map(Recipe::for_backend).into();
        }
        self.tuning.apply(&mut recipes)?;
        self.engine.apply(&mut recipes)?;
        Ok(recipes)
    }
}

impl Tuning {
    /// Sets each key in the recipes that have it. One that none has is an error.
    fn apply(&self, recipes: &mut [Option<Recipe>]) -> Result<()> {
        let is_known = |key: &str| recipes.iter().flatten().any(|recipe| recipe.has_key(key));
        let unknown: Vec<&str> =
            self.set.iter().map(|(key, _)| &**key).filter(|key| !is_known(key)).collect();
        let seed = self.seed.map(|seed| ("seed".to_owned(), seed.to_string()));
        for recipe in recipes.iter_mut().flatten() {
            let settings = self.set.iter().chain(&seed).map(|(key, value)| (&**key, &**value));
            let settings = settings.filter(|(key, _)| recipe.has_key(key) || unknown.contains(key));
            *recipe = recipe.with_settings(settings).context("--set")?;
        }
        Ok(())
    }
}

impl EngineOption {
    pub fn solver(&self) -> Result<Option<OutsideSolver>> {
        let parse = |text: &str| text.parse().map_err(|error| anyhow!("--solver: {error}"));
        self.solver.as_deref().map(parse).transpose()
    }

    /// Gives the solver to the recipes that ask for one, or else to all that it fits.
    pub fn apply(&self, recipes: &mut [Option<Recipe>]) -> Result<()> {
        let asking = recipes
            .iter()
            .flatten()
            .find(|recipe| recipe.wants_solver())
            .map(|recipe| recipe.name().to_owned());
        let Some(solver) = self.solver()? else {
            let Some(name) = asking else { return Ok(()) };
            bail!("the recipe {name} has engine = \"outside\"; name the program with --solver");
        };
        ensure!(
            solver.is_installed(),
            "--solver: cannot find the program {solver}; is it installed, and on the PATH?"
        );
        self.claim_files()?;
        // A solver that is not known by name takes CNF, if anything does.
        let is_cnf = |recipe: &Recipe| recipe.options().kind() == ModelKind::Cnf;
        let only_cnf = solver.kind().is_none() && recipes.iter().flatten().any(is_cnf);
        let mut is_used = false;
        for recipe in recipes.iter_mut().flatten() {
            let is_meant =
                if asking.is_some() { recipe.wants_solver() } else { !only_cnf || is_cnf(recipe) };
            match solver.drive(recipe).filter(|_| is_meant) {
                Some(driven) => (*recipe, is_used) = (driven, true),
                None => ensure!(
                    !recipe.wants_solver(),
                    "{solver} cannot solve the model {}",
                    recipe.name()
                ),
            }
        }
        ensure!(
            is_used,
            "{solver} fits none of these models: a SAT solver takes those of sat and color, and cbc, glpsol, highs and scip those of ilp"
        );
        Ok(())
    }

    /// The solver's command may name files: a script, its options, a log.
    fn claim_files(&self) -> Result<()> {
        let words = self.solver.as_deref().and_then(shlex::split).unwrap_or_default();
        let values =
            words.iter().map(|word| word.split_once('=').map_or(&**word, |(_, value)| value));
        values
            .filter(|value| value.contains(['.', '/']) || Path::new(value).is_file())
            .try_for_each(|value| claims::file(Path::new(value), Access::Read))
    }
}

fn parse_setting(text: &str) -> Result<(String, String), String> {
    let (key, value) =
        text.split_once('=').ok_or("expected KEY=VALUE, such as presolve=singles")?;
    Ok((key.trim().into(), value.into()))
}

/// A built-in recipe or a file, perhaps followed by `:KEY=VALUE` for each key to set.
pub fn load(spec: &str) -> Result<Recipe> {
    let from_file =
        |path: &str| Path::new(path).exists().then(|| read_file(Path::new(path))).transpose();
    Recipe::from_spec(spec, from_file).or_else(|error| match error.downcast::<SpecError>()? {
        // This says why the file cannot be opened.
        SpecError::Unknown(path) if Path::new(&path).extension().is_some() => {
            read_file(Path::new(&path))
        }
        SpecError::Setting(error) => Err(error).context(format!("--model {spec}")),
        unknown => {
            let names =
                Vec::from_iter(Recipe::built_in().iter().map(|recipe| recipe.name().to_owned()));
            bail!("{unknown}; expected a recipe file or one of {}", names.join(", "))
        }
    })
}

fn read_file(path: &Path) -> Result<Recipe> {
    let source = Source::File(path.into());
    source.claim()?;
    let name = super::message::printable(&path.file_stem().unwrap_or_default().to_string_lossy());
    let stream = source.open().map_err(|message| anyhow!(message))?;
    Recipe::read(&name, stream)
        .map_err(|error| anyhow!(super::advice::read_error(error).in_file(&source.name())))
}
