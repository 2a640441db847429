//! Random puzzles around planted grids.

use std::sync::Arc;

use fastrand::Rng;
use sudoku_lab::rules::{self, Rule};
use sudoku_lab::{Cell, Digit, Grid, Puzzle, Shape, check_givens};

use crate::boards::pattern;
use crate::conformance::plant;

/// The rows and columns of a box. Small boards come more often, since they can have fewer givens.
#[rustfmt::skip]
const BOXES: &[(usize, usize)] = &[
    (2, 2), (2, 2), (2, 2), (1, 4), (1, 5), (2, 3), (2, 3), (3, 2), (7, 1), (2, 4), (3, 3), (3, 3), (3, 3), (5, 2), (3, 4), (4, 4),
];

/// A rule that names cells, on a random walk or anywhere. It may be malformed.
fn local_rule(solution: &Grid, random: &mut Rng) -> Option<Arc<dyn Rule>> {
    let (shape, side) = (solution.shape(), solution.shape().side());
    let (example, _) = random.choice(rules::examples())?;
    // These make another game, which the planted grid knows nothing of.
    if ["raw", "doppelganger", "chaos"].iter().any(|name| example.starts_with(name)) {
        return None;
    } else if example.starts_with("jigsaw") {
        // Each digit deals its cells out to the regions.
        let (offsets, mut seen) =
            (Vec::from_iter((0..=side).map(|_| random.usize(..side))), vec![0; side + 1]);
        let label = |&digit: &u8| {
            seen[usize::from(digit)] += 1;
            format!(" {}", (seen[usize::from(digit)] + offsets[usize::from(digit)]) % side)
        };
        return rules::parse(
            &format!("jigsaw{}", String::from_iter(solution.values().iter().map(label))),
            shape,
        )
        .ok();
    }
    let (mut at, walks, mut sum) = ([random.usize(..side), random.usize(..side)], random.bool(), 0);
    let mut words: Vec<String> = example.split(' ').map(String::from).collect();
    for word in words.iter_mut().skip(1).filter(|word| word.starts_with('r')) {
        *word = Cell::new(at[0], at[1]).to_string();
        sum += solution.get(Cell::new(at[0], at[1]))?.get();
        at = match (walks, example.starts_with("little")) {
            (_, true) => at.map(|it| (it + 1) % side),
            (true, _) => {
                random.choice([[(at[0] + 1) % side, at[1]], [at[0], (at[1] + 1) % side]])?
            }
            _ => [random.usize(..side), random.usize(..side)],
        };
    }
    words.iter_mut().filter(|word| word.parse::<u8>().is_ok()).for_each(|it| *it = sum.to_string());
    rules::parse(&words.join(" "), shape).ok()
}

/// A full grid under random rules, of which it may break one.
pub fn under_any_rules(random: &mut Rng) -> Puzzle {
    let (rows, columns) = BOXES[random.usize(..BOXES.len())];
    let shape = Shape::new(rows, columns).unwrap();
    let (side, plain) = (shape.side(), Puzzle::new(Grid::blank(shape)));
    let rule = random.choice(rules::optional()).filter(|_| side <= 9 && random.u8(..3) == 0);
    let planted = rule
        .map(|rule| plain.clone().with_rule(rule))
        .and_then(|it| Some((plant(&it, random)?, it)));
    let (solution, blank) = planted.unwrap_or_else(|| (pattern(shape, 100, random.u64(..)), plain));

    let mut full = blank.with_givens(solution.clone());
    for _ in 0..if random.bool() { 12 } else { 0 } {
        let has_jigsaw = full.rules().added().contains(&"jigsaw");
        let rule = local_rule(&solution, random).filter(|it| !has_jigsaw || it.name() != "jigsaw");
        let Some(stricter) = rule.map(|rule| full.clone().with_rule(rule)) else { continue };
        if check_givens(&stricter).is_ok() || random.u8(..100) == 0 {
            full = stricter;
        }
    }
    full
}

