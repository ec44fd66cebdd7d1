"""The baseline: findings that a team knows of, and that do not fail its gate."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from misdeal.cases import FORMAT, check_format
from misdeal.causes import Cause
from misdeal.errors import MisdealError
from misdeal.explaining import headline
from misdeal.files import write_text
from misdeal.json_text import pretty, read_json
from misdeal.results import Finding
from misdeal_oracles.reference import OPS


class Known(NamedTuple):
    id: str
    cause: Cause
    op: str
    request: Any


def read_baseline(path: Path) -> list[Known]:
    """The traits are read, not worked out again: a new bug could widen what an old case seems to need."""
    return [
        Known(entry["id"], Cause(entry["symptom"], frozenset(entry["traits"])), entry["op"], entry["request"])
        for entry in _entries(path)
    ]


def _entries(path: Path) -> list[dict[str, Any]]:
    if not path.exists():
        raise MisdealError(f"the baseline {path} does not exist: --update-baseline writes it")
    data = read_json(path)
    check_format(data, str(path), "baseline")
    if not isinstance(entries := data.get("known"), list):
        raise MisdealError(f'{path} is not a saved baseline: it has no "known" list')
    for place, entry in enumerate(entries):
        complete = isinstance(entry, dict) and "request" in entry and entry.get("op") in OPS
        texts = complete and isinstance(entry.get("traits"), list) and [entry.get("id"), entry.get("symptom")]
        if not texts or not all(isinstance(text, str) for text in (*texts, *entry["traits"])):
            raise MisdealError(f"{path}: known[{place}] needs an id, a symptom, traits, an op and a request")
    return entries


def update_baseline(path: Path, findings: Iterable[Finding], fixed: Iterable[str]) -> None:
    """Add `findings` and take out the `fixed`. The other entries stay whole, with whatever a team added."""
    gone = set(fixed)
    entries = [entry for entry in (_entries(path) if path.exists() else []) if entry["id"] not in gone]
    entries += [
        {
            "id": each.id,
            "title": headline(each),
            "symptom": each.symptom,
            "traits": each.traits,
            "op": each.op,
            "request": each.request,
        }
        for each in findings
    ]
    write_text(path, pretty({"format": FORMAT, "known": entries}) + "\n")
