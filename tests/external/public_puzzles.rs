//! The public puzzle collections, which are not ours to ship. `SUDOKU_DATA` names their folder.

use std::path::PathBuf;

use sudoku_lab::Recipe;

use crate::command::{Run, lab, lab_in};

pub fn data() -> PathBuf {
    std::env::var_os("SUDOKU_DATA").expect("set SUDOKU_DATA to the folder of public puzzles").into()
}

pub fn on_data(arguments: &str) -> Run {
    lab_in(data(), arguments, "")
}

/// The fields of each line that is no comment.
fn table(file: &str, separator: char) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(data().join(file)).unwrap();
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split(separator).map(String::from).collect())
        .collect()
}

#[test]
#[ignore = "needs the public puzzles"]
fn every_complete_recipe_gives_the_known_counts() {
    for recipe in Recipe::built_in().into_iter().filter(|recipe| recipe.backend().is_complete()) {
        let mut rows = table("classic/known_counts.txt", ':');
        assert_eq!(rows.len(), 43);
        // Each solution costs the integer program two solves.
        rows.retain(|row| recipe.backend().name() != "ilp" || row[1].parse::<u32>().unwrap() < 200);
        if ["ilp-packing", "ilp-covering"].contains(&recipe.name()) {
            // Inequalities take from seconds to hours on the hard puzzles that follow the first nine.
            let several = rows.split_off(9).into_iter();
            rows.extend(several.filter(|row| (2..20).contains(&row[1].parse::<u32>().unwrap())));
        }
        let input: String = rows.iter().map(|row| row.join(":") + "\n").collect();
        let counts: Vec<&str> = rows.iter().map(|row| row[1].as_str()).collect();
        assert_eq!(
            lab(&format!("count --model {}", recipe.name()), &input).lines(),
            counts,
            "{}",
            recipe.name()
        );
    }
}

#[test]
#[ignore = "needs the public puzzles"]
fn awkward_puzzles_are_answered_with_their_clashes_named() {
    let expected: Vec<String> =
        table("classic/awkward.tsv", '\t').into_iter().map(|row| row[1].clone()).collect();
    for backend in ["auto", "simd", "dlx", "sat", "ilp", "color", "backtrack"] {
        let run = on_data(&format!("solve --backend {backend} --format json classic/awkward.tsv"));
        let statuses: Vec<_> = run.json().iter().map(|result| result["status"].clone()).collect();
        assert_eq!(
            statuses,
            ["unsolvable", "unsolvable", "multiple", "multiple", "unique"],
            "{backend}"
        );
        assert!(run.err.contains("r1c1=1 and r1c2=1") && run.err.contains("r1c2=9 and r1c3=9"));
        if backend != "ilp" {
            assert_eq!(
                on_data(&format!("count --backend {backend} --limit 1000 classic/awkward.tsv"))
                    .lines(),
                expected
            );
        }
    }
}

#[test]
#[ignore = "needs the public puzzles"]
fn backends_agree_on_top1465() {
    let run = on_data(
        "crosscheck --backend simd,dlx,sat,ilp,color,backtrack,lp --quiet classic/top1465.txt",
    );
    assert_eq!(
        (run.lines().iter().filter(|line| line.starts_with("unique agree ")).count(), run.code),
        (1465, 0)
    );
    assert_eq!(run.out.matches("ms(undecided) ").count(), 0, "only lp, the last, may be undecided");
}

#[test]
#[ignore = "needs the public puzzles"]
fn backends_agree_on_the_other_collections() {
    for (file, verdict, count) in [
        ("17_clue", "unique", 49_158),
        ("typical", "unique", 10_000),
        ("hardest_1106", "unique", 375),
        ("many_solutions", "multiple", 4998),
    ] {
        let run =
            on_data(&format!("crosscheck --backend simd,dlx,sat,backtrack classic/{file}.txt"));
        let agreed = run
            .lines()
            .iter()
            .filter(|line| line.starts_with(&format!("{verdict} agree ")))
            .count();
        assert_eq!((agreed, run.code), (count, 0), "{file}");
    }
}

#[test]
#[ignore = "needs the public puzzles"]
fn simd_agrees_with_dlx_on_the_hardest_and_on_pencil_marks() {
    for (file, count) in [("classic/hardest_11plus", 20_000), ("pencilmark/86_clue", 100)] {
        let run = on_data(&format!("crosscheck --backend simd,dlx {file}.txt"));
        assert_eq!((run.out.matches("unique agree ").count(), run.code), (count, 0), "{file}");
    }
}

#[test]
#[ignore = "needs the public puzzles"]
fn large_boards_are_solved() {
    let published = table("large/ton-25x25.solution.txt", ' ').concat().join(" ");
    assert_eq!(on_data("solve large/ton-25x25.txt").lines(), [published]);
    assert_eq!(
        on_data("count large/Metcalf-36x36.txt large/Metcalf-49x49.txt").lines(),
        ["1", "1"]
    );
}

#[test]
#[ignore = "needs the public puzzles"]
fn stochastic_searches_solve_the_euler_puzzles() {
    let solutions = on_data("solve formats/euler96.txt");
    for model in ["anneal", "tabu", "genetic-improved"] {
        let run = on_data(&format!("solve --first --model {model} formats/euler96.txt"));
        assert_eq!(run.lines(), solutions.lines(), "{model}");
    }
}

#[test]
#[ignore = "needs the public puzzles"]
fn variants_have_their_published_solutions() {
    for file in ["variants/fpuzzles.jsonl", "variants/iss.jsonl"] {
        let (results, rows) =
            (on_data(&format!("solve --format json {file}")).json(), table(file, '\n'));
        assert_eq!(results.len(), rows.len());
        for (result, row) in results.iter().zip(rows) {
            let row: serde_json::Value = serde_json::from_str(&row[0]).unwrap();
            let digits: String =
                result["solution"].as_array().unwrap().iter().map(ToString::to_string).collect();
            assert!(result["status"] == "unique" && row["solution"] == digits, "{}", row["name"]);
        }
    }
}
