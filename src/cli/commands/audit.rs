use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use sudoku_lab::audit::{Verdict, audit};
use sudoku_lab::export::ExportFormat;
use sudoku_lab::model::{Assignment, ModelKind};
use sudoku_lab::{Digit, Shape};

use crate::cli::method::MethodOptions;
use crate::cli::options::BoardOptions;
use crate::cli::output::{Ending, Formats, Output};
use crate::cli::print::Format;
use crate::cli::{exit, quantity};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-lab audit --model sat-extended --set 'omit=box 1, box 5' --size 9"
)]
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
    let usual = if recipe.formulation().kind == ModelKind::Cnf { 9 } else { Shape::MIN_SIDE };
    let rules = args.board.rules(usual)?;
    let (shape, model) = (rules.shape(), recipe.name());
    let side = shape.side();
    ensure!(args.format != Some(Format::Csv), "audit has no csv format; use line or json");
    let mut output = Output::open(args.output.as_deref(), &Formats::new(["line", "json"]))?;

    let (word, code, reason, shown) = match audit(recipe.formulation(), &rules, Some(args.timeout))?
    {
        Verdict::Equivalent { grids, .. } => {
            let all =
                grids.map_or("every solution".into(), |count| format!("all {count} solutions"));
            ("equivalent", exit::SUCCESS, format!("it has {all}, and nothing else"), None)
        }
        Verdict::TooWeak { assignment, fault, .. } => (
            "too weak",
            exit::REFUTED,
            format!("it allows this, although {fault}"),
            Some(assignment),
        ),
        Verdict::TooStrong(grid) => (
            "too strong",
            exit::REFUTED,
            "it loses this solution".into(),
            Some(Assignment::from(&grid)),
        ),
        Verdict::Undecided(reason) => ("undecided", exit::UNKNOWN, reason, None),
        other => ("undecided", exit::UNKNOWN, format!("{other:?}"), None),
    };
    let text = match args.format {
        Some(Format::Json) => {
            let mut object =
                json!({ "verdict": word, "model": model, "side": side, "reason": reason });
            if let Some(assignment) = shown {
                let digits =
                    |cell| assignment.digits(cell).iter().map(Digit::get).collect::<Vec<_>>();
                object["assignment"] = shape.cells().map(digits).collect();
            }
            format!("{object}\n")
        }
        format if args.quiet || format == Some(Format::Line) => format!("{word}\n"),
        _ => {
            let board = shown.map_or(String::new(), |assignment| assignment.to_string());
            format!("{model} on {side}x{side} is {word}: {reason}\n{board}")
        }
    };
    output.write(text.as_bytes())?;
    output.finish(Ending::Clean)?;
    Ok(code)
}
