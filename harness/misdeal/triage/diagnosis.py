"""Further requests that show what lies behind a mismatch."""

from __future__ import annotations

from collections.abc import Iterator

from misdeal.checking.examiner import Examiner
from misdeal.model.finding import Diagnosis
from misdeal.model.outcome import Outcome
from misdeal.shrinking.sketch import reading_rules
from misdeal_oracles import Rules
from misdeal_oracles.comparing import CONSEQUENCES
from misdeal_oracles.names import Topic
from misdeal_oracles.symptoms import Symptom, What
from misdeal_oracles.trace import trace_of
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.dealing import Deck
from misdeal_strategies.hands import ruled
from misdeal_strategies.plain_cards import ACTOR_CARDS
from misdeal_strategies.playing import Spot, resize
from misdeal_strategies.writing import Draft, plain_entry, write_request
from misdeal_strategies.wrong_moves import conclude

_STATE = ("refused", "street", "actor", "bets", "stacks", "to_call")
_RAISING = ("may_raise", "min_raise_to", "max_raise_to")
_ORDER_OR_AMOUNT = (
    "wrong_player_shown",
    "check_facing_bet",
    "board_too_early",
    "board_is_due",
    "after_the_end",
    "nobody_to_act",
    "hand_unfinished",
    "not_above_bet",
    "wrong_allin_amount",
)


def spots_of(case: Case, rules: Rules) -> list[Spot]:
    """The hand before the first entry and after each legal one, without any extra fields."""
    if (trace := trace_of(case.request, reading_rules(rules))) is None:
        return []
    dealt, entries = trace.end.board, tuple(plain_entry(step.entry) for step in trace.steps)
    deck = Deck([*dealt, *ACTOR_CARDS])
    board = (*dealt, *(deck.take(3 * place, place) for place in range(len(dealt), 5)))
    return [Spot(hand, entries[:count], board) for count, hand in enumerate(trace.hands)]


def _decision(spot: Spot, seat: int) -> Draft:
    deck = Deck(spot.board)
    return Draft(
        "decide", write_request(spot.hand.table, spot.entries, {seat: (deck.take(12, 2), deck.take(11, 2))})
    )


def earlier_fault(examiner: Examiner, outcome: Outcome, symptom: Symptom) -> tuple[Outcome, Symptom] | None:
    """A mismatch earlier in the same hand from which this one would follow, and its symptom."""
    case = outcome.case
    if case.ruling.hand is None or case.ruling.status == "open" or symptom.is_own_check:
        return None
    spots = [spot for spot in spots_of(case, examiner.rules) if spot.hand.waiting]
    if case.op == "decide" and case.ruling.status == "ok":
        spots = spots[:-1]
    for spot in spots:
        suspects = _possible_causes(case, symptom.what, last=spot is spots[-1])
        if not suspects:
            return None
        earlier = examiner.examine(ruled(_decision(spot, spot.hand.actor), examiner.rules))
        for difference in earlier.differences:
            if difference.what in suspects and difference.symptom != symptom:
                return earlier, difference.symptom
    return None


def _possible_causes(case: Case, what: What, *, last: bool) -> tuple[str, ...]:
    ruling = case.ruling
    assert ruling.hand
    if what == "accepted":
        by_reason = {
            "below_minimum": ("min_raise_to",),
            "not_reopened": ("may_raise",),
            "over_stack": ("max_raise_to",),
        }
        betting = ruling.reason in by_reason or ruling.reason in _ORDER_OR_AMOUNT
        return (*_STATE, *(by_reason.get(ruling.reason, ()) if last else ())) if betting else ()
    if what == "refused":
        raised = last and ruling.hand.last_move.kind == "raise"
        return (*_STATE, *(_RAISING if raised else ()))
    if ruling.op == "settle" and what == "pots":
        return (*_STATE, "pots")
    if what in ("street", "actor", "bets", "stacks", "pot", "pots", "payout", "knockouts"):
        return _STATE
    # What an earlier player was allowed to do leaves no trace in the hand, so it explains nothing later.
    return tuple(
        name for name, following in CONSEQUENCES.items() if what in following and name not in _RAISING
    )


def diagnose_refusal(examiner: Examiner, case: Case) -> Diagnosis:
    """A refusal gives no reason that we can read. What the parser accepts instead gives it away."""

    def accepts(draft: Draft) -> bool:
        other = ruled(draft, examiner.rules)
        return examiner.may_ask(other) and examiner.examine(other).answer.status == "ok"

    spots = spots_of(case, examiner.rules)
    decisions = [spot for spot in spots if spot.hand.waiting]
    refused = next((spot for spot in decisions if not accepts(_decision(spot, spot.hand.actor))), None)
    last = spots[-1].hand
    if refused is None and (
        case.op == "decide"
        or accepts(Draft("settle", write_request(last.table, spots[-1].entries, last.table.hole_cards)))
    ):
        return Diagnosis("format", "The parser accepts the same hand when it is written plainly.")
    spot = refused or spots[-1]
    before = [each for each in decisions if len(each.entries) < len(spot.entries)]
    for draft, diagnosis in _alternatives(spot, before[-1] if before else None):
        if accepts(draft):
            return diagnosis
    return Diagnosis(_likeliest_topic(spot, before[-1] if before else None))


def _alternatives(spot: Spot, before: Spot | None) -> Iterator[tuple[Draft, Diagnosis]]:
    hand, choices = spot.hand, RandomChoices("diagnosis")
    for seat in hand.table.seats:
        if hand.waiting[:1] != (seat,):
            yield (
                _decision(spot, seat),
                Diagnosis("order", f"The parser takes seat {seat} to be the one to act."),
            )
    if hand.waiting and len(hand.board) < 5:
        closed = Diagnosis("order", "The parser takes the betting to have closed.")
        yield conclude(choices, spot.dealt(), go_on=False), closed
    if before is None:
        return
    faced, move = before.hand, hand.last_move
    if move.all_in:
        spellings = [("allin", faced.all_in), ("allin", faced.stacks[move.seat])]
        for word, amount in (*spellings, (faced.opening_word, move.total) if move.lift > 0 else ("call", 0)):
            entry = {"action": word, **({"amount": amount} if amount else {})}
            if entry != spot.entries[len(before.entries)]:
                note = f"The parser accepts the same move written as {word} {amount or ''}".strip() + "."
                yield (
                    conclude(choices, before.after(entry, move.total), go_on=False),
                    Diagnosis("amounts", note),
                )
    if move.kind == "raise":
        larger, deep = 3 * max(faced.minimum, move.total), faced.copy()
        for seat in deep.live:
            if deep.stacks[seat] and deep.reach(seat) <= larger:
                resize(deep, seat, 2 * larger)
        raised = before._replace(hand=deep).after({"action": deep.opening_word, "amount": larger}, larger)
        topic: Topic = "amounts" if move.all_in and move.total > faced.minimum + 1 else "min_raise"
        note = f"With chips enough, the parser accepts a {deep.opening_word} to {larger} there."
        yield conclude(choices, raised, go_on=False), Diagnosis(topic, note)


def _likeliest_topic(spot: Spot, before: Spot | None) -> Topic:
    hand = spot.hand
    if before is None:
        return "amounts" if hand.table.has_antes or not all(hand.stacks.values()) else "format"
    move = hand.last_move
    if move.kind == "raise":
        raised_before = any(each.kind == "raise" and each.street == move.street for each in hand.moves[:-1])
        return (
            "reopening"
            if raised_before
            else "order"
            if move.seat == hand.table.largest_blind_seat
            else "amounts"
        )
    return "amounts" if move.all_in and hand.waiting else "order"
