"""What the config says of the parser holds for every request, in a run and under Hypothesis."""

import shutil
from itertools import islice

import pytest
from hypothesis import given, settings

import misdeal
import zoo
from misdeal.config.loading import load_settings
from misdeal_oracles import judge
from misdeal_strategies import Case, cases
from misdeal_strategies.stream import Mix, Stream
from shorthand import DEEP, hand

CONFIG = """
game = ["nlhe", "bomb"]
[rules]
min_raise = "double"
[limits]
players = [2, 4]
antes_bb = [0, 0.25]
[limits.bomb]
antes_bb = [5, 8]
players = [3, 3]
"""


@pytest.fixture
def config(tmp_path):
    (tmp_path / "misdeal.toml").write_text(CONFIG)
    return tmp_path / "misdeal.toml"


def table_of(case):
    table = case.ruling.hand.table
    return table.variant.name, len(table.seats), table.ante / table.big_blind


SERVED = {("nlhe", size, ante) for size in (2, 3, 4) for ante in (0, 0.25)} | {("bomb", 3, 5), ("bomb", 3, 8)}


def test_each_game_keeps_to_its_own_limits_and_antes(config):
    stream = islice(Stream("served", Mix.of(load_settings(config, {}).scope)), 500)
    tables = {table_of(case) for case, _ in stream if case.ruling.hand}
    assert (tables - SERVED, {ante for *_, ante in tables}) == (set(), {0, 0.25, 5, 8})


def test_hypothesis_gets_the_config_in_one_call(config):
    parser = zoo.parser(rules={"min_raise": "double"})

    @settings(max_examples=10)
    @given(cases(**misdeal.configured(config)))
    def holds(case):
        misdeal.assert_verdict(case, parser(case.op, case.request))
        assert case.ruling.hand is None or table_of(case) in SERVED

    holds()


def test_a_failure_names_the_house_rule_that_would_explain_it():
    case = Case.of("decide", hand([DEEP] * 3, "raise:300", 1))
    with pytest.raises(AssertionError, match="house rule min_raise=double"):
        misdeal.assert_verdict(case, {"status": "ok", "min_raise_to": 600})


@pytest.mark.parametrize(
    ("lines", "said"),
    [("stack = [1, 2]", "limits.bomb: unknown key 'stack'"), ("players = [5, 3]", "limits: bomb: players")],
)
def test_a_slip_in_a_games_limits_names_the_game(config, lines, said):
    config.write_text(f"[limits.bomb]\n{lines}")
    with pytest.raises(misdeal.MisdealError, match=said):
        load_settings(config, {})


def test_without_hole_cards_no_ruling_turns_on_them():
    """Dealt afresh to whoever must show them, every request is ruled as it was."""
    mix = Mix(without=frozenset({"hole_cards"}))
    for (op, request, ruling), _ in islice(Stream("cardless", mix), 300):
        assert not ruling.path.endswith("hole_cards")
        if hand_ := ruling.hand:
            spare = hand_.table.variant.spare_cards(str(request["hand"]["actions"]))
            players = [
                {"seat_no": each["seat_no"], "stack": each["stack"]} for each in request["hand"]["players"]
            ]
            for player in (each for each in players if int(each["seat_no"]) in hand_.waiting[:1]):
                player["hole_cards"] = next(spare) + next(spare)
            again = judge(op, {**request, "hand": {**request["hand"], "players": players}})
            assert again.verdict() == judge(op, request).verdict()


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_init_writes_a_driver_that_gives_a_javascript_game_its_seats_and_cards(command, tmp_path):
    (tmp_path / "game.cjs").write_text(
        'const { serve, Unsupported } = require("./driver.cjs");\n'
        "serve(class { constructor({ seats }, { holeCards, board }) { console.log('noise');\n"
        "  throw new Unsupported([seats, holeCards.slice(2, 4), board.length].join(' ')); } });\n"
    )
    (tmp_path / "log").write_text(str(hand([DEEP] * 3, "call call", 2)).replace("'", '"'))
    assert command("init", "--js-driver", "driver.cjs").returncode == 0
    assert '"1,2,0 Ah,Kh 5"' in command("audit", "log", "--cmd", "node game.cjs", "--json").stdout
    assert command("init", "--js-driver", "game.cjs").returncode == 2
