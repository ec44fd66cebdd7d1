"""The baseline: the bugs that a team knows of, and the record of a run that showed them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, NotRequired, TypedDict

from misdeal.errors import MisdealError
from misdeal.model.judgement import Grade
from misdeal.model.question import Question, question_key, without_request_id
from misdeal.storage.declared import format_of, read_saved
from misdeal.storage.older_baselines import line_of_format_2
from misdeal.text.files import write_text
from misdeal.text.json_reading import read_with_a_long_list
from misdeal.text.json_writing import flat, pretty
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.names import Op
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft

FORMAT = 3
MOST_RECORDED = 50_000
"""About 45 MB, which is still within what misdeal reads."""
_NO_NAMES: frozenset[str] = frozenset()


class Known(Question):
    """A known bug, by its smallest case. Other keys are kept."""

    id: str
    symptom: str
    misreading: NotRequired[str | None]
    """If it has one, a request outside the record passes where this gives the target's very answer."""
    misreading_suspected: NotRequired[bool]
    """Whether the misreading fits only a part of the bug, and so is not its name."""
    fits_as_well: NotRequired[list[str]]
    """Misreadings that the run could not tell from that one. Any of them may stand in for it."""


class Line(Question, total=False):
    """A request of the recorded run, and how it fared."""

    wrong: list[str]
    """What was wrong in the answer, such as `min_raise_to=550`."""
    misreadings: list[str]
    """Those that together give that answer."""
    skipped: bool
    fields: str
    """For an `ok`, the fields that it gave, parted by spaces."""


class BaselineFile(TypedDict):
    """The bugs that a team knows of, and the record of a run that showed them. Other keys are kept."""

    known: list[Known]
    record: list[Line]
    seed: NotRequired[int | None]


class Recorded(NamedTuple):
    op: Op
    request: str
    """As JSON, which takes a tenth of the memory."""
    grade: Grade
    misreadings: frozenset[str] = _NO_NAMES

    @classmethod
    def of(cls, op: Op, request: Any, grade: Grade) -> Recorded:
        return cls(op, _as_text(request), _shared(grade))

    def draft(self) -> Draft:
        return Draft(self.op, json.loads(self.request))


def _as_text(request: Any) -> str:
    # One wide character would double the memory that reading the whole file takes.
    return flat(without_request_id(request), tight=True, in_ascii=True)


