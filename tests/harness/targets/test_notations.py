"""Blinds are 50 and 100, and seat 0 is the button. Each amount was worked out from the notation's meaning."""

from contextlib import closing
from itertools import islice

import pytest

import zoo
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import NOTATIONS, Settings, TargetSpec
from misdeal.runner.notations import notation_of
from misdeal.targets.notation import in_street_totals, read_from, written_in
from misdeal_oracles import Rules, judge
from misdeal_oracles.objections import Unsupported
from misdeal_strategies.stream import Mix, Stream
from notations import parser_in
from shorthand import DEEP, ROOT, findings_in, hand, report_in

OTHERS = NOTATIONS[1:]
LINE = "raise:300 call fold 2c7d9h bet:200 raise:600 raise:1500"


def moves(notation, request, rules=Rules()):  # noqa: B008
    entries = written_in(notation, request, judge("decide", request, rules))["hand"]["actions"]["entries"]
    return [each.get("amount", each["action"]) for each in entries if not each["action"][0].isdigit()]


@pytest.mark.parametrize(
    ("notation", "written", "least"),
    [
        ("raise_by", [200, "call", "fold", 200, 400, 900], 900),
        ("chips_added", [300, "call", "fold", 200, 600, 1300], 1800),
        ("hand_total", [300, "call", "fold", 500, 900, 1800], 2700),
    ],
)
def test_a_hand_and_its_verdict_in_each_notation(notation, written, least):
    request = hand([DEEP] * 3, LINE, 0, ante=10)
    assert moves(notation, request) == written
    offers = [{"action": "raise", "amount": least}]
    given = {"status": "ok", "min_raise_to": least, "max_raise_to": None, "offers": offers}
    assert in_street_totals(notation, given, request, judge("decide", request)) == {
        "status": "ok",
        "min_raise_to": 2400,
        "max_raise_to": None,
        "offers": [{"action": "raise", "amount": 2400}],
    }


def test_the_verdict_on_a_request_that_was_wrongly_accepted_is_translated_too():
    request, given = hand([DEEP] * 3, "raise:150", 1), {"status": "ok", "min_raise_to": 100}
    assert in_street_totals("raise_by", given, request, judge("decide", request))["min_raise_to"] == 250


def test_an_all_in_that_lifts_nothing_is_a_call_unless_that_would_mend_it():
    assert moves("raise_by", hand([DEEP, 250, DEEP], "raise:300 allin:250", 2)) == [200, "call"]
    with pytest.raises(Unsupported):
        moves("raise_by", hand([DEEP, 250, DEEP], "raise:300 allin:249", 2))


def test_the_house_rule_has_the_last_word_on_an_all_in():
    request = hand([DEEP, 1000, DEEP], "raise:300 allin:950 raise:2000", 0)
    assert moves("raise_by", request, Rules(allin_amount="chips_behind")) == [200, 950, 1000]


@pytest.mark.parametrize(
    ("request_", "written"),
    [
        (hand([DEEP] * 3, "raise:199 raise:500", 2), [99, 301]),
        (hand([DEEP] * 3, "check raise:500", 2), ["check", 400]),
        (hand([DEEP] * 3, "raise:300 raise:500", {2: "AhAh"}), [200, 200]),
        (hand([DEEP + 0.5] * 3, "raise:300 raise:500", 2), [200, 200]),
        (hand([DEEP] * 3, "raise:-300 raise:500", 2), [-200, 200]),
    ],
    ids=["too small", "check", "card twice", "half a chip", "negative"],
)
def test_the_rest_of_an_illegal_request_is_right_for_a_parser_that_allows_it(request_, written):
    assert moves("raise_by", request_) == written


@pytest.mark.parametrize("notation", OTHERS)
def test_there_and_back_keeps_every_ruling(notation):
    rules, seen = Rules(underraise="half_rule"), set()
    for (op, request, ruling), _ in islice(Stream(notation, Mix(rules=rules, games=("nlhe", "bomb"))), 120):
        try:
            back = judge(op, read_from(notation, written_in(notation, request, ruling), rules), rules)
        except Unsupported:
            assert ruling.status != "ok"
            continue
        own = judge(op, request, rules)
        assert (back.status, back.reason, back.entry) == (own.status, own.reason, own.entry)
        assert own.status != "ok" or back.verdict() == own.verdict()
        seen.add(own.status)
    assert seen >= {"ok", "illegal"}


@pytest.mark.parametrize("notation", OTHERS)
def test_a_correct_parser_passes(notation):
    settings = Settings(
        target=TargetSpec(kind="py", value="zoo", function=parser_in(notation)), notation=notation
    )
    cases = (case for case, _ in islice(Stream(notation, Mix()), 100))
    outcomes = list(open_examiner(settings).examine_all(cases))
    assert [each for each in outcomes if each.differences] == []
    assert sum(each.skipped for each in outcomes) < 10


def detected(parser, **settings):
    examiner = open_examiner(Settings(target=TargetSpec(kind="py", value="zoo", function=parser), **settings))
    with closing(examiner.target):
        return notation_of(examiner, "street_total")


@pytest.mark.parametrize("status_only", [False, True])
@pytest.mark.parametrize("game", ["nlhe", "plo4", "bomb"])
def test_each_notation_is_told_from_the_others(status_only, game):
    for notation in NOTATIONS[: 3 if game == "bomb" else 4]:
        for rules in ({}, {"underraise": "half_rule", "min_raise": "double"}):
            assert (
                detected(parser_in(notation, rules=rules, status_only=status_only), games=(game,)) == notation
            )


def test_no_other_bug_is_taken_for_a_notation():
    others = [name for name in zoo.FAULTS if not name.startswith("amount_read_as")]
    taken = {name: detected(zoo.parser([name], status_only=True)) for name in others}
    assert {name: notation for name, notation in taken.items() if notation in OTHERS} == {}


@pytest.mark.parametrize("status_only", [False, True])
def test_no_other_bug_is_taken_for_a_notation_where_any_small_raise_passes(status_only):
    others = [name for name in zoo.FAULTS if not name.startswith("amount_read_as")]
    taken = {name: detected(zoo.parser({name, "no_minimum"}, status_only=status_only)) for name in others}
    assert {name: notation for name, notation in taken.items() if notation in OTHERS} == {}


def test_from_a_finding_that_says_so_through_init_to_green(command, tmp_path):
    (tmp_path / "mine.py").write_text(
        f"import sys\nsys.path.append({str(ROOT / 'benchmarks')!r})\n"
        "from notations import parser_in\nparse = parser_in('raise_by')\n"
    )
    few = ("--cases", 10, "--pokerkit-share", 0, "--seed", 1, "--no-replay", "--shrink-calls", 0)
    fuzz = ("fuzz", *few, "--report", "report.json")
    (config := tmp_path / "misdeal.toml").write_text("in_process = true\n")
    assert command("init", "--py", "mine:parse", "--max-requests", 90).returncode == 0
    assert '# notation = "raise_by"' in config.read_text().split("[")[0]
    assert command(*fuzz, "--max-findings", 1).returncode == 1
    assert any("--notation raise_by" in each["note"] for each in findings_in(tmp_path))
    config.write_text(config.read_text().replace("# notation", "notation"))
    command(*fuzz)
    assert report_in(tmp_path)["exit_code"] == 0
