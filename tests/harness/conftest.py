import io
import sys
from typing import NamedTuple

import pytest

from misdeal.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def misdeal(monkeypatch, capsys):
    """Runs the command line in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["misdeal", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return run
