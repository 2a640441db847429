//! Statuses, exit codes and output formats.

use serde_json::json;

use crate::command::lab;
use crate::{BLANK, SOLUTION, UNIQUE};

/// No two givens clash, but r1c3 and r1c4 both need the 4.
const UNSOLVABLE: &str = "12....3.........";
const HARD: &str = "models/puzzles/hard.txt";

#[test]
fn each_status_has_its_exit_code() {
    let blank_nine = ".".repeat(81);
    for (arguments, input, status, code) in [
        ("solve", UNIQUE, "unique", 0),
        ("solve", BLANK, "multiple", 0),
        ("solve --first", UNIQUE, "solved", 0),
        ("solve --backend lp", UNIQUE, "solved", 0),
        ("solve", UNSOLVABLE, "unsolvable", 1),
        ("solve --model lp-full", UNSOLVABLE, "unsolvable", 1),
        ("solve --all", UNSOLVABLE, "unsolvable", 1),
        ("count", UNSOLVABLE, "unsolvable", 0),
        ("crosscheck", UNSOLVABLE, "unsolvable", 0),
        ("count --limit 1", UNIQUE, "solved", 0),
        ("solve", "1234", "invalid", 2),
        ("solve --backend sat --memory-limit 1K", BLANK, "unsupported", 2),
        ("crosscheck --memory-limit 1K", BLANK, "unsupported", 2),
        ("count --limit 0 --timeout 20ms", &blank_nine, "unknown", 3),
        ("crosscheck --limit 0 --timeout 20ms", &blank_nine, "unknown", 3),
        (&format!("solve --backend lp {HARD}"), "", "unknown", 3),
    ] {
        let run = lab(&format!("{arguments} --format json"), input);
        assert_eq!((&run.json()[0]["status"], run.code), (&json!(status), code), "{arguments}");
    }
}

#[test]
fn a_mixed_batch_gives_a_line_each_and_the_highest_code() {
    let input = format!("{UNIQUE}\n{UNSOLVABLE}\n123\n# comment\n11..............\n{UNIQUE}");
    let solved = lab("solve", &input);
    assert_eq!(
        (solved.lines(), solved.code),
        (vec![SOLUTION, "unsolvable", "invalid", "unsolvable", SOLUTION], 2)
    );
    assert!(solved.err.contains("error: <stdin>:3:1: found 3 cells"), "{}", solved.err);
    assert!(solved.err.contains(
        "<stdin>:5: unsolvable: the givens clash: the row rule is broken by r1c1=1 and r1c2=1"
    ));
    assert!(solved.err.contains("5 puzzles: 2 unique, 2 unsolvable, 1 invalid"));
    assert_eq!(lab("count", &input).lines(), ["1", "0", "invalid", "0", "1"]);
    assert_eq!(lab("solve --quiet", &input).err.lines().count(), 1);
}

