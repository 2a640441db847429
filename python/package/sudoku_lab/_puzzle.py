"""Puzzles, and the grids that solve them."""

from __future__ import annotations

import json
import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, overload

from . import _native
from ._arguments import names, optional
from ._converting import native_puzzle, read_options
from ._keeping import for_screen, packed, unpacked

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

_WHOLE_BOARD = _native.whole_board_rules()


class _Array(Protocol):
    def __array__(self) -> Any: ...


class _HasPuzzle(Protocol):
    def _as_puzzle(self) -> _native.Puzzle: ...


PuzzleLike: TypeAlias = str | bytes | os.PathLike[str] | Sequence[Any] | Mapping[str, Any] | _Array | _HasPuzzle


class Puzzle:
    """Givens and rules, and perhaps pencil marks and a title. It never changes.

    `source` is text in any format that the command line reads, a `pathlib.Path` to a file with one puzzle, flat or
    nested lists, an array, a dictionary with the keys of the JSON format, or a result. A blank is 0, -1, None or NaN.
    Every function that takes a puzzle takes the same.

    `rules` are added to its own, and are written as in a puzzle file. `box`, such as "3x2" or "samurai", `alphabet`,
    `format` and `column` settle what the source leaves open.

    >>> Puzzle("." * 16, rules=["diagonal", "cage 3 r1c1 r1c2"]).rules
    ['diagonal', 'cage 3 r1c1 r1c2']
    """

    __slots__ = ("_core",)

    def __init__(
        self,
        source: PuzzleLike,
        *,
        rules: str | Iterable[str] = (),
        box: str | None = None,
        alphabet: str | None = None,
        format: str | None = None,
        column: str | int | None = None,
    ) -> None:
        added = names(rules)
        options = None
        if added or (box, alphabet, format, column) != (None, None, None, None):
            # A reader that knows of a rule does not warn that the text mentions it.
            known = [rule for rule in added if rule in _WHOLE_BOARD]
            options = read_options(format=format, box=box, alphabet=alphabet, column=column, rules=known)
        self._core = native_puzzle(source, options)
        if added:
            self._core = self.with_rules(added)._core

    @classmethod
    def blank(cls, size: int | None = None, *, box: str | None = None, rules: str | Iterable[str] = ()) -> Puzzle:
        """The board without givens that has this side, 9 by default, or these boxes."""
        box, cells = _native.board(optional("size", size), box, True)
        return cls({"puzzle": [None] * cells, "box": box, "rules": names(rules)})

    def with_rules(self, *rules: str | Iterable[str]) -> Puzzle:
        """This puzzle with more rules, such as "anti-knight" or "thermo r1c1 r1c2 r1c3"."""
        added = [rule for some in rules for rule in names(some)]
        return Puzzle._of(_native.restore(json.dumps({**self.to_dict(), "rules": [*self.rules, *added]})))

    @property
    def size(self) -> int:
        """The number of rows, which on a standard board is also that of columns and of digits."""
        return self.shape[0]

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._core.board()[1]

    @property
    def box(self) -> str:
        """The rows and columns of one box, such as "2x3", and whatever else sets its board apart."""
        return self._core.board()[0]

    @property
    def digits(self) -> range:
        """The digits that a cell can hold."""
        lowest, highest = self._core.board()[2]
        return range(lowest, highest + 1)

    @property
    def cells(self) -> range:
        """The numbers of the cells, from 0 in reading order."""
        return range(self._core.cell_count())

    @property
    def units(self) -> list[list[int]]:
        """Each set of `cells` that must all differ: the rows, the columns, the boxes and those of other rules."""
        return self._core.units()

    @property
    def givens(self) -> Grid:
        """The digits that it comes with."""
        return Grid._of(self._core, self._core.givens())

    @property
    def rules(self) -> list[str]:
        """Its rules beside rows, columns and boxes."""
        return list(self.to_dict().get("rules", ()))

    @property
    def title(self) -> str | None:
        """Its title, if it has one."""
        return self.to_dict().get("title")

    @property
    def author(self) -> str | None:
        """Its author, if it names one."""
        return self.to_dict().get("author")

    def to_dict(self) -> dict[str, Any]:
        """Its object in the JSON format, which `Puzzle` reads back."""
        return dict(json.loads(self._core.json()))

    def to_text(self, format: str = "grid", *, lossy: bool = False) -> str:
        """The puzzle in a format of `sudoku-lab convert`, such as "line", "toml", "svg" or "sudokupad".

        A format that cannot hold its rules is an `InputError`, unless `lossy` lets it do without them.
        """
        return self._core.write(format, bool(lossy))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.givens.__array__(dtype, copy)

    def __eq__(self, other: object) -> bool:
        return self._core.json() == other._core.json() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core.json())

    def __str__(self) -> str:
        return self._core.line()

    def __repr__(self) -> str:
        fields, parts = self.to_dict(), [repr(_shortened(str(self)))]
        parts += [f"{key}={reprlib.repr(fields[key])}" for key in ("title", "box", "rules") if key in fields]
        return f"Puzzle({', '.join(parts)})"

    def _repr_svg_(self) -> str:
        return for_screen(self._core.svg(None), self.shape[1])

    def __getstate__(self) -> dict[str, Any]:
        return packed(json=self._core.json())

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._core = _native.restore(unpacked(state)["json"])

    @classmethod
    def _of(cls, native: _native.Puzzle) -> Puzzle:
        puzzle = object.__new__(cls)
        puzzle._core = native
        return puzzle

    def _as_puzzle(self) -> _native.Puzzle:
        return self._core


