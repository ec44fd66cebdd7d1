import json
from pathlib import Path

import pokerkit
import pytest

from misdeal.errors import MisdealError
from misdeal.storage import carried
from misdeal.storage.corpus import load_case

FOUND = {"target": "--py parser:parse", "symptom": "min_raise_to:low", "actual": {"status": "ok"}}


def _ids():
    return sorted(path.stem for path in Path("corpus").glob("*/*.json"))


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        ([], ["b", "a", "c", "d"]),
        (["--folder", "regressions"], ["b"]),
        (["--folder", "disputes"], ["d"]),
        (["--topic", "order"], ["b"]),
        (["--status", "illegal"], ["c"]),
        (["--op", "settle"], []),
        (["--situation", "exactly the minimum"], ["b"]),
        (["--text", "tda", "--folder", "golden"], ["a"]),
    ],
)
def test_list_keeps_the_cases_that_pass_every_filter(corpus, saved, flags, ids):
    saved("golden/a", source="TDA 43")
    saved("regressions/b", raise_to=200, topic="order")
    saved("golden/c", raise_to=199, expected={"status": "illegal"})
    saved("disputes/d", source="TDA 47")
    assert [line.split()[0] for line in corpus("list", *flags).stdout.splitlines()] == ids
    assert [json.loads(line)["id"] for line in corpus("list", "--json", *flags).stdout.splitlines()] == ids


def test_a_title_stays_text_on_one_line(corpus, saved):
    saved("golden/a", title="[red]\x1b[2J\nmore")
    assert corpus("list").stdout.endswith("[red]\\x1b[2J more\n")


def test_a_title_is_no_command_to_a_ci_log_in_json_either(corpus, saved):
    saved("golden/a", title="##[error]oops")
    line = corpus("list", "--json").stdout
    assert ("##[" in line, json.loads(line)["title"]) == (False, "##[error]oops")


def test_sound_cases_pass_and_disputes_are_left_alone(corpus, saved):
    saved("golden/a")
    saved("regressions/b", request=None, expected={"status": "illegal"}, found=FOUND)
    saved("disputes/c", expected={"status": "illegal"})
    result = corpus("verify")
    assert result.return_value == 0
    assert "Sound: 2 of 2. pokerkit agrees on 1" in result.output


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"expected": {"status": "ok", "min_raise_to": 150}}, "min_raise_to 150, but the reference says 200"),
        ({"expected": {"status": "ok", "pot": "150"}}, "breaks the schema: expected.pot"),
        ({"rules": {"min_raise": "triple"}}, "breaks the schema: rules.min_raise"),
        ({"format": 2, "op": "new"}, "upgrade misdeal"),
    ],
)
def test_verify_names_each_unsound_case_and_rewrites_none(corpus, saved, changes, message):
    path = saved("golden/a", **changes)
    before = path.read_text()
    saved("golden/b")
    Path("corpus/golden/c.json").write_text("{")
    result = corpus("verify")
    assert (result.return_value, path.read_text()) == (1, before)
    assert all(text in result.output for text in (message, "c.json:1:2", "Sound: 1 of 3"))
    assert corpus("verify", "b").return_value == 0


def test_verify_fails_when_pokerkit_disputes_the_reference(corpus, saved, monkeypatch):
    monkeypatch.setattr(pokerkit.State, "min_completion_betting_or_raising_to_amount", 300)
    saved("golden/a")
    assert "pokerkit disputes the reference on min_raise_to:high" in corpus("verify").output


def test_verifying_nothing_is_no_pass(corpus):
    with pytest.raises(MisdealError, match="no cases to verify"):
        corpus("verify")


def test_a_promoted_case_keeps_its_id_and_all_that_it_held(corpus, saved):
    path = saved("regressions/min_raise-0123456789", found=FOUND)
    before = json.loads(path.read_text())
    corpus("promote", "0123", "--note", "Seen in production")
    after = json.loads(Path("corpus/golden", path.name).read_text())
    assert after == before | {"rules": {}, "note": "Seen in production"}
    assert not path.exists()


@pytest.mark.parametrize(
    ("name", "note", "message"),
    [
        ("gold", "n", "golden already"),
        ("disputed", "n", "is not in corpus/regressions"),
        ("wrong", "n", "one of the two is wrong"),
        ("clash", "n", "holds another case"),
        ("clash", " ", "the note must say why"),
    ],
)
def test_only_a_sound_regression_is_promoted(corpus, saved, name, note, message):
    saved("golden/gold")
    saved("disputes/disputed")
    saved("regressions/wrong", expected={"status": "illegal"})
    saved("regressions/clash")
    saved("golden/clash", stack=900)
    with pytest.raises(MisdealError, match=message):
        corpus("promote", name, "--note", note)
    assert len(_ids()) == 5


def test_a_case_that_is_carried_in_a_word_is_verified_but_not_promoted(corpus, saved):
    word = carried.as_word(load_case(saved("regressions/a")))
    assert corpus("verify", word).return_value == 0
    with pytest.raises(MisdealError, match="has no file"):
        corpus("promote", word, "--note", "n")


def test_a_situation_is_found_in_any_letter_case(corpus):
    lower, upper = (
        corpus("list", "--bundled", "--situation", each).stdout for each in ("6-7-8-9", "A-6-7-8-9")
    )
    assert "short" in upper and upper == lower


def test_redundant_cases_are_removed_only_on_request_and_rulings_never(corpus, saved):
    saved("golden/ruling")
    saved("golden/twin-ruling")
    saved("golden/noted", stack=800, origin="import", note="Keep")
    saved("golden/imported", stack=900, origin="import")
    saved("golden/novel", raise_to=300, origin="import")
    saved("regressions/copy", found=FOUND)
    everything = _ids()
    output = corpus("redundant").output
    assert "copy  regression, asks the same as ruling" in output
    assert "imported  import, adds no situation" in output
    assert _ids() == everything
    corpus("redundant", "--remove")
    assert _ids() == ["imported", "noted", "novel", "ruling", "twin-ruling"]
    corpus("redundant", "--remove", "--imported")
    assert _ids() == ["noted", "novel", "ruling", "twin-ruling"]


def test_the_shortest_regression_of_each_failure_stays(corpus, saved):
    saved("golden/ruling")
    saved("regressions/long", stack=90_000, found=FOUND)
    saved("regressions/short", stack=900, found=FOUND)
    saved("regressions/crash", stack=80_000, found=FOUND | {"symptom": "crash"})
    corpus("redundant", "--remove")
    assert _ids() == ["crash", "ruling", "short"]
