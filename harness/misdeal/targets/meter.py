"""Counting all that a command sends, and holding it to `--max-requests`."""

import math
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, get_args

from misdeal.errors import OutOfRequests

Purpose = Literal[
    "start-up",
    "saved cases",
    "record",
    "generation",
    "traffic",
    "naming",
    "shrinking",
    "probing",
    "old build",
    "rechecks",
    "retries",
]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)


class Meter:
    def __init__(self, cap: int | None = None) -> None:
        self.cap = cap
        self.left: float = math.inf if cap is None else cap
        self._purpose: Purpose = "start-up"
        self._spent: Counter[Purpose] = Counter()
        # Retries are sent from the thread that speaks HTTP.
        self._lock = threading.Lock()

    def spend(self, count: int = 1, purpose: Purpose | None = None) -> None:
        """Counts requests before they are sent. Raises `OutOfRequests`, and then nothing is spent."""
        with self._lock:
            if count > self.left:
                raise OutOfRequests(f"--max-requests {self.cap} ran out")
            self.left -= count
            self._spent[purpose or self._purpose] += count

    def take_spent(self) -> Counter[Purpose]:
        """What was spent since the last call."""
        with self._lock:
            spent, self._spent = self._spent, Counter()
        return spent

    @contextmanager
    def on(self, purpose: Purpose) -> Iterator[None]:
        earlier, self._purpose = self._purpose, purpose
        try:
            yield
        finally:
            self._purpose = earlier
