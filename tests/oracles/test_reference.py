import pytest

from misdeal_oracles import Rules, judge
from misdeal_oracles.objections import REASONS
from misdeal_oracles.reference import REFERENCE
from misdeal_oracles.rules import OPEN_MATTERS
from shorthand import DEEP, RUN_OUT, hand

THREE = [DEEP] * 3
FLOP = "call call check 2c7d9h"


def with_entries(*entries, cards=1):
    return hand(THREE, cards=cards, actions={"entries": list(entries)})


def with_players(*players):
    return hand([DEEP] * 2, players=[{"seat_no": seat, "stack": stack} for seat, stack in players])


ILLEGAL = {
    "missing_field": (with_entries({"action": "raise"}), 0),
    "wrong_type": (with_entries({"action": "call"}, "call"), 1),
    "not_a_number": (hand(THREE, cards=0, ante="many"), None),
    "fractional_number": (with_entries({"action": "raise", "amount": 200.5}), 0),
    "number_too_small": (hand([DEEP, 0, DEEP], cards=0), None),
    "player_count": (with_players((0, DEEP)), None),
    "duplicate_seat": (with_players((0, DEEP), (0, DEEP)), None),
    "empty_seat": (hand([DEEP] * 2, cards=0, dealer_seat=5), None),
    "wrong_small_blind": (hand([DEEP] * 2, cards=0, sb_seat=1, bb_seat=0), None),
    "wrong_big_blind": (hand(THREE, cards=0, bb_seat=0), None),
    "wrong_straddle": (hand([DEEP] * 4, cards=1, straddle_seat=0), None),
    "straddle_needs_four": (hand(THREE, cards=1, straddle_seat=0), None),
    "bad_card": (hand(THREE, "call call check 2c7d10h", 1), 3),
    "duplicate_card": (hand(THREE, "call call check 2c7dAh", 1), 3),
    "wrong_card_count": (hand(THREE, "call call check 2c7d", 1), 3),
    "unknown_action": (hand(THREE, "limp", 1), 0),
    "no_cards_shown": (hand(THREE), None),
    "extra_cards_shown": (hand(THREE, cards={0: "AhKh", 1: "AdKd"}), None),
    "wrong_player_shown": (hand(THREE, cards=1), None),
    "check_facing_bet": (hand(THREE, "check", 1), 0),
    "board_too_early": (hand(THREE, "call call 2c7d9h", 1), 2),
    "board_is_due": (hand(THREE, "call call check check", 1), 3),
    "after_the_end": (hand(THREE, "fold fold check", 2), 2),
    "nobody_to_act": (hand(THREE, "call call check", 1), None),
    "below_minimum": (hand(THREE, "raise:300 raise:499", 2), 1),
    "not_reopened": (hand([DEEP, 199, DEEP], "call allin:199 call raise:299", 2), 3),
    "not_above_bet": (hand([100, DEEP, DEEP], "raise:100", 1), 0),
    "over_stack": (hand([300, DEEP, DEEP], "raise:301", 1), 0),
    "wrong_allin_amount": (hand([DEEP, 1000, DEEP], "call allin:950", 2), 1),
    "over_pot_limit": (hand(THREE, "raise:351", {1: "AhKhQdJd"}, game_type="plo4"), 0),
    "not_all_in": (hand(THREE, "call", 1, game_mode_code="aof"), 0),
}

OPEN = {
    "free_fold": hand(THREE, FLOP + " fold", 2),
    "loose_words": hand(THREE, "bet:200", 1),
    "loose_types": with_entries({"action": "raise", "amount": "200"}),
    "extra_values": with_entries({"action": "call", "amount": 100}),
    "unanswerable_raise": hand([300, DEEP, 250], "raise:300 raise:500", 2),
    "posts": hand(THREE, cards=0, post_seats=[0]),
    "dead_small_blind": hand(THREE, cards=2, sb_seat=-1, bb_seat=1),
    "short_straddle": hand([DEEP, DEEP, DEEP, 209], cards=0, straddle_seat=3, ante=10),
    "odd_blinds": hand(THREE, cards=0, small_blind=40),
    "oversize": hand([200_001, DEEP, DEEP], cards=0),
    "dead_button": hand(THREE, cards=2, dealer_seat=5, sb_seat=0, bb_seat=1),
}


