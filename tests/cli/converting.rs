//! `convert`, and what a puzzle's symbols, marks and title do to every other command.

use std::fs;

use serde_json::json;

use crate::command::{PROGRAM, lab, lab_in};
use crate::{BLANK, SOLUTION, UNIQUE};

const RICH: &str = r#"version = 1
title = "=A1 \u001b[2J<b>\nend"
box = "2x2"
alphabet = "WORD"
rules = ["diagonal"]
givens = "WO.............."
pencil_marks = { r1c3 = [1, 3], r2c1 = [2, 3] }
"#;

#[test]
fn a_bad_record_keeps_its_line_and_spares_the_others() {
    let input = format!("{UNIQUE}\n123\n.Smoothie~5~R1\n2x2x:p\n{BLANK}");
    let run = lab("convert", &input);
    assert_eq!(
        (run.lines(), run.code),
        (vec![UNIQUE, "invalid", "unsupported", "unsupported", BLANK], 2)
    );
    assert!(
        run.err.contains("<stdin>:4: the line format cannot hold the diagonal rule; use --to toml")
    );
    assert_eq!(lab("convert --lossy", "2x2x:p").lines(), [BLANK]);
    assert_eq!(lab("count", &lab("convert --to toml", &input).out).lines(), ["1", "48", "288"]);
}

#[test]
fn the_format_follows_the_extension_and_a_folder_takes_many() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    lab_in(&folder, "convert -o one.DZN", UNIQUE);
    assert!(read("one.DZN").starts_with("n = 4;"));
    assert_eq!(lab_in(&folder, "convert one.DZN -o one.DZN", "").code, 2);
    assert_eq!(lab_in(&folder, "convert -o none.sdk", RICH).code, 2);
    assert!(!folder.path().join("none.sdk").exists());

    let input = format!("{UNIQUE}\n11..............\n{BLANK}");
    let run = lab_in(&folder, "convert --solution --out-dir pictures", &input);
    assert_eq!(read("pictures/puzzle-000003.svg").matches("<text").count(), 16);
    assert!(run.code == 1 && run.err.ends_with("2 written to pictures\n"), "{run:?}");
    assert!(lab("convert --to svg", &input).err.contains("use --out-dir"));
}

#[test]
fn answers_come_in_the_puzzle_s_own_symbols() {
    let solutions = ["WORDRDWODROWOWDR"];
    assert_eq!(lab("solve --all", RICH).lines(), solutions);
    assert!(lab("solve --format grid", RICH).out.contains("| W O | R D |"));
    assert_eq!(lab("solve --format json", RICH).json()[0]["solution"][3], json!(4));
    assert_eq!(lab("solve --alphabet a-d a.....b..c.....d", "").lines(), ["abdccdbadcabbacd"]);
}

#[test]
fn a_puzzle_in_any_one_line_format_can_be_the_argument() {
    let run = lab(
        "solve --------------4- --rule diagonal --first 2x2:1e2b3e4 [1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0] ۱...............",
        "",
    );
    assert!(run.lines().len() == 4 && !run.out.contains("invalid"), "{run:?}");
}

#[test]
fn results_can_be_read_as_input() {
    let as_toml = |input: &str| lab("convert --to toml", input).out;
    assert_eq!(as_toml(&lab("solve --format json", RICH).out), as_toml(RICH));
    let unmarked = &RICH[..RICH.find("pencil_marks").unwrap()];
    assert_eq!(as_toml(&lab("count --format csv", unmarked).out), as_toml(unmarked));
    assert_eq!(lab("convert", &lab("solve --format grid", UNIQUE).out).lines(), [SOLUTION]);
    assert_eq!(
        lab("convert", &lab("solve", "11..............\n2x2:1e2b3e4").out).lines(),
        ["invalid", SOLUTION]
    );
}

#[test]
fn an_export_keeps_pencil_marks_and_symbols_for_decode() {
    let folder = tempfile::tempdir().unwrap();
    lab_in(&folder, "export -o model.cnf", RICH);
    let decode = |digits: &str| {
        let variable =
            |(cell, digit): (usize, u8)| format!("{} ", cell * 4 + usize::from(digit - b'0'));
        let values: String = digits.bytes().enumerate().map(variable).collect();
        lab_in(&folder, "decode model.cnf -", &format!("s SATISFIABLE\nv {values}0\n"))
    };
    assert_eq!(decode("1234341243212143").lines(), ["WORDRDWODROWOWDR"]);
    assert!(decode("1243342143122134").err.contains("r1c3 is not among its pencil marks"));
}

#[test]
fn user_text_reaches_no_terminal_or_spreadsheet_as_a_command() {
    for arguments in ["solve --format grid", "solve --format csv", "export", "convert --to svg"] {
        let run = lab(arguments, RICH);
        assert!(
            run.out.contains("A1") && !run.out.contains('\x1B') && !run.out.contains("\nend"),
            "{run:?}"
        );
    }
    assert!(lab("solve --format csv", RICH).out.contains(",'=A1"));
    for run in
        [lab("solve =\x1B[2J.txt --format csv", ""), lab("solve", "version = 1\n\"\\u001b\" = 1")]
    {
        assert!(run.code == 2 && !(run.out + &run.err).contains('\x1B'));
    }
}

#[test]
fn colour_follows_the_environment() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = std::process::Command::new(PROGRAM);
        command
            .args(["solve", "--format", "grid", UNIQUE])
            .env_clear()
            .envs(variables.iter().copied());
        command.output().unwrap().stdout.contains(&0x1B)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
