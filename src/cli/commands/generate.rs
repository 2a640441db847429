use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use sudoku_lab::generate::{Generator, Order, Variant, Workshop};
use sudoku_lab::logic::{Difficulty, Technique};
use sudoku_lab::{Shape, Stop, Symmetry};

use crate::cli::design::{self, BookletOptions, Layout, Sink};
use crate::cli::message::say;
use crate::cli::options::{BoardOptions, ThreadOption, one_of};
use crate::cli::print::Format;
use crate::cli::{exit, quantity};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-lab generate --count 6 --difficulty hard --symmetry rotational -o book.html"
)]
pub struct Args {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    board: BoardOptions,
    /// Give each puzzle its own cages or regions; a killer has no clues unless asked
    #[arg(long, value_name = "KIND", value_parser = one_of(Variant::ALL.iter().copied(), |variant| variant.name()))]
    variant: Option<Variant>,
    /// The symmetry of the clues and cages
    #[arg(long, value_name = "S", default_value = "none", value_parser = one_of(Symmetry::ALL.iter().copied(), |symmetry| symmetry.name()))]
    symmetry: Symmetry,
    /// The grade that `rate` is to give
    #[arg(long, value_name = "D", value_parser = one_of(Difficulty::ALL.iter().copied(), |difficulty| difficulty.name()))]
    difficulty: Option<Difficulty>,
    /// A technique that each puzzle needs; without --difficulty, its hardest (see `list`)
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = one_of(Technique::ALL.iter().copied(), |technique| technique.name()))]
    technique: Option<Technique>,
    /// The number of clues: 30, 22-26, or with an open end [default: as few as each puzzle allows]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = quantity::parse_range)]
    clues: Option<RangeInclusive<usize>>,
    /// The same seed gives the same puzzles [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Time for the whole order [default: none, but it gives up after a minute of misses]
    #[arg(long, value_name = "TIME", value_parser = quantity::parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    threads: ThreadOption,
    /// How to print the puzzles [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum, conflicts_with = "to")]
    format: Option<Format>,
    /// Write a format of `convert` instead, or html for a booklet to print [default: from the extension of -o]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Layout::files(), |layout| layout.name()))]
    to: Option<Layout>,
    #[command(flatten)]
    booklet: BookletOptions,
    /// Write the puzzles to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print no notes or progress, but for a random seed
    #[arg(short, long)]
    quiet: bool,
}

pub fn run(mut args: Args) -> Result<u8> {
    let start = Instant::now();
    if args.variant == Some(Variant::Jigsaw) {
        args.board.allow_any_side();
    }
    let mut order = Order::new(args.board.rules(Shape::CLASSIC.rows())?);
    let shape = order.rules.shape();
    (order.symmetry, order.difficulty, order.technique) =
        (args.symmetry, args.difficulty, args.technique);
    order.variant = args.variant;
    order.givens = args.clues.clone().unwrap_or(order.usual_givens());

    // Below 2⁵³, so that it survives any reader of JSON.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
    let generators = (0..args.threads.count())
        .map(|_| Generator::new(order.clone(), seed))
        .collect::<Result<_, _>>()?;
    let mut sink =
        Sink::open(args.output.as_deref(), args.format, args.to, &args.booklet, args.count, seed)?;
    if args.seed.is_none() {
        say(format_args!("note: --seed {seed} makes these puzzles again"));
    }
    let mut workshop =
        Workshop::start(generators, args.count, args.timeout).context("cannot start a thread")?;
    let time_left = || args.timeout.unwrap_or(Duration::MAX).saturating_sub(start.elapsed());
    let mut not_minimal = 0;
    let stop = design::follow(&mut workshop, args.count, args.quiet, |designs| {
        not_minimal += designs.iter().filter(|design| !design.is_minimal).count();
        sink.write(designs, time_left)
    })?;
    let (made, attempts) = (workshop.made(), workshop.attempts());
    drop(workshop);
    sink.finish()?;

    if not_minimal > 0 && !args.quiet {
        let cause = if *order.givens.start() > 0 {
            "--clues keeps more"
        } else {
            "on a board this large, some clues stay to keep it solvable or at its grade"
        };
        say(format_args!("note: {not_minimal} of {made} may not be minimal: {cause}"));
    }
    let tally = format!(
        "{made} of {} puzzles in {attempts} attempts and {:.2?}",
        args.count,
        start.elapsed()
    );
    match stop {
        None if made > 1 && !args.quiet => say(format_args!("made {tally}")),
        None => {}
        Some(Stop::Exhausted) => bail!("these rules allow no {0}x{0} grid", shape.rows()),
        Some(Stop::Failed(cause)) => bail!(exit::Failure(cause)),
        Some(Stop::Unsupported(cause)) => bail!(cause),
        Some(stop) => {
            say(format_args!("warning: {stop} with {tally}"));
            return Ok(exit::UNKNOWN);
        }
    }
    Ok(exit::SUCCESS)
}
