import json
import re
import shlex
import shutil
import subprocess
import sys
import textwrap

import pytest

from shorthand import ROOT, zoo_command


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_actionlint_accepts_the_workflow_and_the_action_that_it_uses(tmp_path):
    # actionlint reads an action only when it is local to the repository.
    (tmp_path / ".git").mkdir()
    (tmp_path / ".github" / "workflows").mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", tmp_path)
    workflow = (ROOT / "examples" / "workflow.yml").read_text().replace("OWNER/misdeal@main", "./")
    (tmp_path / ".github" / "workflows" / "misdeal.yml").write_text(workflow)
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.fixture
def action(tmp_path, shell_env):
    """Runs the action's scripts in a folder, and gives the exit status of the one that fuzzes."""
    scripts = re.findall(r"run: \|\n((?: {8}.*\n)+)", (ROOT / "action.yml").read_text())
    (tmp_path / "misdeal").symlink_to(sys.prefix)
    always = {"SEED": "1", "CASES": "30", "RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": "summary"}

    def run(folder, **inputs):
        fuzzed, gathered = (
            subprocess.run(
                ["bash", "-eo", "pipefail", "-c", textwrap.dedent(script)],
                cwd=folder,
                env=shell_env | always | inputs,
            )
            for script in scripts
        )
        assert gathered.returncode == 0
        return fuzzed.returncode

    return run


QUICK = "--no-replay --shrink-calls 0 --pokerkit-share 0"


def test_it_fails_the_job_writes_the_summary_and_keeps_the_cases_of_any_corpus(action, tmp_path):
    arguments = f"--cmd {shlex.quote(zoo_command('pot_omits_street_bets'))} {QUICK} --corpus '$(touch run)'"
    assert action(tmp_path, ARGS=arguments) == 1
    report = json.loads((tmp_path / "misdeal-artifact" / "misdeal-reports" / "report.json").read_text())
    assert (report["seed"], report["cases"]) == (1, 30)
    assert "### Findings" in (tmp_path / "summary").read_text()
    kept = {path.stem for path in (tmp_path / "misdeal-artifact" / "corpus" / "regressions").iterdir()}
    assert kept == {finding["id"] for finding in report["findings"]}
    assert not (tmp_path / "run").exists()


def test_it_fetches_a_pull_requests_base_and_keeps_to_the_configs_python(action, tmp_path):
    def git(folder, *arguments):
        who = ("-c", "user.name=a", "-c", "user.email=a@example.com")
        return subprocess.check_output(["git", *who, *arguments], cwd=folder, text=True).strip()

    origin, python = tmp_path / "origin", tmp_path / "their-python"
    python.write_text(f'#!/bin/sh\nPYTHONPATH={ROOT / "benchmarks"} exec {sys.executable} "$@"\n')
    python.chmod(0o755)
    origin.mkdir()
    git(origin, "init", "-q")
    (origin / "misdeal.toml").write_text(f'py = "api:parse"\npython = "{python}"')
    for faults in (["no_minimum", "uncalled_bet_kept"], ["no_minimum"]):
        (origin / "api.py").write_text(f"import zoo\nparse = zoo.parser({faults})")
        git(origin, "add", ".")
        git(origin, "commit", "-qm", "a build")
    git(tmp_path, "clone", "-q", "--depth=1", origin.as_uri(), "checkout")
    assert action(tmp_path / "checkout", ARGS=QUICK, AGAINST=f"git:{git(origin, 'rev-parse', 'HEAD~')}") == 0
    assert "0 worse" in (tmp_path / "checkout" / "summary").read_text()
