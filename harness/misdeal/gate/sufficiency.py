"""Why a run in which nothing failed may still be no pass."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from misdeal.checking.tested import ILLEGAL_MOVES, LEGAL, Tested
from misdeal.config.settings import Settings
from misdeal.model.report import Report
from misdeal_oracles.names import OPS

_MOST_SKIPPED = 0.9
_LEAST_ANSWERS = 50
_LEAST_OF_A_SITUATION = 10
# One or two skipped requests say little about a target that skips some tables.
_LEAST_ILLEGAL = _LEAST_OF_A_GAME = 3
_ACCEPTS_NOTHING = "the target accepts no legal request, so its refusals show nothing: check how it is called"


def concluded(report: Report) -> Report:
    return replace(report, error=report.error or shortfall(report))


def shortfall(report: Report) -> str | None:
    """What follows from a report's figures alone, so that `merge` can judge the whole as a shard its part."""
    if report.new_findings:
        return None
    if (fixed := report.gate.get("fixed")) and not report.against:
        return (
            f"{report.baseline} is out of date: {fixed:,} of its wrong answers are right now. Lock that in "
            "with misdeal fuzz --update-baseline, or the bug could return unseen"
        )
    return too_little(report) or _silent_situation(report)


def too_little(report: Report) -> str | None:
    if report.cut_short and report.answers < _LEAST_ANSWERS:
        return (
            f"tested too little: --max-requests {report.max_requests} left room for {report.answers} "
            f"answers, and a pass takes {_LEAST_ANSWERS}: raise it"
        )
    # An unchecked case was at least accepted, and a corpus of real hands may be nearly all such.
    skipped = report.skipped - (len(report.unchecked) if report.command == "replay" else 0)
    asked = report.cases + report.recorded
    if skipped == asked or skipped > _MOST_SKIPPED * asked:
        return f"tested {'next to ' * (asked > skipped)}nothing: {skipped:,} of {asked:,} cases were skipped"
    return None


def features_unanswered(report: Report) -> list[str]:
    """Those that were sent and never answered. A target may lack them, as if `--without` had named them."""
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


def gap_in_a_gate(report: Report, settings: Settings, tested: Tested) -> str | None:
    """What a run has left wholly untested, with the way out."""
    if game := _game_left_out(tested, report):
        return game
    answered_ops = [op for op in OPS if tested.count([op], [LEGAL], skipped=False)]
    if tested.count(OPS, [LEGAL]) and not answered_ops:
        return f"tested nothing: the target answered no legal request{tested.why_skipped()}"
    if answered_ops and not tested.accepted:
        return _ACCEPTS_NOTHING
    sent = tested.count(answered_ops, ILLEGAL_MOVES)
    if sent >= _LEAST_ILLEGAL and not tested.count(answered_ops, ILLEGAL_MOVES, skipped=False):
        return (
            f"tested no refusal: the target answered unsupported to all {sent:,} requests with an illegal "
            "move. Have it answer illegal, or run --without illegal"
        )
    is_mapped = tested.accepted and settings.target and settings.target.kind == "url"
    for name, path in settings.reply.fields.items() if is_mapped else ():
        if name not in settings.reply.optional and f"decide.{name}" not in tested.compared:
            return never_matches(name, path, f"{tested.accepted:,} accepted requests")
    return None


def gap_in_a_trial(report: Report, settings: Settings, tested: Tested, *, refuses_probes: bool) -> str | None:
    """The same, for a run of a few chosen requests."""
    if refuses_probes and not (tested.accepted or report.new_findings):
        return _ACCEPTS_NOTHING
    if report.unchecked and report.cases == report.skipped and not settings.in_process:
        return "tested nothing: the target does not give the fields that these cases are about"
    return None


def _game_left_out(tested: Tested, run: Report) -> str | None:
    """What is accepted in one game must not carry another."""
    for name in run.games if tested.accepted else ():
        sent = sum(count for (game, _), count in tested.by_game.items() if game == name)
        if sent >= _LEAST_OF_A_GAME and not tested.by_game[name, "ok"]:
            return (
                f"tested nothing of {name}: the target accepted none of its {sent:,} legal requests"
                f"{tested.why_skipped()}. Leave {name} out, if it is not served"
            )
    return None


def never_matches(name: str, path: str, where: str) -> str:
    return f"[reply.fields] {name} = {path!r} matched nothing in {where}: correct the path, or remove it"
