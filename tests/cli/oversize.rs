//! Input past each stated limit is refused, under a cap on memory and on processor time.

#![cfg(target_os = "linux")]

use crate::UNIQUE;
use crate::command::{Run, shell};

/// `many TEXT BYTES` repeats the text on one line, and `lines TEXT BYTES` on many.
const PRELUDE: &str =
    r#"lines() { yes "$1" | head -c "$2"; }; many() { yes "$1" | tr -d '\n' | head -c "$2"; }"#;

fn assert_refused(megabytes: u32, input: &str, command: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let export = format!("sudoku-lab export -o model.cnf {UNIQUE}");
    // The cap on time is only a guard against work that grows faster than the input.
    let caps = format!("ulimit -d {}; ulimit -t 20", megabytes * 1024);
    let script = format!("{PRELUDE}; {export}; ({input}) | ({caps}; exec sudoku-lab {command})");
    let run = Run::of(shell(&folder, &script).output().unwrap());
    assert!(run.code == 2 && run.err.contains(cause), "{input} | {command}: {:.500}", run.err);
}

#[test]
fn puzzles() {
    let rules = |rule: &str, count: u32| {
        format!(
            r#"printf 'version = 1\nbox = "3x3"\nrules = ['; yes '"{rule}",' | head -n {count}; echo ]"#
        )
    };
    let fixture =
        concat!("cat '", env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/expands-too-far.txt'");
    for (input, cause) in [
        ("many '1 ' 20402", "limit of 100x100"),
        ("many 1 100000000", "line is longer than the limit"),
        ("echo id,puzzle; many 1, 2000000", "line is longer than the limit"),
        (
            "echo 'x = ['; lines '1, 2, 3, 4, 5, 6, 7, 8,' 3000000",
            "statement is longer than the limit",
        ),
        ("many [ 3000000", "deeper than the limit of 32"),
        (r#"printf '{"title": "'; many a 20000000"#, "JSON value is longer than the limit"),
        (
            "echo 'version = 1'; lines '# A comment that goes on and on, and on and on' 100000000",
            "puzzle is longer than the limit",
        ),
        (&rules("odd r1c1", 5001), "may have 5000 rules"),
        (&rules(&format!("odd{}", " r1c1".repeat(11)), 4600), "name 50000 cells"),
        (fixture, "expands past the limit"),
    ] {
        assert_refused(90, input, "solve --threads 1", cause);
    }
}

#[test]
fn models() {
    let blank = "many '. ' 20000";
    assert_refused(90, blank, "solve --threads 1 --model sat-extended", "over the memory limit");
    assert_refused(90, blank, "solve --threads 1 --backend ilp", "over the memory limit");
    assert_refused(90, blank, "export --set shuffle=true", "would take about");
    assert_refused(90, "true", "generate --size 101", "from 4 to 100");
    assert_refused(90, "true", "generate --count 1001 --to html", "up to 1000");
}

/// None of these inputs ever ends.
#[test]
fn recipes_exports_answers_and_results() {
    let long = "yes \"c $(many a 999)\"";
    assert_refused(
        90,
        "yes '#'",
        &format!("solve --model /dev/stdin {UNIQUE}"),
        "larger than the limit",
    );
    assert_refused(
        300,
        "echo c sudoku-lab export 1; yes c givens r1c1d1",
        "decode - model.cnf",
        "within the limit",
    );
    assert_refused(600, long, "decode model.cnf -", "larger than the limit");
    assert_refused(90, "yes | tr -d '\\n'", "report -", "longer than the limit");
}

/// Each of these would work for minutes. The cap on processor time is only a guard against that.
#[test]
fn a_timeout_ends_work_on_the_largest_input() {
    let cells = |count| {
        format!(
            "for n in $(seq {count}); do printf ' r%dc%d' $((n / 25 + 1)) $((n % 25 + 1)); done"
        )
    };
    let puzzle = |shape: &str, total: u32, count: u32, copies: u32| {
        format!(
            r#"rule="sum {total}$({})"; printf 'version = 1\nbox = "{shape}"\nrules = ['; yes "'$rule'," | head -n {copies}; echo ]"#,
            cells(count)
        )
    };
    for (input, command) in [
        (puzzle("10x10", 1300, 26, 1), "solve --model sat-reduced"),
        (puzzle("10x10", 1300, 26, 1), "analyze"),
        (puzzle("5x5", 7800, 600, 80), "solve --backend backtrack"),
        ("true".into(), "generate --size 100 --variant jigsaw"),
    ] {
        let script =
            format!("({input}) | (ulimit -t 20; exec sudoku-lab {command} --timeout 50ms)");
        let run = Run::of(shell(".", &script).output().unwrap());
        assert!(run.code == 3 && run.err.contains("time ran out"), "{command}: {}", run.err);
    }
}
