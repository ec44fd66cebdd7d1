"""Spreading batches over processes, and taking their results back in order.

The controller is the first worker. Each further one is a process with a target of its own.
"""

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

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError, own_error
from misdeal.memory import collect_garbage_seldom
from misdeal.model.judgement import Judgement
from misdeal.runner.batches import BatchRunner, Job
from misdeal.runner.bench import examiners_of, open_gate
from misdeal.runner.tally import Tally
from misdeal.storage.baseline import Baseline
from misdeal.targets import children
from misdeal_strategies import Case

_OWN = -1
_QUEUED = 3
_MOST_AHEAD = 32
_SECONDS_BETWEEN_LOOKS = 0.1


class Briefing(NamedTuple):
    """What a worker needs to open a target of its own."""

    settings: Settings
    baseline: Baseline
    canaries: list[tuple[Case, bool] | None]
    """The target's and the old build's."""


class _Worker:
    def __init__(self, briefing: Briefing) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            argv = [sys.executable, "-P", "-m", __name__, str(theirs.fileno())]
            self.process = children.start_worker(argv, pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL)
        self.connection = Connection(ours.detach())
        self.connection.send(briefing)
        self.queued: deque[int] = deque()


class Pool:
    def __init__(self, runner: BatchRunner, briefing: Briefing) -> None:
        self._runner, self._briefing = runner, briefing
        self._workers: list[_Worker] = []
        #: Batches that are done or under way, and not yet handed on.
        self.pending: dict[int, Tally] = {}

    def begin(self) -> Tally:
        """A tally that the controller fills by itself. Until its `end` it is pending like any other."""
        return self.pending.setdefault(_OWN, Tally())

    def end(self) -> Tally:
        return self.pending.pop(_OWN)

    def tallies(
        self,
        job: Job,
        numbers: Iterator[int],
        seconds_left: Callable[[], float | None],
        tick: Callable[[], None],
    ) -> Iterator[Tally]:
        """The batches `numbers`, in order, until the time is up. Only if all are taken may a job follow."""
        while len(self._workers) < self._briefing.settings.workers - 1:
            self._workers.append(_Worker(self._briefing))
        for worker in self._workers:
            with contextlib.suppress(ConnectionError):
                worker.connection.send(job)
        order: deque[int] = deque()
        done: set[int] = set()
        next_look = 0.0

        def tick_and_look() -> None:
            """Collects what other workers have found, so that it is saved before our own batch ends."""
            nonlocal next_look
            if self._workers and time.monotonic() > next_look:
                next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
                done.update(self._collect(0))
            tick()

        def next_number() -> int | None:
            left = seconds_left()
            if (left is not None and left <= 0) or len(order) >= _MOST_AHEAD * (len(self._workers) + 1):
                return None
            if (number := next(numbers, None)) is not None:
                order.append(number)
            return number

        while True:
            own = next_number()
            for worker in self._workers:
                while len(worker.queued) < _QUEUED and (number := next_number()) is not None:
                    worker.queued.append(number)
                    with contextlib.suppress(ConnectionError):
                        worker.connection.send((number, _deadline(seconds_left())))
            if own is not None:
                self._runner.run(
                    job, own, self.pending.setdefault(own, Tally()), seconds_left(), tick_and_look
                )
                done.add(own)
            elif not order:
                return
            done.update(self._collect(0 if own is not None else 0.1))
            tick()
            while order and order[0] in done:
                done.remove(order[0])
                yield self.pending.pop(order.popleft())

    def close(self) -> list[Tally]:
        """Stops the workers, and gives the batches that were not handed on, as far as they had got."""
        for worker in self._workers:
            worker.process.terminate()
        for worker in self._workers:
            with contextlib.suppress(EOFError, OSError):
                while worker.queued and worker.connection.poll(2):
                    if isinstance(result := worker.connection.recv(), Tally):
                        self.pending[worker.queued.popleft()] = result
            worker.connection.close()
            children.stop_worker(worker.process, grace=2)
        self._workers.clear()
        return [self.pending.pop(number) for number in sorted(self.pending)]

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
                if isinstance(result, Judgement):
                    self._runner.glimpse(result)
                else:
                    self.pending[worker.queued[0]] = result
                    yield worker.queued.popleft()


def _deadline(seconds: float | None) -> float | None:
    """When a batch must stop, by the clock that all share, as it may first wait in a worker's queue."""
    return None if seconds is None else time.monotonic() + seconds


def _serve(connection: Connection) -> None:
    settings, baseline, canaries = connection.recv()
    with open_gate(settings, baseline) as gate:
        for examiner, canary in zip(examiners_of(gate), canaries, strict=True):
            if canary:
                examiner.health.trust(*canary)
        runner = BatchRunner(gate, settings, connection.send)
        job = connection.recv()
        while True:
            if isinstance(message := connection.recv(), Job):
                job = message
                continue
            number, deadline = message
            tally = Tally()
            try:
                runner.run(job, number, tally, None if deadline is None else deadline - time.monotonic())
            except Exception as error:
                # First, or the controller could take a batch that was cut short for a whole one.
                connection.send(error if isinstance(error, MisdealError) else MisdealError(own_error(error)))
                return
            finally:
                tally.requests = gate.examiner.meter.take_spent()
                connection.send(tally)


def _main(descriptor: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    collect_garbage_seldom()
    connection = Connection(descriptor)
    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):
        try:
            _serve(connection)
        except MisdealError as error:
            connection.send(error)


if __name__ == "__main__":
    _main(int(sys.argv[1]))
