//! f-puzzles, Interactive Sudoku Solver, Solo and puzz.link.

use serde_json::{Value, json};
use sudoku_lab::formats::{ReadError, ReadOptions, Reader, Record};
use sudoku_lab::{Limits, Puzzle, Shape, Solver};

use super::{FIRST, SECOND, SMALL, check, check_with};

/// A 4×4 with a 1 in r1c1, and a cage of 7 in r1c3 and r1c4.
pub const COMPRESSED: &str = "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEgA1hDJkYGAMYk01QiB0xNYfCABKNAMIBmEKms3EIFaUrUQAdhDCuQA";
const SOLO_KILLER: &str = "2x2k:p,_a_a_____ba_aaaa,7_3a4a9b3_7a7d";

fn read(text: &str) -> Result<Record, ReadError> {
    let mut records: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::default()).collect();
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0)
}

fn rules(text: &str) -> String {
    read(text).unwrap().puzzle.rules().written().join("; ")
}

fn count(text: &str) -> u64 {
    Solver::auto().solve(&read(text).unwrap().puzzle, &Limits::all()).count
}

/// The first line of each record, with `?` if it has a warning and `!` if it is an error.
fn starts(text: &str) -> String {
    let start = |record: Result<Record, ReadError>| match record {
        Ok(record) => format!("{}{}", record.line, record.warning.map_or("", |_| "?")),
        Err(error) => format!("{}!", error.line.unwrap()),
    };
    Reader::new(text.as_bytes(), ReadOptions::default()).map(start).collect::<Vec<_>>().join(" ")
}

/// A 9×9 in cells as the givens of an ISS string.
fn iss_givens(cells: &str) -> String {
    let givens = cells.chars().enumerate().filter(|&(_, digit)| digit != '.');
    givens.fold(".".into(), |text, (at, digit)| {
        format!("{text}~R{}C{}_{digit}", at / 9 + 1, at % 9 + 1)
    })
}

fn fpuzzle(mut keys: Value) -> String {
    keys["size"] = json!(4);
    keys["grid"] = keys.get("grid").cloned().unwrap_or(json!(vec![vec![json!({}); 4]; 4]));
    serde_json::to_string_pretty(&keys).unwrap()
}

#[test]
fn a_compressed_puzzle_is_found_in_any_link() {
    let escaped = COMPRESSED.replace('+', "%2B").replace('/', "%2F");
    for text in [
        COMPRESSED.into(),
        format!("https://www.f-puzzles.com/?load={COMPRESSED}=="),
        format!("f-puzzles.com/?load={}", COMPRESSED.replace('+', " ")),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{escaped}&x=1"),
        format!("{{\"input\": \"{COMPRESSED}\", \"solution\": \"1234341221434321\"}}"),
    ] {
        assert_eq!(rules(&text), "cage 7 r1c3 r1c4", "{text}");
        assert_eq!(read(&text).unwrap().puzzle.to_string(), "1...............");
    }
}

#[test]
fn a_link_in_a_comment_or_beside_a_puzzle_is_no_puzzle() {
    let link = "https://sudokupad.app/abcdef1234/1234567890.0123456789";
    for text in [
        format!("# {link}\n1.....2..3.....4"),
        format!("From {link}\n1.....2..3.....4"),
        format!("{{\"from\": \"{link}\", \"also\": [\"{link}\"], \"it\": \"1.....2..3.....4\"}}"),
    ] {
        assert_eq!(read(&text).unwrap().puzzle.to_string(), "1.....2..3.....4");
    }
}

