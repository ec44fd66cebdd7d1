"""Spending `--max-requests` well. What is asked depends on what is left, and never on timing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from misdeal.runner.bench import Bench
from misdeal.runner.plan import BATCH_SIZE, Source
from misdeal.targets.meter import Meter
from misdeal_strategies import Case
from misdeal_strategies.marks import marks_of
from misdeal_strategies.novelty import most_telling
from misdeal_strategies.stream import Cells, cells_of

# The first is small, as a limit or a common bug shows at once, and then needs requests of its own.
_FIRST_WAVE, _LAST_WAVE = 32, 16


class Rations:
    """Shares out what is left of the cap."""

    def __init__(self, meter: Meter, *, asks_twice: bool) -> None:
        assert meter.cap is not None
        self.cap, self._meter, self._cost = meter.cap, meter, 1 + asks_twice
        #: Enough to tell an outage from a finding at the very end.
        self._spare = min(4, -(-self.cap // 100))

    def room(self) -> int:
        """How many cases can still be asked."""
        return max(0, int(self._meter.left) - self._spare) // self._cost

    def wave(self) -> int:
        """How many cases to send next. A quarter is kept for shrinking, or else for the next wave."""
        room = self.room()
        return room if room <= _LAST_WAVE else 3 * room // 4

    def telling(self, cases: Sequence[Case], most: int, fields: Collection[str]) -> list[Case]:
        order = most_telling([marks_of(case, cells_of(case), fields) for case in cases])
        return [cases[place] for place in sorted(islice(order, max(0, most)))]


def rations_for(bench: Bench) -> Rations | None:
    """The rations of a capped run. With an old build, each case takes two requests."""
    is_capped = bench.settings.max_requests and bench.settings.target
    return Rations(bench.gate.examiner.meter, asks_twice=bool(bench.gate.old_build)) if is_capped else None


class Rationed:
    """A source's cases in waves, each as large as the rations allow once the last has been dealt with."""

    def __init__(self, source: Source, numbers: Iterable[int], rations: Rations) -> None:
        self._rations = rations
        self._cases = self._of_batches(source, numbers)
        self.ran_dry = False

    def batch(self, number: int) -> Iterator[tuple[Case, Cells]]:
        return islice(self._cases, min(self._rations.wave(), BATCH_SIZE if number else _FIRST_WAVE))

    def _of_batches(self, source: Source, numbers: Iterable[int]) -> Iterator[tuple[Case, Cells]]:
        for number in numbers:
            cases = iter(source.batch(number))
            if (first := next(cases, None)) is None:
                break
            yield first
            yield from cases
        self.ran_dry = True
