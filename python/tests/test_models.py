"""Our models in other people's solvers, and other people's models in ours."""

import pickle

import networkx
import numpy
import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical153
from samples import BLANK, CLASHING, HARD, KILLER, PUZZLES, SMALL, command_line, extended
from scipy.optimize import milp

import sudoku_lab as lab

CAGED = lab.Puzzle("1.....2..3......", rules=["cage 7 r3c1 r3c2", "greater r1c3 r1c4"])


def satisfying(clauses):
    with Cadical153(bootstrap_with=clauses) as solver:
        return solver.get_model() if solver.solve() else None


def test_a_round_trip_through_pysat_and_an_audit():
    puzzle = lab.Puzzle(
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    )  # Arto Inkala
    outcome = lab.solve(puzzle, backend="sat")
    assert outcome.status == "unique" and numpy.asarray(outcome.solution).shape == (9, 9)
    assert lab.count(numpy.zeros((4, 4), int)).count == 288

    model = lab.encode(puzzle, model="sat-minimal")
    solver = Cadical153(bootstrap_with=model.clauses)
    assert solver.solve() and model.decode(solver.get_model()) == outcome.solution

    clauses = lab.encode("." * 16, model="sat-extended").clauses
    assert lab.audit(clauses, size=4).verdict == "equivalent"
    assert lab.audit([*clauses, [1]], size=4).verdict == "too strong"


@pytest.mark.parametrize("name", ["sat-reduced", "sat-sequential", "sat-order", "sat-log", "sat-extended:shuffle=true"])
@pytest.mark.parametrize("puzzle", [HARD, CAGED, PUZZLES / "var.toml"], ids=["plain", "caged", "extra cells"])
def test_pysat_solves_each_cnf_and_each_is_a_model_again(name, puzzle):
    model, solution = lab.encode(puzzle, model=name), lab.solve(puzzle).solution
    assert len(model.clauses) == model.stats.constraints
    assert model.decode(satisfying(model.clauses)) == solution == lab.solve(puzzle, model=model).solution


@pytest.mark.parametrize("name", ["ilp-full", "ilp-reduced", "ilp-packing", "ilp-covering"])
@pytest.mark.parametrize("puzzle", [HARD, SMALL, CAGED], ids=["plain", "presolved", "caged"])
def test_scipy_solves_each_integer_program(name, puzzle):
    program = lab.encode(puzzle, model=name)
    result = milp(**program.to_scipy())
    assert program.decode(result.x) == program.decode(result) == lab.solve(puzzle).solution


def test_scipy_gets_bounds_and_relaxations():
    integers = lab.encode(SMALL, model="ilp-full", settings={"variables": "integer"})
    assert integers.bounds[1].max() == 4 and integers.decode(milp(**integers.to_scipy())) == lab.solve(SMALL).solution
    assert not lab.encode(HARD, model="lp-full").integrality.any()
    for name in ["ilp-full", "ilp-reduced"]:
        impossible = lab.encode(CLASHING, model=name)
        with pytest.raises(lab.InputError, match="found no solution"):
            impossible.decode(milp(**impossible.to_scipy()))


def covers(options, primary):
    if not primary:
        yield []
        return
    item = min(primary, key=lambda item: sum(item in items for items in options))
    for chosen in (items for items in options if item in items):
        rest = [items for items in options if set(chosen).isdisjoint(items)]
        yield from ([chosen, *cover] for cover in covers(rest, primary - set(chosen)))


@pytest.mark.parametrize(
    "puzzle", ["1.....2.........", CAGED, lab.Puzzle("1" + "." * 15, rules="anti-knight")], ids=str
)
def test_the_covers_of_the_options_are_the_solutions(puzzle):
    cover = lab.encode(puzzle, model="dlx")
    found = list(covers(cover.options, set(cover.primary)))
    assert {cover.decode(options) for options in found} == set(lab.solutions(puzzle)) != set()
    assert cover.decode(map(cover.options.index, found[0])) == cover.decode(found[0])
    assert {item for items in cover.options for item in items} <= {*cover.primary, *cover.secondary}


def test_networkx_colours_the_graph():
    easy = lab.Puzzle(PUZZLES / "easy.txt")
    graph, solution = lab.encode(easy, model="color"), lab.solve(easy).solution
    cells = networkx.Graph(graph.edges)
    assert (len(cells), cells.size(), {degree for _, degree in cells.degree}) == (81, 810, {20})
    digits = numpy.asarray(solution).ravel()
    assert all(digit in colours for digit, colours in zip(digits, graph.colours, strict=True))
    assert graph.decode(digits) == graph.decode(digits - 1) == graph.decode(digits.astype(float)) == solution
    assert graph.decode(dict(enumerate("abcdefghi"[-digit] for digit in digits))) == solution

    # In this order, a greedy colouring cannot go wrong.
    def by_digit(*_):
        return sorted(range(90), key=lambda vertex: -[*digits, *range(1, 10)][vertex])

    assert graph.decode(networkx.greedy_color(networkx.Graph(graph.edges + graph.digit_edges), by_digit)) == solution
    with pytest.raises(lab.InputError, match="cannot express the cage rule"):
        lab.encode(KILLER, model="color")


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("sat-minimal", satisfying(lab.encode("2" + "." * 15).clauses), "the given in r1c1 was changed"),
        ("sat-minimal", [], "r1c1 is blank"),
        ("sat-minimal", [1, -1], "both 1 and -1"),
        ("sat-minimal", [True, False], "expected literals"),
        ("sat-minimal", None, "found no solution"),
        ("ilp-full", [0.25] * 64, "64 fractional values"),
        ("ilp-full", [1] * 64, "two digits in r1c1"),
        ("ilp-full", [1], "for 64 variables"),
        ("dlx", [0], "r1c2 is blank"),
        ("dlx", [-1], "no option -1"),
        ("color", [1, 2, 3, 4] * 4, "failed verification"),
        ("color", [2, 1, 4, 3, 3, 4, 1, 2, 4, 3, 2, 1, 1, 2, 3, 4], "the given in r1c1 was changed"),
        ("color", {0: 1, 2: 1}, "vertex 1 has no colour"),
    ],
)
def test_decode_verifies(name, answer, cause):
    with pytest.raises(lab.InputError, match=cause):
        lab.encode(SMALL, model=name).decode(answer)


