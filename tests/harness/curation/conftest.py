import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from misdeal.cli import misdeal


@pytest.fixture
def corpus():
    """Run `misdeal corpus`."""
    options = {"standalone_mode": False, "catch_exceptions": False}
    return lambda *words: CliRunner().invoke(misdeal, ["corpus", *words], **options)


@pytest.fixture
def saved():
    """Write a heads-up case in which the button is first to act, or the big blind faces a raise."""

    def write(name, *, stack=1000, raise_to=None, **changes):
        players = [{"seat_no": seat, "stack": stack} for seat in (0, 1)]
        players[bool(raise_to)]["hole_cards"] = "AhKh"
        entries = [{"action": "raise", "amount": raise_to}] if raise_to else []
        table = {"big_blind": 100, "dealer_seat": 0, "sb_seat": 0, "bb_seat": 1, "players": players}
        case = {
            "format": 1,
            "title": "an opening",
            "topic": "min_raise",
            "source": "arithmetic",
            "op": "decide",
            "request": {"hand": table | {"actions": {"entries": entries}}},
            "expected": {"status": "ok", "min_raise_to": 2 * raise_to - 100 if raise_to else 200},
        }
        path = Path("corpus", name + ".json")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(case | changes))
        return path

    return write
