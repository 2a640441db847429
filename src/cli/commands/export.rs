use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_lab::export::ExportFormat;
use sudoku_lab::{Puzzle, Recipe, check_givens};

use crate::cli::exit;
use crate::cli::input::{Entry, InputOptions, Inputs};
use crate::cli::message::say;
use crate::cli::method::MethodOptions;
use crate::cli::options::one_of;
use crate::cli::output::{self, Ending, Formats, Output};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-lab export --model sat-minimal -o puzzle.cnf 1.....2..3.....4"
)]
pub struct Args {
    /// The file format [default: from the extension of -o, else from --model, else cnf]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(ExportFormat::ALL.iter().copied(), |format| format.name()))]
    to: Option<ExportFormat>,
    /// Write the model to this file
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    output: Option<PathBuf>,
    /// Write a file for each puzzle into this folder: puzzle-000001.cnf and so on
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Print each model's size to standard error
    #[arg(long)]
    stats: bool,
    /// Print no warnings or summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    method: MethodOptions,
    #[command(flatten)]
    input: InputOptions,
}

pub fn run(args: Args) -> Result<u8> {
    let extension = args.output.as_deref().and_then(output::extension);
    let asked = args.to.or_else(|| ExportFormat::named(&extension?));
    let (format, recipe) = pair_up(asked, args.method.named()?)?;
    let recipe = args.method.tuned(recipe)?;
    let exporter = Exporter { format, recipe, stats: args.stats, quiet: args.quiet };
    let inputs = args.input.open(args.quiet)?;
    match &args.out_dir {
        Some(folder) => exporter.export_each(inputs, folder),
        None => exporter.export_one(inputs, args.output.as_deref()),
    }
}

/// Completes a format or a recipe with the other, or checks that the two fit.
fn pair_up(format: Option<ExportFormat>, recipe: Option<Recipe>) -> Result<(ExportFormat, Recipe)> {
    let recipe = recipe.unwrap_or_else(|| format.unwrap_or(ExportFormat::CNF).default_recipe());
    let fits = |format: &ExportFormat| format.can_hold(recipe.formulation());
    let fitting: Vec<ExportFormat> = ExportFormat::ALL.iter().copied().filter(fits).collect();
    let format = format.or(fitting.first().copied()).unwrap_or(ExportFormat::CNF);
    let names: Vec<&str> = fitting.iter().map(|format| format.name()).collect();
    ensure!(
        fits(&format),
        "the {} model cannot be written as {}; use --to {}",
        recipe.name(),
        format.name(),
        names.join(" or ")
    );
    Ok((format, recipe))
}

struct Exporter {
    format: ExportFormat,
    recipe: Recipe,
    stats: bool,
    quiet: bool,
}

impl Exporter {
    fn export_one(&self, mut inputs: Inputs, path: Option<&Path>) -> Result<u8> {
        let formats = Formats::new(ExportFormat::ALL.iter().map(|format| format.name()));
        let output = Output::open(path, &formats)?;
        let entry = inputs.only("a file holds one model; use --out-dir DIR")?;
        let puzzle = entry.puzzle()?;
        self.write(&entry, puzzle, output)?;
        Ok(exit::SUCCESS)
    }

    fn export_each(&self, inputs: Inputs, folder: &Path) -> Result<u8> {
        let mut files = output::Folder::create(folder)?;
        let mut code = exit::SUCCESS;
        for entry in inputs {
            match &entry.puzzle {
                Ok(puzzle) => self.write(
                    &entry,
                    puzzle,
                    files.open_numbered(entry.index, self.format.name())?,
                )?,
                Err(fault) => {
                    say(format_args!("error: {}", fault.message));
                    code = exit::BAD_INPUT;
                }
            }
        }
        files.finish(self.quiet);
        Ok(code)
    }

    fn write(&self, entry: &Entry, puzzle: &Puzzle, mut output: Output) -> Result<()> {
        if let (Err(clash), false) = (check_givens(puzzle), self.quiet) {
            say(format_args!("warning: {}: the givens clash: {clash}", entry.place()));
        }
        let model = self.recipe.options().encode(puzzle.problem());
        let model = model.with_context(|| entry.place().to_string())?;
        if self.stats {
            let (size, name) = (model.size(), self.recipe.name());
            say(format_args!(
                "stats: {}: model={name} variables={} constraints={}",
                entry.place(),
                size.variables,
                size.constraints
            ));
        }
        output.write_with(|stream| self.format.write(puzzle, &model, stream))?;
        output.finish(Ending::Clean)
    }
}
