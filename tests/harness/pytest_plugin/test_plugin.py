import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from shorthand import ROOT, zoo_command


@pytest.fixture
def run_pytest(tmp_path, monkeypatch, capsys):
    """Runs pytest in this process, which has done the imports already, and gives its status and output."""
    project = tmp_path / "project"
    (project / "tests").mkdir(parents=True)
    (project / "tests" / "test_own.py").write_text("def test_own():\n    assert True\n")
    (project / "pytest.ini").write_text("[pytest]\ntestpaths = tests\n")
    monkeypatch.chdir(project)

    def run(*arguments):
        slow = ("-p", "no:hypothesispytest", "-p", "no:unraisableexception")
        status = pytest.main(["-q", *slow, "--import-mode=importlib", *arguments])
        return status, capsys.readouterr().out

    return run


def configure(*faults, folder=Path(), more="pytest = true"):
    """260 cases make two shares."""
    target = f"cmd = {json.dumps(zoo_command(*faults))}"
    (folder / "misdeal.toml").write_text(f"{target}\nseed = 1\ncases = 260\npokerkit_share = 0\n{more}\n")


def test_it_does_nothing_until_it_is_asked(run_pytest):
    assert "1 passed in" in run_pytest()[1]
    configure(more="replay = false")
    assert "1 passed in" in run_pytest()[1]
    assert "misdeal.toml::fuzz[2of2]" in run_pytest("--misdeal", "--collect-only")[1]


def test_a_correct_parser_passes_each_case_and_each_share(run_pytest):
    configure()
    status, output = run_pytest("-rA", "tests", "-k", "straddle or fuzz")
    assert status == 0
    assert "PASSED misdeal.toml::case[minimum-open-over-a-straddle]" in output
    assert "Cases: 260 " in output
    _, alone = run_pytest("tests/test_own.py")
    assert ("1 passed in" in alone, "the gate was not run" in alone) == (True, True)


def test_against_an_old_build_only_a_new_mistake_fails(run_pytest):
    configure("any_allin_reopens")
    status, output = run_pytest(
        "--misdeal-against", f"cmd:env {zoo_command('any_allin_reopens')}", "-k", "limper"
    )
    assert (status, " xfailed" in output) == (0, True)
    status, output = run_pytest("--misdeal-against", f"cmd:{zoo_command()}", "-k", "limper")
    assert (status, "FAILED misdeal.toml::case[the-limper-may-not-raise" in output) == (1, True)


@pytest.mark.parametrize(("fixed", "status"), [([], 1), (["no_minimum"], 0)])
def test_a_changed_answer_is_judged_over_all_the_shares(run_pytest, fixed, status):
    Path("builds.py").write_text(
        f"import sys; sys.path += [{str(ROOT / 'benchmarks')!r}]\n"
        "import zoo\n"
        "def with_pot(pot, parse):\n"
        "    return lambda op, request: {'status': parse(op, request)['status'], 'pot': pot}\n"
        f"new, old = with_pot(2, zoo.parser()), with_pot(1, zoo.parser({fixed}))\n"
    )
    config = 'py = "builds:new"\nseed = 1\ncases = 260\nreplay = false\npokerkit_share = 0\nshrink_calls = 0'
    Path("misdeal.toml").write_text(config)
    assert run_pytest("--misdeal-against", "py:builds:old", "--junitxml", "junit.xml")[0] == status
    assert f'failures="{status}"' in Path("junit.xml").read_text()


def test_findings_of_remote_workers_come_back_to_the_controllers_corpus(run_pytest, tmp_path, shell_env):
    configure("any_allin_reopens")
    flags = []
    with ExitStack() as stack:
        for name in ("first", "second"):
            (tmp_path / name).mkdir()
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", 0))
                address = f"127.0.0.1:{probe.getsockname()[1]}"
            argv = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
            server = subprocess.Popen(
                argv, cwd=tmp_path / name, env=shell_env, stdout=subprocess.PIPE, text=True
            )
            stack.enter_context(server)
            stack.callback(server.kill)
            assert "Accept" in server.stdout.readline()
            (tmp_path / name / "checkout").mkdir()
            configure(
                "any_allin_reopens",
                folder=tmp_path / name / "checkout",
                more="pytest = true\nmax_findings = 1\nshrink_calls = 0",
            )
            (tmp_path / name / "checkout" / "pytest.ini").write_text("[pytest]\n")
            flags += ["--tx", f"socket={address}//chdir={tmp_path / name / 'checkout'}"]
        status, output = run_pytest("--dist", "load", *flags, "-v", "-v", "-k", "limper or 1of2")
    assert status == 1, output
    assert set(re.findall(r"\[(gw\d)\]", output)) == {"gw0", "gw1"}
    assert "FAILED misdeal.toml::case[the-limper-may-not-raise-a-short-all-in]" in output
    (saved,) = tmp_path.rglob("reopening-*.json")
    assert saved.parent == tmp_path / "project" / "corpus" / "regressions"
