"""The factory's options and the line protocol."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import zoo


def serve(options, *requests):
    lines = [json.dumps({"id": n, "op": "decide", "request": request}) for n, request in enumerate(requests)]
    return subprocess.run(
        [sys.executable, "-m", "zoo", *options.split()],
        cwd=Path(zoo.__file__).parents[1],
        input="\n".join(lines),
        capture_output=True,
        text=True,
        timeout=60,
    )


def test_status_only_reveals_nothing_else(build):
    parse = zoo.parser(status_only=True)
    assert parse("decide", build("D* D")) == {"status": "ok"}
    assert parse("decide", build("D D*")) == {"status": "illegal"}
    assert parse("settle", build("D D", "f")) == {"status": "unsupported"}


def test_another_game_is_unsupported(build):
    assert zoo.parser()("decide", build("D* D", game_type_code="plo"))["status"] == "unsupported"


@pytest.mark.parametrize(
    "options", [{"faults": ["typo"]}, {"rules": {"typo": "accept"}}, {"rules": {"min_raise": "typo"}}]
)
def test_a_misspelt_option_is_an_error(options):
    with pytest.raises(ValueError, match="typo"):
        zoo.parser(**options)


def test_the_line_protocol_applies_every_option(build):
    done = serve(
        "--fault no_minimum --rule loose_words=accept --status-only", build("D D*", "b101"), build("D D*")
    )
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert replies == [{"id": 0, "status": "ok"}, {"id": 1, "status": "illegal"}]


def test_a_crash_fault_ends_the_process(build):
    done = serve("--fault short_blind_crashes", build("D* D 60"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot pay its blind" in done.stderr
