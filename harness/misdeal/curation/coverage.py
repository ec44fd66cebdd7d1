"""What a set of cases covers. It decides both what an import adds and what is redundant."""

from collections.abc import Iterable
from functools import cache

from misdeal_oracles import Rules, Ruling
from misdeal_oracles.variants import GAMES
from misdeal_strategies.games import OPTIONS
from misdeal_strategies.situations import contexts_of, situations_of

IMPORTED = "import"
"""The `origin` of a golden case that came from a hand history or a log."""


def traits_of(ruling: Ruling, rules: Rules) -> list[str]:
    """A case's situations, and for its op, its street, kind of table and changed rules."""
    setting = (*contexts_of(ruling), *_changes(rules))
    traits = [*situations_of(ruling), *[f"{ruling.op}: {name}" for name in setting]]
    # Only some runs are sent another game, so its cases cover nothing of hold'em, nor the reverse.
    game = " ".join(name for name in setting if name in (*GAMES, *OPTIONS))
    return [f"{game}: {trait}" for trait in traits] if game else traits


@cache
def _changes(rules: Rules) -> frozenset[str]:
    return frozenset(f"{name}={value}" for name, value in rules.changes().items())


class Coverage:
    """What some cases cover. One that needs a house rule covers only cases that need it too."""

    def __init__(self) -> None:
        self._by_changes: dict[frozenset[str], set[str]] = {}

    def add(self, traits: Iterable[str], rules: Rules) -> None:
        self._by_changes.setdefault(_changes(rules), set()).update(traits)

    def lacking(self, traits: list[str], rules: Rules) -> list[str]:
        changes = _changes(rules)
        for needed, covered in self._by_changes.items():
            if needed <= changes:
                traits = [trait for trait in traits if trait not in covered]
        return traits
