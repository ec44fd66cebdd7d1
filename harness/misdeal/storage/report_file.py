"""The JSON report. `Report` and `Finding` declare its keys."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import msgspec

from misdeal.model.counts import Count, Coverage
from misdeal.model.finding import Finding
from misdeal.model.report import FINDING_LISTS, Report
from misdeal.storage.declared import format_of, read_saved, rules_from
from misdeal.text.json_reading import read_json
from misdeal.text.json_writing import pretty
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.situations.names import GAME_SITUATIONS, SITUATIONS

FORMAT = 1
CoverageOnFile = dict[str, dict[str, Count]]

_TOTAL = "total"


def render(report: Report, **derived: Any) -> str:
    """The file's text. What is `derived` from the report is there for scripts, and is not read back."""
    data = {"format": FORMAT, **_plain(report), "exit_code": report.exit_code, **derived}
    data["seconds"] = round(report.seconds, 2)
    data |= {name: [_plain(finding) for finding in getattr(report, name)] for name in FINDING_LISTS}
    coverage: CoverageOnFile = {
        name: {_TOTAL: 0}
        for names in (SITUATIONS, *(GAME_SITUATIONS.get(game, ()) for game in report.games))
        for name in names
    }
    for (situation, context), count in sorted(report.coverage.items()):
        coverage.setdefault(situation, {})[context or _TOTAL] = count
    return pretty({**data, "coverage": coverage}) + "\n"


def _plain(record: Report | Finding) -> JsonObject:
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return values | {"rules": record.rules.changes()}


def read_report(path: Path) -> Report:
    return report_from(read_json(path), str(path))


def report_from(data: Any, where: str) -> Report:
    format_of(data, where, "report", FORMAT)
    report = read_saved(data, Report, where, "report", custom={Symptom: _symptom, Coverage: _coverage})
    # Other unknown keys are passed over, but under an unknown rule the findings would be misjudged.
    for part in (data, *(finding for name in FINDING_LISTS for finding in data.get(name, ()))):
        rules_from(part.get("rules", {}), where)
    return report


def _symptom(value: Any) -> Symptom:
    return Symptom.named(msgspec.convert(value, str))


def _coverage(value: Any) -> Coverage:
    return Coverage(
        {
            (situation, "" if context == _TOTAL else context): count
            for situation, counts in msgspec.convert(value, CoverageOnFile).items()
            for context, count in counts.items()
            if count
        }
    )
