"""Lines to and from one child process, without ever blocking on it."""

import contextlib
import os
import select
import subprocess
import time
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path

from misdeal.errors import MisdealError
from misdeal.targets import children
from misdeal.targets.base import LONGEST_REPLY, NoVerdict

_KEPT_STDERR = 4000
_CHUNK = 2**16


class Pipes:
    def __init__(self, argv: Sequence[str], folder: Path | None, variables: Mapping[str, str]) -> None:
        pipe, env = subprocess.PIPE, {**os.environ, **variables}
        try:
            self._child = children.Supervised(
                argv, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
            )
        except OSError as error:
            raise MisdealError(f"cannot start {argv[0]}: {error.strerror}") from None
        self._process = self._child.process
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._files = (self._process.stdin, self._process.stdout, self._process.stderr)
        self._in, self._out, self._err = (file.fileno() for file in self._files)
        self._poll = select.poll()
        for descriptor in (self._in, self._out, self._err):
            os.set_blocking(descriptor, False)
        self._poll.register(self._out, select.POLLIN)
        self._poll.register(self._err, select.POLLIN)
        self._unsent = b""
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self._stderr = b""
        self._ended = False

    def send(self, data: bytes) -> None:
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._in, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            # What it wrote before it went is still to be read, and says more than this.
            self._unsent = b""

    def read_line(self, seconds: float) -> bytes | None:
        """The next line that is not blank, or None after `seconds`. Raises `NoVerdict`."""
        deadline = time.monotonic() + seconds if not self._lines else 0.0
        while not self._lines:
            if len(self._partial) > LONGEST_REPLY:
                raise NoVerdict("protocol", f"a line went on for over {LONGEST_REPLY // 2**20} MiB")
            if self._ended:
                raise self._crash()
            left = deadline - time.monotonic()
            # Outside Linux a grandchild may live on with the pipe open, so the process is looked at too.
            exited = self._process.poll() is not None
            wait = 0.0 if exited else max(0.0, min(left, 0.002 if self._unsent else 0.1))
            if not self._pump(wait) and exited:
                self._ended = True
            if left <= 0 and not self._lines:
                return None
        return self._lines.popleft()

    def stderr(self) -> str:
        """The end of what was written there since it was last forgotten."""
        self._pump(0)
        return self._stderr.decode("utf-8", "replace")

    def forget_stderr(self) -> None:
        self._pump(0)
        self._stderr = b""

    def close(self, grace: float = 0.0) -> None:
        self._files[0].close()
        self._child.stop(grace)
        for file in self._files[1:]:
            file.close()

    def _pump(self, seconds: float) -> bool:
        """Move whatever can be moved. Whether anything came from stdout."""
        if self._unsent:
            self.send(b"")
        heard = False
        for descriptor, _ in self._poll.poll(seconds * 1000):
            data = os.read(descriptor, _CHUNK)
            if not data:
                self._poll.unregister(descriptor)
            if descriptor == self._err:
                self._stderr = (self._stderr + data)[-_KEPT_STDERR:]
                continue
            heard, self._ended = bool(data), not data
            *lines, self._partial = (self._partial + (data or b"\n")).split(b"\n")
            self._lines.extend(line for line in lines if line.strip())
        return heard

    def _crash(self) -> NoVerdict:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return NoVerdict("crash", f"the process {children.ending(self._process.wait(1))}")
        return NoVerdict("crash", "the process closed its standard output")