@lru_cache(maxsize=256)
def _shared(grade: Grade) -> Grade:
    """One object for equal grades, as most lines of a record have one of a few."""
    return grade


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A known bug, by its smallest case."""

    id: str
    op: Op
    request: Any
    symptom: Symptom
    misreading: str | None = None
    suspected: bool = False
    fits_as_well: Sequence[str] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    """The title, the topic, and whatever a team added."""

    @cached_property
    def key(self) -> bytes:
        return question_key(self.op, self.request)


@dataclass(frozen=True, kw_only=True)
class Baseline:
    entries: tuple[Entry, ...] = ()
    record: Mapping[bytes, Recorded] = field(default_factory=dict)
    """By `question_key`."""
    seed: int | None = None
    needs_a_record: bool = False
    """Whether it comes from before there were records."""
    extra: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(entry.misreading for entry in self.entries if entry.misreading)

    @cached_property
    def stand_ins(self) -> list[tuple[str, str]]:
        """Each name, with each misreading that the bug might just as well be."""
        return [(it.misreading, other) for it in self.entries if it.misreading for other in it.fits_as_well]

    @cached_property
    def has_unnamed_bugs(self) -> bool:
        """Whether it holds a wrong answer that its names do not explain."""
        wrong = (line for line in self.record.values() if line.grade.wrong)
        return not all(line.misreadings and line.misreadings <= self.names for line in wrong)

    def with_entries(self) -> dict[bytes, Recorded]:
        """The record, and a blank line for each entry whose case it lacks."""
        blank = {entry.key: Recorded.of(entry.op, entry.request, Grade()) for entry in self.entries}
        return {**blank, **self.record}

    def digest(self) -> str:
        """A digest that is equal for baselines that judge alike, however their files were saved."""
        whole = hashlib.sha256(repr((sorted(self.names), sorted(self.stand_ins), self.seed)).encode())
        for key in sorted(self.record):
            whole.update(key + flat(_answer_json(self.record[key])).encode())
        return whole.hexdigest()[:12]


def read_baseline(path: Path) -> Baseline:
    if not path.exists():
        raise MisdealError(f"the baseline {path} does not exist: --update-baseline writes it")
    data = read_with_a_long_list(path, "record", _packed)
    number = format_of(data, str(path), "baseline", FORMAT)
    data |= {"record": [], "seed": None} if number == 1 else {}
    file = read_saved(data, BaselineFile, str(path), "baseline")
    entries = tuple(map(_entry, file["known"], data["known"]))
    for name in (entry.misreading for entry in entries):
        if name is not None and name not in MISREADINGS:
            raise MisdealError(f"{path} names the misreading {name!r}, which this release does not know")
    record: dict[bytes, Recorded] = {}
    for place, line in enumerate(file["record"]):
        if number == 2:
            line = {**line, **line_of_format_2(line.get("wrong", []), [each.misreading for each in entries])}
        key, recorded = _recorded(line)
        first = record.setdefault(key, recorded)
        if first.grade != recorded.grade:
            raise MisdealError(f"{path}: record[{place}] repeats a request with another answer: keep one")
    return Baseline(
        entries=entries,
        record=record,
        seed=file.get("seed"),
        needs_a_record=number == 1,
        extra={key: value for key, value in data.items() if key not in (*file, "format")},
    )


def _entry(known: Known, whole: Mapping[str, Any]) -> Entry:
    return Entry(
        id=known["id"],
        op=known["op"],
        request=known["request"],
        symptom=Symptom.named(known["symptom"]),
        misreading=known.get("misreading"),
        suspected=known.get("misreading_suspected", False),
        fits_as_well=tuple(known.get("fits_as_well", ())),
        extra={key: value for key, value in whole.items() if key not in known},
    )


def _packed(line: Any) -> Any:
    """A line with its key and its text in place of the request."""
    if not (isinstance(line, dict) and "op" in line and "request" in line):
        return line
    return line | {"request": (question_key(line["op"], line["request"]), _as_text(line["request"]))}


def _recorded(line: Line) -> tuple[bytes, Recorded]:
    key, request = line["request"]
    fields = frozenset(line["fields"].split()) if "fields" in line else None
    grade = Grade(frozenset(line.get("wrong", ())), line.get("skipped", False), fields)
    return key, Recorded(
        line["op"], request, _shared(grade), frozenset(line.get("misreadings", ())) or _NO_NAMES
    )


def write_baseline(path: Path, baseline: Baseline) -> None:
    """Writes each request on a line whose place no other affects, so that a diff shows only what changed."""
    known = [_entry_json(entry) for entry in baseline.entries]
    head = {"format": FORMAT, **baseline.extra, "seed": baseline.seed, "known": known}
    fields = [f"  {flat(key)}: {pretty(value, 2, len(key) + 4)},\n" for key, value in head.items()]
    keys = sorted(baseline.record)
    lines = (_line(baseline.record[key]) + ("\n" if key is keys[-1] else ",\n") for key in keys)
    write_text(path, chain(["{\n", *fields, '  "record": [\n'], lines, ["  ]\n}\n"]))


def _entry_json(entry: Entry) -> dict[str, object]:
    question = {"op": entry.op, "request": entry.request}
    said: dict[str, object] = {"misreading": entry.misreading, "misreading_suspected": entry.suspected}
    said |= {"fits_as_well": list(entry.fits_as_well)}
    named = {key: value for key, value in said.items() if value}
    return {"id": entry.id, **named, **entry.extra, "symptom": entry.symptom, **question}


def _answer_json(recorded: Recorded) -> dict[str, object]:
    wrong, skipped, fields = recorded.grade
    said = {"wrong": sorted(wrong), "misreadings": sorted(recorded.misreadings), "skipped": skipped}
    given = {} if fields is None else {"fields": " ".join(sorted(fields))}
    return {key: value for key, value in said.items() if value} | given


def _line(recorded: Recorded) -> str:
    start = flat({**_answer_json(recorded), "op": recorded.op}, tight=True)
    return f'{start[:-1]},"request":{recorded.request}}}'
