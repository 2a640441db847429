//! What `generate` needs beside the library: its progress, and the places that new puzzles go to.

mod booklet;
mod progress;
mod sink;

pub use booklet::BookletOptions;
pub use progress::follow;
pub use sink::{Layout, Sink};
