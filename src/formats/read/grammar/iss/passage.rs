//! Deciding which lines make one puzzle. The format has no mark for the end of one, so this goes
//! by what the lines hold, and says where it had to guess.

use std::collections::HashSet;

use super::constraints::COMPOSITES;
use super::syntax::{self, Constraint, coordinates};
use crate::formats::read::text::Place;

/// The side of a board that has no `Shape`.
const USUAL_SIDE: usize = 9;
/// No classic sudoku has fewer givens, and few variants name fewer cells.
const FEWEST_CLUES: usize = 17;
/// A little killer names one cell, and speaks of about so many.
const CELLS_OF_DIAGONAL: usize = 5;

/// What stands before a line, from the least sign of a new puzzle to the most.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Gap {
    #[default]
    LineEnd,
    Comment,
    EmptyLine,
}

/// Lines that belong to one puzzle, and what they hold.
#[derive(Default)]
pub(super) struct Passage {
    pub lines: Vec<(Place, String)>,
    pub bytes: usize,
    pub gap: Gap,
    /// Whether it is a guess that the puzzle has these lines and no others.
    pub is_guess: bool,
    /// The highest row, column or digit that its `Shape` allows.
    side: Option<usize>,
    /// Its highest row, column or digit.
    reach: usize,
    constraints: usize,
    /// The arguments of all but the `Shape` and the whole-board rules.
    clues: usize,
    has_whole_board_rule: bool,
    has_cages: bool,
    /// How many more of `Or` and its like it opens than it ends.
    unclosed: isize,
    /// What a puzzle says only once: a whole-board rule, a cell's given, or a cell's cage.
    claims: HashSet<String>,
    starts_with_shape: bool,
    /// Whether its first line has a `Shape` and no clue, as the first of many lines has.
    has_heading: bool,
    indent: usize,
}

#[derive(Clone, Copy)]
enum Verdict {
    Together { is_sure: bool },
    Apart { is_sure: bool },
}

impl Passage {
    /// Takes a line, and those that carry on its last constraint.
    pub fn new(lines: Vec<(Place, String)>, gap: Gap) -> Passage {
        let first = lines.first().map_or("", |(_, text)| text);
        let mut passage =
            Passage { gap, indent: first.len() - first.trim_start().len(), ..Passage::default() };
        // A fault is reported when the puzzle is read.
        let constraints = syntax::parse(lines.iter().map(|(place, text)| (*place, text.as_str())));
        constraints.iter().flatten().for_each(|constraint| passage.note(constraint));
        Passage {
            bytes: lines.iter().map(|(_, text)| text.len()).sum(),
            lines,
            starts_with_shape: passage.side.is_some(),
            has_heading: passage.side.is_some() && passage.clues == 0,
            ..passage
        }
    }

    fn note(&mut self, constraint: &Constraint) {
        self.constraints += 1;
        let (name, arguments) = (constraint.name(), constraint.arguments());
        self.has_cages |= name == "Cage";
        match (name, &arguments[..]) {
            ("Shape", _) => {
                let sides = arguments
                    .iter()
                    .take(2)
                    .flat_map(|size| size.split(['x', '-']))
                    .filter(|side| !side.is_empty());
                self.side =
                    sides.map(|side| side.parse().unwrap_or(USUAL_SIDE)).max().or(Some(USUAL_SIDE));
            }
            ("End", _) => self.unclosed -= 1,
            _ if COMPOSITES.contains(&name) => self.unclosed += 1,
            (_, []) | ("Diagonal", _) => {
                self.has_whole_board_rule = true;
                self.claims.insert(format!("{name}{}", arguments.concat()));
            }
            ("Jigsaw", [.., layout]) => {
                self.clues += 1;
                self.reach = self.reach.max(layout.len().isqrt());
                self.claims.insert(name.into());
            }
            ("LittleKiller", [_, cell]) => {
                self.clues += CELLS_OF_DIAGONAL;
                self.note_clue(name, cell);
            }
            _ => arguments.iter().for_each(|argument| self.note_clue(name, argument)),
        }
    }

    fn note_clue(&mut self, name: &str, argument: &str) {
        self.clues += 1;
        let mut words = argument.split('_');
        let Some((row, column)) = words.next().and_then(coordinates) else { return };
        let digits: Vec<usize> = words.filter_map(|digit| digit.parse().ok()).collect();
        self.reach = digits.iter().copied().fold(self.reach.max(row.max(column) + 1), usize::max);
        if self.unclosed == 0 && (name == "Cage" || digits.len() == 1) {
            self.claims.insert(format!("{name} {row} {column}"));
        }
    }

    /// Whether it holds enough to be a puzzle.
    pub fn looks_whole(&self) -> bool {
        self.clues >= FEWEST_CLUES
            || (self.clues > 0 && (self.side.is_some() || self.has_whole_board_rule))
    }

    /// Whether it might be a stray piece of some other puzzle.
    pub fn is_scrap(&self) -> bool {
        !self.looks_whole() && self.side.is_none()
    }

    /// Whether it is written as one line among many is.
    fn is_plainly_part(&self) -> bool {
        self.constraints == 1 || self.clues == 0 || self.indent > 0
    }

