//! Which arguments a kind of rule takes.

use std::ops::RangeInclusive;

use super::{Arguments, LARGEST_NUMBER, MANY};

/// The arguments that a kind of rule takes.
#[derive(Debug)]
pub(crate) struct Takes {
    pub number: Number,
    pub position: bool,
    pub pattern: bool,
    /// How many cells the first group has.
    pub cells: RangeInclusive<usize>,
    /// How many groups follow it. Only those of an automaton may be empty.
    pub more_groups: RangeInclusive<usize>,
    pub digit_lists: RangeInclusive<usize>,
    pub table_rows: RangeInclusive<usize>,
    /// The numbers in a row of its table.
    pub table_width: RangeInclusive<usize>,
    pub automaton: bool,
    /// How many rules it holds.
    pub parts: RangeInclusive<usize>,
}

/// Whether a number stands first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Never,
    Optional,
    Always,
    /// Always, and it may be negative.
    Signed,
}

impl Takes {
    /// What a whole-board rule takes.
    pub const NOTHING: Takes = Takes::cells(0..=0);

    /// One group of so many cells.
    pub const fn cells(count: RangeInclusive<usize>) -> Takes {
        Takes {
            number: Number::Never,
            position: false,
            pattern: false,
            cells: count,
            more_groups: 0..=0,
            digit_lists: 0..=0,
            table_rows: 0..=0,
            table_width: 0..=0,
            automaton: false,
            parts: 0..=0,
        }
    }

    /// Says which argument is at fault, if one is.
    pub fn check(&self, arguments: &Arguments) -> Result<(), String> {
        let least = if self.number == Number::Signed { -LARGEST_NUMBER } else { 0 };
        match (arguments.number, self.number) {
            (None, Number::Always | Number::Signed) => return Err("its number is missing".into()),
            (Some(number), Number::Never) => {
                return Err(format!("it takes no number, but has {number}"));
            }
            (Some(number), _) if !(least..=LARGEST_NUMBER).contains(&number) => {
                return Err(format!(
                    "its number is {number}, but must be from {least} to {LARGEST_NUMBER}"
                ));
            }
            _ => {}
        }
        for (is_taken, is_there, name) in [
            (self.position, arguments.position.is_some(), "position"),
            (self.pattern, arguments.pattern.is_some(), "pattern"),
            (self.automaton, arguments.automaton.is_some(), "start"),
        ] {
            if is_taken != is_there {
                return Err(format!("its {name} is missing"));
            }
        }
        let more_groups = arguments.groups.get(1..).unwrap_or_default();
        check_count("cells", &self.cells, arguments.groups.first().map_or(0, Vec::len))?;
        check_count("groups of cells after a /", &self.more_groups, more_groups.len())?;
        if !self.automaton && more_groups.iter().any(Vec::is_empty) {
            return Err("a group after a / has no cells".into());
        }
        check_count("lists of digits in [ ]", &self.digit_lists, arguments.digit_lists.len())?;
        check_count("rows in ( )", &self.table_rows, arguments.table.len())?;
        check_count("rules in { }", &self.parts, arguments.parts.len())?;
        arguments
            .table
            .iter()
            .try_for_each(|row| check_count("numbers in a row", &self.table_width, row.len()))
    }
}

fn check_count(things: &str, wanted: &RangeInclusive<usize>, found: usize) -> Result<(), String> {
    let wanted = match (*wanted.start(), *wanted.end()) {
        _ if wanted.contains(&found) => return Ok(()),
        (least, MANY) => format!("at least {least}"),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("from {least} to {most}"),
    };
    Err(format!("its {things} are {found} in number, but must be {wanted}"))
}
