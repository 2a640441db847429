//! A puzzle's constraints so far, and the names of its cells.

use std::collections::{HashMap, HashSet};

use super::syntax::coordinates;
use crate::formats::read::rule_list::RuleList;
use crate::formats::{ReadError, quoted};
use crate::grid::Cell;
use crate::rules::Kind;

pub(super) type Added = Result<(), ReadError>;

pub(super) struct Reader {
    pub list: RuleList,
    /// The constraint that is being read.
    pub name: String,
    /// The extra cells, by their names there.
    pub extras: HashMap<String, Cell>,
    /// The cells of each group of those, by its prefix.
    pub groups: HashMap<String, Vec<Cell>>,
    /// Both are empty if the board has none.
    pub boxes: Vec<Vec<Cell>>,
    pub pieces: Vec<Vec<Cell>>,
    /// What `RegionSize` says.
    pub region_size: Option<usize>,
    pub has_chaos: bool,
    /// Whether lines that have a rank may tie.
    pub shares_ranks: bool,
    /// The places of this constraint's clues that a later one takes.
    pub superseded: HashSet<String>,
}

impl Reader {
    /// An error that names the constraint, what was expected of an argument, and that argument.
    pub fn expected(&self, what: &str, found: &str) -> ReadError {
        self.list.error(format!(
            "cannot read this {}: expected {what}, but found {}",
            self.name,
            quoted(found)
        ))
    }

    pub fn cell(&self, name: &str) -> Result<Cell, ReadError> {
        let shape = self.list.shape;
        let on_board = coordinates(name)
            .map(|(row, column)| Cell::new(row, column))
            .filter(|&cell| shape.contains(cell));
        let cell = on_board.or_else(|| self.extras.get(name).copied());
        cell.ok_or_else(|| self.expected(&format!("a cell of the {} board", shape.size()), name))
    }

    pub fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, ReadError> {
        if names.is_empty() {
            return Err(self.list.error(format!("expected the cells of this {}", self.name)));
        }
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The cells between each two `-`. There may be none.
    pub fn segments(&self, names: &[&str]) -> Result<Vec<Vec<Cell>>, ReadError> {
        let segment = |names: &[&str]| names.iter().map(|name| self.cell(name)).collect();
        names.split(|&name| name == "-").map(segment).collect()
    }

    pub fn number(&self, text: &str) -> Result<i64, ReadError> {
        text.parse::<i32>().map(i64::from).map_err(|_| self.expected("a whole number", text))
    }

    pub fn numbers<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<i64>, ReadError> {
        texts.into_iter().map(|text| self.number(text)).collect()
    }

    /// The values of some digits of the board.
    pub fn digits<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<i64>, ReadError> {
        let value =
            |text: &str| text.parse().ok().filter(|value| self.list.shape.values().contains(value));
        texts
            .into_iter()
            .map(|text| value(text).ok_or_else(|| self.expected("a digit of the board", text)))
            .collect()
    }

    /// The first argument, and the others.
    pub fn first<'a>(
        &self,
        arguments: &'a [&'a str],
    ) -> Result<(&'a str, &'a [&'a str]), ReadError> {
        let missing = || self.list.error(format!("expected the arguments of this {}", self.name));
        arguments.split_first().map(|(&first, rest)| (first, rest)).ok_or_else(missing)
    }

    /// Adds a line, which demands nothing if it is too short to be one.
    pub fn add_line(&mut self, kind: &'static Kind, number: Option<i64>, names: &[&str]) -> Added {
        let cells = self.cells(names)?;
        if cells.len() < *kind.takes.cells.start() {
            Ok(())
        } else {
            self.list.add(kind, number, cells)
        }
    }

    /// Whether the clue at this place counts. Of several, only the last does.
    pub fn counts(&mut self, place: &str, clues: &str) -> bool {
        let is_superseded = self.superseded.contains(&place.to_ascii_uppercase());
        if is_superseded {
            self.list.warn(format!("of the {clues}, only the last counts"));
        }
        !is_superseded
    }
}

/// The number before the cells, if there is one.
pub(super) fn split_number<'a>(arguments: &'a [&'a str]) -> (Option<i64>, &'a [&'a str]) {
    let number = arguments.first().and_then(|first| first.parse().ok());
    (number, &arguments[usize::from(number.is_some())..])
}
