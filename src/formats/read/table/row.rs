//! The lines of a table.

use crate::formats::read::cells::Spelling;
use crate::formats::read::text::Place;
use crate::formats::read::token::{Token, Wholeness, Written};

#[derive(Debug)]
pub(in crate::formats::read) enum Part {
    Row(Row),
    Ruling(Ruling),
    /// An empty line or a comment.
    Gap,
}

/// A horizontal line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::formats::read) struct Ruling {
    /// Its first character and its strongest, which tell a box line from a cell line.
    pub style: (char, char),
    /// Whether it is Simple Sudoku's `*-----------*`.
    pub is_starred: bool,
}

#[derive(Debug)]
pub(in crate::formats::read) struct Row {
    pub place: Place,
    /// With any margins, labels and notes.
    pub cells: Vec<Token>,
    pub spelling: Spelling,
    /// The comma, semicolon, tab or bar that parts the cells, so that any may be empty.
    pub delimiter: Option<char>,
    pub dividers: Vec<Divider>,
    /// Whether it may as well be text: it has letters, or a few characters that are no cells.
    pub is_doubtful: bool,
    pub wholeness: Wholeness,
}

/// What stands between two cells.
#[derive(Clone, Copy, Debug)]
pub(in crate::formats::read) struct Divider {
    /// The number of cells before it.
    pub at: usize,
    /// A bar and how often it stands, or a space for a gap between packed cells.
    pub style: (char, usize),
}

impl Part {
    pub fn row(&self) -> Option<&Row> {
        if let Part::Row(row) = self { Some(row) } else { None }
    }

    pub fn is_gap(&self) -> bool {
        matches!(self, Part::Gap)
    }
}

impl Row {
    pub fn new(place: Place, cells: Vec<Token>, spelling: Spelling) -> Row {
        let (dividers, wholeness) = (Vec::new(), Wholeness::No);
        Row { place, cells, spelling, delimiter: None, dividers, is_doubtful: false, wholeness }
    }

    /// The cells in which something is written.
    pub fn written(&self) -> impl DoubleEndedIterator<Item = &Token> + Clone {
        self.cells.iter().filter(|cell| !cell.is_nothing())
    }

    pub fn is_empty(&self) -> bool {
        self.written().next().is_none()
    }

    pub fn has_written_blank(&self) -> bool {
        self.written().any(Token::is_blank)
    }

    /// The blank that it is made of, if a ruling could look the same.
    pub fn filler(&self) -> Option<&Written> {
        let first = self.written().next()?;
        let could_rule =
            matches!(first.symbol(), Some('-' | '_' | '*')) || first.word() == Some("--");
        (could_rule && self.written().all(|cell| cell.text == first.text)).then_some(&first.text)
    }

    /// Whether it is one unbroken run of characters.
    pub fn is_one_run(&self) -> bool {
        self.spelling == Spelling::Packed && self.dividers.is_empty()
    }

    /// Notes a bar after the cells so far.
    pub fn add_bar(&mut self, bar: char) {
        match self.dividers.last_mut() {
            Some(last) if last.at == self.cells.len() => last.style.1 += 1,
            _ => self.dividers.push(Divider { at: self.cells.len(), style: (bar, 1) }),
        }
    }
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(
        symbol,
        '|' | '!' | ':' | '¦' | '‖' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏'
    )
}

/// The kind of a label that is one letter.
pub(super) const LETTER: &str = "A to Z";

/// What a label counts: its kind, such as the `V` of `V1`, and its number.
pub(super) fn label(cell: &Token) -> Option<(&str, usize)> {
    match (cell.symbol(), cell.word()) {
        (Some(letter), _) if letter.is_alphabetic() => Some((LETTER, letter as usize)),
        (Some(digit), _) => Some(("", digit.to_digit(10)? as usize)),
        (_, word) => {
            let word = word?;
            let word = word.strip_suffix(['.', ':']).unwrap_or(word);
            let kind = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
            let is_name = kind.is_empty()
                || kind.starts_with(char::is_alphabetic)
                    && kind.chars().all(|symbol| symbol.is_alphabetic() || "_: ".contains(symbol));
            Some((
                kind,
                word[kind.len()..].parse().ok().filter(|&number| is_name && number <= 999)?,
            ))
        }
    }
}

/// Whether a cell is such as `7`, `7.`, `G` or `r7`.
pub(super) fn is_row_label(cell: &Token) -> bool {
    let is_row_name =
        |kind: &str| matches!(kind.to_lowercase().trim_end_matches([' ', '_']), "" | "r" | "row");
    label(cell).is_some_and(|(kind, number)| kind == LETTER || is_row_name(kind) && number <= 100)
}

/// How many of these cells, from the first, count up or down as labels do.
pub(super) fn count_labels<'a>(cells: impl Iterator<Item = &'a Token>) -> usize {
    let labels: Vec<(&str, usize)> = cells.map_while(label).collect();
    let is_falling = labels.get(1).is_some_and(|second| second.1 < labels[0].1);
    let follows = |pair: &&[(&str, usize)]| {
        let (low, high) = if is_falling { (pair[1], pair[0]) } else { (pair[0], pair[1]) };
        // Solvers leave out the I, which looks like a 1.
        let skips_i = matches!((low.1 as u8, high.1 as u8), (b'H', b'J') | (b'h', b'j'));
        let is_hexadecimal =
            low == ("", 9) && high.0 == LETTER && matches!(high.1 as u8, b'A' | b'a');
        is_hexadecimal || low.0 == high.0 && (low.1 + 1 == high.1 || skips_i && low.0 == LETTER)
    };
    labels.windows(2).take_while(follows).count() + usize::from(!labels.is_empty())
}

/// The cells of a row that only label the columns, if it has nothing else but a corner.
pub(in crate::formats::read) fn column_labels(row: &Row) -> Option<Vec<&Token>> {
    let first_two = [0, 1].into_iter().map(|corner| row.written().skip(corner));
    let mut counting = first_two.filter(|cells| {
        let (first, count) = (cells.clone().next().and_then(label), count_labels(cells.clone()));
        count >= 4
            && cells.clone().nth(count).is_none()
            && first.is_some_and(|(kind, number)| number <= 1 || !kind.is_empty())
    });
    counting.next().map(Iterator::collect)
}
