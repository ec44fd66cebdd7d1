"""A file of any size as numbered lines, and those lines as blocks of one hand each."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from misdeal.errors import MisdealError
from misdeal.text.files import MOST_BYTES, STDIN, open_text

_TOLD_AT_ONCE = 2**16
# A byte-order mark of UTF-8, taken for Windows-1252.
_GARBLED_MARK = "\ufeff".encode().decode("cp1252")

Line = tuple[int, str]


class Block(NamedTuple):
    line: int
    """Where it starts in the file."""
    lines: list[str]
    too_long: bool = False


def files_under(names: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each file, and whether it was named rather than found in a folder."""
    for name in names:
        if name == STDIN or not os.path.isdir(name):
            yield name, True
            continue
        for path in sorted(Path(name).rglob("*")):
            is_hidden = any(part.startswith(".") for part in path.relative_to(name).parts)
            if os.path.isfile(path) and not is_hidden:
                yield str(path), False


def read_lines(name: str, advance: Callable[[int], None] = lambda count: None) -> Generator[Line, None, None]:
    """The lines of a file, or of standard input for `-`. `advance` is told of the characters read."""
    untold = 0
    with open_text(name) as text:
        for number, line in enumerate(iter(lambda: text.readline(MOST_BYTES + 1), ""), start=1):
            if len(line) > MOST_BYTES:
                raise MisdealError(f"{name}:{number}: a line is longer than {MOST_BYTES // 2**20} MiB")
            if (untold := untold + len(line)) > _TOLD_AT_ONCE:
                advance(untold)
                untold = 0
            # A DOS end-of-file mark and byte-order marks survive in the middle of joined files.
            yield number, line.strip("\n\x1a\ufeff").removeprefix(_GARBLED_MARK)
    advance(untold)


def blocks(lines: Iterable[Line], starts: Callable[[str], object], limit: int) -> Iterator[Block]:
    """Cut before each line that `starts` a block. No more than `limit` characters of one are kept."""
    first, size = 1, 0
    kept: list[str] = []
    for number, line in lines:
        if starts(line):
            if size:
                yield Block(first, kept, size > limit)
            first, kept, size = number, [], 0
        size += len(line) + 1
        if size <= limit:
            kept.append(line)
    if size:
        yield Block(first, kept, size > limit)
