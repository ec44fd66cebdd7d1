"""Each fault of texasholdem, shown without the adapter. Every test asserts the wrong behaviour."""

from unittest.mock import patch

import pytest

texasholdem = pytest.importorskip("texasholdem")
ActionType = texasholdem.ActionType
DEEP = 10_000
MOVES = {"check": ActionType.CHECK, "call": ActionType.CALL, "fold": ActionType.FOLD}


def play(stacks, *moves, big_blind=100, cards=""):
    """Stacks run from the small blind to the button. A number is a raise to that total."""
    game = texasholdem.TexasHoldEm(0, big_blind, big_blind // 2, max_players=len(stacks))
    for player, chips in zip(game.players, stacks, strict=True):
        player.chips = chips
    game.btn_loc = len(stacks) - 2
    deck = texasholdem.Deck()
    if cards:
        deck.cards = [texasholdem.Card(card) for card in cards.split()]
    with patch("texasholdem.game.game.Deck", lambda: deck):
        game.start_hand()
    for move in moves:
        if move in MOVES:
            game.take_action(MOVES[move])
        else:
            game.take_action(ActionType.RAISE, total=move)
    return game


def minimum(game):
    return game.get_available_moves().raise_range[0]


def test_short_blind_lowers_price():
    game = play([DEEP, 60, DEEP])
    assert (game.chips_to_call(2), minimum(game)) == (60, 160)  # The rules: 100 and 200.


def test_odd_chips_to_one_seat():
    cards = "2c 3c 2d 3d 2h 3h 4c 5c As Ks Qs Js Ts"
    game = play([4, 4, 4, 4], "call", "call", "call", 4, "call", "fold", "call", big_blind=2, cards=cards)
    assert [player.chips for player in game.players] == [6, 4, 4, 2]  # The rules: 5, 5, 4, 2.


def test_limper_may_raise():
    game = play([DEEP, 150, DEEP], "call", "call", 150)
    assert (game.current_player, minimum(game)) == (2, 250)  # The rules: call or fold.


def test_reopens_for_the_table():
    game = play([DEEP, 320, DEEP, 260, DEEP], 200, 260, "call", "fold", 320, "call")
    # Seat 4 called 260 and faces only 60 more. The rules: call or fold.
    assert game.current_player == 4
    assert game.validate_move(action=ActionType.RAISE, total=1000)


def test_full_raises_are_summed_too():
    game = play([DEEP, 350, 300, DEEP], 300, "call", "call", 350)
    # Seat 3 called 300 and faces only 50 more. The rules: call or fold.
    assert game.current_player == 3
    assert game.validate_move(action=ActionType.RAISE, total=1000)


def test_raise_against_nobody():
    game = play([DEEP, DEEP, 500], 500, "fold")
    assert minimum(game) == 900  # The rules: call or fold.


def test_summed_all_ins_become_increment():
    game = play([DEEP, DEEP, DEEP, 260, 320], 200, 260, 320)
    assert minimum(game) == 440  # The rules: 420.


def test_all_in_for_less_counts_as_raise():
    game = play([480, DEEP, DEEP], 500)
    assert game.validate_move(action=ActionType.RAISE, total=480)  # The rules: it can only be a call.


def test_preflop_bets_linger():
    game = play([30, DEEP, DEEP], "call", "check")
    assert len(game.board) == 3
    assert (game.player_bet_amount(1), minimum(game)) == (30, 130)  # The rules: 0 and 100.
