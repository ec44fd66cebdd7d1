"""A saved case, and its file format."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from misdeal.errors import MisdealError
from misdeal.json_text import flat
from misdeal_oracles import Rules, Ruling, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.reference import OPS
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.verdicts import Verdict

FORMAT = 1
TOPICS = ("min_raise", "reopening", "side_pots", "order", "amounts", "format", "crash", "hang", "protocol")


@dataclass(frozen=True, kw_only=True)
class SavedCase:
    title: str
    topic: str
    source: str
    """Where the case and its expected verdict came from."""
    op: str
    request: Any
    expected: Verdict
    rules: Rules = DEFAULT_RULES
    extra: dict[str, Any] = field(default_factory=dict)
    """Every other key of the file, such as `note` and `found`. They are kept when it is rewritten."""
    path: Path | None = None

    @property
    def id(self) -> str:
        return self.path.stem if self.path else f"{self.topic}-{self.digest}"

    @property
    def digest(self) -> str:
        return digest(self.op, self.request, self.rules)

    @property
    def symptom(self) -> str:
        """For a regression, what was wrong when it was found."""
        found = self.extra.get("found")
        return str(found.get("symptom", "")) if isinstance(found, dict) else ""

    @property
    def traits(self) -> frozenset[str] | None:
        """For a regression, what the failure needed, if that was recorded."""
        found = self.extra.get("found")
        traits = found.get("traits") if isinstance(found, dict) else None
        return frozenset(map(str, traits)) if isinstance(traits, list) else None

    @property
    def shrunk(self) -> bool:
        found = self.extra.get("found")
        return isinstance(found, dict) and found.get("shrunk") is not False

    def holds_under(self, ruling: Ruling) -> bool:
        """Whether `ruling` bears out everything that this case expects."""
        reason = self.expected.get("reason", ruling.reason)
        same_status = (self.expected["status"], reason) == (ruling.status, ruling.reason)
        return same_status and not differences(ruling, self.expected)

    def checked_ruling(self) -> Ruling:
        """The reference's ruling under the case's own rules. It is an error if the two differ."""
        ruling = judge(self.op, self.request, self.rules)
        if not self.holds_under(ruling):
            wrong = differences(ruling, self.expected) if ruling.status == self.expected["status"] else []
            what = (
                f"{wrong[0].what} {wrong[0].actual}, but the reference says {wrong[0].expected}"
                if wrong
                else f"{self.expected['status']}, but the reference says {ruling.status} {ruling.reason}"
            )
            raise MisdealError(f"{self.path or self.id} expects {what.strip()}: one of the two is wrong")
        return ruling

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "title": self.title,
            "topic": self.topic,
            "source": self.source,
            "rules": self.rules.changes(),
            "op": self.op,
            "request": self.request,
            "expected": self.expected,
            **self.extra,
        }

    @classmethod
    def from_json(cls, data: Any, where: str, path: Path | None = None) -> SavedCase:
        check_format(data, where, "case")
        for key in ("op", "request", "expected"):
            if key not in data:
                raise MisdealError(f"{where} is not a saved case: it has no {key!r}")
        rest = dict(data)
        del rest["format"]
        op, expected = rest.pop("op"), rest.pop("expected")
        if op not in OPS:
            raise MisdealError(f"{where}: op must be decide or settle, not {op!r}")
        if not isinstance(expected, dict) or expected.get("status") not in ("ok", "illegal", "open"):
            raise MisdealError(f"{where}: expected must be an object whose status is ok, illegal or open")
        return cls(
            title=str(rest.pop("title", "")),
            topic=str(rest.pop("topic", "")),
            source=str(rest.pop("source", "")),
            op=op,
            request=rest.pop("request"),
            expected=expected,
            rules=rules_from(rest.pop("rules", {}), where),
            extra=rest,
            path=path,
        )


def check_format(data: Any, where: str, kind: str, newest: int = FORMAT) -> None:
    """Cases, baselines and reports all carry a `format` number."""
    if not isinstance(data, dict) or "format" not in data:
        raise MisdealError(f'{where} is not a saved {kind}: it has no "format" number')
    if type(data["format"]) is not int or data["format"] < 1:
        given = flat(data["format"])[:40]
        raise MisdealError(f'{where}: "format" must be a whole number such as {FORMAT}, not {given}')
    if data["format"] > newest:
        raise MisdealError(
            f"{where} has format {data['format']}, and this misdeal reads up to {newest}: upgrade misdeal"
        )


def rules_from(changes: Any, where: str, base: Rules = DEFAULT_RULES) -> Rules:
    if not isinstance(changes, dict):
        raise MisdealError(f"{where}: rules must map each name to a value")
    try:
        return base.updated(changes) if changes else base
    except ValueError as error:
        raise MisdealError(f"{where}: {error}") from None


def without_request_id(request: Any) -> Any:
    if not isinstance(request, dict):
        return request
    return {key: value for key, value in request.items() if key != "request_id" or value is None}


def digest(op: str, request: Any, rules: Rules) -> str:
    """Names a case by what is asked, whatever its `request_id`."""
    text = json.dumps([op, without_request_id(request), rules.changes()], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def question_key(op: str, request: Any) -> bytes:
    """Equal for the same question, under any rules. It is quick enough to take of every request."""
    question = op, without_request_id(request)
    try:
        text = orjson.dumps(question, option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError:
        text = json.dumps(question, sort_keys=True).encode()
    return hashlib.blake2b(text, digest_size=12).digest()


def expectation(ruling: Ruling) -> Verdict:
    """What a file records of a ruling: offers and wording are left out, as neither is fixed."""
    return {name: value for name, value in ruling.verdict().items() if name not in ("offers", "message")}
