"""One POST and its reply, and the ways in which that can fail. It runs on the event loop."""

import asyncio
import math
import os
import ssl
import time
from contextlib import aclosing
from typing import Any, NamedTuple

import httpx

from misdeal.targets.base import LONGEST_REPLY, NoVerdict, Patience

_LEAST_SECONDS_TO_CONNECT = 5.0


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


class Unreached(Exception):
    """There was no connection, so nothing was sent."""


class Dropped(NoVerdict):
    """The connection ended after the request had gone."""

    def __init__(self, error: Exception, *, was_fresh: bool) -> None:
        super().__init__("crash", f"the connection was dropped: {_in_words(error)}")
        self.was_fresh = was_fresh


async def exchange(
    client: httpx.AsyncClient, request: httpx.Request, patience: Patience, *, full: bool
) -> Reply:
    """Sends one request. The timeout bounds all from the first byte sent to the last one read."""
    seconds, began, is_fresh, content = patience.seconds(full=full), math.inf, False, bytearray()

    async def trace(event: str, details: dict[str, Any]) -> None:
        nonlocal began, is_fresh
        is_fresh |= event == "connection.connect_tcp.started"
        if event.endswith("send_request_headers.started") and details["request"].method == b"POST":
            began = time.monotonic()
            timeout.reschedule(asyncio.get_running_loop().time() + seconds)

    request.extensions["trace"] = trace
    try:
        async with (
            asyncio.timeout(max(_LEAST_SECONDS_TO_CONNECT, seconds)) as timeout,
            aclosing(await client.send(request, stream=True)) as response,
        ):
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > LONGEST_REPLY:
                    raise NoVerdict("protocol", f"the body went on for over {LONGEST_REPLY // 2**20} MiB")
    except httpx.DecodingError as error:
        raise NoVerdict("protocol", f"the body cannot be decoded: {error}") from None
    except (TimeoutError, httpx.TransportError, OSError) as error:
        if math.isinf(began):
            raise Unreached(_in_words(error)) from error
        if timeout.expired():
            raise patience.hang(seconds) from None
        raise Dropped(error, was_fresh=is_fresh) from error
    patience.slowest = max(patience.slowest, time.monotonic() - began)
    return Reply(response.status_code, response.headers, bytes(content))


def tls_error(error: BaseException | None) -> ssl.SSLError | None:
    """The cause of `error`, if that is trouble with TLS which waiting will not mend."""
    passing = (ssl.SSLEOFError, ssl.SSLWantReadError)
    return next(
        (e for e in _causes(error) if isinstance(e, ssl.SSLError) and not isinstance(e, passing)), None
    )


def _causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _in_words(error: BaseException) -> str:
    """The system's message for a failed connection, as httpx's own is often empty."""
    if isinstance(error, TimeoutError):
        return "timed out"
    for each in _causes(error):
        if isinstance(each, ConnectionError) and each.errno:
            return os.strerror(each.errno)
    return str(tls_error(error) or next(filter(str, _causes(error)), "closed by the service"))
