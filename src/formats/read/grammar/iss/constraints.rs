//! What each constraint means, in our rules. Odd forms mean what that program's solver makes of them.

use super::syntax::{Constraint, coordinates};
use crate::formats::read::cells::{Draft, Hints};
use crate::formats::read::rule_list::{RuleList, shape_of_side, without_repeats};
use crate::formats::read::text::Place;
use crate::formats::{ReadError, quoted};
use crate::grid::{Cell, DigitSet, Grid, Shape};
use crate::rules::{
    Kind, anti_king, anti_knight, cage, clone, diagonal, disjoint, greater, jigsaw, kropki,
    little_killer, non_consecutive, palindrome, region, renban, sum, thermo, whisper, windoku, xv,
};

type Added = Result<(), ReadError>;

#[derive(Clone, Copy)]
enum Meaning {
    Flag(&'static [&'static Kind]),
    Line(&'static Kind),
    /// It holds between any two of its cells that share an edge.
    Edges(&'static Kind),
    Other(fn(&mut Reader, &[&str]) -> Added),
}

const MEANINGS: [(&str, Meaning); 29] = [
    ("AntiKnight", Meaning::Flag(&[&anti_knight::ANTI_KNIGHT])),
    ("AntiKing", Meaning::Flag(&[&anti_king::ANTI_KING])),
    ("AntiConsecutive", Meaning::Flag(&[&non_consecutive::NON_CONSECUTIVE])),
    ("DisjointSets", Meaning::Flag(&[&disjoint::DISJOINT])),
    ("Windoku", Meaning::Flag(&[&windoku::WINDOKU])),
    ("StrictKropki", Meaning::Flag(&[&kropki::NEGATIVE_WHITE, &kropki::NEGATIVE_BLACK])),
    ("StrictXV", Meaning::Flag(&[&xv::NEGATIVE_XV])),
    // These three make the board, before any other is read.
    ("NoBoxes", Meaning::Flag(&[])),
    ("Shape", Meaning::Other(|_, _| Ok(()))),
    ("Jigsaw", Meaning::Other(|_, _| Ok(()))),
    ("Thermo", Meaning::Line(&thermo::THERMO)),
    ("Renban", Meaning::Line(&renban::RENBAN)),
    ("Palindrome", Meaning::Line(&palindrome::PALINDROME)),
    ("WhiteDot", Meaning::Edges(&kropki::WHITE)),
    ("BlackDot", Meaning::Edges(&kropki::BLACK)),
    ("X", Meaning::Edges(&xv::X)),
    ("V", Meaning::Edges(&xv::V)),
    ("GreaterThan", Meaning::Edges(&greater::GREATER)),
    ("Given", Meaning::Other(Reader::add_givens)),
    ("Diagonal", Meaning::Other(Reader::add_diagonal)),
    ("AllDifferent", Meaning::Other(Reader::add_all_different)),
    ("RegionSumLine", Meaning::Other(Reader::add_region_sum)),
    ("Whisper", Meaning::Other(Reader::add_whisper)),
    ("Cage", Meaning::Other(Reader::add_cage)),
    ("Sum", Meaning::Other(Reader::add_sum)),
    ("LittleKiller", Meaning::Other(Reader::add_little_killer)),
    ("Arrow", Meaning::Other(|reader, cells| reader.add_arrow(1, cells))),
    ("PillArrow", Meaning::Other(Reader::add_pill_arrow)),
    ("SameValues", Meaning::Other(Reader::add_same_values)),
];

/// In any case, so that a slip is refused and not taken for a title.
pub(super) fn is_flag(word: &str) -> bool {
    MEANINGS.iter().any(|(name, meaning)| {
        matches!(meaning, Meaning::Flag(_)) && name.eq_ignore_ascii_case(word)
    })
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
    let meanings = constraints.iter().map(meaning).collect::<Result<Vec<_>, _>>()?;
    let named = |name| constraints.iter().filter(move |constraint| constraint.name() == name);
    let shape = shape_of_side(side(named("Shape"))?, place, hints)?;
    let mut reader = Reader { list: RuleList::new(shape, place), little_killers: Vec::new() };
    reader.add_regions(named("Jigsaw"), named("NoBoxes").next().is_some())?;
    for (constraint, meaning) in constraints.iter().zip(meanings) {
        reader.list.place = constraint.place;
        reader.add(constraint, meaning)?;
    }
    Ok(reader.list.into_draft(Draft::new(Grid::blank(shape), &Hints::default())))
}

fn meaning(constraint: &Constraint) -> Result<Meaning, ReadError> {
    let known = MEANINGS.iter().find(|(name, _)| *name == constraint.name());
    known
        .map(|&(_, meaning)| meaning)
        .ok_or_else(|| unsupported(constraint.name(), constraint.place))
}

fn unsupported(name: &str, place: Place) -> ReadError {
    place
        .error(format!("the constraint {} is not supported in this form", quoted(name)))
        .unsupported()
}

fn side<'a>(shapes: impl Iterator<Item = &'a Constraint>) -> Result<usize, ReadError> {
    let mut known = None;
    for shape in shapes {
        let side = side_of(&shape.arguments(), shape.place)?;
        if known.replace(side).is_some_and(|earlier| earlier != side) {
            return Err(shape.place.error("found a second Shape of another size in one puzzle"));
        }
    }
    Ok(known.unwrap_or(Shape::CLASSIC.rows()))
}

