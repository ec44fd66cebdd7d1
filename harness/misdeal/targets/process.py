"""A long-lived process on the line protocol, kept busy by sending ahead."""

import re
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile, islice
from pathlib import Path

from misdeal.config.settings import Settings
from misdeal.errors import OutOfRequests
from misdeal.model.answer import Answer
from misdeal.targets.base import PLAINLY, Care, NoVerdict, Patience, Target, Wire, json_in
from misdeal.targets.pipes import Pipes
from misdeal.targets.secrets import Secrets
from misdeal.text.json_writing import to_bytes
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case

_FIRST_START_SECONDS = 10.0
_MOST_AHEAD = 128
# The target starts on these while the next are being made.
_BURST = 16
_SECONDS_AHEAD = 0.25
# After a failure, so many go one at a time. That takes less long than the restart which it saves at the next.
_SINGLY = 200
# Times, ports and process ids differ from one start to the next.
_STAMPS = re.compile(r"\w*\d\w*")


class ProcessTarget(Target):
    can_restart = True

    def __init__(
        self,
        argv: Sequence[str],
        settings: Settings,
        wire: Wire,
        folder: Path | None = None,
        variables: Mapping[str, str] = {},
    ) -> None:
        super().__init__(wire)
        self._argv, self._folder, self._variables = argv, folder, variables
        self._patience = Patience(settings.timeout)
        self._pipes: Pipes | None = None
        #: Starting is not answering, so the first reply of each process is given this much longer.
        self._start_allowance = max(_FIRST_START_SECONDS, settings.wait)
        self._starting = False
        #: What the first process to reply had written to stderr by then. No crash is named after that.
        self._start_up_log: str | None = None
        #: A case that the target has answered properly. Sent after another, it shows whether that did harm.
        self._canary: Case | None = None
        self._last_sent: Case | None = None
        #: Whether it has been seen to fail after a proper reply. Then the canary follows every single case.
        self._fails_late = False
        #: How many to send ahead. It grows while replies are quick, and drops to one after a failure.
        self._window = 1
        #: How many more replies must come before it grows again.
        self._singly = 0
        # After a crash, all that was sent ahead is sent again, and a cap cannot spare that.
        self._most_ahead = _MOST_AHEAD if wire.meter.cap is None else 1
        self._flight: deque[tuple[int, Case]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._flight)

    def trust(self, case: Case) -> None:
        self._canary = case

    def restart(self) -> None:
        self._stop()

    def answer(self, case: Case, care: Care = PLAINLY) -> Answer:
        if care.afresh:
            self._stop()
        elif self._pipes:
            self._pipes.forget_stderr()
        follows_another = self._pipes is not None and self._last_sent is not self._canary
        answer = None
        try:
            answer = self._exchange(case, full=care.afresh)
            assert self._pipes
            answer = answer._replace(stderr=self._pipes.stderr() + answer.stderr)
            if care.watchful or care.afresh or self._fails_late:
                self._ask_the_canary(full=care.afresh)
        except NoVerdict as failure:
            ended = self._ended_by(failure)
            self._fails_late |= answer is not None
            # It may have died of the request before, just after replying.
            is_in_doubt = follows_another and answer is None and ended.status == "crash"
            return self.answer(case, care) if is_in_doubt and self.wire.meter.left else ended
        except OutOfRequests:
            raise
        except BaseException:
            self._stop()
            raise
        return answer

    def answer_all(self, cases: Iterable[Case]) -> Generator[tuple[Case, Answer], None, None]:
        """The answers, in order, with many requests sent ahead.

        A target may fail just after replying, even once it has answered all that it had read by then. So a
        reply is held back until there is one to a request that was sent after it came.
        """
        fresh, is_dry = iter(cases), False
        again: deque[Case] = deque()
        flight = self._flight
        # Each with the number of the last request that had been sent when it came.
        held: deque[tuple[int, tuple[Case, Answer]]] = deque()
        try:
            while True:
                room = min(_BURST, (self._window + 1) // 2)
                while len(flight) + room <= self._window and (again or not is_dry):
                    burst = [again.popleft() for _ in range(min(room, len(again)))]
                    burst += islice(fresh, room - len(burst))
                    if burst and self._pipes and not flight:
                        self._pipes.forget_stderr()
                    flight.extend(self._send(burst))
                    is_dry = len(burst) < room
                try:
                    if not flight:
                        # A cap is shared out to the last request, and leaves only one reply in doubt.
                        if held and self.wire.meter.cap is None:
                            self._ask_the_canary()
                        break
                    answer = self._receive(flight[0][0])
                except NoVerdict as failure:
                    suspects = deque([case for _, (case, _) in held] + [case for _, case in flight])
                    held.clear()
                    yield from self._find_culprit(failure, suspects)
                    again.extendleft(reversed(suspects))
                    continue
                number, case = flight.popleft()
                held.append((self.wire.sent, (case, answer)))
                while held[0][0] < number:
                    yield held.popleft()[1]
            yield from (reply for _, reply in held)
        except OutOfRequests:
            yield from (reply for _, reply in held)
            raise
        finally:
            if flight:
                flight.clear()
                self._stop()

    def close(self) -> None:
        # A moment's grace lets a target see the end of its input and, say, write its coverage data.
        self._stop(grace=0.5)

    def _find_culprit(self, ending: NoVerdict, suspects: deque[Case]) -> Iterator[tuple[Case, Answer]]:
        """Tries the cases in flight one by one, as any could be to blame if the target buffers its replies.

        If all others pass, the first that went unanswered need not bring the process down a second time. But
        a crash goes by what stderr says, so that must hold nothing that was logged for the others.
        """
        likeliest = self._flight[0][1] if self._flight else suspects[-1]
        spared = None if ending.answer.status == "crash" and self._window > 1 else likeliest
        self._fails_late |= not self._flight
        self._flight.clear()
        failure, tried = self._ended_by(ending), list[tuple[Case, Answer]]()
        while any(case is not spared for case in suspects) and self.wire.meter.left:
            case = suspects.popleft()
            tried.append((case, self.answer(case, Care(watchful=True))))
            if self._pipes is None:
                if failure.status == "hang" and not failure.unconfirmed:
                    tried[-1] = case, tried[-1][1]._replace(unconfirmed=False)
                yield from tried
                return
        # Even if it did not happen again it is reported, and will be found to be flaky.
        yield from ((case, answer) for case, answer in tried if case is not likeliest)
        if likeliest in suspects:
            suspects.remove(likeliest)
        yield likeliest, failure

    def _ask_the_canary(self, *, full: bool = False) -> None:
        if self._canary and self.wire.meter.left:
            with self.wire.meter.on("rechecks"):
                self._exchange(self._canary, full=full)

    def _exchange(self, case: Case, *, full: bool) -> Answer:
        ((number, _),) = self._send([case])
        return self._receive(number, full=full)

    def _send(self, cases: list[Case]) -> list[tuple[int, Case]]:
        if not cases:
            return []
        if self._pipes is None:
            self._pipes, self._starting = Pipes(self._argv, self._folder, self._variables), True
        numbered = list(enumerate(cases, start=self.wire.sent + 1))
        lines = [
            to_bytes({"id": number, "op": case.op, "request": self.wire.send(case.request)})
            for number, case in numbered
        ]
        self._pipes.send(b"\n".join(lines) + b"\n")
        self._last_sent = cases[-1]
        return numbered

    def _receive(self, number: int, *, full: bool = False) -> Answer:
        assert self._pipes
        seconds, began = self._patience.seconds(full=full), time.monotonic()
        line = self._pipes.read_line(seconds + (self._start_allowance if self._starting else 0))
        waited = time.monotonic() - began
        if self._starting:
            self._starting = False
            if line is not None:
                self._start_allowance = 2 * waited
                if self._start_up_log is None:
                    self._start_up_log = _STAMPS.sub("", self._pipes.stderr())
            elif self._canary is None:
                self._start_allowance = 0
        elif line is not None:
            self._patience.slowest = max(self._patience.slowest, waited)
            quick = waited * self._window < _SECONDS_AHEAD
            if self._singly:
                self._singly -= 1
            else:
                self._window = min(self._most_ahead, self._window + 1 if quick else max(2, self._window // 2))
        if line is None:
            raise self._patience.hang(seconds)
        return Answer.of(_verdict_in(line, number, self.wire.secrets))

    def _ended_by(self, failure: NoVerdict) -> Answer:
        stderr = self._pipes.stderr() if self._pipes else ""
        if self._starting and (usual := self._start_up_log):
            lines = stderr.splitlines(keepends=True)
            stderr = "".join(dropwhile(lambda line: _STAMPS.sub("", line) in usual, lines))
        self._stop()
        self._window, self._singly = 1, _SINGLY
        return failure.answer._replace(stderr=stderr)

    def _stop(self, grace: float = 0.0) -> None:
        pipes, self._pipes = self._pipes, None
        if pipes:
            pipes.close(grace)


def _verdict_in(line: bytes, number: int, secrets: Secrets) -> Verdict:
    try:
        verdict = json_in(line)
    except ValueError:
        verdict = None
    if not isinstance(verdict, dict):
        said = secrets.hide(line.decode("utf-8", "replace"))[:200]
        raise NoVerdict("protocol", f"the reply is not a JSON object: {said}")
    given = verdict.pop("id", None)
    if given != number or isinstance(given, bool):
        raise NoVerdict("protocol", "the reply has no id" if given is None else "the reply has the wrong id")
    return verdict
