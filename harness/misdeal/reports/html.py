"""The HTML report: one file that needs no network."""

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
from misdeal.reports.untested import missed, situations, untested
from misdeal.text.json_writing import pretty
from misdeal.text.safe import inert
from misdeal_oracles.comparing import differences
from misdeal_oracles.replies import Malformed, normal
from misdeal_oracles.verdicts import FIELDS, Verdict
from misdeal_strategies.games import DEFAULT_GAMES
from misdeal_strategies.situations.names import CONTEXTS

_MOST_REQUEST_CHARACTERS = 50_000
_DARKEST_SHADE = 4
# Each drawn finding adds about 11 kB.
_MOST_DRAWN = 100
_MOST_LISTED = 1000


_Section = tuple[wording.Section, list[dict[str, Any]], list[tuple[str, str]]]
"""With the findings to draw, and those to list."""


class _Row(NamedTuple):
    field: str
    expected: str
    actual: list[tuple[str, bool]]
    """Its lines, and whether each is to be picked out from the others."""
    mark: str


def render(report: Report) -> str:
    style, script = _asset("report.css"), _asset("report.js")
    sections = [_section(each) for each in wording.sections(report)]
    return _template().render(
        report=report,
        outcome=wording.outcome(report),
        facts=wording.facts(report),
        sections=sections,
        untested=untested(report),
        groups=situations(report),
        missed=missed(report),
        saved=[(result, _saved(report, result, sections)) for result in ("failed", "skipped", "passed")],
        contexts=(*CONTEXTS, *(name for name in report.games if name not in DEFAULT_GAMES)),
        shade=lambda count: min(len(str(count)), _DARKEST_SHADE) if count else 0,
        rounded=_rounded,
        style=Markup(style),
        script=Markup(script),
        # Escaping already keeps a target's words as text. Should it ever fail, the browser runs only these.
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; base-uri 'none'",
    )


def _section(section: wording.Section) -> _Section:
    """The findings of a section to draw. Topics take turns, so that none is crowded out."""
    topics = (list(group) for _, group in groupby(section.findings, key=lambda finding: finding.topic))
    in_turn = [finding for row in zip_longest(*topics) for finding in row if finding]
    drawn = set(map(id, in_turn[:_MOST_DRAWN]))
    others = [finding for finding in section.findings if id(finding) not in drawn]
    # A link must not lead to another bug in the next run's report. A name lasts, and else the hand's id.
    start = f"{section.kind}-" if section.kind in ("dispute", "departure") else ""
    views, taken = [], Counter[str]()
    for each in (each for each in section.findings if id(each) in drawn):
        anchor = start + re.sub(r"[^\w-]", "_", each.misreading or each.id, flags=re.ASCII)
        taken[anchor] += 1
        views.append(_view(each) | {"anchor": anchor if taken[anchor] == 1 else f"{anchor}.{taken[anchor]}"})
    return section, views, [(finding.id, headline(finding)) for finding in others[:_MOST_LISTED]]


def _saved(report: Report, result: str, sections: list[_Section]) -> list[tuple[str, str, str]]:
    """Each saved case that fared so, with a remark, and the anchor of its finding."""
    views = {view["finding"].id: view for _, drawn, _ in sections for view in drawn}
    rows = []
    for name in (name for name, given in report.saved.items() if given == result):
        finding = wording.finding_of_saved(report, name) if result == "failed" else None
        view = views.get(finding.id, {}) if finding else {}
        remark = view.get("headline") or report.saved_skipped.get(name, "")
        rows.append((name, remark, view.get("anchor", "")))
    return rows


def _rounded(count: int) -> str:
    """A count that is short enough for a cell of the map."""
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
            "rows": _side_by_side(account),
            "earlier": [clipped(pretty(each["request"]), _MOST_REQUEST_CHARACTERS) for each in finding.after],
            "request": clipped(pretty(finding.request), _MOST_REQUEST_CHARACTERS),
            "hand": {"seats": seats_of(story), "frames": frames_of(story, account.point.entry)}
            if story.steps
            else None,
        }
    except Exception:
        # The account as text says what went wrong.
        return view


def _side_by_side(account: Account) -> list[_Row]:
    """The status, and each field that the target gave: the others are not compared."""
    story, actual = account.story, account.finding.actual
    ruling, expected = story.ruling, story.ruling.verdict()
    if not isinstance(actual, dict):
        return [_Row("reply", as_json({"status": ruling.status}), [(as_json(actual, 600), False)], "differs")]
    marks = dict.fromkeys(account.other_fields, "also differs") | dict.fromkeys(account.own_fields, "differs")
    marks |= {"status": "differs"} if actual.get("status") != ruling.status else {}
    fields = ["status", *(field for field in FIELDS[ruling.op] if field in actual and field in expected)]
    fields += ["reason"] if "reason" in expected or actual.get("reason") else []
    rows = []
    for field in fields:
        lines = _cell(story, field, actual).split("\n")
        items = actual[field] if field == "offers" and isinstance(actual[field], list) else []
        is_wrong = [bool(differences(ruling, {"status": "ok", field: [offer]})) for offer in items]
        picked = list(zip(lines, [*is_wrong, *[False] * len(lines)], strict=False))
        rows.append(_Row(field, _cell(story, field, expected), picked, marks.get(field, "")))
    return sorted(rows, key=lambda row: (row.mark != "differs", not row.mark))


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
