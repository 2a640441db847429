//! From `backend=`, `model=` and their options to recipes.

use std::fs::File;
use std::num::NonZero;
use std::path::Path;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use sudoku_lab::crosscheck::Crosscheck;
use sudoku_lab::export::ExportFormat;
use sudoku_lab::import::{ModelFile, ModelFormat, Numbering};
use sudoku_lab::outside::OutsideSolver;
use sudoku_lab::{Limits, Recipe, Shape, Solver, SpareCores, SpecError};

use crate::clauses::Clauses;
use crate::error::{bad_input, no_such, unreadable, warn};
use crate::questions::Idle;
use crate::waiting::duration;

const AUTO: &str = "auto";

/// A way to solve puzzles, with its limits.
#[pyclass(frozen, module = "sudoku_lab._native")]
pub struct Method {
    /// `None` is `auto`.
    pub recipe: Option<Recipe>,
    /// The model that the recipe solves, if that is a user's.
    pub file: Option<Arc<ModelFile>>,
    pub threads: usize,
    memory: u64,
    /// Solvers from earlier calls, with all that they have prepared.
    pub idle: Mutex<Vec<Idle>>,
}

#[derive(FromPyObject)]
pub enum Source {
    Clauses(Py<Clauses>),
    /// A built-in recipe or a file, perhaps with settings.
    Spec(String),
}

/// The `Options` of the Python package.
#[derive(FromPyObject)]
pub struct Tuning {
    numbering: Option<String>,
    settings: Vec<(String, String)>,
    seed: Option<u64>,
    solver: Option<String>,
    threads: Option<usize>,
    memory_limit: Option<u64>,
}

/// A method for each backend and model. With none, they are those of a cross-check. A method that names neither is
/// `auto`, unless it `needs_model` or has options that only a recipe can take.
#[pyfunction]
pub fn methods(
    py: Python<'_>,
    mut choices: Vec<(Option<String>, Option<Source>)>,
    tuning: Tuning,
    needs_model: bool,
) -> PyResult<Vec<Method>> {
    let named = |name: &&str| (None, Some(Source::Spec(name.to_string())));
    if choices.is_empty() {
        choices.extend(Crosscheck::RECIPES.iter().map(named));
    }
    let solver = tuning.solver.as_deref().map(outside_solver).transpose()?;
    let keys = Vec::from_iter(tuning.settings.iter().map(|(key, _)| &**key));
    let mut methods = Vec::new();
    for (backend, source) in &choices {
        let base = backend.as_deref().map_or(Ok(None), recipe_of_backend)?;
        let (recipe, file) = match source {
            Some(source) => load(py, source, base.as_ref(), tuning.numbering.as_deref())
                .map(|(recipe, file)| (Some(recipe), file))?,
            None if base.is_some() || choices.len() > 1 => (base, None),
            None if needs_model => (Some(ExportFormat::CNF.default_recipe()), None),
            None => (Recipe::implied_by(&keys, solver.as_ref()), None),
        };
        methods.push(Method {
            recipe,
            file,
            threads: tuning.threads.unwrap_or_else(cores),
            memory: tuning.memory_limit.unwrap_or(Limits::DEFAULT_MEMORY),
            idle: Mutex::default(),
        });
    }
    if tuning.numbering.is_some() && methods.iter().all(|method| method.file.is_none()) {
        return Err(bad_input("numbering is for a model of your own"));
    }
    let mut recipes = Vec::from_iter(methods.iter_mut().flat_map(|method| &mut method.recipe));
    Recipe::set_in_each(&mut recipes, &tuning.settings, tuning.seed).map_err(bad_input)?;
    solver.map_or(Ok(()), |solver| drive(&solver, recipes))?;
    Ok(methods)
}

impl Method {
    pub fn limits(&self, solutions: Option<u64>, timeout: Option<f64>) -> Limits {
        let mut limits = Limits::all().with_memory(self.memory);
        (limits.solutions, limits.timeout) = (solutions, duration(timeout));
        limits
    }

    /// It gets no helper process, since the running program is Python.
    pub fn solver(&self) -> Solver {
        let solver = self.recipe.clone().map_or_else(Solver::auto, Solver::new);
        solver.with_spare_cores(&SpareCores::new(self.threads - 1))
    }

    pub fn model_recipe(&self) -> PyResult<&Recipe> {
        self.recipe.as_ref().ok_or_else(|| bad_input("auto has no model of its own"))
    }

