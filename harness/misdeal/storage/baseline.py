"""The baseline: the bugs that a team knows of, and the record of a run that showed them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from misdeal.errors import MisdealError
from misdeal.model.cause import Cause
from misdeal.model.question import Question, question_key
from misdeal.storage.declared import format_of, read_saved
from misdeal.text.files import write_text
from misdeal.text.json_reading import read_json
from misdeal.text.json_writing import flat, pretty
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.names import Op
from misdeal_oracles.symptoms import Symptom

FORMAT = 2
"""Format 1 has entries and no record."""
MOST_RECORDED = 50_000
"""About 40 MB, which is still within what misdeal reads."""


class Form(TypedDict):
    symptom: str
    traits: list[str]


class _KnownCase(Question, Form):
    id: str


class Known(_KnownCase, total=False):
    """A known bug, by its smallest case. Other keys are kept."""

    misreading: str | None
    """If it has one, it excuses exactly the answers that this predicts, and none by resemblance."""
    other_forms: list[Form]
    """Other ways in which it showed."""


class Line(Question, total=False):
    """A request of the recorded run."""

    wrong: list[str]
    """What was wrong in the answer, such as `min_raise_to=550`."""
    skipped: bool


class _Format1(TypedDict):
    known: list[Known]


class _Format2(_Format1):
    record: list[Line]


class BaselineFile(_Format2, total=False):
    """The bugs that a team knows of, and the record of a run that showed them. Other keys are kept."""

    seed: int | None


class Recorded(NamedTuple):
    op: Op
    request: Any
    wrong: frozenset[str] = frozenset()
    skipped: bool = False


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A known bug, by its smallest case."""

    id: str
    op: Op
    request: Any
    cause: Cause
    """It is read, not worked out again: a new bug could widen what an old case seems to need."""
    misreading: str | None = None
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
    number = format_of(data, str(path), "baseline", FORMAT)
    file = read_saved(
        data if number > 1 else {**data, "record": [], "seed": None}, BaselineFile, str(path), "baseline"
    )
    record: dict[bytes, Recorded] = {}
    for place, line in enumerate(file["record"]):
        recorded = Recorded(
            line["op"], line["request"], frozenset(line.get("wrong", ())), line.get("skipped", False)
        )
        if record.setdefault(question_key(line["op"], line["request"]), recorded).wrong != recorded.wrong:
            raise MisdealError(f"{path}: record[{place}] repeats a request with another answer: keep one")
    for name in (known.get("misreading") for known in file["known"]):
        if name is not None and name not in MISREADINGS:
            raise MisdealError(f"{path} names the misreading {name!r}, which this release does not know")
    return Baseline(
        entries=tuple(map(_entry, file["known"], data["known"])),
        record=record,
        seed=file.get("seed"),
        format=number,
        extra={key: value for key, value in data.items() if key not in (*file, "format")},
    )


def _entry(known: Known, whole: Mapping[str, Any]) -> Entry:
    cause, *also = (
        Cause(Symptom.named(form["symptom"]), frozenset(form["traits"]))
        for form in (known, *known.get("other_forms", ()))
    )
    extra = {key: value for key, value in whole.items() if key not in known}
    return Entry(
        id=known["id"],
        op=known["op"],
        request=known["request"],
        cause=cause,
        misreading=known.get("misreading"),
        also=tuple(also),
        extra=extra,
    )


def write_baseline(path: Path, baseline: Baseline) -> None:
    """A request has one line, in a place that no other request affects: a diff shows only what changed."""
    known = [_entry_json(entry) for entry in baseline.entries]
    head = {"format": FORMAT, **baseline.extra, "seed": baseline.seed, "known": known}
    fields = [f"  {flat(key)}: {pretty(value, 2, len(key) + 4)},\n" for key, value in head.items()]
    lines = ",\n".join(_line(baseline.record[key]) for key in sorted(baseline.record))
    write_text(path, "{\n" + "".join(fields) + f'  "record": [\n{lines}\n  ]\n}}\n')


def _form_json(cause: Cause) -> Form:
    return {"symptom": cause.symptom, "traits": sorted(cause.traits)}


def _entry_json(entry: Entry) -> dict[str, object]:
    others = {"other_forms": [_form_json(form) for form in entry.also]} if entry.also else {}
    question = {"op": entry.op, "request": entry.request}
    named = {"misreading": entry.misreading} if entry.misreading else {}
    return {"id": entry.id, **named, **entry.extra, **_form_json(entry.cause), **others, **question}


def _line(recorded: Recorded) -> str:
    answer: dict[str, object] = {"wrong": sorted(recorded.wrong)} if recorded.wrong else {}
    answer |= {"skipped": True} if recorded.skipped else {}
    return flat({**answer, "op": recorded.op, "request": recorded.request}, tight=True)