#[test]
fn each_key_of_an_fpuzzle_has_its_rule() {
    let (pair, line) = (json!(["R1C1", "R1C2"]), json!([{ "lines": [["R1C1", "R1C2", "R2C3"]] }]));
    for (keys, expected) in [
        (
            json!({ "diagonal+": true, "diagonal-": false, "antiking": true }),
            "anti-diagonal; anti-king",
        ),
        (
            json!({ "nonconsecutive": true, "negative": ["ratio", "xv"] }),
            "negative-white; negative-black; negative-xv",
        ),
        (
            json!({ "difference": [{ "cells": pair, "value": "2" }], "ratio": [{ "cells": pair }] }),
            "white 2 r1c1 r1c2; black r1c1 r1c2",
        ),
        (
            json!({ "xv": [{ "cells": pair, "value": "V" }], "odd": [{ "cell": "R4C4" }] }),
            "odd r4c4; v r1c1 r1c2",
        ),
        (
            json!({ "extraregion": [{ "cells": pair }], "killercage": [{ "cells": pair, "value": "" }] }),
            "region r1c1 r1c2; cage r1c1 r1c2",
        ),
        (
            json!({ "palindrome": line, "renban": line }),
            "palindrome r1c1 r1c2 r2c3; renban r1c1 r1c2 r2c3",
        ),
        (
            json!({ "arrow": [{ "cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R3C3", "R4C4"]] }] }),
            "arrow r1c2 r1c1 / r2c2 r3c3 r4c4",
        ),
    ] {
        assert_eq!(rules(&fpuzzle(keys)), expected);
    }
    let mut grid = json!(vec![vec![json!({ "value": 2 }); 4]; 4]);
    (grid[0][2]["region"], grid[1][1]["region"], grid[3][3]["givenPencilMarks"]) =
        (json!(0), json!(1), json!([1, 2]));
    let puzzle = read(&fpuzzle(json!({ "grid": grid, "title": "T" }))).unwrap().puzzle;
    assert_eq!(puzzle.rules().written(), ["jigsaw AAAB ABBB CCDD CCDD"]);
    assert_eq!(
        (puzzle.givens().filled().count(), puzzle.pencil_marks().len(), puzzle.title()),
        (0, 1, Some("T"))
    );
}

#[test]
fn text_and_drawings_get_a_warning() {
    let warning = |keys| read(&fpuzzle(keys)).unwrap().warning;
    assert_eq!(
        warning(
            json!({ "ruleset": "Normal sudoku rules apply.", "line": [{ "fromConstraint": "Renban" }] })
        ),
        None
    );
    assert!(
        warning(json!({ "ruleset": "Knights.", "circle": [{}] }))
            .unwrap()
            .contains("rules text and drawings")
    );
}

#[test]
fn each_constraint_of_a_string_has_its_rule() {
    for (text, expected) in [
        (".Diagonal~-1.StrictXV .NoBoxes", "main-diagonal; no-boxes; negative-xv"),
        (
            ".Cage~0~R1C1~R1C2.Cage~4~R2C1~R2C1~R2C2",
            "cage r1c1 r1c2; cage r2c1 r2c2; sum 4 r2c1 r2c1 r2c2",
        ),
        (".GreaterThan~R2C2~R2C1~R1C1", "greater r2c2 r2c1; greater r2c1 r1c1"),
        (
            ".LittleKiller~5~R9C8.LittleKiller~5~R2C9",
            "little-killer 5 r9c8 r8c9; little-killer 5 r2c9 r1c8",
        ),
        (".Whisper~R1C1~R1C2.Whisper~4~R1C1~R1C2", "whisper r1c1 r1c2; whisper 4 r1c1 r1c2"),
        (
            ".PillArrow~2~R1C2~R1C1~R2C1~R3C1.SameValues~2~R1C1~R5C5",
            "arrow r1c1 r1c2 / r2c1 r3c1; clone r5c5 / r1c1",
        ),
        (".Shape~4x4.NoBoxes.Jigsaw~0001011122332233", "jigsaw AAAB ABBB CCDD CCDD"),
        (".Shape~16x16.Thermo~RgCa~RfCa", "thermo r16c10 r15c10"),
        ("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.X%7ER1C1%7ER1C2", "x r1c1 r1c2"),
    ] {
        assert_eq!(rules(text), expected);
    }
    let puzzle = read(".~R1C1_5~R1C2_1_2").unwrap().puzzle;
    assert_eq!((puzzle.givens().values()[0], puzzle.pencil_marks().len()), (5, 1));
}

