"""JSON as people paste it: with comments, trailing commas, and several values in a row."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import jsonstrip

from misdeal.errors import MisdealError
from misdeal.text.files import read_text

MOST_NESTING = 64
MOST_DIGITS = 100
MOST_ITEMS = 500_000
MOST_ENTRIES = 10_000
# Decoded, a request of millions of entries takes gigabytes, so the decoder gives up long before.
_MOST_OBJECTS = 10 * MOST_ENTRIES
# Even the tersest request spends more than this on each comma and opening bracket.
_LEAST_CHARACTERS_A_VALUE = 6

# Whatever is ignored is overwritten with spaces, so that lines and columns stay as they are in the file.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_LAST_LINE = "\n;"
_WEB_SPACES = "\xa0\u200b\u202f"
_PASTED = re.compile(rf"{_STRING}|([{_WEB_SPACES}]+|^ *```\w*$)", re.MULTILINE)
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*+,|(,)(?=\s*+[\]}}])")
_KEY_OR_BRACE = re.compile(rf"({_STRING})(\s*+:)?|[{{}}]")
_NUMBER = re.compile(rf"{_STRING}|(NaN|-?Infinity|-?\d[\d.eE+-]*)")
_GAP = re.compile(r"[\s,\ufeff]*")
_SPACE = re.compile(r"[ \t\n\r]*")
_AFTER_ITEM = re.compile(r"[ \t\n\r]*(?:(\])|,[ \t\n\r]*)")
_HINTS = {
    r"\Z": "the text ends too soon",
    "'": "JSON needs double quotes",
    "[\u2018\u2019\u201c\u201d]": "a curly quote stands where a straight one belongs",
    "[\u2212\u2013]": "a dash stands where a minus sign belongs",
    r"(True|False|None)\b": "JSON spells these true, false and null",
    r"\.\.\.|\u2026": "something was left out here",
    r"(?<=\d,)\d{3}|(?<=\d)[_ ]\d{3}": "write numbers without separators",
    r"\w+\s*:": "a key needs double quotes",
    "\0": "this looks like a binary file",
}


class Document(NamedTuple):
    value: Any
    line: int


class _DuplicateKey(Exception):
    pass


def documents(text: str, name: str, *, unpack: bool = False, of_requests: bool = True) -> Iterator[Document]:
    """Each JSON value in `text`, with the line on which it starts. `name` is for error messages.

    With `unpack`, an array gives its items instead, if it is all that the text holds or holds only objects.
    Unless it is `of_requests`, a value may have any number of objects.
    """
    _refuse_crumbs(text, name)
    text = _plain_json(text, name)
    line, counted = 1, 0
    for start, value in _values(text, name, unpack, of_requests):
        line += text.count("\n", counted, start)
        counted = start
        yield Document(value, line)


def read_json(path: Path, *, of_requests: bool = False) -> Any:
    return one_value(read_text(path), str(path), of_requests=of_requests)


def read_with_a_long_list(path: Path, key: str, packed: Callable[[Any], Any]) -> Any:
    """As `read_json`, for an object with a list of requests under `key`. Each is `packed` as it is read.

    Decoded all at once, they would take ten times the size of the file.
    """
    text, name = _plain_json(read_text(path), str(path)), str(path)
    found = re.search(rf'^  "{key}": (?=\[)', text, re.MULTILINE)
    items, end = _items(text, found.end(), name, packed) if found else ([], 0)
    # The line ends stay, so that an error further on gives its place.
    rest = (
        text[: found.end()] + "[" + "\n" * text.count("\n", found.end(), end) + "]" + text[end:]
        if found
        else ""
    )
    if items and isinstance(data := one_value(rest, name, of_requests=False), dict) and data.get(key) == []:
        return data | {key: [item for _, item in items]}
    data = one_value(text, name, of_requests=False)
    is_list = isinstance(data, dict) and isinstance(data.get(key), list)
    return data | {key: [*map(packed, data[key])]} if is_list else data


def one_value(text: str, name: str, *, of_requests: bool = True) -> Any:
    found = documents(text, name, of_requests=of_requests)
    if (first := next(found, None)) is None:
        raise MisdealError(f"{name} must hold one JSON value, but is empty")
    if (second := next(found, None)) is not None:
        raise MisdealError(f"{name} must hold one JSON value, but a second starts on line {second.line}")
    return first.value


def _refuse_crumbs(text: str, name: str) -> None:
    """Decoded, millions of tiny values take gigabytes. Counting them takes no time."""
    if len(text) > 2 * MOST_ITEMS:
        values = sum(map(text.count, ",[{"))
        if values > max(2 * MOST_ITEMS, len(text) // _LEAST_CHARACTERS_A_VALUE):
            raise MisdealError(
                f"{name}:1:1: millions of values too small to be requests, over the limit of {MOST_ITEMS:,}"
            )


def _plain_json(text: str, name: str) -> str:
    if any(mark in text for mark in ("//", "/*", "#")):
        # An open comment would swallow the rest of the file, and this line with it.
        if not (text := jsonstrip.strip(text + _LAST_LINE)).endswith(_LAST_LINE):
            raise _error(text, len(text.rstrip()), name, "not JSON: after this, a comment is not closed")
        text = text.removesuffix(_LAST_LINE)
    if any(mark in text for mark in ("```", *_WEB_SPACES)):
        text = _PASTED.sub(_blank, text)
    return _TRAILING_COMMA.sub(_blank, text) if re.search(r",\s*+[\]}]", text) else text


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[1]) if match[1] else match[0]


def _values(text: str, name: str, unpack: bool, of_requests: bool) -> Iterator[tuple[int, Any]]:
    first = start = _after_gap(text, 0)
    while start < len(text):
        items, end = _items(text, start, name) if unpack and text[start] == "[" else ([], start)
        following = _after_gap(text, end)
        alone = start == first and following == len(text)
        if items and (alone or all(type(item) is dict for _, item in items)):
            yield from items
        else:
            value, end = _decode(
                text, start, name, is_request=of_requests and not (unpack and text[start] == "[")
            )
            following = _after_gap(text, end)
            if not (unpack and value == [] and start == first and following == len(text)):
                yield start, value
        start = following


def _items(
    text: str, start: int, name: str, packed: Callable[[Any], Any] = lambda item: item
) -> tuple[list[tuple[int, Any]], int]:
    """An array's items, each with its start, and the array's end. Nothing if it is empty or faulty."""
    items: list[tuple[int, Any]] = []
    space = _SPACE.match(text, start + 1)
    place = space.end() if space else start + 1
    with contextlib.suppress(ValueError, RecursionError, _DuplicateKey):
        while len(items) < MOST_ITEMS:
            item, end = _raw_decode(text, place, name, is_request=True)
            _check_nesting(item, text, place, end, MOST_NESTING - 1)
            items.append((place, packed(item)))
            if not (separator := _AFTER_ITEM.match(text, end)):
                break
            place = separator.end()
            if separator[1]:
                return items, place
        else:
            raise _error(text, start, name, f"an array is over the limit of {MOST_ITEMS:,} items: split it")
    return [], start


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _decode(text: str, start: int, name: str, *, is_request: bool) -> tuple[Any, int]:
    try:
        value, end = _raw_decode(text, start, name, is_request=is_request)
        _check_nesting(value, text, start, end, MOST_NESTING)
        return value, end
    except json.JSONDecodeError as error:
        place, problem = error.pos, f"not JSON: {error.msg.removesuffix(' at')}{_hint(error, start)}"
    except _DuplicateKey:
        place, key = _repeated_key(text, start)
        problem = f"the key {key[:60]} appears twice in one object: remove one"
    except RecursionError:
        place, problem = start, f"nested more than {MOST_NESTING} deep"
    except ValueError as error:
        place, problem = _unreadable_number(text, start), str(error)
    raise _error(text, place, name, problem)


def _error(text: str, place: int, name: str, problem: str) -> MisdealError:
    line, column = text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place)
    return MisdealError(f"{name}:{line}:{column}: {problem}")


def _hint(error: json.JSONDecodeError, start: int) -> str:
    if error.pos == start and error.doc[start] == ":":
        return " (the outer braces are missing)"
    for pattern, hint in _HINTS.items():
        if re.compile(pattern).match(error.doc, error.pos):
            return f" ({hint})"
    if "','" in error.msg:
        return " (a comma or a closing bracket is missing before this)"
    return " (a string is not closed on its line)" if error.doc[error.pos] == "\n" else ""


def _repeated_key(text: str, start: int) -> tuple[int, str]:
    """Where a key first comes again in its object. The decoder's hook is not told."""
    open_objects: list[set[str]] = []
    for token in _KEY_OR_BRACE.finditer(text, start):
        if token[0] == "{":
            open_objects.append(set())
        elif token[0] == "}":
            open_objects.pop()
        elif token[2]:
            if (key := json.loads(token[1])) in open_objects[-1]:
                return token.start(), token[1]
            open_objects[-1].add(key)
    raise AssertionError("the decoder saw a duplicate key")


