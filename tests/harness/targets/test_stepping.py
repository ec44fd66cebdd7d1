"""The driver follows an engine wherever it goes, even where the rules would not."""

from misdeal.engine import Game, drive
from shorthand import DEEP, hand


class AlwaysTheButton(Game):
    def __init__(self, table, deal):
        self.table = table

    def actor(self):
        return self.table.button

    def board_size(self):
        return 0

    def all_in_total(self):
        return DEEP

    def act(self, entry):
        pass

    def decision(self):
        return {}

    def stacks(self):
        return self.table.stacks


def test_an_engine_may_let_a_player_fold_twice():
    verdict = drive(AlwaysTheButton, "decide", hand([DEEP] * 3, "fold fold", 0))
    assert (verdict["status"], verdict["actor"]) == ("ok", 0)
