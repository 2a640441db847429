//! Links to f-puzzles and to SudokuPad. Both hold the JSON of f-puzzles, with the keys that SudokuSolver's user script adds.
//!
//! Neither site draws those added keys by itself, so each also gets a drawing that says which rule it shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{Holds, OutputFormat};
use crate::grid::{Cell, DigitSet, Shape};
use crate::puzzle::Puzzle;
use crate::rules::lines::{lockout, modular};
use crate::rules::{self, BuiltIn, RuleSet, jigsaw, kropki};

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "fpuzzles",
    summary: "a link to f-puzzles",
    holds,
    header: String::new,
    between: Some(""),
    write: |puzzle, _, out| writeln!(out, "https://www.f-puzzles.com/?load={}", compressed(puzzle)),
};

pub(super) const SUDOKUPAD: OutputFormat = OutputFormat {
    name: "sudokupad",
    summary: "a link to SudokuPad",
    // In a path, two slashes in a row can be lost.
    write: |puzzle, _, out| {
        writeln!(out, "https://sudokupad.app/fpuzzles{}", compressed(puzzle).replace('/', "%2F"))
    },
    ..FORMAT
};

const LARGEST_SIDE: usize = 16;

/// Each of our lines with its key. One that the user script adds has its name there, and a colour.
const LINES: [(&str, &str, &str, &str); 13] = [
    ("thermo", "thermometer", "", ""),
    ("palindrome", "palindrome", "", ""),
    ("between", "betweenline", "", ""),
    ("renban", "renban", "Renban", "#EAA6EA"),
    ("whisper", "whispers", "German Whispers", "#7FE07F"),
    ("region-sum", "regionsumline", "Region Sum Line", "#7FD4FF"),
    ("entropic", "entropicline", "Entropic Line", "#FFCCAA"),
    ("modular", "modularline", "Modular Line", "#55C4B4"),
    ("nabner", "nabner", "Nabner", "#E3C84F"),
    ("double-arrow", "doublearrow", "Double Arrow", "#E08A8A"),
    ("zipper", "zipperline", "Zipper Line", "#C9B8F5"),
    ("slow-thermo", "slowthermometer", "Slow Thermometer", "#B5CDF7"),
    ("lockout", "lockout", "Lockout", "#AABEEF"),
];
const INDEXERS: [(&str, &str, &str, &str); 3] = [
    ("row-index", "rowindexer", "Row Indexer", "#7CC77C"),
    ("column-index", "columnindexer", "Column Indexer", "#C77C7C"),
    ("box-index", "boxindexer", "Box Indexer", "#7C7CC7"),
];

