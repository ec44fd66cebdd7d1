"""An audit's report: the run's own, with each finding's share of the traffic."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from misdeal.errors import MisdealError
from misdeal.gate.sufficiency import too_little
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.runner.auditing import Audit

_MOST_REASONS = 5


def with_the_traffic(report: Report, audit: Audit, unread: Sequence[MisdealError]) -> Report:
    results = audit.results
    report = replace(
        report,
        cases=results.total(),
        skipped=results["skipped"],
        skip_reasons=dict(audit.skips.most_common(_MOST_REASONS)),
        games=sorted(audit.games) or report.games,
        findings=[_with_its_share(each, audit) for each in report.findings],
    )
    error = report.error or _shortfall(report, audit, unread)
    return replace(report, notes=[*_summary(report, audit), *report.notes], error=error)


def _with_its_share(finding: Finding, audit: Audit) -> Finding:
    count = audit.by_finding[finding.id]
    return replace(
        finding,
        count=max(1, count),
        lookalikes=min(finding.lookalikes, count),
        note=f"{finding.note} In the traffic: {_share(finding, audit)}.".strip(),
    )


def _share(finding: Finding, audit: Audit) -> str:
    count, judged = audit.by_finding[finding.id], audit.results.total() - audit.results["skipped"]
    if not count:
        return "only in lines that are listed under another finding"
    percent = f"{100 * count / judged:.1f}%" if 1000 * count >= judged else "under 0.1%"
    first = audit.first_of[finding.id]
    return f"{count:,} of {judged:,} requests ({percent}), first at {first.file}:{first.line}"


def _summary(report: Report, audit: Audit) -> Iterator[str]:
    results = audit.results
    yield (
        f"Of {results.total():,} requests, {results['agrees']:,} agree, {results['disagrees']:,} disagree, "
        f"{results['open']:,} are open and {results['skipped']:,} were skipped."
    )
    for finding in sorted(report.findings, key=lambda each: -audit.by_finding[each.id]):
        yield f"{finding.id}: {_share(finding, audit)}."
    for reason, count in audit.skips.most_common(_MOST_REASONS):
        yield f"Skipped {count:,}: {reason}."
    if 2 * audit.illegal > results.total() - results["skipped"] > 20:
        yield "Most of these requests are illegal. If the log is in another notation, give --log-notation."


def _shortfall(report: Report, audit: Audit, unread: Sequence[MisdealError]) -> str | None:
    if unread:
        return str(unread[0]) + f" ({len(unread) - 1:,} more files failed too)" * (len(unread) > 1)
    if audit.beyond_the_cap or report.cut_short:
        return f"--max-requests {report.max_requests} ran out before the end of the traffic: raise it"
    if not report.cases:
        return "found no requests"
    return None if report.new_findings else too_little(report)
