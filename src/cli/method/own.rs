//! A user's own model: a file, or a program that prints one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use sudoku_lab::Recipe;
use sudoku_lab::import::{ModelFile, ModelFormat, Numbering};
use sudoku_lab::model::ModelEncoder;
use sudoku_lab::outside::EncoderProgram;

use super::Method;
use super::engine::files_of;
use crate::cli::claims::{self, Access};
use crate::cli::input::Source;
use crate::cli::message::{printable, say};

/// As the command line gave it, so that a run of `bench` can load it again.
#[derive(Clone, Serialize, Deserialize)]
pub struct OwnModel {
    #[serde(flatten)]
    origin: Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbering: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    File(PathBuf),
    Encoder(String),
}

/// Whether some recipe keeps this key under an encoder of the user's.
pub(super) fn has_key(key: &str) -> bool {
    Recipe::OWN_KEYS.contains(&key)
}

impl OwnModel {
    /// `None` unless the extension is that of a model.
    pub(super) fn file(path: &str, numbering: Option<&str>) -> Option<OwnModel> {
        ModelFormat::of_path(Path::new(path)).map(|_| OwnModel {
            origin: Origin::File(path.into()),
            numbering: numbering.map(String::from),
        })
    }

    pub(super) fn encoder(command: &str, numbering: Option<&str>) -> OwnModel {
        OwnModel { origin: Origin::Encoder(command.into()), numbering: numbering.map(String::from) }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.origin, Origin::File(_))
    }

    /// The files that it reads, or may.
    pub fn files(&self) -> Vec<PathBuf> {
        let map = self.numbering.as_deref().filter(|text| text.parse::<Numbering>().is_err());
        let own = match &self.origin {
            Origin::File(path) => vec![path.clone()],
            Origin::Encoder(command) => files_of(command),
        };
        own.into_iter().chain(map.map(PathBuf::from)).collect()
    }

    /// Its recipe, with the backend of `base` unless that is for another kind of model. It warns of
    /// what is amiss in a file.
    pub(super) fn method(self, base: Option<&Recipe>) -> Result<Method> {
        self.files().iter().try_for_each(|file| claims::file(file, Access::Read))?;
        let (method, warning) = self.load(base)?;
        warning.into_iter().for_each(|warning| say(format_args!("warning: {warning}")));
        Ok(method)
    }

    /// Like [`method`](Self::method), and returns the warning.
    pub fn load(self, base: Option<&Recipe>) -> Result<(Method, Option<String>)> {
        let numbering = self.numbering.as_deref().map(read_numbering).transpose()?;
        let (mut model_file, mut warning) = (None, None);
        let (name, encoder): (String, Arc<dyn ModelEncoder>) = match &self.origin {
            Origin::File(path) => {
                let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
                let file =
                    numbering.into_iter().fold(read_model(&name, path)?, ModelFile::with_numbering);
                warning = file.warning().map(|warning| format!("{name}: {warning}"));
                (name, model_file.insert(Arc::new(file)).clone())
            }
            Origin::Encoder(command) => {
                let program: EncoderProgram =
                    command.parse().map_err(|error| anyhow!("--encoder: {error}"))?;
                ensure!(
                    program.is_installed(),
                    "--encoder: cannot find the program of {command:?}; is it installed, and on the PATH?"
                );
                (
                    printable(command),
                    Arc::new(numbering.into_iter().fold(program, EncoderProgram::with_numbering)),
                )
            }
        };
        let recipe = Recipe::of_encoder_on(base, &name, encoder);
        Ok((
            Method { recipe: Some(recipe), own: Some(self), file: model_file, solver: None },
            warning,
        ))
    }
}

fn read_model(name: &str, path: &Path) -> Result<ModelFile> {
    let source = Source::File(path.into());
    let stream = source.open().map_err(|message| anyhow!(message))?;
    if path.metadata().is_ok_and(|data| data.len() > ModelFile::LARGEST as u64) {
        bail!("{}: it is larger than the limit of {} bytes", source.name(), ModelFile::LARGEST);
    }
    ModelFile::read(name, stream, ModelFormat::of_path(path))
        .map_err(|error| anyhow!(error.in_file(&source.name())))
}

fn read_numbering(text: &str) -> Result<Numbering> {
    text.parse().or_else(|error| {
        ensure!(
            Path::new(text).exists(),
            "--numbering {text}: {error}, or else a map file, but there is no such file"
        );
        let source = Source::File(text.into());
        let stream = source.open().map_err(|message| anyhow!(message))?;
        Numbering::read_map(stream).map_err(|error| anyhow!(error.in_file(&source.name())))
    })
}
