//! What each key of an f-puzzle means. One that is not known is a rule that we lack.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::clues::{
    self, add_arrow, add_cage, add_clone, add_little_killer, add_quadruple, add_region_sum,
    add_whisper, add_xv,
};
use super::item::{Item, items};
use crate::formats::read::rule_list::RuleList;
use crate::formats::{ReadError, quoted};
use crate::rules::groups::index;
use crate::rules::lines::{
    between, double_arrow, entropic, lockout, modular, nabner, slow_thermo, zipper,
};
use crate::rules::outside::{sandwich, skyscraper, x_sum};
use crate::rules::{
    self, Kind, anti_king, anti_knight, diagonal, disjoint, extremum, jigsaw, kropki, palindrome,
    parity, region, renban, thermo, xv,
};

/// Read elsewhere, or of no consequence for the solutions.
const HARMLESS: [&str; 13] = [
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "triggereffect",
    "successMessage",
    "source",
];
const DRAWINGS: [&str; 4] = ["line", "circle", "rectangle", "text"];

#[derive(Clone, Copy)]
enum Meaning {
    Flag(&'static Kind),
    /// A rule on each item's `cells` or `cell`, with its `value`.
    Cells(&'static Kind),
    /// The same for each of an item's `lines`.
    Lines(&'static Kind),
    /// A number beside the board.
    Outside(&'static Kind),
    Other(fn(&Item<'_>, &mut RuleList) -> Result<(), ReadError>),
}

const MEANINGS: &[(&str, Meaning)] = &[
    ("diagonal+", Meaning::Flag(&diagonal::ANTI_DIAGONAL)),
    ("diagonal-", Meaning::Flag(&diagonal::MAIN_DIAGONAL)),
    ("antiknight", Meaning::Flag(&anti_knight::ANTI_KNIGHT)),
    ("antiking", Meaning::Flag(&anti_king::ANTI_KING)),
    ("disjointgroups", Meaning::Other(add_disjoint)),
    // There, a dot frees its edge from this rule.
    ("nonconsecutive", Meaning::Flag(&kropki::NEGATIVE_WHITE)),
    ("extraregion", Meaning::Cells(&region::REGION)),
    ("odd", Meaning::Cells(&parity::ODD)),
    ("even", Meaning::Cells(&parity::EVEN)),
    ("minimum", Meaning::Cells(&extremum::MINIMUM)),
    ("maximum", Meaning::Cells(&extremum::MAXIMUM)),
    ("killercage", Meaning::Other(add_cage)),
    ("littlekillersum", Meaning::Other(add_little_killer)),
    ("difference", Meaning::Cells(&kropki::WHITE)),
    ("ratio", Meaning::Cells(&kropki::BLACK)),
    ("thermometer", Meaning::Lines(&thermo::THERMO)),
    ("palindrome", Meaning::Lines(&palindrome::PALINDROME)),
    ("whispers", Meaning::Other(add_whisper)),
    ("regionsumline", Meaning::Other(add_region_sum)),
    ("renban", Meaning::Lines(&renban::RENBAN)),
    ("arrow", Meaning::Other(add_arrow)),
    ("clone", Meaning::Other(add_clone)),
    ("xv", Meaning::Other(add_xv)),
    ("germanwhispers", Meaning::Other(add_whisper)),
    ("dutchwhispers", Meaning::Other(add_whisper)),
    ("quadruple", Meaning::Other(add_quadruple)),
    ("betweenline", Meaning::Lines(&between::BETWEEN)),
    ("lockout", Meaning::Lines(&lockout::LOCKOUT)),
    ("entropicline", Meaning::Lines(&entropic::ENTROPIC)),
    ("modularline", Meaning::Lines(&modular::MODULAR)),
    ("nabner", Meaning::Lines(&nabner::NABNER)),
    ("doublearrow", Meaning::Lines(&double_arrow::DOUBLE_ARROW)),
    ("zipperline", Meaning::Lines(&zipper::ZIPPER)),
    ("slowthermometer", Meaning::Lines(&slow_thermo::SLOW_THERMO)),
    ("rowindexer", Meaning::Cells(&index::ROW_INDEX)),
    ("columnindexer", Meaning::Cells(&index::COLUMN_INDEX)),
    ("boxindexer", Meaning::Cells(&index::BOX_INDEX)),
    ("sandwichsum", Meaning::Outside(&sandwich::SANDWICH)),
    ("xsum", Meaning::Outside(&x_sum::X_SUM)),
    ("skyscraper", Meaning::Outside(&skyscraper::SKYSCRAPER)),
];

/// How an editor saves what is not set.
pub(super) fn is_empty(value: &Value) -> bool {
    value.is_null()
        || *value == false
        || *value == 0
        || *value == ""
        || value.as_array().is_some_and(Vec::is_empty)
}

/// Adds the rules, and returns the names of whatever might hide further ones.
pub(super) fn read(
    puzzle: &Map<String, Value>,
    list: &mut RuleList,
) -> Result<Vec<&'static str>, ReadError> {
    let (mut unknown, mut unseen) = (Vec::new(), Vec::new());
    for (key, value) in puzzle.iter().filter(|(_, value)| !is_empty(value)) {
        let mut items = items(value).iter();
        if let Some(&(_, meaning)) = MEANINGS.iter().find(|(name, _)| name == key) {
            items.try_for_each(|value| Item { key, value }.add(meaning, list))?;
            continue;
        }
        match key.as_str() {
            "negative" => items.try_for_each(|name| add_negative(name, puzzle, list))?,
            "ruleset" => unseen.extend(has_own_rules(value).then_some("rules text")),
            "metadata" => unseen.extend(has_own_metadata(value).then_some("metadata")),
            "cage" => {
                for value in items {
                    match clues::digital_root(value) {
                        Some(root) => clues::add_digital_root(&Item { key, value }, root, list)?,
                        None => unseen.extend(is_own_drawing(value).then_some("drawings")),
                    }
                }
            }
            key if DRAWINGS.contains(&key) => {
                unseen.extend(items.any(is_own_drawing).then_some("drawings"))
            }
            key if HARMLESS.contains(&key) => {}
            _ => unknown.push(quoted(key)),
        }
    }
    if !unknown.is_empty() {
        unknown.truncate(8);
        let verb = if unknown.len() == 1 { "is a rule that is" } else { "are rules that are" };
        return Err(list
            .error(format!("{} {verb} not supported", crate::words::listed(&unknown, "and")))
            .unsupported());
    }
    Ok(["rules text", "metadata", "drawings"]
        .into_iter()
        .filter(|name| unseen.contains(name))
        .collect())
}

/// Whether a rules text says more than that the usual rules apply, or than our own writer does.
pub(super) fn has_own_rules(ruleset: &Value) -> bool {
    let is_known = |line: &str| {
        let line = line.trim().trim_end_matches('.');
        matches!(
            &*line.to_lowercase(),
            "" | "normal sudoku rules apply" | "standard sudoku rules apply"
        ) || rules::is_caption(line)
    };
    !items(ruleset).iter().all(|text| text.as_str().is_some_and(|text| text.lines().all(is_known)))
}

fn has_own_metadata(metadata: &Value) -> bool {
    let mut entries = metadata.as_object().into_iter().flatten();
    entries.any(|(key, value)| !is_empty(value) && !HARMLESS.contains(&key.as_str()))
}

/// Editors draw the rules that f-puzzles itself lacks, and say so.
fn is_own_drawing(drawing: &Value) -> bool {
    drawing["fromConstraint"].is_null() && drawing["isNewConstraint"].is_null()
}

/// The negative form of the ratio forbids each ratio that some dot has.
fn add_negative(
    name: &Value,
    puzzle: &Map<String, Value>,
    list: &mut RuleList,
) -> Result<(), ReadError> {
    let numbers = |key: &str, usual: i64| {
        let dots = puzzle.get(key).and_then(Value::as_array).into_iter().flatten();
        let number =
            |value| Ok(Item { key, value }.number(list)?.filter(|&number| number != usual));
        let numbers = dots.map(number).collect::<Result<BTreeSet<_>, ReadError>>()?;
        Ok::<_, ReadError>(if numbers.is_empty() { [None].into() } else { numbers })
    };
    match name.as_str() {
        Some("xv") => list.add_whole_board(&xv::NEGATIVE_XV),
        Some("foglight") => Ok(()),
        Some("ratio") => numbers("ratio", 2)?
            .into_iter()
            .try_for_each(|ratio| list.add(&kropki::NEGATIVE_BLACK, ratio, Vec::new())),
        Some("difference") if numbers("difference", 1)? == [None].into() => {
            list.warn("the negative form of difference is read as nonconsecutive, but SudokuSolver ignores it");
            list.add_whole_board(&kropki::NEGATIVE_WHITE)
        }
        _ => {
            let name = quoted(name.to_string().trim_matches('"'));
            Err(list
                .error(format!("the negative form of {name} is not supported here"))
                .unsupported())
        }
    }
}

impl Item<'_> {
    fn add(&self, meaning: Meaning, list: &mut RuleList) -> Result<(), ReadError> {
        match meaning {
            Meaning::Flag(kind) if *self.value == true || *self.value == 1 => {
                list.add_whole_board(kind)
            }
            Meaning::Flag(_) => Err(list.error(format!("expected true or false for {}", self.key))),
            Meaning::Cells(kind) => {
                let field = if self.value["cells"].is_null() { "cell" } else { "cells" };
                list.add(kind, self.number(list)?, self.cells(field, list)?)
            }
            Meaning::Lines(kind) => {
                let mut lines = self.lines(list)?.into_iter();
                lines.try_for_each(|line| list.add_line(kind, self.number(list)?, line))
            }
            Meaning::Outside(kind) => clues::add_outside(kind, self, list),
            Meaning::Other(add) => add(self, list),
        }
    }
}

/// On a jigsaw, a group is the cells that come at the same place in their regions, row by row.
fn add_disjoint(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let Some(regions) = list.regions().map(<[_]>::to_vec) else {
        return item.add(Meaning::Flag(&disjoint::DISJOINT), list);
    };
    if !list.has(&jigsaw::JIGSAW) {
        return Err(list
            .error("disjoint groups are not supported unless the regions fill the board")
            .unsupported());
    }
    (0..regions.len()).try_for_each(|place| {
        list.add(&region::REGION, None, regions.iter().map(|cells| cells[place]).collect())
    })
}
