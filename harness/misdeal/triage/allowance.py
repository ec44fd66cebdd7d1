"""How much of a run may go on shrinking that turns out to find nothing new."""

from __future__ import annotations

import time

_FIRST_CALLS = 600
_CASES_PER_CALL = 4
_SHARE_OF_TIME = 0.2


class Allowance:
    """It grows with the run. Time counts only if shrinking has `seconds`, or a run could not be repeated."""

    def __init__(self, seconds: float | None) -> None:
        self._calls, self._seconds = _FIRST_CALLS, seconds
        self._began, self._seconds_spent = time.monotonic(), 0.0

    def earn(self, cases: int) -> None:
        self._calls += cases // _CASES_PER_CALL

    def spend(self, calls: int, seconds: float) -> None:
        self._calls -= calls
        self._seconds_spent += seconds

    def left(self) -> bool:
        return self._calls > 0 and not self._over(_SHARE_OF_TIME)

    def far_overdrawn(self) -> bool:
        return self._over(2)

    def _over(self, shrinks: float) -> bool:
        earned = _SHARE_OF_TIME * (time.monotonic() - self._began)
        return self._seconds is not None and self._seconds_spent > shrinks * self._seconds + earned
