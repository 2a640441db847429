//! What each key of an f-puzzle means. One that is not known is a rule that we lack.

use serde_json::{Map, Value};

use crate::formats::read::rule_list::RuleList;
use crate::formats::{ReadError, quoted};
use crate::grid::{Cell, Digit, Shape};
use crate::rules::{
    Kind, anti_king, anti_knight, cage, clone, diagonal, disjoint, extremum, jigsaw, kropki,
    little_killer, palindrome, parity, region, renban, sum, thermo, whisper, xv,
};

/// Read elsewhere, or of no consequence for the solutions.
const HARMLESS: [&str; 12] = [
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
    "successMessage",
    "source",
];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

#[derive(Clone, Copy)]
enum Meaning {
    Flag(&'static Kind),
    /// A rule on each item's `cells` or `cell`, with its `value`.
    Cells(&'static Kind),
    /// The same for each of an item's `lines`.
    Lines(&'static Kind),
    Other(fn(&Item<'_>, &mut RuleList) -> Result<(), ReadError>),
}

const MEANINGS: [(&str, Meaning); 23] = [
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
];

/// How an editor saves what is not set.
pub(super) fn is_empty(value: &Value) -> bool {
    value.is_null()
        || *value == false
        || *value == 0
        || *value == ""
        || value.as_array().is_some_and(Vec::is_empty)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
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
            "cage" if items.clone().any(is_digital_root) => {
                unknown.push("a cage with a digital root".into())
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

fn has_own_rules(ruleset: &Value) -> bool {
    let text = ruleset.as_str().map(|text| text.trim().trim_end_matches('.').to_lowercase());
    !matches!(
        text.as_deref(),
        Some("" | "normal sudoku rules apply" | "standard sudoku rules apply")
    )
}

fn has_own_metadata(metadata: &Value) -> bool {
    let mut entries = metadata.as_object().into_iter().flatten();
    entries.any(|(key, value)| !is_empty(value) && !HARMLESS.contains(&key.as_str()))
}

/// Editors draw the rules that f-puzzles itself lacks, and say so.
fn is_own_drawing(drawing: &Value) -> bool {
    drawing["fromConstraint"].is_null() && drawing["isNewConstraint"].is_null()
}

/// SudokuSolver takes a drawn cage that is labelled like `DR5` for a rule.
fn is_digital_root(cage: &Value) -> bool {
    let mut after_marks = cage["value"].as_str().unwrap_or("").split("DR").skip(1);
    after_marks.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
}

/// With dots of other values, the negative form forbids those values, and we have no such rule.
fn add_negative(
    name: &Value,
    puzzle: &Map<String, Value>,
    list: &mut RuleList,
) -> Result<(), ReadError> {
    let is_plain = |key: &str, usual: i64| {
        let mut dots = puzzle.get(key).and_then(Value::as_array).into_iter().flatten();
        dots.all(|value| {
            Item { key, value }.number(list).is_ok_and(|number| number.unwrap_or(usual) == usual)
        })
    };
    let kind = match name.as_str() {
        Some("xv") => &xv::NEGATIVE_XV,
        Some("ratio") if is_plain("ratio", 2) => &kropki::NEGATIVE_BLACK,
        Some("difference") if is_plain("difference", 1) => {
            list.warn("the negative form of difference is read as nonconsecutive, but SudokuSolver ignores it");
            &kropki::NEGATIVE_WHITE
        }
        _ => {
            let name = quoted(name.to_string().trim_matches('"'));
            return Err(list
                .error(format!("the negative form of {name} is not supported here"))
                .unsupported());
        }
    };
    list.add_whole_board(kind)
}

/// One cage, line or dot.
struct Item<'a> {
    key: &'a str,
    value: &'a Value,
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
            Meaning::Other(add) => add(self, list),
        }
    }

    /// Any other text, such as `<10`, is a rule of the setter's own.
    fn number(&self, list: &RuleList) -> Result<Option<i64>, ReadError> {
        let value = &self.value["value"];
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        let cause = || format!("a {} with the value {} is not supported", self.key, quoted(&text));
        match value.is_null() || text.is_empty() {
            true => Ok(None),
            false => text.parse().map(Some).map_err(|_| list.error(cause()).unsupported()),
        }
    }

    fn cells(&self, field: &str, list: &RuleList) -> Result<Vec<Cell>, ReadError> {
        self.cells_named(&self.value[field], list)
    }

    fn lines(&self, list: &RuleList) -> Result<Vec<Vec<Cell>>, ReadError> {
        let lines = self.value["lines"].as_array();
        let lines =
            lines.ok_or_else(|| list.error(format!("expected the lines of a {}", self.key)))?;
        lines.iter().map(|line| self.cells_named(line, list)).collect()
    }

    fn cells_named(&self, names: &Value, list: &RuleList) -> Result<Vec<Cell>, ReadError> {
        let cell = |name: &Value| {
            let cause = || {
                format!(
                    "a {} names {}, which is no cell of the board",
                    self.key,
                    quoted(name.to_string().trim_matches('"'))
                )
            };
            name.as_str()
                .and_then(|name| Cell::parse(name, list.shape))
                .ok_or_else(|| list.error(cause()))
        };
        items(names).iter().map(cell).collect()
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

/// A sum of 0 is none.
fn add_cage(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let total = item.number(list)?.filter(|&total| total != 0);
    list.add(&cage::CAGE, total, item.cells("cells", list)?)
}

/// The clue's own `cell` and `direction` decide its diagonal. One without a sum demands nothing.
fn add_little_killer(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let Some(total) = item.number(list)?.filter(|&total| total != 0) else { return Ok(()) };
    if item.value["cell"].is_null() || item.value["direction"].is_null() {
        return list.add(&little_killer::LITTLE_KILLER, Some(total), item.cells("cells", list)?);
    }
    let (first, (down, right)) = start_of_diagonal(item.value, list.shape)
        .ok_or_else(|| list.error("a littlekillersum must point at the board, by a cell such as R0C1 and a direction such as DR"))?;
    let is_whole = list.shape.moved(first, (-down, -right)).is_none();
    let kind = if is_whole { &little_killer::LITTLE_KILLER } else { &sum::SUM };
    list.add(kind, Some(total), little_killer::diagonal(first, (down, right), list.shape))
}

/// The first cell and the step. The clue stands on that cell, or outside the board a step before it.
fn start_of_diagonal(clue: &Value, shape: Shape) -> Option<(Cell, (isize, isize))> {
    let (down, right) = match clue["direction"].as_str()? {
        "DR" => (1, 1),
        "DL" => (1, -1),
        "UR" => (-1, 1),
        "UL" => (-1, -1),
        _ => return None,
    };
    let (row, column) = clue["cell"].as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let from_corner =
        |number: &str| number.parse::<u8>().ok().map(|number| isize::from(number) - 1);
    let (row, column, corner) = (from_corner(row)?, from_corner(column)?, Cell::new(0, 0));
    let first =
        shape.moved(corner, (row, column)).or(shape.moved(corner, (row + down, column + right)))?;
    Some((first, (down, right)))
}

/// Even a line of one cell holds no digit that lacks a partner.
fn add_whisper(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let (number, side) = (item.number(list)?, list.shape.digit_count() as i64);
    let gap = number.unwrap_or((side + 1) / 2);
    let has_partner =
        |digit: &Digit| (i64::from(digit.get()) - 1).max(side - i64::from(digit.get())) >= gap;
    for mut line in item.lines(list)? {
        line.dedup();
        if let [cell] = line[..] {
            list.pencil_marks.push((cell, list.shape.digits().filter(has_partner).collect()));
        }
        list.add_line(&whisper::WHISPER, number, line)?;
    }
    Ok(())
}

fn add_region_sum(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    item.lines(list)?.into_iter().try_for_each(|line| list.add_open_region_sum(line))
}

/// The pill reads in the order of its cells. Each line has that sum, without the cell that it starts from.
fn add_arrow(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let pill = item.cells("cells", list)?;
    let mut lines = item.lines(list)?.into_iter().filter(|line| line.len() > 1);
    lines.try_for_each(|line| list.add_arrow(pill.clone(), line[1..].into()))
}

fn add_clone(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    list.add_groups(
        &clone::CLONE,
        vec![item.cells("cells", list)?, item.cells("cloneCells", list)?],
    )
}

/// One that has no letter yet demands nothing, and does not free its edge from the negative form.
fn add_xv(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let letter = &item.value["value"];
    let kind = match letter.as_str().map(str::trim) {
        Some("X" | "x") => &xv::X,
        Some("V" | "v") => &xv::V,
        text if text == Some("") || letter.is_null() => return Ok(()),
        _ => {
            return Err(list.error("an xv that is neither X nor V is not supported").unsupported());
        }
    };
    list.add(kind, None, item.cells("cells", list)?)
}
