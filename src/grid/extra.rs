//! Extra cells, which rules add beside the board, and their names.

use std::fmt;

use super::{Cell, parse_index};

const LETTERS: u16 = 26;
const LONGEST_NAME: usize = 3;
/// Set in a layer whose cells are numbered, and have no rows.
const IS_LIST: u16 = 1 << 15;

/// The board, or a named set of extra cells: a list such as `a1` to `a9`, or a sheet such as `s.r1c1` to `s.r9c9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Layer(u16);

impl Layer {
    pub const BOARD: Layer = Layer(0);
    /// The sheet `cc`, on which a chaos construction numbers the region of each cell.
    pub const REGIONS: Layer = Layer(3 * LETTERS + 3);
    /// The most rows or columns of a sheet, and the most cells of a list.
    pub const LONGEST: usize = u8::MAX as usize;

    /// A name has one to three letters. They count from 1, as the columns of a spreadsheet do.
    pub fn named(name: &str, is_list: bool) -> Option<Layer> {
        let is_name = (1..=LONGEST_NAME).contains(&name.len())
            && name.bytes().all(|letter| letter.is_ascii_alphabetic());
        let with_letter = |number, letter: u8| {
            number * LETTERS + u16::from(letter.to_ascii_lowercase() - b'a') + 1
        };
        is_name
            .then(|| Layer(name.bytes().fold(0, with_letter) | if is_list { IS_LIST } else { 0 }))
    }

    pub fn name(self) -> String {
        let (mut name, mut rest) = (String::new(), self.0 & !IS_LIST);
        while rest > 0 {
            name.insert(0, char::from(b'a' + ((rest - 1) % LETTERS) as u8));
            rest = (rest - 1) / LETTERS;
        }
        name
    }

    pub fn is_list(self) -> bool {
        self.0 & IS_LIST != 0
    }

    /// The cell in this row and column, both from 0. A list has only row 0.
    pub fn cell(self, row: usize, column: usize) -> Option<Cell> {
        let fits = row.max(column) < Layer::LONGEST && (row == 0 || !self.is_list());
        fits.then_some(Cell { layer: self, row: row as u8, column: column as u8 })
    }
}

impl Cell {
    /// Whether it is an [extra cell](crate::rules::RuleSet::extra_cells), and so not on the board.
    #[inline]
    pub fn is_extra(self) -> bool {
        self.layer != Layer::BOARD
    }

    pub(crate) fn layer(self) -> Layer {
        self.layer
    }

    /// The cell at this place in another layer.
    pub(crate) fn on(self, layer: Layer) -> Cell {
        Cell { layer, ..self }
    }

    /// Reads an extra cell as it prints.
    pub(crate) fn parse_extra(name: &str) -> Option<Cell> {
        let index = |number| parse_index(number, Layer::LONGEST);
        if let Some((sheet, place)) = name.split_once('.') {
            let (row, column) = place.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            return Layer::named(sheet, false)?.cell(index(row)?, index(column)?);
        }
        let (list, number) = name.split_at(name.find(|symbol: char| symbol.is_ascii_digit())?);
        Layer::named(list, true)?.cell(0, index(number)?)
    }

    pub(super) fn write_extra(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layer.is_list() {
            true => write!(f, "{}{}", self.layer.name(), self.column() + 1),
            false => write!(f, "{}.{}", self.layer.name(), self.on(Layer::BOARD)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_and_written_back() {
        for name in ["a1", "z255", "zzz7", "az3", "s.r2c3", "cc.r9c9"] {
            assert_eq!(Cell::parse_extra(name).unwrap().to_string(), name);
        }
        assert_eq!(Layer::REGIONS.name(), "cc");
        for name in ["a", "a0", "a256", "abcd1", "1", "r1c2", "s.r1", "é1"] {
            assert_eq!(Cell::parse_extra(name), None, "{name}");
        }
    }
}
