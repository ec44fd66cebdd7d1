"""Posting to a service, with more tries for trouble that tends to pass. It runs on the event loop."""

import asyncio
import contextlib
import math
import ssl
import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, retry_if_exception_type

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError, Outage
from misdeal.targets.base import UNAVAILABLE, Care, Patience, Wire
from misdeal.targets.http.access import Access
from misdeal.targets.http.exchange import Dropped, Reply, Unreached, exchange, tls_error
from misdeal.targets.http.lanes import Lanes

_TRY_AGAIN = {408, 429, *UNAVAILABLE}
_LONGEST_RETRY_AFTER = 60.0
# A service that is unavailable gets its first Retry-After, and further ones up to this much in all.
_SECONDS_FOR_AN_OUTAGE = 30.0
_SECONDS_PAST_THE_DEADLINE = 5.0


@dataclass
class _Post:
    """One request, over all its tries."""

    client: httpx.AsyncClient
    body: bytes
    care: Care
    headers: httpx.Headers
    """Those of its last try."""
    is_counted: bool = True
    """Whether the meter has its next try already."""
    drop: Dropped | None = None
    crowded_out: int = 0
    """Tries that lost their place to our own other requests. They say nothing about this one."""


class _Busy(Exception):
    """A reply whose status asks for another try."""

    def __init__(self, reply: Reply) -> None:
        self.reply, self.status = reply, reply.status


