//! A JSON value that knows where it stands. It is parsed a level at a time, as it is needed.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::read::text::{Locator, Place};
use crate::formats::{ReadError, quoted};
use crate::grid::Shape;

/// The most items in one array or object. Puzzles reach the limit on a value's length first.
const MOST_CHILDREN: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Node<'a> {
    /// Checks the syntax of the whole value.
    pub fn parse(text: &'a str, place: Place) -> Result<Node<'a>, ReadError> {
        let node = Node { text, place };
        let value: &RawValue = serde_json::from_str(text).map_err(|error| node.fault(&error))?;
        Ok(Node { text: value.get(), place: place.of(value.get(), text) })
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// Whether it is too little to be a row or a puzzle.
    pub fn is_cell(self) -> bool {
        let is_short = |text: String| text.trim().chars().count() < Shape::MIN_SIDE;
        !self.is_array()
            && !self.is_object()
            && (!self.is_string() || self.string().is_ok_and(is_short))
    }

    /// The items of an array.
    pub fn items(self) -> Result<Vec<Node<'a>>, ReadError> {
        if self.is_array() { self.children() } else { Err(self.unexpected("an array")) }
    }

    /// The keys and values of an object.
    pub fn entries(self) -> Result<Vec<(String, Node<'a>)>, ReadError> {
        if !self.is_object() {
            return Err(self.unexpected("an object"));
        }
        self.children()?.chunks(2).map(|pair| Ok((pair[0].string()?, pair[1]))).collect()
    }

    pub fn string(self) -> Result<String, ReadError> {
        serde_json::from_str(self.text).map_err(|_| self.unexpected("a string"))
    }

    pub fn integer(self) -> Result<i64, ReadError> {
        self.text.parse().map_err(|_| self.unexpected("a digit"))
    }

    pub fn unexpected(self, expected: &str) -> ReadError {
        self.place.error(format!("expected {expected}, but found {}", quoted(self.text)))
    }

    fn children(self) -> Result<Vec<Node<'a>>, ReadError> {
        let mut parser = serde_json::Deserializer::from_str(self.text);
        let texts = parser.deserialize_any(Children).map_err(|error| self.fault(&error))?;
        let mut locator = Locator::new(self.text, self.place);
        Ok(texts.into_iter().map(|text| Node { text, place: locator.of(text) }).collect())
    }

    fn fault(self, error: &serde_json::Error) -> ReadError {
        let lines = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let place = self.place.after(&self.text[..self.text.floor_char_boundary(offset)]);
        place.error(format!(
            "cannot read this JSON: {}",
            cause.replace("EOF while parsing", "it ends inside")
        ))
    }
}

/// Collects the text of each item, or of each key and value in turn.
struct Children;

impl<'a> Visitor<'a> for Children {
    type Value = Vec<&'a str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        collect(|| Ok(items.next_element()?.map(|item| [item])))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        collect(|| Ok(entries.next_entry()?.map(|(key, value)| [key, value])))
    }
}

fn collect<'a, const N: usize, E: de::Error>(
    mut next: impl FnMut() -> Result<Option<[&'a RawValue; N]>, E>,
) -> Result<Vec<&'a str>, E> {
    let mut texts = Vec::new();
    while let Some(values) = next()? {
        if texts.len() >= MOST_CHILDREN {
            return Err(E::custom(format!("it has more items than the limit of {MOST_CHILDREN}")));
        }
        texts.extend(values.map(RawValue::get));
    }
    Ok(texts)
}
