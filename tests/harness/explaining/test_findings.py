import re
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from harness.explaining.hands import HOSTILE, ODD_CHIP, SHORT_ALL_IN, cases, damaged, finding, request, seeded
from misdeal.explaining import Story, explain, explain_ruling, headline
from misdeal.explaining.findings import Account
from misdeal.explaining.layout import clipped
from misdeal.explaining.story import positions
from misdeal.runner.merging import distinct
from misdeal.storage.corpus import bundled_cases
from misdeal_oracles import Rules, judge
from misdeal_oracles.objections import REASONS
from misdeal_oracles.rules import OPEN_MATTERS
from misdeal_oracles.symptoms import Symptom, WrongField

OK = {"status": "ok"}


def told(*arguments, **fields):
    return " ".join(" ".join(explain(finding(*arguments, **fields))).split())


def test_a_title_in_wide_characters_fits_its_line():
    title = clipped("is " + "漢" * 60, 78)
    assert title == "is " + "漢" * 36 + "..."


def assert_safe(lines):
    for line in lines:
        assert line.isprintable()
        assert cell_len(line) <= 78
        assert not line.lstrip().startswith("::")
        assert not re.search(r"##\w*\[", line)


@pytest.mark.parametrize(
    ("name", "asked", "status", "said"),
    [
        # Calls of 70 leave the small blind 130 of its 200, so its all-in is for the wrong amount.
        (
            "short_blind_lowers_price",
            request([900, 200, 70], "call, call, 2c7d9h, allin 100", cards=0),
            "illegal",
            "Before entry 3, a parser with that mistake says SB has a stack of 130, not 100.",
        ),
        (
            "minimum_is_one_blind_more",
            request([900] * 3, "raise 300, raise 400", cards=2),
            "ok",
            "Before entry 1, a parser with that mistake says the minimum raise is 400, not 500.",
        ),
        (
            "big_blind_option_lost",
            request([900] * 3, "call, call", cards=2),
            "illegal",
            "At the end, a parser with that mistake takes the betting to have closed.",
        ),
        (
            "last_player_is_always_asked",
            request([900, 100], "call, 2c7d9h", cards=0),
            "ok",
            "At the end, a parser with that mistake still waits for BTN to act.",
        ),
        (
            "any_all_in_reopens",
            request([900, 150, 900], "call, allin 150, call, raise 900", cards=2),
            "ok",
            "",
        ),
    ],
)
def test_a_named_accept_or_refuse_is_told_with_what_the_mistake_makes_of_the_hand(name, asked, status, said):
    text = told(asked, {"status": status}, misreading=name)
    assert (said in text, "a parser with that mistake" in text) == (True, bool(said))


def test_a_wrong_minimum_is_told_with_its_arithmetic_and_rule():
    wrong = finding(SHORT_ALL_IN, OK | {"min_raise_to": 550, "pot": 825})
    assert headline(wrong) == "says the minimum raise is 550, not 625"
    assert explain(wrong) == [
        "Blinds 50/100",
        "  SB   seat 1   425",
        "  BB   seat 2  5000  AhKh",
        "  BTN  seat 0  5000",
        "",
        "     SB posts 50",
        "     BB posts 100              pot 150",
        "  0  BTN raises to 300         pot 450",
        "  1  SB raises to 425, all-in  pot 825",
        ">    BB is to act",
        "",
        "BTN's raise to 300 is 200 more than 100, and makes a full raise 200. SB's",
        "all-in of 425 is 125 more, short of a full raise of 200. The minimum is",
        "425 + 200 = 625. The parser said 550.",
        "",
        "Rules 3 and 4 (TDA 2024 rule 43): the minimum is the current bet plus the last",
        "full bet or raise of the street, or else plus the largest blind. Only an",
        "all-in may be less.",
        "",
        "  field         expected  the parser",
        "  min_raise_to  625       550",
    ]


def test_another_wrong_field_is_mentioned_and_given_no_cause():
    text = told(SHORT_ALL_IN, OK | {"min_raise_to": 550, "pot": 800}, symptom=Symptom("min_raise_to:low"))
    assert "Also wrong here: pot." in text


def test_an_accepted_illegal_entry_is_marked_with_what_would_have_been_legal():
    text = told(request([5000, 425, 5000], "raise 300, allin 425, call, raise 900", cards=2), OK)
    assert "> 3 BTN raises to 900" in text
    assert "risen by 425 - 300 = 125. That is short of a full raise of 200" in text
    assert "BTN may fold or call 125." in text
    assert "Rule 5 (TDA 2024 rule 47)" in text


