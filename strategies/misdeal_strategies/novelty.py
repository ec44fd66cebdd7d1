"""Putting first what adds most."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence


def most_telling(
    marks: Sequence[Collection[Hashable]], seen: Counter[Hashable] | None = None
) -> Iterator[int]:
    """The places of the items, best first. A mark that has come n times is worth 1 / (n + 1) squared."""
    seen = Counter() if seen is None else seen

    def worth(place: int) -> float:
        return sum([1 / (seen[mark] + 1) ** 2 for mark in marks[place]])

    # An item's worth only falls, so one that still tops the heap when it is looked at again is the best.
    heap = [(-worth(place), place) for place in range(len(marks))]
    heapq.heapify(heap)
    while heap:
        place = heapq.heappop(heap)[1]
        if heap and (entry := (-worth(place), place)) > heap[0]:
            heapq.heappush(heap, entry)
        else:
            seen.update(marks[place])
            yield place
