"""Spreading batches over processes, and taking their results back in order.

The controller is the first worker. Each further one is a process with a target of its own.
"""

from __future__ import annotations

import contextlib
import signal
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection, wait
from typing import NamedTuple

from misdeal import children
from misdeal.batches import BatchRunner, Source, Tally
from misdeal.errors import MisdealError
from misdeal.examining import open_examiner
from misdeal.settings import Settings
from misdeal_strategies import Case

_QUEUED = 3
_MOST_AHEAD = 32


class Briefing(NamedTuple):
    settings: Settings
    source: Source
    pokerkit_share: float
    canary: Case | None


class _Worker:
    def __init__(self, briefing: Briefing) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            argv = [sys.executable, "-P", "-m", __name__, str(theirs.fileno())]
            self.process = children.start(
                argv, last_signal=signal.SIGTERM, pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL
            )
        self.connection = Connection(ours.detach())
        self.connection.send(briefing)
        self.queued: deque[int] = deque()


class Pool:
    def __init__(self, runner: BatchRunner, briefing: Briefing) -> None:
        self._runner, self._briefing = runner, briefing
        self._workers: list[_Worker] = []
        #: Batches that are done or under way, and not yet handed on.
        self.pending: dict[int, Tally] = {}

    def tallies(
        self, numbers: Iterator[int], seconds_left: Callable[[], float | None], tick: Callable[[], None]
    ) -> Iterator[Tally]:
        """The batches `numbers`, in order, until one is empty or the time is up."""
        for _ in range(self._briefing.settings.workers - 1):
            self._workers.append(_Worker(self._briefing))
        order: deque[int] = deque()
        done: set[int] = set()

        def next_number() -> int | None:
            left = seconds_left()
            if (left is not None and left <= 0) or len(order) >= _MOST_AHEAD * (len(self._workers) + 1):
                return None
            order.append(next(numbers))
            return order[-1]

        while True:
            own = next_number()
            for worker in self._workers:
                while len(worker.queued) < _QUEUED and (number := next_number()) is not None:
                    worker.queued.append(number)
                    with contextlib.suppress(ConnectionError):
                        worker.connection.send((number, _deadline(seconds_left())))
            if own is not None:
                self._runner.run(own, self.pending.setdefault(own, Tally()), seconds_left(), tick)
                done.add(own)
            elif not order:
                return
            done.update(self._collect(0 if own is not None else 0.1))
            tick()
            while order and order[0] in done:
                done.remove(order[0])
                tally = self.pending.pop(order.popleft())
                if tally.ran_dry:
                    return
                yield tally

    def close(self) -> None:
        """Stop the workers. What they had done so far ends up in `pending`."""
        for worker in self._workers:
            worker.process.terminate()
        for worker in self._workers:
            with contextlib.suppress(EOFError, OSError):
                while worker.queued and worker.connection.poll(2):
                    if isinstance(result := worker.connection.recv(), Tally):
                        self.pending[worker.queued.popleft()] = result
            worker.connection.close()
            children.stop(worker.process, grace=2)
        self._workers.clear()

    def _collect(self, seconds: float) -> Iterator[int]:
        if self._workers:
            wait([worker.connection for worker in self._workers], seconds)
        for worker in self._workers:
            while worker.connection.poll():
                try:
                    result = worker.connection.recv()
                except (EOFError, ConnectionError):
                    raise MisdealError(f"a worker {children.ending(worker.process.wait())}") from None
                if isinstance(result, MisdealError):
                    raise result
                self.pending[worker.queued[0]] = result
                yield worker.queued.popleft()


def _deadline(seconds: float | None) -> float | None:
    """A batch may wait in a worker's queue, so it is told when to stop by the clock that all share."""
    return None if seconds is None else time.monotonic() + seconds


def _serve(connection: Connection) -> None:
    settings, source, share, canary = connection.recv()
    examiner = open_examiner(settings)
    with contextlib.closing(examiner.target):
        runner = BatchRunner(examiner, source, share)
        if canary:
            examiner.target.trust(canary)
        while True:
            number, deadline = connection.recv()
            tally = Tally()
            try:
                runner.run(number, tally, None if deadline is None else deadline - time.monotonic())
            finally:
                connection.send(tally)


def _main(descriptor: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    connection = Connection(descriptor)
    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):
        try:
            _serve(connection)
        except MisdealError as error:
            connection.send(error)


if __name__ == "__main__":
    _main(int(sys.argv[1]))
