use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Map, Value, json};
use sudoku_lab::analyze::{Analyzer, canonical_form};
use sudoku_lab::model::{Formulation, ModelKind};
use sudoku_lab::{Limits, Outcome, Puzzle, Solver, Status, Stop, Symmetry};

use crate::cli::batch::{self, BatchOptions, Printer, Task};
use crate::cli::exit;
use crate::cli::input::Entry;
use crate::cli::print::findings::{self, Findings};
use crate::cli::print::{Count, Report, doubt};

/// Each model's key, and what its variables and constraints are called.
const MODELS: [(ModelKind, &str, [&str; 2]); 4] = [
    (ModelKind::ExactCover, "exact_cover", ["options", "items"]),
    (ModelKind::Cnf, "cnf", ["variables", "clauses"]),
    (ModelKind::Ilp, "ilp", ["variables", "rows"]),
    (ModelKind::Graph, "graph", ["vertices", "edges"]),
];

/// The models are still counted for this long when the searches have used up the timeout.
const TIME_FOR_SIZES: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-lab analyze --format grid 1.....2..3......")]
pub struct Args {
    /// Count up to N solutions, and at least two; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 1000)]
    limit: u64,
    #[command(flatten)]
    batch: BatchOptions,
}

pub fn run(args: Args) -> Result<u8> {
    let limits = args.batch.limits(if args.limit == 1 { 2 } else { args.limit });
    batch::run(&args.batch, || Analyze { solver: Solver::auto(), limits })
}

struct Analyze {
    solver: Solver,
    limits: Limits,
}

impl Task for Analyze {
    const UNSOLVABLE: u8 = exit::SUCCESS;

    fn run(&mut self, entry: &Entry, puzzle: &Puzzle, printer: &mut Printer) {
        let start = Instant::now();
        let outcome = self.solver.solve(puzzle, &self.limits);
        let mut sheet = Sheet::default();
        sheet.add_pattern(puzzle, &outcome);
        let searched = match outcome.is_complete() || outcome.stop == Stop::LimitReached {
            true => sheet.add_searches(puzzle, &outcome, &self.limits.after(start.elapsed())),
            false => Err(outcome.stop.clone()),
        };
        let time_left = self.limits.after(start.elapsed()).timeout.unwrap_or(Duration::MAX);
        sheet.add_models(puzzle, time_left.max(TIME_FOR_SIZES));
        let (status, message) =
            searched.map_or_else(|stop| doubt(&stop), |()| (outcome.status(), None));
        sheet.0.line.insert_str(0, status.as_str());
        let solution = outcome.solution.as_ref().filter(|_| status == Status::Unique);
        let (findings, count) =
            (!exit::is_fault(status)).then(|| (&sheet.0, Count::of(&outcome))).unzip();
        let report = Report::new(entry.index, status, Some(puzzle));
        printer.conclude(
            entry,
            &Report { findings, count, solution, message: message.as_deref(), ..report },
        );
    }
}

#[derive(Default)]
struct Sheet(Findings);

impl Sheet {
    /// Adds a fact to every format. Its words have no space but after a comma.
    fn add(&mut self, key: &'static str, value: impl Into<Value>, words: &[String]) {
        let words = if words.is_empty() { "none".into() } else { words.join(", ") };
        self.0.add(key, value);
        self.0.line += &format!(" {key}={}", words.replace(", ", ","));
        self.0.text += &format!("  {:<17}{words}\n", key.replace('_', " "));
    }

    fn add_pattern(&mut self, puzzle: &Puzzle, outcome: &Outcome) {
        let clues = puzzle.givens().filled().count();
        self.add("clues", clues, &[clues.to_string()]);
        self.0.line += &format!(
            " solutions={}{}",
            outcome.count,
            if outcome.is_complete() { "" } else { "+" }
        );
        let symmetries = Symmetry::ALL
            .iter()
            .filter(|&&it| it != Symmetry::None && it.holds_for(puzzle.givens()));
        let names: Vec<String> = symmetries.map(Symmetry::to_string).collect();
        self.add("symmetry", names.clone(), &names);
        if let Some(canonical) = canonical_form(puzzle) {
            self.add("canonical", canonical.to_string(), &[canonical.to_string()]);
        }
    }

    fn add_searches(
        &mut self,
        puzzle: &Puzzle,
        outcome: &Outcome,
        limits: &Limits,
    ) -> Result<(), Stop> {
        if outcome.count == 0 {
            return Ok(());
        }
        let mut analyzer = Analyzer::new(puzzle, limits);
        let redundant = analyzer.redundant_givens()?;
        let is_minimal = outcome.count == 1 && redundant.is_empty();
        self.add("minimal", is_minimal, &[if is_minimal { "yes" } else { "no" }.into()]);
        self.add(
            "redundant",
            findings::cells_json(&redundant),
            &redundant.iter().map(ToString::to_string).collect::<Vec<_>>(),
        );
        let candidates = analyzer.true_candidates()?;
        self.0.add("candidates", findings::candidates_json(&candidates));
        if outcome.count > 1 {
            let clues = analyzer.givens_for_uniqueness()?;
            let words: Vec<String> = clues
                .iter()
                .map(|it| format!("{}={}", it.cell, puzzle.symbol(Some(it.digit))))
                .collect();
            self.add("clues_to_add", findings::choices_json(&clues), &words);
            self.0.text += "  true candidates\n";
            self.0.text.extend(
                findings::candidates_table(puzzle, &candidates)
                    .lines()
                    .flat_map(|it| ["    ", it, "\n"]),
            );
        }
        Ok(())
    }

    fn add_models(&mut self, puzzle: &Puzzle, timeout: Duration) {
        let (start, mut models) = (Instant::now(), Map::new());
        for (kind, key, [variables, constraints]) in MODELS {
            let time_left = timeout.saturating_sub(start.elapsed());
            let size = Formulation::new(kind).size_within(puzzle.problem(), time_left);
            let Ok(Some(size)) = size else { continue };
            models.insert(key.into(), json!({ "variables": size.variables, "constraints": size.constraints, "entries": size.entries }));
            self.0.line += &format!(" {key}={}x{}", size.variables, size.constraints);
            self.0.text += &format!(
                "  {kind:<17}{} {variables}, {} {constraints}\n",
                size.variables, size.constraints
            );
        }
        self.0.add("models", models);
    }
}