    /// The board that a user's model seems to be for.
    pub fn shape(&self) -> Option<Shape> {
        self.file.as_ref()?.shape()
    }
}

/// Those of the built-in recipes.
#[pyfunction]
pub fn recipe_names() -> Vec<String> {
    Recipe::built_in().iter().map(|recipe| recipe.name().into()).collect()
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

fn recipe_of_backend(name: &str) -> PyResult<Option<Recipe>> {
    match Recipe::for_backend(name) {
        None if name != AUTO => {
            Err(no_such("backend", name, [AUTO].into_iter().chain(Recipe::backend_names())))
        }
        recipe => Ok(recipe),
    }
}

/// Why a spec gives no recipe.
enum Refusal {
    Spec(SpecError),
    File(PyErr),
}

impl From<SpecError> for Refusal {
    fn from(error: SpecError) -> Refusal {
        Refusal::Spec(error)
    }
}

/// The recipe for a model, which must run on the backend of `base`.
fn load(
    py: Python<'_>,
    source: &Source,
    base: Option<&Recipe>,
    numbering: Option<&str>,
) -> PyResult<(Recipe, Option<Arc<ModelFile>>)> {
    let mut own = None;
    let mut of_own = |name: &str, file: ModelFile| {
        let numbering = numbering.map(read_numbering).transpose()?;
        let file =
            own.insert(Arc::new(numbering.into_iter().fold(file, ModelFile::with_numbering)));
        file.warning().map_or(Ok(()), |warning| warn(py, &format!("{name}: {warning}")))?;
        Ok(Recipe::of_encoder_on(base, name, file.clone()))
    };
    let recipe = match source {
        Source::Clauses(clauses) => of_own(&clauses.get().name, clauses.get().file()?)?,
        Source::Spec(spec) => {
            let mut of_file = |path: &str| {
                let (file, format) = (open(path)?, ModelFormat::of_path(Path::new(path)));
                let name = if format.is_some() { Path::file_name } else { Path::file_stem };
                let name = name(Path::new(path)).unwrap_or_default().to_string_lossy();
                let faulty = |error| unreadable(error, Some(path));
                match format {
                    Some(_) => of_own(&name, ModelFile::read(&name, file, format).map_err(faulty)?),
                    None => Recipe::read(&name, file).map_err(faulty),
                }
            };
            let loaded = Recipe::from_spec(spec, |path| {
                Path::new(path).exists().then(|| of_file(path)).transpose().map_err(Refusal::File)
            });
            loaded.map_err(|refusal| match refusal {
                Refusal::File(error) => error,
                Refusal::Spec(SpecError::Unknown(name)) => {
                    no_such("file or model", &name, recipe_names())
                }
                Refusal::Spec(error) => bad_input(error),
            })?
        }
    };
    match (base.map(|base| base.backend().name()), recipe.backend().name()) {
        (Some(asked), runs_on) if asked != runs_on => Err(bad_input(format!(
            "the model {} runs on the {runs_on} backend, not on {asked}",
            recipe.name()
        ))),
        _ => Ok((recipe, own)),
    }
}

fn read_numbering(text: &str) -> PyResult<Numbering> {
    text.parse().or_else(|error| match Path::new(text).exists() {
        true => Numbering::read_map(open(text)?).map_err(|error| unreadable(error, Some(text))),
        false => Err(bad_input(format!("numbering {text:.80?}: {error}, or else a map file"))),
    })
}

fn open(path: &str) -> PyResult<File> {
    File::open(path).map_err(|error| unreadable(error.into(), Some(path)))
}

fn outside_solver(command: &str) -> PyResult<OutsideSolver> {
    match command.parse::<OutsideSolver>().map_err(bad_input)? {
        solver if solver.is_installed() => Ok(solver),
        solver => Err(bad_input(format!("cannot find the program {solver} on the PATH"))),
    }
}

/// Makes it the engine of each recipe that it fits.
fn drive(solver: &OutsideSolver, recipes: Vec<&mut Recipe>) -> PyResult<()> {
    let driven =
        recipes.into_iter().filter_map(|recipe| solver.drive(recipe).map(|new| *recipe = new));
    match driven.count() {
        0 => Err(bad_input(format!("{solver} cannot solve this kind of model"))),
        _ => Ok(()),
    }
}
