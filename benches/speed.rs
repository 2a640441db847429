//! Whole processes beside their peers, in one run: `SUDOKU_DATA=DIR cargo bench --bench speed`.
//!
//! It needs Linux with qqwing, glpsol, cbc, cadical, minisat, taskset and GNU time. A further
//! argument runs only the sections with that in their name.
//! docs/performance.md has the method.

#[path = "../tests/support/boards.rs"]
mod boards;
#[path = "support/process.rs"]
mod process;

use std::fs;
use std::path::PathBuf;

use process::{medians, on_one_core, run, words};
use sudoku_lab::Shape;

struct Bench {
    data: PathBuf,
    scratch: tempfile::TempDir,
}

fn main() {
    let data =
        std::env::var_os("SUDOKU_DATA").expect("set SUDOKU_DATA to the folder of public puzzles");
    let bench = Bench { data: data.into(), scratch: tempfile::tempdir().unwrap() };
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, section) in [
        ("qqwing", Bench::beside_qqwing as fn(&Bench)),
        ("integer", Bench::beside_integer_solvers),
        ("large-sat", Bench::beside_sat_solvers),
        ("large-boards", Bench::large_boards),
        ("threads", Bench::threads),
        ("scaling", Bench::scaling),
        ("timeouts", Bench::timeouts),
    ] {
        if wanted.as_ref().is_none_or(|wanted| name.contains(wanted)) {
            section(&bench);
        }
    }
}

impl Bench {
    /// A file of `count` bare puzzles from a collection, which is repeated if it has fewer.
    fn puzzles(&self, set: &str, count: usize) -> PathBuf {
        let text = fs::read_to_string(self.data.join(format!("classic/{set}.txt"))).unwrap();
        let lines = text.lines().filter(|line| line.len() >= 81 && !line.starts_with('#'));
        self.save(
            "puzzles.txt",
            lines.cycle().take(count).flat_map(|line| [&line[..81], "\n"]).collect(),
        )
    }

    fn save(&self, name: &str, text: String) -> PathBuf {
        let path = self.scratch.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }

    fn beside_qqwing(&self) {
        println!("| Set | qqwing | dlx | sat | backtrack |\n|---|---|---|---|---|");
        for (set, count) in [("17_clue", 49_158), ("top1465", 1465), ("hardest_1106", 375)] {
            let input = self.puzzles(set, count);
            let mut commands = vec![on_one_core("qqwing --solve --one-line")];
            commands
                .extend(["dlx", "sat", "backtrack"].map(|backend| on_one_core(&first(backend, 1))));
            let expected = run(&commands[0], &input).output;
            let time = |command: &Vec<String>| {
                let ran = run(command, &input);
                assert!(ran.output == expected, "{command:?} and qqwing differ");
                ran.seconds / count as f64 * 1e6
            };
            let times = medians(|| commands.iter().map(time).collect());
            let ours: Vec<_> = times[1..]
                .iter()
                .map(|time| format!("{time:.0} µs ({:.2}×)", times[0] / time))
                .collect();
            println!("| {set} | {:.0} µs | {} |", times[0], ours.join(" | "));
        }
    }

    fn beside_integer_solvers(&self) {
        let input = self.puzzles("top1465", 50);
        println!("\n| Exported model | ilp | glpsol | cbc |\n|---|---|---|---|");
        for recipe in ["ilp-full", "ilp-reduced"] {
            let folder = self.scratch.path().join(recipe);
            let mut export =
                words(&format!("sudoku-lab export --to lp --model {recipe} --out-dir"));
            export.push(folder.display().to_string());
            run(&export, &input);
            let peer = |program: &str, before: &[&str], after: &[&str], proof: &str| {
                let solve = |entry: std::io::Result<fs::DirEntry>| {
                    // Not through taskset, whose start would be charged to the peer fifty times.
                    let mut command = words(program);
                    let file = entry.unwrap().path().display().to_string();
                    command
                        .extend([before, &[&file], after].concat().into_iter().map(String::from));
                    let ran = run(&command, &input);
                    assert!(ran.output.contains(proof), "{program} failed");
                    ran.seconds
                };
                fs::read_dir(&folder).unwrap().map(solve).sum::<f64>()
            };
            let times = medians(|| {
                let ours = run(&on_one_core(&first("ilp", 1)), &input);
                assert_eq!(ours.code, 0);
                vec![
                    ours.seconds,
                    peer("glpsol", &["--lp"], &[], "INTEGER OPTIMAL"),
                    peer("cbc", &[], &["solve"], "Optimal"),
                ]
            });
            println!("| {recipe} | {} |", beside_first(&times));
        }
    }

    fn beside_sat_solvers(&self) {
        let instance = |number| {
            let name = format!("large/lloyd_amos/inst25x25_45_{number}.txt");
            fs::read_to_string(self.data.join(name)).unwrap()
        };
        let input = self.save("instances.txt", (0..25).map(instance).collect());
        println!("\n| Exported model | auto | cadical | minisat |\n|---|---|---|---|");
        for recipe in ["sat-extended", "sat-reduced"] {
            let folder = self.scratch.path().join(recipe);
            run(
                &words(&format!(
                    "sudoku-lab export --model {recipe} --out-dir {}",
                    folder.display()
                )),
                &input,
            );
            let peer = |program: &str| {
                let solve = |entry: std::io::Result<fs::DirEntry>| {
                    let ran = run(
                        &words(&format!("{program} {}", entry.unwrap().path().display())),
                        &input,
                    );
                    assert_eq!(ran.code, 10, "{program} failed");
                    ran.seconds
                };
                fs::read_dir(&folder).unwrap().map(solve).sum::<f64>()
            };
            let times = medians(|| {
                let ours = run(&on_one_core(&first("auto", 1)), &input);
                assert_eq!((ours.code, ours.output.lines().count()), (0, 25));
                vec![ours.seconds, peer("cadical -q"), peer("minisat -verb=0")]
            });
            println!("| {recipe} | {} |", beside_first(&times));
        }
    }