#[test]
fn a_fault_is_named_and_a_missing_rule_is_never_skipped() {
    let cage = |cells: Value, value: &str| {
        fpuzzle(json!({ "killercage": [{ "cells": cells, "value": value }] }))
    };
    for (text, cause, is_unsupported) in [
        (
            fpuzzle(json!({ "smoothie": [{}], "queue": [{}], "xsum": [] })),
            "\"queue\" and \"smoothie\" are",
            true,
        ),
        (fpuzzle(json!({ "negative": ["foo"] })), "negative form", true),
        (cage(json!(["R1C1"]), "<3"), "<3", true),
        (cage(json!(["R5C1"]), "3"), "\"R5C1\", which is no cell", false),
        (cage(json!(["R1C1", "R1C2"]), "2"), "between 3 and 7", false),
        (COMPRESSED[..60].into(), "cut short", false),
        (
            include_str!("../../fixtures/expands-too-far.txt").into(),
            "expands past the limit",
            false,
        ),
        ("https://sudokupad.app/abcdef1234".into(), "nothing is fetched", true),
        (".Smoothie~5~R1.~R1C1_1".into(), "\"Smoothie\"", true),
        (".Sandwich~5~R10".into(), "R10", false),
        (".Sum~5_1_2~R1C1~R1C2".into(), "5_1_2", false),
        (".GlobalEntropy~2".into(), "\"GlobalEntropy\"", true),
        (".Antiknight".into(), "\"Antiknight\"", true),
        (".Cage~3~VA1~VA3.Var~A~~2".into(), "VA3", false),
        (".Shape~4x4~~Rare".into(), "Rare", false),
        (".Shape~4x4.Shape~6x6".into(), "second Shape", false),
        (".PillArrow~2~R1C2~R2C1~R3C1~R4C1".into(), "each cell of a pill", false),
        (".~R1C1_5 by me".into(), "R1C1_5byme", false),
        (format!("{COMPRESSED} more"), "after the end", false),
        (fpuzzle(json!({ "antiking": "false" })), "true or false", false),
        (fpuzzle(json!({ "renban": [{ "lines": [["R1C1", "R1C2", "R1C1"]] }] })), "twice", false),
        ("3x3::k:768:768".into(), "81", false),
        ("2x2q:p".into(), "options", false),
        ("3j:i,aaaaaaa".into(), "from 4 to 100", true),
        ("4j:p".into(), "borders of the jigsaw", false),
        ("4j:p,aab".into(), "24 inner edges", false),
        ("4j:p,x".into(), "has 16 cells", false),
        ("2x2:p,x".into(), "after the last list", false),
        (SOLO_KILLER.replace(",7_3a", ",7_3_3_"), "second sum", false),
        (SOLO_KILLER.replace("7d", "7c"), "cover 15 cells", false),
        ("https://puzz.link/p?nurikabe/5/5/g5k2o1k3g".into(), "\"nurikabe\"", true),
        ("https://puzz.link/p?sudoku/v:/4/4/g1k23k3g".into(), "variant", true),
        ("https://puzz.link/p?sudoku/8/8/".into(), "--box", true),
        ("https://puzz.link/p?sudoku/6/4/".into(), "4 rows and 6 columns", true),
        ("https://puzz.link/p?sudoku/999/999/".into(), "from 4 to 100", true),
        ("https://puzz.link/p?sudoku/4/4/5u".into(), "no digit 5", false),
        ("https://puzz.link/p?sudoku/4/4/v1".into(), "after the last cell", false),
        ("https://puzz.link/p?sudoku/4/4/-é".into(), "expected a given", false),
        (".Shape~4x4.Thermo~R1C1~R5C1".into(), "R5C1", false),
        (".~R1C1_0".into(), "R1C1_0", false),
        (".WhiteDot~R1C1~R3C3".into(), "share an edge", false),
        (".Shape~4x4.Jigsaw~0000011122332233".into(), "has 5 cells", false),
    ] {
        let error = read(&text).unwrap_err();
        assert!(
            crate::advice::read_error(error.clone()).cause.contains(cause)
                && error.is_unsupported == is_unsupported,
            "{error:?}"
        );
    }
}

