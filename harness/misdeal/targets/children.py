"""Starting child processes that do not outlive misdeal."""

import contextlib
import ctypes
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_PR_SET_PDEATHSIG = 1
_PRCTL = ctypes.CDLL(None).prctl if sys.platform == "linux" else None
_SUPERVISOR = Path(__file__).with_name("supervisor.py")
_SECONDS_TO_CLEAR_UP = 5.0


def start_worker(argv: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start `argv` in a process group of its own. On Linux it gets SIGTERM even if we are killed."""

    def end_with_parent() -> None:
        if _PRCTL:
            _PRCTL(_PR_SET_PDEATHSIG, int(signal.SIGTERM))

    return subprocess.Popen(argv, start_new_session=True, preexec_fn=end_with_parent, **options)


class Supervised:
    """Somebody else's program, under a supervisor whose `process` has its pipes and ends as it does."""

    def __init__(self, argv: Sequence[str], **options: Any) -> None:
        self._lifeline, theirs = socket.socketpair()
        with theirs:
            supervised = [sys.executable, "-I", "-S", str(_SUPERVISOR), str(theirs.fileno()), *argv]
            self.process: subprocess.Popen[bytes] = subprocess.Popen(
                supervised, start_new_session=True, pass_fds=[theirs.fileno()], **options
            )
        if failure := int(self._lifeline.recv(8) or 0):
            self.stop()
            self.process.communicate()
            raise OSError(failure, os.strerror(failure))

    def stop(self, grace: float = 0.0) -> None:
        """Give the program `grace` seconds to end, then kill it and all that it started."""
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(grace)
        finally:
            with self._lifeline, contextlib.suppress(OSError):
                self._lifeline.shutdown(socket.SHUT_WR)
                self._lifeline.settimeout(_SECONDS_TO_CLEAR_UP)
                self._lifeline.recv(1)
            self.process.kill()
            self.process.wait()


def stop_worker(process: subprocess.Popen[bytes], grace: float) -> None:
    """Give the process `grace` seconds to end, then kill it."""
    try:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(grace)
    finally:
        process.kill()
        process.wait()


def ending(returncode: int) -> str:
    if returncode >= 0:
        return f"exited with status {returncode}"
    with contextlib.suppress(ValueError):
        return f"was killed by {signal.Signals(-returncode).name}"
    return f"was killed by signal {-returncode}"