/// A key, and its value or one more item of its list.
type Entry = (&'static str, Value);

fn holds(puzzle: &Puzzle) -> Holds {
    if !puzzle.shape().is_standard() || puzzle.shape().rows() > LARGEST_SIDE {
        return Holds::NO_BOARD;
    }
    let pencil_marks = !puzzle.candidates().contains(&DigitSet::EMPTY);
    Holds {
        pencil_marks,
        ..Holds::rules_that(puzzle, |rule| entries(rule, puzzle.rules()).is_some())
    }
}

fn compressed(puzzle: &Puzzle) -> String {
    let mut object = Map::new();
    let mut text = vec!["Normal sudoku rules apply.".to_owned()];
    for rule in puzzle.rules().built_in() {
        text.extend(Some(rules::caption(rule) + ".").filter(|line| !text.contains(line)));
        for (key, value) in entries(rule, puzzle.rules()).into_iter().flatten() {
            match (value.is_boolean(), object.entry(key).or_insert(json!([]))) {
                (false, Value::Array(items)) => items.push(value),
                (_, flag) => *flag = value,
            }
        }
    }
    let credits = [("title", puzzle.title()), ("author", puzzle.author())];
    object.extend(credits.into_iter().filter_map(|(key, text)| Some((key.into(), text?.into()))));
    let rest = [
        ("size", puzzle.shape().rows().into()),
        ("ruleset", text.join("\n").into()),
        ("grid", grid(puzzle)),
    ];
    object.extend(rest.map(|(key, value)| (key.into(), value)));
    lz_str::compress_to_base64(&Value::Object(object).to_string())
}

fn grid(puzzle: &Puzzle) -> Value {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let pieces = rules
        .built_in()
        .find(|rule| rule.is(&jigsaw::JIGSAW))
        .map_or(Vec::new(), |own| own.groups().into());
    let regions = if rules.has_boxes() { shape.box_cells() } else { pieces };
    let content = |cell: Cell| {
        let mut content = Map::new();
        if let Some(given) = puzzle.givens().get(cell) {
            content.extend([("value".into(), given.get().into()), ("given".into(), true.into())]);
        } else if let Some((_, digits)) =
            puzzle.pencil_marks().iter().find(|&&(own, _)| own == cell)
        {
            let marks = Value::from_iter(digits.iter().map(|digit| digit.get()));
            content.extend(
                ["givenPencilMarks", "centerPencilMarks"].map(|key| (key.into(), marks.clone())),
            );
        }
        if !(rules.has_boxes() && shape.is_usual()) {
            content.insert(
                "region".into(),
                regions.iter().position(|region| region.contains(&cell)).into(),
            );
        }
        Value::Object(content)
    };
    shape.row_cells().map(|row| Value::from_iter(row.into_iter().map(content))).collect()
}

fn name(cell: &Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().map(name).collect()
}

/// `None` if there is no key with this rule's meaning.
fn entries(rule: &BuiltIn, rules: &RuleSet) -> Option<Vec<Entry>> {
    let (shape, cells, own) = (rules.shape(), rule.cells(), rule.kind.name);
    let flags = |keys: &[&'static str]| keys.iter().map(|&key| (key, true.into())).collect();
    let each = |key| cells.iter().map(|cell| (key, json!({ "cell": name(cell) }))).collect();
    let on_cells = |key, value: Option<String>| {
        let mut item = json!({ "cells": names(cells) });
        value.into_iter().for_each(|value| item["value"] = value.into());
        vec![(key, item)]
    };
    let number = rule.number().map(|number| number.to_string());
    let has_dots =
        || rules.built_in().any(|other| other.is(&kropki::WHITE) || other.is(&kropki::BLACK));
    Some(match own {
        _ if !rule.extra_cells(shape).is_empty() => return None,
        "no-boxes" | "jigsaw" => Vec::new(),
        "diagonal" => flags(&["diagonal+", "diagonal-"]),
        "main-diagonal" => flags(&["diagonal-"]),
        "anti-diagonal" => flags(&["diagonal+"]),
        "anti-knight" => flags(&["antiknight"]),
        "anti-king" => flags(&["antiking"]),
        "disjoint" if rules.has_boxes() => flags(&["disjointgroups"]),
        "disjoint" | "windoku" => {
            let alone = RuleSet::new(shape, vec![Arc::new(rule.clone())]);
            let units = alone
                .lowered()
                .constraints
                .iter()
                .filter_map(|constraint| constraint.condition.unit());
            units.map(|unit| ("extraregion", json!({ "cells": names(unit) }))).collect()
        }
        // There, a dot frees its edge from this rule.
        "non-consecutive" if !has_dots() => flags(&["nonconsecutive"]),
        "negative-white" if rule.is_optional() => flags(&["nonconsecutive"]),
        "negative-black" if forbids_own_ratios(rules) => vec![("negative", "ratio".into())],
        "negative-xv" => vec![("negative", "xv".into())],
        "odd" | "even" | "minimum" | "maximum" => each(own),
        "region" => on_cells("extraregion", None),
        "cage" => on_cells("killercage", number),
        "white" => on_cells("difference", number),
        "black" => on_cells("ratio", number),
        "x" | "v" => on_cells("xv", Some(own.to_uppercase())),
        "quadruple" => {
            vec![("quadruple", json!({ "cells": names(cells), "values": rule.digits() }))]
        }
        "clone" => vec![(
            "clone",
            json!({ "cells": names(cells), "cloneCells": names(&rule.groups()[1]) }),
        )],
        "arrow" => {
            let shaft = &rule.groups()[1];
            let root = cells.iter().min_by_key(|cell| {
                cell.row().abs_diff(shaft[0].row()) + cell.column().abs_diff(shaft[0].column())
            })?;
            vec![(
                "arrow",
                json!({ "cells": names(cells), "lines": [names(&[&[*root], &shaft[..]].concat())] }),
            )]
        }
        "little-killer" => vec![("littlekillersum", little_killer(rule, shape)?)],
        "sandwich" | "x-sum" | "skyscraper" => outside(rule, shape)?,
        "modular" if modular::modulus(rule) != 3 => return None,
        "lockout" if lockout::gap(rule, shape) != shape.digit_count() as i64 / 2 => return None,
        "region-sum" if cells.first() == cells.last() || rule.regions(shape).is_empty() => {
            return None;
        }
        "box-index" if rule.regions(shape).is_empty() => return None,
        _ => line(rule).or_else(|| indexer(rule))?,
    })
}

/// There, the negative form forbids each ratio that some dot has.
fn forbids_own_ratios(rules: &RuleSet) -> bool {
    let ratios = |kind| {
        BTreeSet::from_iter(
            rules.built_in().filter(|rule| rule.is(kind)).map(|rule| rule.number().unwrap_or(2)),
        )
    };
    let dots = ratios(&kropki::BLACK);
    ratios(&kropki::NEGATIVE_BLACK) == if dots.is_empty() { [2].into() } else { dots }
}

fn line(rule: &BuiltIn) -> Option<Vec<Entry>> {
    let &(own, key, source, colour) = LINES.iter().find(|&&(own, ..)| own == rule.kind.name)?;
    let (cells, mut item) = (rule.cells(), json!({ "lines": [names(rule.cells())] }));
    let drawing = json!({ "lines": item["lines"], "outlineC": colour, "width": 0.3, "fromConstraint": source });
    rule.number()
        .filter(|_| own == "whisper")
        .into_iter()
        .for_each(|gap| item["value"] = gap.to_string().into());
    let (ends, fill) = match own {
        "slow-thermo" => (vec![cells[0]], colour),
        "double-arrow" | "lockout" => (vec![cells[0], cells[cells.len() - 1]], "#FFFFFF"),
        _ => (Vec::new(), ""),
    };
    let (shape, size, angle) =
        if own == "lockout" { ("rectangle", 0.6, 45) } else { ("circle", 0.85, 0) };
    let end = |cell: &Cell| json!({ "cells": [name(cell)], "baseC": fill, "outlineC": colour, "width": size, "height": size, "angle": angle, "fromConstraint": source });
    let drawings =
        [("line", drawing)].into_iter().chain(ends.iter().map(|cell| (shape, end(cell))));
    Some([(key, item)].into_iter().chain(drawings.filter(|_| !source.is_empty())).collect())
}

fn indexer(rule: &BuiltIn) -> Option<Vec<Entry>> {
    let &(_, key, source, colour) = INDEXERS.iter().find(|&&(own, ..)| own == rule.kind.name)?;
    let cells = names(rule.cells());
    Some(vec![
        (key, json!({ "cells": cells })),
        (
            "cage",
            json!({ "cells": cells, "outlineC": colour, "fontC": "#000000", "fromConstraint": source }),
        ),
    ])
}

fn outside(rule: &BuiltIn, shape: Shape) -> Option<Vec<Entry>> {
    let (row, column) = rule.arguments.position?.in_margin(shape);
    let (cell, value) = (format!("R{row}C{column}"), rule.clue().to_string());
    let item = json!({ "cell": cell, "value": value });
    let (key, source, frame) = match rule.kind.name {
        "x-sum" => ("xsum", "X Sum", "\u{25EF}"),
        "skyscraper" => ("skyscraper", "Skyscraper", "\u{25AF}"),
        _ => return Some(vec![("sandwichsum", item)]),
    };
    let text = |text: &str, size: f64| {
        (
            "text",
            json!({ "cells": [cell], "value": text, "fontC": "#000000", "size": size, "fromConstraint": source }),
        )
    };
    Some(vec![(key, item), text(frame, 1.2), text(&value, 0.7)])
}

/// The clue stands in the margin, one step before its first cell.
fn little_killer(rule: &BuiltIn, shape: Shape) -> Option<Value> {
    let (first, (down, right)) = (rule.cells()[0], rules::little_killer::step(rule, shape)?);
    let cell =
        format!("R{}C{}", first.row() as isize + 1 - down, first.column() as isize + 1 - right);
    let direction =
        format!("{}{}", if down > 0 { 'D' } else { 'U' }, if right > 0 { 'R' } else { 'L' });
    Some(
        json!({ "cell": cell, "cells": names(rule.cells()), "direction": direction, "value": rule.clue().to_string() }),
    )
}
