//! The `simd` backend beside other solvers: `SUDOKU_DATA=DIR cargo bench --bench simd`.
//!
//! It builds benches/peer, and needs Linux with taskset. A further argument runs only
//! the sections with that in their name. docs/performance.md has the method.
//!
//! `SUDOKU_PEERS="NAME=COMMAND,..."` adds peers to the section `process`. Like benches/peer, each
//! gets `first` or `count` as its last argument and puzzles on standard input, and prints a line
//! for each: the solution, or the number of solutions up to 2.
//!
//! `SUDOKU_PERCENT=25` takes a quarter as many puzzles.

#[path = "../tests/support/boards.rs"]
mod boards;
#[path = "support/data.rs"]
mod data;
#[path = "support/process.rs"]
mod process;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use data::is_wanted;
use process::{medians, on_one_core, run, words};
use sudoku_lab::{Limits, Puzzle, Solver};

/// Each with the puzzles that take the crate about a second.
const SETS: [(&str, usize); 5] = [
    ("typical", 400_000),
    ("17_clue", 400_000),
    ("top1465", 80_000),
    ("hardest_11plus", 20_000),
    ("hardest_1106", 12_000),
];
/// The peer's word, our command and its limit.
const MODES: [(&str, &str, u64); 2] =
    [("first", "solve --first", 1), ("count", "count --limit 2", 2)];

fn main() {
    let percent: usize = std::env::var("SUDOKU_PERCENT").map_or(100, |text| {
        text.parse().ok().filter(|&percent| percent > 0).expect("SUDOKU_PERCENT is 1 or more")
    });
    let (scratch, peers) = (tempfile::tempdir().unwrap(), peers());
    let disguise = |(set, count): (&'static str, usize)| {
        let puzzles = data::puzzles(&data::data(&format!("classic/{set}.txt")));
        let (count, random) = (count * percent / 100, &mut fastrand::Rng::with_seed(1));
        // Spread evenly, since a set may be sorted and a short run takes only a part of it.
        let lines = (0..count).map(|line| &puzzles[line * puzzles.len() / count]);
        let mut lines: Vec<String> =
            lines.map(|it| format!("{}\n", boards::disguised(it.givens(), random))).collect();
        random.shuffle(&mut lines);
        let path = scratch.path().join(format!("{set}.txt"));
        fs::write(&path, lines.concat()).unwrap();
        Set { name: set, count, path }
    };
    let sets = SETS.map(disguise);
    if is_wanted("process") {
        table(&sets, &peers, |set, (word, command, _)| {
            let ours =
                run(&on_one_core(&format!("sudoku-lab {command} -q --threads 1")), &set.path);
            assert_eq!(ours.code, 0, "{}", ours.errors);
            let time = |peer: &Peer| {
                let theirs = run(&on_one_core(&format!("{} {word}", peer.command)), &set.path);
                let (name, errors) = (&peer.name, theirs.errors);
                assert!(ours.output == theirs.output, "the answers of {name} differ\n{errors}");
                theirs.seconds
            };
            (peers.iter().map(time).collect(), ours.seconds)
        });
    }
    if is_wanted("calls") {
        table(&sets, &peers[..1], |set, (word, _, limit)| {
            let theirs = run(&words(&format!("{} {word} calls", peers[0].command)), &set.path);
            (vec![theirs.output.trim().parse().unwrap()], calls(&data::puzzles(&set.path), limit))
        });
    }
    if is_wanted("threads") {
        threads(&sets);
    }
}

struct Peer {
    name: String,
    command: String,
}

/// The `sudoku` crate, and then those in `SUDOKU_PEERS`.
fn peers() -> Vec<Peer> {
    let mut peers = vec![Peer { name: "Crate".into(), command: build_peer() }];
    for entry in std::env::var("SUDOKU_PEERS").unwrap_or_default().split_terminator(',') {
        let (name, command) =
            entry.split_once('=').expect("SUDOKU_PEERS is NAME=COMMAND, with commas between");
        peers.push(Peer { name: name.trim().into(), command: command.into() });
    }
    peers
}

struct Set {
    name: &'static str,
    count: usize,
    path: PathBuf,
}

fn build_peer() -> String {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peer");
    let mut build = Command::new(env!("CARGO"));
    build.args([
        "build",
        "--quiet",
        "--release",
        "--locked",
        "--manifest-path",
        "benches/peer/Cargo.toml",
    ]);
    build.env("CARGO_TARGET_DIR", &target).env("RUSTFLAGS", "-C target-cpu=native");
    assert!(build.status().unwrap().success());
    target.join("release/peer").display().to_string()
}

/// `time` gives the seconds of each peer, and ours.
fn table(sets: &[Set], peers: &[Peer], time: impl Fn(&Set, (&str, &str, u64)) -> (Vec<f64>, f64)) {
    let names: Vec<&str> = peers.iter().map(|peer| peer.name.as_str()).collect();
    println!("\n| Set | Solutions | Ours | {} | Gain over the best |", names.join(" | "));
    println!("|---|{}", "--:|".repeat(peers.len() + 3));
    for set in sets {
        for mode @ (_, _, limit) in MODES {
            let columns = medians(|| {
                let (theirs, ours) = time(set, mode);
                let of_peers = theirs.into_iter().flat_map(|theirs| [theirs, theirs / ours]);
                of_peers.chain([ours]).collect()
            });
            let (of_peers, ours) = columns.as_chunks::<2>();
            let each = |seconds: f64| seconds * 1e6 / set.count as f64;
            print!("| {} | {limit} | {:.2} |", set.name, each(ours[0]));
            for &[seconds, gain] in of_peers {
                print!(" {:.2} ({gain:.1}×) |", each(seconds));
            }
            let least_gain = of_peers.iter().map(|&[_, gain]| gain).fold(f64::INFINITY, f64::min);
            println!(" {least_gain:.1}× |");
        }
    }
}

fn calls(puzzles: &[Puzzle], limit: u64) -> f64 {
    let (mut solver, limits) = (Solver::auto(), Limits::up_to(limit));
    let start = Instant::now();
    puzzles.iter().for_each(|puzzle| drop(black_box(solver.solve(puzzle, &limits))));
    start.elapsed().as_secs_f64()
}

fn threads(sets: &[Set]) {
    const COPIES: usize = 5;
    println!("\n| Set | Gain from a second thread | From a second process |\n|---|---|---|");
    for set in sets {
        let count = |threads| {
            let mut command = words(&format!("sudoku-lab count -q --limit 2 --threads {threads}"));
            command.extend(vec![set.path.display().to_string(); COPIES]);
            command
        };
        let twin = set.path.with_extension("twin.txt");
        fs::write(&twin, "").unwrap();
        let gains = medians(|| {
            let [one, two] = [1, 2].map(|threads| run(&count(threads), &set.path).seconds);
            let side_by_side = std::thread::scope(|scope| {
                let other = scope.spawn(|| run(&count(1), &twin).seconds);
                run(&count(1), &set.path).seconds.max(other.join().unwrap())
            });
            vec![one / two, 2.0 * one / side_by_side]
        });
        println!("| {} | {:.2}× | {:.2}× |", set.name, gains[0], gains[1]);
    }
}
