//! What a built-in rule is told: a number, a position, a pattern, groups of cells, lists of digits, a
//! table, an automaton and other rules.
//!
//! As text they stand in that order, and each kind of rule takes some of them:
//!
//! ```text
//! 15  left3  1[23]*  r1c1 r1c2 / r2c1..r3c3 / a1  [1 2] [7]  (1 2) (2 4)  start s accept s (s 1 s)  { odd r1c1 }
//! ```

mod automaton;
mod outside;
mod pattern;
mod takes;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use automaton::{Automaton, Symbol};
pub(crate) use outside::{Edge, Outside};
pub(crate) use pattern::{Node, Pattern};
pub(crate) use takes::{Number, Takes};

use super::BuiltIn;
use crate::grid::{Cell, Shape};
use crate::words::joined;

/// No sum on any board comes near this.
const LARGEST_NUMBER: i64 = 1_000_000;
/// Of one rule, and of all the rules of a puzzle together.
pub(crate) const MOST_NAMED_CELLS: usize = 50_000;

/// As many as there may be.
pub(super) const MANY: usize = usize::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Arguments {
    pub number: Option<i64>,
    pub position: Option<Outside>,
    pub pattern: Option<Arc<Pattern>>,
    pub groups: Vec<Vec<Cell>>,
    /// By their values, which may repeat.
    pub digit_lists: Vec<Vec<i64>>,
    /// Rows of numbers.
    pub table: Vec<Vec<i64>>,
    pub automaton: Option<Arc<Automaton>>,
    pub parts: Vec<BuiltIn>,
}

impl Arguments {
    /// A position, a pattern or an automaton never stands alone.
    pub fn is_empty(&self) -> bool {
        self.number.is_none()
            && self.groups.is_empty()
            && self.digit_lists.is_empty()
            && self.table.is_empty()
            && self.automaton.is_none()
            && self.parts.is_empty()
    }

    /// Reads the text between a rule's name and its parts, or says what was expected of a word.
    pub(super) fn read(mut text: &str, takes: &Takes, shape: Shape) -> Result<Arguments, String> {
        let mut arguments = Arguments::default();
        if takes.pattern {
            let (pattern, rest) =
                text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
            (arguments.pattern, text) = (Some(Arc::new(Pattern::parse(pattern, shape)?)), rest);
        }
        let text = text.replace('/', " / ").replace('[', " [").replace('(', " (");
        let mut words = &words(&text)[..];
        arguments.number = words.first().and_then(|word| word.parse().ok());
        words = &words[usize::from(arguments.number.is_some())..];
        if takes.position
            && let Some(word) = words.split_off_first()
        {
            let expected =
                || unexpected("a position on the board's edge, such as left1 or top2", word);
            arguments.position = Some(Outside::parse(word, shape).ok_or_else(expected)?);
        }

        let has_lists = *takes.digit_lists.end() > 0 || *takes.table_rows.end() > 0;
        let is_past_cells = |word: &&str| match takes.automaton {
            true => *word == Automaton::FIRST_WORD,
            false => has_lists && word.starts_with(['[', '(']),
        };
        let (cells, rest) =
            words.split_at(words.iter().position(is_past_cells).unwrap_or(words.len()));
        arguments.read_groups(cells, shape)?;
        match rest {
            [_, steps @ ..] if takes.automaton => {
                arguments.automaton = Some(Arc::new(Automaton::read(&steps.join(" "), shape)?))
            }
            lists => {
                arguments.groups.pop_if(|last| last.is_empty());
                arguments.read_lists(&lists.join(" "), shape)?
            }
        }
        Ok(arguments)
    }

    fn read_groups(&mut self, words: &[&str], shape: Shape) -> Result<(), String> {
        let mut room = MOST_NAMED_CELLS;
        for group in words.split(|&word| word == "/") {
            let mut cells = Vec::new();
            for word in group {
                let named = read_cells(word, shape)?;
                room = room.checked_sub(named.len()).ok_or_else(too_many_cells)?;
                cells.extend(named);
            }
            self.groups.push(cells);
        }
        Ok(())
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

pub(super) fn too_many_cells() -> String {
    format!("a puzzle may have rules that name {MOST_NAMED_CELLS} cells, and no more")
}

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ':')
}

