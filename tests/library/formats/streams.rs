//! What holds in every format: encodings, line ends, streaming, and input that is no puzzle.

use std::io::{self, ErrorKind, Read};

use proptest::prelude::*;
use sudoku_lab::formats::{ReadOptions, Reader};

use super::{FIRST, SECOND, SMALL, bare, check, options, read, read_with, samples, sheet};
use crate::oracle::seeded;

/// Hands over one byte at a time, so that every boundary between reads is met.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// A pipe that has gone quiet. To wait on it any longer is an error.
struct Quiet;

impl Read for Quiet {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::WouldBlock.into())
    }
}

fn with_digits_from(zero: char, text: &str) -> String {
    let moved = |it: char| it.to_digit(10).and_then(|digit| char::from_u32(zero as u32 + digit));
    text.chars().map(|symbol| moved(symbol).unwrap_or(symbol)).collect()
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for text in samples() {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let comment: &[u8] =
            if text.contains("array2d") { b"% caf\xE9 \x93\n" } else { b"# caf\xE9 \x93\n" };
        let spaced = text.replace(' ', "\u{a0}").replace('\n', "\u{a0} \n");
        for bytes in [
            text.clone().into_bytes(),
            text.trim_end().into(),
            format!("```text\n{text}```\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "  \n").into(),
            format!("\n \n{text}\n\n\x1A").into(),
            spaced.into(),
            [comment, text.as_bytes()].concat(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
            with_digits_from('۰', &text).into(),
            with_digits_from('٠', &text).into(),
            with_digits_from('０', &text).into(),
        ] {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(read_with(&bytes[..], ReadOptions::default()), [FIRST, SECOND], "{shown}");
            assert_eq!(
                read_with(Trickle(&bytes), ReadOptions::default()),
                [FIRST, SECOND],
                "{shown}"
            );
        }
    }
}

#[test]
fn a_title_in_another_encoding_costs_no_puzzle() {
    let title = |bytes: &[u8]| {
        let record = Reader::new(Trickle(bytes), ReadOptions::default()).next().unwrap();
        record.unwrap().puzzle.title().map(String::from).unwrap()
    };
    assert_eq!(
        title(&[b"Caf\xE9 du coin\n", bare(SMALL).as_bytes()].concat()),
        "Caf\u{FFFD} du coin"
    );
    let text = format!("\u{feff}数独 🧩 two\n{}", bare(SMALL));
    assert_eq!(
        title(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        "数独 🧩 two"
    );
}

#[test]
fn each_format_can_be_asked_for() {
    let names = [
        "line",
        "sdk",
        "grid",
        "csv",
        "tsv",
        "json",
        "json",
        "lloyd-amos",
        "dzn",
        "toml",
        "array",
        "hodoku",
        "opensudoku",
        "ampl",
        "solo",
        "puzzlink",
        "iss",
        "fpuzzles",
        "grid",
        "tsv",
        "triples",
        "asp",
    ];
    assert_eq!(names.len(), samples().len());
    for (name, text) in names.into_iter().zip(samples()) {
        assert_eq!(
            read_with(text.as_bytes(), options(&format!("from={name}"))),
            [FIRST, SECOND],
            "{name}"
        );
    }
    for name in ["json", "toml", "dzn", "solo", "lloyd-amos"] {
        let records = read_with(FIRST.as_bytes(), options(&format!("from={name}")));
        assert!(matches!(&records[..], [error] if error.starts_with(":1:")), "{name}: {records:?}");
    }
}

#[test]
fn a_puzzle_in_a_pipe_does_not_wait_for_the_end() {
    // A TOML table has no end of its own, nor has a list of givens.
    for text in samples()
        .iter()
        .filter(|text| !["version", "1 1 9", "initial"].iter().any(|start| text.starts_with(start)))
    {
        let records = read_with(text.as_bytes().chain(Quiet), ReadOptions::default());
        assert_eq!(records[..2], [FIRST, SECOND], "{text}");
    }
    let blank_row = format!(".........{}", &FIRST[9..]);
    for (text, last) in [
        (format!("{SMALL}\n"), SMALL),
        (format!("12345\n{}", bare(FIRST)), FIRST),
        (sheet(&blank_row, ","), &blank_row),
        (format!("{FIRST}\ngarbage\n"), ":2:1: expected a puzzle"),
        (format!("{FIRST}\n123\n"), ":2:1: found 3 cells"),
    ] {
        let mut reader =
            Reader::new(text.as_bytes().chain(Quiet).chain(io::empty()), ReadOptions::default());
        let shown = |it: Result<sudoku_lab::formats::Record, sudoku_lab::formats::ReadError>| {
            it.map_or_else(|error| error.in_file(""), |it| it.puzzle.to_string())
        };
        assert!(reader.any(|record| shown(record).starts_with(last)), "{text}");
        assert!(reader.next_ready().is_none(), "it read on after {text}");
    }
}

#[test]
fn a_source_that_would_block_gets_its_answer_first() {
    struct Blocking;
    impl Read for Blocking {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waited for more");
        }
    }
    let iss = ".Shape~4x4.~R1C1_1~R2C3_2~R3C2_3~R4C4_4\n";
    let framed = "+-----+-----+\n| 1 . | . . |\n| . . | 2 . |\n+-----+-----+\n| . 3 | . . |\n| . . | . 4 |\n+-----+-----+\n";
    for text in [bare(SMALL), bare(SMALL) + "\n", sheet(SMALL, ","), framed.into(), iss.into()] {
        let mut reader = Reader::new(text.as_bytes().chain(Blocking), ReadOptions::default());
        assert_eq!(reader.next().unwrap().unwrap().puzzle.to_string(), SMALL);
    }
    // A header and three rows are a square too, but not yet a puzzle.
    let parts = "1 2 3 4\n1 . . .\n. . 2 .\n. 3 . .\n".as_bytes().chain(&b". . . 4\n"[..]);
    assert_eq!(read_with(parts, ReadOptions::default()), [SMALL]);
}

#[test]
fn a_pause_in_the_first_bytes_loses_none() {
    struct Once(bool);
    impl Read for Once {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::take(&mut self.0) { Err(ErrorKind::WouldBlock.into()) } else { Ok(0) }
        }
    }
    let bytes: Vec<u8> =
        format!("\u{feff}{FIRST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for at in 0..5 {
        let source = bytes[..at].chain(Once(true)).chain(&bytes[at..]);
        assert_eq!(read_with(source, ReadOptions::default()), [FIRST]);
    }
}

#[test]
fn an_input_without_puzzles_says_why() {
    const BINARY: &str =
        ": it is a binary file, or UTF-16 without a byte-order mark; expected text in UTF-8";
    for empty in ["", "\u{feff}", "# nothing\n\n", "puzzle,solution\n"] {
        check(empty, &[": there is no puzzle in it: it is empty"]);
    }
    check(
        "Dear diary,\nno puzzle today.",
        &[":1:1: expected a puzzle, but found the text \"Dear diary,\""],
    );
    let cause = |source: &mut dyn Read| read_with(source, ReadOptions::default()).join("|");
    assert_eq!(cause(&mut io::repeat(0)), BINARY);
    let unmarked: Vec<u8> = FIRST.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(cause(&mut &unmarked[..]), BINARY);
    assert!(cause(&mut &b"PK\x03\x04\x14\0"[..]).contains("workbook to save as CSV"));
}

#[test]
fn input_past_a_limit_is_refused_before_its_end() {
    for (start, endless, cause) in [
        ("", b'1', "the line is longer than the limit"),
        ("", b'[', "nested deeper than the limit"),
        ("{\"puzzle\": \"", b'1', "this JSON value is longer than the limit"),
    ] {
        let mut reader =
            Reader::new(start.as_bytes().chain(io::repeat(endless)), ReadOptions::default());
        assert!(reader.next().unwrap().unwrap_err().cause.contains(cause));
    }
    assert!(read(&(". ".repeat(102) + "\n").repeat(102))[0].ends_with("a row has at most 100"));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn damaged_text_gives_records_and_the_same_ones_however_it_arrives(
        sample in 0..samples().len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, prop::sample::select(
            &["", "\n", "\r", "\n\n", " ", "#", "1", ".", "-1", "300", "é", "\u{feff}", ":", ",", ";", "\"", "[", "]", "{", "}", "|", "=", "\t", "---\n", SMALL][..])), 1..6),
    ) {
        let mut text = samples().swap_remove(sample);
        for (place, length, new) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), new);
        }
        prop_assert!(!read(&text).is_empty());
        prop_assert_eq!(read(&text), read_with(Trickle(text.as_bytes()), ReadOptions::default()));
    }
}

#[test]
fn records_that_are_ready_are_those_that_waiting_gives() {
    let pieces = ["\n", "\r\n", "\r", "\n\n", " 7.1\n", "\nA title\n", "\n# rules: diagonal\n", ""];
    let random = &mut fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut line = || {
            let puzzle = random.choice([FIRST, FIRST, SECOND, SECOND, SMALL]).unwrap();
            let puzzle = if random.u8(..8) == 0 { bare(puzzle) } else { puzzle.into() };
            puzzle + if random.bool() { "\n" } else { random.choice(pieces).unwrap() }
        };
        let text: String = (0..8).map(|_| line()).collect();
        let reader = || Reader::new(text.as_bytes(), ReadOptions::default());
        let mut eager = reader();
        let eagerly = std::iter::from_fn(|| eager.next_ready().or_else(|| eager.next()));
        let shown = |record: Result<sudoku_lab::formats::Record, _>| {
            record.map(|it| format!("{} {} {:?}", it.line, it.puzzle, it.warning))
        };
        assert!(eagerly.map(shown).eq(reader().map(shown)), "{text:?}");
    }
}
