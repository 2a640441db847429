//! What a built-in rule is told: a number, a position, groups of cells, lists of digits and a table.
//!
//! As text they stand in that order, and each kind of rule takes some of them:
//!
//! ```text
//! 15  left3  r1c1 r1c2 / r2c1 / r3c1  [1 2] [7]  (1 2) (2 4)
//! ```

use std::fmt;
use std::ops::RangeInclusive;

use crate::grid::{Cell, Shape, parse_index};

/// No sum on any board comes near this.
const LARGEST_NUMBER: i64 = 1_000_000;

/// As many as there may be.
pub(super) const MANY: usize = usize::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Arguments {
    pub number: Option<i64>,
    pub position: Option<Outside>,
    pub groups: Vec<Vec<Cell>>,
    /// By their values, which may repeat.
    pub digit_lists: Vec<Vec<i64>>,
    /// Rows of numbers, all of one length.
    pub table: Vec<Vec<i64>>,
}

/// The arguments that a kind of rule takes.
#[derive(Debug)]
pub(crate) struct Takes {
    pub number: Number,
    pub position: bool,
    /// How many cells the first group has.
    pub cells: RangeInclusive<usize>,
    /// How many groups follow it, none of them empty.
    pub more_groups: RangeInclusive<usize>,
    pub digit_lists: RangeInclusive<usize>,
    /// The numbers in a row of its table; 0 if it has none.
    pub table_width: usize,
}

/// Whether a number stands first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Never,
    Optional,
    Always,
}

/// A place beside the board, from which a clue looks along a row or a column: `left3`, `top1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outside {
    pub edge: Edge,
    /// That row or column, from 0.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Takes {
    /// What a whole-board rule takes.
    pub const NOTHING: Takes = Takes::cells(0..=0);

    /// One group of so many cells.
    pub const fn cells(count: RangeInclusive<usize>) -> Takes {
        Takes {
            number: Number::Never,
            position: false,
            cells: count,
            more_groups: 0..=0,
            digit_lists: 0..=0,
            table_width: 0,
        }
    }

    pub(super) fn allows(&self, arguments: &Arguments) -> bool {
        let has_number = match arguments.number {
            Some(number) => self.number != Number::Never && (0..=LARGEST_NUMBER).contains(&number),
            None => self.number != Number::Always,
        };
        let more_groups = arguments.groups.get(1..).unwrap_or_default();
        has_number
            && self.position == arguments.position.is_some()
            && self.cells.contains(&arguments.groups.first().map_or(0, Vec::len))
            && self.more_groups.contains(&more_groups.len())
            && !more_groups.iter().any(Vec::is_empty)
            && self.digit_lists.contains(&arguments.digit_lists.len())
            && (self.table_width == 0) == arguments.table.is_empty()
            && arguments.table.iter().all(|row| row.len() == self.table_width)
    }
}

impl Arguments {
    pub fn is_empty(&self) -> bool {
        *self == Arguments::default()
    }

    /// Reads the words after a rule's name, or says what was expected of one.
    pub(super) fn read(
        mut words: &[&str],
        takes: &Takes,
        shape: Shape,
    ) -> Result<Arguments, String> {
        let number = words.first().and_then(|word| word.parse().ok());
        let mut arguments = Arguments { number, ..Arguments::default() };
        words = &words[usize::from(number.is_some())..];
        if takes.position
            && let Some(word) = words.split_off_first()
        {
            let expected =
                || unexpected("a position on the board's edge, such as left1 or top2", word);
            arguments.position = Some(Outside::parse(word, shape).ok_or_else(expected)?);
        }

        let has_lists = *takes.digit_lists.end() > 0 || takes.table_width > 0;
        let lists = words.iter().position(|word| has_lists && word.starts_with(['[', '(']));
        let (cells, lists) = words.split_at(lists.unwrap_or(words.len()));
        for group in cells.split(|&word| word == "/") {
            arguments
                .groups
                .push(group.iter().map(|word| read_cell(word, shape)).collect::<Result<_, _>>()?);
        }
        arguments.groups.pop_if(|last| last.is_empty());
        arguments.read_lists(&lists.join(" "), shape)?;
        Ok(arguments)
    }

    fn read_lists(&mut self, text: &str, shape: Shape) -> Result<(), String> {
        for list in text.split_inclusive([']', ')']).map(str::trim) {
            let inside = |open, close| list.strip_prefix(open)?.strip_suffix(close);
            if let Some(digits) = inside('[', ']') {
                self.digit_lists.push(read_numbers(digits, shape.values())?);
            } else if let Some(row) = inside('(', ')') {
                self.table.push(read_numbers(row, -LARGEST_NUMBER..=LARGEST_NUMBER)?);
            } else {
                return Err(unexpected("digits in [ ] or a row of a table in ( )", list));
            }
        }
        Ok(())
    }
}

