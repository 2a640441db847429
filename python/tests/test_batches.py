"""Many puzzles in one call."""

import os
import pickle
from pathlib import Path

import numpy
import pandas
import pytest
from samples import BLANK, CLASHING, HARD, KILLER, SMALL, command_line

import sudoku_lab as lab

TYPICAL = Path(os.environ.get("SUDOKU_DATA", "")) / "classic" / "typical.txt"


@pytest.fixture(scope="module")
def lines():
    return [str(puzzle) for puzzle in lab.read(TYPICAL)][:2000]


def as_array(lines):
    return numpy.array([[*map(int, line.replace(".", "0"))] for line in lines])


FORMS = {
    "strings": lambda lines: lines,
    "puzzles": lambda lines: map(lab.Puzzle, lines),
    "lists": lambda lines: as_array(lines).tolist(),
    "int64": as_array,
    "uint8": lambda lines: as_array(lines).astype(numpy.uint8),
    "boards": lambda lines: as_array(lines).reshape(-1, 9, 9),
    "columns first": lambda lines: numpy.asfortranarray(as_array(lines)),
    "NaN": lambda lines: numpy.where(as_array(lines) == 0, numpy.nan, as_array(lines)),
    "minus one": lambda lines: as_array(lines) - (as_array(lines) == 0),
    "series": pandas.Series,
}


@pytest.fixture(scope="module")
def expected(lines, tmp_path_factory):
    path = tmp_path_factory.mktemp("batch") / "puzzles.txt"
    path.write_text("\n".join(lines))
    return path, as_array(command_line("solve", path).split())


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gets_the_solutions_of_the_command_line(form, lines, expected):
    outcomes = lab.solve_many(FORMS[form](lines))
    assert outcomes.statuses == ["unique"] * 2000 and numpy.array_equal(outcomes.solutions, expected[1])
    assert (str(outcomes[-1].puzzle), outcomes[-1].solution) == (lines[-1], lab.solve(lines[-1]).solution)


def test_a_file_is_solved_on_any_number_of_threads(expected):
    path, solutions = expected
    assert numpy.array_equal(lab.solve_many(path, threads=1).solutions, solutions)
    assert numpy.array_equal(lab.solve_many(lab.read(path), threads=5).solutions, solutions)


def test_a_bad_puzzle_keeps_its_place_and_costs_no_other():
    with pytest.warns(lab.PuzzleWarning, match=r"2 of 6 puzzles could not be read, first puzzles\[1\]"):
        outcomes = lab.solve_many([SMALL, "12", CLASHING, None, BLANK, KILLER])
    assert outcomes.statuses == ["unique", "invalid", "unsolvable", "invalid", "multiple", "unique"]
    assert (outcomes[3].puzzle, outcomes[5].puzzle, len(outcomes[1:4])) == (None, KILLER, 3)
    assert repr(outcomes) == "Outcomes(puzzles=6, unique=2, invalid=2, unsolvable=1, multiple=1)"
    assert list(pandas.DataFrame(outcomes.to_dict()).status) == outcomes.statuses
    for own in outcomes, pickle.loads(pickle.dumps(outcomes)):
        assert own == outcomes
        with pytest.raises(lab.InputError, match="differ in size"):
            own.solutions.sum()


@pytest.mark.parametrize("wrong", [10, 256, 257, -2, 1.5])
def test_a_number_that_is_no_digit_is_never_taken_for_one(wrong):
    array = as_array([HARD] * 3).astype(type(wrong))
    array[1, 0] = wrong
    with pytest.warns(lab.PuzzleWarning, match=str(wrong)):
        outcomes = lab.solve_many(array)
    assert outcomes.statuses == ["unique", "invalid", "unique"] and not outcomes.solutions[1].any()
    assert numpy.array_equal(pickle.loads(pickle.dumps(outcomes)).solutions, outcomes.solutions)


@pytest.mark.parametrize("one", [HARD, lab.Puzzle(HARD), numpy.zeros((9, 9)), numpy.zeros(81), 5], ids=repr)
def test_one_puzzle_is_not_taken_for_many(one):
    with pytest.raises(lab.InputError, match="expected a"):
        lab.solve_many(one)


def test_no_puzzles_give_no_outcomes():
    assert [lab.solve_many(none).solutions.shape for none in ([], numpy.zeros((0, 81)))] == [(0, 81)] * 2
