"""Reading one JSON value or several in a row, within limits, with errors that give the place and a hint."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from misdeal.errors import MisdealError
from misdeal.text.files import read_text
from misdeal.text.pasted_json import plain_json, tokens

MOST_NESTING = 64
MOST_DIGITS = 100
MOST_ITEMS = 500_000
MOST_ENTRIES = 10_000
# Decoded, a request of millions of entries takes gigabytes, so the decoder gives up long before.
_MOST_OBJECTS = 10 * MOST_ENTRIES
# Even the tersest request spends more than this on each comma and opening bracket.
_LEAST_CHARACTERS_A_VALUE = 6

_AFTER_SPACE = re.compile(r"[^ \t\n\r]|\Z")
_AFTER_GAP = re.compile(r"[^\s,\ufeff]|\Z")
_HINTS = {
    r"\Z": "the text ends too soon",
    r"/\*": "a comment is not closed",
    "'": "JSON needs double quotes",
    "[\u2018\u2019\u201c\u201d]": "a curly quote stands where a straight one belongs",
    "[\u2212\u2013]": "a dash stands where a minus sign belongs",
    r"(True|False|None)\b": "JSON spells these true, false and null",
    r"\.\.\.|\u2026": "something was left out here",
    r"(?<=\d,)\d{3}|(?<=\d)[_ ]\d{3}": "write numbers without separators",
    r"\w+\s*:": "a key needs double quotes",
    "\0": "this looks like a binary file",
    "\n": "a string is not closed on its line",
}


class Document(NamedTuple):
    value: Any
    line: int


def documents(text: str, name: str, *, unpack: bool = False, of_requests: bool = True) -> Iterator[Document]:
    """Each JSON value in `text`, with the line on which it starts. `name` is for error messages.

    With `unpack`, an array gives its items instead, if it is all that the text holds or holds only objects.
    Unless it is `of_requests`, a value may have any number of objects.
    """
    most_objects = _MOST_OBJECTS if of_requests else inf
    reader, line, counted = _Reader(text, name, most_objects, most_objects), 1, 0
    for count, (start, value) in enumerate(reader.values(unpack), start=1):
        if count > MOST_ITEMS:
            raise reader.error(start, f"more than the limit of {MOST_ITEMS:,} requests: split the file")
        line += reader.text.count("\n", counted, start)
        counted = start
        yield Document(value, line)


def one_value(text: str, name: str, *, of_requests: bool = True) -> Any:
    found = list(islice(documents(text, name, of_requests=of_requests), 2))
    if len(found) != 1:
        instead = f"a second starts on line {found[1].line}" if found else "is empty"
        raise MisdealError(f"{name} must hold one JSON value, but {instead}")
    return found[0].value


def read_json(path: Path, *, of_requests: bool = False) -> Any:
    return one_value(read_text(path), str(path), of_requests=of_requests)


def read_with_a_long_list(path: Path, key: str, packed: Callable[[Any], Any]) -> Any:
    """As `read_json`, for an object with a list of requests under `key`. Each is `packed` as it is read.

    Decoded all at once, they would take ten times the size of the file.
    """
    reader, name = _Reader(read_text(path), str(path), _MOST_OBJECTS, inf), str(path)
    text = reader.text
    if found := re.search(rf'^  "{key}": (?=\[)', text, re.MULTILINE):
        items, end = reader.items(found.end(), packed)
        # The line ends stay, so that an error further on gives its place.
        emptied = "[" + "\n" * text.count("\n", found.end(), end) + "]"
        data = one_value(text[: found.end()] + emptied + text[end:], name, of_requests=False)
        if isinstance(data, dict) and data.get(key) == []:
            return data | {key: [item for _, item in items]}
    data = one_value(text, name, of_requests=False)
    is_list = isinstance(data, dict) and isinstance(data.get(key), list)
    return data | {key: [*map(packed, data[key])]} if is_list else data


class _RepeatedKey(Exception):
    pass


class _BadNumber(Exception):
    """Its arguments are the number as it was written, and what is wrong with it."""


class _Reader:
    """Decodes the values of one text. A place is an index into `text`."""

    def __init__(self, text: str, name: str, most_objects: float, most_in_outermost: float) -> None:
        """The limits are on the objects in one decoded value, and in an outermost object of the text."""
        self.text, self._name, self._most_objects = text, name, most_objects
        # Decoded, millions of tiny values take gigabytes. Counting them takes no time.
        if sum(map(text.count, ",[{")) > max(2 * MOST_ITEMS, len(text) // _LEAST_CHARACTERS_A_VALUE):
            raise self.error(
                0, f"millions of values too small to be requests, over the limit of {MOST_ITEMS:,}"
            )
        self.text = plain_json(text, most_in_outermost)
        #: Of the value that is being decoded.
        self._start = self._objects = 0

    def values(self, unpack: bool) -> Iterator[tuple[int, Any]]:
        first = start = self._find(_AFTER_GAP, 0)
        while start < len(self.text):
            if unpack and self.text[start] == "[":
                items, end = self.items(start)
                is_alone = start == first and self._find(_AFTER_GAP, end) == len(self.text)
                is_unpacked = is_alone or {type(item) for _, item in items} == {dict}
                yield from items if is_unpacked else [(start, [item for _, item in items])]
            else:
                value, end = self._decode(start)
                yield start, value
            start = self._find(_AFTER_GAP, end)

    def items(
        self, start: int, packed: Callable[[Any], Any] = lambda item: item
    ) -> tuple[list[tuple[int, Any]], int]:
        """An array's items, each with its start, and the array's end."""
        items: list[tuple[int, Any]] = []
        place = self._find(_AFTER_SPACE, start + 1)
        while not self.text.startswith("]", place):
            if len(items) == MOST_ITEMS:
                raise self.error(start, f"an array is over the limit of {MOST_ITEMS:,} items: split it")
            item, end = self._decode(place)
            items.append((place, packed(item)))
            place = self._find(_AFTER_SPACE, end)
            if self.text.startswith(",", place):
                place = self._find(_AFTER_SPACE, place + 1)
            elif not self.text.startswith("]", place):
                raise self._not_json(place, "Expecting ',' delimiter")
        return items, place + 1

    def error(self, place: int, problem: str) -> MisdealError:
        line, column = self.text.count("\n", 0, place) + 1, place - self.text.rfind("\n", 0, place)
        return MisdealError(f"{self._name}:{line}:{column}: {problem}")

    def _find(self, pattern: re.Pattern[str], place: int) -> int:
        return next(pattern.finditer(self.text, place)).start()

    def _decode(self, start: int) -> tuple[Any, int]:
        self._start, self._objects = start, 0
        # Kept on the reader, it would close a circle, and the text would stay in memory after it is read.
        decoder = json.JSONDecoder(
            object_pairs_hook=self._object, parse_int=_integer, parse_float=_float, parse_constant=_float
        )
        try:
            value, end = decoder.raw_decode(self.text, start)
            if self.text.count("[", start, end) + self.text.count("{", start, end) > MOST_NESTING:
                _check_nesting(value)
            return value, end
        except json.JSONDecodeError as error:
            raise self._not_json(error.pos, error.msg.removesuffix(" at")) from None
        except RecursionError:
            raise self.error(start, f"nested more than {MOST_NESTING} deep") from None
        except _RepeatedKey:
            place, key = _repeated_key(self.text, start)
            raise self.error(place, f"the key {key[:60]} appears twice in one object: remove one") from None
        except _BadNumber as bad:
            digits, problem = bad.args
            as_a_value = re.compile(rf'(?<![\w"]){re.escape(digits)}|\Z')
            raise self.error(self._find(as_a_value, start), problem) from None

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        self._objects += 1
        if self._objects > self._most_objects:
            raise self.error(self._start, f"a request is far over the limit of {MOST_ENTRIES:,} entries")
        if len(found := dict(pairs)) < len(pairs):
            raise _RepeatedKey
        return found

    def _not_json(self, place: int, complaint: str) -> MisdealError:
        hints = [hint for pattern, hint in _HINTS.items() if re.compile(pattern).match(self.text, place)]
        if place == self._start and self.text.startswith(":", place):
            hints.append("the outer braces are missing")
        if "','" in complaint:
            hints.append("a comma or a closing bracket is missing before this")
        return self.error(place, f"not JSON: {complaint}" + (f" ({hints[0]})" if hints else ""))


def _repeated_key(text: str, place: int) -> tuple[int, str]:
    """Where a key first comes again in its object, from `place` on. The decoder's hook is not told."""
    open_objects: list[set[str]] = []
    last_string = place, ""
    for token in tokens(text[place:]):
        if token == "{":
            open_objects.append(set())
        elif token == "}":
            open_objects.pop()
        elif token.startswith('"'):
            last_string = place, token
        elif token == ":":
            if (key := json.loads(last_string[1])) in open_objects[-1]:
                break
            open_objects[-1].add(key)
        place += len(token)
    return last_string


def _integer(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise _BadNumber(digits, f"a number has more than {MOST_DIGITS} digits")
    return int(digits)


def _float(digits: str) -> float:
    if not abs(number := float(digits)) < 10**MOST_DIGITS:
        raise _BadNumber(digits, f"{digits[:20]} is not a number that JSON can carry")
    return number


def _check_nesting(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MOST_NESTING):
        containers = (item.values() if isinstance(item, dict) else item for item in level)
        level = [inner for items in containers for inner in items if isinstance(inner, dict | list)]
    if level:
        raise RecursionError
