import json
import warnings

import pokerkit
import pytest

from harness.explaining.hands import request
from misdeal.config.settings import Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.explaining import Story
from misdeal.exporting import curl, phh, pytest_test
from misdeal.exporting.subject import Subject
from misdeal.importing.formats import hands_in
from misdeal_oracles import Rules

RULES = Rules().permissive()
THREE, FOUR = [1000] * 3, [1000] * 4
BOARD = "7c8d9h, Ks, Qd"
TWO_HANDS = {0: "AcAd", 2: "KcKd"}
STEAL = "raise 400, fold, fold"

# Each has the stacks at its end, from seat 0.
HANDS = {
    "plo4": (request(THREE, "raise 350, fold, fold", game_type="plo4"), [1150, 950, 900]),
    "plo6": (
        request(
            [300, 1000, 1000],
            f"raise 300, fold, call, {BOARD}",
            {0: "AcAd2c2d3c3d", 2: "Tc4c4d5s5h2h"},
            game_type="plo6",
        ),
        [650, 950, 700],
    ),
    "button blind": (
        request(THREE, STEAL, game_type="shortdeck", ante=100, sb_seat=-1, bb_seat=0),
        [800, 1300, 900],
    ),
    "bomb": (
        request(THREE, "7c8d9h, bet 100, fold, fold", game_mode_code="bomb", ante=200),
        [800, 1400, 800],
    ),
    "aof": (
        request([500, 1000, 900], f"allin 500, fold, allin 900, {BOARD}", TWO_HANDS, game_mode_code="aof"),
        [0, 950, 1450],
    ),
    "bb_ante heads-up": (request([900, 700], "raise 300, fold", bb_ante=100), [1100, 500]),
    "short bb_ante": (
        request([1000, 1000, 150], f"call, fold, {BOARD}", TWO_HANDS, bb_ante=100),
        [900, 950, 300],
    ),
    "dead button": (request(THREE, STEAL, dealer_seat=6, sb_seat=0, bb_seat=1), [950, 900, 1150]),
    "dead small blind": (
        request(FOUR, f"{STEAL}, fold", sb_seat=-1, bb_seat=1, straddle_seat=2),
        [1000, 900, 800, 1300],
    ),
}


@pytest.mark.parametrize("name", HANDS)
def test_phh_replays_in_pokerkit_and_imports_as_the_same_request(name, monkeypatch):
    asked, stacks = HANDS[name]
    subject = Subject(Story("settle", asked, RULES))
    text = phh.render(subject)

    # As a user would load it, with the subclass that the comment gives.
    monkeypatch.setattr(pokerkit.HandHistory, "game_types", dict(pokerkit.HandHistory.game_types))
    if "subclass" in text:
        code = text.partition("subclass:\n")[2].splitlines()[:2]
        exec("\n".join(line.lstrip("# ") for line in code), {"pokerkit": pokerkit})
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        state = list(pokerkit.HandHistory.loads(text))[-1]
    assert state.stacks == [stacks[seat] for seat in subject.ruling.hand.table.seats]

    (found,) = hands_in(enumerate(text.splitlines()), name)
    imported, _, _ = found.check(Rules()).questions[-1].write()
    assert imported["hand"] == {"ante": 0, "straddle_seat": -1, "post_seats": []} | asked["hand"]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (request(THREE, "7c8d9h", 1, game_mode_code="bomb"), "it needs an ante or a blind"),
        (request(FOUR, "", 3, post_seats=[0]), "cannot express a post"),
        # A dead small blind counts as posted in the pot limit, but not in pokerkit's.
        (
            request(THREE, "raise 350", {0: "AcAd2c2d"}, game_type="plo4", sb_seat=-1, bb_seat=1),
            "does not allow 'p2 cbr 350'",
        ),
    ],
)
def test_what_phh_cannot_express_is_refused(asked, message):
    with pytest.raises(MisdealError, match=message):
        phh.render(Subject(Story("decide", asked, RULES)))


@pytest.mark.parametrize(
    ("fields", "cards", "right", "wrong"),
    [
        ({"game_type": "plo4"}, "AcAd2c2d", ("raise", 350), ("raise", 351)),
        ({"game_type": "plo4"}, "AcAd2c2d", ("raise", 200), ("allin", 1000)),
        ({"game_mode_code": "aof"}, "AcAd", ("allin", 1000), ("raise", 200)),
    ],
)
def test_the_exported_test_and_command_keep_the_game(fields, cards, right, wrong):
    subject = Subject(Story("decide", request(THREE, cards={0: cards}, **fields), Rules()))
    settings, names = Settings(target=TargetSpec(kind="py", value="any:parser")), {}
    assert json.dumps(fields)[1:-1] in curl.render(subject, settings)
    exec(pytest_test.render(subject, settings), names)
    test = names[f"test_case_{subject.digest}"]

    def offering(action, amount):
        return lambda: {"status": "ok", "offers": [{"action": action, "amount": amount}]}

    test(offering(*right))
    with pytest.raises(AssertionError):
        test(offering(*wrong))