class Grid:
    """The digits on a puzzle's board: a verified solution, or its givens.

    It is a sequence of rows. `grid[0, 1]` is r1c2, `numpy.asarray(grid)` is its array, and `str(grid)` is its line.
    A blank or a hole is 0. On a board that has 0 as a digit, it is None in lists and -1 in arrays.
    """

    __slots__ = ("_core", "_puzzle")
    _core: _native.Grid
    _puzzle: _native.Puzzle

    def tolist(self) -> list[list[Any]]:
        """Its rows, as lists of digits."""
        return self._core.rows()

    def to_text(self) -> str:
        """The grid in a frame, with lines between its boxes."""
        return self._puzzle.frame(self._core)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        if copy is False:
            raise ValueError("a grid has no array to share")
        return numpy.array([[-1 if digit is None else digit for digit in row] for row in self.tolist()], dtype)

    def __len__(self) -> int:
        return self._puzzle.board()[1][0]

    def __iter__(self) -> Iterator[list[Any]]:
        return iter(self.tolist())

    @overload
    def __getitem__(self, place: int) -> list[Any]: ...
    @overload
    def __getitem__(self, place: tuple[int, int] | slice) -> Any: ...
    def __getitem__(self, place: int | tuple[int, int] | slice) -> Any:
        return self.tolist()[place[0]][place[1]] if isinstance(place, tuple) else self.tolist()[place]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Grid):
            return self._core == other._core
        return self.tolist() == other if isinstance(other, list) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core)

    def __str__(self) -> str:
        return self._puzzle.spell(self._core)

    def __repr__(self) -> str:
        return f"Grid({_shortened(str(self))!r})"

    def _repr_svg_(self) -> str:
        return for_screen(self._puzzle.svg(self._core), self._puzzle.board()[1][1])

    def __getstate__(self) -> dict[str, Any]:
        return packed(puzzle=Puzzle._of(self._puzzle), numbers=self._core.numbers())

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = unpacked(state)
        self._puzzle = state["puzzle"]._core
        self._core = _native.Grid(self._puzzle, state["numbers"])

    @classmethod
    def _of(cls, puzzle: _native.Puzzle, native: _native.Grid) -> Grid:
        grid = object.__new__(cls)
        grid._puzzle, grid._core = puzzle, native
        return grid

    def _as_puzzle(self) -> _native.Puzzle:
        return self._puzzle.with_givens(self._core)


def _shortened(line: str) -> str:
    return line if len(line) <= 81 else line[:78] + "…"