def test_a_payout_shows_each_layer_and_the_odd_chip():
    text = told(ODD_CHIP, OK | {"stacks": {"1": 151, "2": 1250}}, op="settle")
    assert "Main pot: 303 = SB 101 + BB 101 + BTN 101" in text
    assert "split: SB 152, BB 151; 1 odd chip to SB" in text
    assert "Side pot 1: 398 = BB 199 + BTN 199 eligible: BB (seat 2), BTN (seat 0) won by BB" in text
    assert "BB (seat 2) has 1000 - 300 put in + 549 won = 1249." in text
    assert text.endswith('stacks["1"] 152 151 stacks["2"] 1249 1250')


def test_values_that_the_rules_count_as_equal_are_not_listed_as_differing():
    pots = [{"amount": 300, "seats": [2, 1, 0]}, {"amount": 3.0, "seats": [0, 1, 2]}]
    text = told(ODD_CHIP, OK | {"pots": [*pots, {"amount": 399, "seats": [2, 0]}]}, op="settle")
    assert text.endswith("field expected the parser pots[1].amount 398 399")


@pytest.mark.parametrize(
    ("topic", "defence"),
    [
        ("min_raise", "The minimum is 300 + 200 = 500. SB can only reach 425"),
        ("amounts", "all-in is 50 + 375 = 425"),
        ("reopening", "SB has not acted on this street"),
        ("order", "So BB (seat 2) is to act"),
        ("format", 'request = {"hand"'),
    ],
)
def test_a_refusal_is_answered_on_its_topic(topic, defence):
    text = told(SHORT_ALL_IN, {"status": "illegal", "reason": "too small"}, topic=topic, note="A note.")
    assert defence in text
    assert text.endswith("The parser's reason: too small A note.")


def test_house_rules_change_the_arithmetic():
    text = told(SHORT_ALL_IN, OK | {"min_raise_to": 625}, rules=Rules(min_raise="double"))
    assert text.startswith("Blinds 50/100, min_raise=double")
    assert "the minimum is 2 x 425 = 850" in text


@pytest.mark.parametrize("symptom", ["departure:odd_chips_to_one_seat", "dispute:payout"])
def test_the_second_oracle_is_called_pokerkit(symptom):
    wrong = finding(ODD_CHIP, OK | {"stacks": {"1": 151, "2": 1250}}, op="settle", symptom=symptom)
    assert headline(wrong) == "pokerkit pays BB 1 chip of SB's, after a split pot"
    assert "parser" not in " ".join(explain(wrong))


def test_a_crash_shows_both_ends_of_stderr_and_the_offending_json():
    stderr = "".join(f"line {number}\n" for number in range(100))
    asked = request([500, "many"])
    text = told(asked, {"status": "crash", "reason": "TypeError"}, symptom="crash:TypeError", stderr=stderr)
    assert "The parser crashed: TypeError The request should be refused as illegal." in text
    assert 'hand.players[1] = {"seat_no": 1, "stack": "many"}' in text
    assert text.endswith("| line 99")
    assert ("| line 0" in text, "(88 lines left out)" in text, "line 50" in text) == (True, True, False)


@pytest.mark.parametrize(
    ("ending", "stderr", "said"),
    [
        (
            "exited with status 101",
            "thread 'main' panicked at src/m.rs:5:55:\nno seat\nnote: run",
            ": no seat",
        ),
        ("exited with status 2", "panic: no seat\n\ngoroutine 1 [running]:\nmain.main()", ": no seat"),
        ("was killed by SIGABRT", "terminate called\n  what():  no seat\n", " with SIGABRT: no seat"),
        (
            "was killed by SIGABRT",
            "a: a.cc:3: f(): Assertion `n' failed.",
            " with SIGABRT: Assertion `n' failed.",
        ),
        ("exited with status 1", "thinking", ": the process exited with status 1"),
    ],
)
def test_a_crash_is_headed_by_its_own_message_in_compiled_languages_too(ending, stderr, said):
    actual = {"status": "crash", "reason": f"the process {ending}"}
    assert headline(finding(SHORT_ALL_IN, actual, symptom="crash", stderr=stderr)) == f"crashes{said}"


def test_a_malformed_verdict_is_shown():
    text = told(SHORT_ALL_IN, OK | {"pot": "825"})
    assert "broke the protocol: pot: '825' is not a number" in text
    assert 'reply = {"status": "ok", "pot": "825"}' in text


def test_hostile_text_cannot_drive_a_terminal_or_a_log():
    for padding in range(0, 80, 3):
        text = "x" * padding + " ::warning::" + HOSTILE
        wrong = finding(SHORT_ALL_IN, {"status": "crash", "reason": text}, stderr=text, note=text)
        assert_safe([headline(wrong), *explain(wrong)])


