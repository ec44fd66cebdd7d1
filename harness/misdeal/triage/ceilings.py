"""A parser may have room for only so many entries or raises. Its refusals then share a count and no trait."""

from collections import Counter

from misdeal.model.outcome import Outcome
from misdeal.triage.mistake import Mistake
from misdeal_strategies import Case


class Ceilings:
    """For each count, the highest in a legal hand that the target has accepted."""

    def __init__(self) -> None:
        self._most = Counter[str]()

    def note(self, seen: Outcome) -> None:
        if seen.case.ruling.status == seen.answer.status == "ok":
            self._most |= _counts(seen.case)

    def account_for(self, smallest: Mistake, other: Mistake) -> bool:
        """Whether the smallest hand is just over a ceiling that the other is over too, in the same words."""
        just_over = self._just_over(smallest) if smallest.reason == other.reason else []
        return any(count in self._excess(other) for count in just_over)

    def in_words(self, smallest: Mistake) -> str:
        ceiling = next((f"{self._most[count]} {count}" for count in self._just_over(smallest)), "")
        return ceiling and f"Of the hands that were checked, the parser accepts none with over {ceiling}."

    def _just_over(self, smallest: Mistake) -> list[str]:
        return [count for count, excess in self._excess(smallest).items() if excess == 1 < self._most[count]]

    def _excess(self, mistake: Mistake) -> Counter[str]:
        return _counts(mistake.judged.case) - self._most if mistake.fault.what == "refused" else Counter()


def _counts(legal: Case) -> Counter[str]:
    """What a parser might limit in a hand, the widest measure first."""
    hand = legal.ruling.hand
    assert hand
    streets = Counter(move.street for move in hand.moves)
    return Counter(
        {
            "entries": streets.total() + hand.street,
            "moves on one street": max(streets.values(), default=0),
            "bets and raises": sum(move.kind == "raise" for move in hand.moves),
        }
    )
