"""Telling the kinds of file apart by their content, and reading any of them as a stream of hands."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from misdeal.errors import MisdealError
from misdeal.importing import phh, pokerstars, request_log
from misdeal.importing.checking import check_record
from misdeal.importing.lines import Block, Line
from misdeal.importing.other_sites import ADVICE, other_site
from misdeal.importing.records import MOST_CHARACTERS, UNREADABLE, Checked, Record, Skip
from misdeal_oracles import Rules

_MOST_PREAMBLE = 2**20


class UnknownKind(MisdealError):
    """The file is none of those that can be imported."""


class OtherSite(UnknownKind):
    def __init__(self, name: str, site: str) -> None:
        super().__init__(f"{name} is a history from {site}, which misdeal does not read: {ADVICE}")
        self.site = site


class Found(NamedTuple):
    line: int
    check: Callable[[Rules], Checked]
    """Reads the hand and holds the reference to it. Raises `Skip` or `Disagreement`."""
    logged: request_log.Logged | None = None
    """What a log of requests has there."""


def hands_in(lines: Iterator[Line], name: str) -> Iterator[Found]:
    seen: list[Line] = []
    size, site = 0, ""
    for number, line in lines:
        seen.append((number, line))
        whole, line = chain(seen, lines), " ".join(line.split())
        site = site or other_site(line)
        if line.startswith(("#", "//")):
            pass
        # Open Hand History has a dealer_seat too.
        elif request_log.FIELD.search(line) and not site:
            logged = request_log.split(whole)
            return (Found(each.line, partial(request_log.check_logged, each), each) for each in logged)
        elif phh.FIELD.match(line):
            return _histories(phh.split(whole), phh.read)
        elif pokerstars.HEADER.search(line):
            return _histories(pokerstars.split(whole), pokerstars.read)
        if (size := size + len(line) + 1) > _MOST_PREAMBLE:
            break
    if site:
        raise OtherSite(name, site)
    if not any(line.strip() for _, line in seen):
        raise UnknownKind(f"{name} is empty")
    raise UnknownKind(
        f"{name} is not a PHH file, a PokerStars or GGPoker history in English or a log of requests"
    )


def _histories(blocks: Iterable[Block], read: Callable[[Block], Record]) -> Iterator[Found]:
    def check(block: Block, rules: Rules) -> Checked:
        if block.too_long:
            raise Skip(UNREADABLE, f"the hand is longer than {MOST_CHARACTERS:,} characters")
        return check_record(read(block), rules)

    return (Found(block.line, partial(check, block)) for block in blocks)
