"""Further requests that show what lies behind a refusal that no misreading explains."""

from __future__ import annotations

from collections.abc import Iterator

from misdeal.checking.examiner import Examiner
from misdeal.checking.prefixes import decision_at, spots_of
from misdeal.model.finding import Diagnosis
from misdeal_oracles.misreadings.catalogue import raises_of
from misdeal_oracles.names import Topic
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.hands import ruled
from misdeal_strategies.playing import Spot, resize
from misdeal_strategies.writing import Draft, write_request
from misdeal_strategies.wrong_moves import conclude


def diagnose_refusal(examiner: Examiner, case: Case) -> Diagnosis:
    """A refusal gives no reason that we can read. What the parser accepts instead gives it away."""

    def accepts(draft: Draft) -> bool:
        other = ruled(draft, examiner.rules)
        return examiner.may_ask(other) and examiner.examine(other).answer.status == "ok"

    spots = spots_of(case, examiner.rules)
    decisions = [spot for spot in spots if spot.hand.waiting]
    refused = next((spot for spot in decisions if not accepts(decision_at(spot, spot.hand.actor))), None)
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
    return Diagnosis(_topic_of_last_move(spot, before[-1] if before else None))


def _alternatives(spot: Spot, before: Spot | None) -> Iterator[tuple[Draft, Diagnosis]]:
    hand, choices = spot.hand, RandomChoices("diagnosis")
    for seat in hand.table.seats:
        if hand.waiting[:1] != (seat,):
            yield (
                decision_at(spot, seat),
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
        larger = min(larger, faced.limit or larger)
        for seat in deep.live:
            if deep.stacks[seat] and deep.reach(seat) <= larger:
                resize(deep, seat, 2 * larger)
        raised = before._replace(hand=deep).after({"action": deep.opening_word, "amount": larger}, larger)
        topic: Topic = "amounts" if move.all_in and move.total > faced.minimum + 1 else "min_raise"
        note = f"With chips enough, the parser accepts a {deep.opening_word} to {larger} there."
        yield conclude(choices, raised, go_on=False), Diagnosis(topic, note)


def _topic_of_last_move(spot: Spot, before: Spot | None) -> Topic:
    """With nothing more to go on, the first refused point of the hand is filed by what led to it."""
    if not spot.hand.moves:
        return "format" if all(spot.hand.stacks.values()) else "amounts"
    move = spot.hand.last_move
    if move.kind == "raise" and before and any(each.short for each in raises_of(before.hand)[-1:]):
        return "reopening"
    return "amounts" if move.kind == "raise" or move.all_in else "order"
