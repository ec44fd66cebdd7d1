"""A record line of baseline format 2, as format 3 has it."""

import re
from collections.abc import Collection, Sequence
from typing import TypedDict

from misdeal.model.judgement import field_of
from misdeal_oracles.verdicts import COMPARED

# Format 2 did not say how large a raise was, if none was allowed.
_UNSIZED = re.compile(r"(?<==)(given|a raise)$|(?<=\[)a raise\].*")
_FIELDS = {name for names in COMPARED.values() for name in names}


class Answered(TypedDict, total=False):
    wrong: list[str]
    misreadings: list[str]
    fields: str


def line_of_format_2(wrong: Sequence[str], names: Collection[str | None]) -> Answered:
    """Migrates one line. `names` has each entry's misreading. Only the wrong fields are known to be given."""
    line: Answered = {"wrong": [_UNSIZED.sub("*", value) for value in wrong]}
    if fields := _FIELDS.intersection(map(field_of, wrong)):
        line["fields"] = " ".join(fields)
    if wrong and all(names):
        # An update gave every wrong answer that no name explained an entry without one.
        line["misreadings"] = [name for name in names if name]
    return line
