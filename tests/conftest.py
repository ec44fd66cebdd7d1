import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    # Where bytecode may not be written beside the source, hundreds of child processes would each compile it.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        scratch = tempfile.TemporaryDirectory()
        config.add_cleanup(scratch.cleanup)
        os.environ["PYTHONPYCACHEPREFIX"] = scratch.name


@pytest.fixture
def shell_env():
    """As in an activated environment: `python` and `misdeal` are this interpreter's."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    return inherited | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.fixture
def command(tmp_path, shell_env):
    """Runs the real `misdeal` in a scratch folder."""

    def run(*arguments, **env):
        argv = [sys.executable, "-m", "misdeal", *map(str, arguments)]
        done = subprocess.run(
            argv,
            cwd=tmp_path,
            env=shell_env | env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=150,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
