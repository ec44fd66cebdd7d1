"""Starting child processes that do not outlive misdeal."""

from __future__ import annotations

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

_PR_SET_PDEATHSIG = 1
_PRCTL = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


def start(
    argv: Sequence[str], *, last_signal: signal.Signals = signal.SIGKILL, **options: Any
) -> subprocess.Popen[bytes]:
    """Start `argv` in a process group of its own. On Linux it gets `last_signal` even if we are killed."""

    def die_with_parent() -> None:
        if _PRCTL:
            _PRCTL(_PR_SET_PDEATHSIG, int(last_signal))

    return subprocess.Popen(argv, start_new_session=True, preexec_fn=die_with_parent, **options)


def stop(process: subprocess.Popen[bytes], grace: float = 0.0) -> None:
    """Give the process `grace` seconds to end, then kill it and all that it started."""
    try:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(grace)
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def ending(returncode: int) -> str:
    if returncode >= 0:
        return f"exited with status {returncode}"
    with contextlib.suppress(ValueError):
        return f"was killed by {signal.Signals(-returncode).name}"
    return f"was killed by signal {-returncode}"