@pytest.mark.parametrize("reason", ILLEGAL)
def test_an_illegal_request_gets_its_reason_and_entry(reason):
    request, entry = ILLEGAL[reason]
    ruling = judge("decide", request)
    assert (ruling.status, ruling.reason, ruling.entry) == ("illegal", reason, entry)


def test_every_reason_has_an_example_here():
    assert set(REASONS) - set(ILLEGAL) - set(OPEN) == {
        "no_opponent",
        "hand_unfinished",
        "showdown_cards_missing",
        "omitted_fields",
    }
    assert {*OPEN, "omitted_fields"} == set(OPEN_MATTERS)


@pytest.mark.parametrize("key", ["ante", "straddle_seat"])
@pytest.mark.parametrize(("pin", "status"), [("open", "open"), ("accept", "ok"), ("reject", "illegal")])
def test_leaving_a_field_out_is_a_matter_for_targets_only(key, pin, status):
    request, rules = hand(THREE, cards=0), Rules(omitted_fields=pin)
    del request["hand"][key]
    assert judge("decide", request, rules).status == "ok"
    assert REFERENCE.judge("decide", request, rules, for_target=True).status == status


def test_a_hand_is_settled_only_when_it_is_over_and_shown():
    all_in = "allin:10000 call fold "
    assert (
        judge("settle", hand(THREE, all_in + "2c7d9h Js", {0: "AhKh", 1: "AdKd"})).reason == "hand_unfinished"
    )
    assert judge("settle", hand(THREE, all_in + RUN_OUT, {0: "AhKh"})).reason == "showdown_cards_missing"


@pytest.mark.parametrize("matter", OPEN)
def test_an_open_matter_is_open_until_it_is_pinned(matter):
    rulings = [judge("decide", OPEN[matter], Rules(**{matter: pin})) for pin in ("open", "reject", "accept")]
    assert [(each.status, each.reason) for each in rulings] == [
        ("open", matter),
        ("illegal", matter),
        ("ok", ""),
    ]


@pytest.mark.parametrize(
    ("small_blind", "pot"),
    [(1, 101), (99, 199), (100, 200), (0, None), (101, None), (50.5, None), ("x", None)],
)
def test_an_accepted_small_blind_is_from_one_chip_to_the_big_blind(small_blind, pot):
    request = hand(THREE, cards=0, small_blind=small_blind)
    verdict = judge("decide", request, Rules(odd_blinds="accept")).verdict()
    assert (verdict["status"], verdict.get("pot")) == ("ok" if pot else "illegal", pot)
    assert judge("decide", request).status == "open"


@pytest.mark.parametrize(
    ("game", "cards", "most"),
    [("nlhe", 2, 10), ("shortdeck", 2, 10), ("plo4", 4, 10), ("plo5", 5, 9), ("plo6", 6, 7)],
)
def test_a_table_seats_ten_or_as_many_as_the_deck_serves(game, cards, most):
    full, over = (
        hand([DEEP] * size, cards={3: "AhKhQhJhTh9h"[: 2 * cards]}, game_type=game)
        for size in (most, most + 1)
    )
    assert judge("decide", full).status == ("open" if most == 10 else "ok")
    assert judge("decide", full, Rules(oversize="accept")).verdict()["actor"] == 3
    assert {judge("decide", over, each).reason for each in (Rules(), Rules().permissive())} == {
        "player_count"
    }


