//! What the readers of setters' formats share: collecting rules, and finding a puzzle in a link.

use std::collections::HashSet;
use std::sync::Arc;

use super::cells::{Draft, Hints};
use super::text::Place;
use crate::formats::{ReadError, ReadFault, quoted};
use crate::grid::{Cell, DigitSet, Shape};
use crate::rules::{
    self, BuiltIn, Kind, Rule, RuleError, arrow, jigsaw, no_boxes, region, region_sum,
};

/// These keep the work of lowering one puzzle within seconds.
const MOST_RULES: usize = 5000;
const MOST_NAMED_CELLS: usize = 50_000;
/// More would bury the answer.
const MOST_WARNINGS: usize = 3;

/// The rules of one puzzle so far.
pub(super) struct RuleList {
    pub shape: Shape,
    /// What a fault is reported at.
    pub place: Place,
    pub rules: Vec<Arc<dyn Rule>>,
    pub pencil_marks: Vec<(Cell, DigitSet)>,
    named_cells: usize,
    /// What stands in place of the boxes, if anything does.
    regions: Option<Vec<Vec<Cell>>>,
    warnings: Vec<String>,
}

impl RuleList {
    pub fn new(shape: Shape, place: Place) -> RuleList {
        RuleList {
            shape,
            place,
            rules: Vec::new(),
            pencil_marks: Vec::new(),
            named_cells: 0,
            regions: None,
            warnings: Vec::new(),
        }
    }

    /// The draft with these rules, pencil marks and warnings.
    pub fn into_draft(self, mut draft: Draft) -> Draft {
        draft.pencil_marks.extend(self.pencil_marks);
        let warning = (!self.warnings.is_empty()).then(|| self.warnings.join("; "));
        Draft { rules: self.rules, warning, ..draft }
    }

