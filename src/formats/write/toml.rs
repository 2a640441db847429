//! Our own puzzle file.

use std::io::{self, Write};

use super::{Holds, OutputFormat, rows};
use crate::formats::PUZZLE_FILE_VERSION;
use crate::puzzle::Puzzle;
use crate::rules::{self, BuiltIn, Rule, jigsaw};

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "toml",
    summary: "our own puzzle file, which holds everything",
    holds: Holds::everything,
    header: || format!("version = {PUZZLE_FILE_VERSION}\n\n"),
    between: Some("\n"),
    write: |puzzle, _, out| write(puzzle, out),
};

fn write(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "[[puzzle]]")?;
    for (key, text) in [
        ("title", puzzle.title().map(String::from)),
        ("author", puzzle.author().map(String::from)),
        ("box", Some(puzzle.shape().to_string())),
        ("alphabet", puzzle.alphabet().map(ToString::to_string)),
    ] {
        text.map_or(Ok(()), |text| writeln!(out, "{key} = {}", toml::Value::String(text)))?;
    }
    let is_jigsaw = |rule: &&dyn Rule| rule.name() == jigsaw::JIGSAW.name;
    let (jigsaws, others): (Vec<_>, Vec<_>) = puzzle.rules().beside_classic().partition(is_jigsaw);
    let texts: Vec<String> =
        others.into_iter().chain(jigsaws.iter().copied().skip(1)).map(rules::write).collect();
    if puzzle.rules().names_cells() && !texts.is_empty() {
        writeln!(out, "rules = [\n  \"{}\",\n]", texts.join("\",\n  \""))?;
    } else if !texts.is_empty() {
        writeln!(out, "rules = {}", toml::Value::from(texts))?;
    }
    if let Some(rule) = jigsaws.first().and_then(|rule| BuiltIn::of(*rule)) {
        writeln!(out, "regions = \"\"\"\n{}\n\"\"\"", jigsaw::rows(rule).join("\n"))?;
    }
    writeln!(out, "givens = \"\"\"")?;
    rows::write(puzzle, " ", " | ", out)?;
    writeln!(out, "\"\"\"")?;

    if !puzzle.pencil_marks().is_empty() {
        writeln!(out, "\n[puzzle.pencil_marks]")?;
    }
    // Without spaces on a large board, which keeps the largest within the reader's limit.
    let comma = if puzzle.shape().digit_count() <= 25 { ", " } else { "," };
    puzzle.pencil_marks().iter().try_for_each(|(cell, digits)| {
        let digits: Vec<String> =
            digits.iter().map(|digit| puzzle.shape().value(digit).to_string()).collect();
        writeln!(out, "{cell} = [{}]", digits.join(comma))
    })
}
