//! `--solver`, with small fake solvers.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::command::{PROGRAM, Run, lab_in, wait_until};
use crate::{SOLUTION, UNIQUE};

/// It starts a child, notes both their numbers, and never ends.
const SLEEPER: &str =
    "sleep 600 &\necho $$ $! > \"$NOTES/pids.new\"\nmv \"$NOTES/pids.new\" \"$NOTES/pids\"\nwait";

/// A folder with the script `fake`, and `tmp` for the program's temporary files.
fn folder_with(script: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("tmp")).unwrap();
    // Written by another process, since a file that a sibling thread holds open cannot be run.
    let text = format!("#!/bin/sh\n{script}\n");
    let write = Command::new("sh")
        .args(["-c", "printf %s \"$0\" > fake", &text])
        .current_dir(&folder)
        .status();
    assert!(write.unwrap().success());
    fs::set_permissions(folder.path().join("fake"), fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

fn command(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).args(["--model", "sat-extended", UNIQUE]).current_dir(folder);
    command.env("TMPDIR", folder.path().join("tmp")).env("NOTES", folder.path());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit code, and all that was printed.
fn run(folder: &TempDir, arguments: &[&str]) -> (i32, String) {
    let output = command(folder, arguments).output().unwrap();
    assert!(has_no_temporary_files(folder));
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn has_no_temporary_files(folder: &TempDir) -> bool {
    fs::read_dir(folder.path().join("tmp")).unwrap().next().is_none()
}

fn have_ended(folder: &TempDir) -> bool {
    let pids = fs::read_to_string(folder.path().join("pids")).unwrap();
    pids.split_whitespace().all(|pid| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        state.trim_ascii().first().is_none_or(|&letter| letter == b'Z')
    })
}

fn assignment(digits: &str) -> String {
    let variable =
        |(cell, digit): (usize, u8)| format!("{} ", cell * 4 + usize::from(digit - b'0'));
    format!(
        "echo s SATISFIABLE; echo v {}0",
        digits.bytes().enumerate().map(variable).collect::<String>()
    )
}

#[test]
fn an_honest_solver_is_believed_and_gets_its_arguments_without_a_shell() {
    let second_call = "grep -q 'p cnf 64 453' \"$2\" && echo s UNSATISFIABLE && exit 20";
    let folder = folder_with(&format!(
        "[ \"$1\" = '$HOME; a b' ] || exit 9\n{second_call}\n{}\nexit 10",
        assignment(SOLUTION)
    ));
    let (code, text) =
        run(&folder, &["solve", "--format", "csv", "--solver", "./fake '$HOME; a b'"]);
    assert!(code == 0 && text.contains(&format!("unique,{UNIQUE},{SOLUTION}")), "{text}");

    let to_file = folder_with(&format!("({}) > \"${{1#--out=}}\"", assignment(SOLUTION)));
    assert_eq!(
        run(&to_file, &["solve", "--first", "--solver", "./fake --out={output} {input}"]).0,
        0
    );
}

#[test]
fn the_exit_codes_of_clasp_are_no_crash() {
    for (script, code) in [
        (format!("{}; exit 30", assignment(SOLUTION)), 0),
        (format!("{}; exit 11", assignment(SOLUTION)), 0),
        ("echo s UNKNOWN; exit 1".into(), 3),
        ("echo c UNKNOWN".into(), 3),
        ("echo no licence; exit 1".into(), 4),
    ] {
        let (found, text) = run(&folder_with(&script), &["solve", "--first", "--solver", "./fake"]);
        assert_eq!(found, code, "{script}: {text}");
    }
}

#[test]
fn a_point_short_of_the_optimum_does_not_say_that_there_is_no_solution() {
    let folder = folder_with("echo 'Stopped on time - objective value 0'");
    let arguments = "solve --solver ./fake --model ilp-packing ................";
    let run = lab_in(&folder, arguments, "");
    assert!(run.code == 3 && run.err.contains("Stopped on time"), "{run:?}");
}

#[test]
fn each_way_to_fail_has_its_own_error() {
    for (script, code, cause) in [
        ("kill -SEGV $$", 4, "fake crashed (signal: 11"),
        (
            "echo no licence >&2; exit 7",
            4,
            "fake crashed (exit status: 7); its last line was \"no licence\"",
        ),
        ("echo hello", 4, "cannot read the answer of fake: expected the answer of a SAT"),
        ("echo s SATISFIABLE; echo v 1 two 0", 4, "line 2: expected a literal, but found \"two\""),
        ("echo s SATISFIABLE; echo v 1 2", 4, "the assignment is cut short"),
        ("echo s SATISFIABLE; echo v 999 0", 4, "names a variable that the model does not have"),
        (
            &assignment("1234341221434321"),
            4,
            "fake gave a wrong answer: its assignment breaks clause 2",
        ),
        (&assignment(SOLUTION), 4, "breaks clause 453"),
        (
            "echo s UNSATISFIABLE; exit 20",
            4,
            "it found no solution, but dlx found one: the outside solver gave a wrong answer",
        ),
        ("echo s UNKNOWN", 3, "fake reached no verdict"),
    ] {
        let (found, text) = run(&folder_with(script), &["solve", "--solver", "./fake"]);
        assert!(found == code && text.contains(cause), "{script}: {text}");
    }
    for (solver, cause) in
        [("./missing -q", "cannot find the program missing"), ("'open", "every quote closed")]
    {
        let (code, text) = run(&folder_with(""), &["solve", "--solver", solver]);
        assert!(code == 2 && text.contains(cause), "{text}");
    }
}

#[test]
fn a_timeout_kills_the_solver_and_its_children() {
    for name in ["solve", "bench"] {
        let folder = folder_with(SLEEPER);
        assert_eq!(run(&folder, &[name, "--timeout", "1s", "--solver", "./fake"]).0, 3);
        wait_until(|| have_ended(&folder));
    }
}

#[test]
fn so_does_a_signal() {
    for (name, signal) in [("solve", 2), ("count", 15), ("bench", 2), ("bench", 9)] {
        let folder = folder_with(SLEEPER);
        let mut child = command(&folder, &[name, "--solver", "./fake"]).spawn().unwrap();
        wait_until(|| folder.path().join("pids").exists());
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        wait_until(|| have_ended(&folder) && has_no_temporary_files(&folder));
    }
}

#[test]
fn a_crashed_run_is_the_only_one_that_a_study_loses() {
    let folder = folder_with("kill -KILL $PPID");
    let arguments = ["bench", "-q", "--backend", "dlx,color", "--solver", "./fake"];
    let run = Run::of(command(&folder, &arguments).output().unwrap());
    let mut runs: Vec<String> =
        run.json().iter().map(|it| format!("{} {}", it["backend"], it["status"])).collect();
    runs.sort();
    assert_eq!(runs, [r#""" "error""#, r#""color" "solved""#, r#""dlx" "solved""#]);
    assert!(run.code == 4 && run.err.contains("the run crashed (signal: 9"), "{run:?}");
}

#[test]
fn a_run_that_is_told_to_stop_is_not_recorded() {
    let folder = folder_with("kill -TERM $PPID; sleep 600");
    let (code, text) = run(&folder, &["bench", "--solver", "./fake"]);
    assert!(code == 2 && !text.contains("status"), "{text}");
}

#[test]
fn a_known_solver_gets_its_own_arguments_whatever_files_there_are() {
    let folder = folder_with(
        "[ -f \"$2\" ] && [ \"$3 $4\" = 'solve solution' ] && echo 'Infeasible - objective value 0' > \"$5\"",
    );
    fs::rename(folder.path().join("fake"), folder.path().join("cbc")).unwrap();
    for name in ["solution", "options.txt"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let mut command = Command::new(PROGRAM);
    command.args(["solve", "--solver", "./cbc options.txt", "12....3........."]);
    assert_eq!(Run::of(command.current_dir(&folder).output().unwrap()).lines(), ["unsolvable"]);
}

#[test]
fn a_recipe_file_alone_starts_nothing() {
    let folder = folder_with("touch \"$(dirname \"$0\")/started\"");
    for (line, cause) in [
        ("engine = 'outside'", "name the program with --solver"),
        ("solver = './fake'", "never starts a program"),
        ("engine = './fake'", "engine takes"),
    ] {
        fs::write(folder.path().join("mine.toml"), format!("version = 1\nbackend = 'sat'\n{line}"))
            .unwrap();
        let run = lab_in(&folder, "solve --model mine.toml", UNIQUE);
        assert!(
            run.code == 2 && run.err.contains(cause) && !folder.path().join("started").exists(),
            "{run:?}"
        );
    }
}