/// The counts are those of SudokuSolver.
#[test]
fn an_fpuzzle_is_read_as_its_editor_saves_it() {
    let little_killer = |clue: Value| json!({ "littlekillersum": [clue] });
    let loop_of_cells = json!([["R2C2", "R2C3", "R1C3", "R1C2", "R2C2"]]);
    for (keys, expected) in [
        (little_killer(json!({ "cell": "R0C1", "direction": "DR", "value": "6" })), 48),
        (
            little_killer(json!({ "cell": "R4C5", "direction": "UL", "value": "6", "cells": [] })),
            48,
        ),
        (little_killer(json!({ "cell": "R0C1", "direction": "DR" })), 288),
        (little_killer(json!({ "cell": "R0C1", "direction": "DR", "value": "0" })), 288),
        (json!({ "xv": [{ "cells": ["R1C1", "R1C2"] }] }), 288),
        (json!({ "killercage": [{ "cells": ["R1C1", "R2C3"], "value": "0" }] }), 144),
        (json!({ "grid": vec![vec![json!({ "region": -1 }); 4]; 4] }), 576),
        (json!({ "grid": vec![vec![json!({ "value": 0, "given": true }); 4]; 4] }), 288),
        (json!({ "regionsumline": [{ "lines": loop_of_cells }] }), 0),
        (json!({ "whispers": [{ "lines": [["R3C4"]], "value": "3" }] }), 144),
    ] {
        assert_eq!(count(&fpuzzle(keys.clone())), expected, "{keys}");
    }
    let arrow = json!({ "arrow": [{ "cells": ["R1C1"], "lines": [["R2C2", "R2C3", "R2C4"]] }] });
    assert_eq!(rules(&fpuzzle(arrow)), "arrow r1c1 / r2c3 r2c4");

    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0][0] = json!({ "value": 1, "given": true, "givenPencilMarks": [2, 3] });
    assert_eq!(count(&fpuzzle(json!({ "grid": grid }))), 72);
    (grid[0][2]["region"], grid[1][1]["region"]) = (json!(0), json!(1));
    let disjoint = rules(&fpuzzle(json!({ "grid": grid, "disjointgroups": true })));
    assert!(
        disjoint.contains("region r1c1 r1c4 r3c1 r3c3; region r1c2 r2c2 r3c2 r3c4"),
        "{disjoint}"
    );
}

/// The counts are those of Interactive Sudoku Solver.
#[test]
fn odd_forms_of_a_string_mean_what_they_do_at_home() {
    for (constraints, expected) in [
        ("~1-4.Thermo~r1c2~r2c3", 72),
        ("~4~Sudoku.Thermo~R1C1.Whisper~2~R2C2", 288),
        (".Cage~~R1C1~R2C3", 144),
        (".AllDifferent~R1C1~R2C3~R1C1", 144),
        (".RegionSumLine~R2C2~R2C3~R1C3~R1C2~R2C2", 0),
        (".NoBoxes.RegionSumLine~R2C2~R2C3", 576),
        (".GreaterThan~R1C4~R2C4~R2C3~R1C4", 48),
        (".GreaterThan~R1C1~R1C2~R4C4", 144),
        (".LittleKiller~5~R1C2.LittleKiller~6~R1C2", 48),
        (".~R1C1_1_2.~R1C1_2_3", 72),
        (".~R1C1_1~R1C1_2", 0),
        (".NoBoxes.Jigsaw~0011001122332233.Jigsaw~0000111122223333", 288),
        (".Thermo~R1 C2~\n  R2C3", 72),
    ] {
        assert_eq!(count(&format!(".Shape~4x4{constraints}")), expected, "{constraints}");
    }
    assert_eq!(rules(".Cage~R1C1~R2C3"), "cage r1c1 r2c3");
    assert_eq!(
        rules("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.AntiKing+.Windoku"),
        "windoku; anti-king"
    );
}

