"""The values that we give a target, and must not write down when it echoes them."""

import base64
import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

_HIDDEN = "[hidden]"
# Anything shorter is hidden only where it stands as a word, or it would mangle other words and cards.
SHORTEST = 6
# A version or a count of threads would hide every seat and exit status that has its number.
_NO_SECRET = re.compile(r"\d\d?")
_MOST_LAYERS = 8
# The escapes of JSON, JavaScript, Python, Go, Rust and C, and `%u002B`.
_ESCAPE = re.compile(
    r"(?:\\U0000|[\\%]u)([0-9a-fA-F]{4})|\\x([0-9a-fA-F]{2})"
    r"|\\[ux]\{([0-9a-fA-F]{1,4})\}|\\([01][0-7]{2})|\\([ -~])"
)


class Secrets:
    def __init__(self) -> None:
        self._forms: set[str] = set()
        self._words: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def add(self, secret: str) -> None:
        # A service may echo a credential without its scheme.
        for part in filter(str.strip, (secret, secret.rpartition(" ")[2])):
            if _NO_SECRET.fullmatch(part):
                continue
            if len(part) < SHORTEST:
                self._words = self._words | {part}
            else:
                forms = (part, *_unescapings(part), *_base64_cores(part))
                self._forms = self._forms | {form for form in forms if len(form) >= SHORTEST}
        # In a query string, + and a space stand for each other.
        patterns = [
            "".join("[+ ]" if char in "+ " else re.escape(char) for char in form)
            for form in sorted(self._forms, key=len, reverse=True)
        ]
        patterns += map(_as_a_word, sorted(self._words))
        self._pattern = re.compile("|".join(patterns), re.IGNORECASE) if patterns else None

    def add_values(self, value: Any) -> None:
        """Takes each string and number in a JSON value for a secret."""
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                self.add_values(item)
        elif value is not None and not isinstance(value, bool):
            self.add(str(value))

    def hide(self, text: str) -> str:
        """The text with its secrets hidden, however they are escaped.

        Escapings mix and nest without end, so they are undone rather than listed. Text in which a secret
        shows only then is returned unescaped that far.
        """
        if self._pattern is None:
            return text
        for _ in range(_MOST_LAYERS):
            text = self._pattern.sub(_HIDDEN, text)
            revealing = next(filter(self._pattern.search, _unescapings(text)), None)
            if revealing is None:
                return text
            text = revealing
        return _HIDDEN


def _as_a_word(text: str) -> str:
    return r"(?<![^\W_])" * text[0].isalnum() + re.escape(text) + r"(?![^\W_])" * text[-1].isalnum()


def _unescapings(text: str) -> Iterator[str]:
    """`text` with one layer of escaping after another taken off."""
    for _ in range(_MOST_LAYERS):
        outer = text
        for unescape in (_without_backslashes, html.unescape, unquote, _without_nuls):
            if (inner := unescape(text)) != text:
                yield (text := inner)
        if text == outer:
            return


def _without_backslashes(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        digits = match[1] or match[2] or match[3]
        return match[5] or chr(int(digits, 16) if digits else int(match[4], 8))

    return _ESCAPE.sub(character, text)


def _without_nuls(text: str) -> str:
    """The text as meant, if it is UTF-16 that was read as UTF-8."""
    return text.replace("\0", "")


def _base64_cores(secret: str) -> Iterator[str]:
    """The part of its Base64 that does not depend on what stands around it, at each of three offsets."""
    data = secret.encode(errors="surrogateescape")
    for start in range(3):
        whole = data[start : start + (len(data) - start) // 3 * 3]
        yield base64.b64encode(whole).decode()
        yield base64.urlsafe_b64encode(whole).decode()
