//! The `sudoku-lab` command line.

mod cli;

/// The default allocator, named so that it is called directly. Plain 9×9 batches are a little quicker for it.
#[global_allocator]
static ALLOCATOR: std::alloc::System = std::alloc::System;

fn main() {
    cli::main();
}