def test_a_number_too_long_to_print_still_gets_an_account():
    wrong = finding(SHORT_ALL_IN, OK)
    wrong.actual = OK | {
        "pot": 10**5000,
        "offers": [{"action": "raise", "amount": 700, "pot_size": 10**5000}],
    }
    assert_safe([headline(wrong), *explain(wrong)])


def test_the_middle_of_a_very_long_hand_is_left_out():
    raises = ", ".join(f"raise {total}" for total in range(200, 30200, 100))
    lines = explain(finding(request([200_000] * 2, raises, cards=0), OK | {"pot": 1}))
    assert len(lines) < 80
    assert any("299  BB raises to 30100" in line for line in lines)


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (2, "BB BTN"),
        (4, "SB BB UTG BTN"),
        (6, "SB BB UTG HJ CO BTN"),
        (9, "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN"),
    ],
)
def test_positions_have_their_usual_names(players, expected):
    assert " ".join(positions(judge("decide", request([500] * players)).hand.table).values()) == expected


def test_every_way_to_be_illegal_has_words_of_its_own():
    by_reason = {case.checked_ruling().reason: case for case in bundled_cases()}
    said = {
        headline(finding(case.request, OK, case.op, case.rules))
        for case in (by_reason[reason] for reason in REASONS.keys() - OPEN_MATTERS.keys())
    }
    assert len(said) == len(REASONS) - len(OPEN_MATTERS)
    assert all(line.startswith("accepts ") and "another game" not in line for line in said)


RAISE = {"action": "raise", "amount": 700}
WRONG = {
    "street": ({"street": "flop"}, 'says the street is "flop", not "preflop"'),
    "actor": ({"actor": 0}, "gives the turn to seat 0, not seat 2"),
    "to_call": ({"to_call": 425}, "says a call costs 425, not 325"),
    "may_raise": ({"min_raise_to": None}, "denies BB a raise that the rules allow"),
    "min_raise_to": ({"min_raise_to": 550}, "says the minimum raise is 550, not 625"),
    "max_raise_to": ({"max_raise_to": 4900}, "says the largest raise is 4900, not 5000"),
    "pot": ({"pot": 0}, "says the pot is 0, not 825"),
    "stacks": ({"stacks": {"0": 4700, "2": 5000}}, "says BB has a stack of 5000, not 4900"),
    "bets": ({"bets": {"0": 300, "1": 425}}, "says BB's bet on this street is 0, not 100"),
    "pots": ({"pots": [{"amount": 825, "seats": [0, 1, 2]}]}, "makes the pots 825, not 0"),
    "offer": ({"offers": [RAISE | {"amount": 624}]}, "offers raise 624, below the minimum"),
    # (700 - 425) / (825 + 325), and (300 - 100) / (150 + 100).
    "pot_size": ({"offers": [RAISE | {"pot_size": 1}]}, "gives raise 700 a pot_size of 1, not 0.2391"),
    "past_pot_size": (
        {"past_moves": [RAISE | {"pot_size": 1}]},
        "gives a past raise a pot_size of 1.0000, not 0.8000",
    ),
    "past_seat": ({"past_moves": [RAISE | {"seat_no": 1}]}, "puts move 1 down to seat 1, not seat 0"),
    "payout": ({"stacks": {"1": 151, "2": 1250}}, "pays BB 1 chip of SB's, after a split pot"),
    "knockouts": ({"knockouts": {"0": [1]}}, "is wrong about who knocks out BTN"),
}


@pytest.mark.parametrize(
    ("stacks", "words"),
    [
        ({"1": 150, "2": 1249}, "loses 2 chips: leaves SB with 150, not 152"),
        ({"0": 1, "1": 152, "2": 1249}, "creates 1 chip: leaves BTN with 1, not 0"),
        ({"0": 1, "1": 150, "2": 1250}, "leaves SB with 150, not 152"),
        ({"1": 151.5, "2": 1249.5}, "leaves SB with 151.5, not 152"),
        ({"1": None, "2": 1249}, "leaves SB with null, not 152"),
    ],
)
def test_a_wrong_payout_says_whether_chips_are_lost_or_created(stacks, words):
    assert headline(finding(ODD_CHIP, OK | {"stacks": stacks}, "settle")) == f"{words}, after a split pot"


