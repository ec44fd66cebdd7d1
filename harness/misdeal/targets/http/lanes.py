"""Who may send now: so many requests at once, and no more than so many a second."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from aiolimiter import AsyncLimiter


class Lanes:
    """Limits the requests in flight and their rate, on the event loop. Each lane has a connection."""

    def __init__(self, width: int, rate: float | None) -> None:
        #: It drops for good if the service fails under load, and `_eased` for a while after a 429.
        self.width = width
        self._eased = width
        self._free = list(reversed(range(width)))
        self._busy = 0
        self._is_alone = False
        self._waiting: deque[tuple[asyncio.Future[int], bool]] = deque()
        # With room for one, requests are spaced evenly and never come in a burst.
        self._rate = AsyncLimiter(1, 1 / rate) if rate else nullcontext()
        self._paused_until = 0.0

    @asynccontextmanager
    async def lane(self, *, urgent: bool, alone: bool) -> AsyncIterator[int]:
        """Holds a lane. An `urgent` request goes first, and one that is `alone` waits for the others."""
        ticket: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        (self._waiting.appendleft if urgent else self._waiting.append)((ticket, alone))
        self._admit()
        try:
            yield await ticket
        finally:
            if ticket.done() and not ticket.cancelled():
                self._free.append(ticket.result())
                self._busy, self._is_alone = self._busy - 1, False
            self._admit()

    async def turn(self) -> None:
        """Waits until the rate allows a request, and no pause is on."""
        while True:
            async with self._rate:
                if (wait := self._paused_until - time.monotonic()) <= 0:
                    return
            await asyncio.sleep(wait)

    async def pause(self, seconds: float) -> None:
        """Puts off the next turn of every request: what a service asks of one, it asks of all."""
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def ease_off(self) -> None:
        self._eased = max(1, min(self._eased, self._busy // 2))

    def recover(self) -> None:
        self._eased = min(self.width, self._eased + 1)

    def _admit(self) -> None:
        while self._waiting and not self._is_alone:
            ticket, alone = self._waiting[0]
            if not ticket.cancelled():
                if self._busy >= (1 if alone else min(self.width, self._eased)):
                    return
                self._busy, self._is_alone = self._busy + 1, alone
                ticket.set_result(self._free.pop())
            self._waiting.popleft()
