"""Each departure of pokerkit, shown without the adapter. Every test asserts the wrong behaviour."""

from pokerkit import Automation, Mode, NoLimitTexasHoldem

DEEP = 10_000
BY_HAND = (Automation.CARD_BURNING, Automation.HOLE_DEALING, Automation.BOARD_DEALING)
AUTOMATIC = tuple(step for step in Automation if step not in BY_HAND)


def play(stacks, *moves, blinds=(50, 100), ante=0, hands="2c3c 2d3d 2h3h 4c5c 4d5d"):
    """Stacks run from the small blind to the button. A number is a raise to that total."""
    state = NoLimitTexasHoldem.create_state(
        AUTOMATIC, True, ante, blinds, blinds[1], stacks, len(stacks), mode=Mode.TOURNAMENT
    )
    for hand in hands.split()[: len(stacks)]:
        state.deal_hole(hand)
    for move in moves:
        if move == "call":
            state.check_or_call()
        elif move == "fold":
            state.fold()
        else:
            state.complete_bet_or_raise_to(move)
    return state


def run_out(state, *board):
    for cards in board:
        state.burn_card("??")
        state.deal_board(cards)
    return state.stacks


def test_short_blind_lowers_price():
    state = play([DEEP, 60, DEEP])
    assert state.checking_or_calling_amount == 60  # The rules: 100.
    assert state.min_completion_betting_or_raising_to_amount == 160  # The rules: 200.


def test_wrong_player_opens():
    assert play([10, 10, DEEP, DEEP], blinds=(50, 100, 0, -100), ante=10).actor_index == 3  # The rules: 2.


def test_covering_poster_is_skipped():
    assert play([50, 50, DEEP, 50], blinds=(50, 100, -100, 0)).actor_index == 3  # The rules: 2.


def test_last_player_is_asked():
    assert play([DEEP, DEEP, 80], "call", "fold").actor_index == 1  # The rules: the flop is dealt.


def test_later_short_all_in_closes():
    state = play([350, DEEP, DEEP, 260, 320], 200, 260, 320, 350, "call")
    assert state.actor_index == 2
    assert not state.can_complete_bet_or_raise_to()  # The rules: a raise to 450 or more.


def test_first_short_all_in_reopens():
    state = play([DEEP, 150, DEEP], "call", "call", 150)
    assert state.actor_index == 2
    assert state.can_complete_bet_or_raise_to(250)  # The rules: call or fold.


def test_pots_merge_before_split():
    hands = "AcKc AdKd 2c3d 2d3h 2h3c"
    state = play([8, 8, 3, 3, 8], 3, "call", 8, "call", "call", blinds=(1, 2), hands=hands)
    assert run_out(state, "AsKs9h", "8h", "7c") == [15, 15, 0, 0, 0]  # The rules: 16 and 14.


def test_odd_chips_to_one_seat():
    state = play([4, 4, 4, 4], "call", "call", "call", 4, "call", "fold", "call", blinds=(1, 2))
    assert run_out(state, "AsKsQs", "Js", "Ts") == [6, 4, 4, 2]  # The rules: 5, 5, 4, 2.
