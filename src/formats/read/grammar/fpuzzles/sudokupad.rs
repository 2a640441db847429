//! SudokuPad's own two forms. They state givens, regions and cages. All else is a drawing, whose meaning only a
//! person can take from the rules text.

use serde_json::Value;

use super::keys::{has_own_rules, is_empty};
use crate::formats::read::cells::{Draft, Hints};
use crate::formats::read::rule_list::{RuleList, shape_of_side};
use crate::formats::read::text::Place;
use crate::formats::{ReadError, iss, quoted};
use crate::grid::{Cell, Grid, Shape};
use crate::rules::{
    Kind, anti_king, anti_knight, cage, diagonal, kropki, no_boxes, region, sum, windoku,
};

const DRAWINGS: [&str; 4] = ["lines", "arrows", "overlays", "underlays"];
/// The whole-board rules that its metadata or its `global` list can name. Beside any dot, which is a drawing there,
/// `nonconsecutive` has no known meaning.
const FLAGS: [(&str, &Kind); 4] = [
    ("antiknight", &anti_knight::ANTI_KNIGHT),
    ("antiking", &anti_king::ANTI_KING),
    ("nonconsecutive", &kropki::NEGATIVE_WHITE),
    ("norowcol", &no_boxes::RAW),
];

/// A row and a column of the whole picture, which may have a margin around the board.
type Spot = (usize, usize);

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(
        || if value.is_null() { String::new() } else { value.to_string() },
        |text| text.trim().into(),
    )
}

/// An empty list is spelled like one of an empty object.
fn spots(list: &Value) -> Option<Vec<Spot>> {
    let spot = |pair: &Value| {
        Some((usize::try_from(pair[0].as_u64()?).ok()?, usize::try_from(pair[1].as_u64()?).ok()?))
    };
    items(list).iter().filter(|pair| !pair.is_object()).map(spot).collect()
}

/// The board, and where it starts in the picture.
struct Board {
    shape: Shape,
    corner: Spot,
}

impl Board {
    /// The regions show where the board lies. Without them, or if they cover only part of it, it is the whole picture.
    fn of(
        picture: Spot,
        regions: &[Vec<Spot>],
        place: Place,
        hints: &Hints,
    ) -> Result<Board, ReadError> {
        let bounds = |line: fn(&Spot) -> usize| {
            let lines = || regions.iter().flatten().map(line);
            lines()
                .min()
                .zip(lines().max())
                .map_or((0, 0), |(first, last)| (first, (last - first).saturating_add(1)))
        };
        let ((top, height), (left, width)) = (bounds(|spot| spot.0), bounds(|spot| spot.1));
        let size = regions.iter().map(Vec::len).max().unwrap_or(picture.0.max(picture.1));
        if (height, width, size, regions.len()) == (21, 21, 9, Shape::SAMURAI.box_count()) {
            return Ok(Board { shape: Shape::SAMURAI, corner: (top, left) });
        }
        let is_covered = height.max(width) == size && regions.len() * size == height * width;
        let (corner, (rows, columns)) =
            if is_covered { ((top, left), (height, width)) } else { ((0, 0), picture) };
        let shape = match rows.max(columns) {
            side if side != size => {
                let cause = format!(
                    "this board has {rows}x{columns} cells and regions of {size}, so its digits cannot be known"
                );
                return Err(place.error(cause).unsupported());
            }
            side if rows == columns => shape_of_side(side, place, hints)?,
            side => {
                let boxes = iss::boxes((rows, columns), side).unwrap_or((1, columns));
                Shape::of_parts((rows, columns), boxes, 1..=side)
                    .map_err(|error| place.error(error.to_string()).unsupported())?
            }
        };
        Ok(Board { shape, corner })
    }

    fn cell(&self, (row, column): Spot) -> Option<Cell> {
        let (row, column) = (row.checked_sub(self.corner.0)?, column.checked_sub(self.corner.1)?);
        (row.max(column) < Shape::MAX_SIDE)
            .then(|| Cell::new(row, column))
            .filter(|&cell| self.shape.contains(cell))
    }

    fn cells(&self, spots: &[Spot]) -> Option<Vec<Cell>> {
        let mut cells: Vec<Cell> =
            spots.iter().map(|&spot| self.cell(spot)).collect::<Option<_>>()?;
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    }
}

