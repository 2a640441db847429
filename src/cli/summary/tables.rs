//! A summary as a table: for a terminal, in Markdown, or as CSV.

use anyhow::Result;
use sudoku_lab::formats::as_csv_text;

use super::{Row, Summary};
use crate::cli::table::{self, Column};

pub const HEADINGS: [&str; 7] =
    ["model", "solved", "failed", "median", "PAR-2", "ratio to best (quartiles)", "peak memory"];

pub fn cells(row: &Row) -> [String; 7] {
    let ratio = row.ratio.zip(row.ratio_low.zip(row.ratio_high));
    [
        row.model.clone(),
        format!("{}/{}", row.solved, row.runs),
        row.failed.to_string(),
        row.median.map_or("unsolved".into(), time),
        time(row.par2),
        ratio.map_or("-".into(), |(ratio, (low, high))| {
            format!("{} ({}-{})", figures(ratio), figures(low), figures(high))
        }),
        row.peak_memory.map_or("-".into(), |bytes| format!("{} MB", figures(bytes as f64 / 1e6))),
    ]
}

/// Three significant figures, or all that stand before the point.
fn figures(number: f64) -> String {
    let decimals = if number >= 100.0 {
        0
    } else if number >= 10.0 {
        1
    } else {
        2
    };
    format!("{number:.decimals$}")
}

pub fn in_units(seconds: f64) -> (f64, &'static str) {
    // A hair below each unit, which a power of ten can come out as.
    let unit = [(1.0, "s"), (1e-3, "ms")].into_iter().find(|&(size, _)| seconds >= size * 0.9995);
    unit.map_or((seconds * 1e6, "µs"), |(size, name)| (seconds / size, name))
}

fn time(seconds: f64) -> String {
    let (number, unit) = in_units(seconds);
    format!("{} {unit}", figures(number))
}

pub fn table(summary: &Summary<'_>) -> String {
    let rows = [HEADINGS.map(String::from)].into_iter().chain(summary.rows.iter().map(cells));
    table::text(
        [Column::left(0, 0)].into_iter().chain(std::iter::repeat(Column::right(2, 0))),
        rows,
    )
}

pub fn markdown(summary: &Summary<'_>, notes: &[String]) -> String {
    let escaped = |text: &str| {
        let escape = |symbol: char| {
            if "\\|<>[]*_`&".contains(symbol) { format!("\\{symbol}") } else { symbol.into() }
        };
        text.chars().map(escape).collect::<String>()
    };
    let line = |row: [String; 7]| format!("| {} |\n", row.map(|cell| escaped(&cell)).join(" | "));
    let rows: String = summary.rows.iter().map(cells).map(line).collect();
    let notes: String = notes.iter().map(|note| format!("\nNote: {}.\n", escaped(note))).collect();
    format!(
        "{}|---|{}\n{rows}{notes}",
        line(HEADINGS.map(String::from)),
        "--:|".repeat(HEADINGS.len() - 1)
    )
}

pub fn csv(summary: &Summary<'_>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in &summary.rows {
        writer.serialize(Row { model: as_csv_text(&row.model).into(), ..*row })?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
