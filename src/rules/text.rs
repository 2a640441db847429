//! A rule as text: its name and its arguments. `cage 15 r1c1 r1c2`.

use std::sync::Arc;

use super::{Arguments, BuiltIn, KINDS, Kind, Rule, jigsaw};
use crate::grid::Shape;
use crate::problem::Source;

/// In a file, this stands before the name of a user's rule. No built-in rule will have that name.
pub(crate) const OWN_MARK: &str = "own:";

/// Why some text is no rule for a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No built-in rule has this name.
    #[error("there is no rule {0:?}")]
    Unknown(String),
    /// The rule exists, but not so.
    #[error("cannot read this {rule}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// Its name.
        rule: &'static str,
        /// What is wrong.
        cause: String,
    },
    /// A program had a rule of its own with this name, and wrote it down.
    #[error(
        "the rule {0:?} belongs to the program that wrote this, and no file can hold its meaning"
    )]
    Own(String),
}

/// Reads a built-in rule for a board of this shape. docs/variants.md has each one's form.
///
/// ```
/// use sudoku_lab::{Limits, Puzzle, Solver, rules};
///
/// let blank: Puzzle = "................".parse()?;
/// let cage = rules::parse("cage 3 r1c1 r1c2", blank.shape())?;
/// assert_eq!(Solver::auto().solve(&blank.with_rule(cage), &Limits::all()).count, 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse(text: &str, shape: Shape) -> Result<Arc<dyn Rule>, RuleError> {
    let shortened = |name: &str| name.chars().take(40).collect();
    if let Some(name) = text.trim().strip_prefix(OWN_MARK) {
        return Err(RuleError::Own(shortened(name)));
    }
    let text = text.replace('/', " / ");
    let words: Vec<&str> = text
        .split(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ':'))
        .filter(|word| !word.is_empty())
        .collect();
    let (name, words) = words.split_first().unwrap_or((&"", &[]));
    let kind = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name));
    let kind = kind.ok_or_else(|| RuleError::Unknown(shortened(name)))?;
    let read = match kind.name == jigsaw::JIGSAW.name {
        true => jigsaw::read(words, shape).map(|regions| BuiltIn::on_groups(kind, regions)),
        false => Arguments::read(words, &kind.takes, shape).map(|read| BuiltIn::new(kind, read)),
    };
    checked(read.map_err(|cause| RuleError::Malformed { rule: kind.name, cause })?, shape)
}

/// The rule, if it is sound. Its cells are on the board.
pub(crate) fn checked(rule: BuiltIn, shape: Shape) -> Result<Arc<dyn Rule>, RuleError> {
    let kind = rule.kind;
    let verdict = match kind.takes.allows(&rule.arguments) {
        true => (kind.validate)(&rule, shape),
        false => Err(format!("expected the form of {:?}", example(kind))),
    };
    verdict.map_err(|cause| RuleError::Malformed { rule: kind.name, cause })?;
    Ok(Arc::new(rule))
}

pub(super) fn example(kind: &Kind) -> String {
    format!("{} {}", kind.name, kind.example).trim_end().into()
}

/// The text that [`parse`] reads as this rule. That of a user's rule is refused in every release.
pub(crate) fn write(rule: &dyn Rule) -> String {
    let name = rule.name();
    match BuiltIn::of(rule) {
        Some(rule) if rule.is(&jigsaw::JIGSAW) => {
            format!("{name} {}", jigsaw::rows(rule).join(" "))
        }
        Some(rule) => format!("{name}{}", rule.arguments),
        None if super::source(rule) == Source::Own => format!("{OWN_MARK}{name}"),
        None => name.into(),
    }
}
