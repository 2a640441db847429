//! Rules that lower to clauses, diagrams and connections, through outside solvers and a proof checker.

use crate::command::{lab, lab_in};
use crate::solvers::{exported, shell};

const SAMPLES: [&str; 3] =
    ["models/puzzles/sandwich.toml", "models/puzzles/skyscraper.toml", "models/puzzles/chaos.toml"];

fn assert_decodes(sample: &str, format: &str, options: &str, command: &str) {
    let folder = exported(format, &format!("{sample} {options}"));
    let log = shell(folder.path(), command);
    let theirs = lab_in(&folder, &format!("decode model.{format} answer"), "");
    let ours = lab(&format!("solve {sample}"), "");
    assert_eq!(
        (&theirs.out, theirs.code),
        (&ours.out, 0),
        "{command} on {sample}: {}{log}",
        theirs.err
    );
}

#[test]
#[ignore = "needs cadical, scip, clasp, minizinc and z3"]
fn outside_solvers_find_our_solution_in_each_export() {
    for sample in SAMPLES {
        for (format, options, command) in [
            ("cnf", "", "cadical model.cnf > answer"),
            ("cnf", "--set diagrams=edges --set connections=tree", "cadical model.cnf > answer"),
            ("lp", "", "scip -f model.lp > answer"),
            ("opb", "", "clasp model.opb > answer"),
            ("smt2", "", "z3 model.smt2 > answer"),
        ] {
            assert_decodes(sample, format, options, command);
        }
    }
    assert_decodes(SAMPLES[0], "mzn", "", "minizinc --solver gecode model.mzn > answer");
}

#[test]
#[ignore = "needs cadical and cbc"]
fn other_boards_and_extra_cells_are_decoded() {
    for name in ["samurai.txt", "doppelganger.toml", "raw.toml", "var.toml"] {
        let sample = format!("models/puzzles/{name}");
        assert_decodes(&sample, "cnf", "", "cadical model.cnf > answer");
        assert_decodes(&sample, "lp", "", "cbc model.lp solve solution answer");
    }
}

#[test]
#[ignore = "needs rate"]
fn the_proof_of_uniqueness_is_accepted_and_depends_on_the_forbidden_solution() {
    for sample in SAMPLES {
        let folder = tempfile::tempdir().unwrap();
        let is_accepted =
            || shell(folder.path(), "rate formula.cnf proof.drat").contains("s VERIFIED");
        let run = lab(&format!("prove --out-dir {} {sample}", folder.path().display()), "");
        assert!(
            run.out == lab(&format!("solve {sample}"), "").out && is_accepted(),
            "{sample}: {run:?}"
        );
        std::fs::write(folder.path().join("formula.cnf"), lab(&format!("export {sample}"), "").out)
            .unwrap();
        assert!(!is_accepted(), "{sample}");
    }
}
