"""Each fault of PyPokerEngine, shown through its own emulator. Every test asserts the wrong behaviour."""

import pytest

pytest.importorskip("pypokerengine")

from pypokerengine.api.emulator import Emulator
from pypokerengine.engine.card import Card
from pypokerengine.engine.deck import Deck
from pypokerengine.engine.hand_evaluator import HandEvaluator

DEEP = 10_000
FOLD = ("fold", 0)


def cards(text):
    return [Card.from_str(card[::-1]) for card in text.split()]


class Hand:
    """Stacks run from the small blind round the table. Amounts are street totals, a call's too."""

    def __init__(self, stacks, *moves, small_blind=50, ante=0, deck=""):
        self.emulator = Emulator()
        self.emulator.set_game_rule(len(stacks), 10, small_blind, ante)
        players = {seat: {"name": str(seat), "stack": chips} for seat, chips in enumerate(stacks)}
        state = self.emulator.generate_initial_game_state(players)
        state["table"].dealer_btn = len(stacks) - 2
        if deck:
            state["table"].deck = Deck(cheat=True, cheat_card_ids=[card.to_id() for card in cards(deck)])
        self.state, _ = self.emulator.start_new_round(state)
        for move in moves:
            self.state, _ = self.emulator.apply_action(self.state, *move)
        self.actor = self.state["next_player"]
        self.players = self.state["table"].seats.players

    def minimum(self):
        return self.emulator.generate_possible_actions(self.state)[2]["amount"]["min"]


def score(hole, board):
    return HandEvaluator.eval_hand(cards(hole), cards(board))


def test_opens_to_one_and_a_half_blinds():
    assert Hand([DEEP, DEEP, DEEP]).minimum() == 150  # The rules: 200.


def test_short_all_in_shrinks_increment():
    assert Hand([350, DEEP, DEEP], ("raise", 300), ("raise", 350)).minimum() == 400  # The rules: 550.


def test_short_all_in_is_not_offered():
    assert Hand([350, DEEP, DEEP], ("raise", 300)).minimum() == -1  # The rules: all-in for 350.


def test_short_all_in_reopens():
    hand = Hand([350, DEEP, DEEP], ("raise", 300), ("raise", 350), ("call", 350))
    assert (hand.actor, hand.minimum()) == (2, 400)  # The rules: call or fold.


def test_raise_against_nobody():
    assert Hand([DEEP, DEEP, 500], ("raise", 500), FOLD).minimum() == 900  # The rules: call or fold.


def test_all_in_for_less_counts_as_raise():
    hand = Hand([300, DEEP, DEEP], ("raise", 500), ("raise", 300))
    last = hand.players[0].action_histories[-1]
    assert (last["action"], last["add_amount"]) == ("RAISE", -200)  # The rules: it can only be a call.


def test_ante_takes_the_option():
    limps = [("call", 100), ("call", 100)]
    assert Hand([DEEP, DEEP, DEEP], *limps).actor == 1
    assert len(Hand([DEEP, DEEP, DEEP], *limps, ante=10).state["table"].get_community_card()) == 3


def test_heads_up_button_acts_first():
    hand = Hand([DEEP, DEEP], ("call", 100), ("call", 100))
    table = hand.state["table"]
    assert len(table.get_community_card()) == 3
    assert hand.actor == table.sb_pos()  # The rules: the big blind.


def test_odd_chip_is_lost():
    deck = "2c 3c 2d 3d 2h 3h As Ks Qs Js Ts"
    hand = Hand([10, 10, 10], ("raise", 10), FOLD, ("call", 10), small_blind=1, deck=deck)
    assert [player.stack for player in hand.players] == [9, 10, 10]  # The rules: 9, 11, 10.


def test_wheel_is_missed():
    assert score("Ac 2d", "3h 4s 5c 9d Jh") < score("9c 7d", "3h 4s 5c 9d Jh")


def test_tie_is_missed():
    assert score("2c 3c", "As Ks Qs Js Ts") < score("2d 4d", "As Ks Qs Js Ts")


def test_kickers_are_misjudged():
    board = "As 9s 7s 4s Jd"
    assert score("Ks 2d", board) < score("3s Ad", board)  # The first is the best flush there is.
