"""A puzzle's model in the terms of Python's solvers, and their answers as verified grids."""

from __future__ import annotations

import math
import operator
import os
import reprlib
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, overload

from . import _native
from ._arguments import Timeout
from ._converting import native_puzzle
from ._errors import InputError
from ._keeping import packed, unpacked
from ._methods import ModelLike, Options, timed_method
from ._puzzle import Grid, Puzzle, PuzzleLike
from ._record import Part

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Choice: TypeAlias = tuple[int, int, int]


class Model:
    """One puzzle in one formulation, as `encode` gives it. Each kind of model is a subclass."""

    def __init__(self, native: _native.Model, puzzle: Puzzle, arguments: dict[str, Any]) -> None:
        self._core, self._puzzle, self._arguments = native, puzzle, arguments

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle, whose givens are part of the model."""
        return self._puzzle

    @property
    def name(self) -> str:
        """The name of its recipe."""
        return self._core.name

    @property
    def stats(self) -> Part:
        """Its numbers of `variables`, `constraints`, and `entries` of variables in constraints."""
        return Part(zip(("variables", "constraints", "entries"), self._core.size(), strict=True))

    def __repr__(self) -> str:
        stats = self.stats
        return f"{type(self).__name__}({self.name!r}, variables={stats.variables}, constraints={stats.constraints})"

    def __getstate__(self) -> dict[str, Any]:
        return packed(puzzle=self._puzzle, arguments=self._arguments, clauses=vars(self).get("clauses"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = unpacked(state)
        vars(self).update(vars(encode(state["puzzle"], **state["arguments"])))
        if state["clauses"] is not None:
            vars(self)["clauses"] = state["clauses"]

    def _verified(self, values: list[float]) -> Grid:
        return Grid._of(self._puzzle._core, self._core.decode(values))


class Cnf(Model):
    """SAT clauses. It iterates over its `clauses`, so with any changes to those it can itself be a `model`."""

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The clauses as lists of literals, numbered from 1 as in DIMACS and PySAT."""
        return self._core.clauses()

    @cached_property
    def choices(self) -> dict[Choice, int]:
        """The variable for each row, column and digit, all from 1, unless presolve has settled that."""
        return {choice: variable + 1 for choice, variable in self._core.choices()}

    def decode(self, literals: Iterable[SupportsIndex] | None) -> Grid:
        """The grid for these true literals, as PySAT's `get_model` gives them. A variable that they lack is false.

        It raises `InputError` unless that grid solves the puzzle.
        """
        true = {*map(_literal, _answer(literals))}
        if both := [literal for literal in true if literal > 0 and -literal in true]:
            raise InputError(f"the answer has both {min(both)} and {-min(both)}")
        return self._verified([variable in true for variable in range(1, self.stats.variables + 1)])

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.clauses)


