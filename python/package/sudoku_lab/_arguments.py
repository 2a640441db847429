"""Checks on the numbers and names that functions take."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from datetime import timedelta
from numbers import Real
from typing import Any, TypeAlias

from ._errors import InputError

Timeout: TypeAlias = float | timedelta | None

LARGEST = 2**63 - 1
MOST_THREADS = 1024


def seconds(timeout: Timeout) -> float | None:
    if timeout is None:
        return None
    number = timeout.total_seconds() if isinstance(timeout, timedelta) else timeout
    if not (isinstance(number, (float, int, Real)) and number >= 0):
        raise InputError(f"timeout must be 0 or more seconds, not {reprlib.repr(timeout)}")
    return float(min(number, LARGEST))


def whole(name: str, value: Any, least: int = 0, most: int = LARGEST) -> int:
    if not (hasattr(value, "__index__") and least <= operator.index(value) <= most):
        bounds = f"{least} or more" if most == LARGEST else f"from {least} to {most}"
        raise InputError(f"{name} must be a whole number, {bounds}, not {reprlib.repr(value)}")
    return operator.index(value)


def optional(name: str, value: int | None, least: int = 0, most: int = LARGEST) -> int | None:
    return None if value is None else whole(name, value, least, most)


def solution_limit(limit: int | None) -> int | None:
    """As on the command line, 0 is no limit."""
    return optional("limit", limit) or None


def names(one_or_more: str | Iterable[str]) -> list[str]:
    return [one_or_more] if isinstance(one_or_more, str) else list(one_or_more)
