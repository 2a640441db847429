//! Every piece of a file is used, is known to be decoration, or is reported.

use sudoku_lab::formats::{ReadOptions, Reader};
use sudoku_lab::rules;

use super::{
    FIRST, SECOND, SMALL, bare, check, check_quiet, check_with, flat_json, full, read, read_one,
    rows,
};

const REGIONS: &str = "1112312233423444";
const JIGSAW: &str = "jigsaw AAAB CABB CCDB CDDD";

fn object(keys: &str) -> String {
    format!("{{\"puzzle\": \"{FIRST}\", {keys}}}")
}

#[test]
fn a_rule_that_is_named_is_read() {
    let grid = bare(FIRST);
    for (text, expected) in [
        (object("\"rule\": \"diagonal\""), "diagonal"),
        (object("\"antiknight\": true, \"anti_king\": false"), "anti-knight"),
        (object("\"isDiagonal\": 1, \"nonConsecutive\": \"yes\""), "diagonal; non-consecutive"),
        (object("\"variants\": [\"Sudoku X\", \"Anti-King\"]"), "diagonal; anti-king"),
        (object("\"type\": \"hyper\""), "windoku"),
        (object("\"options\": {\"disjointGroups\": true, \"title\": 3}"), "disjoint"),
        (object("\"constraints\": {\"diagonal+\": true}"), "anti-diagonal"),
        (
            object("\"kind\": [\"http://ipuz.org/sudoku/diagonalsudoku#1\"], \"boxes\": true"),
            "diagonal",
        ),
        (
            format!(
                "ipuz({})",
                object(
                    "\"kind\": [\"http://ipuz.org/sudoku#1\"], \"zones\": [{\"rect\": [2, 1, 3, 1]}], \"cages\": [{\"cells\": [[1, 3], [1, 4]], \"value\": 5}]"
                )
            ),
            "region r1c2 r1c3; cage 5 r3c1 r4c1",
        ),
        (
            format!("#TITLE\nMine\n\n#VARIANT(S)\nAnti-Knight\nDiagonal\n\n#BOARD\n{grid}"),
            "diagonal; anti-knight",
        ),
        (format!("#VARIANT anti-king\n{FIRST}"), "anti-king"),
        (format!("Rules: normal sudoku rules apply, anti knight\n{grid}"), "anti-knight"),
        (format!("puzzle,variant\n{FIRST},Windoku"), "windoku"),
        (format!("puzzle,anti_knight,anti_king\n{FIRST},1,0"), "anti-knight"),
    ] {
        assert_eq!(read_one("", &text), (FIRST.into(), expected.into(), "".into()), "{text}");
    }
    for column in ["column=2", "column=start"] {
        let text = format!("id,start,rules\n1,{FIRST},diagonal\n");
        assert_eq!(read_one(column, &text), (FIRST.into(), "diagonal".into(), "".into()));
    }
}

#[test]
fn a_header_holds_until_the_next() {
    let text = format!("#VARIANT diagonal\n{FIRST}\n{SECOND}\n#VARIANT classic\n{FIRST}\n");
    let records = Reader::new(text.as_bytes(), ReadOptions::default());
    let rules: Vec<_> =
        records.map(|record| record.unwrap().puzzle.rules().added().len()).collect();
    assert_eq!(rules, [1, 1, 0]);
}

#[test]
fn what_may_be_a_rule_and_is_not_read_is_named() {
    let grid = bare(FIRST);
    for (text, name) in [
        (object("\"variant\": \"frobnicated\""), "frobnicated"),
        (object("\"toroidal\": true"), "toroidal"),
        (object("\"candidates\": [[1, 2], [3]]"), "candidates"),
        (object("\"notes\": \"Digits on a thermometer rise.\""), "thermometer"),
        (object("\"tags\": [\"hard\", \"killer\"]"), "killer"),
        (format!("#VARIANT\nSandwich\n\n{grid}"), "Sandwich"),
        (format!("# rules: anti-knight\n{FIRST}"), "anti-knight"),
        (format!("Diagonal sudoku 7\n{grid}"), "Diagonal"),
        (format!("{grid}\nKings move constraint applies.\n"), "Kings move"),
        (format!("{grid}# a killer\n"), "killer"),
        (format!("{grid}\n#VARIANT diagonal\n"), "diagonal"),
        (format!("{grid}Rules: diagonal\n"), "diagonal"),
        (format!("{grid}r1c3 > r1c4\n"), "r1c3"),
        (format!("{FIRST} diagonal"), "diagonal"),
        (format!("windoku,{FIRST}"), "windoku"),
        (format!("{FIRST} # antiKnight"), "antiKnight"),
        (format!("id,puzzle,comment\n1,{FIRST},non-consecutive"), "non-consecutive"),
        (format!("diagonal = true;\nx = {};", flat_json(FIRST)), "diagonal"),
        (format!("Seed 12345678901234567890\n{grid}"), "line 1 has figures"),
    ] {
        let (givens, rules, warning) = read_one("", &text);
        assert!(givens == FIRST && rules.is_empty() && warning.contains(name), "{text}\n{warning}");
    }
    for key in ["thermos", "killerCages", "constraints"] {
        check(
            &object(&format!("\"{key}\": [[1, 2]]")),
            &[&format!(":1:{}: the rules under \"{key}\"", key.len() + 101)],
        );
    }
    check(
        &format!("{FIRST}\n\nAll of these are killers."),
        &[FIRST, ":3: this mentions \"killers\""],
    );
}