pub(super) fn words(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// One cell, or a rectangle such as `r1c1..r2c3` in reading order.
fn read_cells(word: &str, shape: Shape) -> Result<Vec<Cell>, String> {
    let cell = |name: &str| {
        let expected =
            || format!("a cell from {} to {}", shape.cell(0), shape.cell(shape.cell_count() - 1));
        Cell::parse(name, shape)
            .or_else(|| Cell::parse_extra(name))
            .ok_or_else(|| unexpected(&expected(), name))
    };
    let Some((first, last)) = word.split_once("..") else { return Ok(vec![cell(word)?]) };
    let cells = rectangle(cell(first)?, cell(last)?);
    match !cells.is_empty() && cells.iter().all(|&cell| cell.is_extra() || shape.contains(cell)) {
        true => Ok(cells),
        false => Err(unexpected("a rectangle from its top left cell to its bottom right", word)),
    }
}

/// The cells from one corner to the other, in reading order.
pub(crate) fn rectangle(first: Cell, last: Cell) -> Vec<Cell> {
    let rows = (first.row()..=last.row()).filter(|_| first.layer() == last.layer());
    let in_row = |row| {
        (first.column()..=last.column()).filter_map(move |column| first.layer().cell(row, column))
    };
    rows.flat_map(in_row).collect()
}

fn read_numbers(text: &str, range: RangeInclusive<i64>) -> Result<Vec<i64>, String> {
    let number = |word: &str| {
        let expected = || format!("a number from {} to {}", range.start(), range.end());
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| unexpected(&expected(), word))
    };
    text.split_whitespace().map(number).collect()
}

pub(super) fn unexpected(expected: &str, found: &str) -> String {
    format!("expected {expected}, but found {:?}", found.chars().take(20).collect::<String>())
}

/// Each word has a space before it, so that it can follow a rule's name.
impl fmt::Display for Arguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.iter().try_for_each(|number| write!(f, " {number}"))?;
        self.position.iter().try_for_each(|position| write!(f, " {position}"))?;
        self.pattern.iter().try_for_each(|pattern| write!(f, " {}", pattern.text))?;
        for (place, group) in self.groups.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { " /" })?;
            match group[..] {
                // The cells of the board are spelled out, as the first release reads them.
                [first, _, .., last] if first.is_extra() && *group == rectangle(first, last) => {
                    write!(f, " {first}..{last}")?
                }
                _ => group.iter().try_for_each(|cell| write!(f, " {cell}"))?,
            }
        }
        self.digit_lists.iter().try_for_each(|digits| write!(f, " [{}]", joined(digits, " ")))?;
        self.table.iter().try_for_each(|row| write!(f, " ({})", joined(row, " ")))?;
        self.automaton.iter().try_for_each(|automaton| write!(f, " {automaton}"))?;
        self.parts
            .iter()
            .try_for_each(|part| write!(f, " {{ {}{} }}", part.kind.name, part.arguments))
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
        table_rows: 1..=MANY,
        table_width: 2..=2,
        ..Takes::cells(0..=2)
    };

    fn read(text: &str) -> Result<Arguments, String> {
        let shape = Shape::new(2, 3).unwrap().with_size(4, 6).unwrap().with_values(0..=6).unwrap();
        Arguments::read(text, &EVERYTHING, shape)
    }

    #[test]
    fn every_kind_of_argument_is_read_and_written_back() {
        let text = " 15 top6 r1c1 r1c2 / r2c1 / r4c6 [0 6 6] [] (1 -2) (2 40)";
        let arguments = read(text).unwrap();
        assert_eq!(arguments.position, Some(Outside { edge: Edge::Top, line: 5 }));
        assert_eq!(arguments.groups[2], [Cell::new(3, 5)]);
        assert_eq!(arguments.digit_lists, [vec![0, 6, 6], vec![]]);
        assert_eq!(arguments.table, [[1, -2], [2, 40]]);
        assert_eq!(EVERYTHING.check(&arguments), Ok(()));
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
            assert!(EVERYTHING.check(&read(text).unwrap()).is_err(), "{text}");
        }
    }
}
