//! Why a recipe cannot be had as it was asked for.

/// Why a key of a recipe cannot be set so. It names the valid choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SettingError {
    pub(super) fault: SettingFault,
    pub(super) key: String,
    pub(super) cause: String,
}

/// The kinds of [`SettingError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingFault {
    /// The recipe has no such key.
    UnknownKey,
    /// The key would name a program to start, which no recipe may.
    NamesProgram,
    /// The key does not take this value.
    WrongValue,
    /// The value does not go with those of other keys.
    Mismatch,
}

impl SettingError {
    pub(super) fn new(fault: SettingFault, key: &str, cause: impl Into<String>) -> SettingError {
        SettingError { fault, key: key.into(), cause: cause.into() }
    }

    /// What is wrong.
    pub fn fault(&self) -> SettingFault {
        self.fault
    }
}

/// Why a spec such as `sat-extended:engine=batsat` gives no recipe.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// No recipe has this name.
    #[error("there is no model {0}")]
    Unknown(String),
    /// One of its settings is wrong.
    #[error(transparent)]
    Setting(#[from] SettingError),
}
