//! The constraints that make the board: its shape, its regions and its extra cells. They are read before any other.

use std::collections::{HashMap, HashSet};

use super::reader::{Added, Reader};
use super::syntax::Constraint;
use crate::formats::read::cells::Hints;
use crate::formats::read::rule_list::{RuleList, shape_of_side};
use crate::formats::read::text::Place;
use crate::formats::{ReadError, iss, quoted};
use crate::grid::{Cell, Layer, Shape};
use crate::rules::board::doppelganger::DOPPELGANGER;
use crate::rules::chaos::construction::CHAOS;
use crate::rules::chaos::region_of;
use crate::rules::general::var::VAR;
use crate::rules::groups::one_of::ONE_OF;
use crate::rules::groups::same_values::SAME_VALUES;
use crate::rules::{BuiltIn, board, jigsaw, no_boxes, region, windoku};

/// That program itself allows 1,000 cells in all.
const MOST_EXTRA_CELLS: usize = 5000;

/// What a `Shape` says.
#[derive(Clone, Copy, PartialEq)]
struct Size {
    rows: usize,
    columns: usize,
    lowest: usize,
    highest: usize,
    is_raw: bool,
}

impl Size {
    const USUAL: Size = Size { rows: 9, columns: 9, lowest: 1, highest: 9, is_raw: false };

    /// The size may be followed by the digits, as a count or a range, and by the type of grid.
    fn of(shape: &Constraint) -> Result<Size, ReadError> {
        let arguments = shape.arguments();
        let fault = |expected: &str, found: &str| {
            shape.place.error(format!(
                "cannot read this Shape: expected {expected}, but found {}",
                quoted(found)
            ))
        };
        let [size, digits, kind, more] =
            [0, 1, 2, 3].map(|place| arguments.get(place).copied().unwrap_or(""));
        let pair = |text: &str, mark| {
            text.split_once(mark).and_then(|(one, other)| one.parse().ok().zip(other.parse().ok()))
        };
        let (rows, columns): (usize, usize) =
            pair(size, 'x').ok_or_else(|| fault("a shape such as 6x6", size))?;
        let count = if digits.is_empty() { Some(rows.max(columns)) } else { digits.parse().ok() };
        let range = count.map(|count| (1, count)).or_else(|| pair(digits, '-'));
        let (lowest, highest) = range.ok_or_else(|| fault("digits such as 9 or 0-8", digits))?;
        match (kind, more) {
            ("" | "Sudoku" | "Raw", "") => {
                Ok(Size { rows, columns, lowest, highest, is_raw: kind == "Raw" })
            }
            _ => Err(fault("the type Sudoku or Raw", &arguments[2..].join("~"))),
        }
    }

    /// Where no boxes fit, a row or a column stands for them.
    fn shape(self, region_size: usize, place: Place, hints: &Hints) -> Result<Shape, ReadError> {
        let Size { rows, columns, lowest, highest, is_raw } = self;
        let line = if rows > columns { (rows, 1) } else { (1, columns) };
        let boxes = iss::boxes((rows, columns), region_size).filter(|_| !is_raw).unwrap_or(line);
        let shape = Shape::of_parts((rows, columns), boxes, lowest..=highest);
        match (shape.map_err(|error| place.error(error.to_string()).unsupported())?, hints.shape) {
            (shape, _) if shape.is_usual() || shape.is_standard() && hints.shape.is_some() => {
                shape_of_side(rows, place, hints)
            }
            (shape, Some(asked)) if asked != shape => {
                Err(place.error(format!("found a board of {shape}, and not of {asked}")))
            }
            (shape, _) => Ok(shape),
        }
    }
}

fn named<'a>(
    constraints: &'a [Constraint],
    name: &'a str,
) -> impl DoubleEndedIterator<Item = &'a Constraint> {
    constraints.iter().filter(move |constraint| constraint.name() == name)
}