#[test]
fn a_string_over_several_lines_is_one_puzzle() {
    let givens = iss_givens(FIRST);
    let wrapped = givens.as_bytes().chunks(40).map(|line| str::from_utf8(line).unwrap());
    for text in [
        ".Shape~4x4\n.Thermo~R4C4~R4C3\n.~R1C1_1\n.~R2C3_1".into(),
        ".Thermo~R4C4~R4C3\n.~R1C1_1\n.Shape~4x4".into(),
        ".Shape~4x4.Thermo~R4C4~R4C3\n.X~R1C1~R1C2.V~R2C1~R2C2".into(),
        ".Shape~4x4\n\n.Thermo~R4C4~R4C3\n\n.~R1C1_1".into(),
        ".Shape~4x4\n# Lines\n.Thermo~R4C4~R4C3\n# Givens\n.~R1C1_1".into(),
        ".Shape~4x4\n.~R1C1_1\n.~R1C1_2".into(),
        ".Shape~4x4.NoBoxes.Jigsaw~\n0001\n0111\n2233\n2233".into(),
        ".Cage~3~R1C1~R1C2\n.Cage~4~R2C1~R2C2\n.AntiKing".into(),
        ".Thermo~R1C1~\nR1C2~R\n1C3\n~R1C4.X~R5C5~R5C6".into(),
        "  .X~R1C1~R1C2.X~R2C1~R2C2\n  .X~R3C1~R3C2.X~R4C1~R4C2".into(),
        format!(".AntiKnight\n{givens}"),
        format!("{givens}\n.Diagonal~1.Diagonal~-1"),
        format!(".Shape~16x16.Windoku\n{givens}~RgCg_16"),
        wrapped.collect::<Vec<_>>().join("\r\n"),
    ] {
        let on_one_line: String = text.lines().filter(|line| !line.starts_with('#')).collect();
        assert_eq!(starts(&text), "1", "{text}");
        assert_eq!(rules(&text), rules(&on_one_line));
        let puzzle = read(&on_one_line).unwrap().puzzle.to_string();
        check(&text, &[&puzzle]);
        check(&json!({ "puzzle": format!("\n{text}\n") }).to_string(), &[&puzzle]);
    }
    for unknown in [".GlobalMood", ".NFA~!~_~R1C1", ".Or", ".Foo"] {
        assert_eq!(starts(&format!(".Shape~4x4\n{unknown}\n.~R1C1_1")), "2!");
        assert_eq!(starts(&format!("{givens}\n{unknown}")), "2!");
    }
}

#[test]
fn strings_are_told_apart_or_get_a_warning() {
    let (first, second) = (iss_givens(FIRST), iss_givens(SECOND));
    let thermo = |row: u8| {
        (1..=9).fold(".Thermo".into(), |text: String, column| format!("{text}~R{row}C{column}"))
    };
    let thermos = thermo(1) + &thermo(5);
    let cages = |row| (thermo(row) + &thermo(row + 1)).replace("Thermo", "Cage~45");
    for (text, expected) in [
        (format!("{first}\n{second}"), "1 2"),
        (format!("  {first}\n\n# Next\n  {second}"), "1 4"),
        (format!("{first}\n{second}\n{thermos}\n.Shape~4x4.~R1C1_1\n{first}"), "1 2 3 4 5"),
        (format!("{first}\n{SECOND}\n{first}"), "1 2 3"),
        (format!("{first}\n\nA title\n{second}"), "1 4"),
        (".Shape~4x4\n.Shape~4x4.~R1C1_1\n.~R1C1_1.Shape~6x6".into(), "1 2 3"),
        (".Shape~4x4\n.~R1C1_1\n.Shape~4x4\n.~R1C1_9\n.Shape~9x9\n.~R1C1_9".into(), "1 4! 5"),
        (format!(".AntiKing\n{first}\n\n.Windoku\n{second}"), "1 4"),
        (format!(".Shape~9x9\n{thermos}\n{first}"), "1"),
        (format!("{thermos}\n{first}"), "1? 2?"),
        (format!("{thermos}\n\n.~R9C9_1"), "1?"),
        (format!("{}\n{}", cages(1), cages(2)), "1 2"),
        (format!("{}\n{}", cages(1), cages(3)), "1?"),
        (".~R1C1_1\n.~R1C1_2".into(), "1? 2?"),
        (".X~R1C1~R1C2\n\n.V~R2C1~R2C2".into(), "1? 3?"),
        (".X~R1C1~R1C2.X~R2C1~R2C2\n.X~R3C1~R3C2.X~R4C1~R4C2".into(), "1?"),
        (".~R1C1_1\n.Shape~4x4\n.~R2C2_1\n.Shape~4x4".into(), "1? 4?"),
        (format!("{FIRST}\n\n.AntiKing"), "1 3?"),
        (format!(".AntiKing\n\n{FIRST}"), "1? 3"),
    ] {
        assert_eq!(starts(&text), expected, "{text}");
    }
    let warning = read(&format!("{thermos}\n\n.~R9C9_1")).unwrap().warning.unwrap();
    assert!(warning.contains("lines 1 to 3") && warning.contains(".Shape~9x9"), "{warning}");
}