/// Reads the form that links mark with `scl` or `ctc`.
pub(super) fn read(puzzle: &Value, place: Place, hints: &Hints) -> Result<Draft, ReadError> {
    let rows = items(&puzzle["cells"]);
    let picture = (rows.len(), rows.iter().map(|row| items(row).len()).max().unwrap_or(0));
    let regions: Option<Vec<_>> = items(&puzzle["regions"]).iter().map(spots).collect();
    let mut regions = regions
        .filter(|_| picture.1 > 0)
        .ok_or_else(|| place.error("expected a SudokuPad puzzle with cells and regions"))?;
    regions.retain(|region| !region.is_empty());
    let board = Board::of(picture, &regions, place, hints)?;
    let (shape, mut unseen) = (board.shape, Vec::new());
    let (mut list, mut draft) =
        (RuleList::new(shape, place), Draft::new(Grid::blank(shape), &Hints::default()));

    for (row, column, content) in rows.iter().enumerate().flat_map(|(row, cells)| {
        items(cells).iter().enumerate().map(move |(column, cell)| (row, column, cell))
    }) {
        // They may be a setter's, or a solver's notes.
        let has_marks =
            ["centremarks", "pencilMarks", "candidates"].iter().any(|key| !is_empty(&content[key]));
        unseen.extend(has_marks.then_some("pencil marks"));
        match (text_of(&content["value"]), board.cell((row, column))) {
            (text, _) if text.is_empty() => {}
            (_, None) => unseen.push("digits beside the board"),
            (text, Some(cell)) => {
                let fault = || {
                    place.error(format!(
                        "{cell} has {}, which is no digit of this board",
                        quoted(&text)
                    ))
                };
                draft.givens.set(cell, Some(shape.parse_digit(&text).ok_or_else(fault)?));
            }
        }
    }
    let regions: Option<Vec<_>> = regions.iter().map(|region| board.cells(region)).collect();
    let mut regions =
        regions.ok_or_else(|| place.error("a region has a cell that is off the board"))?;
    regions.sort();
    if regions != shape.box_cells() {
        list.replace_boxes(regions)?;
    }

    let mut metadata = puzzle["metadata"].as_object().cloned().unwrap_or_default();
    for cage in items(&puzzle["cages"]) {
        let (text, cells) =
            (text_of(&cage["value"]), spots(&cage["cells"]).and_then(|spots| board.cells(&spots)));
        match (text.split_once(": ").filter(|(key, _)| !key.contains(' ')), cells) {
            // Older puzzles keep their title and their rules in cages.
            (Some((key, value)), _) => _ = metadata.entry(key).or_insert(value.into()),
            (None, Some(cells)) => unseen.extend(add_cage(cage, &text, cells, &mut list)?),
            (None, None) => unseen.push("drawings"),
        }
    }
    let has_drawings = DRAWINGS.iter().any(|key| !is_empty(&puzzle[key]));
    unseen.extend(has_drawings.then_some("drawings"));
    let is_on = |value: &Value| *value == true || *value == "true";
    let named = metadata.iter().filter(|(_, value)| is_on(value)).map(|(key, _)| key.clone());
    for name in named.chain(items(&puzzle["global"]).iter().map(text_of)) {
        match FLAGS.iter().find(|&&(own, _)| own == name) {
            Some(("nonconsecutive", _)) if !is_empty(&puzzle["overlays"]) => {
                unseen.push("metadata")
            }
            Some((_, kind)) if !list.has(kind) => list.add_whole_board(kind)?,
            Some(_) => {}
            None => unseen.push("metadata"),
        }
    }
    unseen.extend(
        metadata
            .get("rules")
            .into_iter()
            .chain(puzzle.get("rules"))
            .any(has_own_rules)
            .then_some("rules text"),
    );
    unseen.sort_unstable();
    unseen.dedup();
    list.warn_of_unseen(&unseen);
    [draft.title, draft.author] =
        ["title", "author"].map(|key| metadata.get(key).or(puzzle.get(key)).map(text_of));
    Ok(list.into_draft(draft))
}

/// Returns what it could not read. A cage with a number is a killer's, unless it says that digits may repeat.
fn add_cage(
    cage: &Value,
    text: &str,
    cells: Vec<Cell>,
    list: &mut RuleList,
) -> Result<Option<&'static str>, ReadError> {
    let number = text.parse().ok().or(cage["sum"].as_i64()).filter(|&sum| sum > 0);
    let is_in_line =
        |line: fn(Cell) -> usize| cells.iter().all(|&cell| line(cell) == line(cells[0]));
    match (cage["unique"].as_bool(), number) {
        _ if cells.is_empty() => {}
        (Some(true), _)
            if cage["type"] == "rowcol" && (is_in_line(Cell::row) || is_in_line(Cell::column)) =>
        {
            // Where the picture says which lines are units, its metadata turns the usual ones off.
            list.add(&region::REGION, None, cells)?
        }
        (Some(true), _) if cage["style"] == "extraregion" => {
            list.add(&region::REGION, None, cells)?
        }
        (Some(true), _) | (None, Some(_)) => list.add(&cage::CAGE, number, cells)?,
        (Some(false), Some(_)) => list.add(&sum::SUM, number, cells)?,
        (_, None) => return Ok((cage["hidden"] != true).then_some("drawings")),
    }
    Ok((number.is_none() && !text.is_empty()).then_some("drawings"))
}

/// Reads the form that links mark with `scf`. A symbol is a digit, or 0 for a blank, with up to five blanks after it.
/// Letters after the last cell add rules, a title or an author.
pub(super) fn read_classic(code: &str, place: Place, hints: &Hints) -> Result<Draft, ReadError> {
    const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
    let (shape, mut rest, mut values) = (shape_of_side(9, place, hints)?, code.chars(), Vec::new());
    let garbled = || place.error("this SudokuPad puzzle is cut short or garbled");
    while values.len() < shape.cell_count() {
        let number = rest.next().and_then(|symbol| SYMBOLS.find(symbol)).ok_or_else(garbled)?;
        values.push((number % 10) as u8);
        values.resize(values.len() + number / 10, 0);
    }
    values.truncate(shape.cell_count());
    let mut draft =
        Draft::new(Grid::from_values(shape, values).ok_or_else(garbled)?, &Hints::default());
    let mut list = RuleList::new(shape, place);
    while let Some(letter) = rest.next() {
        match letter {
            '*' => {}
            'w' => list.add_whole_board(&windoku::WINDOKU)?,
            'x' => list.add_whole_board(&diagonal::DIAGONAL)?,
            't' | 'a' => {
                // A star ends the text, and two stand for one.
                let mut text = String::new();
                while let Some(symbol) =
                    rest.next().filter(|&own| own != '*' || rest.as_str().starts_with('*'))
                {
                    text.extend(if symbol == '*' { rest.next() } else { Some(symbol) });
                }
                *(if letter == 't' { &mut draft.title } else { &mut draft.author }) = Some(text);
            }
            _ => {
                return Err(place
                    .error(format!(
                        "the option {letter:?} of this SudokuPad puzzle is not supported"
                    ))
                    .unsupported());
            }
        }
    }
    Ok(list.into_draft(draft))
}
