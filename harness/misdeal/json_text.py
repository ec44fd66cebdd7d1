"""JSON as people paste it (comments, trailing commas, several values in a row), and as people read it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from misdeal.errors import MisdealError
from misdeal.files import read_text

MOST_NESTING = 64
MOST_DIGITS = 100
_WIDTH = 100

# Comments and trailing commas are overwritten with spaces, not parsed by a JSON5 library: that keeps the
# standard decoder's speed, its lines and columns, and its hook for duplicate keys.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*|/\*(?s:.*?)\*/)|/\*(?s:.*)")
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*+,|(,)(?=\s*+[\]}}])")
_GAP = re.compile(r"[\s,\ufeff]*")
_HINTS = {
    "'": "JSON needs double quotes",
    **dict.fromkeys("\u201c\u201d", "a curly quote stands where a straight one belongs"),
    "\xa0": "that is a no-break space",
    "#": "comments start with //",
    "/": "a comment is not closed",
    "": "the text ends too soon",
}


class Document(NamedTuple):
    value: Any
    line: int


def documents(text: str, name: str) -> Iterator[Document]:
    """Each JSON value in `text`, with the line on which it starts. `name` is for error messages."""
    if "/" in text:
        text = _COMMENT.sub(_blank, text)
    text = _TRAILING_COMMA.sub(_blank, text) if re.search(r",\s*+[\]}]", text) else text
    position = counted = 0
    line = 1
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        try:
            value, position = _DECODER.raw_decode(text, counted)
            if text.count("[", counted, position) + text.count("{", counted, position) > MOST_NESTING:
                _check_nesting(value)
        except json.JSONDecodeError as error:
            hint = _HINTS.get(text[error.pos : error.pos + 1])
            problem = f"{error.msg.removesuffix(' at')} ({hint})" if hint else error.msg.removesuffix(" at")
            raise MisdealError(f"{name}:{error.lineno}:{error.colno}: not JSON: {problem}") from None
        except RecursionError:
            raise MisdealError(f"{name}:{line}: nested more than {MOST_NESTING} deep") from None
        except ValueError as error:
            raise MisdealError(f"{name}:{line}: {error}") from None
        yield Document(value, line)


def read_json(path: Path) -> Any:
    """The one JSON value in a file."""
    found = list(documents(read_text(path), str(path)))
    if len(found) != 1:
        raise MisdealError(f"{path} must hold one JSON value, but has {len(found)}")
    return found[0].value


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[1]) if match[1] else match[0]


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {key!r} appears twice in one object: remove one")
            seen.add(key)
    return found


def _integer(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise ValueError(f"a number has more than {MOST_DIGITS} digits")
    return int(digits)


def _float(digits: str) -> float:
    number = float(digits)
    if not abs(number) < 10**MOST_DIGITS:
        raise ValueError(f"{digits[:20]} is not a number that JSON can carry")
    return number


def _check_nesting(value: Any) -> None:
    level = [value]
    for _ in range(MOST_NESTING):
        containers = (item.values() if isinstance(item, dict) else item for item in level)
        level = [inner for items in containers for inner in items if isinstance(inner, dict | list)]
        if not level:
            return
    raise RecursionError


_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_keys, parse_int=_integer, parse_float=_float, parse_constant=_float
)


def pretty(value: Any, indent: int = 0, used: int = 0) -> str:
    """Indented JSON in which whatever fits on a line, such as a player or an entry, stays on one."""
    flat = json.dumps(value, ensure_ascii=False)
    if indent + used + len(flat) <= _WIDTH or not isinstance(value, dict | list) or not value:
        return flat
    margin = " " * (indent + 2)
    if isinstance(value, list):
        lines = [margin + pretty(item, indent + 2) for item in value]
    else:
        keys = [json.dumps(str(key), ensure_ascii=False) + ": " for key in value]
        lines = [
            margin + key + pretty(item, indent + 2, len(key))
            for key, item in zip(keys, value.values(), strict=True)
        ]
    return flat[0] + "\n" + ",\n".join(lines) + "\n" + " " * indent + flat[-1]
