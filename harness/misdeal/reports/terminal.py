"""A run's report as plain lines of at most 80 columns, for a terminal or a CI log."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from misdeal.explaining import explain, headline
from misdeal.explaining.layout import counted
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.reports.untested import reached, untested
from misdeal.reports.wording import by_kind, games_chosen, known_from, requests_sent, tally
from misdeal.storage.corpus import bundled_cases
from misdeal.text.safe import inert

WIDTH = 79
_MOST_IN_FULL = 12
_MOST_UNTESTED = 14


def finding_lines(finding: Finding, kind: str = "FINDING") -> list[str]:
    marks = [
        finding.result if finding.result in ("worse", "silenced", "changed") else "",
        f"seen {finding.count:,} times" if finding.count > 1 else "",
        "flaky" if finding.flaky else "",
        "" if finding.shrunk or finding.flaky else "not fully shrunk",
    ]
    title = f"{kind} {finding.id}" + "".join(f", {mark}" for mark in marks if mark)
    lines = [_line(f"-- {title} ".ljust(WIDTH, "-")), *_wrapped(headline(finding)), ""]
    lines += [f"  {line}".rstrip() for line in explain(finding)]
    # These are not wrapped, so that they can be copied.
    ending = [("name:   ", finding.misreading), ("saved:  ", finding.file), ("replay: ", finding.replay)]
    lines += ["", *(f"  {label}{_line(text)}" for label, text in ending if text)]
    return [*lines, ""] if lines[-1] else lines


def news_lines(finding: Finding) -> list[str]:
    """A finding while the run goes on. It gives no name, as later answers may yet speak against one.

    Until it is shrunk it has no id worth keeping, and a refusal has no topic.
    """
    stage = f"shrunk {finding.id}" if finding.shrunk else "flaky" if finding.flaky else "found"
    return _wrapped(f"{stage}: {headline(replace(finding, misreading=None))}")


def lines(report: Report) -> Iterator[str]:
    results = f"Gate: {tally(report)}." if tally(report) else ""
    if results and report.exit_code == 1:
        yield from (*_wrapped(results), "")
    for departure in report.departures:
        yield from finding_lines(departure, "KNOWN DEPARTURE")
    for dispute in report.disputes:
        yield from finding_lines(dispute, "ORACLES DIFFER")
    yield from _findings(report)
    yield from (line for sentence in filter(None, _summary(report)) for line in _wrapped(sentence))
    yield from _untested(report)
    for sentence in filter(None, (*report.notes, results, last_line(report))):
        # A note may end with lines for the config.
        text, table, keys = sentence.partition("\n[")
        yield from _wrapped(text)
        yield from (f"    {_line(line)}" for line in (table[1:] + keys).splitlines())


def _findings(report: Report) -> Iterator[str]:
    """Gives in full only the most pressing section, and of a long one what costs chips or is seen most."""
    in_full = 3 if report.command == "replay" else _MOST_IN_FULL
    every = by_kind(report)
    has_new = any(section.kind == "new" for section in every)
    for kind, title, remark, findings in every:
        if kind == "new" or (kind == "changed" and not has_new):
            if remark:
                yield from (*_wrapped(f"{title}. {remark}"), "")
            by_count = sorted(findings, key=lambda finding: (not finding.costs_chips, -finding.count))
            frequent, rare = by_count[:in_full], by_count[in_full:]
            yield from (line for each in findings if each in frequent for line in finding_lines(each))
            yield from _briefly("More findings:", rare)
        elif kind in ("changed", "bared"):
            yield from _briefly(f"{title}. {remark}", findings)
        elif kind == "lax":
            yield from _briefly(f"{title}:", findings)
        elif kind == "known":
            yield from _briefly(f"Known from {known_from(report)}:", findings)


def _briefly(title: str, findings: Sequence[Finding]) -> Iterator[str]:
    if findings:
        yield from _wrapped(title)
        for finding in findings:
            yield from _wrapped(f"{finding.id}: {headline(finding)}", "  ")
            if finding.replay and not finding.known:
                yield f"    {_line(finding.replay)}"
        yield ""


def _summary(report: Report) -> Iterator[str]:
    if report.saved:
        results = list(report.saved.values())
        counts = (f"{results.count(result):,} {result}" for result in ("passed", "failed", "skipped"))
        bundled = sum(each.id in report.saved for each in bundled_cases())
        whose = f" {bundled:,} of them come with misdeal." if bundled > 1 else ""
        yield f"Saved cases: {', '.join(counts)}.{whose}"
    if report.command == "replay":
        yield f"Recorded requests asked again: {report.recorded:,}." if report.recorded else ""
    else:
        recorded = f", and {report.recorded:,} recorded requests," if report.recorded else ""
        yield f"Cases: {report.cases:,}{recorded} in {report.seconds:.1f} s, {report.skipped:,} skipped."
    if sent := requests_sent(report):
        yield f"Requests sent: {sent}."
    if games := games_chosen(report):
        yield f"Games: {games}."
    if report.limits:
        yield f"Within the limits: {report.limits}."
    yield f"pokerkit judged {counted(report.second_opinions, 'case')} as the second oracle."
    if report.compared:
        ops = dict.fromkeys(name.partition(".")[0] for name in report.compared)
        fields = {
            op: [name.partition(".")[2] for name in report.compared if name.startswith(op)] for op in ops
        }
        yield "Compared: " + "; ".join(f"{op} {', '.join(names)}" for op, names in fields.items()) + "."
    if report.command != "replay" and report.coverage:
        yield f"Reached {reached(report)} situations."
    if report.disputes:
        yield f"The oracles differ on {counted(len(report.disputes), 'case')}, for which no target is blamed."
    for entry in report.fixed:
        yield f"Baseline entry {entry} now passes."
    if report.departures:
        yield f"pokerkit showed {len(report.departures)} known departures from the rules."


def _untested(report: Report) -> Iterator[str]:
    for place, (title, items) in enumerate(untested(report).items()):
        yield from () if place else ("Not tested:",)
        more = [f"and {len(items) - _MOST_UNTESTED} more (see --report)"] * (len(items) > _MOST_UNTESTED)
        yield from _wrapped(f"{title}: {', '.join([*items[:_MOST_UNTESTED], *more])}.", "  ")


def last_line(report: Report) -> str:
    new = report.new_findings
    topics = ", ".join(dict.fromkeys(finding.topic for finding in new))
    found = f"{counted(len(new), 'finding')} ({topics})"
    if report.exit_code == 1:
        return f"FAILED: {found}." + (f" Also, {report.error}." if report.error else "")
    if report.problem:
        return f"NO RESULT: {report.problem}." + (f" Until then: {found}." if new else "")
    if not report.target:
        return "PASSED: the oracles agree. No parser was tested."
    old = f" beyond those known from {known_from(report)}" if report.findings else ""
    return f"PASSED: no findings{old}."


def _line(text: str) -> str:
    return inert(text).replace("\n", "\\n")


def _wrapped(text: str, indent: str = "") -> list[str]:
    wrapped = textwrap.wrap(
        _line(text), WIDTH, initial_indent=indent, subsequent_indent=indent + "  ", break_on_hyphens=False
    )
    return [inert(line) for line in wrapped]
