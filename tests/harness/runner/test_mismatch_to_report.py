"""The whole way from a mismatch to every report, under each house rule and each pinned matter."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from misdeal.config.settings import Settings, TargetSpec
from misdeal.reports import html, junit, markdown, terminal
from misdeal.runner import commands
from misdeal.storage import report_file
from misdeal_oracles import Rules, judge
from misdeal_oracles.rules import HOUSE_RULES, OPEN_MATTERS
from misdeal_strategies import decisions, finished_hands, illegal_requests, open_requests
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
@settings(max_examples=2)
@given(data=st.data(), spoil=st.sampled_from([miscount, invent_a_pot, refuse, crash]))
def test_any_mismatch_reaches_every_report(name, value, data, spoil):
    rules = Rules().updated({name: value})
    if name in OPEN_MATTERS:
        only_this = Rules().permissive().updated({name: "open"})
        rules, cases = only_this.updated({name: value}), open_requests(rules=only_this)
    else:
        cases = decisions(rules=rules) | finished_hands(rules=rules) | illegal_requests(rules=rules)
    case = data.draw(cases)
    follow(Draft(case.op, case.request), rules, spoil)


@pytest.mark.parametrize("spoil", [miscount, invent_a_pot, refuse, crash])
def test_a_hand_that_ends_with_no_pot_at_all(spoil):
    table = {"big_blind": 100, "dealer_seat": 0, "sb_seat": -1, "bb_seat": 2}
    players = [{"seat_no": seat, "stack": 5000} for seat in (0, 2, 3)]
    request = {"hand": {**table, "players": players, "actions": {"entries": [{"action": "fold"}] * 2}}}
    rules = Rules(dead_small_blind="accept")
    verdict = judge("settle", request, rules).verdict()
    assert (verdict["stacks"], verdict["pots"]) == ({"0": 5000, "2": 5000, "3": 5000}, [])
    follow(Draft("settle", request), rules, spoil)
