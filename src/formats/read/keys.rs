//! What the keys of a JSON object and the columns of a CSV file mean.

use super::line_fields::{SHORTEST, has_blanks};
use super::rule_words;
use super::text::Place;
use super::token::{MOST_TOKENS, Token};

/// Our own keys whose values are text.
pub(super) const OWN: [&str; 5] = ["title", "author", "box", "alphabet", "rules"];

/// The names that a puzzle goes by, the likeliest first. Names in one group are equally likely.
const PUZZLE_NAMES: [&[&str]; 4] = [
    &["puzzle", "puzzles", "quiz", "quizzes", "question", "questions"],
    &["grid", "grids", "board", "boards", "cells"],
    &["sudoku", "sudokus", "problem", "problems"],
    // Often a count, as in qqwing's statistics.
    &["givens"],
];

/// How the keys start whose values may look like a puzzle and are none.
const ANSWERS: [&str; 3] = ["sol", "answer", "stats"];

/// Keys that say nothing of the solutions: those of our results, of ipuz, and common labels.
const HARMLESS: [&str; 31] = [
    "helpers",
    "id",
    "index",
    "status",
    "count",
    "complete",
    "agree",
    "backend",
    "model",
    "error",
    "reason",
    "technique",
    "techniques",
    "details",
    "difficulty",
    "level",
    "rating",
    "source",
    "url",
    "link",
    "symmetry",
    "symmetric",
    "unique",
    "valid",
    "minimal",
    "size",
    "dimensions",
    "cageborder",
    "displaycharset",
    "showoperators",
    "styles",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// One of [`OWN`].
    Own(&'static str),
    Harmless,
    /// It turns this whole-board rule on or off.
    Flag(&'static str),
    /// Its value names rules, or at least may.
    RuleNames {
        is_sure: bool,
    },
    Regions,
    /// It speaks of a rule that cannot be read from it.
    Foreign,
    Unknown,
}

impl Role {
    pub fn of(key: &str) -> Role {
        if let Some(own) = OWN.into_iter().find(|own| own.eq_ignore_ascii_case(key)) {
            return Role::Own(own);
        }
        let name = rule_words::squeezed(key);
        let bare = ["is", "has", "use"].iter().find_map(|verb| name.strip_prefix(verb));
        let unsuffixed = ["rule", "constraint"].iter().find_map(|noun| name.strip_suffix(noun));
        let flag = || {
            [Some(key), bare, unsuffixed]
                .into_iter()
                .flatten()
                .find_map(rule_words::whole_board_rule)
        };
        match name.as_str() {
            name if HARMLESS.contains(&name)
                || ANSWERS.iter().any(|start| name.starts_with(start)) =>
            {
                Role::Harmless
            }
            name if rule_words::is_rule_key(name) => Role::RuleNames { is_sure: true },
            "type" | "kind" | "mode" => Role::RuleNames { is_sure: false },
            "regions" | "region" | "regionmap" | "jigsaw" | "layout" | "areas" => Role::Regions,
            // More often a coordinate or an input than a diagonal.
            "x" | "window" => Role::Unknown,
            _ => match flag() {
                Some(rule) => Role::Flag(rule),
                None if rule_words::mentions(key).next().is_some() => Role::Foreign,
                None => Role::Unknown,
            },
        }
    }
}

/// The places of the names that are `asked` for, or else of those likeliest to name the puzzle.
pub(super) fn find_puzzle<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    asked: Option<&str>,
) -> Vec<usize> {
    let among = |wanted: &[&str]| -> Vec<usize> {
        let is_wanted =
            |name: &str| wanted.iter().any(|own| own.trim().eq_ignore_ascii_case(name.trim()));
        names.clone().enumerate().filter(|(_, name)| is_wanted(name)).map(|(at, _)| at).collect()
    };
    match asked {
        Some(asked) => among(&[asked]),
        None => {
            PUZZLE_NAMES.into_iter().map(among).find(|found| !found.is_empty()).unwrap_or_default()
        }
    }
}

/// Whether the value under `key` holds the givens, where the `chosen` one has a likelier name but
/// is only their solution, or an id.
pub(super) fn holds_givens(key: &str, value: &str, chosen: &str) -> bool {
    if value.len() < SHORTEST || chosen.len() >= SHORTEST && chosen.contains("..") {
        return false;
    }
    let (full, givens) = (cells_of(chosen), cells_of(value));
    let is_cut_from_full = || {
        let agrees = |(given, cell): (&Token, &Token)| given.is_blank() || given.text == cell.text;
        full.len() == givens.len() && givens.iter().zip(&full).all(agrees)
    };
    let is_named = || !find_puzzle([key].into_iter(), None).is_empty();
    (full.len() < SHORTEST || !full.iter().any(Token::is_blank))
        && givens.len() >= SHORTEST
        && givens.iter().any(Token::is_blank)
        && (is_named() || is_cut_from_full())
}

/// The cells in a string or an array, whatever its rows and brackets.
pub(super) fn cells_of(value: &str) -> Vec<Token> {
    let place = Place::start_of(1);
    let value = value.replace("\"\"", ".").replace("\\n", " ");
    let words = || {
        value
            .split(|symbol: char| symbol.is_whitespace() || "[],\"|/".contains(symbol))
            .filter(|word| !word.is_empty())
    };
    let is_run =
        |word: &str| word.len() > 2 && (has_blanks(word) || !Token::new(place, word).is_blank());
    match words().take(MOST_TOKENS).all(is_run) {
        true => words().flat_map(|word| Token::each_of(place, word)).take(MOST_TOKENS).collect(),
        false => words().take(MOST_TOKENS).map(|word| Token::of_value(place, word)).collect(),
    }
}