class IntegerProgram(Model):
    """An integer program, whose variables count from 0. `scipy.optimize.milp(**program.to_scipy())` solves it.

    `rows` and `columns` are plain lists, for any modelling tool. The arrays need numpy, and `constraints` SciPy.
    """

    @cached_property
    def rows(self) -> list[tuple[list[tuple[int, int]], str, int]]:
        """Each constraint: its terms as pairs of a variable and a factor, "<=", "==" or ">=", and its bound."""
        return self._core.rows()

    @cached_property
    def columns(self) -> list[tuple[int, int, int, bool]]:
        """Each variable: its cost, which is to be minimised, its least and greatest value, and whether it is whole."""
        return self._core.columns()

    @cached_property
    def choices(self) -> dict[Choice, int]:
        """The variable for each row, column and digit, all from 1, unless presolve has settled that."""
        return dict(self._core.choices())

    @property
    def c(self) -> NDArray[Any]:
        """The costs."""
        costs: NDArray[Any] = self._table()[0]
        return costs

    @property
    def bounds(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The least and the greatest values of the variables."""
        _, lowest, highest, _ = self._table()
        return lowest, highest

    @property
    def integrality(self) -> NDArray[Any]:
        """1 for each variable that must be whole, and 0 for any other."""
        flags: NDArray[Any] = self._table()[3].astype(int)
        return flags

    @property
    def constraints(self) -> tuple[Any, NDArray[Any], NDArray[Any]]:
        """A sparse matrix with a row for each constraint, and the least and the greatest sums of those rows."""
        import numpy
        from scipy.sparse import csr_array

        terms = numpy.array([term for terms, _, _ in self.rows for term in terms], numpy.int64).reshape(-1, 2)
        starts = numpy.cumsum([0, *(len(terms) for terms, _, _ in self.rows)], dtype=numpy.int32)
        entries = terms[:, 1].astype(float), terms[:, 0].astype(numpy.int32), starts
        return (
            csr_array(entries, shape=(len(self.rows), self._table().shape[1])),
            numpy.array([-math.inf if sense == "<=" else bound for _, sense, bound in self.rows], float),
            numpy.array([math.inf if sense == ">=" else bound for _, sense, bound in self.rows], float),
        )

    def to_scipy(self) -> dict[str, Any]:
        """The keywords for `scipy.optimize.milp`."""
        return {"c": self.c, "integrality": self.integrality, "bounds": self.bounds, "constraints": self.constraints}

    def decode(self, values: Iterable[SupportsFloat] | None) -> Grid:
        """The grid for a value of each variable, such as the `x` of SciPy's result, or that result itself.

        It raises `InputError` unless the values are whole, and that grid solves the puzzle.
        """
        answer = _answer(getattr(values, "x", values))
        try:
            numbers = [*map(float, answer)]
        except (TypeError, ValueError, OverflowError) as error:
            raise InputError(f"expected a number for each variable: {error}") from None
        return self._verified(numbers if self.columns else [])

    def _table(self) -> NDArray[Any]:
        """SciPy takes no program without variables, which presolve can leave. So that gets one, which is 0."""
        import numpy

        return numpy.array(self.columns or [(0, 0, 0, True)], float).T.copy()


class ExactCover(Model):
    """Options, of which some must together have each primary item exactly once, and each secondary one at most once.

    The item "r1c2" says that this cell has a digit, and "u7d3" that unit 7 has a 3. A given's cell has just one option.
    """

    @cached_property
    def options(self) -> list[tuple[str, ...]]:
        """Each option's items."""
        return [items for _, items in self._numbered]

    @cached_property
    def primary(self) -> list[str]:
        """The items that a cover has exactly once."""
        return [name for name, is_primary in self._core.items() if is_primary]

    @cached_property
    def secondary(self) -> list[str]:
        """The items that a cover has at most once."""
        return [name for name, is_primary in self._core.items() if not is_primary]

    def decode(self, chosen: Iterable[SupportsIndex | Iterable[str]] | None) -> Grid:
        """The grid for a cover, given as its options or as their places in `options`.

        It raises `InputError` unless that grid solves the puzzle.
        """
        places = {frozenset(items): place for place, (_, items) in enumerate(self._numbered)}
        values = [0.0] * self.stats.variables
        for option in _answer(chosen):
            place = places.get(frozenset(option), option) if isinstance(option, (tuple, list, set)) else option
            if not (isinstance(place, SupportsIndex) and 0 <= operator.index(place) < len(self._numbered)):
                raise InputError(f"there is no option {reprlib.repr(option)} among the {len(self._numbered)}")
            variable, _ = self._numbered[place]
            values[variable] = 1
        return self._verified(values)

    @cached_property
    def _numbered(self) -> list[tuple[int, tuple[str, ...]]]:
        return self._core.options()


class Graph(Model):
    """A graph to colour, whose vertices are the cells from 0 in reading order. `networkx.Graph` takes its `edges`."""

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        """The pairs of cells that must differ."""
        return self._core.edges()

    @cached_property
    def colours(self) -> list[list[int]]:
        """The digits that each cell may take. A given's cell has one."""
        return self._core.colours()

    @cached_property
    def digit_edges(self) -> list[tuple[int, int]]:
        """Further edges that say the same as `colours`, for a solver that knows only edges.

        After the cells comes a clique with a vertex for each digit. A cell is joined to those that it may not take.
        """
        return self._core.digit_edges()

    def decode(self, colouring: Mapping[int, Hashable] | Iterable[Hashable] | None) -> Grid:
        """The grid for a colour of each vertex, as a dictionary or a list.

        The colours are the digits, or else any labels. Those are named by the vertices of `digit_edges` if the
        colouring has these, and otherwise by the givens. It raises `InputError` unless the grid solves the puzzle.
        """
        if isinstance(colouring, Mapping):
            if missing := [vertex for vertex in range(len(colouring)) if vertex not in colouring]:
                raise InputError(f"vertex {missing[0]} has no colour")
            colouring = [colouring[vertex] for vertex in range(len(colouring))]
        colours = [*_answer(colouring)]
        if all(isinstance(colour, Integral) and colour in self.puzzle.digits for colour in colours):
            return self._verified([*map(float, colours)])
        # No digit is negative.
        numbers = {label: -1.0 - place for place, label in enumerate(dict.fromkeys(map(repr, colours)))}
        return self._verified([numbers[repr(colour)] for colour in colours])


def _literal(value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"expected literals such as 3 and -4, but found {reprlib.repr(value)}")
    return operator.index(value)


def _answer(values: Any) -> Iterable[Any]:
    if values is None:
        raise InputError("the answer is None: the solver has found no solution")
    if isinstance(values, (str, bytes)) or not isinstance(values, Iterable):
        raise InputError(f"expected a solver's answer as a list, but found {reprlib.repr(values)}")
    return values


_KINDS: dict[str, type[Model]] = {"cnf": Cnf, "ilp": IntegerProgram, "exact_cover": ExactCover, "graph": Graph}


@overload
def encode(
    puzzle: PuzzleLike,
    *,
    model: Literal["sat-minimal", "sat-efficient", "sat-extended", "sat-reduced"] | None = None,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Cnf: ...
@overload
def encode(
    puzzle: PuzzleLike,
    *,
    model: Literal["ilp-full", "ilp-reduced"],
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> IntegerProgram: ...
@overload
def encode(
    puzzle: PuzzleLike, *, model: Literal["dlx"], timeout: Timeout = None, **options: Unpack[Options]
) -> ExactCover: ...
@overload
def encode(
    puzzle: PuzzleLike, *, model: Literal["color"], timeout: Timeout = None, **options: Unpack[Options]
) -> Graph: ...
@overload
def encode(
    puzzle: PuzzleLike,
    *,
    model: ModelLike | None = None,
    backend: str | None = None,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Any: ...
def encode(
    puzzle: PuzzleLike,
    *,
    model: ModelLike | None = None,
    backend: str | None = None,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> Any:
    """Build a puzzle's model, givens included, for a solver of your own.

    A `model` such as "sat-extended", which is the default, gives a `Cnf`. "ilp-full" gives an `IntegerProgram`, "dlx" an
    `ExactCover`, and "color" a `Graph`. The keywords are as in `solve`, but `timeout` raises `TimeoutError`.

    >>> encode("." * 16, model="sat-extended")
    Cnf('sat-extended', variables=64, constraints=448)
    """
    own = Puzzle(puzzle)
    method, time_left = timed_method(own._core, backend, model, timeout, options, needs_model=True)
    native = _native.Model(method, own._core, time_left)
    if native.kind not in _KINDS:
        raise InputError(f'{native.name} has no model but the rules; export(puzzle, "mzn") writes those as MiniZinc')
    return _KINDS[native.kind](native, own, {"model": model, "backend": backend, **options})


def export(
    puzzle: PuzzleLike,
    format: str | None = None,
    *,
    model: str | os.PathLike[str] | None = None,
    timeout: Timeout = None,
    **options: Unpack[Options],
) -> str:
    """The text of the file that `sudoku-lab export` writes, in a `format` such as "cnf", "lp", "mps" or "mzn".

    The format and the recipe in `model` each follow from the other, and the default is DIMACS CNF.

    >>> "p cnf 64 452" in export("1.....2..3.....4")
    True
    """
    native = native_puzzle(puzzle)
    recipe = _native.Model.default_for(format or "cnf") if model is None else model
    method, time_left = timed_method(native, None, recipe, timeout, options, needs_model=True)
    return _native.Model(method, native, time_left).export(format)
