"""Results say what the command line's JSON says, and can be shown and kept."""

import copy
import json
import pickle
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pandas
import pytest
from samples import BLANK, CLASHING, HARD, KILLER, PUZZLES, SMALL, command_line

import sudoku_lab as lab

FEW, VAR = "1.....2..3......", PUZZLES / "var.toml"

# The words for the command line, and the same question in Python.
QUESTIONS = {
    f"solve --backend sat {HARD}": lambda: lab.solve(HARD, backend="sat"),
    f"solve --first {BLANK}": lambda: lab.solve(BLANK, first=True),
    f"solve {CLASHING}": lambda: lab.solve(CLASHING),
    f"solve {VAR}": lambda: lab.solve(VAR),
    f"solve --backend anneal --seed 4 {SMALL}": lambda: lab.solve(SMALL, backend="anneal", seed=4),
    f"solve --set engine=batsat {HARD}": lambda: lab.solve(HARD, settings={"engine": "batsat"}),
    f"count --limit 9 {BLANK}": lambda: lab.count(BLANK, limit=9),
    f"count --restricted --set clauses=r1c1d1 {BLANK}": lambda: lab.count(
        BLANK, restricted=True, settings={"clauses": ["r1c1d1"]}
    ),
    f"crosscheck {SMALL}": lambda: lab.crosscheck(SMALL),
    "audit --size 4 --redundant": lambda: lab.audit(size=4, redundant=True),
    "audit --model dlx --set boxes=neither": lambda: lab.audit("dlx", settings={"boxes": "neither"}),
    "audit --size 4 --set clauses=r1c1d1": lambda: lab.audit(size=4, settings={"clauses": "r1c1d1"}),
    f"strength --level unit {HARD}": lambda: lab.strength(HARD, level="unit"),
    f"strength --model lp-full {FEW}": lambda: lab.strength(FEW, model="lp-full")[0],
    f"prove --out-dir proof {SMALL}": lambda: lab.prove(SMALL),
    f"explain {SMALL}": lambda: lab.explain(SMALL),
    f"explain {FEW}": lambda: lab.explain(FEW),
    f"explain {CLASHING}": lambda: lab.explain(CLASHING),
    f"explain --find hidden-single {SMALL}": lambda: lab.explain(SMALL, find="hidden-single"),
    f"hint --strength step --position 14{SMALL[2:]} {SMALL}": lambda: lab.hint(
        SMALL, "14" + SMALL[2:], strength="step"
    ),
    f"rate --scale sukaku {HARD}": lambda: lab.rate(HARD, scale="sukaku"),
    f"analyze {HARD}": lambda: lab.analyze(HARD),
    f"analyze {FEW}": lambda: lab.analyze(FEW),
    f"analyze {PUZZLES / 'arrow.toml'}": lambda: lab.analyze(PUZZLES / "arrow.toml"),
    "generate --seed 3 --symmetry rotational --clues 28-30 --difficulty easy": lambda: lab.generate(
        seed=3, symmetry="rotational", clues=range(28, 31), difficulty="easy"
    ),
    "generate --seed 3 --size 5 --variant jigsaw": lambda: lab.generate(seed=3, size=5, variant="jigsaw"),
}
OF_THE_PUZZLE = {"title", "author", "box", "alphabet", "rules", "pencil_marks"}


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(inner) for key, inner in value.items() if key not in ("seconds", "index")}
    return [*map(timeless, value)] if isinstance(value, list) else value


