//! Tests that need more than the checkout: `cargo test -- --ignored` runs them, as `.ci/run` does.

mod awkward;
#[path = "../support/command.rs"]
mod command;
mod deduction;
mod formats;
mod helpers;
#[path = "../support/near.rs"]
mod near;
mod public_puzzles;
mod setters;
mod solvers;
#[path = "../support/soundness.rs"]
mod soundness;
