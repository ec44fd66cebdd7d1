"""The values in which a verdict really differs from the ruling, each by its path."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from misdeal.explaining.layout import as_json
from misdeal_oracles import Ruling
from misdeal_oracles.replies import normal


class Change(NamedTuple):
    path: str
    expected: str
    actual: str


def changes(ruling: Ruling, verdict: Any, wrong_fields: list[str]) -> Iterator[Change]:
    """Each wrong value beside the right one. Offers are left out, as any legal ones will do."""
    for field in wrong_fields:
        if field not in ("offers", "past_moves"):
            expected, actual = normal(field, ruling.field(field)), normal(field, verdict[field])
            if isinstance(expected, dict | list):
                yield from _nested_changes(field, expected, actual)
            else:
                yield Change(field, as_json(expected), as_json(actual))


def _nested_changes(field: str, expected: Any, actual: Any) -> Iterator[Change]:
    # A seat that is left out of `stacks` or `bets` has nothing.
    absent = "0" if field in ("stacks", "bets") else "none"
    sides = [dict(enumerate(side)) if isinstance(side, list) else side for side in (expected, actual)]
    for key in sorted(sides[0].keys() | sides[1].keys()):
        path, (right, given) = f"{field}[{as_json(key, 20)}]", (side.get(key) for side in sides)
        if isinstance(right, dict) and isinstance(given, dict):
            parts = (part for part in right if right[part] != given[part])
            yield from (
                Change(f"{path}.{part}", as_json(right[part]), as_json(given[part])) for part in parts
            )
        elif right != given:
            yield Change(path, *(_shown(side[key]) if key in side else absent for side in sides))


def _shown(value: Any) -> str:
    return (
        f"{as_json(value['amount'])} for seats {as_json(value['seats'])}"
        if isinstance(value, dict)
        else as_json(value)
    )