@pytest.mark.parametrize("what", get_args(WrongField))
def test_every_way_to_be_wrong_has_words_of_its_own(what):
    fields, words = WRONG[what]
    asked, op = (ODD_CHIP, "settle") if what in ("payout", "knockouts") else (SHORT_ALL_IN, "decide")
    wrong = finding(asked, OK | fields, op)
    assert headline(wrong) == words
    assert_safe(explain(wrong))
    assert "".join(explain(wrong)).isascii()


@seeded(40)
@given(cases, st.data(), st.sampled_from([Rules(), Rules().permissive(), Rules(loose_types="reject")]))
def test_any_request_and_any_reply_can_be_explained(case, data, rules):
    asked = data.draw(damaged(case.request) | st.just(case.request))
    reply = data.draw(damaged(case.ruling.verdict()) | st.sampled_from([OK, {"status": "illegal"}]))
    wrong = finding(asked, reply, case.op, rules)
    # `Account` rather than `headline`, which would cover a failure with its last resort.
    assert_safe([Account(wrong).headline(), *explain(wrong), *explain_ruling(Story(case.op, asked, rules))])


def test_a_named_refusal_is_answered_at_the_entry_that_the_misreading_refuses():
    asked = request([500, 500], "call, check, 2c7d9h", cards=1)
    text = told(asked, {"status": "illegal"}, topic="order", misreading="big_blind_option_lost")
    assert (text.count(">"), "> 1 BB checks" in text) == (1, True)
    assert "posting is not acting, so the blind keeps its option" in text


def test_the_entry_that_a_refusal_is_answered_on_is_the_one_that_is_marked():
    text = told(SHORT_ALL_IN, {"status": "illegal"}, topic="min_raise")
    assert (text.count(">"), "> 1 SB raises to 425" in text, "At entry 1" in text) == (1, True, True)


@pytest.mark.parametrize(
    ("main", "side", "title"),
    [
        ([0, 2], [0, 1, 2], "leaves SB, who is all-in, out of a pot"),
        ([0, 1, 2], [0], "leaves BB out of a pot"),
        ([0, 1, 2], [0, 2, 7], "has a player too many in a pot"),
    ],
)
def test_a_title_says_who_is_missing_from_a_pot(main, side, title):
    asked = request([900, 200, 900], "raise 300, call, call, 2c7d9h", cards=2)
    pots = [{"amount": 600, "seats": main}, {"amount": 200, "seats": side}]
    assert headline(finding(asked, OK | {"pots": pots})) == title


def test_chips_that_go_astray_with_no_tie_are_held_to_the_rule_on_pots():
    """The button's aces win only 3 x 100. The other 2 x 200 are the small blind's, who has kings."""
    cards = {0: "AcAd", 1: "KcKd", 2: "5c4s"}
    asked = request([100, 300, 300], "call, allin 300, call, 2c7d9h, Ts, Jd", cards=cards)
    assert "Rule 7" in told(asked, OK | {"stacks": {"0": 700}}, op="settle")


def test_a_named_refusal_of_a_spelling_shows_the_request_as_it_is_written():
    asked = request([500, 500], "call 0", cards=1)
    text = told(asked, {"status": "illegal"}, topic="format", misreading="zero_amount_refused")
    assert '{"action": "call", "amount": 0}' in text


def test_a_refusal_that_was_not_traced_blames_no_move_and_no_rule():
    text = told(request([500, 500], "raise 200", cards=1), {"status": "illegal"}, topic="format")
    assert "request = " in text and "At entry" not in text and "Rule" not in text


@pytest.mark.parametrize("shrunk", [False, True])
def test_a_refusal_that_was_not_looked_into_says_that_its_topic_tells_nothing(shrunk):
    text = told(request([500, 500], cards=0), {"status": "illegal"}, shrunk=shrunk, wrong_answers=1)
    assert ("may be any rule, whatever the topic" in text) != shrunk


@pytest.mark.parametrize(("topic", "size"), [("min_raise", ", exactly the minimum"), ("reopening", "")])
def test_a_headline_gives_the_size_of_a_refused_raise_only_if_that_is_to_blame(topic, size):
    asked = request([5000, 600, 5000], "raise 300, allin 600, call, raise 900", cards=2)
    found = finding(asked, {"status": "illegal"}, topic=topic, refused_entry=3)
    assert headline(found) == f"refuses a legal hand in which BTN raises to 900{size}"


@pytest.mark.parametrize(("topic", "size"), [("amounts", ", exactly the pot"), ("reopening", "")])
def test_a_headline_calls_a_refused_raise_the_pot_only_if_that_is_to_blame(topic, size):
    """The limit is the big blind, and the 250 that is in the pot after a call."""
    asked = request([5000] * 3, "raise 350", {1: "AhKhQdJd"}, game_type="plo4")
    found = finding(asked, {"status": "illegal"}, topic=topic, refused_entry=0)
    assert headline(found) == f"refuses a legal hand in which BTN raises to 350{size}"


