//! The exports that no program in CI reads, read back by solvers that know only their formats.

mod ground_states;
mod qubo;
mod repeating;

use std::collections::{HashMap, HashSet};

use sudoku_lab::export::ExportFormat;
use sudoku_lab::{Grid, Puzzle, Recipe, Shape, rules};

use crate::conformance::extra_rules;
use crate::oracle::{Solutions, by_checks_alone, puzzle, tuned};

pub fn export(format: &str, puzzle: &Puzzle) -> String {
    let format = ExportFormat::named(format).unwrap();
    let mut file = Vec::new();
    format
        .write(
            puzzle,
            &format.default_recipe().formulation().encode(puzzle.problem()).unwrap(),
            &mut file,
        )
        .unwrap();
    String::from_utf8(file).unwrap()
}

/// The export that the command line writes.
pub fn with_recipe(format: &str, puzzle: &Puzzle, recipe: &Recipe) -> std::io::Result<String> {
    let (model, mut file) = (recipe.options().encode(puzzle.problem()).unwrap(), Vec::new());
    ExportFormat::named(format).unwrap().write_with_recipe(puzzle, &model, recipe, &mut file)?;
    Ok(String::from_utf8(file).unwrap())
}

fn cases() -> Vec<Puzzle> {
    let plain = ["1.....2.........", "1.....2..3.....4", "12....3....4....", "11.............."]
        .map(puzzle);
    extra_rules()
        .into_iter()
        .map(|rule| puzzle("...............3").with_rule(rule))
        // The readers below know only the board's variables.
        .filter(|puzzle| !crate::oracle::has_pieces(puzzle))
        .chain(plain)
        .chain([puzzle(".Shape~4x4.Cage~6~R1C1~R1C2~R2C1.Arrow~R4C4~R3C3~R2C2")])
        .collect()
}

/// Tries the options of each cell item in turn.
fn covers(options: &[Vec<&str>], primary: &[&str], used: &HashSet<&str>, grid: &[u8]) -> Solutions {
    if grid.len() == 16 {
        return primary
            .iter()
            .all(|item| used.contains(item))
            .then(|| grid.to_vec())
            .into_iter()
            .collect();
    }
    let fits = |option: &&Vec<&str>| {
        option[0] == primary[grid.len()] && option.iter().all(|item| !used.contains(item))
    };
    let extend = |option: &Vec<&str>| {
        let digit = option[1].split_once('d').unwrap().1.parse().unwrap();
        covers(
            options,
            primary,
            &used.iter().chain(option).copied().collect(),
            &[grid, &[digit]].concat(),
        )
    };
    options.iter().filter(fits).flat_map(extend).collect()
}

#[test]
fn the_covers_of_dlx_text_are_the_solutions() {
    for puzzle in cases() {
        let text = export("dlx", &puzzle);
        let mut lines = text
            .lines()
            .filter(|line| !line.starts_with('|'))
            .map(|line| line.split(' ').collect::<Vec<_>>());
        let items = lines.next().unwrap();
        let options: Vec<_> = lines.collect();
        assert!(options.iter().flatten().all(|item| item.len() <= 8 && items.contains(item)));
        let primary = items.split(|&item| item == "|").next().unwrap();
        assert_eq!(
            covers(&options, primary, &HashSet::new(), &[]),
            by_checks_alone(&puzzle, usize::MAX)
        );
    }
}

/// Colours vertices 1 to 16 in turn.
fn colourings(
    edges: &[(usize, usize)],
    colours: &mut HashMap<usize, u8>,
    vertex: usize,
) -> Solutions {
    if edges.iter().any(|(a, b)| colours.contains_key(a) && colours.get(a) == colours.get(b)) {
        return Solutions::new();
    }
    if vertex > 16 {
        return [(1..=16).map(|vertex| colours[&vertex]).collect()].into();
    }
    let mut found = Solutions::new();
    for colour in 1..=4 {
        colours.insert(vertex, colour);
        found.extend(colourings(edges, colours, vertex + 1));
    }
    colours.remove(&vertex);
    found
}

#[test]
fn the_colourings_of_a_dimacs_graph_are_the_solutions() {
    for puzzle in cases().into_iter().filter(|it| !crate::oracle::has_relations(it)) {
        let text = export("col", &puzzle);
        let ends = text.lines().filter_map(|line| line.strip_prefix("e ")?.split_once(' '));
        let edges: Vec<(usize, usize)> =
            ends.map(|(a, b)| (a.parse().unwrap(), b.parse().unwrap())).collect();
        assert!(text.contains(&format!("p edge 20 {}\n", edges.len())));
        // The four added vertices form a clique, so their colours only name the digits.
        assert_eq!(edges.iter().filter(|(a, b)| a.min(b) > &16).collect::<HashSet<_>>().len(), 6);
        let mut palette = (1..=4).map(|digit| (16 + usize::from(digit), digit)).collect();
        assert_eq!(colourings(&edges, &mut palette, 1), by_checks_alone(&puzzle, usize::MAX));
    }
}

#[test]
fn a_blank_board_is_the_plain_graph() {
    assert!(export("col", &puzzle(&".".repeat(81))).contains("p edge 81 810\n"));
}

