"""Searching for the solutions of one puzzle."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING

from . import _native
from ._arguments import Timeout, names, seconds, solution_limit
from ._converting import native_puzzle
from ._methods import ModelLike, Options, source_of, timed_method, tuning_of
from ._puzzle import Grid, PuzzleLike
from ._results import Count, Crosscheck, Outcome

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    puzzle: PuzzleLike,
    *,
    backend: str | None = None,
    model: ModelLike | None = None,
    first: bool = False,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Outcome:
    """Find a solution, and look for a second unless `first` is set.

    `backend` is a solver such as "sat", "ilp" or "dlx", and by default "auto". `model` is a built-in recipe such as
    "sat-minimal", the path of a recipe or a model file, a list of clauses, or a function from a `Puzzle` to clauses.
    In clauses, cell c (from 0) with the d-th of n digits is variable c * n + d, and the givens are added to them.

    When `timeout` seconds have passed, the status is "unknown", or "solved" if one solution was found by then.
    `Options` describes the other keywords.

    >>> solve("1.....2..3.....4", backend="sat").solution
    Grid('1243342143122134')
    """
    native = native_puzzle(puzzle)
    method, time_left = timed_method(native, backend, model, timeout, options)
    return Outcome(method.solve(native, 1 if first else 2, time_left))


def count(
    puzzle: PuzzleLike,
    *,
    limit: int | None = 1_000_000,
    backend: str | None = None,
    model: ModelLike | None = None,
    restricted: bool = False,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Count:
    """Count the solutions, up to `limit` unless that is None or 0. The result's `complete` says whether those are all.

    With `restricted`, it counts what the model allows, which may be fewer. The other keywords are as in `solve`.

    >>> count("." * 16).count
    288
    """
    native = native_puzzle(puzzle)
    method, time_left = timed_method(native, backend, model, timeout, options)
    return Count(method.count(native, solution_limit(limit), bool(restricted), time_left))


def solutions(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    backend: str | None = None,
    model: ModelLike | None = None,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Generator[Grid, None, None]:
    """Iterate over the solutions, which are found as they are asked for.

    It ends quietly only when there are no more, or at `limit`. `timeout` runs from the first that is asked for, and
    raises `TimeoutError`. A model that goes wrong raises `SolverError`. The other keywords are as in `solve`.

    >>> len([*solutions("1.....2..3......")])
    3
    """
    native = native_puzzle(puzzle)
    method, time_left = timed_method(native, backend, model, timeout, options)
    search = _native.Solutions(method, native, solution_limit(limit), time_left)

    def grids() -> Generator[Grid, None, None]:
        try:
            while grid := search.take():
                yield Grid._of(native, grid)
        finally:
            search.close()

    return grids()


def crosscheck(
    puzzle: PuzzleLike,
    *,
    backends: str | Iterable[str] = (),
    models: Iterable[ModelLike] = (),
    limit: int | None = 2,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Crosscheck:
    """Run several backends and models on a puzzle, each up to `limit` solutions, and compare what they find.

    By default they are "dlx", "sat" and "ilp". A model of your own that stands alone is checked against "dlx".
    `timeout` holds for each of them. A key of `settings` is set in each recipe that has it.

    >>> crosscheck("." * 16, backends=["dlx", "color"], models=["sat-minimal"], limit=None).count
    288
    """
    native = native_puzzle(puzzle)
    each_model = models if isinstance(models, Iterable) and not isinstance(models, str) else [models]
    choices: list[tuple[str | None, str | _native.Clauses | None]] = [(name, None) for name in names(backends)]
    choices += [(None, source_of(model, native)) for model in each_model]
    methods = _native.methods(choices, tuning_of(options), False)
    return Crosscheck(_native.Method.crosscheck(methods, native, solution_limit(limit), seconds(timeout)))
