"""From `backend=`, `model=` and the options to the library's methods."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypedDict

from . import _native
from ._arguments import MOST_THREADS, Timeout, optional, seconds
from ._errors import InputError
from ._puzzle import Puzzle

Clauses: TypeAlias = Iterable[Iterable[SupportsIndex]]
ModelLike: TypeAlias = str | os.PathLike[str] | Clauses | Callable[[Puzzle], Clauses]

_BUILT_IN = frozenset(_native.recipe_names())
# A method keeps its solver, so a second call with a built-in one has nothing to prepare.
_kept: dict[object, _native.Method] = {}
_MOST_KEPT = 32


class Options(TypedDict, total=False):
    """The further keywords of every function that takes a `model`.

    settings: keys of the recipe, such as `{"at_most_one": "product", "shuffle": True}`.
    seed: that of a stochastic search, a shuffle or a random objective.
    numbering: how your own model numbers its variables, such as "rcd", a formula or the path of a map file.
    solver: the command of an outside solver, such as "cadical -q".
    threads: the cores to use, by default all.
    memory_limit: the bytes that a model may take, by default 2 GiB.
    """

    settings: Mapping[str, object] | None
    seed: int | None
    numbering: str | os.PathLike[str] | None
    solver: str | None
    threads: int | None
    memory_limit: int | None


class Tuning(NamedTuple):
    """The options, checked and fit to be a key."""

    settings: tuple[tuple[str, str], ...] = ()
    seed: int | None = None
    numbering: str | None = None
    solver: str | None = None
    threads: int | None = None
    memory_limit: int | None = None


_UNTUNED = Tuning()


def tuning_of(options: Options) -> Tuning:
    if not options:
        return _UNTUNED
    if unknown := [name for name in options if name not in Tuning._fields]:
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}; the options are {', '.join(Tuning._fields)}")
    settings, numbering = options.get("settings") or {}, options.get("numbering")
    if not isinstance(settings, Mapping):
        raise InputError('settings must be a dictionary, such as {"shuffle": True}')
    return Tuning(
        settings=tuple((key, _spelled(value)) for key, value in settings.items()),
        seed=optional("seed", options.get("seed")),
        numbering=None if numbering is None else os.fspath(numbering),
        solver=options.get("solver"),
        threads=optional("threads", options.get("threads"), 1, MOST_THREADS),
        memory_limit=optional("memory_limit", options.get("memory_limit"), 1),
    )


def method_for(
    puzzle: _native.Puzzle | None,
    backend: str | None,
    model: ModelLike | None,
    options: Options,
    *,
    needs_model: bool = False,
) -> _native.Method:
    """The method for a puzzle, or for any puzzle unless the model is a function."""
    if model is None or (isinstance(model, str) and model.partition(":")[0] in _BUILT_IN):
        key = backend, model, tuning_of(options), needs_model
        method = _kept.get(key)
        if method is None:
            if len(_kept) >= _MOST_KEPT:
                _kept.clear()
            method = _kept[key] = _native.methods([(backend, model)], key[2], needs_model)[0]
        return method
    return _native.methods([(backend, source_of(model, puzzle))], tuning_of(options), needs_model)[0]


def timed_method(
    puzzle: _native.Puzzle,
    backend: str | None,
    model: ModelLike | None,
    timeout: Timeout,
    options: Options,
    *,
    needs_model: bool = False,
) -> tuple[_native.Method, float | None]:
    """The method, and the seconds that are left once a user's function has run."""
    if timeout is None:
        return method_for(puzzle, backend, model, options, needs_model=needs_model), None
    end = time.monotonic() + (seconds(timeout) or 0)
    return method_for(puzzle, backend, model, options, needs_model=needs_model), max(end - time.monotonic(), 0)


def source_of(model: Any, puzzle: _native.Puzzle | None) -> str | _native.Clauses:
    """A function is called here, on the caller's thread, so that its exceptions and Ctrl-C work as usual."""
    if isinstance(model, (str, os.PathLike)):
        return os.fsdecode(model)
    name = "clauses"
    if callable(model) and puzzle is not None:
        name, model = getattr(model, "__name__", type(model).__name__), model(Puzzle._of(puzzle))
    # One of ours knows what its variables mean, whatever presolve has left of them.
    ours = getattr(model, "_core", None)
    if isinstance(ours, _native.Model):
        return _native.Clauses(name, model, puzzle, ours)
    return _native.Clauses(name, model, puzzle, None)


def _spelled(value: object) -> str:
    if isinstance(value, (list, tuple)):
        return ",".join(map(_spelled, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
