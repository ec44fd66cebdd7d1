"""The small source of choices over which the generator is written once.

Hypothesis drives it for real strategies, and `random.Random` for volume. The first choice is always the
simplest, because that is the way Hypothesis shrinks.
"""

import random
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Choices(Protocol):
    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""

    def chance(self, probability: float) -> bool: ...

    def pick(self, options: Sequence[T]) -> T: ...

    def vary(self, options: tuple[T, ...]) -> T:
        """As `pick`, but over many calls with one constant tuple, no option need be left waiting."""


class RandomChoices:
    """Uses only `random()`, whose sequence Python keeps the same for a seed in every version."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random
        self._bags: dict[int, list[Any]] = {}

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def vary(self, options: tuple[T, ...]) -> T:
        """Draws without putting back, until all are drawn."""
        bag: list[T] = self._bags.setdefault(id(options), [])
        if not bag:
            bag += options
        return bag.pop(int(self._random() * len(bag)))


def weighted(weights: Mapping[T, int]) -> tuple[T, ...]:
    """Options for `pick`, each repeated by its weight."""
    return tuple(option for option, weight in weights.items() for _ in range(weight))


def shuffled(choices: Choices, items: Sequence[T]) -> list[T]:
    rest = list(items)
    return [rest.pop(choices.between(0, len(rest) - 1)) for _ in items]