#[test]
fn a_mistyped_puzzle_that_could_name_a_file_gets_both_causes() {
    for (argument, cause) in [
        ("1.../..2./.3../...", "no such file; as a puzzle, found 15 cells"),
        ("1.....2..3....xx", "expected a digit from 1 to 4"),
        ("W.....O..R....D", "no such file; as a puzzle,"),
        ("1..o..2..3..abc", "no such file; as a puzzle,"),
        ("1ooooo2oo3ooooo4", "no such file; as a puzzle,"),
        ("1234", "no such file; as a puzzle, found 4 cells"),
    ] {
        let run = lab(&format!("solve {argument}"), "");
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
    assert!(!lab("solve puzzles_2024-01-15.txt", "").err.contains("as a puzzle"));
}

#[test]
fn a_warning_that_every_record_gets_is_not_repeated_for_ever() {
    let run =
        lab("solve", &format!("{{\"puzzle\": \"{UNIQUE}\", \"toroidal\": true}}\n").repeat(100));
    assert_eq!((run.lines().len(), run.err.matches("\"toroidal\"").count()), (100, 20));
}

#[test]
fn several_solutions_get_a_warning() {
    assert!(lab("solve", BLANK).err.starts_with("warning: <stdin>:1: multiple"));
    assert_eq!(lab("solve", UNIQUE).err, "");
}

#[test]
fn json_has_flat_arrays_and_statistics() {
    let result = &lab(&format!("solve --first --model backtrack-naive --format json {UNIQUE}"), "")
        .json()[0];
    assert_eq!(result["index"], 1);
    assert_eq!(result["puzzle"], json!([1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4]));
    assert_eq!(result["solution"], json!([1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4]));
    assert_eq!(result["backend"], "backtrack");
    // The 12 blanks, and the dead ends r1c3=3 and r3c1=2, r3c3=1.
    assert_eq!(result["stats"]["placements"], 15);
    assert!(result["seconds"].is_f64());
    assert!(
        lab("solve --format json", "x").json()[0]["error"]
            .as_str()
            .unwrap()
            .starts_with("<stdin>:1:1: ")
    );
}

#[test]
fn the_naive_search_makes_the_published_number_of_placements() {
    // From Wikipedia's "Sudoku solving algorithms", built against this very search.
    let puzzle =
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    let run = lab("solve --first --model backtrack-naive --stats", puzzle);
    assert!(run.err.ends_with("placements=69175316\n"), "{}", run.err);
}

#[test]
fn csv_rows_match_the_header() {
    let run = lab("solve --format csv", &format!("{UNIQUE}\nx"));
    let mut reader = csv::Reader::from_reader(run.out.as_bytes());
    let rows: Vec<std::collections::HashMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(
        [&rows[0]["status"], &rows[0]["puzzle"], &rows[0]["solution"]],
        ["unique", UNIQUE, SOLUTION]
    );
    assert!(rows[1]["error"].ends_with("but found the text \"x\""));
}

#[test]
fn count_reports_its_limit_and_keeps_a_partial_count() {
    let capped = lab("count --limit 10 --format json", BLANK);
    assert_eq!(
        [&capped.json()[0]["count"], &capped.json()[0]["complete"]],
        [&json!(10), &json!(false)]
    );
    assert!(capped.err.contains("stopped at the limit of 10"));
    assert_eq!(lab("count --limit 0 --format json", BLANK).json()[0]["complete"], true);

    let endless = "count --limit 0 --timeout 500ms";
    assert_eq!(lab(endless, &".".repeat(81)).lines(), ["unknown"]);
    assert!(
        lab(&format!("{endless} --format json"), &".".repeat(81)).json()[0]["count"].as_u64()
            > Some(0)
    );
}

#[test]
fn solve_all_lists_each_solution_once() {
    let run = lab("solve --all --backend sat", BLANK);
    assert_eq!(
        (
            run.lines().len(),
            run.lines().into_iter().collect::<std::collections::HashSet<_>>().len()
        ),
        (288, 288)
    );
    let results = lab("solve --all --limit 2 --format json", &format!("{BLANK}\n{UNIQUE}")).json();
    let summary: Vec<_> =
        results.iter().map(|result| json!([result["index"], result["status"]])).collect();
    assert_eq!(json!(summary), json!([[1, "multiple"], [1, "multiple"], [2, "unique"]]));

    let cut_short = lab("solve --all --backend sat --timeout 200ms", &".".repeat(81));
    assert_eq!((cut_short.lines().last(), cut_short.code), (Some(&"unknown"), 3));
}

#[test]
fn rules_and_boxes_change_the_count() {
    assert_eq!(lab("count --rule diagonal --rule diagonal", BLANK).lines(), ["48"]);
    assert_eq!(lab("count --rule anti-knight --backend color", BLANK).lines(), ["24"]);
    assert_eq!(lab("count --box 1x4", BLANK).lines(), ["576"]);
    assert_eq!(lab("count --rule diagonal", &".".repeat(36)).lines(), ["8640"]);
}

#[test]
fn crosscheck_shows_each_backend() {
    let result =
        &lab("crosscheck --limit 0 --backend dlx,color --model sat-minimal --format json", BLANK)
            .json()[0];
    assert_eq!(
        json!([result["agree"], result["count"], result["complete"]]),
        json!([true, 288, true])
    );
    let models: Vec<_> =
        result["answers"].as_array().unwrap().iter().map(|answer| &answer["model"]).collect();
    assert_eq!(models, ["dlx", "color", "sat-minimal"]);

    let partly = lab(&format!("crosscheck --backend dlx,sat,lp {HARD}"), "");
    assert!(
        partly.out.starts_with("unique agree dlx=") && partly.out.ends_with("ms(undecided)\n"),
        "{}",
        partly.out
    );
    assert!(partly.code == 0 && partly.err.contains("fractional cells"));
}

#[test]
fn a_usage_error_names_its_cause() {
    for (arguments, cause) in [
        ("solve --backend magic", "possible values: auto, dlx"),
        ("solve --rule king", "possible values: diagonal"),
        ("solve --backend dlx --model sat-minimal", "runs on the sat backend"),
        ("solve --timeout soon", "such as 500ms"),
        ("solve --box 3", "such as 2x3"),
        ("solve --threads 0", "--threads"),
        ("solve --limit 3", "--all"),
        ("count --backend lp", "cannot count"),
        ("crosscheck --backend dlx", "two or more"),
        ("solve no-such-file.txt", "no-such-file.txt: no such file"),
        ("solve 20261225.txt", "no such file"),
        ("solve Cargo.tmol", "no such file; did you mean Cargo.toml?"),
        ("solve --alphabet ABCA", "stands twice"),
        ("solve --alphabet A-P --box 3x3", "needs 9 symbols"),
        ("convert --to csv --solution", "needs --to svg"),
        ("solve src", "src: it is a directory"),
        ("solve 1.....2..3.....", "<argument>:1:1: found 15 cells"),
    ] {
        let run = lab(arguments, UNIQUE);
        assert!(run.code == 2 && run.err.contains(cause), "{arguments}: {run:?}");
    }
}

#[test]
fn list_names_what_the_options_take() {
    let items = lab("list --format json", "").json();
    let option = |kind: &str| match kind {
        "convert" => "convert --to",
        "export" => "export --to",
        "output" => "solve --format",
        "backend" => "solve --backend",
        "model" => "solve --model",
        _ => "solve --rule",
    };
    assert!(items.len() > 30);
    let (inputs, others): (Vec<_>, _) = items.iter().partition(|item| item["kind"] == "input");
    let names: Vec<_> = inputs.iter().map(|item| item["name"].as_str().unwrap()).collect();
    assert!(lab("solve --from x", "").err.contains(&names.join(", ")));
    for item in others
        .into_iter()
        .filter(|item| !["key", "technique", "local-rule"].iter().any(|kind| item["kind"] == *kind))
    {
        let name = item["name"].as_str().unwrap();
        let run = lab(
            &format!("{} {name}", option(item["kind"].as_str().unwrap())),
            "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0",
        );
        assert!(!run.out.is_empty() && run.code < 4, "{name}: {run:?}");
    }
}
