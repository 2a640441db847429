"""Puzzles and models that several tests use."""

import os
import subprocess
from itertools import combinations
from pathlib import Path

import sudoku_lab as lab

ROOT = Path(__file__).resolve().parents[2]
PUZZLES = ROOT / "models" / "puzzles"
PROGRAM = os.environ.get("SUDOKU_LAB", ROOT / "target" / "debug" / "sudoku-lab")

SMALL, SMALL_SOLVED = "1.....2..3.....4", "1243342143122134"
BLANK, CLASHING = "." * 16, "11" + "." * 14
HARD = str(lab.Puzzle(PUZZLES / "hard.txt"))
KILLER = lab.Puzzle(PUZZLES / "killer.toml")


def extended(puzzle: lab.Puzzle) -> list[list[int]]:
    """Each cell has one digit, and each unit has each digit once."""
    n = puzzle.size
    groups = [[cell * n + digit for digit in puzzle.digits] for cell in puzzle.cells]
    groups += [[cell * n + digit for cell in unit] for unit in puzzle.units for digit in puzzle.digits]
    return groups + [[-one, -other] for group in groups for one, other in combinations(group, 2)]


def command_line(*words: object) -> str:
    return subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True, check=False).stdout
