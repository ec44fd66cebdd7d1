"""The baseline: the bugs that a team knows of, and the record of a run that showed them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from misdeal.cases import check_format, question_key
from misdeal.causes import Cause
from misdeal.errors import MisdealError
from misdeal.files import write_text
from misdeal.json_text import flat, pretty, read_json
from misdeal_oracles.reference import OPS

FORMAT = 2
"""Format 1 has entries and no record."""
MOST_RECORDED = 50_000
"""About 40 MB, which is still within what misdeal reads."""


class Recorded(NamedTuple):
    op: str
    request: Any
    wrong: frozenset[str] = frozenset()
    """What was wrong in the answer, such as `min_raise_to=550`."""
    skipped: bool = False


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A known bug, by its smallest case."""

    id: str
    op: str
    request: Any
    cause: Cause
    """It is read, not worked out again: a new bug could widen what an old case seems to need."""
    also: tuple[Cause, ...] = ()
    """Other forms in which it showed."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """The title, the topic, and whatever a team added."""

    @property
    def forms(self) -> tuple[Cause, ...]:
        return (self.cause, *self.also)


@dataclass(frozen=True, kw_only=True)
class Baseline:
    entries: tuple[Entry, ...] = ()
    record: Mapping[bytes, Recorded] = field(default_factory=dict)
    """By `question_key`."""
    seed: int | None = None
    format: int = FORMAT
    extra: Mapping[str, Any] = field(default_factory=dict)


def read_baseline(path: Path) -> Baseline:
    if not path.exists():
        raise MisdealError(f"the baseline {path} does not exist: --update-baseline writes it")
    data = read_json(path)
    check_format(data, str(path), "baseline", newest=FORMAT)
    has_record = data["format"] > 1
    for key in ("known", "record") if has_record else ("known",):
        if not isinstance(data.get(key), list):
            raise MisdealError(f'{path} is not a saved baseline: it has no "{key}" list')
    entries = [_entry(each, f"{path}: known[{place}]") for place, each in enumerate(data["known"])]
    record: dict[bytes, Recorded] = {}
    for place, line in enumerate(data["record"] if has_record else ()):
        recorded = _recorded(line, f"{path}: record[{place}]")
        first = record.setdefault(question_key(recorded.op, recorded.request), recorded)
        if first.wrong != recorded.wrong:
            raise MisdealError(f"{path}: record[{place}] repeats a request with another answer: keep one")
    return Baseline(
        entries=tuple(entries),
        record=record,
        seed=data["seed"] if type(data.get("seed")) is int else None,
        format=data["format"],
        extra=_besides(data, "format", "seed", "known", "record"),
    )


def _besides(data: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in keys}


def _is_question(data: Any) -> bool:
    return isinstance(data, dict) and "request" in data and data.get("op") in OPS


def _are_texts(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)


def _is_form(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("symptom"), str) and _are_texts(data.get("traits"))


def _entry(data: Any, where: str) -> Entry:
    if not (_is_question(data) and _is_form(data) and isinstance(data.get("id"), str)):
        raise MisdealError(f"{where} needs an id, a symptom, traits, an op and a request")
    others = data.get("other_forms", [])
    if not isinstance(others, list) or not all(map(_is_form, others)):
        raise MisdealError(f"{where}: each of other_forms needs a symptom and traits")
    cause, *also = (Cause(form["symptom"], frozenset(form["traits"])) for form in (data, *others))
    extra = _besides(data, "id", "symptom", "traits", "other_forms", "op", "request")
    return Entry(
        id=data["id"], op=data["op"], request=data["request"], cause=cause, also=tuple(also), extra=extra
    )


def _recorded(data: Any, where: str) -> Recorded:
    if not (_is_question(data) and _are_texts(data.get("wrong", []))):
        raise MisdealError(f'{where} needs an op and a request, and its "wrong" must be a list of strings')
    wrong = frozenset(data.get("wrong", ()))
    return Recorded(data["op"], data["request"], wrong, data.get("skipped") is True)


def write_baseline(path: Path, baseline: Baseline) -> None:
    """A request has one line, in a place that no other request affects: a diff shows only what changed."""
    known = [_entry_json(entry) for entry in baseline.entries]
    head = {"format": FORMAT, **baseline.extra, "seed": baseline.seed, "known": known}
    fields = [f"  {flat(key)}: {pretty(value, 2, len(key) + 4)},\n" for key, value in head.items()]
    lines = ",\n".join(_line(baseline.record[key]) for key in sorted(baseline.record))
    write_text(path, "{\n" + "".join(fields) + f'  "record": [\n{lines}\n  ]\n}}\n')


def _form_json(cause: Cause) -> dict[str, Any]:
    return {"symptom": cause.symptom, "traits": sorted(cause.traits)}


def _entry_json(entry: Entry) -> dict[str, Any]:
    others = {"other_forms": [_form_json(form) for form in entry.also]} if entry.also else {}
    question = {"op": entry.op, "request": entry.request}
    return {"id": entry.id, **entry.extra, **_form_json(entry.cause), **others, **question}


def _line(recorded: Recorded) -> str:
    answer: dict[str, Any] = {"wrong": sorted(recorded.wrong)} if recorded.wrong else {}
    answer |= {"skipped": True} if recorded.skipped else {}
    return flat({**answer, "op": recorded.op, "request": recorded.request}, tight=True)