/// The reader for the other constraints.
pub(super) fn read(
    constraints: &[Constraint],
    place: Place,
    hints: &Hints,
) -> Result<Reader, ReadError> {
    let has = |name| named(constraints, name).next().is_some();
    let mut stated = None;
    for shape in named(constraints, "Shape") {
        let size = Size::of(shape)?;
        if stated.replace(size).is_some_and(|earlier| earlier != size) {
            return Err(shape.place.error("found a second Shape of another size in one puzzle"));
        }
    }
    let size = stated.unwrap_or(Size::USUAL);
    let region_size = named(constraints, "RegionSize").next_back().map(region_size).transpose()?;
    let cells_in_region = region_size.unwrap_or(size.rows.max(size.columns));
    let shape = size.shape(cells_in_region, place, hints)?;
    let has_boxes = !has("NoBoxes") && shape.has_real_boxes();
    let mut reader = Reader {
        list: RuleList::new(shape, place),
        name: "Var".into(),
        extras: HashMap::new(),
        groups: HashMap::new(),
        boxes: if has_boxes { shape.box_cells() } else { Vec::new() },
        pieces: Vec::new(),
        region_size,
        has_chaos: has("ChaosConstruction"),
        shares_ranks: named(constraints, "FullRankTies")
            .next_back()
            .is_some_and(|ties| ties.arguments() == ["any"]),
        superseded: HashSet::new(),
    };
    for jigsaw in named(constraints, "Jigsaw") {
        reader.list.place = jigsaw.place;
        reader.pieces.extend(reader.pieces_of(&jigsaw.arguments(), cells_in_region)?);
    }
    reader.add_regions(size.is_raw, has("Doppelganger"), cells_in_region)?;
    if has("Doppelganger") {
        let names_lacking =
            |own: &Constraint| own.arguments().iter().any(|argument| argument.starts_with("DG"));
        reader.add_doppelganger(constraints.iter().any(names_lacking))?;
    }
    reader.add_vars(named(constraints, "Var").rev())?;
    Ok(reader)
}

fn region_size(constraint: &Constraint) -> Result<usize, ReadError> {
    let text = constraint.arguments().join("~");
    let size = text.parse().ok().filter(|size| (1..=Shape::MAX_SIDE).contains(size));
    size.ok_or_else(|| {
        constraint.place.error(format!(
            "cannot read this RegionSize: expected a number of cells, but found {}",
            quoted(&text)
        ))
    })
}

impl Reader {
    /// A symbol for each cell, in older strings after the shape. One group of another size is the
    /// part that has no region.
    fn pieces_of(&self, arguments: &[&str], size: usize) -> Result<Vec<Vec<Cell>>, ReadError> {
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
        let (regions, rest): (Vec<_>, Vec<_>) = jigsaw::regions(layout.chars(), shape)
            .into_iter()
            .partition(|cells| cells.len() == size);
        match &rest[..] {
            [first, _, ..] => Err(self.list.wrong_region(first)),
            _ => Ok(regions),
        }
    }

    /// A jigsaw's pieces stand beside the boxes, unless the board has none. A doppelganger never speaks of them.
    fn add_regions(&mut self, is_raw: bool, has_doppelganger: bool, size: usize) -> Added {
        let (shape, mut beside) = (self.list.shape, self.pieces.clone());
        if is_raw {
            self.list.add_whole_board(&no_boxes::RAW)?;
        }
        if self.has_chaos {
            self.list.add(&CHAOS, (size != shape.box_size()).then_some(size as i64), Vec::new())?;
            self.name_cells("CC", shape.cells().map(region_of).collect());
            beside.extend(self.boxes.clone());
        } else if self.boxes.is_empty() && !is_raw {
            self.list.replace_boxes(if has_doppelganger {
                Vec::new()
            } else {
                std::mem::take(&mut beside)
            })?;
        }
        beside.into_iter().try_for_each(|cells| self.list.add(&region::REGION, None, cells))
    }

    /// Other constraints can name the digit that each unit lacks, which then needs an extra cell.
    fn add_doppelganger(&mut self, names_lacking: bool) -> Added {
        if self.has_chaos && !self.boxes.is_empty() {
            return Err(self
                .list
                .error("a Doppelganger with both boxes and chaos is not supported")
                .unsupported());
        }
        self.list.add_whole_board(&DOPPELGANGER)?;
        if !names_lacking {
            return Ok(());
        }
        let shape = self.list.shape;
        for (prefix, units, count, width) in [
            ("DGC", shape.row_cells().collect(), shape.rows(), shape.columns()),
            ("DGR", shape.column_cells().collect(), shape.columns(), shape.columns()),
            ("DGB", self.boxes.clone(), shape.box_size(), shape.box_columns()),
            ("DGZ", Vec::new(), 1, 1),
        ] {
            let cells = self.add_group(prefix, prefix, count, width)?;
            for (unit, &lacking) in units.iter().zip(&cells) {
                self.list.add(&region::REGION, None, [&unit[..], &[lacking]].concat())?;
            }
            if units.is_empty() {
                self.list.add_rule(BuiltIn::on_cells(&ONE_OF, None, cells).with_digits(vec![0]))?;
            }
        }
        Ok(())
    }