class Poster:
    """Sends requests. Each method from `_patiently` to `_once_up` retries the next, for one reason."""

    def __init__(self, name: str, access: Access, settings: Settings, wire: Wire) -> None:
        self._name, self._access, self._settings, self._wire = name, access, settings, wire
        self.lanes = Lanes(settings.concurrency, settings.rate and settings.rate / settings.workers)
        #: Whether the service has answered properly.
        self.is_up = False
        self._patience = Patience(settings.timeout)
        self._began = time.monotonic()
        self._replies = 0
        self._renewal = asyncio.Lock()
        # One pool for all lanes would cost time by the square of their number.
        self._clients = defaultdict(access.new_client, {0: access.new_client()})
        self._try_again = _TRY_AGAIN - {*settings.reply.illegal_status, *settings.reply.unsupported_status}

    async def post(self, body: bytes, care: Care, *, urgent: bool) -> Reply:
        """Gets a reply to a request. Raises `NoVerdict`, or `MisdealError` if the service is unusable."""
        async with self.lanes.lane(urgent=urgent, alone=care.afresh) as lane:
            post = _Post(self._clients[lane], body, care, self._access.headers)
            try:
                return await self._patiently(post)
            except _Busy as busy:
                return busy.reply
            except Unreached as error:
                raise post.drop or self._unreachable(error) from None

    async def close(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        for client in self._clients.values():
            await client.aclose()

    def unusable(self, why: str) -> MisdealError:
        return MisdealError(f"{self._name}: {self._access.secrets.hide(why)}")

    async def _patiently(self, post: _Post) -> Reply:
        """Tries up to `retries` more times, if the service is busy or has gone away."""

        def pause(state: RetryCallState) -> float:
            error, seconds = _error_in(state), 0.1 * 2.0 ** (state.attempt_number - post.crowded_out - 1)
            if isinstance(error, _Busy) and (error.status == 429 or not post.care.as_health_check):
                return retry_after(error.reply.headers, seconds)
            return seconds

        def gives_up(state: RetryCallState) -> bool:
            error, seconds = _error_in(state), state.upcoming_sleep
            if state.attempt_number - post.crowded_out > self._settings.retries:
                return True
            if isinstance(error, _Busy) and error.status == 429 and seconds > _LONGEST_RETRY_AFTER:
                raise self.unusable(f"HTTP 429 asks for a wait of {seconds:.0f} s")
            return isinstance(error, _Busy) and error.status != 429 and not self._can_wait(state)

        may_pass = retry_if_exception_type((_Busy, Unreached) if self.is_up else _Busy)
        retrying = AsyncRetrying(
            retry=may_pass, wait=pause, stop=gives_up, sleep=self.lanes.pause, reraise=True
        )
        return await retrying(self._authorised, post)

    async def _authorised(self, post: _Post) -> Reply:
        """Tries again after a 401, with the credentials that a command gives now."""
        reply = await self._reconnecting(post)
        for _ in range(self._settings.retries + 1):
            if reply.status != 401 or not await self._renewed(post.headers):
                break
            reply = await self._reconnecting(post)
        return reply

    async def _reconnecting(self, post: _Post) -> Reply:
        """Tries again if a connection that was kept alive has gone stale."""
        try:
            return await self._once_up(post)
        except Dropped as drop:
            if not self.is_up and self._access.url.scheme == "https":
                raise self.unusable(f"{drop}: does it want --client-cert?") from None
            if drop.was_fresh or post.drop:
                raise
            post.drop = drop
        return await self._once_up(post)

    async def _once_up(self, post: _Post) -> Reply:
        """Tries for as long as `--wait` allows, while the service has yet to answer."""

        def is_starting(error: BaseException) -> bool:
            is_busy = isinstance(error, _Busy) and error.status in UNAVAILABLE
            is_absent = isinstance(error, Unreached | Dropped) and not tls_error(error)
            return (is_busy or is_absent) and time.monotonic() < self._began + self._settings.wait

        def pause(state: RetryCallState) -> float:
            so_far = time.monotonic() - self._began
            # A try that gets through is a request, so those grow further apart.
            seconds = 0.2 if isinstance(_error_in(state), Unreached) else max(0.25, so_far / 3)
            return min(seconds, self._settings.wait - so_far)

        if self.is_up:
            return await self._once(post)
        return await AsyncRetrying(retry=retry_if_exception(is_starting), wait=pause)(self._once, post)

    async def _once(self, post: _Post) -> Reply:
        if not post.is_counted:
            self._wire.meter.spend(1, "retries")
        replies_before = self._replies
        await self.lanes.turn()
        post.headers, post.is_counted = self._access.headers, False
        request = post.client.build_request("POST", self._access.url, content=post.body, headers=post.headers)
        try:
            reply = await exchange(post.client, request, self._patience, full=post.care.is_special)
        except Unreached:
            post.is_counted = True
            raise
        if reply.status in self._try_again:
            self.lanes.ease_off()
            post.crowded_out += reply.status == 429 and self._replies > replies_before
            raise _Busy(reply)
        self._replies += 1
        self.lanes.recover()
        return reply

    async def _renewed(self, refused: httpx.Headers) -> bool:
        """Whether there are other credentials to try. Many requests may be refused at once."""
        async with self._renewal:
            if self._access.is_renewable and self._access.headers is refused:
                self._access.headers = await asyncio.to_thread(self._access.fresh_headers)
        return self._access.headers != refused

    def _unreachable(self, error: Unreached) -> MisdealError:
        advice = ""
        if isinstance(tls_error(error), ssl.SSLCertVerificationError):
            advice = ": for a private CA, give --ca-cert"
        elif not (self.is_up or tls_error(error)):
            wait = self._settings.wait
            advice = f", after waiting {wait:g} s" if wait else ": if it is still starting, give --wait"
        unusable = self.unusable(f"cannot connect: {error}{advice}")
        return Outage(str(unusable)) if self.is_up else unusable

    def _can_wait(self, state: RetryCallState) -> bool:
        in_all = state.idle_for + state.upcoming_sleep
        is_in_time = time.monotonic() + state.upcoming_sleep <= self._wire.deadline
        most = _SECONDS_FOR_AN_OUTAGE if state.idle_for else _LONGEST_RETRY_AFTER
        return in_all <= (most if is_in_time else _SECONDS_PAST_THE_DEADLINE)


def _error_in(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def retry_after(headers: httpx.Headers, otherwise: float) -> float:
    """The wait that a Retry-After header asks for, in seconds or as a date by the service's own clock."""
    with contextlib.suppress(ValueError):
        if not math.isnan(seconds := float(headers.get("Retry-After", ""))):
            return max(0.0, seconds)
    if until := _date_in(headers.get("Retry-After", "")):
        return max(0.0, (until - (_date_in(headers.get("Date", "")) or datetime.now(UTC))).total_seconds())
    return otherwise


def _date_in(text: str) -> datetime | None:
    """A date in any of HTTP's three forms. All are in GMT, though asctime's does not say so."""
    with contextlib.suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(text)
        return date if date.tzinfo else date.replace(tzinfo=UTC)
    return None
