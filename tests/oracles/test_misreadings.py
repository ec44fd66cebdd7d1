"""The catalogue of misreadings. Expected values are worked out from each one's sentence."""

import pytest

from misdeal_oracles import Rules, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings import MISREADINGS, misread
from misdeal_oracles.misreadings.showing import wrong_with
from misdeal_oracles.reference import REFERENCE
from shorthand import DEEP, RUN_OUT, TELLING, hand

RAISED = hand([DEEP] * 3, "raise:300", 1)
SHORT_ALL_IN = hand([DEEP, 425, DEEP], "raise:300 allin:425", 2)
TINY_ALL_IN = hand([DEEP, 320, DEEP], "raise:300 allin:320", 2)
SHORT_OPENING_BET = hand([DEEP, 120, DEEP], "call call check 2c3d7h allin:20", 2)
BACK_TO_THE_RAISER = hand([DEEP, 425, DEEP], "raise:300 allin:425 call", 0)


@pytest.mark.parametrize(
    ("name", "asked", "right", "wrong"),
    [
        ("minimum_is_twice_the_bet", RAISED, 500, 600),
        ("minimum_is_one_blind_more", RAISED, 500, 400),
        ("minimum_is_one_big_blind_more", hand([DEEP] * 4, "", 0, straddle_seat=3), 400, 300),
        ("short_stack_may_not_raise", hand([150, DEEP, DEEP], "", 0), 150, None),
        (
            "one_big_blind_reopens",
            hand([DEEP, 300, DEEP, DEEP], "call allin:300 call call", 0, straddle_seat=3),
            None,
            500,
        ),
        ("increment_is_raise_total", RAISED, 500, 600),
        ("minimum_is_highest_so_far", SHORT_ALL_IN, 625, 550),
        ("minimum_is_highest_so_far", TINY_ALL_IN, 520, 500),
        (
            "short_all_in_shrinks_increment_to_a_blind",
            TINY_ALL_IN,
            520,
            420,
        ),
        ("all_in_extra_left_out", SHORT_ALL_IN, 625, 500),
        ("short_all_in_shrinks_increment", SHORT_ALL_IN, 625, 550),
        ("short_opening_all_in_shrinks_increment", SHORT_OPENING_BET, 120, 40),
        ("price_is_what_the_big_blind_posted", hand([DEEP, DEEP, 10], "", 0), 200, 110),
        ("minimum_counts_from_next_highest_bet", hand([DEEP, 250, DEEP], "raise:300 call", 2), 500, 400),
        ("ante_sets_increment", hand([DEEP] * 3, "", 0, ante=150), 200, 250),
        ("short_all_in_bars_everyone", SHORT_ALL_IN, 625, None),
        ("any_all_in_reopens", BACK_TO_THE_RAISER, None, 625),
        ("all_ins_never_reopen", hand([DEEP, 600, DEEP], "raise:300 allin:600 call", 0), 900, None),
        ("short_all_in_shrinks_increment", BACK_TO_THE_RAISER, None, 550),
        (
            "short_opening_all_in_shrinks_increment",
            hand([DEEP, DEEP, 120], "call call check 2c3d7h check allin:20 call", 1),
            None,
            40,
        ),
        ("half_a_raise_reopens", BACK_TO_THE_RAISER, None, 625),
        ("all_in_is_always_open", BACK_TO_THE_RAISER, None, DEEP),
        ("no_minimum_bet", hand([DEEP] * 2, "call check 2c3d7h", 1), 100, 1),
        ("no_minimum_bet", SHORT_OPENING_BET, 120, 120),
    ],
)
def test_a_misreading_changes_the_minimum_as_its_sentence_says(name, asked, right, wrong):
    assert misread(frozenset([name])).judge("decide", asked, Rules()).verdict()["min_raise_to"] == wrong
    assert judge("decide", asked).verdict()["min_raise_to"] == right


@pytest.mark.parametrize(("reading", "amount"), [("raise_by", 125), ("chips_added", 375)])
def test_an_all_in_is_misread_as_any_other_amount(reading, amount):
    """The small blind has 50 in, and goes to 425 over a bet of 300. The big blind has 100 in."""
    wrong = misread(frozenset([f"amount_read_as_{reading}_in_all_ins_too"]))
    opening = 200 if reading == "raise_by" else 300
    asked = hand([DEEP, 425, DEEP], f"raise:{opening} allin:{amount}", 2)
    assert wrong.judge("decide", asked).verdict()["to_call"] == 325


