"""What the package raises, and what it warns of."""

from __future__ import annotations

import inspect
import warnings


class InputError(ValueError):
    """A puzzle, a model, an answer or an option is wrong.

    `cause` says how. `file`, `line` and `column` say where, as far as they apply.
    """

    def __init__(self, cause: str, file: str | None = None, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause, file, line, column)
        self.cause, self.file, self.line, self.column = cause, file, line, column

    def __str__(self) -> str:
        if self.file is not None:
            place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        else:
            parts = {"line": self.line, "column": self.column}
            place = ", ".join(f"{name} {number}" for name, number in parts.items() if number is not None)
        return f"{place}: {self.cause}" if place else self.cause

    def __repr__(self) -> str:
        return f"InputError({str(self)!r})"


class SolverError(RuntimeError):
    """A solver has failed, or a model has given a wrong answer, and there is no result to say so."""


class PuzzleWarning(UserWarning):
    """A puzzle may differ from what its author meant, or some puzzles are missing."""


def warn(message: str) -> None:
    """Issue a `PuzzleWarning` at the line that called the package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__name__", "").startswith("sudoku_lab."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, PuzzleWarning, stacklevel=level)
