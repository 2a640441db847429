"""The results that speak of deduction, and their pictures."""

from __future__ import annotations

import json
from functools import cached_property
from typing import Any

from . import _native
from ._keeping import for_screen, packed, unpacked
from ._methods import method_for
from ._puzzle import Puzzle
from ._record import Key, Part, Record, Result
from ._results import Graded

# In seconds. An explanation that a timeout had cut short might otherwise take much longer to find again.
_TIME_TO_REDRAW = 60


class Rating(Graded):
    """The result of `rate`. Only a puzzle with one solution has a grade."""

    _shown = ("status", "rating", "difficulty", "technique")


class Path:
    """What the steps of one explanation are drawn from. A pickle holds only how to find them again."""

    def __init__(self, puzzle: Puzzle, scale: str | None, find: list[str]) -> None:
        self.puzzle, self.scale, self.find = puzzle, scale, find
        self.answer: _native.Answer | None = None

    def follow(self, timeout: float | None) -> _native.Answer:
        if self.answer is None:
            self.answer = method_for(None, None, None, {}).explain(self.puzzle._core, self.scale, self.find, timeout)
        return self.answer

    def picture(self, place: int, text: str) -> str | None:
        # The release that reads a pickle may take other steps.
        if self.texts[place : place + 1] != [text]:
            return None
        return for_screen(self.follow(_TIME_TO_REDRAW).step_svg(place), self.puzzle.shape[1])

    @cached_property
    def texts(self) -> list[str]:
        return [step["text"] for step in json.loads(self.follow(_TIME_TO_REDRAW).json()).get("steps", ())]

    def arguments(self) -> tuple[Puzzle, str | None, list[str]]:
        return self.puzzle, self.scale, self.find


class Step(Record):
    """One deduction. It prints as its sentence, and a notebook draws it on the board as it stood."""

    _shown = ("technique", "rating")

    technique = Key[str]("The technique's name.")
    rating = Key[float]("How hard it is to see.")
    text = Key[str]("The step in a sentence.")
    cells = Key[list[str]]("The cells of its pattern.")
    placements = Key[list[Part]]("The cell and the digit of what it places.")
    eliminations = Key[list[Part]]("The cell and the digit of each candidate that it removes.")
    reason = Key[str]("Why it holds, which is the middle of that sentence.")

    def __init__(self, fields: Part, place: int, drawing: Path | str | None) -> None:
        super().__init__(json.dumps(fields))
        self._place, self._drawing = place, drawing

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return self._drawing.picture(self._place, self.text) if isinstance(self._drawing, Path) else self._drawing

    def __getstate__(self) -> dict[str, Any]:
        drawing = self._drawing.arguments() if isinstance(self._drawing, Path) else self._drawing
        return packed(json=self._json, place=self._place, drawing=drawing)

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = unpacked(state)
        self._json, self._place, drawing = state["json"], state["place"], state["drawing"]
        self._drawing = Path(*drawing) if isinstance(drawing, tuple) else drawing


class Explanation(Graded):
    """The result of `explain`. It prints as its steps, or as the conflict of a puzzle without a solution."""

    _shown = ("status", "steps", "rating", "difficulty")

    stuck = Key[bool | None]("Whether no step applies.")
    candidates = Key[list[list[int]] | None]("If it is stuck, the digits that each cell has left.")
    conflict = Key[Part | None]("The givens, marked_cells and rules that cannot all hold, with a text.")

    def __init__(self, path: Path, timeout: float | None) -> None:
        super().__init__(path.follow(timeout))
        self._path = path

    @cached_property
    def steps(self) -> list[Step]:
        """The deductions in order."""
        return [Step(fields, place, self._path) for place, fields in enumerate(self._fields.get("steps", ()))]

    def __str__(self) -> str:
        return self.conflict.text if self.conflict else "\n".join(map(str, self.steps)) or repr(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "path": self._path.arguments()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._path = Path(*vars(self).pop("path"))


class Hint(Result):
    """The result of `hint`. It prints as its text, and a notebook draws it. It holds only what its strength tells."""

    _shown = ("status", "text")
    _kept = (*Result._kept, "_picture")

    strength = Key[str | None]("How much it gives away.")
    text = Key[str | None]("All that it says.")
    mistakes = Key[list[Part] | None]("The kind, the cells and the text of each of the player's mistakes.")
    finished = Key[bool | None]("Whether the position is the full solution.")
    stuck = Key[bool | None]("Whether no technique applies.")
    where = Key[Part | None]("The name and the cells of the area to look at.")
    technique = Key[str | None]("The technique of the next step.")
    conflict = Key[Part | None]("For a puzzle without a solution, the clues that cannot all hold.")

    @cached_property
    def steps(self) -> list[Step]:
        """The next step, if the strength tells it."""
        return [Step(fields, 0, self._picture) for fields in self._fields.get("steps", ())]

    @cached_property
    def _picture(self) -> str | None:
        svg = self._answer.hint_svg()
        return svg and for_screen(svg, Puzzle(self).shape[1])

    def __str__(self) -> str:
        return self.text or repr(self)

    def _repr_svg_(self) -> str | None:
        return self._picture
