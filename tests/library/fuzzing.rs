//! Damaged puzzles, recipes, answers and export headers. `SUDOKU_CASES` makes the run longer.

use std::path::Path;

use sudoku_lab::Puzzle;
use sudoku_lab::formats::{OutputFormat, Writer};

use crate::mutation::{cases, mutated};
use crate::parsers;

/// Small files whose puzzles have labels, margins, maps and rules beside them.
const AWKWARD: [&str; 9] = [
    ",,,,\n,1,,,\n,,,2,\n,,3,,\n,,,,4\n",
    "1\n\t\t2\n\n\t\t\t4\n",
    "  1 2 3 4\nA 1 . . . A\nB . {2,3} 2 . B\nC . 3 . . C\nD . . . u4 D\n",
    "#VARIANT\nSudoku X\n\n1...\n..2.\n.3..\n...4\n\n1112\n3122\n3342\n3444\n",
    "{\"kind\": [\"http://ipuz.org/sudoku#1\"], \"puzzle\": \"1.....2..3.....4\", \"zones\": [{\"rect\": [2, 2, 3, 3]}], \"cages\": [{\"cells\": [[2, 1], [3, 1]], \"value\": 6}]}",
    "grid,givens,regions,anti_king\n1243342143122134,1.....2..3.....4,1112312233423444,0\n",
    ":0003:1:+1.....2..3.....4:212 312 413::221:",
    "param n := 2; param g := [1,1] 1 [2,3] 2 [4,4] 4;",
    "c note\np cnf 2 1\n1 -2 0\n1.....2..3.....4\n",
];

/// The files of a folder whose names pass a test, in one order.
fn files(folder: &str, is_wanted: fn(&str) -> bool) -> Vec<Vec<u8>> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| is_wanted(path.to_str().unwrap()));
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

fn fuzz(samples: &[Vec<u8>], usual: u64, parser: fn(&[u8]) -> bool) {
    let is_accepted = |&seed: &u64| {
        let bytes = mutated(samples, &mut fastrand::Rng::with_seed(seed));
        std::panic::catch_unwind(|| parser(&bytes))
            .unwrap_or_else(|_| panic!("seed {seed}: {}", bytes.escape_ascii()))
    };
    let (accepted, all) = (cases(usual).filter(is_accepted).count(), cases(usual).count());
    assert!((all / 20..all).contains(&accepted), "{accepted} of {all} were accepted");
}

#[test]
fn damaged_puzzles() {
    let mut samples = files("models/puzzles", |_| true);
    let plain: Puzzle = include_str!("../../models/puzzles/6x6.txt").parse().unwrap();
    for &format in OutputFormat::ALL {
        samples.push(Vec::new());
        Writer::new(format).write(&plain, samples.last_mut().unwrap()).unwrap();
    }
    let others = [
        "2x2:1e2b3e4",
        ".Shape~4x4.Cage~3~R1C1~R1C2.Arrow~R3C3~R4C4~R4C3.~R2C1_3",
        "2x2k:p,_a_a_____ba_aaaa,7_3a4a9b3_7a7d",
        "6j:a1f6_1b2c6b2c3b2_4f3a,acaa_ba_b_a__dd_b__aaa__b_a_d",
        "https://puzz.link/p?sudoku/4/4/g1k23k3g",
        "# Two\n.Shape~4x4\n  .RegionSumLine~R2C2~\nR2C3~R2C2\n\n.Shape~4x4.NoBoxes\n.Jigsaw~\n0001\n0111\n2233\n2233",
        r#"{"size":4,"grid":[[{"region":-1},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"littlekillersum":[{"cell":"R0C1","direction":"DR","value":"6"}]}"#,
        crate::formats::COMPRESSED,
    ];
    samples.extend(others.map(Vec::from));
    samples.extend(crate::formats::samples().into_iter().map(Vec::from));
    samples.extend(crate::formats::code_samples(crate::formats::FIRST).into_iter().map(Vec::from));
    samples.extend(AWKWARD.map(Vec::from));
    fuzz(&samples, 5000, parsers::puzzles);
}

#[test]
fn damaged_recipes() {
    fuzz(&files("tests/fixtures/v1/recipes", |_| true), 2000, parsers::recipe);
}

#[test]
fn damaged_answers() {
    let mut samples = files("tests/fixtures/v1/exports", |name| name.ends_with("answer"));
    for folder in ["one", "three", "none", "undecided"] {
        samples.extend(files(&format!("tests/fixtures/answers/{folder}"), |_| true));
    }
    fuzz(&samples, 10_000, parsers::answer);
}

#[test]
fn damaged_export_headers() {
    let header = |export: &Vec<u8>| {
        export[..export.windows(5).position(|it| it == b" end\n").unwrap() + 5].into()
    };
    let exports = files("tests/fixtures/v1/exports", |it| !it.ends_with("answer"));
    fuzz(&Vec::from_iter(exports.iter().map(header)), 5000, parsers::export);
}
