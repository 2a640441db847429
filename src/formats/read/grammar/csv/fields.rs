//! Splitting a row into fields that know where they stand.

use std::borrow::Cow;

use csv_core::ReadFieldResult;

use crate::formats::read::text::Place;
use crate::formats::read::token::MOST_TOKENS;

pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) struct Field<'a> {
    pub place: Place,
    pub value: Cow<'a, str>,
}

pub(super) struct Splitter {
    pub delimiter: char,
    /// Built when first needed, since that takes as long as splitting a hundred rows.
    unquoter: Option<Box<csv_core::Reader>>,
}

impl Splitter {
    /// With a space as the delimiter, a run of them is one.
    pub fn new(delimiter: char) -> Splitter {
        Splitter { delimiter, unquoter: None }
    }

    /// For the delimiter that stands most often outside quotes.
    pub fn for_line(text: &str) -> Option<Splitter> {
        let bare = || text.split('"').step_by(2);
        let count = |mark: char| bare().map(|part| part.matches(mark).count()).sum::<usize>();
        let best = DELIMITERS.into_iter().max_by_key(|&mark| count(mark));
        best.filter(|&mark| count(mark) > 0).map(Splitter::new)
    }

    /// Whether a quoted field is open at the end of a line, given whether one was at its start. A
    /// quote inside a bare field opens none.
    pub fn ends_in_quotes(&self, line: &str, was_open: bool) -> bool {
        let step = |(is_open, may_open): (bool, bool), symbol| match symbol {
            '"' => (!is_open && may_open, is_open),
            _ => (is_open, symbol == self.delimiter),
        };
        if line.contains('"') { line.chars().fold((was_open, true), step).0 } else { was_open }
    }

    pub fn split<'a>(&mut self, row: &'a str, start: Place) -> Vec<Field<'a>> {
        let mut fields = Vec::new();
        let (mut rest, mut place) = (Some(row), start);
        while let Some(text) = rest.filter(|_| fields.len() < MOST_TOKENS) {
            let is_quoted = text.starts_with('"');
            let (value, next) = match text.find(self.delimiter) {
                _ if is_quoted => self.unquote(text),
                Some(end) => (text[..end].into(), Some(end + 1)),
                None => (text.into(), None),
            };
            if self.delimiter != ' ' || !value.is_empty() {
                fields.push(Field { place: place.right(is_quoted.into()), value });
            }
            place = place.after(&text[..next.unwrap_or(0)]);
            rest = next.map(|next| &text[next..]);
        }
        fields
    }

    /// The quoted field that the text starts with, and where the next one starts.
    fn unquote(&mut self, text: &str) -> (Cow<'static, str>, Option<usize>) {
        let delimiter = self.delimiter as u8;
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(delimiter).build());
        let reader = self.unquoter.get_or_insert_with(build);
        reader.reset();
        let (mut value, mut piece, mut consumed) = (Vec::new(), [0; 256], 0);
        loop {
            let (result, read, written) =
                reader.read_field(&text.as_bytes()[consumed..], &mut piece);
            consumed += read;
            value.extend(&piece[..written]);
            if result != ReadFieldResult::OutputFull {
                let has_next = result == ReadFieldResult::Field { record_end: false };
                let value = String::from_utf8_lossy(&value).into_owned();
                return (value.into(), has_next.then_some(consumed));
            }
        }
    }
}
