"""Fitting words, and whatever a target or a file says, into lines that are safe to print."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size

from misdeal.text.safe import inert, printable

WIDTH = 78
_OPERATOR = re.compile(r"(?<=[\d)]) ([-+x/=]) (?=[\d(])")


def clipped(text: str, most: int) -> str:
    """To `most` columns, of which a wide character takes two."""
    if len(text) <= most and cell_len(text) <= most:
        return text
    kept = text[: most - 3]
    return set_cell_size(kept, min(most - 3, cell_len(kept))) + "..."


def in_one_line(text: object, most: int = 400) -> str:
    """Somebody else's text, cut short and without control characters."""
    return clipped(printable(" ".join(str(text)[: 4 * most].split())), most)


def as_json(value: Any, most: int = 200) -> str:
    try:
        return clipped(json.dumps(value), most)
    except (TypeError, ValueError, RecursionError) as error:
        # An in-process target can return what JSON cannot carry.
        return in_one_line(f"(not JSON: {error})", most)


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or ["nobody"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """`rows` lined up. The columns whose indexes are in `right` are flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if index in right else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def fitted(blocks: Iterable[Sequence[str]]) -> list[str]:
    """The blocks that are not empty, a blank line apart, with each long line wrapped."""
    lines: list[str] = []
    for block in filter(None, blocks):
        lines += [""] if lines else []
        lines += [inert(part) for line in block for part in _wrapped(line)]
    return lines


def _wrapped(line: str) -> list[str]:
    line = inert(line.replace("\n", " "))
    has_wide = not line.isascii() and any(cell_len(char) > 1 for char in line)
    width = WIDTH // 2 if has_wide else WIDTH
    if len(line) <= width:
        return [line]
    margin = min(len(line) - len(line.lstrip()), 12)
    hanging = " " * (margin + 2 if margin else 0)
    # `inert` lengthens a line that wrapping has left with "::" in front.
    spare = 3 if "::" in line else 0
    # No-break spaces keep a sum on one line. `inert` has left none in the text.
    line = _OPERATOR.sub("\xa0\\1\xa0", line)
    parts = textwrap.wrap(line, width - spare, subsequent_indent=hanging, break_on_hyphens=False)
    return [part.replace("\xa0", " ") for part in parts]
