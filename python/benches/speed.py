"""Times `solve_many` beside the command line, and what one `solve` call adds to the library's work.

Usage: python speed.py PROGRAM FILE [COUNT], where PROGRAM is a release build of sudoku-lab, and FILE has 9×9 puzzles.
"""

from __future__ import annotations

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy

import sudoku_lab as lab

ROUNDS = 7
SINGLE_CALLS = 20_000


def disguises(path: Path, count: int) -> list[str]:
    """The file's puzzles again and again, each time with other names for the digits."""
    lines, draw = [str(puzzle) for puzzle in lab.read(path)], random.Random(1)
    puzzles: list[str] = []
    while len(puzzles) < count:
        names = str.maketrans("123456789", "".join(draw.sample("123456789", 9)))
        puzzles += [line.translate(names) for line in lines]
    return puzzles[:count]


def medians(rivals: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The rivals take turns, since a machine's speed drifts. Freeing a result is not timed."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(ROUNDS):
        for name, run in rivals.items():
            start = time.perf_counter()
            result = run()
            times[name].append(time.perf_counter() - start)
            del result
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def as_array(lines: list[str], dtype: type) -> Any:
    figures = numpy.frombuffer("".join(lines).replace(".", "0").encode(), numpy.uint8)
    return (figures - ord("0")).reshape(-1, 81).astype(dtype)


def command(program: str, file: Path, *options: str) -> Callable[[], object]:
    """Its output goes nowhere, which is the least that it can take."""
    words = [program, "solve", "--quiet", "--format", "line", *options, str(file)]
    return lambda: subprocess.run(words, stdout=subprocess.DEVNULL, check=True)


def time_batches(program: str, file: Path, lines: list[str]) -> None:
    printed = subprocess.run([program, "solve", "--quiet", str(file)], capture_output=True, check=True, text=True)
    expected = as_array(printed.stdout.split(), numpy.uint8)
    small, large, objects = as_array(lines, numpy.uint8), as_array(lines, numpy.int64), [*lab.read(file)]
    inputs: dict[str, Any] = {
        "a list of strings": lines,
        "a list of `Puzzle`": objects,
        "a list of lists of 81 numbers": small.tolist(),
        "an array of `uint8`": small,
        "an array of `int64`": large,
        "a file": file,
    }
    for name, puzzles in inputs.items():
        assert (lab.solve_many(puzzles).solutions == expected).all(), name

    def batch(puzzles: Any) -> Callable[[], object]:
        return lambda: lab.solve_many(puzzles)

    times = medians({"the command line": command(program, file), **{name: batch(own) for name, own in inputs.items()}})
    print(f"| {len(lines):,} puzzles as | Time | Times the command line |\n|---|--:|--:|")
    for name, seconds in times.items():
        print(f"| {name} | {seconds:.2f} s | {seconds / times['the command line']:.2f} |")


def time_calls(program: str, file: Path, lines: list[str]) -> None:
    some = lines[:SINGLE_CALLS]
    arrays = [*as_array(some, numpy.int64).reshape(-1, 9, 9)]

    def loop(puzzles: Sequence[Any]) -> Callable[[], object]:
        def run() -> None:
            for puzzle in puzzles:
                outcome = lab.solve(puzzle)
                assert outcome.status == "unique" and outcome.solution is not None

        return run

    times = medians(
        {
            "the command line": command(program, file, "--threads", "1"),
            "a `Puzzle`": loop([*map(lab.Puzzle, some)]),
            "a string": loop(some),
            "nested lists": loop([array.tolist() for array in arrays]),
            "an array": loop(arrays),
        }
    )
    alone = times.pop("the command line") / len(lines) * 1e6
    print(f"\n| One `solve` of | Time | More than the command line's {alone:.1f} µs a puzzle |\n|---|--:|--:|")
    for name, seconds in times.items():
        each = seconds / len(some) * 1e6
        print(f"| {name} | {each:.1f} µs | {each - alone:.1f} µs |")


def main(program: str, source: str, count: str = "1000000") -> None:
    lines = disguises(Path(source), int(count))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        file.write_text("\n".join(lines) + "\n")
        time_batches(program, file, lines)
        time_calls(program, file, lines)


if __name__ == "__main__":
    main(*sys.argv[1:])
