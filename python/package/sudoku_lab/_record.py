"""How a result gets its attributes from the library's JSON."""

from __future__ import annotations

import json
import reprlib
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, overload

from . import _native
from ._errors import InputError
from ._keeping import packed, unpacked
from ._puzzle import Grid, Puzzle

Value = TypeVar("Value")


class Part(dict[str, Any]):
    """An object within a result. It is a dictionary whose keys are also attributes."""

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(f"there is no {key!r} among {', '.join(self)}") from None


class Key(Generic[Value]):
    """The attribute for one key of the JSON. It is None where that is left out."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, record: None, owner: type) -> Key[Value]: ...
    @overload
    def __get__(self, record: Record, owner: type) -> Value: ...
    def __get__(self, record: Record | None, owner: type) -> Any:
        return self if record is None else record._fields.get(self._name)


class Record:
    """An object of the command line's JSON."""

    # The attributes in its `repr`, and those beside its JSON in a pickle.
    _shown: ClassVar[tuple[str, ...]] = ()
    _kept: ClassVar[tuple[str, ...]] = ()
    _json: str

    def __init__(self, text: str) -> None:
        self._json = text

    @cached_property
    def _fields(self) -> Part:
        fields: Part = json.loads(self._json, object_hook=Part)
        return fields

    def to_dict(self) -> dict[str, Any]:
        """The command line's JSON object, in plain values. A list of these makes a `pandas.DataFrame`."""
        return dict(json.loads(self._json))

    def __eq__(self, other: object) -> bool:
        return self._fields == other._fields if isinstance(other, type(self)) else NotImplemented

    def __repr__(self) -> str:
        values = ((name, getattr(self, name, None)) for name in (*self._shown, "reason", "error"))
        shown = (f"{name}={_brief(value)}" for name, value in values if isinstance(value, _SHOWN_TYPES))
        return f"{type(self).__name__}({', '.join(shown)})"

    def __getstate__(self) -> dict[str, Any]:
        return packed(json=self._json, **{name: getattr(self, name) for name in self._kept})

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = unpacked(state)
        self._json = state.pop("json")
        vars(self).update(state)


class Result(Record):
    """What was found out about one puzzle. An attribute that does not apply is None.

    It can stand wherever a puzzle goes.
    """

    _kept: ClassVar[tuple[str, ...]] = ("status", "puzzle", "solution")

    # The JSON and the puzzle are made only on demand, since they take longer than solving a 9×9.
    def __init__(self, answer: _native.Answer) -> None:
        self._answer, self.status = answer, answer.status

    @cached_property
    def _json(self) -> str:  # type: ignore[override]
        return self._answer.json()

    @cached_property
    def status(self) -> str:
        """One of "unique", "multiple", "solved", "unsolvable", "unknown", "unsupported", "invalid" and "error".

        "solved" leaves uniqueness open, and "unknown" means that time ran out or a method gave up.
        """
        return self._answer.status

    @cached_property
    def puzzle(self) -> Puzzle | None:
        """The puzzle, unless it could not be read."""
        return self._answer.puzzle and Puzzle._of(self._answer.puzzle)

    @cached_property
    def solution(self) -> Grid | None:
        """A verified solution."""
        puzzle, grid = self._answer.puzzle, self._answer.solution
        return puzzle and grid and Grid._of(puzzle, grid)

    helpers = Key[Part | None]("Digits for the puzzle's extra cells that fit the solution, by their names.")
    reason = Key[str | None]("Why the answer is not the full one, or what the status alone does not say.")
    error = Key[str | None]('Why the status is "invalid", "unsupported" or "error".')

    def _as_puzzle(self) -> _native.Puzzle:
        if self.puzzle is None:
            raise InputError(f"this result has no puzzle: {self.error}")
        return self.puzzle._core


_SHOWN_TYPES = (str, int, float, list, Grid, Puzzle)


def _brief(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3g}"
    if isinstance(value, list):
        return reprlib.repr(value) if all(isinstance(item, str) for item in value) else f"<{len(value)}>"
    return repr(value)
