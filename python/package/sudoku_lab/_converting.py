"""From text, lists, arrays and files to the library's puzzles."""

from __future__ import annotations

import io
import json
import math
import os
import reprlib
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, Any

from . import _native
from ._errors import InputError

# The largest board has a hundredth as many cells.
MOST_VALUES = 1_000_000
DEEPEST = 8


def read_options(
    *,
    format: str | None = None,
    box: str | None = None,
    alphabet: str | None = None,
    column: str | int | None = None,
    rules: Iterable[str] = (),
    is_position: bool = False,
) -> _native.ReadOptions:
    return _native.ReadOptions(format, box, alphabet, None if column is None else str(column), [*rules], is_position)


def native_puzzle(source: Any, options: _native.ReadOptions | None = None) -> _native.Puzzle:
    """The puzzle that any `PuzzleLike` stands for."""
    if isinstance(source, str):
        return _of_text(source, options)
    if isinstance(source, list) or hasattr(source, "dtype"):
        return _of_values(_listed(source), options)
    if hasattr(source, "_as_puzzle"):
        puzzle: _native.Puzzle = source._as_puzzle()
        return puzzle if options is None else _of_text(puzzle.json(), options)
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            return native_reader(file, os.fsdecode(source), options or read_options()).only()
    if isinstance(source, (bytes, bytearray)):
        return native_reader(io.BytesIO(source), "<bytes>", options or read_options()).only()
    return _of_values(_listed(source), options)


def native_reader(file: IO[Any], name: str, options: _native.ReadOptions) -> _native.Reader:
    # A pipe then gives what it has, without waiting for a whole chunk.
    read_some = getattr(file, "read1", file.read)

    def read(size: int) -> bytes:
        chunk: bytes | str = read_some(size)
        return chunk.encode(errors="replace") if isinstance(chunk, str) else chunk

    return _native.Reader(read, name.encode(errors="replace").decode(), options)


def _of_text(text: str, options: _native.ReadOptions | None) -> _native.Puzzle:
    try:
        return _native.parse(text, options)
    except UnicodeEncodeError as error:
        raise InputError(f"the text is not Unicode: {error}") from None
    except InputError:
        if os.path.isfile(text):
            raise InputError(f"{text!r} is a file; pass it as a pathlib.Path, or to read()") from None
        raise


def _of_values(values: object, options: _native.ReadOptions | None) -> _native.Puzzle:
    if options is None and (puzzle := _native.of_numbers(values)):
        return puzzle
    plain = _plain(values, 0, iter(range(MOST_VALUES)))
    if not isinstance(plain, (list, dict)):
        raise InputError(f"expected a puzzle as text, lists or an array, but found {reprlib.repr(values)}")
    # The library reads the rest as JSON. With a line for each row, its errors can name that.
    text = json.dumps(plain) if isinstance(plain, dict) else "[" + ",\n".join(map(json.dumps, plain)) + "]"
    try:
        return _native.parse(text, options)
    except InputError as error:
        if isinstance(plain, dict) or error.line is None or not plain:
            raise InputError(error.cause) from None
        part = "row" if isinstance(plain[0], list) else "item"
        raise InputError(f"{part} {error.line}: {error.cause}") from None


def _listed(value: Any) -> object:
    """An array, a scalar or a table of numpy or pandas as Python's own values."""
    if not hasattr(value, "__array__"):
        return value
    array = value if hasattr(value, "tolist") else value.__array__()
    if isinstance(array.size, int) and array.size > MOST_VALUES:
        raise InputError(f"an array of shape {array.shape} is not one puzzle; solve_many() takes many")
    return array.tolist()


def _plain(value: Any, depth: int, allowance: Iterator[int]) -> object:
    """The value in JSON's types. A whole float is an integer, and a missing value is a blank."""
    if depth > DEEPEST or next(allowance, None) is None:
        raise InputError("these values are too many, or too deeply nested, to be one puzzle")
    value = _listed(value)
    if isinstance(value, float):
        return None if math.isnan(value) else int(value) if value.is_integer() else str(value)
    if value is None or isinstance(value, (int, str)):
        return value
    if value is getattr(sys.modules.get("pandas"), "NA", None):
        return None
    if isinstance(value, Mapping):
        return {str(key): _plain(inner, depth + 1, allowance) for key, inner in value.items()}
    if isinstance(value, Sequence):
        return [_plain(inner, depth + 1, allowance) for inner in value]
    raise InputError(f"expected a puzzle as text, lists or an array, but found {reprlib.repr(value)}")
