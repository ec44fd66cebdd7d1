"""Who may send now: so many requests at once, and no more than so many a second."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Lanes:
    """Each lane has a connection of its own. All of this runs on the event loop."""

    def __init__(self, width: int, interval: float) -> None:
        #: It drops for good if the service fails under load, and `_eased` for a while after a 429.
        self.width = width
        self._eased = width
        self._free = list(reversed(range(width)))
        self._busy = 0
        self._is_alone = False
        self._waiting: deque[tuple[asyncio.Future[int], bool]] = deque()
        self._interval, self._next_turn = interval, 0.0
        self._turnstile = asyncio.Lock()

    @asynccontextmanager
    async def lane(self, *, urgent: bool, alone: bool) -> AsyncIterator[int]:
        """An `urgent` request goes first, and one that is `alone` waits until no other is in flight."""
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
        async with self._turnstile:
            while (wait := self._next_turn - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._next_turn = time.monotonic() + self._interval

    def pause(self, seconds: float) -> None:
        """What a service asks of one request, it asks of all."""
        self._next_turn = max(self._next_turn, time.monotonic() + seconds)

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
