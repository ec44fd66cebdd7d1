"""A saved case, and its file format."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypedDict

from misdeal.errors import MisdealError
from misdeal.model.question import Question, digest
from misdeal.storage.declared import Misfit, fitted, format_of, read_saved, rules_from
from misdeal.storage.outdated import FORMER_REASONS, as_it_was_read, was_ruled_otherwise
from misdeal.text.json_reading import MOST_ENTRIES
from misdeal.text.request_paths import nearest_object
from misdeal_oracles import Rules, Ruling
from misdeal_oracles.comparing import differences
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import Judged, Op, Topic
from misdeal_oracles.reference import REFERENCE
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.symptoms import Symptom
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies.fitting import written_out

FORMAT = 1


class Expected(TypedDict):
    """A verdict. It may hold only the fields that its source settles."""

    status: Judged


class Found(TypedDict, total=False):
    """The failure that a regression was saved for."""

    target: str
    symptom: str
    traits: list[str]
    actual: Verdict
    misreading: str
    shrunk: bool
    """False if the case is not the smallest of its kind."""


class _Essentials(TypedDict):
    op: Op
    request: Any
    """Any JSON value, since an illegal request may be malformed."""
    expected: Expected


class CaseFile(_Essentials, total=False):
    """One file of the corpus. Unknown keys are allowed, and kept when the file is rewritten."""

    title: str
    topic: Topic
    source: str
    """Where the case and its expected verdict came from."""
    address: str
    """Where the source can be read."""
    rules: Rules
    note: str
    origin: Literal["import"]
    """Set on a golden case that is no sourced ruling, and so may be removed when redundant."""
    found: Found
    after: list[Question]
    """Requests to send just before this one. Their answers must be right too."""


@dataclass(frozen=True, kw_only=True)
class SavedCase:
    title: str
    topic: str
    source: str
    op: Op
    request: Any
    expected: Verdict
    rules: Rules = DEFAULT_RULES
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Every other key of the file, such as `note` and `found`."""
    path: Path | None = None

    @property
    def id(self) -> str:
        if self.is_of_the_suite:
            return str(self.extra["id"])
        return self.path.stem if self.path else f"{self.topic}-{self.digest}"

    @property
    def is_of_the_suite(self) -> bool:
        """Whether it is of the bundled suite, and so shares a file with the other cases of its game."""
        return "id" in self.extra and str(self.path).endswith(".jsonl")

    @property
    def digest(self) -> str:
        return digest(self.op, self.request, self.rules, self.after)

    @cached_property
    def after(self) -> list[Question]:
        try:
            return fitted(self.extra["after"], list[Question]) if "after" in self.extra else []
        except Misfit:
            raise MisdealError(f"{self.path or self.id}: after must be a list of ops with requests") from None

    @cached_property
    def found(self) -> Found | None:
        with suppress(Misfit):
            return fitted(self.extra["found"], Found) if "found" in self.extra else None
        return None

    @property
    def symptom(self) -> Symptom | None:
        """For a regression, what was wrong when it was found."""
        return Symptom.named(self.found["symptom"]) if self.found and "symptom" in self.found else None

    @property
    def is_about_omitted_fields(self) -> bool:
        return self.expected.get("reason") == "omitted_fields"

    @property
    def needs_its_omissions(self) -> bool:
        """Whether it was saved for a failure on a request with fields left out, which must stay so."""
        failed = self.symptom is not None and self.symptom.is_failure
        omits = written_out(self.request, DEFAULT_RULES) is not self.request
        return self.is_about_omitted_fields or (failed and omits)

    def holds_under(self, ruling: Ruling) -> bool:
        """Whether `ruling` bears out everything that this case expects."""
        reason = self.expected.get("reason", ruling.reason)
        same_reason = reason in (ruling.reason, FORMER_REASONS.get(ruling.reason, ruling.reason))
        return (
            self.expected["status"] == ruling.status
            and same_reason
            and not differences(ruling, self.expected)
        )

    def checked_ruling(self) -> Ruling:
        """The reference's ruling under the case's own rules. It is an error if the two differ.

        That is, unless the case `is_outdated`.
        """
        return self._checked[0]

    @property
    def is_outdated(self) -> bool:
        """Whether it expects what an earlier release ruled, and this one does not."""
        return self._checked[1]

    @cached_property
    def _checked(self) -> tuple[Ruling, bool]:
        ruling = REFERENCE.judge(self.op, self.request, self.rules, for_target=self.is_about_omitted_fields)
        if not self.holds_under(ruling):
            former = REFERENCE.judge(self.op, as_it_was_read(self.request), self.rules)
            if was_ruled_otherwise(self.request, ruling, self.expected) or self.holds_under(former):
                return ruling, True
            wrong = differences(ruling, self.expected) if ruling.status == self.expected["status"] else []
            what = (
                f"{wrong[0].what} {wrong[0].actual}, but the reference says {wrong[0].expected}"
                if wrong
                else f"{self.expected['status']}, but the reference says {ruling.status} {ruling.reason}"
            )
            raise MisdealError(f"{self.path or self.id} expects {what.strip()}: one of the two is wrong")
        return ruling, False

    def to_json(self) -> JsonObject:
        about = {"format": FORMAT, "title": self.title, "topic": self.topic, "source": self.source}
        asked = {"rules": self.rules.changes(), "op": self.op, "request": self.request}
        return {**about, **asked, "expected": self.expected, **self.extra}

    @classmethod
    def from_json(cls, data: Any, where: str, path: Path | None = None) -> SavedCase:
        """Reads a case. A slip in its description is let pass, and left to `corpus verify`."""
        format_of(data, where, "case", FORMAT)
        read_saved(data, _Essentials, where, "case")
        check_length(data["request"], where)
        return cls.from_fields(data, where, path)

    @classmethod
    def from_fields(cls, data: JsonObject, where: str, path: Path | None) -> SavedCase:
        rest = {key: value for key, value in data.items() if key != "format"}
        return cls(
            title=str(rest.pop("title", "")),
            topic=str(rest.pop("topic", "")),
            source=str(rest.pop("source", "")),
            op=rest.pop("op"),
            request=rest.pop("request"),
            expected=rest.pop("expected"),
            rules=rules_from(rest.pop("rules", {}), where),
            extra=rest,
            path=path,
        )


def check_length(request: Any, where: str) -> None:
    path, actions = nearest_object(request, "hand.actions.entries")
    entries = actions.get("entries") if path == "hand.actions" else None
    if isinstance(entries, list) and len(entries) > MOST_ENTRIES:
        raise MisdealError(f"{where}: {len(entries):,} entries are over the limit of {MOST_ENTRIES:,}")