@pytest.mark.parametrize(
    ("stacks", "said"),
    [
        ({"0": 1000, "1": 1100, "2": 900}, "pays SB 200 chips of BB's, at a showdown"),
        ({"0": 1000, "1": 1000, "2": 1000}, "pays SB 100 chips of BB's, at a showdown"),
        ({"0": 1200, "1": 900, "2": 900}, "pays BTN, who has folded, 200 chips of BB's"),
    ],
)
def test_a_wrong_payout_says_who_got_whose_chips(stacks, said):
    """The big blind's aces win the 200. The parser pays the kings, or splits it, or pays the button."""
    checked_down = "fold, call, check, 2c7d9h, check, check, Js, check, check, 3d, check, check"
    asked = request([1000] * 3, checked_down, {1: "KhKd", 2: "AhAd"})
    assert headline(finding(asked, OK | {"stacks": stacks}, "settle")) == said


def test_a_refusal_is_told_at_the_entry_where_it_begins():
    asked = request([500] * 3, "call, call", cards=2)
    found = finding(asked, {"status": "illegal"}, topic="order", refused_entry=1)
    assert headline(found) == "refuses a legal hand once SB calls 50 more"
    assert any(line.startswith("> 1  SB calls") for line in explain(found))


def test_a_refused_board_is_defended_by_the_rule_that_closes_the_betting():
    asked = request([500] * 2, "call, check, 2c7d9h", cards=1)
    found = finding(asked, {"status": "illegal"}, topic="order", refused_entry=2)
    assert any(line.startswith("> 2  flop") for line in explain(found))
    assert "rule 6" in " ".join(explain(found)).lower()


def test_a_misreading_that_gives_another_seat_the_turn_blames_no_raise():
    """It has the big blind, overdrawn, to act."""
    asked = request([900, 900, 50], "call, raise 200", cards=0)
    text = told(asked, {"status": "illegal"}, topic="amounts", misreading="stacks_overdrawn")
    assert "So BTN (seat 0) is to act" in text and "minimum" not in text


def test_a_raise_by_a_stack_below_the_bet_is_not_put_down_to_the_notation():
    text = told(request([50, 900, 900], "raise 50", cards=1), OK)
    assert "BTN can only reach 50, no more than the bet of 100. BTN may fold or call 50." in text
    assert "An amount is" not in text and text.count("may fold") == 1


def test_a_finding_says_so_if_no_answer_of_the_run_is_like_its_hand():
    found = finding(SHORT_ALL_IN, OK | {"pot": 1}, count=2, wrong_answers=2, other_topics={"refused": 2})
    assert "traced from wrong answers of other kinds: 2 in which" in " ".join(explain(found))


def test_the_other_topics_of_merged_shards_add_up():
    shards = [
        finding(SHORT_ALL_IN, OK | {"pot": 1}, count=5, wrong_answers=5, other_topics={"order": n})
        for n in (1, 2)
    ]
    assert "include 3 about whose turn it is" in " ".join(explain(*distinct(shards)))


def test_a_raise_that_is_denied_to_a_short_stack_who_has_not_acted_is_no_matter_of_reopening():
    text = told(request([140, 900, 900], cards=0), OK | {"min_raise_to": None})
    assert "Only an all-in may be less" in text and "Rule 5" not in text


@pytest.mark.parametrize(("cards", "who"), [(0, "BTN, who is all-in,"), (1, "SB")])
def test_the_title_says_whose_decision_was_accepted_when_nobody_is_to_act(cards, who):
    asked = request([100, 500, 500], "call, call, check", cards=cards)
    assert headline(finding(asked, OK)) == f"accepts a decision by {who} when the flop is due"


def test_a_refusal_is_headed_by_what_the_parser_does_instead():
    refused = finding(SHORT_ALL_IN, {"status": "illegal"}, topic="order", instead="waits for seat 0 to act")
    assert headline(refused) == "refuses a legal hand, and waits for seat 0 to act"


@pytest.mark.parametrize(
    ("stack", "move", "said"),
    [
        (60, "call", "calls 60, all-in pot"),
        (60, "allin 60", "calls 60, all-in (written as allin)"),
        (300, "allin 300", "raises to 300, all-in pot"),
        (300, "raise 300", "raises to 300, all-in (written as raise)"),
    ],
)
def test_the_rarer_way_to_write_an_all_in_is_shown(stack, move, said):
    assert said in told(request([stack, 900, 900], move, cards=1), {"status": "illegal"})