fn read_cell(word: &str, shape: Shape) -> Result<Cell, String> {
    let last = shape.cell(shape.cell_count() - 1);
    Cell::parse(word, shape).ok_or_else(|| unexpected(&format!("a cell from r1c1 to {last}"), word))
}

fn read_numbers(text: &str, range: RangeInclusive<i64>) -> Result<Vec<i64>, String> {
    let number = |word: &str| {
        let expected = || format!("a number from {} to {}", range.start(), range.end());
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| unexpected(&expected(), word))
    };
    text.split_whitespace().map(number).collect()
}

fn unexpected(expected: &str, found: &str) -> String {
    format!("expected {expected}, but found {:?}", found.chars().take(20).collect::<String>())
}

/// Each word has a space before it, so that it can follow a rule's name.
impl fmt::Display for Arguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.iter().try_for_each(|number| write!(f, " {number}"))?;
        self.position.iter().try_for_each(|position| write!(f, " {position}"))?;
        for (place, group) in self.groups.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { " /" })?;
            group.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        }
        let spaced = |numbers: &[i64]| Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ");
        self.digit_lists.iter().try_for_each(|digits| write!(f, " [{}]", spaced(digits)))?;
        self.table.iter().try_for_each(|row| write!(f, " ({})", spaced(row)))
    }
}

impl Outside {
    fn parse(word: &str, shape: Shape) -> Option<Outside> {
        let word = word.to_ascii_lowercase();
        [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom].into_iter().find_map(|edge| {
            let lines = match edge {
                Edge::Left | Edge::Right => shape.rows(),
                Edge::Top | Edge::Bottom => shape.columns(),
            };
            Some(Outside { edge, line: parse_index(word.strip_prefix(edge.name())?, lines)? })
        })
    }
}

impl Edge {
    fn name(self) -> &'static str {
        ["left", "right", "top", "bottom"][self as usize]
    }
}

impl fmt::Display for Outside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.edge.name(), self.line + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVERYTHING: Takes = Takes {
        number: Number::Optional,
        position: true,
        more_groups: 0..=MANY,
        digit_lists: 0..=2,
        table_width: 2,
        ..Takes::cells(0..=2)
    };

    fn read(text: &str) -> Result<Arguments, String> {
        let shape = Shape::new(2, 3).unwrap().with_size(4, 6).unwrap().with_values(0..=6).unwrap();
        Arguments::read(&Vec::from_iter(text.split_whitespace()), &EVERYTHING, shape)
    }

    #[test]
    fn every_kind_of_argument_is_read_and_written_back() {
        let text = " 15 top6 r1c1 r1c2 / r2c1 / r4c6 [0 6 6] [] (1 -2) (2 40)";
        let arguments = read(text).unwrap();
        assert_eq!(arguments.position, Some(Outside { edge: Edge::Top, line: 5 }));
        assert_eq!(arguments.groups[2], [Cell::new(3, 5)]);
        assert_eq!(arguments.digit_lists, [vec![0, 6, 6], vec![]]);
        assert_eq!(arguments.table, [[1, -2], [2, 40]]);
        assert!(EVERYTHING.allows(&arguments));
        assert_eq!(arguments.to_string(), text);
        assert_eq!(read("Left4 [ 1 ](1 2)").unwrap().to_string(), " left4 [1] (1 2)");
    }

    #[test]
    fn a_wrong_word_is_named() {
        for (text, cause) in [
            ("left5", "such as left1 or top2, but found \"left5\""),
            ("top1 r5c1", "expected a cell from r1c1 to r4c6, but found \"r5c1\""),
            ("top1 [7]", "expected a number from 0 to 6, but found \"7\""),
            ("top1 [1 2) r1c1", "a row of a table in ( ), but found \"[1 2)\""),
            ("top1 (1 2) r1c1", "but found \"r1c1\""),
        ] {
            assert!(read(text).unwrap_err().ends_with(cause), "{text}: {:?}", read(text));
        }
    }

    #[test]
    fn arguments_of_another_form_are_not_allowed() {
        for text in
            ["", "top1", "top1 (1 2 3)", "top1 [1] [2] [3] (1 2)", "top1 r1c1 / / r1c2 (1 2)"]
        {
            assert!(!EVERYTHING.allows(&read(text).unwrap()), "{text}");
        }
    }
}
