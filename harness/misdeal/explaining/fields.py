"""The values in which a verdict really differs from the ruling, each by its path."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from misdeal.explaining.layout import as_json
from misdeal_oracles import Ruling
from misdeal_oracles.comparing import wrong_fields
from misdeal_oracles.replies import normal


class Change(NamedTuple):
    path: str
    expected: str
    actual: str


def changes(ruling: Ruling, verdict: Any) -> Iterator[Change]:
    """Offers are left out: any legal ones will do, so there is nothing to set beside them."""
    for field in wrong_fields(ruling, verdict):
        if field not in ("offers", "past_moves"):
            expected, actual = normal(field, ruling.field(field)), normal(field, verdict[field])
            if isinstance(expected, dict | list):
                yield from _nested_changes(field, expected, actual)
            else:
                yield Change(field, as_json(expected), as_json(actual))


def _nested_changes(field: str, expected: Any, actual: Any) -> list[Change]:
    # Imported here, as it takes longer than a whole `misdeal check`.
    from deepdiff import DeepDiff

    # A seat that is left out of `stacks` or `bets` has nothing.
    absent = "0" if field in ("stacks", "bets") else "none"
    diff = DeepDiff(_leaves(expected), _leaves(actual), view="tree", threshold_to_diff_deeper=0)
    found = [
        Change(
            field
            + "".join(f".{key}" if key in ("amount", "seats") else f"[{as_json(key, 20)}]" for key in path),
            *(_shown(side, absent) for side in (level.t1, level.t2)),
        )
        for levels in diff.values()
        for level in levels
        for path in [level.path(output_format="list")]
    ]
    return sorted(found)


def _leaves(value: Any) -> Any:
    """Pots by index and values as text, so that a list of seats is compared whole."""
    if isinstance(value, list):
        return {index: _leaves(pot) for index, pot in enumerate(value)}
    return {key: as_json(inner) for key, inner in value.items()}


def _shown(side: Any, absent: str) -> str:
    if isinstance(side, dict):
        return f"{side['amount']} for seats {side['seats']}"
    return side if isinstance(side, str) else absent
