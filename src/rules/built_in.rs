//! What every built-in rule beside rows, columns and boxes is made of.

use std::any::Any;

use std::sync::Arc;

use super::arguments::{Arguments, Takes};
use super::{Rule, Sketch};
use crate::grid::{Cell, Grid, Shape};
use crate::problem::Lowering;

pub(super) type Verdict = Result<(), Vec<Cell>>;

/// One kind of rule. Each has a file, and a line in [`KINDS`](super::KINDS).
#[derive(Debug)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub summary: &'static str,
    /// What follows the name, by example.
    pub example: &'static str,
    pub takes: Takes,
    pub replaces_boxes: bool,
    /// Refuses what the syntax allows but the rule does not.
    pub validate: fn(&BuiltIn, Shape) -> Result<(), String>,
    /// What it must know of the puzzle's other rules. All rules of one kind share it.
    pub context: fn(&BuiltIn, &[&BuiltIn]) -> Vec<Cell>,
    pub check: fn(&BuiltIn, &Grid) -> Verdict,
    pub lower: fn(&BuiltIn, &mut Lowering),
    pub draw: fn(&BuiltIn, &mut Sketch),
}

impl Kind {
    /// A whole-board rule that demands and shows nothing: what the others leave unsaid.
    pub(super) const PLAIN: Kind = Kind {
        name: "",
        summary: "",
        example: "",
        takes: Takes::NOTHING,
        replaces_boxes: false,
        validate: |_, _| Ok(()),
        context: |_, _| Vec::new(),
        check: |_, _| Ok(()),
        lower: |_, _| {},
        draw: |_, _| {},
    };

    /// Whether its name alone is a rule.
    pub(super) fn is_whole_board(&self) -> bool {
        self.takes.allows(&Arguments::default())
    }
}

/// A rule of some kind, with its own arguments.
#[derive(Clone, Debug)]
pub(crate) struct BuiltIn {
    pub kind: &'static Kind,
    pub arguments: Arguments,
    pub context: Arc<[Cell]>,
}

impl BuiltIn {
    pub fn new(kind: &'static Kind, arguments: Arguments) -> BuiltIn {
        BuiltIn { kind, arguments, context: Arc::default() }
    }

    /// The rule that has one group of cells, or none if there are no cells.
    pub fn on_cells(kind: &'static Kind, number: Option<i64>, cells: Vec<Cell>) -> BuiltIn {
        let groups = if cells.is_empty() { Vec::new() } else { vec![cells] };
        BuiltIn::new(kind, Arguments { number, groups, ..Arguments::default() })
    }

    pub fn on_groups(kind: &'static Kind, groups: Vec<Vec<Cell>>) -> BuiltIn {
        BuiltIn::new(kind, Arguments { groups, ..Arguments::default() })
    }

    pub fn number(&self) -> Option<i64> {
        self.arguments.number
    }

    /// Those of the first group.
    pub fn cells(&self) -> &[Cell] {
        self.groups().first().map_or(&[], Vec::as_slice)
    }

    pub fn groups(&self) -> &[Vec<Cell>] {
        &self.arguments.groups
    }

    /// The rule, if it is one of these.
    pub fn of(rule: &dyn Rule) -> Option<&BuiltIn> {
        (rule as &dyn Any).downcast_ref()
    }

    pub fn is(&self, kind: &Kind) -> bool {
        self.kind.name == kind.name
    }

    /// Whether it is one of many that a puzzle may have, each on its own cells.
    pub fn is_local(&self) -> bool {
        !self.arguments.is_empty() && !self.kind.replaces_boxes
    }

    /// Each cell with the next.
    pub(super) fn steps(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().windows(2).map(|step| [step[0], step[1]])
    }

    /// Refuses a cell that is named twice, and more cells than there are digits.
    pub(super) fn must_differ(&self, shape: Shape) -> Result<(), String> {
        let (cells, digits) = (self.cells(), shape.digit_count());
        if cells.len() > digits {
            return Err(format!(
                "its {} cells must differ, but there are {digits} digits",
                cells.len()
            ));
        }
        let twice = (0..cells.len()).find(|&place| cells[..place].contains(&cells[place]));
        twice.map_or(Ok(()), |place| Err(format!("it names {} twice", cells[place])))
    }

    /// Refuses two cells that share no edge.
    pub(super) fn must_touch(&self, _: Shape) -> Result<(), String> {
        match self.cells()[0].touches(self.cells()[1]) {
            true => Ok(()),
            false => Err(format!("{} and {} share no edge", self.cells()[0], self.cells()[1])),
        }
    }

    /// Refuses a sum that its cells cannot have.
    pub(super) fn must_sum_within(&self, least: i64, most: i64) -> Result<(), String> {
        match self.number().filter(|sum| !(least..=most).contains(sum)) {
            Some(sum) => Err(format!(
                "its sum is {sum}, but its cells can only sum to between {least} and {most}"
            )),
            None => Ok(()),
        }
    }
}

impl Rule for BuiltIn {
    fn name(&self) -> &'static str {
        self.kind.name
    }

    fn summary(&self) -> &'static str {
        self.kind.summary
    }

    fn check(&self, grid: &Grid) -> Verdict {
        (self.kind.check)(self, grid)
    }

    fn lower(&self, lowering: &mut Lowering) {
        (self.kind.lower)(self, lowering)
    }
}

pub(super) fn value(grid: &Grid, cell: Cell) -> Option<i64> {
    grid.get(cell).map(|digit| grid.shape().value(digit))
}

/// The sum of these cells, unless one is blank.
pub(super) fn total(grid: &Grid, cells: &[Cell]) -> Option<i64> {
    cells.iter().map(|&cell| value(grid, cell)).sum()
}

/// Fails with the first of these pairs that is filled and does not hold.
pub(super) fn check_pairs(
    grid: &Grid,
    pairs: impl IntoIterator<Item = [Cell; 2]>,
    holds: impl Fn(i64, i64) -> bool,
) -> Verdict {
    let is_broken = |&[one, other]: &[Cell; 2]| {
        value(grid, one).zip(value(grid, other)).is_some_and(|(a, b)| !holds(a, b))
    };
    pairs.into_iter().find(is_broken).map_or(Ok(()), |pair| Err(pair.into()))
}

/// Every two cells that share an edge, once.
pub(super) fn edges(shape: Shape) -> impl Iterator<Item = [Cell; 2]> {
    shape.cells().flat_map(move |cell| {
        shape.neighbours(cell).filter(move |&other| other > cell).map(move |other| [cell, other])
    })
}

/// The edges that are not among these, which are given as one cell after the other.
pub(super) fn edges_without(shape: Shape, marked: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    let marked: std::collections::HashSet<[Cell; 2]> =
        marked.chunks(2).map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect();
    edges(shape).filter(move |edge| !marked.contains(edge))
}
