"""Finding the target's own minimum raise by bisection, as accept or refuse does not state it."""

from __future__ import annotations

from bisect import bisect_left

from misdeal.checking.examiner import Examiner
from misdeal.checking.prefixes import spots_of
from misdeal.model.outcome import Outcome
from misdeal.triage.diagnosis import wager_in_words
from misdeal_oracles.names import Topic
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.hands import ruled
from misdeal_strategies.wrong_moves import conclude


def measure_minimum(examiner: Examiner, case: Case, topic: Topic) -> tuple[str, list[Outcome]]:
    """For a smallest hand that ends in a raise wrongly accepted or refused: a sentence, and the answers."""
    spots, answers = spots_of(case, examiner.rules), list[Outcome]()
    if case.ruling.reason == "below_minimum":
        spot = spots[-1]
        totals = range(spot.hand.current_bet + 1, min(spot.hand.minimum, spot.hand.all_in))
    elif topic == "min_raise" and len(spots) > 1 and spots[-1].hand.last_move.kind == "raise":
        spot = spots[-2]
        totals = range(spots[-1].hand.last_move.total + 1, min(spot.hand.maximum + 1, spot.hand.all_in))
    else:
        return "", []

    def is_accepted(total: int) -> bool:
        other = ruled(conclude(RandomChoices("least"), spot.raised_to(total), go_on=False), examiner.rules)
        if examiner.may_ask(other):
            answers.append(examiner.examine(other))
        return examiner.may_ask(other) and answers[-1].answer.status == "ok"

    least = totals.start + bisect_left(totals, True, key=is_accepted)
    below = f", but not {least - 1}" * (least - 1 > spot.hand.current_bet)
    return f"There the parser accepts {wager_in_words(spot.hand, least)}{below}." * (least in totals), answers
