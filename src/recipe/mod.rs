//! Recipes: a formulation and the backend that solves it, under one name.

mod choosing;
mod error;
mod file;
mod modeller;
mod own;
mod spec;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub use error::{SettingError, SettingFault, SpecError};
pub(crate) use modeller::Modeller;

use crate::backend::{BACKENDS, Backend, Descriptor};
use crate::formats::{ReadError, quoted, read_text};
use crate::key::{Key, Settings};
use crate::model::{Formulation, ModelEncoder, ModelOptions, Presolve, SEED};
use crate::words::listed;

static BUILT_IN: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
    let read = |&(name, text)| file::read(name, text).expect("a test reads every built-in recipe");
    BACKENDS.iter().flat_map(|backend| backend.recipes).map(read).collect()
});

/// A formulation, and the backend that solves it.
///
/// ```
/// use sudoku_lab::Recipe;
///
/// let text = "version = 1\nbackend = \"sat\"\nat_most_one = \"product\"\n";
/// let recipe = Recipe::from_toml("mine", text)?.with_setting("omit", "box 1, box 4")?;
/// assert_eq!(recipe.formulation().demands.omitted.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Recipe {
    name: Arc<str>,
    summary: Arc<str>,
    options: ModelOptions,
    /// The same options, for [`formulation`](Self::formulation) to lend.
    formulation: Formulation,
    backend: Arc<dyn Fn() -> Box<dyn Backend> + Send + Sync>,
    /// The backend and the values of its keys, unless it is the caller's own.
    built_in: Option<(&'static Descriptor, Settings)>,
    engine: EngineState,
    /// It takes the place of our encoders.
    encoder: Option<Arc<dyn ModelEncoder>>,
}

#[derive(Clone, Copy, PartialEq)]
enum EngineState {
    BuiltIn,
    /// The recipe asks for an outside solver, and has been given none.
    Wanted,
    Outside,
}