def test_a_small_blind_that_must_follow_the_button_refuses_the_right_heads_up_table():
    wrong = misread(frozenset(["heads_up_small_blind_follows_button"]))
    assert wrong.judge("decide", hand([DEEP] * 2, "", 0)).status == "illegal"
    verdict = wrong.judge("decide", hand([DEEP] * 2, "", 1, sb_seat=1, bb_seat=0)).verdict()
    assert (verdict["actor"], verdict["bets"]) == (1, {"0": 100, "1": 50})


@pytest.mark.parametrize(("big_blind_stack", "moves", "status"), [(30, "", "ok"), (100, "call", "illegal")])
def test_the_last_player_is_asked_to_match_only_a_blind_that_is_short(big_blind_stack, moves, status):
    asked = hand([DEEP, big_blind_stack], moves, 0)
    wrong = misread(frozenset(["last_player_must_match_a_short_blind"]))
    assert (wrong.judge("decide", asked).status, judge("decide", asked).status) == (status, "illegal")


@pytest.mark.parametrize(
    ("name", "asked", "right", "wrong"),
    [
        ("one_player_left_closes_the_betting", hand([300, DEEP], "allin:300", 1), "ok", "illegal"),
        ("one_player_left_closes_the_betting", hand([DEEP, 100], "", 0), "ok", "ok"),
        ("moves_counted_against_players_left", hand([DEEP] * 3, "call fold", 2), "ok", "illegal"),
        ("moves_counted_against_players_left", hand([DEEP] * 3, "call call", 2), "ok", "ok"),
        ("level_bets_close", hand([DEEP] * 3, "call call 2c3d7h check 8s", 1), "illegal", "ok"),
        ("level_bets_close", hand([DEEP] * 3, "raise:300 call", 2), "ok", "ok"),
        ("preflop_opens_one_seat_late", hand([DEEP] * 4, "", 0), "illegal", "ok"),
        ("later_streets_open_one_seat_late", hand([DEEP] * 3, "call call check 2c3d7h", 2), "illegal", "ok"),
        ("seat_after_button_always_opens", hand([DEEP] * 3, "call fold check 2c3d7h", 1), "illegal", "ok"),
        (
            "seat_after_button_always_opens",
            hand([DEEP, 100, DEEP], "call call check 2c3d7h", 1),
            "illegal",
            "ok",
        ),
        ("short_opening_all_in_refused", SHORT_OPENING_BET, "ok", "illegal"),
        ("short_opening_all_in_refused", SHORT_ALL_IN, "ok", "ok"),
        ("short_all_in_needs_its_word", hand([DEEP, 425, DEEP], "raise:300 raise:425", 2), "ok", "illegal"),
        ("short_all_in_needs_its_word", hand([DEEP, 500, DEEP], "raise:300 raise:500", 2), "ok", "ok"),
        ("short_all_in_needs_its_word", SHORT_ALL_IN, "ok", "ok"),
        ("whole_stack_raise_lowers_bet", hand([DEEP] * 3, "raise:300 raise:200", 2), "illegal", "illegal"),
        ("last_player_opens_every_round", hand([DEEP, 100], "call 2c3d7h", 0), "illegal", "ok"),
        ("last_player_opens_every_round", hand([DEEP, DEEP, 100], "call fold", 0), "illegal", "illegal"),
        ("first_seat_is_always_asked", hand([10, DEEP, DEEP], "", 0, ante=10), "illegal", "ok"),
        ("first_seat_is_always_asked", hand([DEEP, DEEP, 100], "call call", 2), "illegal", "illegal"),
        ("forced_all_in_goes_unnoticed", hand([DEEP, DEEP, 100], "call call", 2), "illegal", "ok"),
        ("forced_all_in_goes_unnoticed", hand([100, DEEP, DEEP], "call call check 2c3d7h", 1), "ok", "ok"),
        ("no_seat_is_skipped", hand([DEEP] * 3, "fold call check 2c3d7h check check", 0), "illegal", "ok"),
        (
            "no_seat_is_skipped",
            hand([100, DEEP, DEEP], "call call check 2c3d7h check check", 0),
            "illegal",
            "ok",
        ),
        ("check_facing_bet_passes_the_turn", hand([DEEP] * 3, "check call check", 0), "illegal", "ok"),
        ("check_facing_bet_accepted", hand([DEEP] * 3, "check call check", 0), "illegal", "illegal"),
        ("forced_bets_overdraw", hand([DEEP, DEEP, 60], "call call", 2), "illegal", "ok"),
        ("short_blind_overdraws", hand([DEEP, DEEP, 60], "call call", 2), "illegal", "illegal"),
        ("turn_skips_nobody", hand([DEEP] * 3, "fold call raise:300", 0), "illegal", "ok"),
        ("turn_skips_nobody", hand([DEEP] * 3, "raise:300 fold fold", 0), "illegal", "illegal"),
        ("amounts_in_small_blinds", hand([DEEP] * 3, "raise:201", 1), "ok", "illegal"),
        ("amounts_in_small_blinds", hand([201, DEEP, DEEP], "raise:201", 1), "ok", "ok"),
        ("minimum_is_one_big_blind", hand([DEEP] * 3, "raise:101", 1), "illegal", "ok"),
        ("minimum_is_one_big_blind", hand([DEEP] * 2, "call check 2c3d7h bet:99", 0), "illegal", "illegal"),
        ("underraise_ignored", hand([DEEP] * 3, "check", 0), "illegal", "illegal"),
        ("illegal_move_ignored", hand([DEEP] * 3, "check", 0), "illegal", "ok"),
        ("walk_is_played_on", hand([DEEP] * 3, "fold fold", 2), "illegal", "ok"),
        ("walk_is_played_on", hand([DEEP] * 3, "raise:300 fold fold", 0), "illegal", "illegal"),
    ],
)
def test_a_misreading_accepts_or_refuses_as_its_sentence_says(name, asked, right, wrong):
    assert (judge("decide", asked).status, misread(frozenset([name])).judge("decide", asked).status) == (
        right,
        wrong,
    )


