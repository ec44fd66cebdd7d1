"""The bundled suite, the file that `corpus suite` makes of it, and the runner that needs no misdeal."""

import json
import shutil
import subprocess
from itertools import chain
from pathlib import Path

import pytest

import zoo
from misdeal.curation.mistakes import catches
from misdeal.curation.suite import settled_values
from misdeal.errors import MisdealError
from misdeal.storage.corpus import bundled_cases, select, suite_cases
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.second_opinion import second_opinion
from misdeal_strategies import Case
from misdeal_strategies.games import choices_needed
from shorthand import DEEP, ROOT, hand
from suite.faults import fingerprint

REBUILD = "the suite is stale: run PYTHONPATH=benchmarks python -m suite"
EXAMPLES = ROOT / "examples"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")


def test_the_suite_was_built_from_this_reference_and_catalogue():
    assert (ROOT / "benchmarks" / "suite" / "built_from.txt").read_text().strip() == fingerprint(), REBUILD


def test_the_suite_catches_every_catalogued_mistake():
    cases = {each.id: Case(each.op, each.request, each.checked_ruling()) for each in suite_cases()}
    needs = {id(case): {*choices_needed(case.request, case.ruling)} for case in cases.values()}
    made_for = {each.extra.get("made_for"): [cases[each.id]] for each in suite_cases()}
    for name, mistake in MISREADINGS.items():
        of_its_game = (
            case for case in cases.values() if not mistake.only_in or needs[id(case)] & {*mistake.only_in}
        )
        tried = chain(made_for.get(f"misreading {name}", ()), of_its_game)
        assert any(catches(case, name) for case in tried), f"{name}: {REBUILD}"


def test_every_case_is_borne_out_as_it_says():
    for place, case in enumerate(suite_cases()):
        ruling = case.checked_ruling()
        assert not case.is_outdated, REBUILD
        assert case.id == f"{case.topic}-{case.digest}"
        assert differences(ruling, zoo.parser(rules=case.rules.changes())(case.op, case.request)) == []
        if place % 20 == 0 and case.source.endswith("borne out by pokerkit."):
            assert second_opinion(case.op, case.request, case.rules).outcome in ("agrees", "departs")


def test_holdem_has_at_most_800_cases_and_each_file_has_only_its_game():
    needs = [(case, choices_needed(case.request, case.checked_ruling())) for case in bundled_cases()]
    assert sum(needed in ((), ("nlhe",)) for _, needed in needs) <= 800
    assert [case for case, _ in needs if case.is_of_the_suite] == list(suite_cases())
    assert all(case.path.stem == ("nlhe", *needed)[-1] for case, needed in needs if case.is_of_the_suite)


def test_a_case_of_the_suite_is_found_by_its_id_unless_the_user_has_such_a_case(saved):
    first = suite_cases()[0]
    assert select(Path("corpus"), [first.id, first.digest]) == [first, first]
    mine = saved(f"golden/{first.topic}-mine")
    assert select(Path("corpus"), [f"{first.topic}-m"])[0].path == mine


def lines_of(result):
    header, *cases = map(json.loads, result.stdout.splitlines())
    assert header["count"] == len(cases) == len({case["id"] for case in cases})
    return header, cases


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ([], {}),
        (
            ["--rule", "min_raise=double", "--rule", "posts=accept"],
            {"min_raise": "double", "posts": "accept"},
        ),
        (["--game", "plo4,bomb", "--with", "bb_ante"], {}),
    ],
)
def test_a_sound_parser_equals_every_stated_value(corpus, flags, rules):
    header, cases = lines_of(corpus("suite", *flags))
    assert (header["format"], header["rules"].items() >= rules.items(), len(cases) > 150) == (1, True, True)
    # It answers the open values in the other way than the reference, where it can.
    for matters in ({}, dict.fromkeys(("unanswerable_raise", "oversize", "loose_words"), "accept")):
        parser = zoo.parser(rules=matters | rules)
        for case in cases:
            assert case["expected"].items() <= parser(case["op"], case["request"]).items(), case["id"]


def test_the_file_has_only_what_was_chosen_and_the_teams_own_cases(corpus, saved):
    saved("golden/mine", stack=777)
    saved(
        "golden/doubled",
        raise_to=300,
        rules={"min_raise": "double"},
        expected={"status": "ok", "min_raise_to": 600},
    )
    _, cases = lines_of(corpus("suite", "--without", "settle,illegal,straddle"))
    assert {(case["op"], case["expected"]["status"]) for case in cases} == {("decide", "ok")}
    assert {case["request"]["hand"]["straddle_seat"] for case in cases} == {-1}
    assert {case["id"] for case in cases} & {"mine", "doubled"} == {"mine"}


@pytest.mark.parametrize(
    ("notation", "amount", "least"),
    [("street_total", 300, 500), ("raise_by", 200, 200), ("chips_added", 250, 400)],
)
def test_amounts_are_in_the_teams_notation(corpus, saved, notation, amount, least):
    # Heads-up at 50/100 the button raises to 300, and the big blind may make it 500.
    saved("golden/mine", raise_to=300)
    (mine,) = (case for case in lines_of(corpus("suite", "--notation", notation))[1] if case["id"] == "mine")
    assert mine["request"]["hand"]["actions"]["entries"] == [{"action": "raise", "amount": amount}]
    assert mine["expected"]["min_raise_to"] == least


def test_a_corpus_that_is_not_there_is_an_error(corpus):
    with pytest.raises(MisdealError, match="does not exist"):
        corpus("suite", "--corpus", "elsewhere")


@pytest.mark.parametrize(
    ("request_", "left_out"),
    [
        (hand([DEEP] * 3, "", 0), set()),
        (hand([150, DEEP, DEEP], "", 0), {"min_raise_to"}),
        (hand([DEEP, 100, 100], "", 0), {"min_raise_to", "max_raise_to"}),
        (hand([DEEP, 30, 70], "", 0), {"to_call"}),
    ],
)
def test_a_value_is_left_out_where_two_answers_pass(request_, left_out):
    ruling = judge("decide", request_)
    assert ruling.verdict().keys() - settled_values(ruling).keys() == {"offers", *left_out}


@needs_node
def test_the_runner_passes_the_example_and_fails_a_broken_parser(corpus):
    def run(suite, parser):
        Path("suite.jsonl").write_text(suite)
        Path("parser.js").write_text(parser)
        argv = ["node", EXAMPLES / "run_suite.js", "suite.jsonl", "node", "parser.js"]
        done = subprocess.run(argv, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    suite, sound = corpus("suite").stdout, (EXAMPLES / "node_parser.js").read_text()
    assert run(suite, sound)[0] == 0
    status, output = run(suite, sound.replace("actedAt >= this.increment", "actedAt > 0"))
    assert (status, "reopen" in output) == (1, True)
    assert run(suite, "")[0] == 1
    assert run(suite.partition("\n")[0], sound) == (2, "suite.jsonl is not a whole suite of format 1\n")
    assert len((EXAMPLES / "run_suite.js").read_text().splitlines()) < 50
