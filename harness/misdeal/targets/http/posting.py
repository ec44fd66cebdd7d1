"""One POST, with a bounded number of tries for trouble that tends to pass. It runs on the event loop."""

from __future__ import annotations

import asyncio
import contextlib
import math
import os
import ssl
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import httpx

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError, Outage
from misdeal.targets.base import LONGEST_REPLY, NoVerdict, Patience
from misdeal.targets.http.access import Access
from misdeal.targets.http.lanes import Lanes
from misdeal.targets.meter import Meter

UNAVAILABLE = (502, 503, 504)
_TRY_AGAIN = (408, 429, *UNAVAILABLE)
_LONGEST_RETRY_AFTER = 60.0
# A service that is unavailable gets its first Retry-After, and further ones up to this much in all.
_SECONDS_FOR_AN_OUTAGE = 30.0
_SECONDS_PAST_THE_DEADLINE = 5.0
_LEAST_SECONDS_TO_CONNECT = 5.0


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


class Manner(NamedTuple):
    urgent: bool = True
    """Whether the run is waiting for this very answer."""
    alone: bool = False
    full: bool = False
    """Whether it gets the full timeout, however often the service has hung."""
    patient: bool = True
    """Whether to wait as long as an unavailable service asks."""


class _Unreached(Exception):
    """There was no connection, so nothing was sent."""


class _Dropped(Exception):
    def __init__(self, error: Exception, *, was_fresh: bool) -> None:
        self.crash = NoVerdict("crash", f"the connection was dropped: {_in_words(error)}")
        self.error, self.was_fresh = error, was_fresh


