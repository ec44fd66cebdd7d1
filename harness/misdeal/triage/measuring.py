"""Finding the target's own minimum raise by bisection, as accept or refuse does not state it."""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

from misdeal.checking.examiner import Examiner
from misdeal.checking.predicting import Names, misses
from misdeal.checking.prefixes import spots_of
from misdeal.model.answer import Answer
from misdeal.triage.diagnosis import raise_at, wager_in_words
from misdeal_oracles.names import Topic
from misdeal_strategies import Case


class Measured(NamedTuple):
    note: str
    answers: list[tuple[Case, Answer]]
    """Without their fields, which another bug may spoil."""

    def belies(self, own: Names, others: Names) -> bool:
        """Whether a misreading puts the minimum elsewhere, both alone and beside the others."""
        return any(
            all(misses(names, case, answer, case.ruling.rules) for names in (own, own | others))
            for case, answer in self.answers
        )


def measure_minimum(examiner: Examiner, case: Case, topic: Topic) -> Measured:
    """At the raise in which a smallest hand ends, if that was wrongly accepted or refused for its size."""
    spots, answers = spots_of(case, examiner.rules), list[tuple[Case, Answer]]()
    if case.ruling.reason == "below_minimum":
        spot = spots[-1]
        totals = range(spot.hand.current_bet + 1, min(spot.hand.minimum, spot.hand.all_in))
    elif topic == "min_raise" and len(spots) > 1 and spots[-1].hand.last_move.kind == "raise":
        spot = spots[-2]
        totals = range(spots[-1].hand.last_move.total + 1, min(spot.hand.maximum + 1, spot.hand.all_in))
    else:
        return Measured("", answers)
    if examiner.meter.left < len(totals).bit_length():
        return Measured("", answers)

    def is_accepted(total: int) -> bool:
        other = raise_at(spot, total, examiner.rules)
        status = examiner.examine(other).answer.status if examiner.may_ask(other) else "unsupported"
        if status in ("ok", "illegal"):
            answers.append((other, Answer.of({"status": status})))
        return status == "ok"

    least = totals.start + bisect_left(totals, True, key=is_accepted)
    below = f", but not {least - 1}" * (least - 1 > spot.hand.current_bet)
    note = f"At entry {len(spot.entries)}, the parser accepts {wager_in_words(spot.hand, least)}{below}."
    return Measured(note if least in totals else "", answers)
