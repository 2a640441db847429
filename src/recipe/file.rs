//! Reading a recipe's TOML, with the line of whatever is wrong.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::{Spanned, Value};

use super::{Recipe, SettingError, SettingFault, find_key};
use crate::backend::{BACKENDS, Descriptor};
use crate::formats::{ReadError, ReadFault, too_new};
use crate::key::Settings;
use crate::words::listed;

pub(super) const VERSION: i64 = 1;
/// In bytes.
pub(super) const LARGEST: usize = 1 << 20;

pub(super) fn read(name: &str, text: &str) -> Result<Recipe, ReadError> {
    let at = |span: Range<usize>, cause: String| {
        let before = &text[..text.floor_char_boundary(span.start)];
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count());
        ReadError::at(before.matches('\n').count() as u64 + 1, column + 1, cause)
    };
    let table: BTreeMap<Spanned<String>, Spanned<Value>> = toml::from_str(text)
        .map_err(|error| at(error.span().unwrap_or(0..0), error.message().replace('\n', "; ")))?;
    let get =
        |name: &str| table.iter().find(|(key, _)| key.get_ref() == name).map(|(_, value)| value);
    let span_of = |name: &str| get(name).map_or(0..0, Spanned::span);

    let version = get("version").and_then(|version| version.get_ref().as_integer());
    if version != Some(VERSION) {
        let missing = || format!("expected version = {VERSION} in a recipe");
        return Err(at(span_of("version"), too_new(version, VERSION).unwrap_or_else(missing)));
    }
    let backend = get("backend").and_then(|name| Descriptor::named(name.get_ref().as_str()?));
    let backend = backend.ok_or_else(|| {
        let names = BACKENDS.iter().map(|backend| backend.name);
        at(span_of("backend"), format!("expected backend = {}", listed(names, "or")))
    })?;
    let summary = get("summary").map_or(Some(""), |summary| summary.get_ref().as_str());
    let summary = summary.ok_or_else(|| at(span_of("summary"), "summary takes a string".into()))?;

    let mut entries: Vec<_> = table.iter().collect();
    entries.retain(|(key, _)| !["version", "backend", "summary"].contains(&key.get_ref().as_str()));
    entries.sort_by_key(|(key, _)| key.span().start);
    let refusal = |span, error: SettingError| match error.fault {
        SettingFault::NamesProgram => at(span, error.cause).with_fault(ReadFault::ProgramInRecipe),
        _ => at(span, error.cause),
    };
    let mut settings = Settings::default();
    for (name, value) in entries {
        let key = find_key(backend, name.get_ref()).map_err(|error| refusal(name.span(), error))?;
        settings.set(key, value.get_ref().clone());
    }
    Recipe::of_settings(name, summary, backend, settings)
        .map_err(|error| refusal(span_of(&error.key), error))
}