CLAUSES = extended(lab.Puzzle.blank(4))


@pytest.mark.parametrize("model", [CLAUSES, extended, CNF(from_clauses=CLAUSES)], ids=["list", "function", "PySAT"])
def test_clauses_are_a_model_like_any_other(model):
    assert lab.solve(SMALL, model=model).solution == lab.solve(SMALL).solution
    assert lab.count(BLANK, model=model).count == len([*lab.solutions(BLANK, model=model)]) == 288
    assert lab.crosscheck(SMALL, models=[model]).answers[1].backend == "dlx"
    assert lab.audit(model, size=4).verdict == "equivalent"
    assert lab.solve_many([SMALL, CLASHING, BLANK], model=model).statuses == ["unique", "unsolvable", "multiple"]
    for mine, ours in zip(
        *(lab.strength("1.....2.........", model=own) for own in (model, "sat-extended")), strict=True
    ):
        assert (mine.level, mine.candidates) == (ours.level, ours.candidates)


def test_a_wrong_model_never_gives_a_wrong_answer():
    weak, strong = CLAUSES[:16], [*CLAUSES, [2]]
    assert lab.audit(weak).missing.meaning.startswith("-r") and lab.audit([], size=4).verdict == "too weak"
    assert lab.audit(strong).culprits == [{"kind": "clause", "line": 449, "text": "2", "meaning": "r1c1d2"}]
    for model, fault in [(weak, "too weak"), (strong, "too strong")]:
        outcome = lab.solve(SMALL, model=model)
        assert (outcome.status, outcome.solution) == ("error", None) and fault in outcome.error
        with pytest.raises(lab.SolverError, match=fault):
            list(lab.solutions(BLANK, model=model))
    assert lab.count(BLANK, model=strong, restricted=True).count == 72
    assert "a 4x4 board, not of this 9x9" in lab.solve(HARD, model=CLAUSES).error
    # Its rules are not added to a model.
    assert lab.audit(CLAUSES, rules="diagonal").verdict == "too weak"
    assert lab.audit(extended, size=4, rules="diagonal").verdict == "equivalent"


def test_another_numbering_is_named_and_then_read():
    def as_rcd(literal):
        cell, digit = divmod(abs(literal) - 1, 4)
        return (100 * (cell // 4) + 10 * (cell % 4) + digit + 111) * (1 if literal > 0 else -1)

    clauses = [[*map(as_rcd, clause)] for clause in CLAUSES]
    with pytest.raises(lab.InputError, match='pass numbering="rcd"'):
        lab.audit(clauses, size=4)
    assert lab.audit(clauses, numbering="rcd").verdict == "equivalent"


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ([[1], [2, 0]], "clause 2: 0 is no literal"),
        ([1, 2], "clause 1: expected a list of literals"),
        ([[1.0]], "expected a whole number"),
        ([[2**70]], "expected a whole number"),
        ([[10**9]], "past the limit"),
        (lambda puzzle: None, "expected a list of clauses, but found None"),
    ],
)
def test_bad_clauses_are_refused(model, cause):
    with pytest.raises(lab.InputError, match=cause):
        lab.solve(SMALL, model=model)


def test_an_exception_in_a_function_reaches_its_caller():
    with pytest.raises(ZeroDivisionError):
        lab.audit(lambda puzzle: [[1 // 0]])


def test_a_changed_cnf_keeps_its_changes():
    model = lab.encode("1" + "." * 15, model="sat-reduced")
    model.clauses.append([model.choices[1, 2, 3]])
    for own in model, pickle.loads(pickle.dumps(model)):
        assert lab.count(own.puzzle, model=own, restricted=True).count == 24
        assert own.decode(satisfying(own.clauses))[0, 1] == 3


def test_files_and_outside_solvers_are_taken(tmp_path):
    for format in ["cnf", "lp", "dlx"]:
        path = tmp_path / f"mine.{format}"
        path.write_text(lab.export(BLANK, format))
        assert path.read_text() == command_line("export", "--to", format, BLANK)
        assert lab.count("1" + "." * 15, model=path).count == 72
        assert lab.audit(path).board == "4x4"
    (tmp_path / "mine.toml").write_text('version = 1\nbackend = "sat"\nboxes = "neither"\n')
    assert lab.audit(tmp_path / "mine.toml", size=4).verdict == "too weak"
    assert lab.solve(HARD, solver="cadical -q").solution == lab.solve(HARD).solution


def test_a_model_too_large_to_list_is_refused():
    with pytest.raises(lab.InputError, match="memory_limit"):
        list(lab.encode(HARD, memory_limit=100_000))
