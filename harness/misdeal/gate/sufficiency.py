"""Why a run in which nothing failed may still be no pass.

It all follows from a report's figures, so that `merge` can judge the whole as a shard judged its part.
"""

from collections import Counter
from dataclasses import replace

from misdeal.model.report import ILLEGAL_MOVES, Report

_MOST_SKIPPED = 0.9
_LEAST_ANSWERS = 50
_LEAST_OF_A_SITUATION = 10
# One or two skipped requests say little about a target that skips some tables.
_LEAST_OF_A_KIND = 3
ACCEPTS_NOTHING = "the target accepts no legal request, so its refusals show nothing: check how it is called"


def concluded(report: Report) -> Report:
    return replace(report, error=report.error or shortfall(report))


def shortfall(report: Report) -> str | None:
    if report.new_findings:
        return ACCEPTS_NOTHING if _kind_untested(report) == ACCEPTS_NOTHING else None
    if (fixed := report.gate.get("fixed")) and not report.against:
        return (
            f"{report.baseline} is out of date: {fixed:,} of its wrong answers are right now. Lock that in "
            "with misdeal fuzz --update-baseline, or the bug could return unseen"
        )
    return too_little(report) or _silent_situation(report)


def too_little(report: Report) -> str | None:
    """Why a run has tested too little for any baseline to accept, if it has."""
    if report.cut_short and report.answers < _LEAST_ANSWERS:
        return (
            f"tested too little: --max-requests {report.max_requests} left room for {report.answers} "
            f"answers, and a pass takes {_LEAST_ANSWERS}: raise it"
        )
    # An unchecked case was at least accepted, and a corpus of real hands may be nearly all such.
    skipped = report.skipped - (len(report.unchecked) if report.command == "replay" else 0)
    asked = report.cases + report.recorded
    is_nothing = skipped == asked or skipped > _MOST_SKIPPED * asked
    nothing = f"tested {'next to ' * (asked > skipped)}nothing: {skipped:,} of {asked:,} cases were skipped"
    return _kind_untested(report) or (nothing if is_nothing else None)


def _kind_untested(report: Report) -> str | None:
    sent = {kind: Counter(statuses) for kind, statuses in report.sent.items()}
    moves = sent.pop(ILLEGAL_MOVES, Counter())
    legal = sum(sent.values(), Counter[str]())
    if legal and legal.total() == legal["unsupported"]:
        return f"tested nothing: the target answered no legal request{why_skipped(report)}"
    if legal and not legal["ok"]:
        return ACCEPTS_NOTHING
    for game, statuses in ((game, sent.get(game, Counter())) for game in report.games if report.sent):
        if not statuses and report.recorded:
            return f"tested nothing of {game}: the baseline's record has none of it, so run --update-baseline"
        if statuses.total() >= _LEAST_OF_A_KIND and not statuses["ok"]:
            return (
                f"tested nothing of {game}: the target accepted none of its {statuses.total():,} legal "
                f"requests{why_skipped(report)}. Leave {game} out, if it is not served"
            )
    if moves.total() == moves["unsupported"] >= _LEAST_OF_A_KIND:
        return (
            f"tested no refusal: the target answered unsupported to all {moves.total():,} requests with an "
            "illegal move. Have it answer illegal, or run --without illegal"
        )
    return None


def why_skipped(report: Report) -> str:
    """The target's commonest reasons, to go at the end of a sentence."""
    common = [f'"{reason}"' for reason, _ in Counter(report.skip_reasons).most_common(3)]
    return f" (its reasons: {', '.join(common)})" if common else ""


def features_unanswered(report: Report) -> list[str]:
    """The features that were sent and never answered. That is allowed, as if `--without` named them."""
    skipped = {feature for features in report.unanswered for feature in features.split()}
    return sorted(skipped.difference(report.answered, ["illegal"]))


def _silent_situation(report: Report) -> str | None:
    lacking, sent = set(features_unanswered(report)), Counter[str]()
    for features, situations in report.unanswered.items() if report.target else ():
        sent.update(situations if lacking.isdisjoint(features.split()) else ())
    answered = set(report.answered)
    silent = [
        each for each in sent.most_common() if each[1] >= _LEAST_OF_A_SITUATION and each[0] not in answered
    ]
    if not silent:
        return None
    listed = ", ".join(f'"{situation}" ({count:,} sent)' for situation, count in silent[:3])
    return (
        f"the target never answered {listed}{f' and {len(silent) - 3} more situations' * (len(silent) > 3)}, "
        "so a bug there would go unseen. If it is not meant to, leave that out with --without or [limits], "
        "or accept it with --baseline FILE --update-baseline"
    )