    pub fn error(&self, cause: impl Into<String>) -> ReadError {
        self.place.error(cause)
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn add_text(&mut self, text: &str) -> Result<(), ReadError> {
        self.push(rules::parse(text, self.shape))
    }

    pub fn add(
        &mut self,
        kind: &'static Kind,
        number: Option<i64>,
        cells: Vec<Cell>,
    ) -> Result<(), ReadError> {
        self.push(rules::checked(BuiltIn::on_cells(kind, number, cells), self.shape))
    }

    pub fn add_whole_board(&mut self, kind: &'static Kind) -> Result<(), ReadError> {
        self.add(kind, None, Vec::new())
    }

    pub fn add_groups(
        &mut self,
        kind: &'static Kind,
        groups: Vec<Vec<Cell>>,
    ) -> Result<(), ReadError> {
        self.push(rules::checked(BuiltIn::on_groups(kind, groups), self.shape))
    }

    /// A line of one cell demands nothing.
    pub fn add_line(
        &mut self,
        kind: &'static Kind,
        number: Option<i64>,
        cells: Vec<Cell>,
    ) -> Result<(), ReadError> {
        if cells.len() < 2 { Ok(()) } else { self.add(kind, number, cells) }
    }

    pub fn add_arrow(&mut self, pill: Vec<Cell>, cells: Vec<Cell>) -> Result<(), ReadError> {
        if pill.len() > *arrow::ARROW.takes.cells.end()
            || (pill.len() > 1 && !self.shape.has_single_figures())
        {
            let cause =
                format!("an arrow's pill of {} cells is not supported on this board", pill.len());
            return Err(self.error(cause).unsupported());
        }
        self.add_groups(&arrow::ARROW, vec![pill, cells])
    }

    /// Adds a region-sum line whose ends never join. Ours is a loop if it ends on its first cell, so
    /// such a line becomes one for each two pieces that follow each other.
    pub fn add_open_region_sum(&mut self, cells: Vec<Cell>) -> Result<(), ReadError> {
        if self.regions().is_some_and(<[_]>::is_empty) {
            self.warn("a region-sum line demands nothing on a board without regions");
            return Ok(());
        }
        if self.has(&no_boxes::NO_BOXES) {
            return Err(self
                .error("a region-sum line is not supported unless the regions fill the board")
                .unsupported());
        }
        if cells.first() != cells.last() {
            return self.add(&region_sum::REGION_SUM, None, cells);
        }
        let region = |cell: &Cell| match &self.regions {
            Some(regions) => regions.iter().position(|region| region.contains(cell)),
            None => Some(self.shape.box_of(*cell)),
        };
        let pieces: Vec<&[Cell]> =
            cells.chunk_by(|one, next| region(one) == region(next)).collect();
        pieces
            .windows(2)
            .try_for_each(|pair| self.add(&region_sum::REGION_SUM, None, pair.concat()))
    }

    /// The regions that stand in place of the boxes, if any do.
    pub fn regions(&self) -> Option<&[Vec<Cell>]> {
        self.regions.as_deref()
    }

    pub fn wrong_region(&self, cells: &[Cell]) -> ReadError {
        self.error(format!(
            "the region of {} has {} cells, expected {}",
            cells[0],
            cells.len(),
            self.shape.box_size()
        ))
    }

    /// Adds regions in place of the boxes: as a jigsaw if they fill the board evenly.
    pub fn replace_boxes(&mut self, regions: Vec<Vec<Cell>>) -> Result<(), ReadError> {
        let (count, size) = (self.shape.box_count(), self.shape.box_size());
        self.regions = Some(regions.clone());
        let is_even = regions.len() == count && regions.iter().all(|cells| cells.len() == size);
        if is_even && without_repeats(regions.concat()).len() == self.shape.cell_count() {
            return self.add_groups(&jigsaw::JIGSAW, regions);
        }
        self.add_whole_board(&no_boxes::NO_BOXES)?;
        regions.into_iter().try_for_each(|cells| self.add(&region::REGION, None, cells))
    }

    pub fn has(&self, kind: &Kind) -> bool {
        self.rules.iter().any(|rule| rule.name() == kind.name)
    }

    fn push(&mut self, rule: Result<Arc<dyn Rule>, RuleError>) -> Result<(), ReadError> {
        let rule = rule.map_err(|error| match error {
            RuleError::Unknown(_) => {
                self.place.error(error.to_string()).with_fault(ReadFault::UnknownRule).unsupported()
            }
            RuleError::Own(_) => self.place.error(error.to_string()).unsupported(),
            _ => self.place.error(error.to_string()),
        })?;
        self.named_cells +=
            BuiltIn::of(&*rule).map_or(0, |built_in| built_in.groups().iter().map(Vec::len).sum());
        if self.rules.len() == MOST_RULES || self.named_cells > MOST_NAMED_CELLS {
            let cause = format!(
                "a puzzle may have {MOST_RULES} rules that name {MOST_NAMED_CELLS} cells, and no more"
            );
            return Err(self.place.error(cause));
        }
        if rule.name() == jigsaw::JIGSAW.name && self.has(&jigsaw::JIGSAW) {
            return Err(self.place.error("found a second jigsaw; add further regions with region"));
        }
        self.rules.push(rule);
        Ok(())
    }
}

/// The shape that was asked for, or else the usual one, or for a prime side that of a Latin square.
pub(super) fn shape_of_side(side: usize, place: Place, hints: &Hints) -> Result<Shape, ReadError> {
    let usual = Shape::with_side(side)
        .or_else(|_| Shape::new(1, side))
        .map_err(|error| place.error(error.to_string()).unsupported())?;
    hints
        .shape
        .map_or(Ok(usual), |_| hints.shape_with_side(side))
        .map_err(|error| place.locate(error))
}

/// Each cell where it first stands.
pub(super) fn without_repeats(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = HashSet::new();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

/// The link or ID that a text starts with, and a warning if more than a comment follows.
pub(super) fn first_word(text: &str) -> (&str, Option<String>) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let unread =
        rest.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    (word, unread.map(|line| format!("the text {} after the puzzle is not read", quoted(line))))
}

/// What follows one of these marks in a link, up to its next parameter and without escapes.
pub(super) fn after_mark(link: &str, marks: &[&str]) -> Option<String> {
    let rest = marks.iter().find_map(|mark| link.split_once(mark))?.1;
    let escaped = rest.split(['&', '?', '#']).next().unwrap_or("");
    Some(percent_encoding::percent_decode_str(escaped).decode_utf8_lossy().into())
}
