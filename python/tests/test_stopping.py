"""Timeouts, Ctrl-C, threads and processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from samples import HARD, SMALL

import sudoku_lab as lab

EMPTY, LARGE = lab.Puzzle.blank(9), lab.Puzzle.blank(25)
# It has no solution, which plain backtracking would take ages to find out.
HOPELESS = EMPTY.with_rules("sum 44 " + " ".join(f"r9c{column}" for column in range(1, 10)))
NAIVE = {"model": "backtrack-naive"}


def wait_for_ever(puzzle):
    threading.Event().wait()


# Each would run for minutes at least.
ENDLESS = {
    "solve": lambda **limits: lab.solve(HOPELESS, **NAIVE, **limits),
    "sat": lambda **limits: lab.count(EMPTY, limit=None, backend="sat", **limits),
    "ilp": lambda **limits: lab.count(EMPTY, limit=None, backend="ilp", **limits),
    "count": lambda **limits: lab.count(EMPTY, limit=None, **limits),
    "solve_many": lambda **limits: lab.solve_many([HOPELESS] * 4, **NAIVE, **limits)[-1],
    "crosscheck": lambda **limits: lab.crosscheck(HOPELESS, models=["backtrack-naive"] * 2, **limits),
    "analyze": lambda **limits: lab.analyze(EMPTY, limit=None, **limits),
    "strength": lambda **limits: lab.strength(LARGE, level="binary-failed-literal", **limits),
}
RAISING = {
    "solutions": lambda **limits: next(lab.solutions(HOPELESS, **NAIVE, **limits)),
    "generate": lambda **limits: lab.generate(clues=17, seed=1, **limits),
}


@pytest.fixture(autouse=True)
def hearing_ctrl_c():
    """A process that was started in the background would ignore it."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@pytest.mark.parametrize("name", ENDLESS)
def test_a_timeout_gives_no_verdict(name):
    assert ENDLESS[name](timeout=0.05).status == "unknown"


def test_a_timeout_never_passes_for_an_answer():
    for call in [*RAISING.values(), lambda timeout: lab.encode(lab.Puzzle.blank(64), timeout=0)]:
        with pytest.raises(TimeoutError):
            call(timeout=timedelta(milliseconds=50))
    assert [ask(HARD, timeout=0).status for ask in (lab.prove, lab.explain, lab.rate, lab.hint)] == ["unknown"] * 4
    assert lab.audit(timeout=0).verdict == "undecided"
    with pytest.warns(lab.PuzzleWarning, match="0 of 2 puzzles"):
        assert lab.generate(2, clues=17, seed=1, timeout=0.05) == []


@pytest.mark.parametrize("name", [*ENDLESS, *RAISING, "function"])
def test_ctrl_c_stops_a_search(name):
    """The timer's thread can send the signal only if the search has released the GIL."""
    call = {**ENDLESS, **RAISING, "function": lambda: lab.solve(SMALL, model=wait_for_ever)}[name]
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
    assert lab.solve(HARD).status == "unique"


def test_a_long_search_after_quick_ones_is_whole_and_can_be_stopped():
    for _ in range(3):
        lab.count(HARD)
    assert lab.count(EMPTY, limit=30_000).count == 30_000
    for _ in range(3):
        lab.count(HARD)
    test_ctrl_c_stops_a_search("count")


def test_a_handler_that_does_not_raise_costs_no_answer():
    heard = []
    usual = signal.signal(signal.SIGALRM, lambda *_: heard.append(True))
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    try:
        outcome = lab.count(EMPTY, limit=None, timeout=0.3)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
    assert len(heard) > 1 and outcome.reason.startswith("time ran out")


@pytest.mark.parametrize("method", ["threads", "fork", "spawn"])
def test_puzzles_and_results_cross_threads_and_processes(method):
    designs = lab.generate(40, seed=1)
    expected = [lab.solve(design).solution for design in designs]
    with ThreadPoolExecutor(4) if method == "threads" else multiprocessing.get_context(method).Pool(2) as pool:
        assert [outcome.solution for outcome in pool.map(lab.solve, designs)] == expected


def run(tmp_path, script):
    (tmp_path / "script.py").write_text(script)
    return subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=False)


def test_the_simplex_backends_start_no_python(tmp_path):
    script = f"""
import os
import sudoku_lab as lab
print(lab.solve({HARD!r}, backend="ilp", timeout=100).status, lab.solve({SMALL!r}, model="lp-full", timeout=100).status)
print(lab.solve(lab.Puzzle.blank(25), model="lp-full", timeout=0.5).status)
try:
    os.waitpid(-1, os.WNOHANG)
except ChildProcessError:
    print("childless")
"""
    ended = run(tmp_path, script)
    assert (ended.returncode, ended.stdout.split()) == (0, ["unique", "solved", "unknown", "childless"]), ended.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it counts the threads in /proc")
def test_timeouts_leave_only_a_few_threads_of_minilp(tmp_path):
    script = """
import os
import sudoku_lab as lab
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
for _ in range(7):
    lab.solve(lab.Puzzle.blank(25), model="lp-full", timeout=0.5)
print(len(os.listdir("/proc/self/task")) - 1)
"""
    assert int(run(tmp_path, script).stdout) <= 4


def test_python_ends_cleanly_while_searches_run(tmp_path):
    script = f"""
import threading, time
import sudoku_lab as lab
def again():
    while True:
        lab.solve({HARD!r})
for work in [again, lambda: lab.count("." * 81, limit=None), lambda: lab.generate(clues=17)]:
    threading.Thread(target=work, daemon=True).start()
unfinished = lab.solutions("." * 81)
next(unfinished)
time.sleep(0.2)
"""
    ended = run(tmp_path, script)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_numpy_is_optional(tmp_path):
    script = f"""
import pickle, sys
sys.modules["numpy"] = sys.modules["typing_extensions"] = None
import sudoku_lab as lab
outcomes = pickle.loads(pickle.dumps(lab.solve_many([{SMALL!r}, [[0] * 4] * 4])))
print(*outcomes.statuses, outcomes[0].solution[0, 1], len(lab.encode({SMALL!r}, model="ilp-full").columns))
"""
    ended = run(tmp_path, script)
    assert ended.stdout.split() == ["unique", "multiple", "2", "64"], ended.stderr
