"""`corpus score`, `corpus grow` and `mistakes`, held to parsers of the zoo that have the mistake."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import zoo
from misdeal.cli import mistakes
from misdeal.curation.mistakes import Measure, catches
from misdeal.errors import MisdealError
from misdeal.storage.corpus import load_case, suite_cases
from misdeal_oracles import Rules
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_strategies import Case
from misdeal_strategies.games import choices_needed
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft
from shorthand import DEEP, hand

# With these pinned every mistake of hold'em can show, so no time goes on looking for one that cannot.
PINNED = [f"--rule={matter}=accept" for matter in ("posts", "dead_button", "dead_small_blind")]


def test_the_score_is_of_the_teams_own_cases(corpus, saved):
    # Over a raise to 300 the minimum is 500, and twice the bet is 600.
    saved("golden/a", raise_to=300)
    score = json.loads(corpus("score", "--json", *PINNED).stdout)
    assert score["cases"] == 1
    assert "minimum_is_twice_the_bet" in score["topics"]["min_raise"]["caught"]
    assert "any_all_in_reopens" in score["topics"]["reopening"]["missed"]


def test_a_mistake_counts_only_if_the_parsers_answers_can_show_it():
    names = ["minimum_is_twice_the_bet", "odd_chips_to_one_seat"]
    facing_a_raise = ruled(Draft("decide", hand([DEEP] * 2, "raise:300", 1)), Rules())
    score = Measure(names, Scope()).score([facing_a_raise])
    assert score == {"minimum_is_twice_the_bet": True, "odd_chips_to_one_seat": False}
    by_status = Measure(names, Scope(), status_only=True).score([facing_a_raise])
    assert by_status == {"minimum_is_twice_the_bet": False}


def test_growing_adds_what_was_missed(corpus):
    (golden := Path("corpus/golden")).mkdir(parents=True)
    for place, case in enumerate(suite_cases()):
        asked = Case(case.op, case.request, case.checked_ruling())
        if choices_needed(case.request, asked.ruling) == ("nlhe",) and not catches(
            asked, "third_short_all_in_closes"
        ):
            (golden / f"{place:04}.json").write_text(json.dumps(case.to_json()))
    before = set(golden.iterdir())
    assert "catches a parser that" in corpus("grow", "--dry-run", *PINNED).stdout
    assert set(golden.iterdir()) == before

    corpus("grow", *PINNED)
    added = list(map(load_case, set(golden.iterdir()) - before))
    assert corpus("verify", *(case.id for case in added)).return_value == 0
    parser = zoo.parser(["third_short_allin_closes"], status_only=True)
    assert ("illegal", "ok") in [
        (parser(case.op, case.request)["status"], case.expected["status"]) for case in added
    ]
    assert re.search(r"They catch (\d+) of \1 known mistakes.$", corpus("score", *PINNED).stdout)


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
    table = told["request"]["hand"]
    assert (len(table["players"]), len(table["actions"]["entries"])) == (2, 1)
    assert zoo.parser(["minimum_twice_the_bet"])("decide", told["request"])["min_raise_to"] == 40
    assert "is 20 + 10 = 30. The parser said 40." in " ".join(run("minimum_is_twice_the_bet").split())
    assert "has 100 - 10 on this street = 90." in run("blind_charged_twice")
    with pytest.raises(MisdealError, match="did you mean any_all_in_reopens"):
        run("any_allin_reopens")
