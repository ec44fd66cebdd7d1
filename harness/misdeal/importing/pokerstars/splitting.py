"""Cutting a history into hands, even where one breaks off or has lost its header."""

from collections.abc import Iterable, Iterator

from misdeal.importing.lines import Block, Line, blocks
from misdeal.importing.other_sites import other_site
from misdeal.importing.pokerstars.syntax import HEADER
from misdeal.importing.records import MOST_CHARACTERS

_LONGEST_LINE = 1000
_CHAT = ' said, "'


def split(lines: Iterable[Line]) -> Iterator[Block]:
    dealt = False

    def starts(line: str) -> bool:
        nonlocal dealt
        deals = line.startswith("*** HOLE CARDS")
        # A second deal means that a hand has lost its header.
        fresh = _is_header(line) or (deals and dealt)
        dealt = deals or (dealt and not fresh)
        return fresh

    for block in blocks(_tidied(lines), starts, MOST_CHARACTERS):
        # What comes before the first hand is most often the top of an e-mail.
        if any(_is_header(line) or line.startswith("*** SUMMARY") for line in block.lines):
            yield block


def _is_header(line: str) -> bool:
    """Whether a line starts a hand of any site, as a tracking program's export may mix them."""
    return bool(HEADER.match(line) or other_site(line))


def _tidied(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines without chat, and each header on its own: after a crash the client writes on in mid-line."""
    for number, line in lines:
        line = " ".join(line[:_LONGEST_LINE].split())
        if not line or (_CHAT in line and line.endswith('"')):
            continue
        if "#" in line and (header := HEADER.search(line)):
            line = line[header.start() :]
        yield number, line