@pytest.mark.parametrize("words", QUESTIONS, ids=lambda words: words[:30])
def test_a_result_is_the_json_of_the_command_line(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = QUESTIONS[words]()
    fields = result.to_dict()
    assert timeless(fields) == timeless(json.loads(command_line(*words.split(), "--format", "json")))
    for key in fields.keys() - OF_THE_PUZZLE - {"puzzle", "solution", "steps"}:
        assert getattr(result, key) == fields[key]
    assert repr(result).startswith(type(result).__name__ + "(") and len(repr(result)) < 400
    assert set(pandas.DataFrame([fields])) == fields.keys()
    for twin in pickle.loads(pickle.dumps(result)), copy.deepcopy(result):
        assert twin == result and repr(twin) == repr(result)
        assert all(getattr(twin, name) == getattr(result, name) for name in dir(result) if is_data(result, name))


def is_data(result, name):
    return not name.startswith("_") and not callable(getattr(result, name))


def test_what_does_not_apply_is_none_and_a_wrong_name_is_an_error():
    outcome = lab.solve(CLASHING)
    assert (outcome.status, outcome.solution, outcome.error) == ("unsolvable", None, None)
    assert "r1c1=1 and r1c2=1" in repr(outcome)
    assert not hasattr(outcome, "soluton") and not hasattr(lab.solve(SMALL).stats, "gueses")


def test_advice_names_arguments_and_no_flags():
    assert lab.solve(KILLER, backend="color").error == 'a graph cannot express the cage rule; pass backend="sat"'


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lab.solve(SMALL, backend="fast"), 'no backend "fast"; expected one of auto, dlx, sat,'),
        (lambda: lab.solve(SMALL, model="missing.cnf"), 'no file or model "missing.cnf"'),
        (lambda: lab.solve(SMALL, backend="dlx", model="sat-minimal"), "runs on the sat backend"),
        (lambda: lab.solve(SMALL, settings={"at_most_one": 3}), "at_most_one"),
        (lambda: lab.solve(SMALL, solver="no-such-solver"), "cannot find the program"),
        (lambda: lab.solve(SMALL, timeout=float("nan")), "timeout must be"),
        (lambda: lab.solve(SMALL, threads=0), "threads must be"),
        (lambda: lab.count(SMALL, limit=-1), "limit must be"),
        (lambda: lab.count(SMALL, backend="anneal"), "does not find every solution"),
        (lambda: lab.crosscheck(SMALL, backends="dlx"), "two or more"),
        (lambda: lab.strength(SMALL, level="shaving"), "expected one of unit,"),
        (lambda: lab.audit(size=7), "no rectangular boxes"),
        (lambda: lab.hint(SMALL, lab.Puzzle(SMALL, rules="diagonal")), "rule"),
        (lambda: lab.generate(clues=16), "at least 17 clues"),
        (lambda: lab.generate(size=4, rules="anti-king"), "allow no grid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_option_is_refused_with_its_cause(call, cause):
    with pytest.raises(lab.InputError, match=cause):
        call()


def test_solutions_come_lazily_and_all():
    endless = lab.solutions("." * 81)
    assert len({next(endless) for _ in range(3000)}) == 3000
    assert set(lab.solutions(BLANK)) == set(lab.solutions(BLANK, backend="sat"))
    assert [len([*lab.solutions(text, limit=300)]) for text in (BLANK, SMALL, CLASHING)] == [288, 1, 0]


def test_an_order_gives_the_puzzles_of_the_command_line():
    designs = lab.generate(5, seed=9, threads=2)
    assert [str(design.puzzle) for design in designs] == command_line("generate", "--count", 5, "--seed", 9).split()
    assert [lab.solve(design).solution for design in designs] == [design.solution for design in designs]


def test_a_proof_satisfies_a_checker(tmp_path):
    def is_accepted(formula, proof):
        (tmp_path / "formula.cnf").write_text(formula)
        (tmp_path / "proof.drat").write_text(proof)
        words = ["rate", "formula.cnf", "proof.drat"]
        return "s VERIFIED" in subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False).stdout

    proof = lab.prove(HARD)
    assert is_accepted(proof.formula, proof.proof) and not is_accepted(lab.export(HARD), proof.proof)
    several = lab.prove(BLANK)
    assert (several.status, several.proof, len(set(several.solutions))) == ("multiple", None, 2)


def test_pictures_are_those_of_the_command_line_and_survive_a_pickle(tmp_path):
    def drawing(svg):
        return [ElementTree.tostring(element) for element in ElementTree.fromstring(svg)]

    def drawn_by(*words):
        command_line(*words, tmp_path / "picture.svg", HARD)
        return drawing((tmp_path / "picture.svg").read_bytes())

    explanation = lab.explain(HARD)
    for thing, words in [
        (lab.Puzzle(HARD), ["convert", "-o"]),
        (lab.solve(HARD).solution, ["convert", "--solution", "-o"]),
        (explanation.steps[20], ["explain", "--step", 21, "--draw"]),
        (pickle.loads(pickle.dumps(explanation)).steps[20], ["explain", "--step", 21, "--draw"]),
        (lab.hint(HARD, strength="step"), ["hint", "--strength", "step", "--draw"]),
    ]:
        assert drawing(thing._repr_svg_()) == drawn_by(*words), words
        assert pickle.loads(pickle.dumps(thing))._repr_svg_() == thing._repr_svg_()


def test_a_title_stays_text_in_a_picture():
    svg = lab.Puzzle({"puzzle": SMALL, "title": "<script>1</script>"})._repr_svg_()
    assert "<script>" not in svg and "<script>1</script>" in ElementTree.fromstring(svg).itertext()


@pytest.mark.filterwarnings("ignore:.*but no rule was read")
def test_every_sample_puzzle_pickles():
    puzzles = [puzzle for path in sorted(PUZZLES.iterdir()) for puzzle in lab.read(path)]
    assert len(set(puzzles)) > 60 and pickle.loads(pickle.dumps(puzzles)) == puzzles


def test_pickles_of_version_1_open():
    puzzle, outcome, explanation, audit, model, batch = pickle.loads((Path(__file__).parent / "v1.pickle").read_bytes())
    assert puzzle == lab.Puzzle(SMALL, rules="cage 3 r1c1 r1c2")
    assert (outcome.status, outcome.solution) == ("unique", lab.solve(SMALL).solution)
    assert explanation.steps[0].placements[0].cell == "r1c2" and audit.verdict == "equivalent"
    assert model.clauses[-1] == [2] and batch.statuses == ["unique", "unsolvable"]
    with pytest.raises(pickle.UnpicklingError, match="a newer sudoku-lab"):
        puzzle.__setstate__({**puzzle.__getstate__(), "version": 2})
