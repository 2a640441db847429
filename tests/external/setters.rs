//! Setters' formats, as their own programs write them.

use std::process::Command;

use serde_json::Value;

use crate::command::{Run, lab};
use crate::public_puzzles::{data, on_data};

const COLLECTION: &str = "published/iss_collection.jsonl";

fn collection() -> Vec<Value> {
    let text = std::fs::read_to_string(data().join(COLLECTION)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What a text is read as: its puzzles, and the messages about them.
fn converted(options: &str, text: &str) -> Run {
    lab(&format!("convert --to json {options}"), text)
}

#[test]
#[ignore = "needs Simon Tatham's puzzles"]
fn solo_s_killers_and_jigsaws_are_unique() {
    for kind in ["2x2k", "2x3k", "3x2k", "3x3k", "3x3xk", "4j", "5j", "7jx", "9j", "6jk", "6jxk"] {
        let solo = Command::new("/usr/games/sgt-solo")
            .args(["--generate", "3", &format!("{kind}#1")])
            .output();
        let ids = Run::of(solo.unwrap()).out;
        assert_eq!(lab("count", &ids).lines(), ["1"; 3], "{ids}");
    }
}

#[test]
#[ignore = "needs the public puzzles"]
fn the_iss_collection_gets_no_wrong_answer() {
    let results =
        on_data(&format!("solve --timeout 0.5 --format json --column input {COLLECTION}")).json();
    let rows = collection();
    assert_eq!(results.len(), rows.len());
    let mut decided = 0;
    for (result, row) in results.iter().zip(&rows) {
        let count = match result["status"].as_str().unwrap() {
            "unsolvable" => 0,
            "unique" => 1,
            "multiple" => 2,
            status => {
                assert!(["unknown", "solved"].contains(&status), "{result}");
                continue;
            }
        };
        decided += 1;
        if row["name"] == "0-indexed: Sums and indexing" {
            // The collection says 1. Its solver loses solutions here, which it accepts when they are given in full.
            assert_eq!(count, 2);
            continue;
        }
        assert!(row["solutions"].is_null() || row["solutions"] == count, "{}", row["name"]);
        if let Some(symbols) = row["solution"].as_str().filter(|_| count == 1) {
            // On larger boards, A is 1.
            let digit = |symbol: u8| symbol - if symbol.is_ascii_digit() { b'0' } else { b'A' - 1 };
            assert_eq!(
                result["solution"],
                Value::from_iter(symbols.bytes().map(digit)),
                "{}",
                row["name"]
            );
        }
    }
    assert!(decided > 150, "{decided}");
}

#[test]
#[ignore = "needs the public puzzles"]
fn the_iss_collection_reads_the_same_in_every_layout() {
    let (mut list, mut puzzles) = (String::new(), String::new());
    let meaning = |run: &Run| {
        let mut puzzles = run.json();
        for puzzle in &mut puzzles {
            puzzle["rules"]
                .as_array_mut()
                .into_iter()
                .for_each(|rules| rules.sort_by_key(Value::to_string));
        }
        puzzles
    };
    for row in collection() {
        let input = row["input"].as_str().unwrap();
        let expected = converted("", input);
        (list, puzzles) = (list + input + "\n", puzzles + &expected.out);
        let Some(published) = row["as_published"].as_str() else { continue };
        let in_json = serde_json::json!({ "as_published": published }).to_string();
        let runs = [converted("", published), converted("--column as_published", &in_json)];
        for run in &runs {
            assert!(meaning(run) == meaning(&expected), "{}", row["name"]);
            assert_eq!(run.lines().len(), 1, "{}", row["name"]);
        }
        // Each of its three lines could be a puzzle, unless a string holds them.
        let is_doubtful = row["name"] == "Hidden Skyscraper - Full Odd";
        let warns = runs.map(|run| run.err.contains("warning:"));
        assert_eq!(warns, [is_doubtful, false], "{}", row["name"]);
    }
    let run = converted("", &list);
    assert!(run.out == puzzles && !run.err.contains("warning:"), "{}", run.err);
    assert_eq!(run.lines().len(), list.lines().count());
}

#[test]
#[ignore = "needs the public puzzles"]
fn the_samurai_have_their_expected_solutions() {
    let table = std::fs::read_to_string(data().join("samurai/expected.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))));
    assert!(!rows.is_empty());
    for row in rows {
        assert_eq!(on_data(&format!("count samurai/{}", row[0])).lines(), [row[1]]);
        if row[1] == "1" {
            assert_eq!(on_data(&format!("solve samurai/{}", row[0])).lines(), [row[2]]);
        }
    }
}
