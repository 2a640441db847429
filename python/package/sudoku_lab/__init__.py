"""Model sudoku as SAT, integer programming, exact cover and graph colouring; solve, audit and measure.

Every grid that comes out has been verified. Results have the names of the command line's JSON.

>>> import sudoku_lab as lab
>>> outcome = lab.solve("1.....2..3.....4")
>>> outcome.status, str(outcome.solution)
('unique', '1243342143122134')
"""

from . import _native
from ._batch import Outcomes, solve_many
from ._designing import analyze, explain, generate, hint, rate
from ._errors import InputError, PuzzleWarning, SolverError
from ._examining import audit, prove, strength
from ._methods import ModelLike, Options
from ._models import Cnf, ExactCover, Graph, IntegerProgram, Model, encode, export
from ._puzzle import Grid, Puzzle, PuzzleLike
from ._reading import Reader, read
from ._record import Part, Result
from ._results import Analysis, Audit, Count, Crosscheck, Design, Outcome, Proof, Strength
from ._solving import count, crosscheck, solutions, solve
from ._teaching import Explanation, Hint, Rating, Step

__version__: str = _native.VERSION

__all__ = [
    "Analysis",
    "Audit",
    "Cnf",
    "Count",
    "Crosscheck",
    "Design",
    "ExactCover",
    "Explanation",
    "Graph",
    "Grid",
    "Hint",
    "InputError",
    "IntegerProgram",
    "Model",
    "ModelLike",
    "Options",
    "Outcome",
    "Outcomes",
    "Part",
    "Proof",
    "Puzzle",
    "PuzzleLike",
    "PuzzleWarning",
    "Rating",
    "Reader",
    "Result",
    "SolverError",
    "Step",
    "Strength",
    "analyze",
    "audit",
    "count",
    "crosscheck",
    "encode",
    "explain",
    "export",
    "generate",
    "hint",
    "prove",
    "rate",
    "read",
    "solutions",
    "solve",
    "solve_many",
    "strength",
]

# A pickle names the module of each class, and the private modules are free to move.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
