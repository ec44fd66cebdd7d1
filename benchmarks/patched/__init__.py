"""Small parsers with bugs written into their source.

But for the example, they and their bugs were written by a model that had seen neither the misreadings nor
triage. Nothing may be tuned on the rounds parser.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from mutating import Parser
from patched import example_bugs, history_bugs, queue_bugs, rounds_bugs, seats_bugs

_HERE = Path(__file__).parent


class Patched(NamedTuple):
    source: Path
    patches: Mapping[str, tuple[str, str]]

    def go_together(self, names: Iterable[str]) -> bool:
        return self._text(names) is not None

    def parser(self, names: Iterable[str]) -> Parser:
        text = self._text(names)
        assert text is not None
        module = sys.modules["patched_parser"] = ModuleType("patched_parser")
        exec(compile(text, "patched_parser", "exec"), vars(module))
        parse: Parser = module.parse
        return parse

    def _text(self, names: Iterable[str]) -> str | None:
        """None if one patch takes away the place of another."""
        text, patches = self.source.read_text(), [self.patches[name] for name in names]
        places = sorted((text.index(old), old, new) for old, new in patches)
        end = len(text)
        for start, old, new in reversed(places):
            if start + len(old) > end:
                return None
            text, end = text[:start] + new + text[start + len(old) :], start
        return text


PARSERS = {
    "example": Patched(_HERE.parent.parent / "examples" / "python_parser.py", example_bugs.PATCHES),
    "queue": Patched(_HERE / "queue_parser.py", queue_bugs.PATCHES),
    "history": Patched(_HERE / "history_parser.py", history_bugs.PATCHES),
    "seats": Patched(_HERE / "seats_parser.py", seats_bugs.PATCHES),
    "rounds": Patched(_HERE / "rounds_parser.py", rounds_bugs.PATCHES),
}
