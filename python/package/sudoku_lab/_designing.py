"""Explaining, grading, examining and making puzzles."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import Literal, TypeAlias, overload

from . import _native
from ._arguments import MOST_THREADS, Timeout, names, optional, seconds, solution_limit, whole
from ._converting import native_puzzle, read_options
from ._errors import InputError, warn
from ._methods import method_for
from ._puzzle import Puzzle, PuzzleLike
from ._results import Analysis, Design
from ._teaching import Explanation, Hint, Path, Rating

Clues: TypeAlias = int | tuple[int, int] | range | None


def explain(
    puzzle: PuzzleLike, *, find: str | Iterable[str] = (), scale: str | None = None, timeout: Timeout = None
) -> Explanation:
    """List the deductions that solve a puzzle, or say why it has no solution.

    With techniques to `find`, such as "x-wing", it lists every instance of those in the puzzle as it stands.
    Otherwise `scale` is as in `rate`.

    >>> explain("1.....2..3.....4").steps[0].technique
    'hidden-single'
    """
    techniques = names(find)
    if techniques and scale is not None:
        raise InputError("find and scale do not go together")
    return Explanation(Path(Puzzle(puzzle), scale, techniques), seconds(timeout))


def hint(
    puzzle: PuzzleLike,
    position: PuzzleLike | None = None,
    *,
    strength: Literal["where", "technique", "step"] = "where",
    timeout: Timeout = None,
) -> Hint:
    """Say what is wrong in a player's `position`, and hint at the next step.

    `strength` says how much to give away: where to look, which technique, or the whole step.
    """
    own = Puzzle(puzzle)
    options = read_options(box=own.box, alphabet=own.to_dict().get("alphabet"), is_position=True)
    played = own._core if position is None else native_puzzle(position, options)
    result = Hint(_auto().hint(own._core, played, strength, seconds(timeout)))
    if result.status == "invalid":
        raise InputError(str(result.error))
    return result


def rate(puzzle: PuzzleLike, *, scale: str | None = None, timeout: Timeout = None) -> Rating:
    """Grade a puzzle by its hardest step, as Sudoku Explainer does, or with `scale="sukaku"` as Sukaku Explainer does.

    >>> rate("1.....2..3.....4").difficulty
    'easy'
    """
    return Rating(_auto().rate(native_puzzle(puzzle), scale, seconds(timeout)))


def analyze(puzzle: PuzzleLike, *, limit: int | None = 1000, timeout: Timeout = None) -> Analysis:
    """Find a puzzle's symmetries, spare clues and true candidates, and count its solutions up to `limit`.

    >>> analyze("1.....2..3.....4").minimal
    True
    """
    return Analysis(_auto().analyze(native_puzzle(puzzle), solution_limit(limit), seconds(timeout)))


@overload
def generate(
    count: None = None,
    *,
    size: int | None = None,
    box: str | None = None,
    rules: str | Iterable[str] = (),
    variant: str | None = None,
    symmetry: str = "none",
    difficulty: str | None = None,
    technique: str | None = None,
    clues: Clues = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: Timeout = None,
) -> Design: ...
@overload
def generate(
    count: int,
    *,
    size: int | None = None,
    box: str | None = None,
    rules: str | Iterable[str] = (),
    variant: str | None = None,
    symmetry: str = "none",
    difficulty: str | None = None,
    technique: str | None = None,
    clues: Clues = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: Timeout = None,
) -> list[Design]: ...
def generate(
    count: int | None = None,
    *,
    size: int | None = None,
    box: str | None = None,
    rules: str | Iterable[str] = (),
    variant: str | None = None,
    symmetry: str = "none",
    difficulty: str | None = None,
    technique: str | None = None,
    clues: Clues = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: Timeout = None,
) -> Design | list[Design]:
    """Make a puzzle with exactly one solution, or a list of `count` such puzzles.

    `size`, `box` and `rules` are as in `Puzzle.blank`. `variant` is "killer" or "jigsaw", and `symmetry` a name such as
    "rotational". `difficulty` and `technique` are what `rate` is to give. `clues` is a number of givens, a range, or
    the fewest and the most. A `seed` gives the same puzzles as it does on the command line.

    It stops at `timeout`, or without one after a minute that has brought no puzzle. A list is then shorter, with a
    `PuzzleWarning`, and a single puzzle raises `TimeoutError`.

    >>> generate(seed=1, difficulty="medium").difficulty
    'medium'
    """
    box, _ = _native.board(optional("size", size), box, variant != "jigsaw")
    wishes = {"variant": variant, "symmetry": symmetry, "difficulty": difficulty, "technique": technique}
    answers, shortfall = _native.generate(
        Puzzle.blank(box=box, rules=rules)._core,
        {**wishes, "clues": _fewest_and_most(clues)},
        1 if count is None else whole("count", count),
        # A random one survives any reader of JSON.
        secrets.randbits(53) if seed is None else whole("seed", seed, 0, 2**64 - 1),
        optional("threads", threads, 1, MOST_THREADS),
        seconds(timeout),
    )
    if count is None:
        if not answers:
            raise TimeoutError(shortfall)
        return Design(answers[0])
    if shortfall:
        warn(f"{shortfall}, with {len(answers)} of {count} puzzles")
    return [*map(Design, answers)]


def _fewest_and_most(clues: Clues) -> tuple[int, int] | None:
    if isinstance(clues, range) and clues.step == 1:
        clues = (clues.start, clues.stop - 1)
    if isinstance(clues, (tuple, list)) and len(clues) == 2:
        return whole("clues", clues[0]), whole("clues", clues[1])
    return None if clues is None else (whole("clues", clues),) * 2


def _auto() -> _native.Method:
    return method_for(None, None, None, {})