def test_a_raise_with_every_opponent_all_in_is_illegal_however_it_is_pinned():
    request = hand([300, DEEP], "allin:300 raise:500 " + RUN_OUT, {0: "AhKh", 1: "AdKd"})
    rulings = [
        judge("settle", request, Rules(unanswerable_raise=pin)) for pin in ("open", "reject", "accept")
    ]
    assert [each.status for each in rulings] == ["open", "illegal", "illegal"]
    assert rulings[2].reason == "no_opponent"


def test_what_comes_first_decides_between_open_and_illegal():
    assert judge("decide", hand(THREE, "bet:200 raise:201", 2)).status == "open"
    assert judge("decide", hand(THREE, "raise:101 bet:400", 2)).status == "illegal"
    assert judge("decide", hand(THREE, "bet:199", 1)).reason == "below_minimum"


def test_harmless_fields_change_nothing():
    plain = hand(THREE, FLOP, 1)
    dressed = hand(
        THREE, FLOP, 1, gameuuid="g", game_mode_code="normal", game_type_code="nlhe", small_blind=50, x=[]
    )
    for entry, seat in zip(dressed["hand"]["actions"]["entries"], (0, 1, 2, -1), strict=True):
        entry.update(seat_no=seat, amount=0)
    assert judge("decide", dressed).verdict() == judge("decide", plain).verdict()
    assert judge("decide", dressed).status == "ok"


def test_another_game_is_unsupported():
    assert judge("decide", hand(THREE, cards=0, game_type_code="plo")).status == "unsupported"


def test_a_decision_has_every_field():
    assert judge(
        "decide", hand([DEEP, 260, DEEP], "raise:300 call call 2c7d9h bet:100", 0, ante=10)
    ).verdict() == {
        "status": "ok",
        "street": "flop",
        "actor": 0,
        "to_call": 100,
        "min_raise_to": 200,
        "max_raise_to": 9690,
        "pot": 980,
        "stacks": {"0": 9690, "1": 0, "2": 9590},
        "bets": {"0": 0, "1": 0, "2": 100},
        "pots": [{"amount": 780, "seats": [0, 1, 2]}, {"amount": 100, "seats": [0, 2]}],
        "offers": [
            {"action": "fold"},
            {"action": "call"},
            {"action": "raise", "amount": 200, "pot_size": 100 / 1080},
            {"action": "allin", "amount": 9690, "pot_size": 9590 / 1080},
        ],
    }


def test_an_unknown_rule_is_refused_with_a_suggestion():
    with pytest.raises(ValueError, match="did you mean min_raise"):
        Rules().updated({"minraise": "double"})
    with pytest.raises(ValueError, match="increment or double"):
        Rules(min_raise="triple")


JUNK = [
    *(None, True, False, 0, -1, 1, 10**400, 0.5, 2.0, -0.0, float("inf"), float("nan")),
    *("", "-1", "1e999", "9" * 5000, "Ah", "\u00df", "\u0663", "\ud800", "fold"),
    *([], [None], [[]], [0.5], {}, {"action": {}}, {"action": "fold"}, {"stack": []}),
]


def with_junk(value, junk):
    """A copy for each place in `value`, and for each optional number of an entry, with `junk` there."""
    yield junk
    if isinstance(value, dict):
        for key in (*value, *(("seat_no", "amount") if "action" in value else ())):
            yield from ({**value, key: each} for each in with_junk(value.get(key), junk))
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield from ([*value[:place], each, *value[place + 1 :]] for each in with_junk(item, junk))


@pytest.mark.parametrize("rules", [Rules(), Rules().permissive()], ids=["open", "accepted"])
def test_any_value_in_any_place_gets_a_ruling(rules):
    fields = {"ante": 0, "small_blind": 50, "post_seats": [], "straddle_seat": -1}
    request = hand(THREE, "raise:300 call call 2c7d9h", 1, **fields)
    broken = (each for junk in JUNK for each in with_junk(request, junk))
    assert {judge("decide", each, rules).status for each in broken} <= {"ok", "illegal", "open"}
