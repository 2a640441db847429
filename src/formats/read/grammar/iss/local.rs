//! The constraints on a few cells whose arguments take more than a line of the table to read.

use super::reader::{Added, Reader, split_number};
use crate::formats::read::rule_list::without_repeats;
use crate::grid::{Cell, DigitSet, Layer};
use crate::rules::groups::{
    contains, count_distinct, equal_sum, index, one_of, same_values, weighted_sum,
};
use crate::rules::lines::sum_line;
use crate::rules::{BuiltIn, Kind, cage, clone, diagonal, jigsaw, rectangle, region, sum, whisper};

impl Reader {
    /// `R1C1_5`, or with several digits its pencil marks. All that is said of one cell holds.
    pub(super) fn add_givens(&mut self, givens: &[&str]) -> Added {
        for given in givens {
            let (name, values) = given.split_once('_').unwrap_or((given, ""));
            let values = self
                .digits(values.split('_'))
                .map_err(|_| self.expected("a cell and its digits, such as R1C1_5", given))?;
            let cell = self.cell(name)?;
            if cell.layer() == Layer::REGIONS {
                self.list.warn("regions are numbered in reading order here, which may change what a given on a CC cell means");
            }
            if cell.is_extra() || self.list.is_in_part() {
                self.list.add_rule(
                    BuiltIn::on_cells(&one_of::ONE_OF, None, vec![cell]).with_digits(values),
                )?;
            } else {
                let digits: DigitSet = values
                    .into_iter()
                    .filter_map(|value| self.list.shape.digit_of(value))
                    .collect();
                self.list.pencil_marks.push((cell, digits));
            }
        }
        Ok(())
    }

    pub(super) fn add_diagonal(&mut self, arguments: &[&str]) -> Added {
        match split_number(arguments) {
            _ if self.list.shape.rows() != self.list.shape.columns() => {
                Err(self.list.error("a Diagonal needs a square board"))
            }
            (Some(1), []) => self.list.add_whole_board(&diagonal::ANTI_DIAGONAL),
            (Some(-1), []) => self.list.add_whole_board(&diagonal::MAIN_DIAGONAL),
            _ => Err(self.list.error("expected 1 or -1 as the direction of this diagonal")),
        }
    }

    pub(super) fn add_all_different(&mut self, cells: &[&str]) -> Added {
        self.list.add(&region::REGION, None, without_repeats(self.cells(cells)?))
    }

    /// Adds a rule after its number, which counts as `least` if it is less.
    pub(super) fn add_at_least(
        &mut self,
        kind: &'static Kind,
        least: i64,
        arguments: &[&str],
    ) -> Added {
        let (number, cells) = self.first(arguments)?;
        self.list.add(kind, Some(self.number(number)?.max(least)), self.cells(cells)?)
    }

    /// It follows the boxes, or else the jigsaw. All cells outside those are as one region.
    pub(super) fn add_region_sum(&mut self, cells: &[&str]) -> Added {
        let cells = self.cells(cells)?;
        let regions = if self.boxes.is_empty() { &self.pieces } else { &self.boxes };
        let has_our_regions = !self.boxes.is_empty() || self.list.has(&jigsaw::JIGSAW);
        if self.has_chaos {
            return Err(self
                .list
                .error("a RegionSumLine cannot follow the regions of a ChaosConstruction"));
        } else if regions.is_empty() {
            self.list.warn("a region-sum line demands nothing on a board without regions");
            return Ok(());
        } else if has_our_regions && cells.len() > 1 && !cells.iter().any(|cell| cell.is_extra()) {
            return self.list.add_open_region_sum(cells);
        }
        let region = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
        self.add_equal_groups(
            cells.chunk_by(|one, next| region(one) == region(next)).map(Vec::from).collect(),
        )
    }

    pub(super) fn add_equal_sum(&mut self, names: &[&str]) -> Added {
        self.cells(&names[..names.len().min(1)])?;
        self.add_equal_groups(self.segments(names)?)
    }

