//! What the runs of a study add up to, and the forms that it is shown in.

mod page;
mod plots;
mod shards;
mod tables;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use sudoku_lab::Status;

pub use page::page;
pub use plots::plots;
pub use shards::gaps;
pub use tables::{csv, markdown, table};

use super::message::printable;
use super::study::Run;

/// A puzzle and a seed. The index tells two copies of one puzzle apart.
type Instance<'a> = (&'a str, u64, u64);

pub struct Summary<'a> {
    /// The best first, by PAR-2.
    pub models: Vec<Model<'a>>,
    /// One for each model.
    pub rows: Vec<Row>,
    /// Verdicts that cannot both be right.
    pub conflicts: Vec<String>,
    /// Reasons not to trust a comparison.
    pub caveats: Vec<String>,
}

pub struct Model<'a> {
    pub label: String,
    pub runs: Vec<&'a Run>,
}

/// Times are in seconds. A median that falls on an unsolved run is missing.
#[derive(Serialize)]
pub struct Row {
    pub model: String,
    pub runs: usize,
    pub solved: usize,
    pub failed: usize,
    pub median: Option<f64>,
    pub par2: f64,
    /// The median and the quartiles of its time over the best model's, instance by instance.
    pub ratio: Option<f64>,
    pub ratio_low: Option<f64>,
    pub ratio_high: Option<f64>,
    pub peak_memory: Option<u64>,
}

impl<'a> Summary<'a> {
    pub fn of(runs: &'a [Run]) -> Summary<'a> {
        let mut models = group(runs);
        models.sort_by(|a, b| a.par2().total_cmp(&b.par2()));
        let rows = models.iter().map(|model| model.row(&models[0])).collect();
        let differ =
            |of: fn(&Run) -> String| runs.iter().map(of).collect::<BTreeSet<_>>().len() > 1;
        let instances = |model: &Model<'a>| model.by_instance().into_keys().collect::<Vec<_>>();
        let caveats = [
            (differ(|run| run.cpu.clone()), "the runs were made on different processors"),
            (differ(|run| run.tool.clone()), "the runs were made by different versions"),
            (
                differ(|run| format!("{} {}", run.timeout, run.limit)),
                "the runs had different limits",
            ),
            (
                models.iter().any(|model| instances(model) != instances(&models[0])),
                "the models did not all meet the same puzzles and seeds; only the ratios allow for that",
            ),
        ];
        let caveats = caveats
            .into_iter()
            .filter(|&(applies, _)| applies)
            .map(|(_, caveat)| caveat.into())
            .collect();
        Summary { models, rows, conflicts: conflicts(runs), caveats }
    }
}

/// Runs are of one model if their name, recipe and solver agree. Namesakes get a number.
fn group(runs: &[Run]) -> Vec<Model<'_>> {
    let mut models: Vec<Model<'_>> = Vec::new();
    for run in runs {
        let is_namesake = |model: &Model<'_>| {
            (&model.runs[0].model, &model.runs[0].solver) == (&run.model, &run.solver)
        };
        let namesakes = models.iter().filter(|model| is_namesake(model)).count();
        match models
            .iter_mut()
            .find(|model| is_namesake(model) && model.runs[0].recipe == run.recipe)
        {
            Some(model) => model.runs.push(run),
            None => {
                let solver =
                    run.solver.as_ref().map_or(String::new(), |solver| format!(" by {solver}"));
                let number =
                    if namesakes == 0 { String::new() } else { format!(" #{}", namesakes + 1) };
                models.push(Model {
                    label: printable(&format!("{}{solver}{number}", run.model)),
                    runs: vec![run],
                });
            }
        }
    }
    models
}

fn conflicts(runs: &[Run]) -> Vec<String> {
    let mut by_puzzle: BTreeMap<&str, Vec<&Run>> = BTreeMap::new();
    runs.iter().for_each(|run| by_puzzle.entry(&run.puzzle_id).or_default().push(run));
    let conflict = |runs: Vec<&Run>| {
        let most =
            runs.iter().filter(|run| run.measured.verified).max_by_key(|run| run.measured.count)?;
        let is_exhausted =
            |run: &&&Run| matches!(run.status(), Status::Unique | Status::Unsolvable);
        let wrong = runs
            .iter()
            .filter(is_exhausted)
            .find(|run| run.measured.count < most.measured.count)?;
        let (status, count) = (wrong.status(), most.measured.count);
        Some(format!(
            "{}: {} says {status}, but {} found {count}",
            wrong.source, wrong.model, most.model
        ))
    };
    by_puzzle.into_values().filter_map(conflict).collect()
}

/// A run's time, or twice the timeout if it was not solved. No clock reads a time of zero.
pub fn penalised(run: &Run) -> f64 {
    run.time().unwrap_or(2.0 * run.timeout).max(1e-7)
}

/// The value that this share of the others lie below, between the two nearest.
pub fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let place = values.len().checked_sub(1)? as f64 * share;
    let (below, above) = (values[place.floor() as usize], values[place.ceil() as usize]);
    Some(below + (above - below) * place.fract()).filter(|value| value.is_finite())
}

impl<'a> Model<'a> {
    /// An instance that was run in several studies counts by its first run.
    pub fn by_instance(&self) -> BTreeMap<Instance<'a>, &'a Run> {
        self.runs.iter().rev().map(|&run| ((&*run.puzzle_id, run.index, run.seed), run)).collect()
    }

    /// The runs of this model and of another on each instance that both met.
    pub fn pairs(&self, other: &Model<'a>) -> Vec<(&'a Run, &'a Run)> {
        let others = other.by_instance();
        self.by_instance()
            .into_iter()
            .filter_map(|(key, run)| Some((run, *others.get(&key)?)))
            .collect()
    }

    fn par2(&self) -> f64 {
        self.runs.iter().map(|run| penalised(run)).sum::<f64>() / self.runs.len() as f64
    }

    fn row(&self, best: &Model<'a>) -> Row {
        let times = self.runs.iter().map(|run| run.time().unwrap_or(f64::INFINITY));
        let ratios: Vec<f64> = self
            .pairs(best)
            .into_iter()
            .map(|(own, best)| penalised(own) / penalised(best))
            .collect();
        let [ratio_low, ratio, ratio_high] =
            [0.25, 0.5, 0.75].map(|share| quantile(ratios.clone(), share));
        Row {
            model: self.label.clone(),
            runs: self.runs.len(),
            solved: self.runs.iter().filter(|run| run.time().is_some()).count(),
            failed: self.runs.iter().filter(|run| run.status().is_fault()).count(),
            median: quantile(times.collect(), 0.5),
            par2: self.par2(),
            ratio,
            ratio_low,
            ratio_high,
            peak_memory: self.runs.iter().filter_map(|run| run.measured.peak_memory).max(),
        }
    }
}
