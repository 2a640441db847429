//! `--format line`, and the one-line summaries that other formats borrow.

use std::io::{self, Write};

use sudoku_lab::Outcome;
use sudoku_lab::crosscheck::{Answer, Crosscheck};

use super::{Report, crosscheck, final_count, findings, spelled_solution};
use crate::cli::advice;
use crate::cli::table::{self, Column};

pub fn write(report: &Report<'_>, out: &mut Vec<u8>) -> io::Result<()> {
    if report.findings.is_some() {
        return match crosscheck(report) {
            Some(check) => {
                writeln!(out, "{} {} {}", report.status, agreement(check), times(&check.answers))
            }
            None => writeln!(out, "{}", findings::line(report).unwrap_or_default()),
        };
    }
    match (final_count(report), &report.solution) {
        (Some(count), _) => {
            out.extend_from_slice(itoa::Buffer::new().format(count.solutions).as_bytes())
        }
        // The formatter would take a tenth as long as solving it.
        (_, Some(grid)) if is_in_single_digits(report) => {
            let figure = |value: u8| b'0' + value;
            // With its length known, the loop over a 9×9 has no slow tail.
            match <[u8; 81]>::try_from(grid.values()) {
                Ok(values) => out.extend_from_slice(&values.map(figure)),
                Err(_) => out.extend(grid.values().iter().copied().map(figure)),
            }
        }
        _ => match spelled_solution(report) {
            Some(solution) => write!(out, "{solution}")?,
            None => write!(out, "{}", report.status)?,
        },
    }
    out.write_all(b"\n")
}

fn is_in_single_digits(report: &Report<'_>) -> bool {
    report.puzzle.is_some_and(|puzzle| {
        matches!(puzzle.shape().values().into_inner(), (1, ..=9)) && puzzle.alphabet().is_none()
    })
}

pub fn agreement(check: &Crosscheck) -> &'static str {
    match check.confirmed() {
        _ if check.disagreement.is_some() => "disagree",
        None => "unconfirmed",
        Some(_) => "agree",
    }
}

/// `dlx=0.021ms sat-reduced=0.310ms ilp-reduced=1000.120ms(undecided)`
pub fn times(answers: &[Answer]) -> String {
    let time = |answer: &Answer| {
        let mark = if answer.is_decided() { "" } else { "(undecided)" };
        format!("{}={}{mark}", answer.outcome.recipe, milliseconds(&answer.outcome))
    };
    answers.iter().map(time).collect::<Vec<_>>().join(" ")
}

/// A line for each solver, with its verdict, count and time, and why it stopped.
pub fn answer_summaries(answers: &[Answer]) -> Vec<String> {
    let row = |Answer { outcome, .. }: &Answer| {
        let ending = format!("{} found, {}", outcome.count, advice::stop(outcome));
        [outcome.recipe.to_string(), outcome.status().to_string(), milliseconds(outcome), ending]
    };
    let columns =
        [Column::left(2, 16), Column::left(1, 11), Column::right(1, 12), Column::left(2, 0)];
    table::lines(columns, answers.iter().map(row))
}

/// The line that `--stats` prints.
pub fn effort(outcome: &Outcome) -> String {
    // Not among the statistics, which are the same in every run.
    let rate =
        |moves| format!(" moves_per_second={:.0}", moves as f64 / outcome.elapsed.as_secs_f64());
    format!(
        "backend={} model={} time={} {}{}",
        outcome.backend,
        outcome.recipe,
        milliseconds(outcome),
        stats(outcome),
        outcome.stat("moves").map(rate).unwrap_or_default()
    )
}

pub fn stats(outcome: &Outcome) -> String {
    outcome
        .stats
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn milliseconds(outcome: &Outcome) -> String {
    format!("{:.3}ms", outcome.elapsed.as_secs_f64() * 1e3)
}
