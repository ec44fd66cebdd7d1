"""Asking a service, several requests at a time. The answers come in the order of the questions."""

import asyncio
import math
import secrets
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue

from misdeal.config.settings import Settings, TargetSpec
from misdeal.errors import OutOfRequests
from misdeal.model.answer import Answer
from misdeal.model.question import question_key
from misdeal.serve import RAW_REPLY
from misdeal.targets.base import PLAINLY, Care, NoVerdict, Target, Wire, json_in, skip
from misdeal.targets.http.access import Access
from misdeal.targets.http.exchange import Reply
from misdeal.targets.http.mapping import OF_A_REQUEST, Mapper
from misdeal.targets.http.posting import Poster
from misdeal.text.json_writing import to_bytes
from misdeal_strategies import Case

_NO_ACCESS = {
    401: "check the credentials",
    403: "check the credentials",
    404: "check the URL, or list 404 in reply.unsupported_status if it means that there is no model",
    407: "check the proxy's credentials",
    429: "lower --rate",
}
_SECONDS_TO_CLOSE = 5
_MOST_QUEUED = 256
# The thread that speaks HTTP waits this long for its turn after each system call. Python's own is 5 ms.
_SWITCH_INTERVAL, _USUAL_SWITCH_INTERVAL = 0.0002, sys.getswitchinterval()

_Pending = Future[Reply | None]
"""The reply is None for a case that is not sent."""


