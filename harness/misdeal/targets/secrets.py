"""Filling environment variables into headers and URLs, and keeping their values out of all that we write."""

from __future__ import annotations

import json
import os
import re
from typing import Any
from urllib.parse import quote, unquote

from misdeal.errors import MisdealError
from misdeal.settings import VARIABLE

_HIDDEN = "[hidden]"
# Anything shorter is no secret, and hiding it would mangle words and cards.
_SHORTEST = 6


class Secrets:
    def __init__(self) -> None:
        self._forms: set[str] = set()

    def fill(self, template: str, where: str) -> str:
        """`template` with each `${NAME}` replaced by that variable, whose value is a secret from now on."""

        def value_of(match: re.Match[str]) -> str:
            name = match[1] or match[2]
            if not (value := os.environ.get(name, "").strip()):
                raise MisdealError(f"{where} needs the environment variable {name}, which is not set")
            self.add(value)
            return value

        return VARIABLE.sub(value_of, template)

    def add(self, secret: str) -> None:
        # A service may echo a credential without its scheme, and in the escaping of a URL or of JSON.
        for part in (secret, secret.rpartition(" ")[2]):
            if len(part) >= _SHORTEST:
                escaped = json.dumps(part)[1:-1]
                self._forms |= {
                    part,
                    quote(part, safe=""),
                    unquote(part),
                    escaped,
                    escaped.replace("/", "\\/"),
                }

    def hide(self, text: str) -> str:
        for form in sorted(self._forms, key=len, reverse=True):
            text = text.replace(form, _HIDDEN)
        return text

    def hide_in(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.hide(value)
        if isinstance(value, list):
            return [self.hide_in(item) for item in value]
        if isinstance(value, dict):
            return {self.hide(key): self.hide_in(item) for key, item in value.items()}
        return value