    /// The side that the `Shape` of one of the two gives, and the reach of the other.
    fn side_and_reach(&self, other: &Passage) -> Option<(usize, usize)> {
        self.side.map(|side| (side, other.reach)).or(other.side.map(|side| (side, self.reach)))
    }

    /// Whether no setter would put both in one puzzle.
    fn excludes(&self, other: &Passage) -> bool {
        (self.side.is_some() && other.side.is_some())
            || self.side_and_reach(other).is_some_and(|(side, reach)| reach > side)
            || !self.claims.is_disjoint(&other.claims)
    }

    /// Whether the one without a `Shape` has the size of the other, and not that of a 9×9.
    fn shares_board(&self, other: &Passage) -> bool {
        self.side_and_reach(other)
            .is_some_and(|(side, reach)| reach <= side && (side < USUAL_SIDE || reach > USUAL_SIDE))
    }

    /// The first sign that applies decides. `is_list` says that others which stand like these two
    /// are known to be a puzzle each.
    fn judge(&self, next: &Passage, is_list: bool) -> Verdict {
        use Verdict::{Apart, Together};
        let is_spread = self.lines.len() > 1;
        let (touches, is_parted) = (next.gap == Gap::LineEnd, next.gap == Gap::EmptyLine);
        let (are_whole, clash) = (self.looks_whole() && next.looks_whole(), self.excludes(next));
        if self.side.is_some() && next.side.is_some() {
            // Where a `Shape` comes late, the lines after it may belong to the next.
            return Apart { is_sure: self.starts_with_shape || !touches };
        }
        if self.unclosed > 0 && next.side.is_none() {
            return Together { is_sure: true };
        }
        if self.has_heading && touches {
            return Together { is_sure: !(are_whole && clash) };
        }
        if are_whole && (clash || is_list) {
            return Apart { is_sure: !is_spread || !touches };
        }
        let has_bare_shape = [self, next].iter().any(|one| one.side.is_some() && one.clues == 0);
        if has_bare_shape && !is_list {
            return Together { is_sure: true };
        }
        if self.side.is_some() && self.shares_board(next) {
            return Together { is_sure: !is_list && !clash };
        }
        if is_list && (!is_spread || is_parted) {
            return Apart { is_sure: clash };
        }
        if is_parted {
            let is_addition = self.looks_whole() != next.looks_whole() && !clash;
            return if is_addition {
                Together { is_sure: false }
            } else {
                Apart { is_sure: false }
            };
        }
        // Two killers would have a caged cell in common.
        let is_one_killer = self.has_cages && next.has_cages;
        let stand_alone = clash || (are_whole && next.indent == 0 && !is_one_killer);
        if stand_alone && (!is_spread || (clash && !touches)) {
            return Apart { is_sure: false };
        }
        // A long line of givens is as usual at the end of a puzzle as it is alone.
        let is_last_line = is_spread && touches && next.constraints == 1;
        let may_be_two =
            clash || (next.looks_whole() && (are_whole || next.side.is_some()) && !is_last_line);
        Together { is_sure: (self.is_plainly_part() || next.is_plainly_part()) && !may_be_two }
    }

    fn append(&mut self, next: Passage) {
        self.lines.extend(next.lines);
        self.claims.extend(next.claims.into_iter().filter(|_| self.unclosed == 0));
        self.unclosed += next.unclosed;
        self.bytes += next.bytes;
        self.is_guess |= next.is_guess;
        self.side = self.side.or(next.side);
        self.reach = self.reach.max(next.reach);
        self.constraints += next.constraints;
        self.clues += next.clues;
        self.has_whole_board_rule |= next.has_whole_board_rule;
        self.has_cages |= next.has_cages;
    }
}

/// A passage for each puzzle. Lines that touch are joined first, and those across an empty line last.
pub(super) fn into_puzzles(mut passages: Vec<Passage>) -> Vec<Passage> {
    for gap in [Gap::LineEnd, Gap::Comment, Gap::EmptyLine] {
        let mut joined = Vec::new();
        let mut rest = passages.into_iter().peekable();
        while let Some(first) = rest.next() {
            let others = std::iter::from_fn(|| rest.next_if(|next| next.gap <= gap));
            joined.extend(join_across(gap, std::iter::once(first).chain(others).collect()));
        }
        passages = joined;
    }
    passages
}

fn join_across(gap: Gap, passages: Vec<Passage>) -> Vec<Passage> {
    let is_list = passages.windows(2).any(|pair| {
        pair[1].gap == gap && pair.iter().all(Passage::looks_whole) && pair[0].excludes(&pair[1])
    });
    let mut joined: Vec<Passage> = Vec::new();
    for mut next in passages {
        let Some(last) = joined.last_mut().filter(|_| next.gap == gap) else {
            joined.push(next);
            continue;
        };
        match last.judge(&next, is_list) {
            Verdict::Together { is_sure } => {
                last.is_guess |= !is_sure;
                last.append(next);
            }
            Verdict::Apart { is_sure } => {
                last.is_guess |= !is_sure;
                next.is_guess |= !is_sure;
                joined.push(next);
            }
        }
    }
    joined
}
