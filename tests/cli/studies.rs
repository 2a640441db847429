//! `bench` and `report`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command::{PROGRAM, lab, lab_in, wait_until};
use crate::{BLANK, UNIQUE};

const STORED: &str = include_str!("../fixtures/v1/bench.jsonl");

fn study(repeat: u32) -> String {
    format!(
        "bench -q --model dlx,sat-minimal:shuffle=true:engine=batsat --repeat {repeat} {UNIQUE} {BLANK} 12....3........."
    )
}

/// What does not depend on the machine's speed, in the order of the study.
fn verdicts(folder: &TempDir, files: &str) -> Vec<Value> {
    let runs = lab_in(folder, &format!("report --format jsonl {files}"), "").json();
    runs.iter()
        .map(|it| {
            json!([it["run"], it["model"], it["puzzle_id"], it["seed"], it["status"], it["stats"]])
        })
        .collect()
}

/// Results with these times in seconds for each model; 0 is a timeout, of 10 s.
fn results(models: &[(&str, &[f64])]) -> String {
    let template: Value = serde_json::from_str(STORED.lines().next().unwrap()).unwrap();
    let mut text = String::new();
    for (place, (model, times)) in models.iter().enumerate() {
        for (index, &time) in times.iter().enumerate() {
            let mut run = template.clone();
            let own = json!({
                "model": model, "shard": "1/1", "timeout": 10.0, "index": index, "puzzle_id": index.to_string(),
                "run": index * models.len() + place, "runs": times.len() * models.len(), "models": models.len(),
                "seconds": time, "status": if time > 0.0 { "solved" } else { "unknown" },
            });
            run.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
            text += &format!("{run}\n");
        }
    }
    text
}

#[test]
fn a_run_records_what_it_was_and_what_it_found() {
    let run = lab(&format!("{} --seed 5 --threads 1", study(2)), "");
    let runs = run.json();
    assert_eq!((runs.len(), run.code), (12, 1));
    let third = &runs[3];
    assert_eq!(
        json!([
            third["version"],
            third["seed"],
            third["status"],
            third["verified"],
            third["givens"]
        ]),
        json!([1, 6, "solved", true, 4])
    );
    assert_eq!(third["stats"]["constraints"], 308);
    assert!(third["stats"]["decisions"].is_u64() && third["encode_seconds"].as_f64() > Some(0.0));
    assert!(
        third["recipe"].as_str().unwrap().contains("shuffle = true\n") && third["cpu"].is_string()
    );
    assert!(cfg!(not(unix)) || third["peak_memory"].as_u64() > Some(1 << 20));
    assert_ne!(runs[5]["stats"], runs[7]["stats"], "the seed reaches the shuffle");
    assert_eq!(json!([runs[11]["status"], runs[11]["verified"]]), json!(["unsolvable", false]));
}

#[test]
fn merged_shards_are_the_whole_study_and_a_missing_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    lab_in(&folder, &format!("{} -o whole", study(3)), "");
    for shard in 1..=4 {
        lab_in(&folder, &format!("{} --shard {shard}/4 -o {shard}", study(3)), "");
    }
    assert_eq!(verdicts(&folder, "whole").len(), 18);
    assert_eq!(verdicts(&folder, "3 1 4 2 2"), verdicts(&folder, "whole"));
    assert_eq!(lab_in(&folder, "report 1 2 3 4", "").err, "");
    let first_line =
        fs::read_to_string(folder.path().join("4")).unwrap().lines().next().unwrap().to_owned();
    let warnings = lab_in(&folder, "report 1 3 -", &first_line).err;
    assert!(
        warnings.contains("shard 2/4 is missing")
            && warnings.contains("shard 4/4 is unfinished: it has 1 of its 4"),
        "{warnings}"
    );
    assert_eq!(lab(&format!("{} --shard 0/4", study(1)), "").code, 2);
}

#[test]
fn a_killed_study_resumes_with_nothing_lost_or_doubled() {
    let (folder, arguments) = (tempfile::tempdir().unwrap(), format!("{} -o out", study(60)));
    let text = || fs::read_to_string(folder.path().join("out")).unwrap_or_default();
    let mut child =
        Command::new(PROGRAM).args(arguments.split(' ')).current_dir(&folder).spawn().unwrap();
    wait_until(|| text().lines().count() >= 5);
    child.kill().unwrap();
    child.wait().unwrap();
    // As if the kill had come in the middle of a line.
    let finished: String = text().split_inclusive('\n').take(4).collect();
    fs::write(folder.path().join("out"), &text()[..finished.len() + 100]).unwrap();

    lab_in(&folder, &arguments, "");
    assert!(text().starts_with(&finished));
    assert_eq!((text().lines().count(), verdicts(&folder, "out").len()), (360, 360));
    let whole = text();
    assert_eq!((lab_in(&folder, &arguments, "").code, text()), (1, whole));
}

