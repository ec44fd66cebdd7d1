"""An old build as the precedent, and what it takes for that to be another build."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import misdeal
import zoo
from misdeal.config.settings import TargetSpec
from misdeal.reports import terminal
from misdeal.targets.old_builds import with_paths_moved
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from shorthand import ROOT, fuzz_function, fuzz_zoo, has_ante, off_by, report_in

HALF, ANY = "half_raise_reopens", "any_allin_reopens"
DECIDE = {"cases": 250, "shrink_calls": 0}
FEW = ("--no-replay", "--seed", 1, "--cases", 60, "--pokerkit-share", 0, "--shrink-calls", 0)
FEW += ("--report", "report.json")
ZOO = str(ROOT / "benchmarks")


def old(function):
    return TargetSpec(kind="py", value="old", function=function)


def test_a_new_bug_is_not_shrunk_into_the_old_builds():
    report = fuzz_zoo(HALF, ANY, against=old(zoo.parser([HALF])), cases=250, max_findings=1)
    (finding,) = (each for each in report.new_findings if each.result == "worse")
    by_the_old_build = zoo.parser([HALF])(finding.op, finding.request)
    assert differences(judge(finding.op, finding.request), by_the_old_build) == []
    assert (finding.shrunk, len(finding.request["hand"]["players"])) == (True, 3)


def refusing_antes(parse):
    return lambda op, request: {"status": "illegal"} if has_ante(request) else parse(op, request)


def test_a_refusal_that_the_old_build_did_not_earn_is_no_regression():
    before = old(refusing_antes(zoo.parser(["no_minimum"], status_only=True)))
    few = {**DECIDE, "cases": 500, "status_only": True, "without": frozenset({"format"})}
    report = fuzz_zoo("no_minimum", against=before, **few)
    assert (report.exit_code, report.gate["changed"] > 0, report.gate["worse"]) == (0, True, 0)
    assert fuzz_zoo("no_minimum", against=before, exact=True, **few).exit_code == 1


def test_an_old_build_that_accepts_nothing_lets_no_bug_pass():
    report = fuzz_function(off_by(1), against=old(lambda *_: {"status": "illegal"}), cases=100)
    assert (report.exit_code, "the old build accepts no legal request" in report.problem) == (2, True)


def test_a_red_result_leads_with_the_tally_and_keeps_regressions_apart_from_bared_bugs():
    before = refusing_antes(off_by(1))
    report = fuzz_function(off_by(1, ["no_minimum"]), against=old(before), cases=100, shrink_calls=30)
    lines = list(terminal.lines(report))
    assert lines[0].startswith("Gate: {fixed} fixed, {changed} changed, {worse} worse".format(**report.gate))
    assert {(each.result, each.topic) for each in report.new_findings} == {("worse", "min_raise")}
    assert '    old build: {"status": "illegal"}' in lines and '    new build: {"status": "ok"}' in lines
    assert any(line.startswith("Old bugs that a fix bared") for line in lines)


def test_the_api_takes_an_old_build_as_a_function_or_by_name():
    run = {"py": zoo.parser([HALF]), "seed": 1, "cases": 100, "replay": False, "max_findings": 1}
    assert misdeal.fuzz(**run, against=zoo.parser([HALF])).exit_code == 0
    report = misdeal.fuzz(**run, against="engine:reference")
    assert (report.exit_code, report.against) == (1, "engine:reference")
    assert misdeal.replay(report.findings[0].id, py=run["py"], against=zoo.parser([HALF])).exit_code == 0
    with pytest.raises(misdeal.MisdealError, match="the target itself"):
        misdeal.fuzz(**run, against=run["py"])


@pytest.mark.parametrize(
    ("target", "against", "cause"),
    [
        (("--engine", "reference"), "parser.js", "KIND:VALUE"),
        (("--engine", "reference"), "cmd:false", "--against cmd:false does not work"),
        (("--engine", "reference"), "engine:reference", "the target itself"),
        (("--cmd", "python api.py"), "cmd:python  ./api.py", "the target itself"),
        (("--py", "api:parse"), "py:./api.py:parse", "the target itself"),
        (("--url", "http://127.0.0.1:1/a"), "url:http://127.0.0.1:1/a/", "the target itself"),
        (("--url", "http://127.0.0.1:1/a"), "git:HEAD", "needs a --cmd"),
        (("--py", "api:parse"), "git:HEAD", "needs a git repository"),
    ],
)
def test_an_old_build_that_cannot_be_used_is_exit_2(command, target, against, cause):
    Path("api.py").touch()
    done = command("fuzz", *target, "--against", against)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize(("does", "kind"), [("time.sleep(60)", "hang"), ("os._exit(3)", "crash")])
def test_an_old_build_that_hangs_or_dies_is_reported_and_is_not_waited_for_each_time(command, does, kind):
    Path("old.py").write_text(
        "import os, time, zoo\nright = zoo.parser()\ndef parse(op, request):\n"
        f"    return {does} if \"'call'\" in str(request) else right(op, request)\n"
    )
    Path("new.py").write_text("import zoo\nparse = zoo.parser()")
    run = ("fuzz", "--py", "new:parse", "--against", "py:old:parse", *FEW, "--cases", 200, "--timeout", 0.3)
    done = command(*run, PYTHONPATH=ZOO)
    (failures,) = re.findall(rf"no verdict on (\d+) requests \({kind} ", done.stdout)
    # Most hands have a call.
    assert (done.returncode, int(failures) < 80) == (0, True)


def write_build(folder, faults, package="solver"):
    """Its entry point has no bug of its own: that is in a module which it imports by its full name."""
    Path(folder, package).mkdir(parents=True, exist_ok=True)
    Path(folder, package, "__init__.py").touch()
    Path(folder, package, "rules.py").write_text(f"FAULTS = {faults!r}\n")
    Path(folder, package, "api.py").write_text(
        "import zoo\nfrom solver import rules\nparse = zoo.parser(rules.FAULTS)\n"
    )


@pytest.mark.parametrize("against", ["py:base.solver.api:parse", "py:base/solver/api.py:parse"])
def test_a_python_old_build_imports_its_own_modules(command, against):
    write_build(".", ["no_minimum"])
    write_build("base", [])
    assert (
        command("fuzz", "--py", "solver.api:parse", "--against", against, *FEW, PYTHONPATH=ZOO).returncode
        == 1
    )


def git(*arguments):
    who = ("-c", "user.name=a", "-c", "user.email=a@example.com")
    return subprocess.run(["git", *who, *arguments], check=True, capture_output=True, text=True).stdout


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "word",
    [
        "{}",
        "{}/p.py:parse",
        "--root={}/app",
        "-I{}/lib",
        "cd {} && python p.py",
        "cd '{}'; PATH=/bin:{}/bin p",
    ],
)
@pytest.mark.parametrize("name", ["my app", "link"])
def test_a_full_path_into_the_repository_leads_into_the_copy_however_it_is_written(tmp_path, word, name):
    root, copy = tmp_path.resolve() / "my app", Path("/scratch/copy")
    root.mkdir()
    (tmp_path / "link").symlink_to(root)
    assert with_paths_moved(word.replace("{}", str(tmp_path / name)), root, copy) == word.replace(
        "{}", str(copy)
    )
    elsewhere = word.replace("{}", f"{tmp_path / name}-old")
    assert with_paths_moved(elsewhere, root, copy) == elsewhere


@pytest.mark.parametrize("kind", ["py", "cmd", "cmd with a full path"])
def test_against_a_revision_the_same_target_runs_in_a_clean_copy(command, tmp_path, monkeypatch, kind):
    repository, scratch = tmp_path / "repository", tmp_path / "scratch"
    write_build(repository / "app" / "src", ["pot_omits_street_bets"])
    scratch.mkdir()
    monkeypatch.chdir(repository)
    serve = [sys.executable, "-m", "misdeal.serve"]
    entry = f"{repository}/app/src/solver/api.py:parse" if "full" in kind else "solver.api:parse"
    target = f'py = "{entry}"' if kind == "py" else f'cmd = "{shlex.join([*serve, entry])}"'
    Path("app/misdeal.toml").write_text(f'{target}\nbuild = "test -f src/solver/api.py && touch built"\n')
    Path(".gitattributes").write_text("app export-ignore\n")
    git("init", "-q"), git("add", "."), git("commit", "-qm", "base")
    # As an editable install would have it.
    env = {
        "PYTHONPATH": f"{ZOO}:{repository}/app/src",
        "TMPDIR": str(scratch),
        "PYTHONDONTWRITEBYTECODE": "1",
    }

    def gate(revision="HEAD"):
        before = files_in(repository)
        flags = (
            *FEW,
            "--max-findings",
            1,
            "--corpus",
            tmp_path / "corpus",
            "--report",
            tmp_path / "report.json",
        )
        done = command("fuzz", "--against", f"git:{revision}", *flags, folder="repository/app", **env)
        assert (files_in(repository), list(scratch.iterdir())) == (before, [])
        return done

    assert gate().returncode == 0
    write_build("app/src", ["pot_omits_street_bets", "no_minimum"])
    assert (gate().returncode, report_in(tmp_path)["against"]) == (1, "git:HEAD")
    assert "is no commit" in gate("nowhere").stderr
    Path("app/misdeal.toml").write_text(f'{target}\nbuild = "echo no compiler; exit 3"\n')
    assert "exited with status 3: no compiler" in gate().stderr
