import functools
from pathlib import Path

import pytest

from misdeal.errors import MisdealError
from misdeal.targets.engines import ENGINES

ROOT = Path(__file__).parents[4]


@functools.cache
def _command(name):
    return ENGINES[name].command()


@pytest.fixture
def command(monkeypatch):
    """Gives the command of an engine, or skips the test. poker-ts is looked up from the project's root."""
    monkeypatch.chdir(ROOT)

    def command_or_skip(name):
        try:
            return _command(name)
        except MisdealError as missing:
            pytest.skip(str(missing))

    return command_or_skip