class HttpTarget(Target):
    remote = True

    def __init__(self, spec: TargetSpec, settings: Settings, wire: Wire) -> None:
        super().__init__(wire)
        # Ids differ from run to run, as the service outlives them.
        wire.sent = secrets.randbelow(10**9) * 10**6
        self._settings = settings
        self._access = Access(spec, settings, wire.secrets)
        self._withholds_headers = settings.headers_for(spec) != settings.headers
        self._mapper = Mapper(settings.reply, wire.secrets)
        wire.unmatched_fields = self._mapper.unmatched
        self._poster = Poster(spec.flags(), self._access, settings, wire)
        self.width = settings.concurrency
        # More wait behind those in flight, so that no lane idles. Not so many as to outlast --time.
        queued = math.ceil(min(self.width, settings.rate or math.inf)) if settings.time else _MOST_QUEUED
        self._most_unanswered = self.width + queued if self.width > 1 else 1
        if self.width > 1:
            sys.setswitchinterval(_SWITCH_INTERVAL)
        self._expected: dict[bytes, _Pending] = {}
        #: For each request that failed among others, how many there could be.
        self._crowds: dict[bytes, int] = {}
        self._failed_under_load = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def trust(self, case: Case) -> None:
        self._poster.is_up = True

    def expect(self, case: Case) -> None:
        if self.width > 1 and (key := question_key(case.op, case.request)) not in self._expected:
            self._expected[key] = self._start(case)

    def forget(self) -> None:
        # To cancel one in flight would cost its connection, and the service would still work on it.
        self._expected.clear()

    def answer(self, case: Case, care: Care = PLAINLY) -> Answer:
        key = question_key(case.op, case.request)
        expected = None if care.is_special else self._expected.pop(key, None)
        answer = self._answer_to(case, expected or self._start(case, care, urgent=True), alone=care.afresh)
        is_second_try = care.afresh and not care.as_health_check
        if is_second_try and (crowd := self._crowds.pop(key, 0)) and not answer.failed:
            self._put_down_to_load(crowd)
        return answer

    def answer_all(self, cases: Iterable[Case]) -> Generator[tuple[Case, Answer], None, None]:
        flight: deque[tuple[Case, _Pending]] = deque()
        fresh, ended, unanswered = iter(cases), SimpleQueue[object](), 0
        ran_out: OutOfRequests | None = None
        try:
            while True:
                try:
                    # One at a time, each answer is looked at before the next request goes.
                    has_room = unanswered < self._most_unanswered and not (self.width == 1 and flight)
                    if has_room and not ran_out and (case := next(fresh, None)):
                        flight.append((case, pending := self._start(case)))
                        unanswered += 1
                        pending.add_done_callback(ended.put)
                    elif flight and flight[0][1].done():
                        case, pending = flight.popleft()
                        yield case, self._answer_to(case, pending)
                    elif unanswered:
                        ended.get()
                        unanswered -= 1
                    else:
                        break
                except OutOfRequests as error:
                    ran_out = error
        finally:
            for _, pending in flight:
                pending.cancel()
        if ran_out:
            raise ran_out

    def close(self) -> None:
        if self._loop.is_closed():
            return
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._poster.close(), self._loop).result(_SECONDS_TO_CLOSE)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        if self.width > 1:
            sys.setswitchinterval(_USUAL_SWITCH_INTERVAL)

    def _put_down_to_load(self, crowd: int) -> None:
        lanes = self._poster.lanes
        lanes.width = min(lanes.width, max(1, crowd // 2))
        self._failed_under_load += 1
        self.wire.remarks = [
            f"{self._failed_under_load:,} of the requests timed out or got dropped among others, and passed "
            f"alone. That is put down to load, and --concurrency was lowered to {lanes.width}."
        ]

    def _start(self, case: Case, care: Care = PLAINLY, *, urgent: bool = False) -> _Pending:
        """Starts a request. It is `urgent` if the run is waiting for this very answer."""
        if case.op != "decide":
            (unsent := _Pending()).set_result(None)
            return unsent
        body = to_bytes(self.wire.send(case.request))
        return asyncio.run_coroutine_threadsafe(self._poster.post(body, care, urgent=urgent), self._loop)

    def _answer_to(self, case: Case, pending: _Pending, *, alone: bool = False) -> Answer:
        try:
            reply = pending.result()
        except NoVerdict as failure:
            if failure.answer.status == "protocol" or alone or self.width == 1:
                return failure.answer
            self._crowds[question_key(case.op, case.request)] = self._poster.lanes.width
            return failure.answer._replace(unconfirmed=True)
        try:
            return self._answer_in(reply, case) if reply else skip("a URL is asked only to decide")
        except NoVerdict as failure:
            return failure.answer

    def _answer_in(self, reply: Reply, case: Case) -> Answer:
        mapping = self._settings.reply
        # This text is only shown. Secrets go before it is cut, or half of one could be left.
        text = self.wire.secrets.hide(reply.body.decode("utf-8", "replace"))[:300]
        said = f"HTTP {reply.status} {text}".strip()
        try:
            body = json_in(reply.body) if reply.body.strip() else None
        except ValueError:
            body = None
            if reply.status < 300 and "json" in reply.headers.get("Content-Type", ""):
                raise NoVerdict("protocol", f"the body is not JSON: {text}") from None

        # An adapter may know what a 404 or a 409 means. It has no say in a failure.
        is_for_adapter = self.wire.wants_raw_reply and reply.status not in mapping.unsupported_status
        is_plain = 200 <= reply.status < 300 or reply.status in OF_A_REQUEST
        if is_for_adapter and (is_plain or reply.status in mapping.illegal_status):
            whole = reply.body.decode("utf-8", "replace") or None if body is None else body
            return Answer("ok", {RAW_REPLY: {"status": reply.status, "body": whole}}, body=body)
        if reply.status not in (*mapping.unsupported_status, *mapping.illegal_status):
            if reply.status in _NO_ACCESS or 300 <= reply.status < 400:
                advice = _NO_ACCESS.get(reply.status, "give the final URL")
                if self._withholds_headers and reply.status in (401, 403):
                    advice = "the config's headers go only to its own URL, so give them with --header"
                raise self._poster.unusable(f"HTTP {reply.status}: {advice}")
            if reply.status >= 400:
                raise NoVerdict("crash" if reply.status >= 500 else "protocol", said)
        answer = Answer.of(self._mapper.verdict_in(reply.status, body, said, case))
        return answer._replace(body=body) if self._settings.invariants else answer
