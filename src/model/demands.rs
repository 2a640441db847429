//! What a model says of each cell, and of each digit in each unit.

use crate::key::{Key, Settings};
use crate::problem::{Constraint, Problem, Source};
use crate::rules;

const CHOICES: &[&str] = &["both", "at-least-one", "at-most-one", "neither"];
const CELLS: Key = Key::choice("cells", "how many digits a cell has", CHOICES);
const ROWS: Key = Key::choice("rows", "how often a row has each digit", CHOICES);
const COLUMNS: Key = Key::choice("columns", "the same for a column", CHOICES);
const BOXES: Key = Key::choice("boxes", "the same for a box", CHOICES);
const OMIT: Key = Key::list(
    "omit",
    "single units to leave out, such as \"box 5\"",
    "row, column or box and a number from 1, such as \"box 5\"",
    |text| parse_unit(text).is_some(),
);

/// The key at fault, and why it does not go with the others.
pub(crate) type Mismatch = (&'static str, &'static str);

fn parse_unit(text: &str) -> Option<(String, usize)> {
    let (rule, number) = text.split_at(text.find(|symbol: char| symbol.is_ascii_digit())?);
    let number = number
        .parse()
        .ok()
        .filter(|&number| number > 0 && rules::CLASSIC.contains(&rule.trim()))?;
    Some((rule.trim().into(), number))
}

/// How many choices of a group are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Demand {
    /// Exactly one.
    #[default]
    Both,
    /// One or more.
    AtLeastOne,
    /// One or none.
    AtMostOne,
    /// Any number.
    Neither,
}

impl Demand {
    pub(crate) fn has_at_least_one(self) -> bool {
        matches!(self, Demand::Both | Demand::AtLeastOne)
    }

    pub(crate) fn has_at_most_one(self) -> bool {
        matches!(self, Demand::Both | Demand::AtMostOne)
    }
}

/// The demands of a model. Anything less than the default may allow grids that are no solutions.
///
/// The units of an added rule always hold each digit at most once. Full ones also hold it at least
/// once if the rows do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Demands {
    /// Of the digits in a cell.
    pub cells: Demand,
    /// Of the places for a digit in a row.
    pub rows: Demand,
    /// The same for a column.
    pub columns: Demand,
    /// The same for a box.
    pub boxes: Demand,
    /// Single units of which nothing is demanded: a rule's name, and the unit's number from 1.
    pub omitted: Vec<(String, usize)>,
}

impl Demands {
    pub(crate) const KEYS: &[Key] = &[CELLS, ROWS, COLUMNS, BOXES, OMIT];

    pub(super) fn of(settings: &Settings) -> Demands {
        let meanings = [Demand::Both, Demand::AtLeastOne, Demand::AtMostOne, Demand::Neither];
        let [cells, rows, columns, boxes] =
            [CELLS, ROWS, COLUMNS, BOXES].map(|key| settings.choice(key, &meanings));
        Demands { cells, rows, columns, boxes, omitted: settings.list(OMIT, parse_unit) }
    }

    /// What a model cannot say that has no "at least one" without "at most one".
    pub(super) fn mismatch_in_units(&self) -> Option<Mismatch> {
        let units = [(ROWS, self.rows), (COLUMNS, self.columns), (BOXES, self.boxes)];
        let (key, _) = units.into_iter().find(|&(_, demand)| demand == Demand::AtLeastOne)?;
        Some((key.name, "this model cannot say \"at least one\" by itself"))
    }

    /// What a model cannot say in which a cell is one variable.
    pub(super) fn mismatch_with_whole_cells(&self) -> Option<Mismatch> {
        let in_cells = (CELLS.name, "a cell is one variable here, so it has exactly one digit");
        (self.cells != Demand::Both).then_some(in_cells).or(self.mismatch_in_units())
    }
    /// Half a demand on a cell makes a whole one only by counting the digits of a full row. So on a
    /// board without such rows, both halves are made.
    pub(crate) fn of_cell(&self, problem: &Problem) -> Demand {
        let has_full_rows = problem.shape().digit_count() == problem.shape().columns()
            && problem.constraints().iter().any(|constraint| constraint.source == Source::Rows);
        if has_full_rows || self.cells == Demand::Neither { self.cells } else { Demand::Both }
    }

    /// `is_full` says that the unit has a cell for every digit.
    pub(crate) fn of_unit(&self, constraint: &Constraint, is_full: bool) -> Demand {
        match constraint.source {
            _ if !is_full => Demand::AtMostOne,
            Source::Rows => self.rows,
            Source::Columns => self.columns,
            Source::Boxes => self.boxes,
            Source::BuiltIn | Source::Own if self.rows.has_at_least_one() => Demand::Both,
            Source::BuiltIn | Source::Own => Demand::AtMostOne,
        }
    }

    pub(crate) fn leaves_out(&self, constraint: &Constraint) -> bool {
        let names = |(rule, number): &(String, usize)| {
            *rule == constraint.rule && *number == constraint.number
        };
        self.of_unit(constraint, true) == Demand::Neither || self.omitted.iter().any(names)
    }
}
