"""Whatever holds a puzzle is read, and whatever does not is refused with its cause."""

import gzip
import io
import os
import re

import numpy
import pandas
import pytest
from samples import BLANK, HARD, KILLER, PUZZLES, SMALL, SMALL_SOLVED

import sudoku_lab as lab

ARRAY = numpy.array([int(symbol) for symbol in HARD.replace(".", "0")]).reshape(9, 9)
ROWS = [HARD[start : start + 9] for start in range(0, 81, 9)]
ENDLESS: list = []
ENDLESS.append(ENDLESS)

FORMS = {
    "line": HARD + "\r\n",
    "UTF-16": HARD.encode("utf-16"),
    "path": PUZZLES / "hard.txt",
    "strings": ROWS,
    "characters": [list(row) for row in ROWS],
    "lists": ARRAY.tolist(),
    "flat": ARRAY.ravel().tolist(),
    "tuples": tuple(map(tuple, ARRAY)),
    "None": [[digit or None for digit in row] for row in ARRAY.tolist()],
    "array": ARRAY,
    "columns first": numpy.asfortranarray(ARRAY, ">i2"),
    "minus one": numpy.where(ARRAY == 0, -1, ARRAY),
    "NaN": numpy.where(ARRAY == 0, numpy.nan, ARRAY),
    "masked": numpy.ma.masked_equal(ARRAY, 0),
    "printed": repr(ARRAY),
    "frame": pandas.DataFrame(ARRAY).astype("Int64").replace(0, pandas.NA),
    "dictionary": {"puzzle": ARRAY},
    "grid": lab.Puzzle(HARD).givens,
    "result": lab.solve(HARD),
    **{name: lab.Puzzle(HARD).to_text(name) for name in ["grid", "sdk", "csv", "json", "toml", "iss", "fpuzzles"]},
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_the_same_puzzle(form):
    assert str(lab.Puzzle(FORMS[form])) == HARD
    assert lab.solve(FORMS[form]).solution == lab.solve_many([FORMS[form]])[0].solution == lab.solve(HARD).solution


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (HARD[1:], "line 1, column 1: found 80 cells"),
        (HARD + "\n" + HARD, "line 2: expected one puzzle, found a second"),
        ("", "there is no puzzle"),
        ("\ud800" * 81, "not Unicode"),
        (str(PUZZLES / "hard.txt"), "is a file"),
        (PUZZLES / "batch.txt", "batch.txt:3: expected one puzzle"),
        ([*ARRAY.tolist()[:8], [1, 2]], "row 9: found 2 cells"),
        ([[0] * 4, [0, 0, 5, 0], [0] * 4, [0] * 4], "row 2: a 4x4 board has no digit 5"),
        ([257] + [0] * 15, "item 1: a 4x4 board has no digit 257"),
        (ARRAY + 0.5, '"0.5"'),
        (ARRAY > 0, '"false"'),
        (ARRAY.reshape(3, 27), "27 cells a row"),
        (numpy.zeros((7, 7), int), 'box="1x7"'),
        (numpy.zeros((2000, 2000), numpy.uint8), "is not one puzzle"),
        (ENDLESS, "too deeply nested"),
        (None, "found None"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_input_is_a_value_error_with_its_cause(source, cause):
    with pytest.raises(lab.InputError, match=re.escape(cause)) as caught:
        lab.solve(source)
    assert isinstance(caught.value, ValueError)


def test_rules_are_added_and_the_puzzle_stays():
    blank = lab.Puzzle.blank(4)
    caged = blank.with_rules("cage 3 r1c1 r1c2")
    assert [lab.count(own).count for own in (blank, caged, lab.Puzzle(BLANK, rules="diagonal"))] == [288, 48, 48]
    assert caged.with_rules(["diagonal"]) == lab.Puzzle(BLANK, rules=["diagonal", "cage 3 r1c1 r1c2"]) != caged
    with pytest.raises(lab.InputError, match="r9c9"):
        blank.with_rules("cage 3 r1c1 r9c9")
    with pytest.raises(lab.InputError, match="cannot hold the cage rule"):
        caged.to_text("line")


def test_a_rule_that_was_not_read_is_warned_of_at_the_caller():
    with pytest.warns(lab.PuzzleWarning, match="Killer") as caught:
        puzzle = lab.Puzzle("Killer 7\n" + SMALL)
    assert caught[0].filename == __file__
    assert puzzle.with_rules("diagonal").title == "Killer 7"
    assert lab.Puzzle(PUZZLES / "anti-knight.txt", rules="anti-knight").rules == ["anti-knight"]


def test_a_grid_is_rows_an_array_and_a_line():
    grid = lab.solve(SMALL).solution
    rows = [[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]]
    assert (str(grid), list(grid), grid[1], grid[1, 2], len(grid)) == (SMALL_SOLVED, rows, rows[1], 2, 4)
    assert grid == rows and numpy.asarray(grid).tolist() == rows and "| 1 2 | 4 3 |" in grid.to_text()
    assert str(lab.solve(PUZZLES / "word.toml").solution) == "WORDRDWODROWOWDR"


@pytest.mark.parametrize("box", ["samurai", "2x2 with digits 0 to 3", "2x3 on 4x6", "3x2"])
def test_other_boards_go_through_arrays_and_back(box):
    blank = lab.Puzzle.blank(box=box)
    solution = lab.solve(blank, first=True).solution
    assert numpy.asarray(solution).shape == blank.shape
    assert lab.Puzzle(numpy.asarray(blank), box=box) == blank
    assert lab.Puzzle(numpy.asarray(solution), box=box).givens == solution


def test_a_reader_goes_on_after_a_faulty_record(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{HARD}\n{HARD[1:]}\n{HARD}\n")
    reader = lab.read(path)
    assert str(next(reader)) == HARD
    with pytest.raises(lab.InputError, match=re.escape(f"{path}:2:1: found 80 cells")) as caught:
        next(reader)
    assert (caught.value.file, caught.value.line, len(list(reader))) == (str(path), 2, 1)
    with pytest.warns(lab.PuzzleWarning, match=":2:1:"):
        assert len(list(lab.read(path, errors="warn"))) == 2


def test_a_reader_streams():
    reading, writing = os.pipe()
    with open(reading, "rb") as source, open(writing, "wb", buffering=0) as sink:
        sink.write(f"{HARD}\n".encode())
        assert str(next(lab.read(source))) == HARD


def test_a_reader_takes_open_files_and_options(tmp_path):
    with gzip.open(tmp_path / "killers.gz", "wt") as file:
        file.write(KILLER.to_text("json") * 300)
    for mode in ["rb", "rt"]:
        with gzip.open(tmp_path / "killers.gz", mode) as file:
            assert list(lab.read(file)) == [KILLER] * 300
    table = io.StringIO(f"one,other\n{BLANK},{SMALL}\n")
    assert list(lab.read(table, column="other", rules="diagonal")) == [lab.Puzzle(SMALL, rules="diagonal")]


def test_a_failure_of_the_file_is_raised_as_it_is(tmp_path):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(f"{HARD}\n".encode() * 50)[:-12])
    with gzip.open(tmp_path / "cut.gz") as file, pytest.raises(EOFError):
        list(lab.read(file))
    with pytest.raises(FileNotFoundError):
        lab.read(tmp_path / "missing.txt")
