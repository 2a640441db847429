//! `export` and `decode`.

use std::fs;

use crate::command::{lab, lab_in};
use crate::{SOLUTION, UNIQUE};

#[test]
fn the_format_comes_from_the_flag_the_extension_or_the_model() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, file, expected) in [
        ("", "a.txt", "p cnf 64 452"),
        ("--model sat-minimal", "a.cnf", "p cnf 64 308"),
        ("--backend sat", "a.cnf", "p cnf 0 0"),
        ("", "a.LP", "Subject To"),
        ("--to mps", "a.lp", "ENDATA"),
        ("--model ilp-full", "a", "Subject To"),
    ] {
        assert_eq!(lab_in(&folder, &format!("export {arguments} -o {file}"), UNIQUE).code, 0);
        assert!(
            fs::read_to_string(folder.path().join(file)).unwrap().contains(expected),
            "{arguments} {file}"
        );
    }
}

#[test]
fn the_same_puzzle_gives_the_same_bytes() {
    for format in sudoku_lab::export::ExportFormat::ALL {
        let export =
            |rules, input| lab(&format!("export --to {} {rules}", format.name()), input).out;
        let first = export("--rule diagonal --rule anti-knight", UNIQUE);
        assert!(first.contains("rules row column box diagonal anti-knight"));
        assert_eq!(
            first,
            export("--rule anti-knight --rule diagonal", "1 0 0 0\n0 0 2 0\n0 3 0 0\n0 0 0 4")
        );
    }
}

#[test]
fn many_puzzles_need_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let refused = lab_in(&folder, "export", &format!("{UNIQUE}\n{UNIQUE}"));
    assert!(refused.code == 2 && refused.out.is_empty() && refused.err.contains("--out-dir"));

    assert_eq!(
        lab_in(&folder, "export --to lp --out-dir models", &format!("{UNIQUE}\nbad\n{UNIQUE}"))
            .code,
        2
    );
    let mut names: Vec<_> = fs::read_dir(folder.path().join("models"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    names.sort();
    assert_eq!(names, ["puzzle-000001.lp", "puzzle-000003.lp"]);
}

#[test]
fn decode_trusts_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    lab_in(&folder, "export -o good.cnf", UNIQUE);
    lab_in(&folder, "export -o bad.cnf", "12....3.........");
    let right = "SAT\n1 6 12 15 19 24 26 29 36 39 41 46 50 53 59 64 0";
    for (model, answer, line, code) in [
        ("good.cnf", right, SOLUTION, 0),
        ("bad.cnf", right, "error", 4),
        ("bad.cnf", "s UNSATISFIABLE", "unsolvable", 1),
        ("good.cnf", "s UNSATISFIABLE", "error", 4),
        ("good.cnf", "s UNKNOWN", "unknown", 3),
        ("good.cnf", "garbage", "invalid", 2),
    ] {
        let run = lab_in(&folder, &format!("decode {model} -"), answer);
        assert_eq!((run.lines(), run.code), (vec![line], code), "{model} {answer}");
    }
}

#[test]
fn decode_lists_every_solution_of_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    lab_in(&folder, "export -o model.cnf", "1.....2..3......");
    let answer = include_str!("../fixtures/answers/three/clasp");
    let run = lab_in(&folder, "decode model.cnf -", answer);
    assert_eq!(
        (run.lines(), run.code),
        (vec![SOLUTION, "1234342143122143", "1243342123144132"], 0)
    );
    let results = lab_in(&folder, "decode --format json model.cnf -", answer).json();
    assert!(results.len() == 3 && results.iter().all(|result| result["status"] == "multiple"));
}

#[test]
fn a_relaxation_is_not_offered_as_opb() {
    let run = lab("export --model lp-full --to opb", UNIQUE);
    assert!(run.code == 2 && run.err.ends_with("use --to lp or mps\n"), "{run:?}");
}
