import json
from pathlib import Path

import pytest

from harness.explaining.hands import HOSTILE, ODD_CHIP, SHORT_ALL_IN, request
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import REGRESSIONS, save
from misdeal_oracles import Rules

TOO_SMALL = request([5000] * 3, "raise 300, raise 200", cards=2)
FREE_FOLD = request([5000] * 3, "call, call, fold, 2c7d9h", cards=1)
OMAHA = request([500, 500], game_type_code="plo")


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ([SHORT_ALL_IN], 0),
        ([FREE_FOLD, OMAHA], 0),
        ([SHORT_ALL_IN, TOO_SMALL], 1),
        ([7], 1),
        ([OMAHA], 2),
        ([], 2),
    ],
)
def test_the_exit_status_tells_legal_from_illegal_from_unjudged(misdeal, values, code):
    assert misdeal("check", "-", stdin=lines(*values)).code == code


def test_json_gives_one_verdict_a_line_in_order(misdeal):
    ran = misdeal("check", "--json", "-", stdin=lines(SHORT_ALL_IN, TOO_SMALL, FREE_FOLD, OMAHA))
    legal, illegal, *others = map(json.loads, ran.out.splitlines())
    assert (legal["min_raise_to"], "hint" in legal) == (625, False)
    assert (illegal["reason"], illegal["entry"]) == ("not_above_bet", 1)
    assert "write 500" in illegal["hint"]
    assert [verdict["status"] for verdict in others] == ["open", "unsupported"]


def test_the_account_names_the_place_and_what_may_be_done(misdeal):
    out = misdeal("check", "-", stdin=lines(SHORT_ALL_IN, TOO_SMALL, FREE_FOLD)).out
    assert "<stdin>:1: ok\n" in out
    assert "BB may fold, call 325, raise to at least 625 or go all-in for 5000." in out
    assert "<stdin>:2: illegal at entry 1 (not_above_bet)\n" in out
    assert "free_fold=accept" in out
    assert out.endswith("3 requests: 1 ok, 1 illegal, 1 open\n")


def test_settle_pays_a_bare_request_and_leaves_a_stated_op_alone(misdeal):
    ran = misdeal("check", "--settle", "-", stdin=lines(ODD_CHIP, {"op": "decide", "request": SHORT_ALL_IN}))
    assert ran.code == 0
    assert "BTN (seat 0) is knocked out by BB (seat 2)." in ran.out


def test_a_saved_case_keeps_its_own_rules_with_flags_on_top(misdeal):
    fields = {"title": "", "topic": "min_raise", "source": "", "op": "decide", "expected": {"status": "ok"}}
    case = save(Path("corpus"), REGRESSIONS, SavedCase(request=SHORT_ALL_IN, rules=Rules(), **fields))
    Path("misdeal.toml").write_text('[rules]\nmin_raise = "double"\n')

    def minimum(*arguments, stdin=""):
        return json.loads(misdeal("check", "--json", *arguments, stdin=stdin).out)["min_raise_to"]

    assert minimum("-", stdin=lines(SHORT_ALL_IN)) == 850
    assert minimum(case.path) == minimum(case.id) == minimum(case.digest[:8]) == 625
    assert minimum(case.id, "--rule", "min_raise=double") == 850


@pytest.mark.parametrize("name", ["missing.json", "no-such-id", ".", "broken.json", "x" * 300])
def test_an_unreadable_file_gives_one_line_and_no_verdict(misdeal, name):
    Path("broken.json").write_text(lines(SHORT_ALL_IN) + "{")
    ran = misdeal("check", "--json", "-", name, stdin=lines(SHORT_ALL_IN))
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_what_a_file_says_or_is_called_stays_text(misdeal, flags):
    name = "::error::\x1b[31m\n::x.json"
    Path(name).write_text(lines(request([500, 500], "##[error]"), request([500, HOSTILE])))
    for line in misdeal("check", name, *flags).out.splitlines():
        assert line.isprintable()
        assert not line.lstrip().startswith("::")
        assert "##[" not in line
