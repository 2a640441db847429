//! `--trace`: the tree of a systematic search, or the conflicts of a stochastic one over time.

mod dot;
mod label;
mod layout;
mod picture;
mod rows;
mod samples;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use sudoku_lab::{Event, Outcome, Recipe, Sample, SearchTree};

use super::chart::MOST_CURVES;
use super::message::say;
use super::output::{self, Ending, Formats, Output};

/// Traces are held until the end, so a long batch has only those of its first puzzles.
const MOST_PUZZLES: u64 = 1000;
/// For the same reason, no tree is kept once the earlier ones have this many nodes and claims.
const MOST_HELD: usize = 1_000_000;

/// By the index of the puzzle.
type Trees = BTreeMap<u64, SearchTree>;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Csv,
    Svg,
    Dot,
}

pub struct Traces {
    form: Form,
    output: Mutex<Option<Output>>,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    samples: BTreeMap<u64, Vec<Sample>>,
    trees: Trees,
    /// The sum of their [`weight`]s.
    weight: usize,
    /// The first puzzle whose tree there was no room for.
    first_dropped: Option<u64>,
}

impl Traces {
    /// A recipe that runs varisat is changed to run batsat.
    pub fn open(path: &Path, recipe: &mut Option<Recipe>) -> Result<Traces> {
        let Some(recipe) = recipe.as_mut().filter(|recipe| can_trace(recipe)) else {
            bail!(
                "--trace needs --backend backtrack, dlx, sat, anneal, tabu, genetic or walk, and no outside solver"
            );
        };
        let formats: &[&str] =
            if is_stochastic(recipe) { &["csv", "svg"] } else { &["csv", "svg", "dot"] };
        let output = Output::open(Some(path), &Formats::new(formats.iter().copied()))?;
        let form = match output::extension(path).as_deref() {
            Some("svg") => Form::Svg,
            Some("dot" | "gv") if !is_stochastic(recipe) => Form::Dot,
            _ => Form::Csv,
        };
        if has_engine(recipe, "varisat") {
            *recipe = recipe.with_setting("engine", "batsat")?;
            say(format_args!("note: varisat does not show its guesses, so engine=batsat runs"));
        }
        Ok(Traces { form, output: Mutex::new(Some(output)), held: Mutex::default() })
    }

    /// The nodes of one tree that this form has room for.
    pub fn most_nodes(&self) -> usize {
        match self.form {
            Form::Csv => 100_000,
            Form::Dot => 5000,
            Form::Svg => 500,
        }
    }

    pub fn add(&self, index: u64, outcome: &Outcome) {
        let most = if self.form == Form::Csv { MOST_PUZZLES } else { MOST_CURVES as u64 };
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        match outcome.tree() {
            Some(tree) if index <= most => held.add_tree(index, tree),
            Some(_) => held.drop_tree(index),
            None if index <= most && !outcome.trace.is_empty() => {
                held.samples.insert(index, outcome.trace.clone());
            }
            None => {}
        }
    }

    pub fn finish(&self) -> Result<()> {
        let held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        let output = self.output.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Some(mut output) = output else { return Ok(()) };
        let bytes = match (self.form, held.trees.is_empty()) {
            (_, true) if held.samples.is_empty() => {
                say(format_args!("note: there is no search to trace"));
                return output.finish(Ending::Failed);
            }
            (Form::Svg, true) => samples::plot(&held.samples)?.into_bytes(),
            (_, true) => samples::table(&held.samples)?,
            (Form::Csv, false) => rows::table(&held.trees)?,
            (Form::Svg, false) => picture::svg(&held.trees)?.into_bytes(),
            (Form::Dot, false) => dot::graph(&held.trees)?.into_bytes(),
        };
        output.write_records(&bytes)?;
        held.tell_of_cuts();
        output.finish(Ending::Clean)
    }
}

impl Held {
    /// The last trees go, so what stays does not depend on which thread came first.
    fn add_tree(&mut self, index: u64, tree: &SearchTree) {
        self.weight += weight(tree);
        self.trees.insert(index, tree.clone());
        while let Some(last) = self.trees.last_entry()
            && let earlier = self.weight - weight(last.get())
            && earlier >= MOST_HELD
        {
            let (index, _) = last.remove_entry();
            self.weight = earlier;
            self.drop_tree(index);
        }
    }

    fn drop_tree(&mut self, index: u64) {
        self.first_dropped = Some(self.first_dropped.map_or(index, |first| first.min(index)));
    }

    fn tell_of_cuts(&self) {
        let mut cut = self.trees.iter().filter(|(_, tree)| tree.omitted > 0);
        if let Some((&index, tree)) = cut.next() {
            let others = match cut.count() {
                0 => String::new(),
                count => format!(", and in {count} more"),
            };
            say(format_args!("note: the trace is cut in {}{others}", label::caption(index, tree)));
        }
        if let Some(index) = self.first_dropped {
            say(format_args!("note: the trace is cut: it has no room for puzzle {index} or later"));
        }
    }
}

/// Its nodes, and the claims of its clauses.
fn weight(tree: &SearchTree) -> usize {
    let claims = |event: &Event| if let Event::Backjump(clause) = event { clause.len() } else { 0 };
    tree.nodes.iter().map(|node| 1 + claims(&node.event)).sum()
}

fn can_trace(recipe: &Recipe) -> bool {
    let has_tree = matches!(recipe.backend().name(), "backtrack" | "dlx")
        || has_engine(recipe, "varisat")
        || has_engine(recipe, "batsat");
    is_stochastic(recipe) || has_tree && !recipe.is_outside()
}

fn is_stochastic(recipe: &Recipe) -> bool {
    recipe.has_key("steps")
}

fn has_engine(recipe: &Recipe, engine: &str) -> bool {
    let setting = format!("engine = \"{engine}\"");
    recipe.to_toml().is_some_and(|text| text.lines().any(|line| line == setting))
}