    /// `vars` has the last first, since that one counts of those with one prefix. A prefix stays as the name if it can.
    fn add_vars<'a>(&mut self, vars: impl Iterator<Item = &'a Constraint>) -> Added {
        let mut vars = Vec::from_iter(vars.map(|var| (var.arguments(), var.place)));
        vars.sort_by_key(|(arguments, _)| arguments.first().map(|prefix| (prefix.len(), *prefix)));
        vars.dedup_by_key(|(arguments, _)| arguments.first().copied());
        let mut taken = HashSet::from(["CC", "DGB", "DGC", "DGR", "DGZ"].map(String::from));
        for (arguments, place) in vars {
            self.list.place = place;
            let (prefix, _) = self.first(&arguments)?;
            if prefix.is_empty() || !prefix.bytes().all(|letter| letter.is_ascii_uppercase()) {
                return Err(self.expected("a prefix of capital letters", prefix));
            }
            let size = arguments.get(2).copied().filter(|size| !size.is_empty()).unwrap_or("1");
            let count =
                |text: &str| text.parse::<u16>().ok().filter(|&count| count > 0).map(usize::from);
            let dimensions = match size.split_once('x') {
                Some((rows, width)) => {
                    count(rows).zip(count(width)).map(|(rows, width)| (rows * width, width))
                }
                None => count(size).zip(Some(self.list.shape.columns())),
            };
            let (count, width) =
                dimensions.ok_or_else(|| self.expected("a size such as 8 or 9x9", size))?;
            let spare = ('A'..='Z')
                .flat_map(|second| ('A'..='Z').map(move |third| format!("V{second}{third}")));
            let name = [prefix.chars().take(3).collect()]
                .into_iter()
                .chain(spare)
                .find(|name| taken.insert(name.clone()));
            self.add_group(&format!("V{prefix}"), &name.unwrap_or_default(), count, width)?;
        }
        Ok(())
    }

    /// Adds so many extra cells in rows of this width. One row is a list.
    fn add_group(
        &mut self,
        prefix: &str,
        name: &str,
        count: usize,
        width: usize,
    ) -> Result<Vec<Cell>, ReadError> {
        let layer = Layer::named(name, count <= width)
            .filter(|_| self.extras.len() + count <= MOST_EXTRA_CELLS);
        let cells: Option<Vec<Cell>> =
            (0..count).map(|place| layer?.cell(place / width, place % width)).collect();
        let cells = cells.ok_or_else(|| {
            self.list.error(format!(
                "a puzzle may have {MOST_EXTRA_CELLS} extra cells, in rows and columns of up to {}",
                Layer::LONGEST
            ))
        })?;
        self.list.add(&VAR, None, cells.clone())?;
        self.name_cells(prefix, cells.clone());
        Ok(cells)
    }

    fn name_cells(&mut self, prefix: &str, cells: Vec<Cell>) {
        self.extras.extend(iss::extra_names(prefix, cells.len()).zip(cells.iter().copied()));
        self.groups.insert(prefix.into(), cells);
    }

    /// Its windows have a cell for each digit unless `RegionSize` says otherwise, whatever the boxes.
    pub(super) fn add_windoku(&mut self) -> Added {
        let shape = self.list.shape;
        let (size, values) = ((shape.rows(), shape.columns()), 1..=shape.digit_count());
        let boxes = iss::boxes(size, self.region_size.unwrap_or(shape.digit_count()));
        if shape.is_standard() || boxes == Some((shape.box_rows(), shape.box_columns())) {
            return self.list.add_whole_board(&windoku::WINDOKU);
        }
        let windows =
            boxes.and_then(|boxes| Shape::of_parts(size, boxes, values).ok()).map(windoku::windows);
        windows
            .into_iter()
            .flatten()
            .try_for_each(|cells| self.list.add(&region::REGION, None, cells))
    }

    /// Our rule knows only the boxes, or a jigsaw in their place.
    pub(super) fn add_region_same_values(&mut self) -> Added {
        if !self.has_chaos && (self.pieces.is_empty() || self.list.has(&jigsaw::JIGSAW)) {
            return self.list.add_whole_board(&board::region_same_values::REGION_SAME_VALUES);
        }
        let shape = self.list.shape;
        let mut units = Vec::from_iter(
            shape
                .row_cells()
                .chain(shape.column_cells())
                .chain(self.boxes.clone())
                .chain(self.pieces.clone()),
        );
        let largest = units.iter().map(Vec::len).max();
        units.retain(|unit| Some(unit.len()) == largest && unit.len() < shape.digit_count());
        if units.len() < 2 { Ok(()) } else { self.list.add_groups(&SAME_VALUES, units) }
    }
}
