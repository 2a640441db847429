"""Streaming the puzzles of a file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO, TYPE_CHECKING, Any, Literal

from . import _native
from ._arguments import names
from ._converting import native_reader, read_options
from ._errors import InputError, warn
from ._puzzle import Puzzle

if TYPE_CHECKING:
    from typing_extensions import Self


class Reader(Iterator[Puzzle]):
    """The iterator that `read` gives. It closes its file at the end, or on leaving a `with` block."""

    def __init__(self, native: _native.Reader, files: ExitStack, skips_errors: bool) -> None:
        self._core, self._files, self._skips_errors = native, files, skips_errors

    def __next__(self) -> Puzzle:
        while True:
            try:
                puzzle = self._core.take()
            except InputError as error:
                if not self._skips_errors:
                    raise
                warn(str(error))
                continue
            if puzzle is None:
                self.close()
                raise StopIteration
            return Puzzle._of(puzzle)

    def close(self) -> None:
        """Close the file, if `read` opened it."""
        self._files.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()


def read(
    path: str | os.PathLike[str] | IO[Any],
    *,
    rules: str | Iterable[str] = (),
    box: str | None = None,
    alphabet: str | None = None,
    format: str | None = None,
    column: str | int | None = None,
    errors: Literal["raise", "warn"] = "raise",
) -> Reader:
    """Iterate over the puzzles of a file in any format, in bounded memory.

    `path` may also be an open file, such as one from `gzip.open`. `rules` are whole-board rules, such as "diagonal",
    that each puzzle gets. `box`, `alphabet`, `format` and `column` are as in `Puzzle`.

    A faulty record raises an `InputError` with its file and line, and the iterator can go on after it. With
    `errors="warn"` it is left out, with a `PuzzleWarning`.
    """
    if errors not in ("raise", "warn"):
        raise InputError(f'errors must be "raise" or "warn", not {errors!r}')
    options = read_options(format=format, box=box, alphabet=alphabet, column=column, rules=names(rules))
    files = ExitStack()
    if isinstance(path, (str, os.PathLike)):
        file: IO[Any] = files.enter_context(open(path, "rb"))  # noqa: SIM115
    elif hasattr(path, "read"):
        file = path
    else:
        raise InputError(f"expected a path or an open file, but found {type(path).__name__}")
    name = str(getattr(file, "name", "<file>"))
    return Reader(native_reader(file, name, options), files, errors == "warn")
