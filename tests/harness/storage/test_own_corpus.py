import os

import pytest

from misdeal.errors import MisdealError
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal.text.files import write_text
from misdeal_oracles.objections import REASONS
from misdeal_oracles.rules import HOUSE_RULES
from misdeal_oracles.second_opinion import second_opinion
from shorthand import DEEP, hand

CASES = [corpus.load_case(path) for path in corpus.case_files(corpus.bundled_root())]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_both_oracles_bear_out_the_case(case):
    ruling = case.checked_ruling()
    opinion = second_opinion(case.op, case.request, case.rules)
    rules_that_it_lacks = {"min_raise", "underraise", "pot_limit_antes", "short_deck_trips"}
    beyond_pokerkit = (
        REASONS.get(ruling.reason) == "format"
        or ruling.reason == "not_all_in"
        or (case.rules.loose_words == "accept" and ruling.hand.table.variant.all_in_only)
        or case.id == "folded-chips-above-every-live-total-go-into-the-last-pot"
        or rules_that_it_lacks & set(case.rules.changes())
    )
    assert not case.is_outdated
    assert opinion.outcome in ("agrees", "departs", *(["abstains"] if beyond_pokerkit else []))
    assert case.source


def test_every_house_rule_has_a_golden_case():
    assert {name for case in CASES for name in case.rules.changes()} >= set(HOUSE_RULES)


def test_a_saved_expectation_that_the_reference_does_not_share_is_an_error(misdeal, tmp_path):
    case = next(case for case in CASES if case.id == "minimum-open-over-a-straddle")
    (tmp_path / "mine.json").write_text(
        case.path.read_text().replace('"min_raise_to": 400', '"min_raise_to": 300')
    )
    ran = misdeal("replay", "--engine", "reference", "mine.json")
    assert (ran.code, "expects min_raise_to 300, but the reference says 400" in ran.err) == (2, True)


def test_a_write_that_is_cut_short_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "case.json").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(MisdealError, match="No space left"):
        write_text(tmp_path / "case.json", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("case.json", "old")]


@pytest.mark.parametrize(
    ("request_", "rules", "expected"),
    [
        (hand([DEEP] * 10, cards=3), {"oversize": "accept"}, {"status": "illegal", "reason": "player_count"}),
        (hand([DEEP] * 3, cards=0, small_blind=100), {"odd_blinds": "accept"}, {"status": "ok", "pot": 150}),
        (hand([DEEP] * 3, cards=0, small_blind=0), {"odd_blinds": "accept"}, {"status": "ok", "pot": 100}),
    ],
)
def test_a_case_that_an_earlier_release_ruled_otherwise_still_opens(request_, rules, expected):
    data = {"format": 1, "op": "decide", "request": request_, "rules": rules, "expected": expected}
    assert SavedCase.from_json(data, "old").is_outdated