@pytest.mark.parametrize(
    ("name", "stack"), [("whole_stack_raise_lowers_bet", 200), ("low_wager_lowers_bet", DEEP)]
)
def test_a_lowered_bet_is_what_the_next_player_is_asked_to_match(name, stack):
    """The big blind has 100 in, and so owes 100 more of a bet of 200."""
    asked = hand([DEEP, stack, DEEP], "raise:300 raise:200", 2)
    assert misread(frozenset([name])).judge("decide", asked).verdict()["to_call"] == 100


@pytest.mark.parametrize(
    ("made_of_it", "actor", "pot"), [("is_a_call", 1, 250), ("is_a_fold", 1, 150), ("ignored", 0, 150)]
)
def test_an_undersized_raise_becomes_what_the_sentence_says(made_of_it, actor, pot):
    asked = hand([DEEP] * 3, "raise:150", actor)
    assert misread(frozenset([f"underraise_{made_of_it}"])).judge("decide", asked).verdict()["pot"] == pot


@pytest.mark.parametrize(
    "name", ["heads_up_blinds_swapped", "straddle_not_charged", "ante_ignored", "post_not_charged"]
)
def test_every_other_misreading_starts_from_the_table_as_one_has_changed_it(name):
    rules = Rules(posts="accept", short_straddle="accept")
    requests = (
        hand([30, 120], "", 0, ante=25),
        hand([DEEP, 60, 120, 210, 110], "", 4, ante=25, straddle_seat=3, post_seats=[4]),
    )
    for table in (REFERENCE.read(request, rules, False)[0] for request in requests):
        changed = misread(frozenset([name])).hand(table, rules).table
        for other in MISREADINGS.keys() - {
            name,
            "heads_up_button_pays_big_blind",
            "heads_up_small_blind_follows_button",
        }:
            both = misread(frozenset([name, other])).hand(table, rules)
            alone = misread(frozenset([other])).hand(changed, rules)
            assert (both.stacks, both.bets, both.increment) == (alone.stacks, alone.bets, alone.increment), (
                other
            )


def test_misreadings_combine():
    both = misread(frozenset(["any_all_in_reopens", "minimum_is_twice_the_bet"]))
    assert both.judge("decide", BACK_TO_THE_RAISER, Rules()).verdict()["min_raise_to"] == 850


def test_any_misreadings_combine_even_where_one_is_built_on_another():
    """If all of them can be put in one order, so can any few."""
    assert misread(frozenset(MISREADINGS)).judge("decide", "no request").status == "illegal"
    both = frozenset(["heads_up_button_pays_big_blind", "heads_up_small_blind_follows_button"])
    asked = hand([DEEP] * 2, "", 0, sb_seat=1, bb_seat=0)
    assert misread(both).judge("decide", asked).verdict()["bets"] == {"0": 100, "1": 50}


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("stacks_overdrawn", "button_opens_later_streets"),
        ("stacks_overdrawn", "ante_sets_increment"),
        ("all_in_seat_asked", "heads_up_postflop_order_swapped"),
        ("all_in_seat_asked", "walk_is_played_on"),
        ("straddle_ignored_in_order", "preflop_opens_one_seat_late"),
        ("later_streets_open_after_the_blinds", "preflop_opens_one_seat_late"),
        ("pots_split_layer_by_layer", "no_side_pots"),
        ("pots_split_layer_by_layer", "dead_money_lost"),
    ],
)
def test_a_misreading_with_nothing_to_change_leaves_another_as_it_is(name, other):
    asked = TELLING[other]["op"], TELLING[other]["request"], Rules().updated(TELLING[other]["rules"])
    both, alone = (seen_of(misread(frozenset(names)).judge(*asked)) for names in ([name, other], [other]))
    assert both == alone