#[test]
fn strings_stream_and_an_endless_one_costs_one_record() {
    let first = iss_givens(FIRST) + "\n";
    assert!(super::read(&first.repeat(2500)) == [FIRST; 2500]);
    for line in [".X~R1C1~R1C2\n", "~R1C1~R1C2\n"] {
        let text = format!(".Shape~9x9\n.X\n{}\n{first}", line.repeat(200_000));
        check(&text, &[":1:1: this puzzle is longer than the limit", FIRST]);
    }
}

#[test]
fn a_row_with_letters_is_no_string() {
    check("a.B.\n.Cd.\n....\n....", &["A.B..CD........."]);
    check(".abc\n....\n.d..\n....", &[".abc.....d......"]);
}

#[test]
fn solo_ids_give_boxes_givens_and_the_diagonal() {
    check("2x2:1e2b3e4\n2x2da:1e2b3e4", &[SMALL, SMALL]);
    check("https://example.org/js/solo.html#2x2:1e2b3e4", &[SMALL]);
    check("3x3:1_2zzza", &[&format!("12{}", ".".repeat(79))]);
    check(&format!("3x3:{FIRST}"), &[FIRST]);
    let puzzle: Puzzle = "3x2x:zj".parse().unwrap();
    assert_eq!(
        (puzzle.shape(), puzzle.rules().added()),
        (Shape::new(3, 2).unwrap(), vec!["diagonal"])
    );
    check("2x2:1e2b3e", &[":1:1: found 15 cells, expected 16"]);
    check("2x2:1e2b3e5", &[":1:11: a 4x4 board has no digit 5"]);
    check("3x3#12345", &[":1:1: found a random seed"]);
}

#[test]
fn solo_ids_give_jigsaws_and_cages() {
    let jigsaw = "6j:a1f6_1b2c6b2c3b2_4f3a,acaa_ba_b_a__dd_b__aaa__b_a_d";
    for id in [SOLO_KILLER, jigsaw, &jigsaw.replace("6j", "2x3j"), &jigsaw.replace("6j", "6x1")] {
        assert_eq!(count(id), 1, "{id}");
    }
    let link = format!("https://example.org/solo.html#{}", SOLO_KILLER.replace(':', "%3A"));
    assert_eq!(rules(&link), rules(SOLO_KILLER));
    let rows = "l____________";
    assert_eq!(
        rules(&format!("4jxk:p,{rows},{rows},10c10c10g")),
        "diagonal; jigsaw AAAA BBBB CCCC DDDD; cage 10 r1c1 r1c2 r1c3 r1c4; cage 10 r2c1 r2c2 r2c3 r2c4; cage 10 r3c1 r3c2 r3c3 r3c4; cage r4c1 r4c2 r4c3 r4c4"
    );
    assert!(rules(&format!("6j:zj,ze{}", "_".repeat(30))).starts_with("jigsaw AAAAAA BBBBBB"));
    assert_eq!(starts("2x2:p # A comment\n2x2:p 2x2:p"), "1 2?");
}

#[test]
fn links_of_puzzlink_give_the_givens() {
    for link in [
        "https://puzz.link/p?sudoku/4/4/1k2h3k4",
        "http://pzv.jp/p.html?sudoku_edit/4/4/1k2h3k4/",
        "pzprxs.vercel.app/p?type=player&sudoku/4/4/1.j2h3k4&fbclid=a/b",
        "http://localhost:8000/p.html?sudoku_play/4/4/1k2h3k4 # Mine",
    ] {
        check(link, &[SMALL]);
        assert_eq!(starts(link), "1");
    }
    let large = read(&format!("https://puzz.link/p?sudoku/16/16/-10f{}t", "z".repeat(12))).unwrap();
    assert_eq!((&large.puzzle.givens().values()[..3], large.warning), (&[16, 15, 0][..], None));
    let blank = read("https://puzz.link/p?sudoku/6/6").unwrap();
    assert_eq!((blank.puzzle.shape().to_string(), blank.warning), ("2x3".into(), None));
    check_with("box=2x4", "https://puzz.link/p?sudoku/8/8/", &[&".".repeat(64)]);
    assert!(
        read("https://puzz.link/p?sudoku/4/4/1k2").unwrap().warning.unwrap().contains("7 of 16")
    );
}
