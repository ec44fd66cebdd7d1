"""Putting first what adds most."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator, Mapping, Sequence


def most_telling(marks: Sequence[Mapping[Hashable, float]]) -> Iterator[int]:
    """The places of the items, best first. A mark that has come n times has its weight over (n + 1) cubed."""
    seen: dict[Hashable, int] = {}

    def worth(place: int) -> float:
        return sum([weight / seen.get(mark, 1) ** 3 for mark, weight in marks[place].items()])

    # An item's worth only falls, so one that still tops the heap when it is looked at again is the best.
    heap = [(-worth(place), place) for place in range(len(marks))]
    heapq.heapify(heap)
    while heap:
        place = heapq.heappop(heap)[1]
        if heap and (entry := (-worth(place), place)) > heap[0]:
            heapq.heappush(heap, entry)
        else:
            seen.update({mark: seen.get(mark, 1) + 1 for mark in marks[place]})
            yield place
