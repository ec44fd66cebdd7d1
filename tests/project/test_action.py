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


def test_the_actions_script_fails_the_job_and_writes_the_summary(tmp_path, shell_env):
    script = textwrap.dedent(re.search(r"run: \|\n((?: {8}.*\n)+)", (ROOT / "action.yml").read_text())[1])
    arguments = f"--cmd {shlex.quote(zoo_command('limper_may_raise'))} --no-replay "
    arguments += "--shrink-calls 0 --pokerkit-share 0 --corpus '$(touch run)'"
    inputs = {"SEED": "1", "CASES": "500", "TIME": "", "ARGS": arguments, "GITHUB_STEP_SUMMARY": "summary"}
    (tmp_path / "misdeal").symlink_to(sys.prefix)
    inputs["RUNNER_TEMP"] = str(tmp_path)
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=tmp_path, env=shell_env | inputs)
    report = json.loads((tmp_path / "misdeal-reports" / "report.json").read_text())
    assert (done.returncode, report["seed"], report["cases"]) == (1, 1, 500)
    assert "reopening" in (tmp_path / "summary").read_text()
    assert not (tmp_path / "run").exists()

    inputs |= {"AGAINST": f"cmd:{zoo_command('limper_may_raise')}", "GITHUB_STEP_SUMMARY": "against"}
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=tmp_path, env=shell_env | inputs)
    assert (done.returncode, "by the old build" in (tmp_path / "against").read_text()) == (0, True)
