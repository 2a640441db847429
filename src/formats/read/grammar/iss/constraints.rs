//! What each constraint means, in our rules. Odd forms mean what that program's solver makes of them.

use std::collections::{HashMap, HashSet};

use super::board;
use super::reader::{Added, Reader};
use super::syntax::Constraint;
use crate::formats::read::cells::{Draft, Hints};
use crate::formats::read::text::Place;
use crate::formats::{ReadError, quoted};
use crate::grid::Grid;
use crate::rules::board::{dutch_flatmates, squares, taxicab};
use crate::rules::general::{and, or, pairs};
use crate::rules::groups::{contains, counting_circles, equality_cage, rellik_cage, value_index};
use crate::rules::lines::{between, double_arrow, entropic, lockout, lunchbox, modular, zipper};
use crate::rules::outside::{hidden_skyscraper, numbered_room, skyscraper, x_sum};
use crate::rules::{
    BuiltIn, DEEPEST, Kind, anti_king, anti_knight, disjoint, greater, kropki, non_consecutive,
    palindrome, renban, thermo, too_deep, xv,
};
use Meaning::{Board, Cells, Edges, Flag, Global, Line, Numbered, Other, Outside, Whole};

#[derive(Clone, Copy)]
enum Meaning {
    /// It makes the board, or changes no solution.
    Board,
    Flag(&'static [&'static Kind]),
    /// Any other that speaks of the whole board, and has no arguments.
    Whole(fn(&mut Reader) -> Added),
    /// One that has arguments, and cannot stand within another.
    Global(fn(&mut Reader, &[&str]) -> Added),
    /// It demands nothing if it has too few cells.
    Line(&'static Kind),
    Cells(&'static Kind),
    /// A line after a number.
    Numbered(&'static Kind),
    /// It holds between any two of its cells that share an edge.
    Edges(&'static Kind),
    /// A row or a column, and a clue at each of its ends.
    Outside(&'static Kind),
    Other(fn(&mut Reader, &[&str]) -> Added),
}

const MEANINGS: &[(&str, Meaning)] = &[
    ("Shape", Board),
    ("RegionSize", Board),
    ("Jigsaw", Board),
    ("Var", Board),
    ("SearchPriority", Board),
    ("NoBoxes", Flag(&[])),
    ("ChaosConstruction", Flag(&[])),
    ("Doppelganger", Flag(&[])),
    ("AntiKnight", Flag(&[&anti_knight::ANTI_KNIGHT])),
    ("AntiKing", Flag(&[&anti_king::ANTI_KING])),
    ("AntiConsecutive", Flag(&[&non_consecutive::NON_CONSECUTIVE])),
    ("AntiTaxicab", Flag(&[&taxicab::ANTI_TAXICAB])),
    ("DisjointSets", Flag(&[&disjoint::DISJOINT])),
    ("StrictKropki", Flag(&[&kropki::NEGATIVE_WHITE, &kropki::NEGATIVE_BLACK])),
    ("StrictXV", Flag(&[&xv::NEGATIVE_XV])),
    ("GlobalEntropy", Flag(&[&squares::GLOBAL_ENTROPY])),
    ("GlobalMod", Flag(&[&squares::GLOBAL_MODULAR])),
    ("DutchFlatmates", Flag(&[&dutch_flatmates::DUTCH_FLATMATES])),
    ("Windoku", Whole(Reader::add_windoku)),
    ("RegionSameValues", Whole(Reader::add_region_same_values)),
    ("Diagonal", Global(Reader::add_diagonal)),
    ("FullRankTies", Global(Reader::add_ties)),
    ("ConnectedValues", Global(Reader::add_connected)),
    ("Thermo", Line(&thermo::THERMO)),
    ("Palindrome", Line(&palindrome::PALINDROME)),
    ("Between", Line(&between::BETWEEN)),
    ("Entropic", Line(&entropic::ENTROPIC)),
    ("Zipper", Line(&zipper::ZIPPER)),
    (
        "Renban",
        Other(|reader, cells| reader.list.add_line(&renban::RENBAN, None, reader.cells(cells)?)),
    ),
    ("DoubleArrow", Cells(&double_arrow::DOUBLE_ARROW)),
    ("ValueIndexing", Cells(&value_index::VALUE_INDEX)),
    ("CountingCircles", Cells(&counting_circles::COUNTING_CIRCLES)),
    ("EqualityCage", Cells(&equality_cage::EQUALITY_CAGE)),
    ("Modular", Numbered(&modular::MODULAR)),
    ("Lockout", Other(|reader, arguments| reader.add_at_least(&lockout::LOCKOUT, 1, arguments))),
    (
        "Lunchbox",
        Other(|reader, arguments| reader.add_at_least(&lunchbox::LUNCHBOX, i64::MIN, arguments)),
    ),
    ("RellikCage", Numbered(&rellik_cage::RELLIK_CAGE)),
    ("WhiteDot", Edges(&kropki::WHITE)),
    ("BlackDot", Edges(&kropki::BLACK)),
    ("X", Edges(&xv::X)),
    ("V", Edges(&xv::V)),
    ("GreaterThan", Edges(&greater::GREATER)),
    ("XSum", Outside(&x_sum::X_SUM)),
    ("Skyscraper", Outside(&skyscraper::SKYSCRAPER)),
    ("HiddenSkyscraper", Outside(&hidden_skyscraper::HIDDEN_SKYSCRAPER)),
    ("NumberedRoom", Outside(&numbered_room::NUMBERED_ROOM)),
    ("FullRank", Other(Reader::add_full_rank)),
    ("Sandwich", Other(Reader::add_sandwich)),
    ("LittleKiller", Other(Reader::add_little_killer)),
    ("Given", Other(Reader::add_givens)),
    ("AllDifferent", Other(Reader::add_all_different)),
    ("RegionSumLine", Other(Reader::add_region_sum)),
    ("Whisper", Other(Reader::add_whisper)),
    ("SumLine", Other(Reader::add_sum_line)),
    ("Cage", Other(Reader::add_cage)),
    ("Sum", Other(Reader::add_sum)),
    ("Arrow", Other(|reader, cells| reader.add_arrow(1, cells))),
    ("PillArrow", Other(Reader::add_pill_arrow)),
    ("SameValues", Other(Reader::add_same_values)),
    ("EqualSum", Other(Reader::add_equal_sum)),
    ("Quad", Other(Reader::add_quad)),
    (
        "ContainAtLeast",
        Other(|reader, arguments| reader.add_contains(&contains::CONTAINS, arguments)),
    ),
    (
        "ContainExact",
        Other(|reader, arguments| reader.add_contains(&contains::CONTAINS_EXACTLY, arguments)),
    ),
    ("LookAndSay", Other(Reader::add_look_and_say)),
    ("Indexing", Other(Reader::add_indexing)),
    ("CountDistinct", Other(Reader::add_count_distinct)),
    ("ChaosArrow", Other(Reader::add_chaos_arrow)),
    ("ChaosCount", Other(Reader::add_chaos_count)),
    ("Pair", Other(|reader, arguments| reader.add_pairs(&pairs::PAIRS, arguments))),
    ("Binary", Other(|reader, arguments| reader.add_pairs(&pairs::PAIRS, arguments))),
    ("PairX", Other(|reader, arguments| reader.add_pairs(&pairs::ALL_PAIRS, arguments))),
    ("BinaryX", Other(|reader, arguments| reader.add_pairs(&pairs::ALL_PAIRS, arguments))),
    ("Regex", Other(Reader::add_regex)),
    ("NFA", Other(Reader::add_automaton)),
];

/// Each holds the constraints up to its `End`.
pub(super) const COMPOSITES: [&str; 4] = ["Or", "And", "Replicate", "Container"];

/// In any case, so that a slip is refused and not taken for a title.
pub(super) fn is_flag(word: &str) -> bool {
    MEANINGS.iter().any(|(name, meaning)| {
        matches!(meaning, Flag(_) | Whole(_)) && name.eq_ignore_ascii_case(word)
    })
}

fn meaning(name: &str) -> Option<Meaning> {
    MEANINGS.iter().find(|&&(own, _)| own == name).map(|&(_, meaning)| meaning)
}

/// A constraint, with those that it holds.
struct Node<'a> {
    constraint: &'a Constraint,
    parts: Vec<Node<'a>>,
}

pub(super) fn read(
    constraints: &[Constraint],
    place: Place,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    if constraints.is_empty() {
        return Err(place.error("expected a constraint such as .~R1C1_5, but found none"));
    }
    // Names come first, since a constraint that we lack may add the cells which others name.
    let nodes = nest(&mut constraints.iter(), None, 0)?;
    let mut reader = board::read(constraints, place, hints)?;
    reader.add_all(&nodes)?;
    let blank = Grid::blank(reader.list.shape);
    Ok(reader.list.into_draft(Draft::new(blank, &Hints::default())))
}

/// The constraints up to the `End` of the one that holds them.
fn nest<'a>(
    rest: &mut std::slice::Iter<'a, Constraint>,
    holder: Option<&Constraint>,
    depth: usize,
) -> Result<Vec<Node<'a>>, ReadError> {
    let mut nodes = Vec::new();
    while let Some(constraint) = rest.next() {
        let (name, fault) = (constraint.name(), |cause: String| constraint.place.error(cause));
        let parts = match (meaning(name), holder) {
            (_, Some(_)) if name == "End" => return Ok(nodes),
            (_, None) if name == "End" => {
                return Err(fault("found an End that closes nothing".into()));
            }
            // Each may become two rules, one within the other.
            _ if COMPOSITES.contains(&name) && 2 * depth + 2 > DEEPEST => {
                return Err(fault(too_deep(DEEPEST / 2)));
            }
            _ if COMPOSITES.contains(&name) => nest(rest, Some(constraint), depth + 1)?,
            (None, _) => {
                return Err(fault(format!("the constraint {} is not supported", quoted(name)))
                    .unsupported());
            }
            (Some(Board | Flag(_) | Whole(_) | Global(_)), Some(holder))
                if holder.name() != "Container" =>
            {
                return Err(fault(format!("{name} cannot stand within {}", holder.name())));
            }
            _ => Vec::new(),
        };
        nodes.push(Node { constraint, parts });
    }
    holder
        .map_or(Ok(nodes), |open| Err(open.place.error(format!("this {} has no End", open.name()))))
}

/// The places at which a constraint sets a clue that a later one of its kind would replace.
fn claims(constraint: &Constraint) -> Vec<String> {
    let is_outside = matches!(meaning(constraint.name()), Some(Outside(_)));
    let places = match (constraint.name(), &constraint.arguments()[..]) {
        ("Sandwich" | "LittleKiller", [_, place]) | ("Quad", [place, ..]) => {
            vec![place.to_string()]
        }
        ("FullRankTies", _) => vec![String::new()],
        (name, [line, clues @ ..]) if is_outside || name == "FullRank" => (0..clues.len())
            .filter(|&end| !clues[end].is_empty())
            .map(|end| format!("{line} {end}"))
            .collect(),
        _ => Vec::new(),
    };
    places.into_iter().map(|place| place.to_ascii_uppercase()).collect()
}

impl Reader {
    /// Adds constraints that must all hold.
    fn add_all(&mut self, nodes: &[Node<'_>]) -> Added {
        let mut last = HashMap::new();
        for (place, Node { constraint, .. }) in nodes.iter().enumerate() {
            last.extend(
                claims(constraint).into_iter().map(|claim| ((constraint.name(), claim), place)),
            );
        }
        for (place, node @ Node { constraint, .. }) in nodes.iter().enumerate() {
            let is_taken = |claim: &String| last[&(constraint.name(), claim.clone())] > place;
            self.add(node, claims(constraint).into_iter().filter(is_taken).collect())?;
        }
        Ok(())
    }

    fn add(&mut self, node: &Node<'_>, superseded: HashSet<String>) -> Added {
        let Node { constraint, parts } = node;
        let (name, arguments) = (constraint.name(), &constraint.arguments()[..]);
        (self.list.place, self.name, self.superseded) = (constraint.place, name.into(), superseded);
        match meaning(name) {
            Some(Board) => Ok(()),
            Some(Flag(_) | Whole(_)) if !arguments.is_empty() => Err(self
                .list
                .error(format!("the constraint {} is not supported in this form", quoted(name)))
                .unsupported()),
            Some(Flag(kinds)) => kinds.iter().try_for_each(|kind| self.list.add_whole_board(kind)),
            Some(Whole(add)) => add(self),
            Some(Line(kind)) => self.add_line(kind, None, arguments),
            Some(Cells(kind)) => self.list.add(kind, None, self.cells(arguments)?),
            Some(Numbered(kind)) => {
                let (number, cells) = self.first(arguments)?;
                self.add_line(kind, Some(self.number(number)?), cells)
            }
            Some(Edges(kind)) => self.add_edges(kind, arguments),
            Some(Outside(kind)) => self.add_outside(kind, arguments),
            Some(Global(add) | Other(add)) => add(self, arguments),
            None if name == "Or" => self.add_or(node),
            None if name == "Replicate" => {
                let Some(copies) = self.replicate(arguments)? else { return Ok(()) };
                self.list.begin_part(false);
                self.add_all(parts)?;
                self.list.place = constraint.place;
                match self.list.end_part() {
                    parts if parts.is_empty() => Ok(()),
                    parts => self.list.add_rule(copies.with_parts(parts)),
                }
            }
            None => self.add_all(parts),
        }
    }

    /// An alternative that demands nothing always holds, and so does the whole.
    fn add_or(&mut self, node: &Node<'_>) -> Added {
        let mut alternatives = Vec::new();
        for part in &node.parts {
            self.list.begin_part(true);
            self.add(part, HashSet::new())?;
            alternatives.push(self.list.end_part());
        }
        self.list.place = node.constraint.place;
        let whole = |kind, parts| BuiltIn::on_groups(kind, Vec::new()).with_parts(parts);
        let as_one = |mut rules: Vec<BuiltIn>| {
            if rules.len() == 1 { rules.remove(0) } else { whole(&and::AND, rules) }
        };
        match alternatives {
            all if all.is_empty() => self.list.add_impossible(),
            all if all.iter().any(Vec::is_empty) => Ok(()),
            all => self.list.add_rule(whole(&or::OR, all.into_iter().map(as_one).collect())),
        }
    }
}
