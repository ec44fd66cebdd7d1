"""What a run's answers have put to the test, whether or not they were right."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from misdeal.checking.grading import fields_given
from misdeal.model.outcome import Outcome
from misdeal.model.report import ILLEGAL_MOVES
from misdeal.targets.lookalikes import lookalikes_in
from misdeal_oracles.names import BB_ANTE, OPS
from misdeal_oracles.objections import REASONS
from misdeal_strategies.features import OF_A_HAND, features_of
from misdeal_strategies.stream import Cells

LEGAL = "ok"
TOPICS_OF_MOVES = ("min_raise", "reopening", "order", "amounts")
_MOST_REASONS = 50
# A parser that has no antes may well refuse a broken request before it sees the ante.
_FEATURES_SHOWN: dict[tuple[str, str], set[str]] = {
    ("ok", "decide"): set(OF_A_HAND) - {"settle"},
    ("ok", "settle"): set(OF_A_HAND),
    **{("illegal", op): {"illegal", "format"} for op in OPS},
    **{("open", op): {"open"} for op in OPS},
}
_NUMBER = re.compile(r"\b\d+\b")


@dataclass
class Tested:
    asked: Counter[tuple[str, str, bool]] = field(default_factory=Counter)
    """By op, kind, and whether it was skipped. The kind is the ruling's status, or if illegal, its topic."""
    accepted: int = 0
    """Legal requests answered `ok`."""
    statuses: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By the game of a legal request or `bb_ante` or `ILLEGAL_MOVES`, and by the status of the answer."""
    compared: set[str] = field(default_factory=set)
    situations: defaultdict[tuple[str, ...], list[str]] = field(default_factory=lambda: defaultdict(list))
    """Of a batch, by their contexts. They are counted only when batches are added up."""
    counted: defaultdict[tuple[str, ...], Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    skip_reasons: Counter[str] = field(default_factory=Counter)
    lookalikes: dict[str, str] = field(default_factory=dict)
    """Fields of the target's that are not compared, to those of ours that they look like."""
    answered: set[str] = field(default_factory=set)
    """The features that were answered, and the situations whose silence has a precedent."""
    unanswered: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The skipped requests by their features, as a sorted list of words, and by situation."""
    _shapes: set[tuple[str, ...]] = field(default_factory=set)
    _wordings: dict[str, str] = field(default_factory=dict)

    def add(self, outcome: Outcome, cells: Cells, *, has_precedent: bool) -> None:
        (op, request, ruling), (status, verdict, *_) = outcome.case, outcome.answer
        kind = REASONS[ruling.reason] if ruling.status == "illegal" else ruling.status
        self.asked[op, kind, status == "unsupported"] += 1
        if kind == LEGAL and (hand := ruling.hand):
            self.statuses[BB_ANTE if hand.table.bb_ante else hand.table.variant.name, status] += 1
        elif kind in TOPICS_OF_MOVES and op == "decide":
            self.statuses[ILLEGAL_MOVES, status] += 1
        if status == "unsupported":
            features = " ".join(sorted(features_of(request, ruling)))
            self.unanswered.update((features, situation) for situation in cells.situations)
            self.answered.update(cells.situations if has_precedent else ())
            return
        if not self.answered.issuperset(shown := _FEATURES_SHOWN.get((ruling.status, op), ())):
            self.answered |= features_of(request, ruling).intersection(shown)
        if kind == LEGAL and status != "ok":
            # What the hand was meant to test lies beyond the refusal.
            self.answered.update(cells.situations)
        else:
            self.situations[cells.contexts] += cells.situations
        if kind != LEGAL:
            return
        self.compared.add(f"{op}.status")
        if status == "ok":
            self.accepted += 1
            shape = (op, *verdict, *[name for name, value in verdict.items() if not value])
            if shape not in self._shapes:
                self._shapes.add(shape)
                self.compared.update(f"{op}.{name}" for name in fields_given(outcome) if verdict[name] != [])
                self.lookalikes |= lookalikes_in(op, verdict)

    def update(self, other: Tested) -> None:
        self.asked.update(other.asked)
        self.accepted += other.accepted
        self.statuses.update(other.statuses)
        self.compared |= other.compared
        self.answered |= other.answered
        self.unanswered.update(other.unanswered)
        for contexts, names in other.situations.items():
            self.counted[contexts].update(names)
        self.lookalikes |= other.lookalikes
        for reason, count in other.skip_reasons.items():
            self.count_skips(reason, count)

    def coverage(self) -> Counter[tuple[str, str]]:
        """By situation and context."""
        cells: Counter[tuple[str, str]] = Counter()
        for contexts, counts in self.counted.items():
            for context in contexts:
                cells.update({(name, context): count for name, count in counts.items()})
        return cells

    def count(self, ops: Collection[str], kinds: Collection[str], *, skipped: bool | None = None) -> int:
        return sum(
            count
            for (op, kind, was_skipped), count in self.asked.items()
            if op in ops and kind in kinds and skipped in (None, was_skipped)
        )

    def count_skips(self, reason: str, count: int) -> None:
        """Reasons that differ only in their numbers are counted under the first."""
        pattern = _NUMBER.sub("", reason)
        if pattern in self._wordings or len(self._wordings) < _MOST_REASONS:
            self.skip_reasons[self._wordings.setdefault(pattern, reason)] += count
