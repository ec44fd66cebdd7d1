"""The HTML report: one file that needs no network."""

from __future__ import annotations

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import resources
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from misdeal.explaining import Story, explain, headline
from misdeal.explaining.findings import Account
from misdeal.explaining.layout import as_json, clipped
from misdeal.explaining.story import positions
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.reports import wording
from misdeal.reports.frames import frames_of, seats_of
from misdeal.text.json_writing import pretty
from misdeal.text.safe import inert
from misdeal_oracles.comparing import wrong_fields
from misdeal_oracles.replies import Malformed, normal
from misdeal_oracles.verdicts import FIELDS, Verdict
from misdeal_strategies.games import DEFAULT_GAMES
from misdeal_strategies.situations.names import CONTEXTS
from misdeal_strategies.situations.reach import groups_within

_MOST_REQUEST_CHARACTERS = 50_000
_DARKEST_SHADE = 4
# Each drawn finding adds about 11 kB.
MOST_DRAWN = 100
MOST_LISTED = 1000


class _Row(NamedTuple):
    field: str
    expected: str
    actual: str
    wrong: bool


def render(report: Report) -> str:
    style, script = _asset("report.css"), _asset("report.js")
    return _template().render(
        report=report,
        outcome=wording.outcome(report),
        facts=wording.facts(report),
        notes=wording.notes(report),
        sections=[_section(each) for each in wording.sections(report)],
        missed=[*wording.missed_situations(report), *report.unseen],
        groups=groups_within(report.without, report.games, report.rules),
        contexts=(*CONTEXTS, *(name for name in report.games if name not in DEFAULT_GAMES)),
        shade=lambda count: min(len(str(count)), _DARKEST_SHADE) if count else 0,
        rounded=_rounded,
        style=Markup(style),
        script=Markup(script),
        # Escaping already keeps a target's words as text. Should it ever fail, the browser runs only these.
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; base-uri 'none'",
    )


def _section(section: wording.Section) -> tuple[wording.Section, list[dict[str, Any]], list[tuple[str, str]]]:
    """The section, the findings to draw, and those to list. Topics take turns, so none is crowded out."""
    topics = (list(group) for _, group in groupby(section.findings, key=lambda finding: finding.topic))
    in_turn = [finding for row in zip_longest(*topics) for finding in row if finding]
    drawn = set(map(id, in_turn[:MOST_DRAWN]))
    others = [finding for finding in section.findings if id(finding) not in drawn]
    # A link goes by the finding's id, so that it never leads to another one in the next run's report.
    start = f"{section.kind}-" if section.kind in ("dispute", "departure") else ""
    views, taken = [], Counter[str]()
    for each in (each for each in section.findings if id(each) in drawn):
        anchor = start + re.sub(r"[^\w-]", "_", each.id, flags=re.ASCII)
        taken[anchor] += 1
        views.append(_view(each) | {"anchor": anchor if taken[anchor] == 1 else f"{anchor}.{taken[anchor]}"})
    return section, views, [(finding.id, headline(finding)) for finding in others[:MOST_LISTED]]


def _rounded(count: int) -> str:
    """Short enough for a cell of the map."""
    return str(count) if count < 10**4 else f"{count // 10**3}k" if count < 10**6 else f"{count // 10**6}M"


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: inert(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_asset("report.html"))


def _view(finding: Finding) -> dict[str, Any]:
    view = {
        "finding": finding,
        "topic": finding.topic,
        "headline": headline(finding),
        "tags": wording.tags(finding),
        "text": "\n".join(explain(finding)),
        "account": None,
    }
    try:
        account = Account(finding)
        story = account.story
        return view | {
            "account": account,
            "rows": _side_by_side(story, finding.actual),
            "request": clipped(pretty(finding.request), _MOST_REQUEST_CHARACTERS),
            "hand": {"seats": seats_of(story), "frames": frames_of(story, account.point.entry)}
            if story.steps
            else None,
        }
    except Exception:
        # The account as text says what went wrong.
        return view


def _side_by_side(story: Story, actual: Any) -> list[_Row]:
    """The status, and each field that the target gave: the others are not compared."""
    ruling = story.ruling
    expected = ruling.verdict()
    if not isinstance(actual, dict):
        return [_Row("reply", as_json({"status": ruling.status}), as_json(actual, 600), True)]
    wrong = list(wrong_fields(ruling, actual)) + (["status"] if actual.get("status") != ruling.status else [])
    fields = ["status", *(field for field in FIELDS[ruling.op] if field in actual and field in expected)]
    fields += ["reason"] if "reason" in expected or actual.get("reason") else []
    rows = [
        _Row(field, _cell(story, field, expected), _cell(story, field, actual), field in wrong)
        for field in fields
    ]
    return sorted(rows, key=lambda row: not row.wrong)


def _cell(story: Story, field: str, verdict: Verdict) -> str:
    value = verdict.get(field, "")
    if isinstance(value, str) and field in ("status", "reason"):
        return clipped(value, 600)
    if story.steps:
        with suppress(Malformed):
            if lines := _in_words(field, value, positions(story.steps[0].hand.table)):
                return clipped("\n".join(lines), 2000)
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        return clipped("\n".join(as_json(item) for item in value[:50]), 2000)
    if isinstance(value, dict):
        value = {seat: value[seat] for seat in sorted(value, key=str)}
    return as_json(value, 600)


def _in_words(field: str, value: Any, names: Mapping[int, str]) -> list[str]:
    def who(*seats: Any) -> str:
        return ", ".join(by_text.get(str(seat), f"seat {seat}") for seat in seats)

    by_text = {str(seat): name for seat, name in names.items()}
    if field in ("stacks", "bets"):
        chips = normal(field, value)
        return [f"{who(seat):<6}{chips.get(seat, 0)}" for seat in {**by_text, **chips}]
    if field == "pots":
        return [f"{pot['amount']} for {who(*pot['seats'])}" for pot in normal(field, value)]
    if field == "knockouts":
        return [f"{who(seat)} by {who(*by)}" for seat, by in normal(field, value).items()]
    if field == "offers":
        return [
            f"{offer['action']} {offer['amount'] or ''}"
            + (f" ({offer['pot_size']:.4g} pot)" if offer["pot_size"] else "")
            for offer in normal(field, value)
        ]
    return []
