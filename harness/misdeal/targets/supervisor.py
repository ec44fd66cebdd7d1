"""Runs a target, and leaves none of its descendants behind: `python supervisor.py LIFELINE PROGRAM ARGS`.

LIFELINE is a socket to misdeal. When it closes, for whatever reason, everything is killed. The supervisor
sends on it 0 or the errno with which the start failed, and it ends in the way that the target ended.

It is started for every restart of a target, so it imports none of misdeal.
"""

import contextlib
import ctypes
import os
import resource
import select
import signal
import subprocess
import sys

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, value, 0, 0, 0)


def _start(argv: list[str], lifeline: int) -> subprocess.Popen[bytes]:
    try:
        target = subprocess.Popen(
            argv, process_group=0, preexec_fn=lambda: _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        )
    except OSError as error:
        os.write(lifeline, b"%d" % (error.errno or 1))
        sys.exit(127)
    with contextlib.suppress(OSError):
        os.write(lifeline, b"0")
    return target


def _wait(target: int, lifeline: int, signals: int) -> int | None:
    """The target's status, or None if it is to be killed."""
    poll = select.poll()
    for descriptor in (lifeline, signals):
        poll.register(descriptor, select.POLLIN)
    while True:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == target:
                return ended[1]
        if lifeline in dict(poll.poll()) or set(os.read(signals, 512)) != {signal.SIGCHLD}:
            return None


def _children() -> list[int]:
    found = []
    for name in filter(str.isdecimal, os.listdir("/proc") if sys.platform == "linux" else ()):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
            if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(name))
    return found


def _killed(pid: int) -> bool:
    try:
        os.kill(pid, signal.SIGKILL)
    except OSError:
        return False
    return True


def _kill_all(target: int) -> None:
    """Kills all that the target started. On Linux, even what left its group becomes our child to kill."""
    _killed(-target)
    with contextlib.suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                if not [child for child in _children() if _killed(child)]:
                    return
                os.waitpid(-1, 0)


def _end_like(status: int) -> None:
    if os.WIFSIGNALED(status):
        number = os.WTERMSIG(status)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if number != signal.SIGKILL:
            signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)
    os._exit(os.WEXITSTATUS(status))


def main(lifeline: int, argv: list[str]) -> None:
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    target = _start(argv, lifeline)
    # misdeal must see the pipes close when the target closes them.
    for standard in range(3):
        os.close(standard)
    status = _wait(target.pid, lifeline, signals)
    _kill_all(target.pid)
    _end_like(signal.SIGKILL if status is None else status)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