#[test]
fn a_format_refuses_another_kind_of_model() {
    let puzzle = &cases()[0];
    let error = ExportFormat::CNF.write(puzzle, &puzzle.problem().into(), Vec::new()).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::InvalidInput);
}

#[test]
fn a_relaxation_has_bounds_and_no_integers() {
    let puzzle = puzzle("1.....2..3......");
    let write = |format: &str, name: &str, settings: &str| {
        let model = tuned(name, settings).formulation().encode(puzzle.problem()).unwrap();
        let (format, mut file) = (ExportFormat::named(format).unwrap(), Vec::new());
        let written = format.write(&puzzle, &model, &mut file);
        written.map(|()| (String::from_utf8(file).unwrap(), model.size().variables as usize))
    };
    for (size, settings) in
        [("full", ""), ("reduced", "objective=random"), ("full", "variables=integer")]
    {
        let (relaxed, integer) = (format!("lp-{size}"), format!("ilp-{size}"));
        for (format, marks, bound) in
            [("lp", ["Binary", "General"], " <= "), ("mps", ["MARKER", " BV "], " UP ")]
        {
            let declares_integers = |text: &str| marks.iter().any(|mark| text.contains(mark));
            assert!(declares_integers(&write(format, &integer, settings).unwrap().0));
            let (text, variables) = write(format, &relaxed, settings).unwrap();
            assert!(!declares_integers(&text), "{text}");
            let bounds = text.lines().skip_while(|line| !line.eq_ignore_ascii_case("bounds"));
            assert_eq!(bounds.filter(|line| line.contains(bound)).count(), variables);
        }
        assert!(write("opb", &relaxed, settings).is_err());
    }
}

fn blank(side: usize) -> Puzzle {
    Puzzle::new(Grid::blank(Shape::with_side(side).unwrap()))
}

#[test]
fn dlx_names_stay_short_and_distinct_on_a_board_with_many_units() {
    let text = export("dlx", &blank(54).with_rule(rules::named("anti-knight").unwrap()));
    let mut lines = text.lines().filter(|line| !line.starts_with('|'));
    let items: Vec<&str> = lines.next().unwrap().split(' ').collect();
    let distinct: HashSet<&str> = items.iter().copied().collect();
    assert!(distinct.len() == items.len() && items.iter().all(|item| item.len() <= 8));
    assert!(distinct.contains("u9999d54") && items.last().unwrap().starts_with('X'));
    assert!(lines.flat_map(|line| line.split(' ')).all(|item| distinct.contains(item)));
}

type Point = [f64; 2];

fn distance([x, y]: Point, [other_x, other_y]: Point) -> f64 {
    (x - other_x).hypot(y - other_y)
}

/// The `pos` of each vertex or edge of a dot file.
fn positions(text: &str) -> impl Iterator<Item = Vec<Point>> {
    let point = |word: &str| {
        let (x, y) = word.trim_end_matches('!').split_once(',').unwrap();
        [x, y].map(|number| number.parse().unwrap())
    };
    let values = text.split("pos=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    values.map(move |value| value.split(' ').map(point).collect())
}

/// Points along a cubic curve, about two points of length apart.
fn trace(controls: &[Point]) -> Vec<Point> {
    let steps = (distance(controls[0], controls[3]) / 2.0) as usize;
    let at = |step: usize| {
        let (gone, left) = (step as f64 / steps as f64, 1.0 - step as f64 / steps as f64);
        let weights =
            [left.powi(3), 3.0 * left * left * gone, 3.0 * left * gone * gone, gone.powi(3)];
        [0, 1].map(|axis| {
            controls.iter().zip(weights).map(|(point, weight)| point[axis] * weight).sum()
        })
    };
    (0..=steps).map(at).collect()
}

#[test]
fn no_edge_of_a_dot_picture_runs_through_a_vertex_or_along_another() {
    const RADIUS: f64 = 18.0;
    let jigsaw = puzzle(include_str!("../../models/puzzles/jigsaw.toml"));
    let ruled = |side, name| blank(side).with_rule(rules::named(name).unwrap());
    for puzzle in
        [blank(4), ruled(4, "disjoint"), ruled(6, "anti-knight"), ruled(9, "diagonal"), jigsaw]
    {
        let text = export("dot", &puzzle);
        let (vertices, edges): (Vec<_>, Vec<_>) =
            positions(&text).partition(|points| points.len() == 1);
        assert_eq!(edges.len(), text.matches(" -- ").count());
        // How many edges touch each square of two by two points.
        let squares = |edge: &[Point]| {
            HashSet::<[i64; 2]>::from_iter(
                trace(edge).iter().map(|point| point.map(|axis| (axis / 2.0) as i64)),
            )
        };
        let mut crowds = HashMap::new();
        for square in edges.iter().flat_map(|edge| squares(edge)) {
            *crowds.entry(square).or_insert(0) += 1;
        }
        for edge in &edges {
            let passed =
                vertices.iter().map(|vertex| vertex[0]).filter(|vertex| !edge.contains(vertex));
            let points = trace(edge);
            for vertex in passed {
                assert!(
                    points.iter().all(|&point| distance(point, vertex) > RADIUS + 2.0),
                    "{edge:?}"
                );
            }
            let own = squares(edge);
            let alone = own.iter().filter(|&square| crowds[square] == 1).count();
            assert!(alone * 3 > own.len(), "{edge:?}");
        }
    }
}