def _unreadable_number(text: str, start: int) -> int:
    for token in _NUMBER.finditer(text, start):
        try:
            if digits := token[1]:
                (_integer if digits.lstrip("-").isdigit() else _float)(digits)
        except ValueError:
            return token.start()
    return start


def _raw_decode(text: str, start: int, name: str, *, is_request: bool) -> tuple[Any, int]:
    objects = count()

    def checked(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if is_request and next(objects) > _MOST_OBJECTS:
            raise _error(text, start, name, f"a request is far over the limit of {MOST_ENTRIES:,} entries")
        if len(found := dict(pairs)) < len(pairs):
            raise _DuplicateKey
        return found

    decoder = json.JSONDecoder(
        object_pairs_hook=checked, parse_int=_integer, parse_float=_float, parse_constant=_float
    )
    return decoder.raw_decode(text, start)


def _integer(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise ValueError(f"a number has more than {MOST_DIGITS} digits")
    return int(digits)


def _float(digits: str) -> float:
    number = float(digits)
    if not abs(number) < 10**MOST_DIGITS:
        raise ValueError(f"{digits[:20]} is not a number that JSON can carry")
    return number


def _check_nesting(value: Any, text: str, start: int, end: int, most: int) -> None:
    if end - start <= most or text.count("[", start, end) + text.count("{", start, end) <= most:
        return
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(most):
        containers = (item.values() if isinstance(item, dict) else item for item in level)
        level = [inner for items in containers for inner in items if isinstance(inner, dict | list)]
        if not level:
            return
    raise RecursionError
