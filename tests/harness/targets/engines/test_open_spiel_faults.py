"""Each fault of open-spiel, shown without the adapter. Every test asserts the wrong behaviour."""

import signal
import subprocess
import sys

import pytest

pyspiel = pytest.importorskip("pyspiel")
DEEP = 10_000
FOLD, CALL = 0, 1


def game(stacks, big_blind=100):
    """Three players: the small blind, the big blind and the button."""
    return (
        "universal_poker(betting=nolimit,bettingAbstraction=fullgame,numPlayers=3,firstPlayer=3 1 1 1,"
        "numRounds=4,numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1,"
        f"blind={big_blind // 2} {big_blind} 0,stack={' '.join(map(str, stacks))})"
    )


def play(stacks, *actions, big_blind=100):
    state = pyspiel.load_game(game(stacks, big_blind)).new_initial_state()
    # The hole cards are the lowest six: the deuces, and two treys.
    for action in (*range(6), *actions):
        state.apply_action_with_legality_check(action)
    return state


def test_short_blind_segfaults(tmp_path):
    code = f"import pyspiel; pyspiel.load_game({game([DEEP, 60, DEEP])!r})"
    died = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=tmp_path)
    assert died.returncode == -signal.SIGSEGV


def test_blinds_all_in_hangs():
    heads_up = game([50, 100]).replace("=3,firstPlayer=3", "=2,firstPlayer=1").replace("100 0", "100")
    code = (
        f"import pyspiel, signal; state = pyspiel.load_game({heads_up!r}).new_initial_state()\n"
        "signal.alarm(1)\n"
        "for card in range(4): state.apply_action(card)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGALRM


def test_short_all_in_shrinks_increment():
    assert play([350, DEEP, DEEP], 300, 350).legal_actions()[2] == 500  # The rules: 550.


def test_short_all_in_reopens():
    state = play([350, DEEP, DEEP], 300, 350, CALL)
    assert state.current_player() == 2
    assert DEEP in state.legal_actions()  # The rules: call or fold.


def test_last_player_is_asked():
    assert play([DEEP, DEEP, 80], CALL, FOLD).current_player() == 1  # The rules: the flop is dealt.


def test_chips_are_split_into_fractions():
    royal_flush = (51, 47, 43, 39, 35)
    assert play([10, 10, 10], 10, FOLD, CALL, *royal_flush, big_blind=2).returns() == [-1, 0.5, 0.5]