class Poster:
    def __init__(
        self, name: str, access: Access, settings: Settings, meter: Meter, deadline: Callable[[], float]
    ) -> None:
        self._name, self._access, self._settings, self._meter = name, access, settings, meter
        self._deadline = deadline
        self.lanes = Lanes(settings.concurrency, settings.workers / settings.rate if settings.rate else 0.0)
        #: Whether the service has answered properly.
        self.is_up = False
        self._patience = Patience(settings.timeout)
        self._began = time.monotonic()
        self._replies = 0
        self._renewal = asyncio.Lock()
        # One pool for all lanes would cost time by the square of their number.
        self._clients = {0: access.new_client()}
        mapped = {*settings.reply.illegal_status, *settings.reply.unsupported_status}
        self._try_again = set(_TRY_AGAIN) - mapped

    async def post(self, body: bytes, manner: Manner) -> Reply:
        """Raises `NoVerdict`, or a `MisdealError` if the service cannot be used."""
        async with self.lanes.lane(urgent=manner.urgent, alone=manner.alone) as lane:
            if lane not in self._clients:
                self._clients[lane] = self._access.new_client()
            return await self._with_retries(self._clients[lane], body, manner)

    async def close(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        for client in self._clients.values():
            await client.aclose()

    def unusable(self, why: str) -> MisdealError:
        return MisdealError(f"{self._name}: {self._access.secrets.hide(why)}")

    async def _with_retries(self, client: httpx.AsyncClient, body: bytes, manner: Manner) -> Reply:
        dropped: _Dropped | None = None
        tries, renewals, waited, was_sent = 0, 0, 0.0, False
        while True:
            if was_sent:
                self._meter.spend(1, "retries")
            replies_before = self._replies
            await self.lanes.turn()
            last, pause, was_sent = tries >= self._settings.retries, 0.1 * 2**tries, True
            headers = self._access.headers
            try:
                reply = await self._exchange(client, body, headers, self._patience.seconds(full=manner.full))
            except _Unreached as error:
                was_sent = False
                if await self._waited_for_start(error.__cause__, 0.2):
                    continue
                if last or not self.is_up:
                    raise dropped.crash if dropped else self._unreachable(error) from None
            except _Dropped as drop:
                if await self._waited_for_start(drop.error):
                    continue
                if not self.is_up and self._access.url.scheme == "https":
                    raise self.unusable(f"{drop.crash}: does it want --client-cert?") from None
                # A connection that was kept alive may have gone stale. A fresh one has no such excuse.
                if drop.was_fresh or dropped:
                    raise drop.crash from None
                dropped = drop
                continue
            else:
                if (
                    reply.status == 401
                    and renewals <= self._settings.retries
                    and await self._renewed(headers)
                ):
                    renewals += 1
                    continue
                if reply.status not in self._try_again:
                    self._replies += 1
                    self.lanes.recover()
                    return reply
                if reply.status in UNAVAILABLE and await self._waited_for_start(None):
                    continue
                self.lanes.ease_off()
                # Losing a place to our own other requests says nothing about this one.
                crowded_out = reply.status == 429 and self._replies > replies_before
                if last and not crowded_out:
                    return reply
                if manner.patient or reply.status == 429:
                    pause = retry_after(reply.headers, pause)
                if reply.status == 429 and pause > _LONGEST_RETRY_AFTER:
                    raise self.unusable(f"HTTP 429 asks for a wait of {pause:.0f} s")
                if reply.status != 429 and not self._can_wait(waited, pause):
                    return reply
                tries, waited = tries - crowded_out, waited + pause
            tries += 1
            self.lanes.pause(pause)

    async def _waited_for_start(self, error: BaseException | None, seconds: float | None = None) -> bool:
        """Unless `seconds` is given, the pause grows, since each of those tries is a request."""
        so_far = time.monotonic() - self._began
        if self.is_up or so_far >= self._settings.wait or _tls_error(error):
            return False
        await asyncio.sleep(min(seconds or max(0.25, so_far / 3), self._settings.wait - so_far))
        return True

    async def _renewed(self, refused: httpx.Headers) -> bool:
        """Whether there are other credentials to try. Many requests may be refused at once."""
        async with self._renewal:
            if self._access.is_renewable and self._access.headers is refused:
                self._access.headers = await asyncio.to_thread(self._access.fresh_headers)
        return self._access.headers != refused

    def _unreachable(self, error: _Unreached) -> MisdealError:
        advice = ""
        if isinstance(_tls_error(error), ssl.SSLCertVerificationError):
            advice = ": for a private CA, give --ca-cert"
        elif not (self.is_up or _tls_error(error)):
            wait = self._settings.wait
            advice = f", after waiting {wait:g} s" if wait else ": if it is still starting, give --wait"
        unusable = self.unusable(f"cannot connect: {error}{advice}")
        return Outage(str(unusable)) if self.is_up else unusable

    def _can_wait(self, waited: float, pause: float) -> bool:
        in_all = _SECONDS_FOR_AN_OUTAGE if waited else _LONGEST_RETRY_AFTER
        in_time = time.monotonic() + pause <= self._deadline() or waited + pause <= _SECONDS_PAST_THE_DEADLINE
        return waited + pause <= in_all and in_time

    async def _exchange(
        self, client: httpx.AsyncClient, body: bytes, headers: httpx.Headers, seconds: float
    ) -> Reply:
        """`seconds` bounds all from the first byte sent to the last one read, however slowly they come."""
        began, is_fresh, content = math.inf, False, bytearray()

        async def trace(event: str, details: dict[str, Any]) -> None:
            nonlocal began, is_fresh
            is_fresh |= event == "connection.connect_tcp.started"
            if event.endswith("send_request_headers.started") and details["request"].method == b"POST":
                began = time.monotonic()
                timeout.reschedule(asyncio.get_running_loop().time() + seconds)

        request = {"content": body, "headers": headers, "extensions": {"trace": trace}}
        try:
            async with (
                asyncio.timeout(max(_LEAST_SECONDS_TO_CONNECT, seconds)) as timeout,
                client.stream("POST", self._access.url, **request) as response,  # type: ignore[arg-type]
            ):
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > LONGEST_REPLY:
                        raise NoVerdict("protocol", f"the body went on for over {LONGEST_REPLY // 2**20} MiB")
        except httpx.DecodingError as error:
            raise NoVerdict("protocol", f"the body cannot be decoded: {error}") from None
        except (TimeoutError, httpx.TransportError, OSError) as error:
            if math.isinf(began):
                raise _Unreached(_in_words(error)) from error
            if timeout.expired():
                raise self._patience.hang(seconds) from None
            raise _Dropped(error, was_fresh=is_fresh) from None
        self._patience.slowest = max(self._patience.slowest, time.monotonic() - began)
        return Reply(response.status_code, response.headers, bytes(content))


def _causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _tls_error(error: BaseException | None) -> ssl.SSLError | None:
    """One that waiting will not mend."""
    passing = (ssl.SSLEOFError, ssl.SSLWantReadError)
    return next(
        (e for e in _causes(error) if isinstance(e, ssl.SSLError) and not isinstance(e, passing)), None
    )


def _in_words(error: BaseException) -> str:
    """httpx's own message is often empty, and the system's has the cause."""
    if isinstance(error, TimeoutError):
        return "timed out"
    for each in _causes(error):
        if isinstance(each, ConnectionError) and each.errno:
            return os.strerror(each.errno)
    return str(_tls_error(error) or next(filter(str, _causes(error)), "closed by the service"))


def retry_after(headers: httpx.Headers, otherwise: float) -> float:
    """It is seconds, or a date by the service's own clock."""
    with contextlib.suppress(ValueError):
        if not math.isnan(seconds := float(headers.get("Retry-After", ""))):
            return max(0.0, seconds)
    if until := _date_in(headers.get("Retry-After", "")):
        return max(0.0, (until - (_date_in(headers.get("Date", "")) or datetime.now(UTC))).total_seconds())
    return otherwise


def _date_in(text: str) -> datetime | None:
    """Of HTTP's three forms, asctime's names no zone. All are in GMT."""
    with contextlib.suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(text)
        return date if date.tzinfo else date.replace(tzinfo=UTC)
    return None