    fn large_boards(&self) {
        println!("\n| Board | Time | Peak memory |\n|---|---|---|");
        let published =
            |name: &str| fs::read_to_string(self.data.join(format!("large/{name}.txt"))).unwrap();
        let shuffled = |side| boards::pattern(Shape::with_side(side).unwrap(), 75, 1).to_string();
        for (name, text) in [
            ("Metcalf's 36×36", published("Metcalf-36x36")),
            ("Metcalf's 49×49", published("Metcalf-49x49")),
            ("64×64, 75% given", shuffled(64)),
            ("100×100, 75% given", shuffled(100)),
        ] {
            let ran = run(
                &words("/usr/bin/time --format %M sudoku-lab solve --quiet"),
                &self.save("board.txt", text),
            );
            assert_eq!(ran.code, 0);
            let megabytes = ran.errors.trim().parse::<f64>().unwrap() / 1000.0;
            println!("| {name} | {:.2} s | {megabytes:.0} MB |", ran.seconds);
        }
    }

    fn threads(&self) {
        println!("\n| Backend | Batch | One thread | Two threads | Gain |\n|---|---|---|---|---|");
        for (backend, set, count) in
            [("dlx", "17_clue", 300_000), ("sat", "top1465", 15_000), ("ilp", "top1465", 600)]
        {
            let input = self.puzzles(set, count);
            let times = medians(|| {
                [1, 2].map(|threads| run(&words(&first(backend, threads)), &input).seconds).into()
            });
            println!(
                "| {backend} | {count} of {set} | {:.2} s | {:.2} s | {:.2}× |",
                times[0],
                times[1],
                times[0] / times[1]
            );
        }
    }

    /// A batch through a pipe, and then ten times as many.
    fn scaling(&self) {
        println!(
            "\n| Command | Input | Puzzles | Time | For ten times as many | Peak memory of each |\n|---|---|--:|--:|--:|--:|"
        );
        for (command, format, count) in [
            ("solve", "line", 1_000_000),
            ("solve --format json", "csv", 200_000),
            ("count --backend dlx", "json", 30_000),
            ("crosscheck --backend dlx,sat", "toml", 10_000),
            ("convert --to json", "grid", 30_000),
            ("rate", "line", 1000),
        ] {
            let convert = words(&format!("sudoku-lab convert --to {format}"));
            let input =
                self.save("batch.txt", run(&convert, &self.puzzles("typical", count)).output);
            let (path, program) = (input.display(), &convert[0]);
            let measure = |copies: usize| {
                let script = format!(
                    "for _ in $(seq {copies}); do cat {path}; echo; done | /usr/bin/time -f %M {program} {command} -q | wc -l"
                );
                let ran = run(&["sh".into(), "-c".into(), script], &input);
                assert_eq!(ran.output.trim().parse(), Ok(copies * count));
                [ran.seconds, ran.errors.trim().parse::<f64>().unwrap() / 1000.0]
            };
            let figures = medians(|| [measure(1), measure(10)].concat());
            println!(
                "| `{command}` | {format} | {count} | {:.2} s | {:.1}× | {:.0} and {:.0} MB |",
                figures[0],
                figures[2] / figures[0],
                figures[1],
                figures[3]
            );
        }
    }

    fn timeouts(&self) {
        println!("\n| Model | Longest overrun of --timeout |\n|---|---|");
        let defaults = [
            "dlx",
            "sat-reduced",
            "ilp-reduced",
            "lp-reduced",
            "color",
            "backtrack",
            "cp",
            "cp-learning",
            "walk",
        ];
        let slow_to_build =
            ["sat-log", "sat-extended:shuffle=true:remove_duplicates=true", "color-sat"];
        for model in defaults.into_iter().chain(slow_to_build) {
            let command = format!("{} --model {model}", first("auto", 1));
            let mut longest: f64 = 0.0;
            for (side, percent_given, rule) in [
                (49, 0, ""),
                (64, 0, "--rule non-consecutive"),
                (81, 0, ""),
                (100, 30, ""),
                (49, 0, "--rule anti-knight"),
                (100, 0, "--rule anti-knight"),
            ] {
                let board = boards::pattern(Shape::with_side(side).unwrap(), percent_given, 1);
                let input = self.save("board.txt", board.to_string());
                for timeout in [0.01, 0.3, 2.0] {
                    let ran = run(&words(&format!("{command} {rule} --timeout {timeout}")), &input);
                    longest = longest.max(ran.seconds - timeout);
                }
            }
            println!("| {model} | {longest:.2} s |");
        }
    }
}

/// Our time, and then each peer's with its ratio to ours.
fn beside_first(times: &[f64]) -> String {
    let peers = times[1..].iter().map(|time| format!(" | {time:.2} s ({:.1}×)", time / times[0]));
    format!("{:.2} s{}", times[0], peers.collect::<String>())
}

fn first(backend: &str, threads: usize) -> String {
    format!("sudoku-lab solve --first --quiet --backend {backend} --threads {threads}")
}
