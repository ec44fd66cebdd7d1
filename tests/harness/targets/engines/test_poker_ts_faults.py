"""Each fault of poker-ts, shown without the adapter. Every test asserts the wrong behaviour."""

import json
import subprocess

import pytest

DEEP = 10_000
CHECKS = ("check", "check")

SCRIPT = """
const { Table } = require("poker-ts");
const { stacks, moves, cards, bigBlind, ante, showdown } = JSON.parse(process.argv[1]);
const table = new Table({ ante, bigBlind, smallBlind: bigBlind / 2 }, stacks.length);
stacks.forEach((chips, seat) => table.sitDown(seat, chips));
if (cards.length) {
  table._table._deck.draw = () => {
    const [rank, suit] = cards.shift();
    return { rank: "23456789TJQKA".indexOf(rank), suit: "cdhs".indexOf(suit) };
  };
}
table.startHand(stacks.length - 1);
for (const move of moves) {
  if (typeof move === "string") table.actionTaken(move);
  else table.actionTaken(table.legalActions().actions.at(-1), move);
  if (!table.isBettingRoundInProgress()) table.endBettingRound();
}
const seen = { pots: table.pots().map((pot) => [pot.size, pot.eligiblePlayers]) };
if (table.isBettingRoundInProgress()) {
  const { actions, chipRange } = table.legalActions();
  Object.assign(seen, { actor: table.playerToAct(), actions, minimum: chipRange.min });
}
if (showdown) {
  require("fs").writeSync(2, "showdown");
  table.showdown();
}
console.log(JSON.stringify({ ...seen, stacks: table.seats().map((seat) => seat?.stack ?? 0) }));
"""


@pytest.fixture
def play(command):
    node = command("poker-ts")[0]

    def play(stacks, *moves, big_blind=100, ante=0, cards="", timeout=None):
        """Stacks run from the small blind to the button. With cards, the hand ends in a showdown."""
        hand = {"stacks": stacks, "moves": moves, "bigBlind": big_blind, "ante": ante}
        hand |= {"cards": cards.split(), "showdown": bool(cards)}
        ran = subprocess.run([node, "-e", SCRIPT, json.dumps(hand)], capture_output=True, timeout=timeout)
        assert not ran.returncode, ran.stderr.decode()
        return json.loads(ran.stdout)

    return play


def test_short_all_in_shrinks_increment(play):
    assert play([350, DEEP, DEEP], 300, 350)["minimum"] == 400  # The rules: 550.


def test_short_all_in_reopens(play):
    seen = play([350, DEEP, DEEP], 300, 350, "call")
    assert (seen["actor"], seen["actions"]) == (2, ["fold", "call", "raise"])  # The rules: call or fold.


def test_raise_against_nobody(play):
    assert "raise" in play([DEEP, DEEP, 500], 500, "fold")["actions"]  # The rules: call or fold.


def test_check_is_taken_as_call(play):
    assert play([DEEP, DEEP, DEEP], 500, "check")["stacks"][0] == DEEP - 500  # The rules: refused.


def test_forced_all_in_is_asked(play):
    seen = play([30, DEEP, DEEP], "call")
    assert (seen["actor"], seen["stacks"][0]) == (0, 0)  # The rules: seat 1.


def test_last_player_is_asked(play):
    assert play([DEEP, DEEP, 80], "call", "fold")["actor"] == 1  # The rules: the board is dealt.
    assert play([DEEP, 100], "call")["actor"] == 0
    assert play([50, DEEP])["actor"] == 1


def test_odd_chip_hangs(play):
    # Seats 2 and 3 split a main pot of 15.
    cards = "2c 3d 2d 3c Ac Kc Ad Kd 2h 4c As Ks 9h 8h 7c"
    moves = ("call", "call", "call", 10, "call", "call", "call", "call", *("check",) * 9)
    with pytest.raises(subprocess.TimeoutExpired) as hang:
        play([20, 20, 3, 3, 20], *moves, big_blind=2, cards=cards, timeout=1.5)
    assert hang.value.stderr == b"showdown"


def test_all_in_winner_is_unpaid(play):
    cards = "2c 3d 2d 3c Ac Ad As Ks 9h 8h 7c"
    seen = play([1000, 1000, 100], "call", 200, "call", *CHECKS * 3, cards=cards)
    assert seen["stacks"] == [900, 900, 0]  # The rules: 300 for the aces.


def test_folded_player_stays_eligible(play):
    seen = play([DEEP, DEEP, 100, DEEP], "call", 200, "call", "call", 100, "fold", "call")
    assert seen["pots"][0] == [400, [0, 1, 2, 3]]  # The rules: not seat 1.


def test_two_sets_are_no_full_house(play):
    seen = play([500, 500], 500, "call", cards="Qc Qd Kh 9s Qh Jc Jd Js Th")
    assert seen["stacks"] == [0, 1000]  # The rules: queens full beat the straight.


def test_quads_get_the_wrong_kicker(play):
    seen = play([500, 500], 500, "call", cards="Ac 2d Qc Jd Kc Kd Kh Ks 5h")
    assert seen["stacks"] == [0, 1000]  # The rules: the ace wins.


def test_ante_all_in_gets_no_pot(play):
    seen = play([DEEP, DEEP, 10], "call", "call", "check", ante=10)
    assert seen["pots"] == [[230, [0, 1]]]  # The rules: 30 for all three, and 200.


def test_all_in_player_is_dropped(play):
    seen = play([DEEP, DEEP, 100], "call", "call", "check", *CHECKS)
    assert seen["pots"] == [[300, [0, 1]]]  # The rules: all three.


def test_dead_money_in_wrong_pot(play):
    seen = play([DEEP, DEEP, 30, DEEP], "call", 200, "call", "fold")
    assert [size for size, _ in seen["pots"]] == [180, 350]  # The rules: 120 and 410.
