//! Reading puzzles from text, and writing them down. docs/formats.md describes each format.
//!
//! ```
//! use sudoku_lab::formats::{OutputFormat, ReadOptions, Reader, Writer};
//!
//! let text = "# two puzzles\n1.....2..3.....4\n1.....2..3.....!\n";
//! let records: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::default()).collect();
//! assert_eq!(records[1].as_ref().unwrap_err().column, Some(16));
//!
//! let mut file = Vec::new();
//! let mut writer = Writer::new(OutputFormat::named("ss").unwrap());
//! writer.write(&records[0].as_ref().unwrap().puzzle, &mut file)?;
//! assert_eq!(file, b"1.|..\n..|2.\n-----\n.3|..\n..|.4\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoding;
mod error;
mod fault;
mod iss;
mod lines;
mod read;
mod write;

pub use error::ReadError;
pub(crate) use error::{quoted, too_new};
pub use fault::ReadFault;
pub(crate) use lines::{Lines, read_text};
pub use read::{InputFormat, Parser, ReadOptions, Reader, Record};
pub(crate) use write::Diagram;
pub use write::{GridStyle, OutputFormat, WriteError, Writer, as_csv_text, write_grid, write_svg};
pub(crate) use write::{MarkLayout, Overlay};

/// The version of the TOML puzzle file.
const PUZZLE_FILE_VERSION: i64 = 1;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
