"""What a reader should know beside the findings."""

from __future__ import annotations

from collections.abc import Sequence

from misdeal.examining import Examiner
from misdeal.probing import probe_house_rules
from misdeal.results import Finding, Report
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.rules import HOUSE_RULES

_POT_FIELDS = {"decide.pots", "settle.pots", "settle.stacks", "settle.knockouts"}


def untested_topics(report: Report) -> list[str]:
    """What this target, or this run's settings, kept from being tested."""
    compared = set(report.compared)
    if report.command not in ("fuzz", "sweep") or not compared:
        return []
    notes = []
    if not compared & _POT_FIELDS:
        notes.append("Not tested: side_pots, as the target gives neither pots nor payouts.")
    elif "settle.stacks" not in compared:
        notes.append("Not tested: payouts (side_pots), as no finished hand was answered with stacks.")
    if all(name.endswith(".status") for name in compared):
        notes.append(
            "The target only accepts or refuses, so min_raise, reopening, order and amounts were tested "
            "from boundary pairs. Pot sizes and prices cannot be seen that way."
        )
    if "illegal" in report.without:
        notes.append("Not tested: whether illegal requests are refused.")
    elif "format" in report.without:
        notes.append("Not tested: format.")
    return notes


def house_rule_hints(examiner: Examiner, findings: Sequence[Finding]) -> list[str]:
    """House rules under which findings would vanish, if the target plays them throughout."""
    hints = []
    played: dict[str, str | None] = {}
    for name, values in HOUSE_RULES.items():
        (other,) = (value for value in values if value != examiner.rules[name])
        rules = examiner.rules.updated({name: other})
        explained = sum(
            not differences(judge(each.op, each.request, rules), each.actual) for each in findings
        )
        if explained and not played:
            played = {each.name: each.value for each in probe_house_rules(examiner)}
        if explained and played[name] == other:
            which = (
                "every finding"
                if explained == len(findings)
                else f"{explained} of the {len(findings)} findings"
            )
            hints.append(
                f"The house rule {name}={other} would explain {which}. "
                f"If the target is meant to play it, run with --rule {name}={other}."
            )
    return hints
