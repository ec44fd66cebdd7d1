import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from shorthand import ROOT, zoo_command


@pytest.fixture
def run_pytest(tmp_path, shell_env):
    project = tmp_path / "project"
    (project / "tests").mkdir(parents=True)
    (project / "tests" / "test_own.py").write_text("def test_own():\n    assert True\n")
    (project / "pytest.ini").write_text("[pytest]\ntestpaths = tests\n")

    def run(*arguments):
        argv = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *arguments]
        return subprocess.run(argv, cwd=project, env=shell_env, capture_output=True, text=True, timeout=150)

    run.project = project
    return run


def configure(folder, *faults, more="pytest = true"):
    text = f"cmd = {json.dumps(zoo_command(*faults))}\nseed = 1\ncases = 500\npokerkit_share = 0\n{more}\n"
    (folder / "misdeal.toml").write_text(text)


def test_it_does_nothing_until_it_is_asked(run_pytest):
    assert "1 passed in" in run_pytest().stdout
    configure(run_pytest.project, more="")
    assert "1 passed in" in run_pytest().stdout
    assert "misdeal.toml::fuzz[2of2]" in run_pytest("--misdeal", "--collect-only").stdout


def test_a_correct_parser_passes_each_case_and_each_share(run_pytest):
    configure(run_pytest.project)
    done = run_pytest("-rA", "tests")
    assert done.returncode == 0
    assert "PASSED misdeal.toml::case[minimum-open-over-a-straddle]" in done.stdout
    assert "Cases: 500 " in done.stdout
    alone = run_pytest("tests/test_own.py").stdout
    assert ("1 passed in" in alone, "the gate was not run" in alone) == (True, True)


def test_against_an_old_build_only_a_new_mistake_fails(run_pytest):
    configure(run_pytest.project, "any_allin_reopens", more="shrink_calls = 0\nwithout = ['settle']")
    unchanged = run_pytest(
        "--misdeal-against", f"cmd:env {zoo_command('any_allin_reopens')}", "-k", "limper or 1of2"
    )
    assert (unchanged.returncode, " xfailed" in unchanged.stdout) == (0, True)
    worse = run_pytest("--misdeal-against", f"cmd:{zoo_command('half_raise_reopens')}", "-k", "1of2")
    assert (worse.returncode, "FAILED misdeal.toml::fuzz[1of2]" in worse.stdout) == (1, True)


@pytest.mark.parametrize(("fixed", "status"), [([], 1), (["no_minimum"], 0)])
def test_a_changed_answer_is_judged_over_all_the_shares(run_pytest, fixed, status):
    (run_pytest.project / "builds.py").write_text(
        f"import sys; sys.path += [{str(ROOT / 'benchmarks')!r}, {str(ROOT / 'tests')!r}]\n"
        "from shorthand import off_by\n"
        f"new, old = off_by(2), off_by(1, {fixed})\n"
    )
    config = 'py = "builds:new"\nseed = 1\ncases = 260\nreplay = false\npokerkit_share = 0'
    (run_pytest.project / "misdeal.toml").write_text(config)
    assert run_pytest("--misdeal-against", "py:builds:old").returncode == status


def test_findings_of_remote_workers_come_back_to_the_controllers_corpus(run_pytest, tmp_path, shell_env):
    configure(run_pytest.project, "any_allin_reopens")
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
                tmp_path / name / "checkout", "any_allin_reopens", more="pytest = true\nmax_findings = 1"
            )
            (tmp_path / name / "checkout" / "pytest.ini").write_text("[pytest]\n")
            flags += ["--tx", f"socket={address}//chdir={tmp_path / name / 'checkout'}"]
        done = run_pytest("--dist", "load", *flags, "-v", "-v")
    assert done.returncode == 1, done.stdout + done.stderr
    assert set(re.findall(r"\[(gw\d)\]", done.stdout)) == {"gw0", "gw1"}
    assert "FAILED misdeal.toml::case[the-limper-may-not-raise-a-short-all-in]" in done.stdout
    (saved,) = tmp_path.rglob("reopening-*.json")
    assert saved.parent == run_pytest.project / "corpus" / "regressions"
