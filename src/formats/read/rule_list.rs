//! What the readers of setters' formats share: collecting rules, and finding a puzzle in a link.

use std::collections::HashSet;
use std::sync::Arc;

use super::cells::{Draft, Hints};
use super::text::Place;
use crate::formats::{ReadError, ReadFault, quoted};
use crate::grid::{Cell, DigitSet, Shape};
use crate::rules::groups::one_of::ONE_OF;
use crate::rules::{
    self, BuiltIn, Kind, MOST_NAMED_CELLS, MOST_STEPS, Rule, RuleError, arrow, jigsaw, no_boxes,
    region, region_sum,
};

/// With the limits on named cells and on steps, this keeps the work of lowering one puzzle within seconds.
const MOST_RULES: usize = 5000;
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
    steps: usize,
    /// The rules of each part that is being read, the innermost last, and whether it is only an alternative.
    parts: Vec<(Vec<BuiltIn>, bool)>,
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
            steps: 0,
            parts: Vec::new(),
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

    /// Warns that these parts of the puzzle, if there are any, may carry rules.
    pub fn warn_of_unseen(&mut self, unseen: &[&str]) {
        if !unseen.is_empty() {
            let unseen = crate::words::listed(unseen, "and");
            self.warn(format!(
                "only the puzzle's built-in rules are read; its {unseen} may hold others"
            ));
        }
    }

    /// The rules that follow are held, to become part of another.
    pub fn begin_part(&mut self, is_alternative: bool) {
        self.parts.push((Vec::new(), is_alternative));
    }

    pub fn end_part(&mut self) -> Vec<BuiltIn> {
        self.parts.pop().unwrap_or_default().0
    }

    pub fn is_in_part(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Adds a rule that no grid obeys.
    pub fn add_impossible(&mut self) -> Result<(), ReadError> {
        self.add_rule(impossible(self.shape.cell(0)))
    }

    pub fn add_text(&mut self, text: &str) -> Result<(), ReadError> {
        self.add_rule(rules::read(text, self.shape, 0).map_err(|error| self.refusal(error))?)
    }

    pub fn add(
        &mut self,
        kind: &'static Kind,
        number: Option<i64>,
        cells: Vec<Cell>,
    ) -> Result<(), ReadError> {
        self.add_rule(BuiltIn::on_cells(kind, number, cells))
    }

    pub fn add_whole_board(&mut self, kind: &'static Kind) -> Result<(), ReadError> {
        self.add(kind, None, Vec::new())
    }

    pub fn add_groups(
        &mut self,
        kind: &'static Kind,
        groups: Vec<Vec<Cell>>,
    ) -> Result<(), ReadError> {
        self.add_rule(BuiltIn::on_groups(kind, groups))
    }

    /// A line that is too short to be one demands nothing.
    pub fn add_line(
        &mut self,
        kind: &'static Kind,
        number: Option<i64>,
        cells: Vec<Cell>,
    ) -> Result<(), ReadError> {
        if cells.len() < (*kind.takes.cells.start()).max(2) {
            Ok(())
        } else {
            self.add(kind, number, cells)
        }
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

    pub fn add_rule(&mut self, mut rule: BuiltIn) -> Result<(), ReadError> {
        let is_alternative = self.parts.iter().any(|&(_, is_alternative)| is_alternative);
        if let Some((held, _)) = self.parts.last_mut() {
            // A sum out of reach, say, is no fault in an alternative. That one just never holds.
            let is_plain =
                rule.arguments.parts.is_empty() && rule.kind.takes.check(&rule.arguments).is_ok();
            if is_alternative && is_plain && (rule.kind.validate)(&rule, self.shape).is_err() {
                rule = impossible(rule.cells().first().copied().unwrap_or(self.shape.cell(0)));
            }
            held.push(rule);
            return Ok(());
        }
        self.steps += rules::checked(&rule, self.shape).map_err(|error| self.refusal(error))?;
        self.named_cells += rule.named_cell_count();
        let cause = match rule.kind.name {
            _ if self.rules.len() == MOST_RULES || self.named_cells > MOST_NAMED_CELLS => {
                format!(
                    "a puzzle may have {MOST_RULES} rules that name {MOST_NAMED_CELLS} cells, and no more"
                )
            }
            name if self.steps > MOST_STEPS => {
                format!(
                    "with this {name}, spelling the rules out passes the limit of {MOST_STEPS} steps"
                )
            }
            _ if rule.is(&jigsaw::JIGSAW) && self.has(&jigsaw::JIGSAW) => {
                "found a second jigsaw; add further regions with region".into()
            }
            _ => {
                self.rules.push(Arc::new(rule));
                return Ok(());
            }
        };
        Err(self.place.error(cause))
    }

    fn refusal(&self, error: RuleError) -> ReadError {
        let refusal = self.place.error(error.to_string());
        match error {
            RuleError::Unknown(_) => refusal.with_fault(ReadFault::UnknownRule).unsupported(),
            RuleError::Own(_) => refusal.unsupported(),
            _ => refusal,
        }
    }
}

fn impossible(cell: Cell) -> BuiltIn {
    BuiltIn::on_cells(&ONE_OF, None, vec![cell]).with_digits(Vec::new())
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
