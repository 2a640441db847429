//! Rows between bars, where a blank can be a space and so cells are found by their position.

use super::row::{Row, is_bar};
use crate::formats::read::cells::Spelling;
use crate::formats::read::text::{Locator, Place};
use crate::formats::read::token::Token;
use crate::grid::Shape;

/// How the cells stand between two bars.
#[derive(Clone, Copy)]
enum Pitch {
    /// `| 5 |   | 3 |   |`, as in Markdown.
    Single,
    /// `| 5 3   |   7   |`
    Spaced,
    /// `|53 | 7 |   |`
    Packed,
}

/// The row, with what stands before the first bar and after the last as cells of their own.
pub(super) fn split(text: &str, place: Place) -> Option<Row> {
    let fields: Vec<&str> = text.split(is_bar).take(3 * Shape::MAX_SIDE).collect();
    let [before, inner @ .., after] = &fields[..] else { return None };
    // Two bars side by side are a thick line, unless the cells have no space around them.
    let has_thick_bars = inner.iter().any(|field| field.contains(' '));
    let is_cell = |field: &&str| !field.is_empty() || !has_thick_bars;
    let pitch = pitch(&inner.iter().copied().filter(is_cell).collect::<Vec<_>>(), before, after)?;

    let mut row = Row::new(place.of(text.trim_start(), text), Vec::new(), Spelling::Separated);
    let mut locator = Locator::new(text, place);
    let mut token = |cell: &str| Token::of_value(locator.of(cell.trim_start()), cell.trim());
    row.cells.push(token(before));
    let mut bars = text.chars().filter(|&symbol| is_bar(symbol));
    for field in inner {
        row.add_bar(bars.next()?);
        let each = |start, step| (start..field.len()).step_by(step).map(|at| &field[at..=at]);
        match pitch {
            Pitch::Single if is_cell(field) => row.cells.push(token(field)),
            Pitch::Single => {}
            Pitch::Spaced => row.cells.extend(each(1, 2).map(&mut token)),
            Pitch::Packed => row.cells.extend(each(0, 1).map(&mut token)),
        }
    }
    row.add_bar(bars.next()?);
    row.cells.push(token(after));
    row.delimiter = Some('|');
    Some(row)
}

fn pitch(fields: &[&str], before: &str, after: &str) -> Option<Pitch> {
    let (count, width) = (fields.len(), fields.first()?.len());
    let is_one_cell = |field: &&str| {
        let is_label = || field.trim().chars().take(3).all(char::is_alphabetic) && field.len() < 16;
        !field.trim().contains(' ') || is_label() && field.trim().matches(' ').count() == 1
    };
    if !(is_one_cell(&before) && is_one_cell(&after)) {
        return None;
    }
    let outer = [before, after].iter().filter(|field| !field.trim().is_empty()).count();
    let is_even = fields.iter().all(|field| field.len() == width && field.is_ascii());
    let is_spaced = |field: &&str| field.bytes().step_by(2).all(|byte| byte == b' ');
    let is_short = |field: &&str| field.trim().len() <= 2;
    let could_be_boxes = is_even && count * width <= 3 * Shape::MAX_SIDE;
    let are_boxes_spaced = could_be_boxes
        && width % 2 == 1
        && width / 2 * count >= Shape::MIN_SIDE
        && fields.iter().all(is_spaced);
    let are_boxes_packed =
        could_be_boxes && outer == 0 && matches!((count, width), (2, 2) | (3, 3));
    let are_cells = fields.iter().all(is_one_cell)
        && (count >= Shape::MIN_SIDE || count >= 2 && fields.iter().all(is_short));
    // Four or five wide fields are boxes, however few givens they have.
    let are_wide = count < Shape::MIN_SIDE || width >= 7 && count <= 5;
    if are_boxes_spaced && (are_wide || !are_cells) {
        Some(Pitch::Spaced)
    } else if are_boxes_packed {
        Some(Pitch::Packed)
    } else {
        are_cells.then_some(Pitch::Single)
    }
}

/// Whether a row is better read by the places between its bars than by its words.
pub(super) fn is_better(words: &Row, framed: &Row) -> bool {
    let (count, inside) = (words.cells.len(), &framed.cells[1..framed.cells.len() - 1]);
    let has_bar_for_each = words.dividers.len() + 1 >= count;
    // A grid of candidates leaves much space in a row that has been solved.
    let is_solved = count >= Shape::MIN_SIDE
        && words.spelling == Spelling::Separated
        && !has_bar_for_each
        && (1..=count).all(|digit| words.cells.iter().any(|cell| cell.number() == Some(digit)));
    match inside.iter().any(Token::is_nothing) {
        true => !(is_solved && inside.len() > 2 * count + 2),
        false => {
            framed.written().count() == count && (has_bar_for_each || !words.has_written_blank())
        }
    }
}