#[test]
fn a_warning_goes_to_the_puzzle_that_it_is_about() {
    let text = format!("{}\n# killer\n{}\n{}", bare(FIRST), bare(SECOND), bare(FIRST));
    let records = Reader::new(text.as_bytes(), ReadOptions::default());
    assert_eq!(
        Vec::from_iter(records.map(|record| record.unwrap().warning.is_some())),
        [false, true, false]
    );

    let mut options = ReadOptions::default();
    options.rules.extend(rules::named("diagonal"));
    let answered = format!("# a diagonal sudoku\n{FIRST}");
    assert_eq!(Reader::new(answered.as_bytes(), options).next().unwrap().unwrap().warning, None);
}

#[test]
fn labels_and_notes_get_no_warning() {
    for text in [
        object(&format!(
            "\"id\": 7, \"difficulty\": \"killer\", \"type\": \"daily\", \"target\": {}",
            flat_json(&full())
        )),
        object(
            "\"variant\": \"classic\", \"diagonal\": false, \"meta\": {\"by\": \"Stephen King\"}",
        ),
        format!(
            "Narrow escape, with diagonal symmetry\n{}42\n\nDifficulty 3.4, 29 clues, 12.5 s\n",
            bare(FIRST)
        ),
        format!("550e8400-e29b-41d4-a716-446655440000 at 2024-01-15 10:30:45\n{}", bare(FIRST)),
        format!("NAME     PUZZLE\neasy     {FIRST}"),
        format!("#12 {FIRST}\n# {SECOND}\n#{SECOND}"),
    ] {
        check_quiet(&text, FIRST);
    }
}

#[test]
fn a_puzzle_s_worth_of_digits_is_never_a_title() {
    let unread = [
        rows(SECOND, "~", "~").join("~"),
        rows(SECOND, "+", "=").join(" and "),
        format!("see https://example.org/{}", "Ab3".repeat(60)),
    ];
    for line in unread {
        for next in [FIRST.into(), bare(FIRST)] {
            check(&format!("{line}\n{next}"), &[":1:", FIRST]);
            check(&format!("{next}\n\n{line}"), &[FIRST, ":"]);
        }
    }
    check(
        &format!("{}\n{}\n\n{}", bare(FIRST), FIRST[..9].replace('.', "0"), bare(SECOND)),
        &[FIRST, ":11:1:", SECOND],
    );
    let worded: String =
        rows(SECOND, " then ", " then ").iter().map(|row| format!("Next come {row}\n")).collect();
    assert!(
        read_one("", &format!("{}\n{worded}", bare(FIRST)))
            .2
            .contains("figures that were not read")
    );
}

#[test]
fn the_givens_are_taken_and_not_their_solution() {
    let (solution, zeros) = ("1243342143122134", SMALL.replace('.', "0"));
    for text in [
        format!("givens,grid\n{SMALL},{solution}"),
        format!("id,sudoku,start\n1,{solution},{zeros}"),
        format!("puzzle,givens,solution\n17,{SMALL},{solution}"),
        format!("{{\"board\": {}, \"clues\": {}}}", flat_json(solution), flat_json(SMALL)),
        format!("{{\"grid\": \"{solution}\", \"givens\": \"{SMALL}\"}}"),
        format!("{{\"a\": \"{solution}\", \"b\": \"{SMALL}\"}}"),
    ] {
        check_quiet(&text, SMALL);
    }
    check_with("column=grid", &format!("givens,grid\n{SMALL},{solution}"), &[solution]);
    let (_, _, warning) = read_one("", &format!("grid,mask\n{solution},1000001001000001"));
    assert!(warning.contains("\"mask\""), "{warning}");
}

