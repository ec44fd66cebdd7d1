"""What a reader should know beside the findings."""

from collections import Counter

from misdeal.checking.tested import TOPICS_OF_MOVES, Tested
from misdeal.gate.sufficiency import why_skipped
from misdeal.model.report import Report
from misdeal.runner.tally import Counts
from misdeal_oracles.names import OPS

_LARGE_SHARE = 0.2
_MOST_LOOKALIKES = 10
_POT_FIELDS = {"decide.pots", "settle.pots", "settle.stacks", "settle.knockouts"}


def remarks_on(report: Report, total: Counts) -> list[str]:
    if not report.target:
        return []
    return [
        *_untested_topics(report, total.tested),
        *_skipped_share(report),
        *_of_the_old_build(total),
    ]


def _untested_topics(report: Report, tested: Tested) -> list[str]:
    """What this target, or this run's settings, kept from being tested."""
    notes = [
        f"The target gives {theirs!r}, which is not compared. Did you mean {ours}?"
        for theirs, ours in sorted(tested.lookalikes.items())[:_MOST_LOOKALIKES]
    ]
    compared = set(report.compared)
    if not (report.sent and tested.accepted):
        return notes
    if all(name.endswith(".status") for name in compared):
        notes.append(
            "The target only accepts or refuses, so a rule is tested only by moves that just keep or break "
            "it. What it makes of the pot or the minimum is not seen."
        )
    if not compared & _POT_FIELDS:
        notes.append("Side pots were not tested, as no answer gave pots or payouts.")
    for topic in (*TOPICS_OF_MOVES, "format"):
        if (sent := tested.count(OPS, [topic])) and not tested.count(OPS, [topic], skipped=False):
            notes.append(f"The target skipped all {sent:,} illegal requests under {topic}.")
    return notes


def _skipped_share(report: Report) -> list[str]:
    """Advice on what not to generate, if the target skips much of it."""
    share = report.skipped / max(1, report.cases + report.recorded)
    if share <= _LARGE_SHARE or report.command not in ("fuzz", "sweep"):
        return []
    return [
        f"The target skipped {share:.0%} of the generated cases{why_skipped(report)}. "
        "[limits] and --without leave out the tables and features that it lacks."
    ]


def _of_the_old_build(total: Counts) -> list[str]:
    failures = Counter({status: count for status, count in total.old_statuses.items() if status != "ok"})
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in failures.most_common())
    return [f"The old build gave no verdict on {failures.total():,} requests ({kinds})."] if failures else []
