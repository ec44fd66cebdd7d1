"""`corpus score`, `corpus grow` and `mistakes`, held to parsers of the zoo that have the mistake."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import zoo
from misdeal.cli import mistakes
from misdeal.errors import MisdealError
from misdeal.storage.corpus import case_files, load_case
from misdeal_oracles.misreadings import MISREADINGS

FEW = (
    "minimum_is_twice_the_bet",
    "any_all_in_reopens",
    "odd_chips_to_one_seat",
    "poster_opens",
    "min_raise_as_by_default",
)


@pytest.fixture
def few(monkeypatch):
    """The last two cannot show under the default rules."""
    monkeypatch.setattr(
        "misdeal.curation.mistakes.misreadings_in", lambda chosen: {name: MISREADINGS[name] for name in FEW}
    )
    monkeypatch.setattr("misdeal.curation.mistakes._GENERATED", 0)


def score(corpus, *flags):
    topics = json.loads(corpus("score", "--json", *flags).stdout)["topics"].values()
    return [sorted(name for topic in topics for name in topic[kind]) for kind in ("caught", "missed")]


def test_the_score_is_of_the_teams_own_cases_and_what_its_parser_states(corpus, saved, few):
    # Over a raise to 300 the minimum is 500, and twice the bet is 600.
    saved("golden/a", raise_to=300)
    assert score(corpus) == [["minimum_is_twice_the_bet"], ["any_all_in_reopens", "odd_chips_to_one_seat"]]
    assert "They catch 1 of 3 known mistakes" in corpus("score").stdout
    assert score(corpus, "--status-only") == [[], ["any_all_in_reopens", "minimum_is_twice_the_bet"]]


def test_growing_adds_what_was_missed_once(corpus, few):
    assert "would be added to corpus/golden: 3" in corpus("grow", "--dry-run").stdout
    assert not Path("corpus").exists()
    corpus("grow")
    cases = list(map(load_case, case_files(Path("corpus"))))
    assert (len(cases), score(corpus)[1], corpus("verify").return_value) == (3, [], 0)
    for fault in ("minimum_twice_the_bet", "any_allin_reopens"):
        parser = zoo.parser([fault], status_only=True)
        assert any(
            parser(case.op, case.request)["status"] not in (case.expected["status"], "unsupported")
            for case in cases
        )
    assert "added to corpus/golden: 0" in corpus("grow").stdout


def test_the_only_case_that_catches_a_mistake_is_not_redundant(corpus, saved):
    # Their situations are the same, but only the last catches a parser that refuses an unknown field.
    saved("golden/ruling", stack=1000)
    saved("golden/same", stack=2000, origin="import")
    path = saved("golden/only", stack=3000, origin="import")
    path.write_text(path.read_text().replace('"big_blind"', '"table_name": "A", "big_blind"'))
    corpus("redundant", "--remove", "--imported")
    assert sorted(each.stem for each in path.parent.iterdir()) == ["only", "ruling"]


def run(*words):
    return CliRunner().invoke(mistakes.command, words, standalone_mode=False, catch_exceptions=False).stdout


def test_the_catalogue_is_listed():
    assert {json.loads(line)["name"] for line in run("--json").splitlines()} == set(MISREADINGS)
    listed = run("--topic", "reopening")
    assert ("any_all_in_reopens" in listed, "minimum_is_twice_the_bet" in listed) == (True, False)


def test_a_mistake_is_explained_with_its_smallest_hand():
    told = json.loads(run("minimum_is_twice_the_bet", "--json"))
    assert (len(told["request"]["hand"]["players"]), len(told["request"]["hand"]["actions"]["entries"])) == (
        2,
        1,
    )
    assert zoo.parser(["minimum_twice_the_bet"])("decide", told["request"])["min_raise_to"] == 40
    assert "min_raise_to is 40, not 30" in " ".join(run("minimum_is_twice_the_bet").split())
    with pytest.raises(MisdealError, match="did you mean any_all_in_reopens"):
        run("any_allin_reopens")