#[test]
fn a_map_of_regions_belongs_to_its_givens() {
    let spaced = |line: &str| rows(line, " ", " ").join("\n") + "\n";
    for map in [REGIONS, "0001201122312333", "AAABCABBCCDBCDDD"] {
        for text in [
            format!("{}\n{}", spaced(SMALL), spaced(map)),
            format!("{}{}", bare(SMALL), bare(map)),
            format!("Givens\n{}\nRegions:\n{}", spaced(SMALL), spaced(map)),
            format!("{}\n{}", bare(map), bare(SMALL)),
            format!("{SMALL} {map}"),
            format!("{{\"puzzle\": \"{SMALL}\", \"regions\": \"{map}\"}}"),
            format!("puzzle,regions\n{SMALL},{map}"),
        ] {
            let (givens, rules, _) = read_one("", &text);
            assert_eq!((&*givens, &*rules), (SMALL, JIGSAW), "{text}");
            check(&format!("{text}\n\n{text}"), &[SMALL, SMALL]);
        }
    }
    let five = "1....\n.....\n..3..\n.....\n....5\n\n11122\n11222\n33344\n33444\n55555\n";
    assert!(read_one("", five).1.starts_with("jigsaw AAABB"));
    check(
        &format!("{}\n{}", bare(SMALL), bare("1122113344554466")),
        &[":6:1: found a map of cages"],
    );
    let boxes: String = (0..81).map(|at| char::from(b'1' + at / 27 * 3 + at % 9 / 3)).collect();
    check(&format!("{FIRST}\n{boxes}"), &[FIRST, ":2:1: found a map of regions by itself"]);
    assert!(read_one("", &format!("{FIRST},{boxes}")).1.starts_with("jigsaw"));
    check(&"123456789\n".repeat(18), &[&*"123456789".repeat(9); 2]);
}

#[test]
fn a_file_of_another_kind_is_one_error_that_says_what_it_seems() {
    let clauses = "1 2 3 4 5 6 7 8 9 0\n-1 -2 0\n".repeat(200);
    let cells = vec!["{\"row\": 1, \"column\": 2, \"value\": null}"; 256].join(",\n");
    for (text, kind) in [
        (format!("c {FIRST} encoded\nc\np cnf 729 400\n{clauses}"), "DIMACS CNF"),
        (format!("s SATISFIABLE\nv {clauses}"), "answer"),
        (include_str!("../../fixtures/v1/exports/plain.cnf").into(), "DIMACS CNF"),
        (include_str!("../../fixtures/v1/exports/plain.lp").into(), "LP format"),
        (include_str!("../../fixtures/v1/exports/plain.mps").into(), "MPS format"),
        (include_str!("../../fixtures/v1/exports/plain.opb").into(), "OPB format"),
        (include_str!("../../fixtures/v1/exports/plain.mzn").into(), "MiniZinc model"),
        (include_str!("../../fixtures/v1/recipes/sat.toml").into(), "recipe"),
        (include_str!("../../../docs/pictures/minimal-extended.svg").into(), "picture"),
        ("<?xml version=\"1.0\"?>\n<rss><item>1 2 3 4</item></rss>".into(), "\"rss\""),
        ("4 2\n4;0,0;0,1\n6;0,2;0,3\n".into(), "killer cages"),
        (format!("{}\n15: r1c3 r1c4\n7: r2c1 r2c2\n", bare(FIRST)), "killer cages"),
        (format!("[{cells}]"), "an object for each cell"),
        (format!("{{\"cells\": [{cells}]}}"), "an object for each cell"),
        (clauses, "no puzzle in the lines up to 400"),
        (
            (1..300).map(|row| format!("{row},{},17,250,3\n", row * 7)).collect(),
            "no puzzle in the lines up to 299",
        ),
    ] {
        let records = read(&text);
        assert!(
            matches!(&records[..], [error] if error.contains(kind)),
            "{kind}: {:#?}",
            &records[..records.len().min(3)]
        );
    }
    check(&format!("p cnf 2 1\n1 2 0\n{FIRST}"), &[":1:1:", FIRST]);
}
