"""Solving many puzzles in one call."""

from __future__ import annotations

import operator
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._arguments import Timeout, seconds
from ._converting import native_puzzle
from ._errors import InputError, warn
from ._keeping import packed, unpacked
from ._methods import ModelLike, Options, method_for
from ._puzzle import Grid, Puzzle, PuzzleLike
from ._reading import Reader, read
from ._results import Outcome

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

# A large array is turned into bytes in pieces of this many numbers, which stay in the processor's cache.
_PIECE = 1 << 17


class Outcomes(Sequence[Outcome]):
    """The result of `solve_many`: an `Outcome` for each puzzle in order, which is made when it is asked for."""

    def __init__(self, batches: list[_native.Batch], length: int) -> None:
        """There is one batch for all the puzzles, or else one for each."""
        self._batches, self._length = batches, length
        self._unpickled: list[Outcome] | None = None

    @cached_property
    def statuses(self) -> list[str]:
        """The status of each puzzle."""
        if self._unpickled is not None:
            return [outcome.status for outcome in self]
        return [status for batch in self._batches for status in batch.statuses()]

    @cached_property
    def solutions(self) -> NDArray[Any]:
        """A numpy array with a row of cells for each puzzle, which is all zeros where there is no solution."""
        import numpy

        if self._unpickled is not None:
            boards = (outcome.puzzle for outcome in self if outcome.puzzle)
            width = next((len(puzzle.cells) for puzzle in boards), 81)
            rows = [outcome.to_dict().get("solution", [0] * width) for outcome in self]
            if any(len(row) != width for row in rows):
                raise InputError("the boards differ in size, so no array holds them all")
            return numpy.array(rows, numpy.uint8).reshape(-1, width)
        width = next(filter(None, (batch.cell_count() for batch in self._batches)), 81)
        parts = [batch.solutions(width) for batch in self._batches]
        return numpy.frombuffer(parts[0] if len(parts) == 1 else bytearray().join(parts), numpy.uint8).reshape(
            -1, width
        )

    def to_dict(self) -> dict[str, list[Any]]:
        """A column for each key of the JSON, with None where that is left out. It makes a `pandas.DataFrame`."""
        rows = [outcome.to_dict() for outcome in self]
        keys = dict.fromkeys(key for row in rows for key in row)
        return {key: [row.get(key) for row in rows] for key in keys}

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, place: int) -> Outcome: ...
    @overload
    def __getitem__(self, place: slice) -> list[Outcome]: ...
    def __getitem__(self, place: int | slice) -> Outcome | list[Outcome]:
        if isinstance(place, slice):
            return [self[each] for each in range(self._length)[place]]
        if not -self._length <= operator.index(place) < self._length:
            raise IndexError(f"there are {self._length} outcomes")
        place %= self._length
        if self._unpickled is not None:
            return self._unpickled[place]
        return Outcome(self._batches[0].answer(place) if len(self._batches) == 1 else self._batches[place].answer(0))

    def __eq__(self, other: object) -> bool:
        return [*self] == [*other] if isinstance(other, Outcomes) else NotImplemented

    def __repr__(self) -> str:
        tally = "".join(f", {status}={count}" for status, count in Counter(self.statuses).most_common())
        return f"Outcomes(puzzles={self._length}{tally})"

    def __getstate__(self) -> dict[str, Any]:
        return packed(outcomes=[*self])

    def __setstate__(self, state: dict[str, Any]) -> None:
        outcomes = unpacked(state)["outcomes"]
        self._batches, self._length, self._unpickled = [], len(outcomes), outcomes


def solve_many(
    puzzles: Iterable[PuzzleLike] | os.PathLike[str],
    *,
    backend: str | None = None,
    model: ModelLike | None = None,
    first: bool = False,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Outcomes:
    """Solve many puzzles on all cores, or on as many as `threads` says.

    `puzzles` is a list or any other iterable of them, an array of shape (N, 81) or (N, 9, 9), the like for another
    size, or a file as `read` gives it. `timeout` holds for each puzzle. The other keywords are as in `solve`, and a
    function as the model takes the puzzles one at a time.

    A puzzle that cannot be read costs no other its answer. It keeps its place with the status "invalid" or
    "unsupported" and an `error`, and there is a `PuzzleWarning`.

    >>> solve_many(["1.....2..3.....4", "11.............."]).statuses
    ['unique', 'unsolvable']
    """
    limit, time_each = 1 if first else 2, seconds(timeout)
    common = method_for(None, backend, None if callable(model) else model, {} if callable(model) else options)
    inputs = _inputs(puzzles)
    if callable(model):
        batches = []
        for place in range(len(inputs)):
            puzzle = inputs.puzzle(place)
            method = method_for(puzzle, backend, model, options) if puzzle else common
            batches.append(_native.Batch(method, inputs, place, place + 1, limit, time_each))
    else:
        batches = [_native.Batch(common, inputs, 0, len(inputs), limit, time_each)]
    unread = [(batch, place) for batch in batches for place in batch.unread()]
    if unread:
        batch, place = unread[0]
        warn(f"{len(unread)} of {len(inputs)} puzzles could not be read, first {Outcome(batch.answer(place)).error}")
    return Outcomes(batches, len(inputs))


def _inputs(puzzles: Any) -> _native.Inputs:
    if isinstance(puzzles, os.PathLike):
        puzzles = read(puzzles)
    if isinstance(puzzles, Reader):
        with puzzles:
            return _native.Inputs.of_reader(puzzles._core)
    if isinstance(puzzles, (str, bytes, Mapping, Puzzle, Grid)) or not isinstance(puzzles, Iterable):
        found = type(puzzles).__name__
        raise InputError(f"expected a list or an array of puzzles, but found one {found}; read() gives those of a file")
    if hasattr(puzzles, "__array__"):
        import numpy

        # A masked cell is a blank.
        puzzles = puzzles.filled(0) if hasattr(puzzles, "filled") else numpy.asarray(puzzles)
        if puzzles.dtype.kind in "iuf" and (rows := _rows(puzzles)) is not None:
            return rows
    return _native.Inputs.of_items(puzzles, native_puzzle)


def _rows(array: NDArray[Any]) -> _native.Inputs | None:
    """None if some number is far from being a digit. The puzzles are then read one by one, to tell which."""
    import numpy

    if array.size == 0 and array.shape[:1] == (0,):
        return None
    if array.ndim not in (2, 3) or array.shape[1] != array.shape[-1] or array[0].size < 16:
        raise InputError(f"expected an array of shape (N, 81) or (N, 9, 9), or the like, but found {array.shape}")
    width = array[0].size
    step, pieces = max(_PIECE // width, 1), []
    for start in range(0, len(array), step):
        piece = array[start : start + step]
        if piece.dtype.kind == "f" or not 0 <= numpy.bitwise_or.reduce(piece, axis=None) <= 255:
            piece = numpy.where((piece == -1) | numpy.isnan(piece), 0, piece)
            if not ((piece >= 0) & (piece <= 127) & (piece == piece.round())).all():
                return None
        pieces.append(piece.astype(numpy.uint8, copy=False).tobytes())
    return _native.Inputs.of_rows(pieces, width)
