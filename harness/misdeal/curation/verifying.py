"""Holding a saved case to the schema and to both oracles. Nothing is ever rewritten to make it pass."""

from collections.abc import Sequence
from pathlib import Path

from misdeal.curation.schemas import check_against
from misdeal.errors import MisdealError
from misdeal.storage.cases import FORMAT, SavedCase
from misdeal.storage.corpus import bundled_root, case_files, select, suite_cases
from misdeal.storage.declared import format_of
from misdeal.targets.lookalikes import lookalikes_in
from misdeal.text.json_reading import read_json
from misdeal_oracles.comparing import differences
from misdeal_oracles.verdicts import FIELDS

_BESIDE_ANY_STATUS = ("status", "reason", "entry", "message", "hint", "note", "comment")


class Unverifiable(MisdealError):
    """A case expects something that is never compared, so verifying it would show nothing of that."""


def to_verify(root: Path, names: Sequence[str], *, bundled: bool) -> list[Path | SavedCase]:
    """The cases named, or else all: each as its file, unless it is of the suite or carried in a word."""
    named = [case.path if case.path and not case.is_of_the_suite else case for case in select(root, names)]
    others = case_files(bundled_root()) if bundled and bundled_root().resolve() != root.resolve() else []
    return [*(named if names else case_files(root)), *others, *(suite_cases() if bundled else ())]


def verify(given: Path | SavedCase) -> str:
    """What pokerkit makes of a sound case: it `agrees`, `departs` or `abstains`. Raises if it is unsound.

    One that an earlier release ruled on otherwise is `outdated`.
    """
    # pokerkit is slow to import, and no other `corpus` command needs it.
    from misdeal_oracles.second_opinion import second_opinion

    case = given if isinstance(given, SavedCase) else _read_strictly(given)
    path = case.id if case.is_of_the_suite else case.path or case.id
    _check_expected_names(case)
    ruling = case.checked_ruling()
    if case.is_outdated:
        return "outdated"
    if case.expected.get("entry") not in (None, ruling.entry):
        raise MisdealError(
            f"{path} expects entry {case.expected['entry']}, but the reference says {ruling.entry}"
        )
    opinion = second_opinion(case.op, case.request, case.rules)
    if opinion.outcome == "disputes":
        about = ", ".join(each.symptom for each in differences(ruling, opinion.verdict)) or "the verdict"
        raise MisdealError(f"{path}: pokerkit disputes the reference on {about}")
    return opinion.outcome


def _read_strictly(path: Path) -> SavedCase:
    data = read_json(path)
    # First, so that a newer format is named as such and not as a breach of this one's schema.
    format_of(data, str(path), "case", FORMAT)
    if problem := check_against("case", data):
        raise MisdealError(f"{path} breaks the schema: {problem}")
    return SavedCase.from_json(data, str(path), path)


def _check_expected_names(case: SavedCase) -> None:
    status = case.expected["status"]
    fields = FIELDS[case.op] if status == "ok" else ()
    alike = lookalikes_in(case.op, case.expected) if status == "ok" else {}
    unknown = [
        name for name in case.expected if name not in (*fields, *_BESIDE_ANY_STATUS) and name[:1] not in "_$"
    ]
    for name in (*unknown, *alike):
        choice = f"{case.op} has {', '.join(fields)}" if fields else f"no field goes with the status {status}"
        way_out = f"did you mean {alike[name]}?" if name in alike else choice
        raise Unverifiable(f"{case.path} expects {name!r}, which is never compared: {way_out}")
