"""Engines with many bugs at once, behind a baseline."""

import pytest

import misdeal
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner import commands


@pytest.mark.parametrize("engine", ["texasholdem", "poker-ts"])
def test_a_baseline_keeps_an_unchanged_engine_green(command, engine, tmp_path):
    command(engine)
    # A finished hand can hang poker-ts.
    place = {"baseline": tmp_path / "baseline.json", "corpus": tmp_path / "corpus", "timeout": 1}
    update = {"seed": 1, "cases": 20, "replay": False, "shrink_calls": 0, "update_baseline": True}
    report = commands.fuzz(Settings(target=TargetSpec(kind="engine", value=engine), **place, **update))
    assert (report.exit_code, len(report.findings) > 1) == (0, True)
    assert misdeal.fuzz(engine=engine, seed=1, cases=20, replay=False, **place).exit_code == 0
