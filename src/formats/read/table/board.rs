//! The cells that have been found to be one board, and the boxes that its lines draw.

use super::layout::Placed;
use super::row::{Divider, Row, Ruling};
use crate::formats::read::cells::{self, Draft, Hints, Spelling};
use crate::formats::read::text::Place;
use crate::formats::read::token::Token;
use crate::formats::{ReadError, ReadFault};
use crate::grid::Shape;

/// One row of a board, without its margins and labels.
pub(super) struct Strip {
    pub place: Place,
    pub cells: Vec<Token>,
    pub spelling: Spelling,
    pub dividers: Vec<Divider>,
    pub has_gap: bool,
    pub ruling: Option<Ruling>,
}

impl Strip {
    /// These cells of a row, of which the first has `offset` others before it.
    pub fn new(placed: Placed<'_>, offset: usize, cells: Vec<Token>) -> Strip {
        let shifted = |bar: &Divider| {
            let at = bar.at.checked_sub(offset).filter(|at| (1..cells.len()).contains(at))?;
            Some(Divider { at, ..*bar })
        };
        let dividers = placed.row.dividers.iter().filter_map(shifted).collect();
        let (place, spelling) = (placed.row.place, placed.row.spelling);
        Strip { place, cells, spelling, dividers, has_gap: placed.gaps > 0, ruling: placed.ruling }
    }
}

pub(in crate::formats::read) struct Board {
    pub tokens: Vec<Token>,
    pub side: usize,
    pub line: u64,
    /// Whether it stands in Simple Sudoku's frame.
    pub is_starred: bool,
    /// Another way in which the table could have been meant.
    pub doubt: Option<String>,
    spelling: Spelling,
    drawn: Result<Option<Shape>, ReadError>,
}

impl Board {
    /// The board with these rows, of which there is at least one, if they make a square.
    pub(super) fn of(strips: Vec<Strip>) -> Result<Board, ReadError> {
        let widths: Vec<_> = strips.iter().map(|strip| (strip.place, strip.cells.len())).collect();
        cells::check_square(&widths)?;
        let spellings = || strips.iter().map(|strip| strip.spelling);
        let spelling = [Spelling::Packed, Spelling::Separated]
            .into_iter()
            .find(|&spelling| spellings().any(|own| own == spelling));
        Ok(Board {
            side: strips.len(),
            line: strips[0].place.line,
            is_starred: strips[0].ruling.is_some_and(|top| top.is_starred),
            doubt: None,
            spelling: spelling.unwrap_or(Spelling::Numbers),
            drawn: drawn_shape(&strips),
            tokens: strips.into_iter().flat_map(|strip| strip.cells).collect(),
        })
    }

    /// The board whose cells all stand in this row.
    pub(super) fn of_one_row(row: &Row, hints: &Hints) -> Result<Board, ReadError> {
        let side = hints.side_for(row.cells.len()).map_err(|error| row.place.locate(error))?;
        let (tokens, line, spelling) = (row.cells.clone(), row.place.line, row.spelling);
        Ok(Board { tokens, side, line, is_starred: false, doubt: None, spelling, drawn: Ok(None) })
    }

    pub fn read(&self, hints: &Hints) -> Result<Draft, ReadError> {
        let drawn = if hints.shape.is_some() { None } else { self.drawn.clone()? };
        let mut draft =
            cells::read(&self.tokens, self.side, self.spelling, &hints.or_shape(drawn))?;
        self.doubt.iter().for_each(|doubt| draft.warn(doubt));
        Ok(draft)
    }
}

/// The boxes that the lines of the grid draw, if they draw any.
fn drawn_shape(strips: &[Strip]) -> Result<Option<Shape>, ReadError> {
    let side = strips.len();
    let inner = || strips.iter().enumerate().skip(1);
    let style = |strip: &Strip| strip.ruling.map(|line| line.style).filter(|style| style.1 != ' ');
    let mut rulings: Vec<_> = inner().filter_map(|(at, strip)| Some((at, style(strip)?))).collect();
    if let [(1, _)] = rulings[..] {
        // Markdown draws a line under the first row of any table.
        rulings.clear();
    }
    let gaps: Vec<_> = inner().filter(|(_, strip)| strip.has_gap).map(|(at, _)| (at, ())).collect();
    let bars = |strip: &Strip| Vec::from_iter(strip.dividers.iter().map(|bar| (bar.at, bar.style)));
    let height = pitch(&rulings, side).or(pitch(&gaps, side));
    let width = strips.iter().find_map(|strip| pitch(&bars(strip), side));

    let usual = Shape::with_side(side).ok();
    let shape = match (height, width) {
        (Some(height), Some(width)) if height * width == side => Shape::new(height, width).ok(),
        (Some(height), Some(width)) if !rulings.is_empty() => {
            let cause = format!(
                "the lines draw {height}x{width} boxes, which a {side}x{side} board cannot have"
            );
            return Err(strips[0].place.error(cause).with_fault(ReadFault::LinesMisfit));
        }
        // Lines in one direction can turn the usual boxes, and are otherwise only spacing.
        _ => height.or(width.map(|width| side / width)).and_then(|height| {
            let turned = usual.filter(|usual| usual.box_columns() == height)?;
            Shape::new(height, turned.box_rows()).ok()
        }),
    };

    let Some(boxes) = shape.or(usual) else { return Ok(None) };
    let is_misplaced = |lines: Vec<usize>, pitch: usize| {
        lines.len() + 1 < side && lines.iter().any(|at| at % pitch != 0)
    };
    let has_stray_bar = |strip: &&Strip| {
        let bars = strip.dividers.iter().filter(|bar| bar.style.0 != ' ');
        is_misplaced(bars.map(|bar| bar.at).collect(), boxes.box_columns())
    };
    let has_stray_ruling =
        is_misplaced(rulings.iter().map(|&(at, _)| at).collect(), boxes.box_rows());
    match strips.iter().find(has_stray_bar).or(has_stray_ruling.then(|| &strips[0])) {
        None => Ok(shape),
        Some(strip) => {
            let cause = format!("the lines of this grid do not fit {boxes} boxes");
            Err(strip.place.error(cause).with_fault(ReadFault::LinesMisfit))
        }
    }
}

/// The distance at which lines of one style part the whole side into boxes.
fn pitch<Style: PartialEq>(lines: &[(usize, Style)], side: usize) -> Option<usize> {
    lines.iter().find_map(|(first, style)| {
        let places = lines.iter().filter(|(_, other)| other == style).map(|&(at, _)| at);
        let is_regular =
            *first > 1 && side.is_multiple_of(*first) && places.eq((*first..side).step_by(*first));
        is_regular.then_some(*first)
    })
}
