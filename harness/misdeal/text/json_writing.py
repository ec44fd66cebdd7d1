"""JSON as people read it."""

import json
from typing import Any

import orjson

from misdeal.text.safe import LOG_COMMAND

_WIDTH = 100


def flat(value: Any, *, tight: bool = False, in_ascii: bool = False) -> str:
    """JSON on one line. Whatever could drive a terminal or a CI log is escaped, so it reads back the same."""
    text = json.dumps(value, ensure_ascii=in_ascii, separators=(",", ":") if tight else None)
    if not text.isprintable():
        text = "".join(char if char.isprintable() else _escaped(char) for char in text)
    return LOG_COMMAND.sub(r"\\u0023", text) if "##" in text else text


def to_bytes(value: Any) -> bytes:
    """Compact JSON, as it is sent."""
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:
        # Numbers beyond 64 bits and lone surrogates, which only a user's own file can hold.
        return json.dumps(value).encode()


def _escaped(char: str) -> str:
    return "\\u007f" if char == "\x7f" else json.dumps(char)[1:-1]


def pretty(value: Any, indent: int = 0, used: int = 0) -> str:
    """Indented JSON in which whatever fits on a line, such as a player or an entry, stays on one."""
    line = flat(value)
    if indent + used + len(line) <= _WIDTH or not isinstance(value, dict | list) or not value:
        return line
    margin = " " * (indent + 2)
    if isinstance(value, list):
        lines = [margin + pretty(item, indent + 2) for item in value]
    else:
        keys = [flat(str(key)) + ": " for key in value]
        lines = [
            margin + key + pretty(item, indent + 2, len(key))
            for key, item in zip(keys, value.values(), strict=True)
        ]
    return line[0] + "\n" + ",\n".join(lines) + "\n" + " " * indent + line[-1]
