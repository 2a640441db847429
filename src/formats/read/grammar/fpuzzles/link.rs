//! What a link to f-puzzles or to SudokuPad holds.

use super::lz_string::{self, Fault};
use crate::formats::ReadError;
use crate::formats::read::rule_list::after_mark;
use crate::formats::read::text::Place;

/// In characters. The largest real puzzles take a tenth of it.
pub(super) const LARGEST_JSON: usize = 1 << 20;
const SITES: [&str; 4] =
    ["f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "cracking-the-cryptic."];
/// How lz-string starts `{`, and `{"`.
const COMPRESSED_OBJECT: &str = "N4";
const COMPRESSED_JSON: &str = "N4I";
/// The fewest symbols that 81 cells take in SudokuPad's classic form.
const SHORTEST_CLASSIC: usize = 14;

pub(super) enum Content {
    /// Compressed JSON of f-puzzles.
    Fpuzzles(String),
    /// Compressed text of SudokuPad.
    Drawn(String),
    Classic(String),
    /// Only a name, which the site would have to look up.
    Name(String),
}

fn host(text: &str) -> &str {
    let address =
        ["https://", "http://"].iter().find_map(|start| text.strip_prefix(start)).unwrap_or(text);
    address.split(['/', ' ']).next().unwrap_or("")
}

fn is_link(text: &str) -> bool {
    SITES.iter().any(|site| host(text).contains(site))
}

pub(in crate::formats::read) fn is_it(text: &str) -> bool {
    let text = text.trim();
    let is_bare = [
        ("", COMPRESSED_JSON),
        ("fpuzzles", COMPRESSED_JSON),
        ("fpuz", COMPRESSED_JSON),
        ("scl", COMPRESSED_OBJECT),
        ("ctc", COMPRESSED_OBJECT),
    ]
    .iter()
    .any(|(prefix, start)| text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(start)));
    (is_bare && text.len() > 40) || (is_link(text) && text.len() > host(text).len() + 9)
}

/// Whether it also holds the puzzle itself, which a short link does not.
pub(in crate::formats::read) fn holds_puzzle(text: &str) -> bool {
    is_it(text) && !matches!(content(text.trim()), Content::Name(_))
}

pub(super) fn content(text: &str) -> Content {
    let has_address = is_link(text) || text.contains("://");
    let path = text
        .split_once("://")
        .map_or(text, |(_, address)| address)
        .split_once('/')
        .map_or("", |(_, path)| path);
    let name = match has_address {
        true => after_mark(text, &["load=", "puzzleid="])
            .or_else(|| after_mark(path.trim_start_matches("sudoku/"), &[""])),
        false => after_mark(text, &[""]),
    };
    let name = name.unwrap_or_default();
    let after = |prefixes: &[&str], start: &str| {
        prefixes
            .iter()
            .find_map(|prefix| name.strip_prefix(prefix).filter(|rest| rest.starts_with(start)))
            .map(String::from)
    };
    let classic =
        after(&["scf"], "").filter(|code| code.len() >= SHORTEST_CLASSIC).map(Content::Classic);
    let is_said = !has_address || text.contains("load=");
    let known = after(&["scl", "ctc"], COMPRESSED_OBJECT).map(Content::Drawn).or(classic);
    let fpuzzles = after(&["fpuzzles", "fpuz", ""], if is_said { "" } else { COMPRESSED_JSON })
        .map(Content::Fpuzzles);
    known.or(fpuzzles).unwrap_or(Content::Name(name))
}

/// Says how to get the long link.
pub(super) fn refuse_name(link: &str, name: &str, place: Place) -> ReadError {
    let is_plain = name.len() <= 60
        && name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "/_-".contains(symbol));
    let way = match link.contains(SITES[0]) {
        true => "open it, export the puzzle, and copy the link that has ?load=".into(),
        false => format!(
            "open https://sudokupad.app/api/puzzle/{} in a browser, and give the text that it shows, which is the rest of the long link",
            if is_plain && !name.is_empty() { name } else { "NAME" }
        ),
    };
    place.error(format!("this short link only names a puzzle and needs the network, and nothing is fetched; {way}")).unsupported()
}

pub(super) fn expanded(compressed: &str, place: Place) -> Result<String, ReadError> {
    lz_string::expand(compressed, LARGEST_JSON).map_err(|fault| match fault {
        Fault::Garbled => place.error("this compressed puzzle is cut short or garbled"),
        Fault::Followed => place.error("found more text after the end of this compressed puzzle"),
        Fault::TooLong => place.error(format!(
            "this compressed puzzle expands past the limit of {LARGEST_JSON} characters"
        )),
    })
}
