//! From what a user has named to recipes, in the same way for every front.

use std::sync::Arc;

use super::{Recipe, SettingError};
use crate::backend::BACKENDS;
use crate::model::ModelEncoder;

impl Recipe {
    /// The names that [`for_backend`](Self::for_backend) knows.
    pub fn backend_names() -> impl Iterator<Item = &'static str> {
        BACKENDS.iter().map(|backend| backend.name)
    }

    /// Like [`of_encoder`](Self::of_encoder), with the backend of `base` unless that is for another kind of model.
    pub fn of_encoder_on(
        base: Option<&Recipe>,
        name: &str,
        encoder: Arc<dyn ModelEncoder>,
    ) -> Recipe {
        match base.filter(|base| encoder.kind().is_none_or(|kind| kind == base.options().kind())) {
            Some(base) => base.clone().with_encoder(encoder).with_name(name),
            None => Recipe::of_encoder(name, encoder),
        }
    }

    /// Sets each key, and any seed, in those of the recipes that have it. A key that none has is an error.
    pub fn set_in_each(
        recipes: &mut [&mut Recipe],
        settings: &[(String, String)],
        seed: Option<u64>,
    ) -> Result<(), SettingError> {
        let mut unknown = Vec::from_iter(settings.iter().map(|(key, _)| &**key));
        unknown.retain(|key| !recipes.iter().any(|recipe| recipe.has_key(key)));
        let seed = seed.map(|seed| ("seed".to_owned(), seed.to_string()));
        for recipe in recipes {
            let all = settings.iter().chain(&seed).map(|(key, value)| (&**key, &**value));
            let own: Vec<_> =
                all.filter(|(key, _)| recipe.has_key(key) || unknown.contains(key)).collect();
            if !own.is_empty() {
                **recipe = recipe.with_settings(own)?;
            }
        }
        Ok(())
    }
}