    fn add_equal_groups(&mut self, mut groups: Vec<Vec<Cell>>) -> Added {
        groups.retain(|group| !group.is_empty());
        if groups.len() < 2 { Ok(()) } else { self.list.add_groups(&equal_sum::EQUAL_SUM, groups) }
    }

    /// Without a number the gap is 5 on every board.
    pub(super) fn add_whisper(&mut self, arguments: &[&str]) -> Added {
        let (gap, cells) = split_number(arguments);
        let ours = whisper::usual_gap(self.list.shape);
        self.add_line(&whisper::WHISPER, gap.or(Some(5)).filter(|&gap| gap != ours), cells)
    }

    pub(super) fn add_sum_line(&mut self, arguments: &[&str]) -> Added {
        match arguments {
            [line @ .., "LOOP"] => self.add_at_least(&sum_line::SUM_LOOP, i64::MIN, line),
            line => self.add_at_least(&sum_line::SUM_LINE, i64::MIN, line),
        }
    }

    pub(super) fn add_edges(&mut self, kind: &'static Kind, names: &[&str]) -> Added {
        let cells = without_repeats(self.cells(names)?);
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
    pub(super) fn add_cage(&mut self, arguments: &[&str]) -> Added {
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

    /// The sum may be followed by a factor for each cell, as in `0_=_1_-1`.
    pub(super) fn add_sum(&mut self, arguments: &[&str]) -> Added {
        let (first, cells) = self.first(arguments)?;
        let Some((total, factors)) = first.split_once("_=_") else {
            return self.list.add(&sum::SUM, Some(self.number(first)?), self.cells(cells)?);
        };
        let (cells, factors) = (self.cells(cells)?, self.numbers(factors.split('_'))?);
        if cells.len() != factors.len() || factors.iter().any(|factor| factor.abs() > 100) {
            return Err(self.expected(
                &format!("a factor from -100 to 100 for each of {} cells", cells.len()),
                first,
            ));
        }
        self.add_weighted(self.number(total)?, cells, factors)
    }

    fn add_weighted(&mut self, total: i64, cells: Vec<Cell>, factors: Vec<i64>) -> Added {
        self.list.add_rule(
            BuiltIn::on_cells(&weighted_sum::WEIGHTED_SUM, Some(total), cells)
                .with_table(vec![factors]),
        )
    }

    pub(super) fn add_pill_arrow(&mut self, arguments: &[&str]) -> Added {
        match split_number(arguments) {
            (Some(length @ (2 | 3)), cells) => self.add_arrow(length as usize, cells),
            _ => Err(self.list.error("expected 2 or 3 as the length of this pill")),
        }
    }

    /// A pill reads rightwards and downwards, however its cells are listed. Only its first digit may pass 9.
    pub(super) fn add_arrow(&mut self, pill_length: usize, cells: &[&str]) -> Added {
        let mut pill = self.cells(cells)?;
        let arrow = pill.split_off(pill_length.min(pill.len()));
        pill.sort();
        let follows = |one: &Cell, next: &Cell| {
            let place = |(down, right)| one.layer().cell(one.row() + down, one.column() + right);
            [(0, 1), (1, 0), (1, 1)].map(place).contains(&Some(*next))
        };
        if !pill.is_sorted_by(follows) {
            return Err(self
                .list
                .error("each cell of a pill must lie right of the last, below it, or both"));
        } else if pill.len() == 1 || arrow.is_empty() || self.list.shape.has_single_figures() {
            return self.list.add_arrow(pill, arrow);
        }
        let figures = self.list.shape.values().filter(|&value| value <= 9).collect();
        self.list.add_rule(
            BuiltIn::on_cells(&one_of::ONE_OF, None, pill[1..].into()).with_digits(figures),
        )?;
        let factors = [-100, -10, -1][3 - pill.len()..]
            .iter()
            .copied()
            .chain(arrow.iter().map(|_| 1))
            .collect();
        self.add_weighted(0, [pill, arrow].concat(), factors)
    }

    /// The number of sets, and their cells one set after the other.
    pub(super) fn add_same_values(&mut self, arguments: &[&str]) -> Added {
        let (first, cells) = self.first(arguments)?;
        let cells = self.cells(cells)?;
        match self.number(first)?.clamp(0, cells.len() as i64) as usize {
            sets if !cells.len().is_multiple_of(sets) => Err(self
                .expected(&format!("a number of sets that divides {} cells", cells.len()), first)),
            1 => Ok(()),
            sets if sets == cells.len() => self
                .list
                .add_groups(&clone::CLONE, vec![cells[1..].into(), cells[..sets - 1].into()]),
            sets => self.list.add_groups(
                &same_values::SAME_VALUES,
                cells.chunks(cells.len() / sets).map(Vec::from).collect(),
            ),
        }
    }

    /// The top left of its four cells, and its digits.
    pub(super) fn add_quad(&mut self, arguments: &[&str]) -> Added {
        let (name, digits) = self.first(arguments)?;
        let first = self.cell(name)?;
        let exists = |cell: &Cell| {
            self.list.shape.contains(*cell)
                || self.groups.values().any(|cells| cells.binary_search(cell).is_ok())
        };
        let last = first.layer().cell(first.row() + 1, first.column() + 1).filter(exists);
        let cells = rectangle(
            first,
            last.ok_or_else(|| self.expected("the top left cell of a square", name))?,
        );
        let rule = BuiltIn::on_cells(&contains::QUADRUPLE, None, cells)
            .with_digits(self.digits(digits.iter().copied())?);
        if self.counts(name, &format!("quadruples at {first}")) {
            self.list.add_rule(rule)
        } else {
            Ok(())
        }
    }

    pub(super) fn add_contains(&mut self, kind: &'static Kind, arguments: &[&str]) -> Added {
        let (digits, cells) = self.first(arguments)?;
        self.list.add_rule(
            BuiltIn::on_cells(kind, None, self.cells(cells)?)
                .with_digits(self.digits(digits.split('_'))?),
        )
    }

    pub(super) fn add_look_and_say(&mut self, arguments: &[&str]) -> Added {
        let (clue, cells) = self.first(arguments)?;
        let figures = clue
            .chars()
            .map(|figure| figure.to_digit(10).map(i64::from))
            .collect::<Option<Vec<_>>>();
        let figures =
            figures.filter(|figures| !figures.is_empty() && figures.len().is_multiple_of(2));
        let figures = figures
            .ok_or_else(|| self.expected("pairs of a count and a digit, such as 1223", clue))?;
        let rule = BuiltIn::on_cells(&contains::LOOK_AND_SAY, None, self.cells(cells)?);
        self.list.add_rule(rule.with_table(figures.chunks(2).map(Vec::from).collect()))
    }

    pub(super) fn add_indexing(&mut self, arguments: &[&str]) -> Added {
        let (kind, names) = match self.first(arguments)? {
            ("C", names) => (&index::COLUMN_INDEX, names),
            ("R", names) => (&index::ROW_INDEX, names),
            (other, _) => return Err(self.expected("C or R", other)),
        };
        match names.iter().find(|name| self.extras.contains_key(**name)) {
            Some(extra) => Err(self.expected("a cell of the board", extra)),
            None => self.list.add(kind, None, self.cells(names)?),
        }
    }

    pub(super) fn add_count_distinct(&mut self, arguments: &[&str]) -> Added {
        let (counter, cells) = self.first(arguments)?;
        self.list.add_groups(
            &count_distinct::COUNT_DISTINCT,
            vec![vec![self.cell(counter)?], self.cells(cells)?],
        )
    }
}
