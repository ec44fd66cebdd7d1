"""Putting first what adds most."""

import heapq
from collections.abc import Hashable, Iterator, Mapping, Sequence


def most_telling(marks: Sequence[Mapping[Hashable, float]]) -> Iterator[int]:
    """The places of the items, best first. A mark that has come n times has its weight over (n + 1) cubed."""
    # Marks are nested tuples, which are slow to hash, so each gets a number once.
    numbers: dict[Hashable, int] = {}
    items = [
        [(numbers.setdefault(mark, len(numbers)), weight) for mark, weight in each.items()] for each in marks
    ]
    times, divisors = [1] * len(numbers), [1] * len(numbers)

    def worth(place: int) -> float:
        return sum([weight / divisors[number] for number, weight in items[place]])

    # An item's worth only falls, so one that still tops the heap when it is looked at again is the best.
    heap = [(-worth(place), place) for place in range(len(marks))]
    heapq.heapify(heap)
    while heap:
        place = heapq.heappop(heap)[1]
        if heap and (entry := (-worth(place), place)) > heap[0]:
            heapq.heappush(heap, entry)
        else:
            for number, _ in items[place]:
                times[number] += 1
                divisors[number] = times[number] ** 3
            yield place
