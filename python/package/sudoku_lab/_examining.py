"""Examining models, and proving verdicts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from ._arguments import Timeout, names, seconds
from ._converting import native_puzzle
from ._errors import InputError
from ._methods import ModelLike, Options, method_for, timed_method
from ._puzzle import Puzzle, PuzzleLike
from ._results import Audit, Proof, Strength

if TYPE_CHECKING:
    from typing_extensions import Unpack


def audit(
    model: ModelLike = "sat-extended",
    puzzle: PuzzleLike | None = None,
    *,
    size: int | None = None,
    box: str | None = None,
    rules: str | Iterable[str] = (),
    redundant: bool = False,
    timeout: Timeout = 60,
    **options: Unpack[Options],
) -> Audit:
    """Decide whether a model has exactly the grids that the rules allow, and if not, what is at fault.

    `model` is as in `solve`. It is audited on the blank board with this `size` or `box` and these `rules`, or else on
    one `puzzle`, for whose givens alone the verdict then holds. The default board is the one that a file or a list
    of clauses seems to be for, else the 9×9 for clauses and functions, and otherwise the 4×4.

    With `redundant`, it also finds which groups of constraints the rest imply. After `timeout` it is "undecided".

    >>> audit("sat-extended", size=4, settings={"boxes": "neither"}).verdict
    'too weak'
    """
    if puzzle is not None:
        if size is not None:
            raise InputError("a puzzle has its own size")
        native = Puzzle(puzzle, box=box, rules=rules)._core
    elif size is not None or box is not None or callable(model):
        native = Puzzle.blank(size, box=box, rules=rules)._core
    else:
        method = method_for(None, None, model, options, needs_model=True)
        native = Puzzle.blank(box=method.usual_board(), rules=rules)._core
        return Audit(method.audit(native, bool(redundant), seconds(timeout)))
    method, time_left = timed_method(native, None, model, timeout, options, needs_model=True)
    return Audit(method.audit(native, bool(redundant), time_left))


@overload
def strength(  # type: ignore[overload-overlap]
    puzzle: PuzzleLike,
    *,
    model: ModelLike = "sat-extended",
    level: str,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Strength: ...
@overload
def strength(
    puzzle: PuzzleLike,
    *,
    model: ModelLike = "sat-extended",
    level: Iterable[str] | None = None,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> list[Strength]: ...
def strength(
    puzzle: PuzzleLike,
    *,
    model: ModelLike = "sat-extended",
    level: str | Iterable[str] | None = None,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Strength | list[Strength]:
    """Measure what a model gives without search.

    One `level`, such as "unit" or "failed-literal", gives one result. A list of levels gives a list, and so does
    None, which stands for all that fit the model. `timeout` holds for each level. `model` is as in `solve`.

    >>> strength("1.....2..3.....4", model="sat-extended", level="unit").solved
    True
    """
    native = native_puzzle(puzzle)
    method, time_left = timed_method(native, None, model, timeout, options, needs_model=True)
    results = [*map(Strength, method.strength(native, None if level is None else names(level), time_left))]
    return results[0] if isinstance(level, str) else results


def prove(puzzle: PuzzleLike, *, timeout: Timeout = None, memory_limit: int | None = None) -> Proof:
    """Certify that a puzzle has one solution or none, with a formula and a proof that any DRAT checker can confirm.

    >>> prove("1.....2..3.....4").status
    'unique'
    """
    method = method_for(None, None, None, {"memory_limit": memory_limit})
    return Proof(*method.prove(native_puzzle(puzzle), seconds(timeout)))
