"""What classes need to outlive a process, and to show in a notebook."""

from __future__ import annotations

import pickle
import re
from typing import Any

PICKLE_VERSION = 1


def packed(**state: Any) -> dict[str, Any]:
    return {"version": PICKLE_VERSION, **state}


def unpacked(state: dict[str, Any]) -> dict[str, Any]:
    rest = dict(state)
    if (version := rest.pop("version")) > PICKLE_VERSION:
        raise pickle.UnpicklingError(
            f"a newer sudoku-lab wrote it: it has version {version}, and this one reads {PICKLE_VERSION}"
        )
    return rest


def for_screen(svg: str, columns: int) -> str:
    """A picture that the library has sized for paper, at a size in pixels that suits its board."""
    pixels = min(max(48 * columns, 300), 800)

    def resized(size: re.Match[str]) -> str:
        return f'width="{pixels}" height="{pixels * float(size[2]) / float(size[1]):.0f}"'

    return re.sub(r'width="([\d.]+)mm" height="([\d.]+)mm"', resized, svg[svg.index("<svg") :], count=1)