def test_all_the_odd_chips_can_go_to_the_lowest_seat():
    """Three share a pot of 350, with the small blind's 50 in it: 116 each, and two chips over."""
    cards = {0: "AhKh", 2: "AcKc", 3: "AdKd"}
    asked = hand([100] * 4, f"call call fold {RUN_OUT}", cards)
    stacks = misread(frozenset(["all_odd_chips_to_lowest_seat"])).judge("settle", asked).verdict()["stacks"]
    assert stacks == {"0": 118, "1": 50, "2": 116, "3": 116}


def test_an_amount_is_misread_before_it_is_held_to_the_stack():
    both = misread(frozenset(["amount_read_as_chips_added", "overbet_cut_to_stack"]))
    # The small blind adds 400 to its 50, and has only 425 in all. The big blind has 100 in.
    asked = hand([DEEP, 425, DEEP], "raise:300 raise:400", 2)
    assert both.judge("decide", asked).verdict()["to_call"] == 325


def test_a_blind_is_charged_twice_however_the_call_is_then_paid():
    both = misread(frozenset(["blind_charged_twice", "short_call_overdraws"]))
    asked = hand([DEEP] * 3, "raise:300 call", 2)
    assert both.judge("decide", asked).verdict()["pot"] == 300 + (50 + 300) + 100


@pytest.mark.parametrize(
    ("small_blind", "posters", "first"), [(5, [0], 0), (5, [4, 0], 4), (5, [4], 3), (DEEP, [0], 3)]
)
def test_posters_open_only_in_a_row_up_to_the_button_with_no_blind_out(small_blind, posters, first):
    asked = hand([DEEP, small_blind, 5, DEEP, DEEP], "", first, ante=5, post_seats=posters)
    ruling = misread(frozenset(["poster_opens"])).judge("decide", asked, Rules(posts="accept"))
    assert ruling.verdict()["actor"] == first


@pytest.mark.parametrize("value", [{}, [], ""])
@pytest.mark.parametrize(
    ("name", "field"),
    [("straddle_on_seat_zero_ignored", "straddle_seat"), ("negative_ante_read_as_none", "ante")],
)
def test_a_misreading_of_a_number_still_refuses_what_is_no_number(name, field, value):
    asked = hand([DEEP] * 3, "", 0, **{field: value})
    assert misread(frozenset([name])).judge("decide", asked).status == "illegal"


def seen_of(ruling):
    """Its verdict, and whether it would let a raise of one chip be offered."""
    if ruling.op == "decide" and ruling.status == "ok":
        offer = {"action": ruling.hand.opening_word, "amount": ruling.hand.current_bet + 1}
        return ruling.verdict(), not differences(ruling, {"status": "ok", "offers": [offer]})
    return ruling.verdict() if ruling.status == "ok" else ruling.status


def differs_on_its_own_case(name):
    case = TELLING[name]
    asked = case["op"], case["request"], Rules().updated(case["rules"])
    return seen_of(misread(frozenset([name])).judge(*asked)) != seen_of(judge(*asked))


def test_each_misreading_differs_from_the_reference_on_its_own_case():
    assert [name for name in MISREADINGS if not differs_on_its_own_case(name)] == []


def test_a_request_that_is_refused_for_omitted_fields_shows_no_misreading():
    asked = hand([DEEP] * 3, "raise:300", 1)
    asked["hand"].pop("ante", None)
    ruling = REFERENCE.judge("decide", asked, Rules(omitted_fields="reject"), for_target=True)
    assert (ruling.status, wrong_with("no_minimum", asked, ruling)) == ("illegal", [])


def test_no_two_share_a_sentence():
    assert len({each.does for each in MISREADINGS.values()}) == len(MISREADINGS)


def test_every_sentence_fits_in_a_title():
    assert [name for name, each in MISREADINGS.items() if len(each.does) > 70] == []


def test_a_misreading_that_closes_leaves_open_what_another_has_opened():
    limped = hand([DEEP, 150, DEEP], "call allin:150 call", 0)
    both = misread(frozenset(["first_short_all_in_reopens", "later_short_all_in_closes"]))
    assert both.judge("decide", limped).verdict()["min_raise_to"] == 250