/// A full grid under many sums and lines, which are longer than the examples of their rules.
pub fn under_long_rules(random: &mut Rng) -> Puzzle {
    let side = random.choice([6, 9, 9, 9, 9, 12]).unwrap();
    let solution = pattern(Shape::with_side(side).unwrap(), 100, random.u64(..));
    let mut full = Puzzle::new(solution.clone());
    for _ in 0..random.usize(5..60) {
        let Some(stricter) = long_rule(&solution, random).map(|rule| full.clone().with_rule(rule))
        else {
            continue;
        };
        if check_givens(&stricter).is_ok() {
            full = stricter;
        }
    }
    full
}

/// A rule along a random walk. The grid may break it.
fn long_rule(solution: &Grid, random: &mut Rng) -> Option<Arc<dyn Rule>> {
    let (shape, side) = (solution.shape(), solution.shape().side());
    let longest = if random.u8(..8) == 0 { 30 } else { 7 };
    let mut cells = vec![shape.cell(random.usize(..shape.cell_count()))];
    let steps = [[[0, 1], [1, 0], [0, side - 1]], [[1, 1]; 3], [[0, 1], [1, 1], [1, side - 1]]]
        [random.usize(..3)];
    for _ in 0..random.usize(1..longest) {
        let (last, [down, right]) = (*cells.last()?, steps[random.usize(..3)]);
        let next = Cell::new((last.row() + down) % side, (last.column() + right) % side);
        cells.extend(Some(next).filter(|next| !cells.contains(next)));
    }
    let values =
        Vec::from_iter(cells.iter().map(|&cell| i64::from(solution.get(cell).unwrap().get())));
    let factors =
        Vec::from_iter(cells.iter().map(|_| random.choice([1, 1, 1, -1, -1, 2, -3, 10]).unwrap()));
    let weighted: i64 = values.iter().zip(&factors).map(|(value, factor)| value * factor).sum();
    let (sum, line) = (
        values.iter().sum::<i64>(),
        String::from_iter(cells.iter().map(|cell| format!(" {cell}"))),
    );
    let text = match random.u8(..13) {
        0..5 => format!("cage {sum}{line}"),
        5..7 => format!("sum {sum}{line}"),
        7 => format!(
            "weighted-sum {weighted}{line} ({})",
            String::from_iter(factors.iter().map(|it| format!(" {it}"))).trim()
        ),
        8 => format!(
            "arrow {} /{line}",
            solution.filled().find(|(_, digit)| i64::from(digit.get()) == sum)?.0
        ),
        9 => sandwich(solution, cells[0].row()),
        _ => format!(
            "{}{line}",
            random.choice(["renban", "nabner", "thermo", "distinct", "between", "region-sum"])?
        ),
    };
    rules::parse(&text, shape).ok()
}

fn sandwich(solution: &Grid, row: usize) -> String {
    let side = solution.shape().side();
    let mut stretches = solution.values()[row * side..][..side]
        .split(|&digit| digit == 1 || usize::from(digit) == side);
    let filling = stretches.nth(1).unwrap().iter().map(|&digit| u32::from(digit));
    format!("sandwich {} left{}", filling.sum::<u32>(), row + 1)
}

/// A puzzle around a full one, which a wrong given may have spoiled. It has up to `fewer` percent
/// fewer givens than every backend can cope with.
pub fn dug_from(full: &Puzzle, fewer: u8, random: &mut Rng) -> Puzzle {
    let (solution, shape, side) = (full.givens(), full.shape(), full.shape().side());
    let least = [0u8, 15, 25, 35, 38, 42, 52].get(side - 4).copied().unwrap_or(62);
    let (percent, mut givens) =
        (random.u8(least.saturating_sub(fewer)..least + 25), solution.clone());
    shape.cells().filter(|_| random.u8(..100) >= percent).for_each(|cell| givens.set(cell, None));
    for _ in 0..if random.u8(..4) == 0 { 20 } else { 0 } {
        let (mut spoiled, cell) = (givens.clone(), shape.cell(random.usize(..shape.cell_count())));
        spoiled.set(cell, Digit::new(random.u8(1..=side as u8)));
        if check_givens(&full.with_givens(spoiled.clone())).is_ok() {
            givens = spoiled;
        }
    }
    let marked = solution.filled().take(if random.u8(..5) == 0 { 3 * side } else { 0 });
    let marks = marked.map(|(cell, own)| {
        (cell, shape.digits().filter(|&it| it == own || random.bool()).collect())
    });
    full.with_givens(givens).with_pencil_marks(marks)
}
