"""The JSON report: writing it, and reading it back to merge or to render."""

from __future__ import annotations

from collections import Counter
from dataclasses import fields
from pathlib import Path
from typing import Any

from misdeal.cases import FORMAT, check_format, rules_from
from misdeal.errors import MisdealError
from misdeal.json_text import pretty, read_json
from misdeal.results import Finding, Report
from misdeal.schemas import check_against
from misdeal_strategies.situations.names import SITUATIONS

_LISTS = ("findings", "disputes", "departures")
_TOTAL = "total"


def render(report: Report) -> str:
    data = {"format": FORMAT, **_plain(report), "exit_code": report.exit_code}
    data["seconds"] = round(report.seconds, 2)
    data |= {name: [_plain(finding) for finding in getattr(report, name)] for name in _LISTS}
    coverage: dict[str, dict[str, int]] = {name: {_TOTAL: 0} for name in SITUATIONS}
    for (situation, context), count in sorted(report.coverage.items()):
        coverage.setdefault(situation, {})[context or _TOTAL] = count
    return pretty({**data, "coverage": coverage}) + "\n"


def _plain(record: Report | Finding) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)} | {
        "rules": record.rules.changes()
    }


def read_report(path: Path) -> Report:
    return report_from(read_json(path), str(path))


def report_from(data: Any, where: str) -> Report:
    check_format(data, where, "report")
    if problem := check_against("report", data):
        raise MisdealError(f"{where} is not a saved report: {problem}")

    def arguments(kind: type[Report | Finding], given: dict[str, Any]) -> dict[str, Any]:
        names = {field.name for field in fields(kind)}
        rules = rules_from(given.get("rules", {}), where)
        return {name: value for name, value in given.items() if name in names} | {"rules": rules}

    lists = {name: [Finding(**arguments(Finding, each)) for each in data.get(name, [])] for name in _LISTS}
    coverage = Counter(
        {
            (situation, "" if context == _TOTAL else context): count
            for situation, counts in data.get("coverage", {}).items()
            for context, count in counts.items()
            if count
        }
    )
    return Report(**arguments(Report, {**data, **lists, "coverage": coverage}))
