"""Telling in which notation a target reads the size of a bet."""

from collections.abc import Iterator

from misdeal.checking.examiner import Examiner
from misdeal.config.settings import NOTATIONS, Notation
from misdeal.model.answer import Answer
from misdeal.targets.translating import in_notation
from misdeal_oracles import Ruling
from misdeal_oracles.comparing import differences
from misdeal_oracles.names import FLOP
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.hands import first_spot, ruled
from misdeal_strategies.playing import Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plainest_table
from misdeal_strategies.wrong_moves import conclude

MOST_REQUESTS = 3 * len(NOTATIONS)
MEANINGS: dict[Notation, str] = {
    "street_total": "the player's total on the street",
    "raise_by": "what it lifts the bet by",
    "chips_added": "the chips that the move adds",
    "hand_total": "the player's total over all streets",
}


def notation_of(examiner: Examiner, assumed: Notation) -> Notation | None:
    """The notation in which the target does best, if it accepts the legal hands. A tie goes to `assumed`."""
    cases = [case for case in _telling_cases(examiner.scope) if case.op == "decide"]
    scores: dict[Notation, tuple[int, int]] = {}
    for notation in dict.fromkeys((assumed, *NOTATIONS)) if cases else ():
        target = in_notation(examiner.target, notation)
        answers = [(case.ruling, target.answer(case)) for case in cases]
        is_accepted = all(answer.status == "ok" for ruling, answer in answers if ruling.status == "ok")
        if is_accepted and (notation == assumed or _is_borne_out(answers)):
            scores[notation] = (
                sum(answer.status != ruling.status for ruling, answer in answers),
                sum(len(differences(ruling, answer.verdict)) for ruling, answer in answers),
            )
        if scores.get(assumed) == (0, 0):
            break
    return min(scores, key=scores.__getitem__, default=None)


def _is_borne_out(answers: list[tuple[Ruling, Answer]]) -> bool:
    """Whether the prices that the target states fit the notation, or else what it accepts and refuses."""
    priced = [(it, said.verdict) for it, said in answers if it.status == "ok" and "to_call" in said.verdict]
    if priced:
        return all(verdict["to_call"] == ruling.field("to_call") for ruling, verdict in priced)
    return all(answer.status == ruling.status for ruling, answer in answers)


def _telling_cases(scope: Scope) -> Iterator[Case]:
    """A raise before the flop, and on it a bet, a raise and a last raise, on which all four differ.

    The last is a chip under the most, a chip over it, or small. Only the right notation gets all three right.
    """
    scope = scope.of_game(next((name for name in scope.games if name != "aof"), scope.games[0]))
    spot, choices = first_spot(plainest_table(scope, 2), scope.rules), RandomChoices("notation")
    if not spot.hand.waiting:
        return
    if scope.variant.all_in_only:
        # With a blind in, the three that can differ here do.
        while not spot.hand.bets[spot.hand.actor]:
            spot = spot.after({"action": "fold"}, None)
        yield ruled(conclude(choices, spot.pushed(), go_on=False), scope.rules)
        return
    if spot.hand.street < FLOP:
        spot = _doubled(spot)
        while spot.hand.waiting:
            spot = spot.called()
    spot = _doubled(_doubled(spot.run_out()))
    while spot.hand.waiting and not spot.hand.bets[spot.hand.actor]:
        spot = spot.called()
    if spot.hand.waiting and (hand := spot.hand).minimum < hand.maximum:
        for last in (_raised(spot, hand.maximum - 1), _raised(spot, hand.maximum + 1), _doubled(spot)):
            yield ruled(conclude(choices, last, go_on=False), scope.rules)


def _doubled(spot: Spot) -> Spot:
    """A raise to twice the bet, which is legal under every house rule."""
    hand = spot.hand
    total = 2 * max(hand.current_bet, hand.increment)
    return _raised(spot, min(total, hand.maximum)) if hand.waiting and hand.raise_is_legal else spot


def _raised(spot: Spot, total: int) -> Spot:
    return spot.after({"action": spot.hand.opening_word, "amount": total}, min(total, spot.hand.all_in))
