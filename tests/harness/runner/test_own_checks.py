"""Invariants, parsers that need no glue, and the command that carries its case."""

import shlex
from pathlib import Path

import pytest

import misdeal
import zoo
from shorthand import findings_in, has_ante, zoo_command

FEW = ("--no-replay", "--seed", 1, "--cases", 20, "--pokerkit-share", 0, "--report", "report.json")


def test_a_broken_invariant_is_shrunk_saved_and_replayed(command, serve, tmp_path):
    parse = zoo.parser()

    def answer(request, handler):
        is_legal = parse("decide", request)["status"] == "ok"
        return (200, {"strategy": [0.5, 0.4 if has_ante(request) else 0.5]}) if is_legal else (422, {})

    (tmp_path / "checks.py").write_text(
        "def sums(case, verdict):\n    assert sum(verdict.get('strategy', [1])) == 1, 'no distribution'\n"
    )
    target = ("--url", serve(answer).url, "--invariant", "checks:sums")
    assert "no distribution" in command("fuzz", *target, *FEW).stdout
    (finding,) = findings_in(tmp_path)
    hand = finding["request"]["hand"]
    assert (finding["topic"], len(hand["players"]), hand["actions"]["entries"]) == ("invariant", 2, [])
    assert command(*shlex.split(finding["replay"])[1:], MISDEAL_URL=target[1]).returncode == 1


def test_an_invariant_that_raises_something_else_is_no_finding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(misdeal.MisdealError, match="Only an AssertionError"):
        misdeal.fuzz(py=zoo.parser(), invariant=lambda case, verdict: verdict["nothing"], cases=5)


def test_the_printed_command_runs_on_a_clean_checkout(command, tmp_path):
    target = zoo_command("no_minimum", rules=["min_raise=double"])
    command("fuzz", "--cmd", target, "--rule", "min_raise=double", "--max-findings", 1, *FEW)
    (tmp_path / "clean").mkdir()
    words = shlex.split(findings_in(tmp_path)[0]["replay"].replace('"$MISDEAL_CMD"', shlex.quote(target)))[1:]
    assert command(*words, folder="clean").returncode == 1
    fixed = zoo_command(rules=["min_raise=double"])
    assert command("replay", "--cmd", fixed, words[-1], folder="clean").returncode == 0
    assert "cut short" in command(*words[:-1], words[-1][:-9], folder="clean").stderr


def test_a_parser_that_takes_the_request_and_raises_needs_no_glue(command, tmp_path, shell_env):
    (tmp_path / "mine.py").write_text(
        "import zoo\nanswer = zoo.parser()\n"
        "def parse(request):\n"
        "    if answer('decide', request)['status'] != 'ok':\n        raise ValueError('no')\n"
        "    return object()\n"
        "is_legal = lambda request: answer('decide', request)['status'] == 'ok'\n"
    )
    run, path = ("fuzz", "--py", "mine:parse", *FEW), {"PYTHONPATH": str(Path(zoo.__file__).parent.parent)}
    assert command(*run, "--illegal-on", "ValueError", **path).returncode == 0
    assert command("fuzz", "--py", "mine:is_legal", *FEW, **path).returncode == 0
    assert command(*run, "--illegal-on", "KeyError", "--max-findings", 1, **path).returncode == 1
    assert "no exception is named Nonsense" in command(*run, "--illegal-on", "Nonsense", **path).stderr
