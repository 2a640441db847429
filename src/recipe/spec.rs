//! A recipe in one word: a name, and `:KEY=VALUE` for each key to set.

use std::str::FromStr;

use super::{Recipe, SpecError};

impl Recipe {
    /// Reads a spec such as `sat-extended:engine=batsat`. The recipe's name ends with those settings.
    ///
    /// `load` can give recipes beside the built-in ones, as from files. A path may itself have a `:`,
    /// so it is asked for the whole spec first, and then with one setting fewer each time.
    /// [`str::parse`] knows only the built-in recipes, and never opens a file.
    ///
    /// ```
    /// let recipe: sudoku_lab::Recipe = "sat-extended:engine=batsat:omit=box 1".parse()?;
    /// assert_eq!(recipe.formulation().demands.omitted, [("box".into(), 1)]);
    /// # Ok::<(), sudoku_lab::SpecError>(())
    /// ```
    pub fn from_spec<E: From<SpecError>>(
        spec: &str,
        mut load: impl FnMut(&str) -> Result<Option<Recipe>, E>,
    ) -> Result<Recipe, E> {
        let (mut source, mut settings) = (spec, Vec::new());
        let recipe = loop {
            if let Some(recipe) =
                Recipe::named(source).map_or_else(|| load(source), |own| Ok(Some(own)))?
            {
                break recipe;
            }
            let last = source
                .rsplit_once(':')
                .and_then(|(rest, last)| Some((rest, last.split_once('=')?)));
            let (rest, setting) = last.ok_or_else(|| SpecError::Unknown(source.into()))?;
            settings.insert(0, setting);
            source = rest;
        };
        let name = format!("{}{}", recipe.name(), &spec[source.len()..]);
        let tuned = if settings.is_empty() { Ok(recipe) } else { recipe.with_settings(settings) };
        Ok(tuned.map_err(SpecError::from)?.with_name(&name))
    }
}

impl FromStr for Recipe {
    type Err = SpecError;

    /// Reads the [spec](Recipe::from_spec) of a built-in recipe.
    fn from_str(spec: &str) -> Result<Recipe, SpecError> {
        Recipe::from_spec(spec, |_| Ok(None))
    }
}
