"""What a crash's last words say of it."""

import re
import zlib
from pathlib import PurePath
from typing import NamedTuple

_ERROR_NAME = re.compile(r"\b(?:[A-Z]\w{0,40})?(?:Error|Exception)\b|\bSIG[A-Z]{3,4}\b")
_PYTHON_FRAME = re.compile(r'^  File "([^\n]*)", line (\d+), in (\S+)\n    (\S[^\n]*)', re.MULTILINE)
_NODE_THROW = re.compile(r"([\w.-]{0,80}js:\d+)\n *(\S[^\n]*)\n *\^")
# A panic in Rust or Go, and an uncaught exception or a failed assertion in C++.
_COMPLAINT = re.compile(r"(?:panicked at \S+\n|^panic: |^  what\(\): +|: (?=Assertion ))(.+)", re.MULTILINE)


class Crash(NamedTuple):
    exception: str = ""
    """Or the signal."""
    message: str = ""
    place: str = ""
    mark: str = ""
    """Tells places apart by their function and text, because a line's number changes with every edit."""


def crash_in(reason: str, stderr: str) -> Crash:
    named = _ERROR_NAME.findall(reason)[:1] or _ERROR_NAME.findall(stderr)
    messages = _COMPLAINT.findall(stderr) or [""]
    if not named:
        return Crash(message=messages[-1])
    exception = named[-1]
    messages = re.findall(rf"\b{exception}: (.+)", f"{stderr}\n{reason}") or messages
    for path, line, function, text in _PYTHON_FRAME.findall(stderr)[-1:]:
        return Crash(
            exception, messages[-1], f"{function} ({PurePath(path).name}:{line})", _mark((function, text))
        )
    for place, text in _NODE_THROW.findall(stderr)[:1]:
        return Crash(exception, messages[-1], place, _mark(text))
    return Crash(exception, messages[-1])


def _mark(place: object) -> str:
    return f"{zlib.crc32(repr([place]).encode()):08x}"
