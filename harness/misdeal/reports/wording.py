"""What every report says of a run, so that they cannot disagree."""

from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from misdeal.explaining.layout import counted
from misdeal.model.finding import Finding
from misdeal.model.judgement import RESULTS
from misdeal.model.report import Report
from misdeal.reports.untested import reached
from misdeal_oracles.names import TOPICS
from misdeal_strategies.games import DEFAULT_GAMES


class Section(NamedTuple):
    kind: str
    title: str
    remark: str
    findings: list[Finding]


def outcome(report: Report) -> tuple[str, str]:
    """`failed`, `error` or `passed`, and that in words."""
    found = counted(len(report.new_findings), "finding")
    if report.exit_code == 1:
        return "failed", f"Failed: {found}"
    if report.problem:
        return "error", f"No result, after {found}" if report.new_findings else "No result"
    if not report.target:
        return "passed", "The oracles agree. No parser was tested"
    if report.findings:
        return "passed", f"Passed, with {counted(len(report.findings), 'known finding')}"
    return "passed", "Passed"


def known_from(report: Report) -> str:
    return "the old build" if report.against else "the baseline"


def tally(report: Report) -> str:
    """The gate's results. Said only where there was a precedent."""
    if not (report.gate and (report.against or report.baseline)):
        return ""
    named = report.excused.get("misreading")
    counts = (
        f"{report.gate.get(result, 0):,} {result}"
        + (f" ({named:,} of them named in the baseline)" if named and result == "new" else "")
        for result in RESULTS
    )
    return ", ".join(counts)


def games_chosen(report: Report) -> str:
    """The games, if they are not the default."""
    return "" if tuple(report.games) == DEFAULT_GAMES else ", ".join(report.games)


def requests_sent(report: Report) -> str:
    """How many requests were sent and what for, if requests are dear."""
    if not (report.requests and (report.max_requests or report.target.startswith("--url"))):
        return ""
    cap = f" of at most {report.max_requests:,}" if report.max_requests else ""
    parts = ", ".join(f"{purpose} {count:,}" for purpose, count in report.requests.items())
    return f"{sum(report.requests.values()):,}{cap} ({parts})"


def sections(report: Report) -> list[Section]:
    """As `by_kind`, and in each section what costs chips comes first."""
    urgency = attrgetter("urgency")
    return [each._replace(findings=sorted(each.findings, key=urgency)) for each in by_kind(report)]


def by_kind(report: Report) -> list[Section]:
    """The kinds of finding that the run has, the most pressing first."""
    # Answers that were wrong before too are kept apart from regressions.
    changed = [each for each in report.findings if each.result == "changed"]
    known = [each for each in report.findings if each.result != "changed" and each.known]
    new = [each for each in report.new_findings if each.result != "changed"]
    # These are shown in brief, but a lone finding is shown in full.
    lax = [each for each in new if each.is_laxness] if len(new) > 1 else []
    why = "--exact lets none pass" if report.exact else "no request is fixed"
    every = (
        Section("new", "Findings", "", [each for each in new if each not in lax]),
        Section("lax", "Malformed requests that it accepts", "These fail the run too.", lax),
        Section("bared", "Old bugs that a fix bared", "They pass, as other requests are fixed.", changed)
        if all(each.known for each in changed)
        else Section(
            "changed", "Wrong before, and now in another way", f"These fail the run, as {why}.", changed
        ),
        Section(
            "known",
            "Known findings",
            f"These are known from {known_from(report)}, so they do not fail the run.",
            known,
        ),
        Section(
            "dispute",
            "Disputes between the oracles",
            "The reference and pokerkit differ without explanation. No target is blamed.",
            report.disputes,
        ),
        Section(
            "departure",
            "Known departures of pokerkit",
            "pokerkit leaves the rules here in a known way. These do not fail the run.",
            report.departures,
        ),
    )
    return [each for each in every if each.findings]


def tags(finding: Finding) -> list[str]:
    said = [str(finding.result)] if finding.result in ("worse", "silenced", "changed") else []
    said += [counted(finding.count, "case")]
    said += [f"misreading {finding.misreading}"] if finding.misreading else []
    said += ["flaky: one request got two answers"] if finding.flaky else []
    return said + ([] if finding.shrunk else ["not shrunk"])


def finding_of_saved(report: Report, name: str) -> Finding | None:
    return next((each for each in report.findings if name == each.id or name in each.saved_cases), None)


def whereabouts(finding: Finding) -> list[str]:
    return [f"{name}: {text}" for name, text in (("Saved", finding.file), ("Replay", finding.replay)) if text]


def facts(report: Report) -> dict[str, str]:
    """The run's settings and figures, leaving out those that say nothing."""
    saved, topics = Counter(report.saved.values()), Counter(each.topic for each in report.new_findings)
    every = {
        "Gate": tally(report),
        "Target": report.target or ("none: the reference against pokerkit" if report.cases else "none"),
        "Old build": report.against,
        "Cases": f"{report.cases:,}",
        "Recorded requests": f"{report.recorded:,}" if report.recorded else "",
        "Skipped of those": f"{report.skipped:,}" if report.skipped else "",
        "Skipped as": "; ".join(f"{reason} ({count:,})" for reason, count in report.skip_reasons.items()),
        "Findings by topic": ", ".join(f"{topic} {topics[topic]}" for topic in TOPICS if topics[topic]),
        "Games": games_chosen(report),
        "Started": report.started.replace("T", " ").replace("+00:00", " UTC"),
        "Requests sent": requests_sent(report),
        "Limits": report.limits,
        "Time": f"{report.seconds:,.1f} s",
        "Seed": "" if report.seed is None else str(report.seed),
        "Shard": "" if report.shard == "1/1" else report.shard,
        "House rules": ", ".join(f"{name}={value}" for name, value in report.rules.changes().items()),
        "Saved cases": ", ".join(f"{count:,} {result}" for result, count in saved.most_common()),
        "Judged by pokerkit too": f"{report.second_opinions:,}" if report.second_opinions else "",
        "Situations": f"{reached(report)} reached" if report.coverage else "",
        "Compared": ", ".join(report.compared),
    }
    return {name: value for name, value in every.items() if value}
