"""Finding the target's own least or greatest raise by bisection, as accept or refuse does not state it."""

from bisect import bisect_left
from typing import NamedTuple

from misdeal.checking.examiner import Examiner
from misdeal.checking.predicting import Names, misses
from misdeal.checking.prefixes import spots_of
from misdeal.model.answer import Answer
from misdeal.triage.refusals import raise_at, wager_in_words
from misdeal_oracles.names import Topic
from misdeal_strategies import Case


class Measured(NamedTuple):
    """Where the target's limit on a raise lies, in words, and the answers that show it."""

    note: str
    answers: list[tuple[Case, Answer]]
    """Without their fields, which another bug may spoil."""

    def belies(self, own: Names, others: Names) -> bool:
        """Whether a misreading puts the edge elsewhere, both alone and beside the others."""
        return any(
            all(misses(names, case, answer, case.ruling.rules) for names in (own, own | others))
            for case, answer in self.answers
        )


def measure_raise(examiner: Examiner, case: Case, topic: Topic) -> Measured:
    """Measures at the raise in which a smallest hand ends, if that was misjudged for its size."""
    spots, answers = spots_of(case, examiner.rules), list[tuple[Case, Answer]]()
    ends_in_a_move = case.ruling.status == "ok" and len(spots) > 1 and spots[-2].hand.waiting
    move = spots[-1].hand.last_move if ends_in_a_move else None
    if case.ruling.reason == "below_minimum":
        spot = spots[-1]
        totals = range(spot.hand.current_bet + 1, min(spot.hand.minimum, spot.hand.all_in))
    elif topic == "min_raise" and move and move.kind == "raise":
        spot = spots[-2]
        totals = range(move.total + 1, min(spot.hand.maximum + 1, spot.hand.all_in))
    elif topic == "amounts" and move and move.kind == "raise" and not move.all_in:
        spot = spots[-2]
        totals = range(move.total - 1, spot.hand.minimum - 1, -1)
    else:
        return Measured("", answers)
    if examiner.meter.left < len(totals).bit_length():
        return Measured("", answers)

    reasons: dict[int, str] = {}

    def is_accepted(total: int) -> bool:
        other = raise_at(spot, total, examiner.rules)
        answer = examiner.shown(examiner.recall(other)).answer if examiner.may_ask(other) else None
        if answer and answer.status in ("ok", "illegal"):
            answers.append((other, Answer.of({"status": answer.status})))
            reasons[total] = answer.reason
        return bool(answer and answer.status == "ok")

    edge = totals.start + totals.step * bisect_left(totals, True, key=is_accepted)
    refused = edge - totals.step
    # That need not be for its size, as with a parser that takes only round amounts.
    why = f' ("{reasons[refused][:100]}")' if reasons.get(refused) else ""
    beyond = f", but not {refused}{why}" if refused > spot.hand.current_bet else ", the smallest there is"
    note = f"At entry {len(spot.entries)}, the parser accepts {wager_in_words(spot.hand, edge)}{beyond}."
    return Measured(note if edge in totals else "", answers)
