//! No command writes over a file that it reads, or that it writes otherwise.

#![cfg(unix)]

use crate::UNIQUE;
use crate::command::{Run, shell};

/// Runs a script among some inputs, and returns it with a listing of all files before and after.
fn run(script: &str) -> (Run, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| Run::of(shell(&folder, script).output().unwrap());
    let setup = run(&format!(
        "set -e; echo {UNIQUE} > in; sudoku-lab export in > model; echo 's UNKNOWN' > answer
        sudoku-lab list --model sat-minimal > recipe; sudoku-lab bench -q --backend dlx in > runs
        echo old > out; ln -s recipe soft; ln recipe hard; ln -s new dangling
        mkdir folder; ln -s folder door; cp in folder/puzzle-000001.txt; cp in folder/formula.cnf
        cp recipe folder/puzzle-000001.cnf; cp runs folder/cactus.svg"
    ));
    assert_eq!(setup.code, 0, "{}", setup.err);
    let listing = || run("find . -type f | sort | xargs cksum").out;
    let before = listing();
    let script = run(&format!("sudoku-lab {script}"));
    (script, before, listing())
}

fn assert_refused(script: &str) {
    let (run, before, after) = run(script);
    assert!(run.code == 2 && run.err.contains("write to another file"), "{script}: {run:?}");
    assert_eq!(before, after, "{script}");
}

#[test]
fn a_recipe_is_kept_however_it_is_named() {
    for command in ["solve in", "count in", "export in", "audit", "list", "bench in"] {
        assert_refused(&format!("{command} --model recipe -o recipe"));
    }
    assert_refused("crosscheck in --model dlx,recipe:shuffle=true -o ./recipe");
    assert_refused("solve in --model soft -o recipe");
    assert_refused("solve in --model recipe -o hard");
    assert_refused("solve in --model recipe -o door/../soft");
    assert_refused("export in --model folder/puzzle-000001.cnf --out-dir door");
}

#[test]
fn every_other_input_is_kept() {
    for script in [
        "decode model answer -o model",
        "decode model - -o answer < answer",
        "report runs -o runs",
        "report folder/cactus.svg --out-dir folder -o new",
        "bench in -o in",
        "convert folder/puzzle-000001.txt --out-dir folder",
        "prove folder/formula.cnf --out-dir door",
        "solve in --backend anneal --trace in",
        "solve in --solver 'sh answer' -o answer",
        "solve in >> in",
        "convert < in >> in",
        "solve new -o new",
    ] {
        assert_refused(script);
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    for outputs in [
        "--trace out -o out",
        "--trace new -o ./new",
        "--trace folder/new -o door/new",
        "--trace dangling -o new",
        "--trace out >> out",
    ] {
        assert_refused(&format!("solve in --backend anneal {outputs}"));
    }
    assert_refused("prove in --out-dir folder >> door/formula.cnf");
    assert_refused("prove in --out-dir new -o new");
}

#[test]
fn partial_results_do_not_take_the_name_of_another_output() {
    let script = "solve in missing --backend anneal -o out --trace out.partial; cat out.partial2";
    assert_eq!(run(script).0.lines(), [crate::SOLUTION, "invalid"]);
}

#[test]
fn streams_and_devices_may_be_shared() {
    for script in [
        "solve in in > log 2>&1",
        "solve in --backend anneal --trace /dev/null -o /dev/null",
        "solve in --backend anneal --trace /dev/stdout > log",
        "solve in --model dlx -o dlx",
    ] {
        assert_eq!(run(script).0.code, 0, "{script}");
    }
}
