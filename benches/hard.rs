//! Hard puzzles, beside their best peers: `SUDOKU_DATA=DIR cargo bench --bench hard`.
//!
//! A further argument runs only the sections with that in their name. docs/performance.md has the
//! method, and says what `ISS_COMMAND` and `SAT_COMMAND` hold.

#[path = "support/data.rs"]
#[allow(dead_code)]
mod data;
#[path = "support/process.rs"]
#[allow(dead_code)]
mod process;

use std::fs;
use std::path::Path;

use data::{data, files, is_wanted};
use process::{medians, run, words};
use serde_json::Value;

const TIMEOUT: f64 = 10.0;
/// Below this, a peer's time says more about its start than about its search.
const LEAST_COMPARED: f64 = 0.05;

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let input = scratch.path().join("puzzle.txt");
    let sections = [collection, walk, gecode, cores];
    for (name, section) in ["collection", "walk", "gecode", "cores"].into_iter().zip(sections) {
        if is_wanted(name) {
            section(&input);
        }
    }
}

/// The JSON result of one of our commands on this text, and the seconds of the whole process.
fn ours(command: &[String], text: &str, input: &Path) -> (Value, f64) {
    fs::write(input, text).unwrap();
    let ran = run(&[command, &words("--quiet --format json")].concat(), input);
    (serde_json::from_str(&ran.output).expect(&ran.errors), ran.seconds)
}

fn solve(options: &str) -> Vec<String> {
    words(&format!("sudoku-lab solve --threads 1 {options}"))
}

fn is_decided(result: &Value) -> bool {
    ["unique", "multiple", "unsolvable"].iter().any(|status| result["status"] == *status)
}

fn collection(input: &Path) {
    let peer = std::env::var("ISS_COMMAND").ok();
    let (mut decided, mut gains, mut undecided) = ([0, 0], Vec::new(), Vec::new());
    for line in fs::read_to_string(data("published/iss_collection.jsonl")).unwrap().lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let (name, text) = (row["name"].as_str().unwrap(), row["input"].as_str().unwrap());
        let (result, seconds) = ours(&solve(&format!("--timeout {TIMEOUT}")), text, input);
        let theirs = match &peer {
            Some(peer) => run(&words(peer), input).output.trim().parse().ok(),
            None => row["iss_seconds"].as_f64(),
        };
        let theirs = theirs.filter(|&seconds| seconds <= TIMEOUT);
        decided =
            [decided[0] + u32::from(is_decided(&result)), decided[1] + u32::from(theirs.is_some())];
        undecided.extend(Some(name.to_string()).filter(|_| !is_decided(&result)));
        // As in the collection's figures, a puzzle counts by the time that it takes ISS there.
        if let Some(theirs) = theirs.filter(|_| row["iss_seconds"].as_f64() > Some(LEAST_COMPARED))
        {
            gains.push((
                theirs / seconds,
                row["iss_seconds"].as_f64().unwrap() / seconds,
                name.to_string(),
            ));
        }
    }
    gains.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mean = |gain: fn(&(f64, f64, String)) -> f64| {
        (gains.iter().map(|own| gain(own).ln()).sum::<f64>() / gains.len() as f64).exp()
    };
    println!("\nDecided in {TIMEOUT} s: {} by auto, and {} by ISS.", decided[0], decided[1]);
    println!("Undecided: {}.", undecided.join("; "));
    println!(
        "On the {} that take ISS over {LEAST_COMPARED} s, auto is {:.1} times as fast, or {:.1} times by the collection's figures.",
        gains.len(),
        mean(|own| own.0),
        mean(|own| own.1)
    );
    for (gain, listed, name) in &gains[..8] {
        println!("  {gain:.2} times ({listed:.2}) on {name}");
    }
}

fn walk(input: &Path) {
    let boards = files(&data("large/random")).into_iter();
    let boards = boards.map(|file| {
        (file.file_stem().unwrap().display().to_string(), fs::read_to_string(file).unwrap())
    });
    let blank = ("blank 100×100".into(), format!("{}\n", ["0"; 100].join(" ")).repeat(100));
    let mut solved = 0;
    println!("\n| Board | `solve --first` | By |\n|---|--:|---|");
    for (name, text) in boards.chain([blank]) {
        let (result, seconds) = ours(&solve(&format!("--first --timeout {TIMEOUT}")), &text, input);
        if result["solution"].is_array() {
            solved += 1;
            println!("| {name} | {seconds:.2} s | {} |", result["model"].as_str().unwrap());
        } else {
            println!("| {name} | | |");
        }
    }
    println!("Solved in {TIMEOUT} s: {solved}, the blank one included.");
}

fn gecode(input: &Path) {
    let peer = std::env::var("SAT_COMMAND").unwrap_or("cadical -q".into());
    let outside = |options: &str| {
        [solve(&format!("{options} --model sat-reduced --solver")), vec![peer.clone()]].concat()
    };
    let commands = [solve("--first"), outside("--first"), solve(""), outside("")];
    let print = |name, times: [f64; 4]| {
        println!("| {name} | {} |", times.map(|time| format!("{time:.1} s")).join(" | "))
    };
    println!(
        "\n| Puzzle | `auto`, first | Peer, first | `auto`, unique | Peer, unique |\n|---|--:|--:|--:|--:|"
    );
    let mut totals = [0.0; 4];
    for name in ["p18", "p22", "p24", "p26"] {
        let text = fs::read_to_string(data(&format!("large/gecode/sudoku_{name}.dzn"))).unwrap();
        // The seconds in a result leave out the run of `auto` that confirms an outside solver's verdict.
        let times = commands.each_ref().map(|command| {
            let (result, _) = ours(command, &text, input);
            assert!(result["solution"].is_array(), "{result}");
            result["seconds"].as_f64().unwrap()
        });
        totals = std::array::from_fn(|column| totals[column] + times[column]);
        print(name, times);
    }
    print("all", totals);
}

fn cores(input: &Path) {
    let read = |path| fs::read_to_string(data(path)).unwrap();
    let of_collection = |name: &str| {
        let collection = read("published/iss_collection.jsonl");
        collection.lines().find(|line| line.contains(&format!("\"{name}\""))).unwrap().to_string()
    };
    let cases = [
        ("10 million solutions of a blank 9×9", "count --limit 10000000", ".".repeat(81)),
        (
            "all 4,700,160 of a 6×6 with one given",
            "count --limit 0",
            format!("1{}", ".".repeat(35)),
        ),
        (
            "the first Mathemagic killer",
            "solve --column input",
            of_collection("MATHEMAGIC_KILLERS#0"),
        ),
        ("Hard renban 1", "solve --column input", of_collection("Hard renban 1")),
        ("64x64_45_2", "solve --first", read("large/random/64x64_45_2.txt")),
    ];
    println!("\n| Work | One thread | Gain from a second |\n|---|--:|--:|");
    for (name, command, text) in cases {
        let times = medians(|| {
            let [one, two] = [1, 2].map(|threads| {
                ours(&words(&format!("sudoku-lab {command} --threads {threads}")), &text, input)
            });
            assert!(
                ["count", "solution", "model"].iter().all(|key| one.0[key] == two.0[key]),
                "the answers differ"
            );
            vec![one.1, one.1 / two.1]
        });
        println!("| {name} | {:.2} s | {:.2}× |", times[0], times[1]);
    }
}
