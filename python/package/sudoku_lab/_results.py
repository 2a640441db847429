"""The results of searches, and of examining puzzles and models."""

from __future__ import annotations

from functools import cached_property

from . import _native
from ._puzzle import Grid, Puzzle
from ._record import Key, Part, Record, Result


class Outcome(Result):
    """The result of `solve`."""

    _shown = ("status", "solution", "model", "seconds")

    backend = Key[str | None]("The backend that ran, which under auto is the one that answered.")
    model = Key[str | None]("The name of the model that it solved.")
    stats = Key[Part | None]("The model's variables and constraints, and the backend's effort.")
    seconds = Key[float | None]("The time to encode, search and verify.")


class Count(Outcome):
    """The result of `count`."""

    _shown = ("count", "complete", "status", "seconds")

    count = Key[int | None]("The solutions that were found.")
    complete = Key[bool | None]("Whether there are no others.")
    restricted = Key[bool | None]("True if it speaks of the model, and not of the puzzle.")


class Crosscheck(Result):
    """The result of `crosscheck`. It has a verdict if two methods reached that, and none went against it."""

    _shown = ("status", "agree", "count", "answers")

    agree = Key[bool]("False only if answers contradict each other.")
    answers = Key[list[Part]]("Each method's backend, model, status, decided, count, complete, stats and seconds.")
    count = Key[int | None]("The solutions that were found, up to the limit.")
    complete = Key[bool | None]("Whether there are no others.")
    seconds = Key[float]("The time that all the methods took.")


class Audit(Record):
    """The result of `audit`: whether a model has exactly the grids that the rules allow."""

    _shown = ("verdict", "model", "board")

    verdict = Key[str]('"equivalent", "too weak", "too strong" or "undecided".')
    reason = Key[str]("Why, in words that speak of the assignment.")
    model = Key[str]("The model's name.")
    board = Key[str]("The board in words, with its rules and givens.")
    side = Key[int]("The board's number of rows.")
    assignment = Key[list[list[int]] | None]("The digits of each cell in what the model allows or loses.")
    culprits = Key[list[Part] | None](
        "For a model that is too strong, the constraints at fault. Each has kind, text, meaning, and the line of its "
        "file, which for a list of clauses is its place from 1."
    )
    missing = Key[Part | None]("For a model that is too weak, a constraint that it lacks.")
    groups = Key[list[Part] | None]("If asked for: each kind of constraint and each unit, and whether it is needed.")
    redundant = Key[list[str] | None]("The names of the groups that the rest imply.")


class Strength(Result):
    """A result of `strength`: how far one level of reasoning gets with one model, without search."""

    _shown = ("model", "level", "solved", "status")

    model = Key[str]("The model's name.")
    level = Key[str]("The reasoning that was repeated until nothing changed.")
    solved = Key[bool]("Whether one grid is left.")
    stuck = Key[bool]("Whether cells are left open.")
    candidates = Key[list[list[int]] | None]("The digits that each cell has left, in reading order.")
    point = Key[list[list[float]] | None]("For the relaxation, the weight of each digit in each cell.")
    stats = Key[Part | None]("The model's variables and constraints.")
    seconds = Key[float]("The time to encode, reason and verify.")


class Proof(Result):
    """The result of `prove`.

    If the status is "unique" or "unsolvable", `formula` is DIMACS CNF that has a solution only if that is wrong, and
    `proof` shows any DRAT checker that it has none. `solutions` has the one solution, or two if there are several.
    """

    _shown = ("status", "solution")
    _kept = (*Result._kept, "formula", "proof", "solutions")

    def __init__(self, answers: list[_native.Answer], files: tuple[str, str] | None) -> None:
        super().__init__(answers[0])
        self.formula: str | None = files[0] if files else None
        self.proof: str | None = files[1] if files else None
        self.solutions: list[Grid] = [grid for answer in answers if (grid := Result(answer).solution)]


class Analysis(Result):
    """The result of `analyze`."""

    _shown = ("status", "count", "clues", "minimal", "symmetry")

    count = Key[int | None]("The solutions that were found, up to the limit.")
    complete = Key[bool | None]("Whether there are no others.")
    clues = Key[int | None]("The number of givens.")
    symmetry = Key[list[str] | None]("The symmetries of the givens and the other clues.")
    canonical = Key[str | None]("For a plain 9×9, the line that all its disguises share.")
    minimal = Key[bool | None]("Whether it has one solution, and no clue that could go.")
    redundant = Key[list[str] | None]("The cells whose givens could go.")
    redundant_rules = Key[list[str] | None]("The cages, lines and other clues that could go.")
    redundant_sums = Key[list[str] | None]("The cages whose sums could go.")
    undecided_rules = Key[list[str] | None]("The clues that there was no time to try.")
    candidates = Key[list[list[int]] | None]("The digits that each cell has in some solution.")
    clues_to_add = Key[list[Part] | None]("The cell and the digit of givens that would make it unique.")
    models = Key[Part | None]("The size of each textbook model.")


class Graded(Result):
    """A result that may have a grade."""

    rating = Key[float | None]("The rating of the hardest step, on Sudoku Explainer's scale.")
    difficulty = Key[str | None]("The grade in a word, such as easy or expert.")
    technique = Key[str | None]("The technique of the hardest step.")
    rating_complete = Key[bool | None]("False if the rating is only a lower bound.")


class Design(Graded):
    """A new puzzle from `generate`. It has a grade if the order named a difficulty or a technique."""

    _shown = ("puzzle", "clues", "difficulty", "seed")

    clues = Key[int]("The number of givens.")
    minimal = Key[bool]("Whether it was shown that no given can go.")
    seed = Key[int]("The seed that makes its order again.")

    @cached_property
    def puzzle(self) -> Puzzle:
        """The puzzle, which has exactly one solution."""
        assert self._answer.puzzle is not None
        return Puzzle._of(self._answer.puzzle)

    def _repr_svg_(self) -> str:
        return self.puzzle._repr_svg_()