impl Recipe {
    /// A recipe of one's own. `backend` is called once for each [`Solver`](crate::Solver).
    pub fn new<B: Backend + 'static>(
        name: &str,
        formulation: Formulation,
        backend: impl Fn() -> B + Send + Sync + 'static,
    ) -> Recipe {
        Recipe {
            name: name.into(),
            summary: "".into(),
            options: (&formulation).into(),
            formulation,
            backend: Arc::new(move || Box::new(backend())),
            built_in: None,
            engine: EngineState::BuiltIn,
            encoder: None,
        }
    }

    /// Reads a recipe file. docs/recipes.md lists its keys.
    pub fn from_toml(name: &str, text: &str) -> Result<Recipe, ReadError> {
        file::read(name, text)
    }

    /// Like [`from_toml`](Self::from_toml), from a file in any encoding that puzzles may have.
    pub fn read(name: &str, source: impl std::io::Read) -> Result<Recipe, ReadError> {
        file::read(name, &read_text(source, file::LARGEST)?)
    }

    /// The built-in recipes. A backend's first is its default.
    pub fn built_in() -> Vec<Recipe> {
        BUILT_IN.clone()
    }

    /// The built-in recipe with this name.
    pub fn named(name: &str) -> Option<Recipe> {
        BUILT_IN.iter().find(|recipe| recipe.name() == name).cloned()
    }

    /// The default recipe of the built-in backend with this name.
    pub fn for_backend(name: &str) -> Option<Recipe> {
        BUILT_IN.iter().find(|recipe| recipe.built_in_backend() == Some(name)).cloned()
    }

    /// This recipe with one key set, from text: a bare word, a number,
    /// `true` or `false`, or a list with commas.
    pub fn with_setting(&self, key: &str, value: &str) -> Result<Recipe, SettingError> {
        self.with_settings([(key, value)])
    }

    /// Like [`with_setting`](Self::with_setting), for keys that only go together once all are set.
    pub fn with_settings<'a>(
        &self,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Recipe, SettingError> {
        let no_keys = || {
            SettingError::new(
                SettingFault::UnknownKey,
                "",
                format!("the recipe {} has no keys", self.name),
            )
        };
        let (backend, mut values) = self.built_in.clone().ok_or_else(no_keys)?;
        for (name, text) in settings {
            let key = find_key(backend, name.trim())?;
            if !self.has_key(key.name) {
                let cause = format!(
                    "{} is a model of your own, which {} cannot change",
                    self.name, key.name
                );
                return Err(SettingError::new(SettingFault::UnknownKey, key.name, cause));
            }
            values.set(key, key.parse(text));
        }
        let changed = Recipe::of_settings(&self.name, &self.summary, backend, values)?;
        Ok(Recipe { encoder: self.encoder.clone(), ..changed })
    }

    /// This recipe under another name.
    #[must_use]
    pub fn with_name(self, name: &str) -> Recipe {
        Recipe { name: name.into(), ..self }
    }

    /// Whether [`with_setting`](Self::with_setting) knows this key.
    pub fn has_key(&self, name: &str) -> bool {
        self.built_in.as_ref().is_some_and(|(backend, _)| backend.key(name).is_some())
            && (self.encoder.is_none() || Recipe::OWN_KEYS.contains(&name))
    }

    /// The recipe as a file, with every key spelled out; `None` if its backend is the caller's own.
    /// An [encoder](Self::with_encoder) of the caller's is no part of it.
    pub fn to_toml(&self) -> Option<String> {
        let (backend, settings) = self.built_in.as_ref()?;
        let summary = toml::Value::from(&*self.summary);
        let head = format!(
            "version = {}\nsummary = {summary}\nbackend = \"{}\"\n",
            file::VERSION,
            backend.name
        );
        let keys = backend.keys().map(|key| (key, settings.value(key)));
        let keys = keys.filter(|(key, value)| self.has_key(key.name) && key.is_written(value));
        let keys = keys.map(|(key, value)| format!("{} = {value}\n", key.name));
        Some(head + &keys.collect::<String>())
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn shared_name(&self) -> &Arc<str> {
        &self.name
    }

    /// What sets the recipe apart, in a line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// How it encodes a problem.
    pub fn options(&self) -> &ModelOptions {
        &self.options
    }

    /// Its [`options`](Self::options) in one struct, with the presolve and seed of a stochastic search.
    pub fn formulation(&self) -> &Formulation {
        &self.formulation
    }

    /// A fresh instance of its backend.
    pub fn backend(&self) -> Box<dyn Backend> {
        (self.backend)()
    }

    /// Whether it says `engine = "outside"`, and has not been given an
    /// [`OutsideSolver`](crate::outside::OutsideSolver). It then solves nothing.
    pub fn wants_solver(&self) -> bool {
        self.engine == EngineState::Wanted
    }

    /// The name of its backend, unless that is the caller's own.
    pub(crate) fn built_in_backend(&self) -> Option<&'static str> {
        self.built_in.as_ref().map(|(backend, _)| backend.name)
    }

    /// Whether its word that there are no more solutions needs a second opinion.
    pub(crate) fn needs_confirming(&self) -> bool {
        self.engine == EngineState::Outside || self.may_lose_solutions()
    }

    /// Whether its model is the user's to get wrong in a way that loses solutions.
    pub(crate) fn may_lose_solutions(&self) -> bool {
        self.encoder.is_some() || self.options.may_lose_solutions()
    }

    /// Whether an outside solver has been made its engine.
    pub fn is_outside(&self) -> bool {
        self.engine == EngineState::Outside
    }

    pub(crate) fn with_outside_backend<B: Backend + 'static>(
        self,
        backend: impl Fn() -> B + Send + Sync + 'static,
    ) -> Recipe {
        let backend = Arc::new(move || Box::new(backend()) as Box<dyn Backend>);
        Recipe { backend, engine: EngineState::Outside, ..self }
    }

    fn of_settings(
        name: &str,
        summary: &str,
        backend: &'static Descriptor,
        settings: Settings,
    ) -> Result<Recipe, SettingError> {
        for key in backend.keys() {
            let wrong = |cause| SettingError::new(SettingFault::WrongValue, key.name, cause);
            key.check(&settings.value(key)).map_err(wrong)?;
        }
        let options = backend.options(&settings);
        let value_of = |name| backend.key(name).map(|key| settings.value(key));
        if let Some((key, cause)) = options.mismatch() {
            let value = value_of(key).expect("the defaults go together");
            return Err(SettingError::new(
                SettingFault::Mismatch,
                key,
                format!("{key} cannot be {value}: {cause}"),
            ));
        }
        let is_outside = value_of("engine") == Some("outside".into());
        let (presolve, seed) = (Presolve::of(&settings), settings.number(SEED));
        Ok(Recipe {
            name: name.into(),
            summary: summary.into(),
            formulation: Formulation { presolve, seed, ..Formulation::from(&options) },
            options,
            engine: if is_outside { EngineState::Wanted } else { EngineState::BuiltIn },
            built_in: Some((backend, settings.clone())),
            encoder: None,
            backend: Arc::new(move || backend.instance(&settings)),
        })
    }
}

fn find_key(backend: &Descriptor, name: &str) -> Result<Key, SettingError> {
    backend.key(name).ok_or_else(|| {
        if ["solver", "command", "program"].contains(&name) {
            let cause = "a recipe never starts a program; write engine = \"outside\"";
            return SettingError::new(SettingFault::NamesProgram, name, cause);
        }
        let names: Vec<&str> = backend.keys().map(Key::name).collect();
        let expected = if names.is_empty() { "none".into() } else { listed(&names, "or") };
        let cause = format!(
            "a recipe for {} has no key {}; expected {expected}",
            backend.name,
            quoted(name)
        );
        SettingError::new(SettingFault::UnknownKey, name, cause)
    })
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recipe")
            .field("name", &self.name)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
