"""The whole way from a mismatch to every report, under each house rule and each pinned matter."""

from itertools import islice

import pytest

from misdeal.config.settings import Settings, TargetSpec
from misdeal.reports import html, junit, markdown, terminal
from misdeal.runner import commands
from misdeal.storage import report_file
from misdeal_oracles import Rules, judge
from misdeal_oracles.rules import HOUSE_RULES, OPEN_MATTERS
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.hands import matter_case
from misdeal_strategies.scope import Scope
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.writing import Draft

CHANGES = [
    *((name, values[1]) for name, values in HOUSE_RULES.items()),
    *(
        (matter, value)
        for matter in sorted(OPEN_MATTERS.keys() - {"omitted_fields"})
        for value in ("accept", "reject")
    ),
]


def miscount(verdict):
    return {**verdict, "stacks": {seat: chips + 1 for seat, chips in verdict["stacks"].items()}}


def invent_a_pot(verdict):
    return {**verdict, "pots": [*verdict["pots"], {"amount": 7, "seats": [0]}]}


def refuse(verdict):
    return {"status": "illegal"}


def crash(verdict):
    raise KeyError


def follow(draft, rules, spoil):
    """The target accepts what is illegal, and spoils its answer to the rest."""

    def parser(op, request):
        ruling = judge(op, request, rules)
        return spoil(ruling.verdict()) if ruling.status == "ok" else {"status": "ok"}

    # In process, no plain request is sent first, whose spoilt answer would get the target taken for broken.
    target = TargetSpec(kind="py", value="parser", function=parser)
    report = commands.shrink(Settings(target=target, rules=rules, in_process=True, shrink_calls=4), [draft])
    assert (report.exit_code, report.error) == (1, None)
    texts = ["\n".join(terminal.lines(report)), *(each.render(report) for each in (html, junit, markdown))]
    for text in (*texts, report_file.render(report)):
        assert report.findings[0].id in text
        assert "misdeal itself" not in " ".join(text.split())
    assert ["unnamed"] not in [finding.traits for finding in report.findings]


@pytest.mark.parametrize(("name", "value"), CHANGES)
def test_any_mismatch_reaches_every_report(name, value):
    choices, rules = RandomChoices(name + value), Rules().updated({name: value})
    if name in OPEN_MATTERS:
        only_this = Rules().permissive().updated({name: "open"})
        drawn = iter(lambda: matter_case(choices, name, Scope(rules=only_this)), None)
        rules, case = only_this.updated({name: value}), next(it for it in drawn if it.ruling.reason == name)
    else:
        drawn = islice(Stream(name, Mix(rules=rules, without=frozenset({"open"}))), 12)
        case, _ = choices.pick([*drawn])
    follow(Draft(case.op, case.request), rules, choices.pick([miscount, invent_a_pot, refuse, crash]))


@pytest.mark.parametrize("spoil", [miscount, invent_a_pot, refuse, crash])
def test_a_hand_that_ends_with_no_pot_at_all(spoil):
    table = {"big_blind": 100, "dealer_seat": 0, "sb_seat": -1, "bb_seat": 2}
    players = [{"seat_no": seat, "stack": 5000} for seat in (0, 2, 3)]
    request = {"hand": {**table, "players": players, "actions": {"entries": [{"action": "fold"}] * 2}}}
    rules = Rules(dead_small_blind="accept")
    verdict = judge("settle", request, rules).verdict()
    assert (verdict["stacks"], verdict["pots"]) == ({"0": 5000, "2": 5000, "3": 5000}, [])
    follow(Draft("settle", request), rules, spoil)
