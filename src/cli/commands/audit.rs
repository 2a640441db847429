use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use sudoku_lab::audit::{Audit, Verdict};
use sudoku_lab::export::ExportFormat;
use sudoku_lab::model::ModelKind;
use sudoku_lab::{Limits, Shape};

use crate::cli::method::MethodOptions;
use crate::cli::options::BoardOptions;
use crate::cli::output::{Ending, Formats, Output};
use crate::cli::print::Format;
use crate::cli::{exit, quantity};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-lab audit --model sat-extended --set 'omit=box 1, box 5' --size 9"
)]
#[command(mut_arg("size", |size| size.help("The side of the board [default: 9 for a CNF, and otherwise 4]")))]
pub struct Args {
    #[command(flatten)]
    board: BoardOptions,
    /// The time after which it is undecided
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = quantity::parse_duration)]
    timeout: Duration,
    /// line gives the verdict alone, json an object [default: the verdict and its evidence]
    #[arg(long, value_enum, hide_possible_values = true)]
    format: Option<Format>,
    /// Write the verdict to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the verdict alone
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    method: MethodOptions,
}

pub fn run(args: Args) -> Result<u8> {
    let recipe = args.method.named()?.unwrap_or_else(|| ExportFormat::CNF.default_recipe());
    let recipe = args.method.tuned(recipe)?;
    let usual = if recipe.options().kind() == ModelKind::Cnf { 9 } else { Shape::MIN_SIDE };
    let rules = args.board.rules(usual)?;

    ensure!(args.format != Some(Format::Csv), "audit has no csv format; use line or json");
    let mut output = Output::open(args.output.as_deref(), &Formats::new(["line", "json"]))?;

    let audit = Audit::run(&recipe, &rules, &Limits::all().with_timeout(args.timeout))?;
    let Audit { recipe, shape, verdict, .. } = &audit;
    let text = match args.format {
        Some(Format::Json) => serde_json::to_string(&audit)? + "\n",
        format if args.quiet || format == Some(Format::Line) => format!("{}\n", verdict.name()),
        _ => {
            let (rows, columns, word, reason) =
                (shape.rows(), shape.columns(), verdict.name(), verdict.reason());
            let board =
                verdict.evidence().map_or(String::new(), |assignment| assignment.to_string());
            format!("{recipe} on {rows}x{columns} is {word}: {reason}\n{board}")
        }
    };
    output.write(text.as_bytes())?;
    output.finish(Ending::Clean)?;
    Ok(match verdict {
        Verdict::Equivalent { .. } => exit::SUCCESS,
        Verdict::TooWeak { .. } | Verdict::TooStrong(_) => exit::REFUTED,
        _ => exit::UNKNOWN,
    })
}
