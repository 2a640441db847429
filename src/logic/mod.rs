//! Deduction without guessing, the easiest step first, and the rating that follows from it.
//!
//! ```
//! use sudoku_lab::Puzzle;
//! use sudoku_lab::logic::{Deduction, Difficulty};
//!
//! let puzzle: Puzzle = "1.....2..3.....4".parse()?;
//! let hint = Deduction::new(&puzzle).next().unwrap();
//! assert_eq!(hint.to_string(), "hidden-single: box 1 has only one place for 2, so r1c2 is 2.");
//! let grade = Deduction::new(&puzzle).grade().unwrap();
//! assert_eq!(grade.rating.difficulty(), Difficulty::Easy);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod candidates;
mod deduction;
mod geometry;
mod rating;
mod step;
mod technique;

mod bug;
mod chains;
mod fish;
mod forcing;
mod locked;
mod rectangle;
mod relations;
mod singles;
mod skyscraper;
mod subsets;
mod wings;

pub use deduction::{Deduction, Grade, Progress};
pub use rating::{Difficulty, Rating};
pub use step::{Grounds, Link, Step};
use technique::{Finder, techniques};

// The variant, the name, the least rating in tenths, the summary, and how to find and tell it.
techniques! {
    HiddenSingle "hidden-single" 12 "a digit has one place in a unit" singles::HIDDEN,
    DirectPointing "direct-pointing" 17 "pointing leaves a hidden single" locked::FINDER,
    DirectClaiming "direct-claiming" 19 "claiming leaves a hidden single" locked::FINDER,
    DirectHiddenPair "direct-hidden-pair" 20 "a hidden pair leaves a hidden single" subsets::hidden::<2>(),
    NakedSingle "naked-single" 23 "a cell has one candidate" singles::NAKED,
    AllowedPair "allowed-pair" 24 "a candidate has no partner at a dot, a sign or a line" relations::FINDER,
    DirectHiddenTriple "direct-hidden-triple" 25 "a hidden triple leaves a hidden single" subsets::hidden::<3>(),
    Pointing "pointing" 26 "a digit's places in a box all see another cell" locked::FINDER,
    SumCombination "sum-combination" 27 "a candidate is in no way to reach a sum" relations::FINDER,
    Claiming "claiming" 28 "a digit's places in a line all see another cell" locked::FINDER,
    NakedPair "naked-pair" 30 "two cells of a unit have two candidates between them" subsets::naked::<2>(),
    XWing "x-wing" 32 "a digit's places in two lines lie in two crossing lines" fish::finder::<2>(),
    HiddenPair "hidden-pair" 34 "two digits have two places in a unit between them" subsets::hidden::<2>(),
    NakedTriple "naked-triple" 36 "three cells have three candidates" subsets::naked::<3>(),
    Swordfish "swordfish" 38 "an X-wing of three lines" fish::finder::<3>(),
    HiddenTriple "hidden-triple" 40 "three digits have three places" subsets::hidden::<3>(),
    XyWing "xy-wing" 42 "either digit of a cell forces one digit into one of two others" wings::PIVOTED,
    XyzWing "xyz-wing" 44 "an XY-wing whose middle cell may hold that digit too" wings::PIVOTED,
    UniqueRectangle "unique-rectangle" 45 "four cells must not be left with two digits to swap" rectangle::FINDER,
    NakedQuad "naked-quad" 50 "four cells have four candidates" subsets::naked::<4>(),
    Jellyfish "jellyfish" 52 "an X-wing of four lines" fish::finder::<4>(),
    HiddenQuad "hidden-quad" 54 "four digits have four places" subsets::hidden::<4>(),
    Bug "bug" 56 "the board must not be left with pairs alone" bug::FINDER,
    XChain "x-chain" 65 "a chain or loop on one digit" chains::ONE_DIGIT,
    XyChain "xy-chain" 65 "a chain or loop of cells with two candidates" chains::PAIRS,
    Skyscraper "skyscraper" 66 "two parallel lines have two places for a digit, and share one" skyscraper::FINDER,
    AlternatingChain "alternating-chain" 70 "any alternating inference chain or loop" chains::ANY,
    WWing "w-wing" 71 "two equal pairs are joined by one of their digits" wings::W_WING,
    Nishio "nishio" 75 "a digit leads to a contradiction among its own places" forcing::FINDER,
    ForcingChain "forcing-chain" 80 "chains from a candidate empty a cell, or a digit's places" forcing::FINDER,
    DynamicForcingChain "dynamic-forcing-chain" 85 "the singles that follow from a candidate contradict it" forcing::FINDER,
}
