//! The public puzzles.

use std::fs::File;
use std::path::{Path, PathBuf};

use sudoku_lab::Puzzle;
use sudoku_lab::formats::{ReadOptions, Reader};

pub fn data(path: &str) -> PathBuf {
    let folder =
        std::env::var_os("SUDOKU_DATA").expect("set SUDOKU_DATA to the folder of public puzzles");
    Path::new(&folder).join(path)
}

/// A file, or all that lie below a folder, in the order of their names.
pub fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.into()] };
    let mut below = Vec::from_iter(entries.flat_map(|entry| files(&entry.unwrap().path())));
    below.sort();
    below
}

/// The records that are puzzles.
pub fn puzzles(path: &Path) -> Vec<Puzzle> {
    let read = |file: PathBuf| Reader::new(File::open(file).unwrap(), ReadOptions::default());
    files(path).into_iter().flat_map(read).flatten().map(|record| record.puzzle).collect()
}

/// Whether the command line asks for this section, or names none.
pub fn is_wanted(section: &str) -> bool {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    wanted.is_none_or(|wanted| section.contains(&wanted))
}
