"""What a run did not test, and so what a pass says nothing about."""

from collections import Counter

from misdeal.gate.sufficiency import features_unanswered
from misdeal.model.report import Report
from misdeal_oracles.comparing import every_difference
from misdeal_oracles.names import BB_ANTE, OPS
from misdeal_oracles.rules import OPEN_MATTERS
from misdeal_oracles.variants import GAMES
from misdeal_oracles.verdicts import FIELDS
from misdeal_strategies.situations.names import CLOSED, PAID_POTS, SIDE_POTS
from misdeal_strategies.situations.reach import groups_within

_REFUSAL = "illegal: "
_SKIPPED = "Saved cases that were skipped"
_TESTED_BY = {
    ("reopening", "reopening after a short all-in"): (*CLOSED.values(), "closed to a limper"),
    ("side_pots", "side pots"): (*SIDE_POTS, *PAID_POTS[1:]),
}


def situations(report: Report) -> dict[str, list[str]]:
    """The situations in which this run could have caught this target out, by group."""
    without = [*report.without, *features_unanswered(report)]
    left_out = {*report.unseen, *(f"open: {matter}" for matter in _open_matters(report))}
    groups = groups_within(without, report.games, report.rules)
    kept = {group: [name for name in names if name not in left_out] for group, names in groups.items()}
    return {group: names for group, names in kept.items() if names}


def missed(report: Report) -> list[str]:
    """The situations that no case reached. Contexts are left out, as many pairs cannot arise."""
    wanted = situations(report).values() if report.coverage else ()
    return [name for names in wanted for name in names if not report.coverage[name, ""]]


def reached(report: Report) -> str:
    wanted = sum(map(len, situations(report).values()))
    return f"{wanted - len(missed(report))} of {wanted}" if report.coverage else ""


def untested(report: Report) -> dict[str, list[str]]:
    """Each kind of thing that there is to list. A check of the oracles tests no parser at all."""
    if not report.target or report.command == "shrink":
        return {}
    skips = [f"{count:,} as {why}" for why, count in Counter(report.saved_skipped.values()).most_common()]
    # A replay of chosen cases is no gate, and has no tally of what was sent. It claims nothing beyond them.
    if report.command == "replay" and not report.sent:
        return {_SKIPPED: skips} if skips else {}
    lacking = [
        f"{op}.{name}"
        for op in OPS
        for name in FIELDS[op]
        if f"{op}.status" in report.compared and f"{op}.{name}" not in report.compared
    ]
    gaps = missed(report) if report.command != "replay" else []
    every = {
        "Rules that no hand put to the test": _rules_missed(report, set(gaps)),
        "Games that were not sent": [name for name in (*GAMES, BB_ANTE) if name not in report.games],
        "Features that were left out": report.without,
        "Features that the target never answered": features_unanswered(report),
        "Open matters, where either answer passes": _open_matters(report),
        "Fields that no answer gave": lacking,
        _SKIPPED: skips,
        "Reasons to refuse that were not tried": [
            name.removeprefix(_REFUSAL) for name in gaps if name.startswith(_REFUSAL)
        ],
        f"Situations that were not reached{', or only in hands that it refused' * bool(report.findings)}": [
            name for name in gaps if not name.startswith(_REFUSAL)
        ],
    }
    return {title: items for title, items in every.items() if items}


def _rules_missed(report: Report, gaps: set[str]) -> list[str]:
    """The main rules that no hand tested, which would be lost in a long list of situations."""
    wanted = {name for names in situations(report).values() for name in names}
    shown = (fault for each in report.findings for fault in every_difference(each.case().ruling, each.actual))
    broken = {each.topic for each in report.findings} | {fault.topic for fault in shown}
    testing = {rule: wanted & {*names} for (topic, rule), names in _TESTED_BY.items() if topic not in broken}
    return [rule for rule, names in testing.items() if names and names <= gaps]


def _open_matters(report: Report) -> list[str]:
    return [matter for matter in OPEN_MATTERS if report.rules[matter] == "open"]