#[test]
fn a_file_of_anything_else_is_left_alone() {
    let newer = STORED.replace("\"version\":1", "\"version\":2");
    for (text, cause) in [
        (STORED, "holds a study of other"),
        ("my notes", "out:1: expected a line that bench wrote"),
        (&newer, "a newer sudoku-lab"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("out"), text).unwrap();
        let run = lab_in(&folder, &format!("{} -o out", study(1)), "");
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
        assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), text);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_outgrows_its_memory_is_lost_alone() {
    // The formula is built before it is measured, and takes far more than this.
    let models = "sat-log:shuffle=true:remove_duplicates=true,dlx";
    let run = lab(
        &format!("bench -q --threads 1 --memory-limit 20M --model {models}"),
        &". ".repeat(625),
    );
    let runs = run.json();
    assert_eq!(
        json!([runs[0]["error"], runs[1]["status"]]),
        json!(["the run went past the memory limit", "solved"])
    );
}

#[test]
fn the_figures_of_a_report_are_right() {
    let input =
        results(&[("slow", &[2.0, 8.0, 0.0, 9.0, 0.0]), ("quick", &[1.0, 2.0, 4.0, 3.0, 2.0])]);
    let rows = lab("report --format json -", &input).json();
    let figures = |row: &Value| {
        json!(
            ["model", "solved", "median", "par2", "ratio_low", "ratio", "ratio_high"]
                .map(|key| &row[key])
        )
    };
    assert_eq!(figures(&rows[0]), json!(["quick", 5, 2.0, 2.4, 1.0, 1.0, 1.0]));
    assert_eq!(figures(&rows[1]), json!(["slow", 3, 9.0, 11.8, 3.0, 4.0, 5.0]));
    assert!(lab("report -", &input).out.contains("3/5       0  9.00 s  11.8 s"));
    assert!(
        lab("report --format md -", &input)
            .out
            .contains("| slow | 3/5 | 0 | 9.00 s | 11.8 s | 4.00 (3.00-5.00) |")
    );
    assert!(lab("report -", &results(&[("none", &[0.0, 0.0])])).out.contains("unsolved"));
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let input = results(&[("=<script>", &[1.0, 0.0]), ("b", &[0.0, 0.0]), ("c", &[1e-5, 2.0])]);
    let page = lab("report --format html -", &input).out;
    assert_eq!(page.matches("<svg").count(), 1 + 3 + 1);
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
    assert!(lab("report --format csv -", &input).out.contains("\n'=<script>,"));
}

#[test]
fn verdicts_that_contradict_each_other_are_an_error() {
    let input = results(&[("a", &[1.0]), ("b", &[1.0])]);
    let (first, second) = input.split_once('\n').unwrap();
    let denial =
        second.replace("\"solved\"", "\"unsolvable\"").replace("\"count\":1", "\"count\":0");
    let run = lab("report -", &format!("{first}\n{denial}"));
    assert!(run.code == 4 && run.err.contains("b says unsolvable, but a found 1"), "{run:?}");
}

#[test]
fn a_legend_holds_every_name_in_full() {
    let folder = tempfile::tempdir().unwrap();
    let name =
        |seed| format!("sat-minimal:at_most_one=sequential:remove_duplicates=true:seed={seed}");
    let names: Vec<String> = (1..=25).map(name).collect();
    lab_in(&folder, &format!("bench -o runs --model {}", names.join(",")), UNIQUE);
    lab_in(&folder, "report --out-dir . runs", "");
    for plot in ["cactus.svg", "givens-4.svg"] {
        let svg = std::fs::read_to_string(folder.path().join(plot)).unwrap();
        let number = |element: &str, key: &str| -> f64 {
            let (_, rest) = element.split_once(&format!(" {key}=\"")).unwrap();
            rest.split('"').next().unwrap().parse().unwrap()
        };
        let mut shown = String::new();
        for element in svg.split("<text").filter(|element| element.contains("monospace")) {
            let (line, size) = (element.lines().nth(1).unwrap(), number(element, "font-size"));
            // A letter of a monospace font is three fifths of its size wide.
            assert!(number(element, "x") + line.len() as f64 * size * 0.61 < number(&svg, "width"));
            assert!(number(element, "y") + size < number(&svg, "height"));
            shown += line;
        }
        assert!(names.iter().all(|name| shown.contains(name)), "{shown}");
    }
}
