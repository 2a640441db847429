//! JSON Lines.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Holds, OutputFormat};
use crate::grid::{Digit, Grid};
use crate::puzzle::Puzzle;

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "json",
    summary: "one object a line",
    holds: Holds::everything,
    header: String::new,
    between: Some(""),
    write: |puzzle, _, out| writeln!(out, "{}", serde_json::to_string(puzzle)?),
};

/// The object of the `json` format: `puzzle`, and whichever of `title`, `author`, `box`, `alphabet`,
/// `rules` and `pencil_marks` say something.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.entries(&mut map)?;
        map.end()
    }
}

/// The values of its cells in reading order. A blank is 0, or `null` where 0 is a digit.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shape = self.shape();
        let blank = (*shape.values().start() > 0).then_some(0);
        let value = |&number: &u8| Digit::new(number).map(|digit| shape.value(digit)).or(blank);
        match shape.values().start() {
            1 => self.values().serialize(serializer),
            _ => serializer.collect_seq(self.values().iter().map(value)),
        }
    }
}

impl Puzzle {
    /// Adds its keys to an object.
    pub(crate) fn entries<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("puzzle", self.givens())?;
        let shape = (!self.shape().is_usual()).then(|| self.shape().to_string());
        let alphabet = self.alphabet().map(ToString::to_string);
        for (key, text) in [
            ("title", self.title()),
            ("author", self.author()),
            ("box", shape.as_deref()),
            ("alphabet", alphabet.as_deref()),
        ] {
            text.map_or(Ok(()), |text| map.serialize_entry(key, text))?;
        }
        let rules = self.rules().stored();
        if !rules.is_empty() {
            map.serialize_entry("rules", &rules)?;
        }
        if !self.pencil_marks().is_empty() {
            map.serialize_entry("pencil_marks", &PencilMarks(self))?;
        }
        Ok(())
    }
}

struct PencilMarks<'a>(&'a Puzzle);

impl Serialize for PencilMarks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.pencil_marks().iter().map(|(cell, digits)| {
            (
                cell.to_string(),
                Vec::from_iter(digits.iter().map(|digit| self.0.shape().value(digit))),
            )
        }))
    }
}
