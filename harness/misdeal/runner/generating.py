"""Where generated cases come from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from misdeal.runner.plan import BATCH_SIZE
from misdeal_strategies import Case
from misdeal_strategies.opening import opening
from misdeal_strategies.stream import Cells, Mix, Stream, cells_of
from misdeal_strategies.twins import with_twins

_THRIFTY_BATCHES = 16
_OPENING_BATCHES = 2
_CANDIDATES_FOR_A_CASE, _MOST_CANDIDATES = 20, 2000
# A twin for so many cases: soon after the start, later on, and once throughput is what counts.
_TWIN_EVERY = (12, 16, 60)


@dataclass(frozen=True)
class Generated:
    seed: int
    mix: Mix
    cases: int | None
    thrifty: bool = True
    """Whether a request costs the target so much that only the most telling are worth sending."""
    is_dear: bool = False
    """Whether it is worth seconds of choosing before the first."""

    def batch(self, number: int) -> Iterable[tuple[Case, Cells]]:
        size = self._size(number)
        # A target that gets this far is quick, and playing hands has become the larger cost.
        is_late = number >= _THRIFTY_BATCHES and not self.thrifty
        stream = Stream(
            f"{self.seed}/{number}", replace(self.mix, every_decision=True) if is_late else self.mix
        )
        every = _TWIN_EVERY[bool(number) + is_late]
        return islice(with_twins(chain(self._opening(number) if size else (), stream), self.mix, every), size)

    def _size(self, number: int) -> int:
        return BATCH_SIZE if self.cases is None else max(0, min(BATCH_SIZE, self.cases - number * BATCH_SIZE))

    def _opening(self, number: int) -> Iterator[tuple[Case, Cells]]:
        if number < _OPENING_BATCHES:
            candidates = min(_MOST_CANDIDATES, _CANDIDATES_FOR_A_CASE * self._size(0)) * (1 + self.is_dear)
            # The rest of a batch is twins.
            each = BATCH_SIZE * 9 // 10
            chosen = opening(
                str(self.seed), self.mix, _OPENING_BATCHES * each, candidates, thorough=self.is_dear
            )
            yield from chosen[number * each : (number + 1) * each]


class DrawnByHypothesis(Generated):
    def batch(self, number: int) -> Iterable[tuple[Case, Cells]]:
        # Hypothesis is slow to import.
        from misdeal_strategies.strategies import examples

        drawn = examples(f"{self.seed}/{number}", self.mix, self._size(number))
        return [(case, cells_of(case)) for case in drawn]
