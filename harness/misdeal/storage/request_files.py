"""Files of requests: bare ones, saved cases or `{"op", "request"}` objects, in a row or in an array."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from misdeal.errors import MisdealError
from misdeal.storage.cases import FORMAT, SavedCase, check_length
from misdeal.storage.declared import format_of, rules_from
from misdeal.text.files import STDIN, read_text
from misdeal.text.json_reading import documents
from misdeal_oracles import Rules
from misdeal_oracles.names import OPS, Op


@dataclass(frozen=True)
class RequestItem:
    where: str
    """`file:line`."""
    request: Any
    """Any JSON value. Whether it is a request at all is for the reference to say."""
    op: Op | None = None
    rules: Rules | None = None
    saved: SavedCase | None = None

    def by_itself(self) -> RequestItem:
        """The item, for whoever would send it with no other request before it."""
        if self.saved and self.saved.after:
            raise MisdealError(f"{self.where} fails only after other requests: use misdeal replay")
        return self


def read_requests(path: Path | str) -> Iterator[RequestItem]:
    """Each request in a file, or in standard input for `-`. A file without any is an error."""
    name = "<stdin>" if str(path) == STDIN else str(path)
    item = None
    for document in documents(read_text(path), name, unpack=True):
        item = _item(document.value, f"{name}:{document.line}")
        check_length(item.request, item.where)
        yield item
    if item is None:
        raise MisdealError(f"{name} holds no request")


def _item(value: Any, where: str) -> RequestItem:
    if not isinstance(value, dict) or "hand" in value or "request" not in value:
        return RequestItem(where, value)
    if "format" in value:
        format_of(value, where, "case", FORMAT)
    op = value.get("op")
    if op is not None and op not in OPS:
        raise MisdealError(f"{where}: op must be decide or settle, not {str(op)[:40]!r}")
    has_rules = "format" in value or "rules" in value
    rules = rules_from(value.get("rules", {}), where) if has_rules else None
    is_saved = op and isinstance(value.get("expected"), dict)
    saved = SavedCase.from_fields(value, where, None) if is_saved else None
    return RequestItem(where, value["request"], op, rules, saved)
