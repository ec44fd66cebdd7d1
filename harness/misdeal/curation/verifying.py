"""Holding a saved case to the schema and to both oracles. Nothing is ever rewritten to make it pass."""

from __future__ import annotations

from pathlib import Path

from misdeal.cases import SavedCase, check_format
from misdeal.errors import MisdealError
from misdeal.json_text import read_json
from misdeal.schemas import check_against
from misdeal_oracles.comparing import differences
from misdeal_oracles.second_opinion import second_opinion


def verify_file(path: Path) -> str:
    """What pokerkit makes of a sound case: it `agrees`, `departs` or `abstains`. Raises if it is unsound."""
    data = read_json(path)
    # First, so that a newer format is named as such and not as a breach of this one's schema.
    check_format(data, str(path), "case")
    if problem := check_against("case", data):
        raise MisdealError(f"{path} breaks the schema: {problem}")
    case = SavedCase.from_json(data, str(path), path)
    ruling = case.checked_ruling()
    opinion = second_opinion(case.op, case.request, case.rules)
    if opinion.outcome == "disputes":
        about = ", ".join(each.symptom for each in differences(ruling, opinion.verdict)) or "the verdict"
        raise MisdealError(f"{path}: pokerkit disputes the reference on {about}")
    return opinion.outcome
