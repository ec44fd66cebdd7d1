"""The ratchet: one of six results for each request, and which of them fail a run."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from misdeal.model.finding import Finding
from misdeal.model.judgement import Grade, Result


def judge(precedent: Grade | None, now: Grade) -> Result | None:
    """The result of one request. None if it is not wrong now, and was no better or worse before."""
    if precedent is None or (precedent.skipped and not precedent.wrong):
        return "new" if now.wrong else None
    if now.wrong and not precedent.wrong:
        return "worse"
    if (now.skipped and not precedent.skipped) or now.lacks(precedent):
        return "silenced"
    if now.wrong:
        return "changed" if now.beyond(precedent) else "known"
    return "fixed" if precedent.wrong else None


def with_changes_judged(
    findings: Iterable[Finding], results: Mapping[str, int], exact: bool
) -> list[Finding]:
    """The findings, with the changed answers let pass if some request is fixed: a fix bares other bugs.

    That is the one result that cannot be decided before the whole run is in.
    """
    passes = results.get("fixed", 0) > 0 and not exact
    return [replace(each, known=passes) if each.result == "changed" else each for each in findings]
