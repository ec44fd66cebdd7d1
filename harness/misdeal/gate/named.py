"""The excuse of a named misreading: the reference, so misread, gives this very answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from misdeal.checking.predicting import Names, misses
from misdeal.gate.resemblance import is_fixed
from misdeal.model.answer import Answer
from misdeal.model.outcome import Outcome
from misdeal.storage.baseline import Entry
from misdeal_oracles import Rules
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies import Case
from misdeal_strategies.writing import Draft


class NamedBugs:
    """The baseline's misreadings. One whose own case passes now excuses nothing."""

    def __init__(self, rechecked: Iterable[tuple[Entry, Outcome]] = (), rules: Rules = DEFAULT_RULES) -> None:
        self.rules = rules
        self._ids = {
            entry.misreading: entry.id
            for entry, outcome in rechecked
            if entry.misreading and not is_fixed(entry, outcome)
        }
        self.names: Names = frozenset(self._ids)

    def predict(self, asked: Draft | Case, answer: Answer) -> bool:
        return any(not misses(names, asked, answer, self.rules) for names in self._together_or_not())

    def entry_for(self, asked: Draft | Case, answer: Answer) -> str | None:
        """The id under which to count an answer that they predict."""
        needed = (name for name in self._ids if misses(self.names - {name}, asked, answer, self.rules))
        return self._ids[next(needed, min(self.names))] if self.predict(asked, answer) else None

    def _together_or_not(self) -> Iterator[Names]:
        alone = [frozenset([name]) for name in self._ids]
        yield from filter(None, dict.fromkeys((self.names, *alone, *(self.names - each for each in alone))))
