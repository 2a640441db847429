//! Cutting text into constraints, and knowing such text from a row of cells.

use crate::formats::read::text::Place;
use crate::formats::{ReadError, quoted};

/// An automaton or a table may serve every line of a puzzle.
const MOST_ARGUMENTS: usize = 10_000;
const MOST_CONSTRAINTS: usize = 50_000;
/// Those of the smallest board.
const FEWEST_CELLS: usize = 16;

/// What stands between one dot and the next, without white space.
pub(super) struct Constraint {
    pub place: Place,
    text: String,
}

impl Constraint {
    /// Givens need none.
    pub fn name(&self) -> &str {
        match self.text.split('~').next() {
            None | Some("") => "Given",
            Some(name) => name,
        }
    }

    pub fn arguments(&self) -> Vec<&str> {
        self.text.split('~').skip(1).collect()
    }
}

/// The constraints in some lines. One may go on from a line to the next.
pub(super) fn parse<'a>(
    lines: impl IntoIterator<Item = (Place, &'a str)>,
) -> Result<Vec<Constraint>, ReadError> {
    let mut constraints: Vec<Constraint> = Vec::new();
    for (start, line) in lines {
        let symbols = line.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace());
        for (column, symbol) in symbols {
            let place = start.right(column);
            if symbol == '.' {
                constraints.pop_if(|last| last.text.is_empty());
                if constraints.len() == MOST_CONSTRAINTS {
                    return Err(place.error(format!(
                        "a puzzle may have {MOST_CONSTRAINTS} constraints, and no more"
                    )));
                }
                constraints.push(Constraint { place: place.right(1), text: String::new() });
            } else if let Some(open) = constraints.last_mut() {
                open.text.push(symbol);
            } else {
                let found = quoted(line.trim());
                return Err(
                    place.error(format!("expected a dot and a constraint, but found {found}"))
                );
            }
        }
    }
    constraints.pop_if(|last| last.text.is_empty());
    match constraints.iter().find(|own| own.text.matches('~').count() > MOST_ARGUMENTS) {
        Some(long) => {
            Err(long.place.error(format!("a constraint has more than {MOST_ARGUMENTS} arguments")))
        }
        None => Ok(constraints),
    }
}

/// The row and the column of `R1C2`, from 0. Past 9 each is a letter.
pub(super) fn coordinates(name: &str) -> Option<(usize, usize)> {
    let index = |symbol: u8| (char::from(symbol).to_digit(36)? as usize).checked_sub(1);
    match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => index(row).zip(index(column)),
        _ => None,
    }
}

/// Whether a line starts with constraints, known to us or not. A row of cells may also start with
/// a dot and hold letters, but they spell no names.
pub(super) fn is_constraints(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('.') else { return false };
    let items = || rest.split('.').map(str::trim).filter(|item| !item.is_empty());
    if !rest.contains('~') {
        return items().next().is_some() && !rest.contains("..") && items().all(is_bare_name);
    }
    let names_cell =
        |argument: &str| argument.trim_start().get(..4).and_then(coordinates).is_some();
    let mut names = items().filter_map(|item| item.split_once('~')).map(|(name, _)| name.trim());
    rest.split('~').skip(1).any(names_cell)
        || names.any(|name| is_name(name) || matches!(name, "NFA" | "XSum"))
}

fn is_name(word: &str) -> bool {
    let small_letters = word.bytes().filter(u8::is_ascii_lowercase).count();
    word.bytes().all(|byte| byte.is_ascii_alphabetic()) && small_letters * 2 > word.len().max(2)
}

/// Without a `~` to go by, a word must be long, or one of the few short ones.
fn is_bare_name(word: &str) -> bool {
    let is_long = word.len() >= 7 && is_name(word);
    let is_capitalised = word.starts_with(|first: char| first.is_ascii_uppercase());
    (is_long && is_capitalised)
        || matches!(word, "Or" | "And" | "End")
        || super::constraints::is_flag(word)
}

/// Whether a line is more constraints, however misspelt, given that it follows some.
pub(super) fn is_more(line: &str) -> bool {
    line.trim()
        .strip_prefix('.')
        .is_some_and(|rest| rest.contains('~') || is_name(rest) || matches!(rest, "X" | "V"))
}

/// Whether a line carries on the last constraint of these lines.
pub(super) fn continues(lines: &[(Place, String)], line: &str) -> bool {
    let line = line.trim();
    let is_usual = |symbol: char| symbol.is_ascii_alphanumeric() || "~_.-=%, ".contains(symbol);
    let Some(((_, last), earlier)) = lines.split_last() else { return false };
    let start = line.split('~').next().unwrap_or("").trim();
    if line.starts_with('.') || start.contains(' ') || !line.chars().all(is_usual) {
        return false;
    }
    let is_wrapped = earlier.last().is_some_and(|(_, before)| before.len() == last.len());
    let is_digits = line.starts_with('_') && !line.contains("__");
    line.contains('~')
        || is_digits
        || (is_wrapped && line.len() <= last.len())
        || is_cut(last.trim(), line)
}

/// Whether a line ends where no constraint can.
fn is_cut(line: &str, next: &str) -> bool {
    let word = line.rsplit(['~', '.']).next().unwrap_or("");
    if line.rsplit('.').next().is_some_and(|constraint| constraint.starts_with("Jigsaw~")) {
        return word.len() < FEWEST_CELLS || word.len().isqrt().pow(2) != word.len();
    }
    let is_half_cell = word.len() < 4 && word.starts_with(['R', 'r']);
    let is_row_of_layout = word == line && word.len() == next.len();
    // A longer line may be a puzzle of another format.
    next.len() < FEWEST_CELLS
        && (word.is_empty() || word.ends_with('_') || is_half_cell || is_row_of_layout)
}
