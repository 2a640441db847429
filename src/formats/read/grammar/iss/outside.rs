//! The constraints that stand beside the board.

use super::reader::{Added, Reader, split_number};
use crate::formats::ReadError;
use crate::grid::parse_index;
use crate::rules::board::no_ties::NO_TIES;
use crate::rules::outside::{full_rank, sandwich};
use crate::rules::{BuiltIn, Edge, Kind, Outside, little_killer};

impl Reader {
    /// The two ends of a line such as `R3`: first the left or the top.
    fn ends(&self, line: &str) -> Result<[Outside; 2], ReadError> {
        let shape = self.list.shape;
        let (edges, count) = match line.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
            Some(b'R') => ([Edge::Left, Edge::Right], shape.rows()),
            Some(b'C') => ([Edge::Top, Edge::Bottom], shape.columns()),
            _ => ([Edge::Left; 2], 0),
        };
        let number = line.get(1..).and_then(|number| parse_index(number, count));
        let number = number.ok_or_else(|| {
            self.expected("a row or a column of the board, such as R1 or C2", line)
        })?;
        Ok(edges.map(|edge| Outside { edge, line: number }))
    }

    pub(super) fn add_outside(&mut self, kind: &'static Kind, arguments: &[&str]) -> Added {
        let (line, clues) = self.first(arguments)?;
        if let Some(third) = clues.iter().skip(2).find(|clue| !clue.is_empty()) {
            return Err(self.expected("a clue for each end of the line, and no more", third));
        }
        for (end, (position, clue)) in self.ends(line)?.into_iter().zip(clues).enumerate() {
            if !clue.is_empty()
                && self
                    .counts(&format!("{line} {end}"), &format!("{} clues at {position}", kind.name))
            {
                self.list.add_rule(BuiltIn::outside(kind, self.number(clue)?, position))?;
            }
        }
        Ok(())
    }

    pub(super) fn add_sandwich(&mut self, arguments: &[&str]) -> Added {
        let [sum, line] = arguments else {
            return Err(self.expected("a sum and a line, such as 10~R1", &arguments.join("~")));
        };
        let [position, _] = self.ends(line)?;
        match self.counts(line, &format!("sandwiches at {position}")) {
            true => self.list.add_rule(BuiltIn::outside(
                &sandwich::SANDWICH,
                self.number(sum)?,
                position,
            )),
            false => Ok(()),
        }
    }

    pub(super) fn add_full_rank(&mut self, arguments: &[&str]) -> Added {
        self.add_outside(
            if self.shares_ranks { &full_rank::SHARED_RANK } else { &full_rank::FULL_RANK },
            arguments,
        )
    }

    pub(super) fn add_ties(&mut self, arguments: &[&str]) -> Added {
        match (arguments, self.counts("", "FullRankTies")) {
            (["none"], true) => self.list.add_whole_board(&NO_TIES),
            (["none" | "only-unclued" | "any"], _) => Ok(()),
            _ => Err(self.expected("none, only-unclued or any", &arguments.join("~"))),
        }
    }

    /// Its one cell is on an edge, and each edge has its own direction.
    pub(super) fn add_little_killer(&mut self, arguments: &[&str]) -> Added {
        let fault = || {
            self.list.error(
                "expected a sum, and the one cell on the edge where this little killer starts",
            )
        };
        let (Some(total), [name]) = split_number(arguments) else { return Err(fault()) };
        let (first, shape) = (self.cell(name)?, self.list.shape);
        let (bottom, right) = (shape.rows() - 1, shape.columns() - 1);
        let step = match (first.row(), first.column()) {
            _ if first.is_extra() => return Err(fault()),
            (row, 0) if row < bottom => (1, 1),
            (0, _) => (1, -1),
            (row, column) if column == right && row < bottom => (-1, -1),
            (row, column) if row == bottom && (1..right).contains(&column) => (-1, 1),
            _ => return Err(fault()),
        };
        match self.counts(name, &format!("little killers that start at {first}")) {
            true => self.list.add(
                &little_killer::LITTLE_KILLER,
                Some(total),
                little_killer::diagonal(first, step, shape),
            ),
            false => Ok(()),
        }
    }
}