/// The size may be followed by the digits, as a count or a range, and by the type of grid.
fn side_of(arguments: &[&str], place: Place) -> Result<usize, ReadError> {
    let size = arguments.first().and_then(|size| size.split_once('x'));
    let size = size.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns): (usize, usize) =
        size.ok_or_else(|| place.error("expected a shape such as 6x6"))?;
    let is_usual = |digits: &str| {
        digits.is_empty() || digits.strip_prefix("1-").unwrap_or(digits).parse() == Ok(rows)
    };
    match arguments[1..] {
        [] if rows == columns => Ok(rows),
        [digits] | [digits, "Sudoku"] if rows == columns && is_usual(digits) => Ok(rows),
        _ => {
            let shape = quoted(&arguments.join("~"));
            Err(place.error(format!("the Shape {shape} is not supported: only a square sudoku with digits from 1 to its side is")).unsupported())
        }
    }
}

/// The number before the cells, if there is one.
fn split_number<'a>(arguments: &'a [&'a str]) -> (Option<i64>, &'a [&'a str]) {
    let number = arguments.first().and_then(|first| first.parse().ok());
    (number, &arguments[usize::from(number.is_some())..])
}

struct Reader {
    list: RuleList,

    /// The first cell of each, with its place among the rules.
    little_killers: Vec<(Cell, usize)>,
}

impl Reader {
    fn add(&mut self, constraint: &Constraint, meaning: Meaning) -> Added {
        let arguments = constraint.arguments();
        match meaning {
            Meaning::Flag(_) if !arguments.is_empty() => {
                Err(unsupported(constraint.name(), constraint.place))
            }
            Meaning::Flag(kinds) => {
                kinds.iter().try_for_each(|kind| self.list.add_whole_board(kind))
            }
            Meaning::Line(kind) => self.list.add_line(kind, None, self.cells(&arguments)?),
            Meaning::Edges(kind) => self.add_edges(kind, &without_repeats(self.cells(&arguments)?)),
            Meaning::Other(add) => add(self, &arguments),
        }
    }

    fn cell(&self, name: &str) -> Result<Cell, ReadError> {
        let side = self.list.shape.rows();
        match coordinates(name) {
            Some((row, column)) if row.max(column) < side => Ok(Cell::new(row, column)),
            _ => Err(self.list.error(format!(
                "expected a cell of the {side}x{side} board, but found {}",
                quoted(name)
            ))),
        }
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, ReadError> {
        if names.is_empty() {
            return Err(self.list.error("expected the cells of this constraint"));
        }
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// `R1C1_5`, or with several digits its pencil marks. All that is said of one cell holds.
    fn add_givens(&mut self, givens: &[&str]) -> Added {
        for given in givens {
            let (name, values) = given.split_once('_').unwrap_or((given, ""));
            let digit = |value| self.list.shape.parse_digit(value);
            let digits = values.split('_').map(digit).collect::<Option<DigitSet>>();
            let digits = digits.ok_or_else(|| {
                self.list.error(format!(
                    "expected a cell and its digits, such as R1C1_5, but found {}",
                    quoted(given)
                ))
            })?;
            self.list.pencil_marks.push((self.cell(name)?, digits));
        }
        Ok(())
    }

    fn add_diagonal(&mut self, arguments: &[&str]) -> Added {
        match split_number(arguments) {
            (Some(1), []) => self.list.add_whole_board(&diagonal::ANTI_DIAGONAL),
            (Some(-1), []) => self.list.add_whole_board(&diagonal::MAIN_DIAGONAL),
            _ => Err(self.list.error("expected 1 or -1 as the direction of this diagonal")),
        }
    }

    fn add_all_different(&mut self, cells: &[&str]) -> Added {
        self.list.add(&region::REGION, None, without_repeats(self.cells(cells)?))
    }

    fn add_region_sum(&mut self, cells: &[&str]) -> Added {
        self.list.add_open_region_sum(self.cells(cells)?)
    }

    /// Without a number the gap is 5 on every board.
    fn add_whisper(&mut self, arguments: &[&str]) -> Added {
        let (gap, cells) = split_number(arguments);
        let ours = self.list.shape.digit_count().div_ceil(2) as i64;
        self.list.add_line(
            &whisper::WHISPER,
            gap.or(Some(5)).filter(|&gap| gap != ours),
            self.cells(cells)?,
        )
    }

    fn add_edges(&mut self, kind: &'static Kind, cells: &[Cell]) -> Added {
        let is_alone = |cell: &&Cell| !cells.iter().any(|other| other.touches(**cell));
        if cells.iter().all(|cell| is_alone(&cell)) {
            return Err(self
                .list
                .error(format!("no two cells of this {} share an edge", kind.name)));
        }
        if let Some(cell) = cells.iter().find(is_alone) {
            self.list.warn(format!(
                "a {} says nothing of {cell}, which touches none of its other cells",
                kind.name
            ));
        }
        for (index, &first) in cells.iter().enumerate() {
            for &later in cells[index + 1..].iter().filter(|later| later.touches(first)) {
                self.list.add(kind, None, vec![first, later])?;
            }
        }
        Ok(())
    }

    /// A sum of 0, or an empty one, is none. A cell that is named twice counts twice in the sum.
    fn add_cage(&mut self, arguments: &[&str]) -> Added {
        let (total, cells) = split_number(arguments.strip_prefix(&[""]).unwrap_or(arguments));
        let (total, cells) = (total.filter(|&total| total != 0), self.cells(cells)?);
        let mut distinct = without_repeats(cells.clone());
        distinct.sort();
        if distinct.len() == cells.len() || total.is_none() {
            return self.list.add(&cage::CAGE, total, distinct);
        }
        self.list.add(&cage::CAGE, None, distinct)?;
        self.list.add(&sum::SUM, total, cells)
    }

    fn add_sum(&mut self, arguments: &[&str]) -> Added {
        match split_number(arguments) {
            (None, _) => Err(unsupported("Sum", self.list.place)),
            (total, cells) => self.list.add(&sum::SUM, total, self.cells(cells)?),
        }
    }

    /// Its one cell is on an edge, and each edge has its own direction.
    fn add_little_killer(&mut self, arguments: &[&str]) -> Added {
        let fault = || {
            self.list.error(
                "expected a sum, and the one cell on the edge where this little killer starts",
            )
        };
        let (Some(total), [name]) = split_number(arguments) else { return Err(fault()) };
        let (first, last) = (self.cell(name)?, self.list.shape.rows() - 1);
        let step = match (first.row(), first.column()) {
            (row, 0) if row < last => (1, 1),
            (0, _) => (1, -1),
            (row, column) if column == last && row < last => (-1, -1),
            (row, column) if row == last && (1..last).contains(&column) => (-1, 1),
            _ => return Err(fault()),
        };
        let cells = little_killer::diagonal(first, step, self.list.shape);
        self.list.add(&little_killer::LITTLE_KILLER, Some(total), cells)?;
        match self.little_killers.iter().find(|(start, _)| *start == first) {
            Some(&(_, earlier)) => {
                self.list.rules.swap_remove(earlier);
                self.list.warn(format!(
                    "of the little killers that start at {first}, only the last counts"
                ));
            }
            None => self.little_killers.push((first, self.list.rules.len() - 1)),
        }
        Ok(())
    }

    fn add_pill_arrow(&mut self, arguments: &[&str]) -> Added {
        match split_number(arguments) {
            (Some(length @ (2 | 3)), cells) => self.add_arrow(length as usize, cells),
            _ => Err(self.list.error("expected 2 or 3 as the length of this pill")),
        }
    }

    /// A pill reads rightwards and downwards, however its cells are listed.
    fn add_arrow(&mut self, pill_length: usize, cells: &[&str]) -> Added {
        let mut pill = self.cells(cells)?;
        let arrow = pill.split_off(pill_length.min(pill.len()));
        pill.sort();
        let follows = |one: &Cell, next: &Cell| {
            [(0, 1), (1, 0), (1, 1)]
                .into_iter()
                .any(|step| self.list.shape.moved(*one, step) == Some(*next))
        };
        if !pill.is_sorted_by(follows) {
            return Err(self
                .list
                .error("each cell of a pill must lie right of the last, below it, or both"));
        }
        self.list.add_arrow(pill, arrow)
    }

    /// We have a rule only for sets of one cell.
    fn add_same_values(&mut self, arguments: &[&str]) -> Added {
        match split_number(arguments) {
            (Some(sets), cells) if cells.len() > 1 && sets >= cells.len() as i64 => {
                let cells = self.cells(cells)?;
                self.list.add_groups(
                    &clone::CLONE,
                    vec![cells[1..].into(), cells[..cells.len() - 1].into()],
                )
            }
            _ => Err(unsupported("SameValues", self.list.place)),
        }
    }

    /// A jigsaw's regions stand beside the boxes, unless the board has none.
    fn add_regions<'a>(
        &mut self,
        jigsaws: impl Iterator<Item = &'a Constraint>,
        has_no_boxes: bool,
    ) -> Added {
        let mut regions = Vec::new();
        for jigsaw in jigsaws {
            self.list.place = jigsaw.place;
            regions.extend(self.regions(&jigsaw.arguments())?);
        }
        if has_no_boxes || self.list.shape.box_rows() == 1 {
            return self.list.replace_boxes(regions);
        }
        regions.into_iter().try_for_each(|cells| self.list.add(&region::REGION, None, cells))
    }

    /// A symbol for each cell, in older strings after the shape. One group of another size is the
    /// part that has no region.
    fn regions(&self, arguments: &[&str]) -> Result<Vec<Vec<Cell>>, ReadError> {
        let shape = self.list.shape;
        let ([layout] | [_, layout]) = arguments else {
            return Err(self.list.error("expected the layout of this jigsaw"));
        };
        let (expected, found) = (shape.cell_count(), layout.chars().count());
        if found != expected {
            return Err(self.list.error(format!(
                "expected a region for each of {expected} cells, but found {found}"
            )));
        }
        let groups = jigsaw::group(layout.chars(), shape).into_iter().map(|(_, cells)| cells);
        let (regions, rest): (Vec<_>, Vec<_>) =
            groups.partition(|cells| cells.len() == shape.box_size());
        match &rest[..] {
            [first, _, ..] => Err(self.list.wrong_region(first)),
            _ => Ok(regions),
        }
    }
}
