//! The clues that take more than a line of the table to read.

use serde_json::Value;

use super::item::{Item, items};
use crate::formats::read::rule_list::RuleList;
use crate::formats::{ReadError, quoted};
use crate::grid::{Cell, Digit, Shape};
use crate::rules::groups::{contains, multi_sum_cage};
use crate::rules::{BuiltIn, Kind, Outside, cage, clone, little_killer, sum, whisper, xv};

/// A sum of 0 is none.
pub(super) fn add_cage(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let total = item.number(list)?.filter(|&total| total != 0);
    list.add(&cage::CAGE, total, item.cells("cells", list)?)
}

/// The clue's own `cell` and `direction` decide its diagonal. One without a sum demands nothing.
pub(super) fn add_little_killer(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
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
pub(super) fn add_whisper(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let side = list.shape.digit_count() as i64;
    let number = item.number(list)?.or((item.key == "dutchwhispers").then_some((side - 1) / 2));
    let gap = number.unwrap_or(whisper::usual_gap(list.shape));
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

pub(super) fn add_region_sum(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    item.lines(list)?.into_iter().try_for_each(|line| list.add_open_region_sum(line))
}

/// The pill reads in the order of its cells. Each line has that sum, without the cell that it starts from.
pub(super) fn add_arrow(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let pill = item.cells("cells", list)?;
    let mut lines = item.lines(list)?.into_iter().filter(|line| line.len() > 1);
    lines.try_for_each(|line| list.add_arrow(pill.clone(), line[1..].into()))
}

pub(super) fn add_clone(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    list.add_groups(
        &clone::CLONE,
        vec![item.cells("cells", list)?, item.cells("cloneCells", list)?],
    )
}

/// One that has no letter yet demands nothing, and does not free its edge from the negative form.
pub(super) fn add_xv(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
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

/// Its `cell` lies in the margin, as `R0C3` does. One without a number demands nothing.
pub(super) fn add_outside(
    kind: &'static Kind,
    item: &Item<'_>,
    list: &mut RuleList,
) -> Result<(), ReadError> {
    let Some(number) = item.number(list)? else { return Ok(()) };
    let name = item.value["cell"].as_str().unwrap_or("");
    let is_there = |position: &Outside| {
        let (row, column) = position.in_margin(list.shape);
        name.eq_ignore_ascii_case(&format!("R{row}C{column}"))
    };
    let fault = || {
        list.error(format!(
            "a {} stands at {}, which is no place beside the board",
            item.key,
            quoted(name)
        ))
    };
    list.add_rule(BuiltIn::outside(
        kind,
        number,
        Outside::all(list.shape).find(is_there).ok_or_else(fault)?,
    ))
}

pub(super) fn add_quadruple(item: &Item<'_>, list: &mut RuleList) -> Result<(), ReadError> {
    let value = |value: &Value| {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let digit = list.shape.parse_digit(&text).map(|digit| list.shape.value(digit));
        digit.ok_or_else(|| {
            list.error(format!(
                "a quadruple has {}, which is no digit of this board",
                quoted(&text)
            ))
        })
    };
    let values = items(&item.value["values"])
        .iter()
        .filter(|own| !own.is_null())
        .map(value)
        .collect::<Result<_, _>>()?;
    list.add_rule(
        BuiltIn::on_cells(&contains::QUADRUPLE, None, item.cells("cells", list)?)
            .with_digits(values),
    )
}

/// SudokuSolver takes a drawn cage that is labelled like `DR5` for a rule: its sum has that digital root.
pub(super) fn digital_root(cage: &Value) -> Option<i64> {
    let mut after_marks = cage["value"].as_str()?.split("DR").skip(1);
    after_marks
        .find_map(|rest| rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok())
}

pub(super) fn add_digital_root(
    item: &Item<'_>,
    root: i64,
    list: &mut RuleList,
) -> Result<(), ReadError> {
    let cells = item.cells("cells", list)?;
    let sums = (root..=list.shape.values().rev().take(cells.len()).sum()).step_by(9).collect();
    list.add_rule(
        BuiltIn::on_cells(&multi_sum_cage::MULTI_SUM_CAGE, None, cells).with_table(vec![sums]),
    )
}
