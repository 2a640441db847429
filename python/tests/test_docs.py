"""The examples in the docstrings and in the manual run, and print what they show."""

import doctest
import inspect
import re
import subprocess
import sys

import pytest
from samples import PROGRAM, PUZZLES, ROOT

import sudoku_lab as lab

PUBLIC = [name for name in lab.__all__ if inspect.isclass(getattr(lab, name)) or inspect.isfunction(getattr(lab, name))]


def run_examples(text, names):
    """Returns the names as the examples have left them."""
    examples = doctest.DocTestParser().get_doctest(text, names, "examples", None, 0)
    assert doctest.DocTestRunner().run(examples, clear_globs=False).failed == 0
    return examples.globs


@pytest.mark.parametrize("name", PUBLIC)
def test_each_public_name_has_a_true_docstring(name):
    thing = getattr(lab, name)
    own = {key: member for key, member in vars(thing).items() if not key.startswith("_")}
    assert thing.__doc__ and all(member.__doc__ for member in own.values())
    run_examples(thing.__doc__, vars(lab))
    assert f"`{name}" in (ROOT / "docs" / "python.md").read_text()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_runs(page, tmp_path, monkeypatch):
    """A `python` block is run as it stands, and a `pycon` block must also print what it shows."""
    (tmp_path / "models").symlink_to(ROOT / "models")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    blocks, names = re.findall(r"```(python|pycon)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL), {}
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, names)  # noqa: S102
        else:
            names = run_examples(code, names)
    assert page == "README.md" or (tmp_path / "strength.png").stat().st_size > 1000


def test_the_benchmark_runs():
    words = [sys.executable, ROOT / "python" / "benches" / "speed.py", PROGRAM, PUZZLES / "batch.txt", "20"]
    printed = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert "| a list of strings |" in printed and "| nested lists |" in printed
