"""Finding out why a target refuses a legal hand, by asking what it accepts instead."""

from collections.abc import Iterator
from itertools import chain

from misdeal.checking.examiner import Examiner
from misdeal.checking.prefixes import decision_at, out_of_turn, spots_of
from misdeal.model.finding import Diagnosis
from misdeal.shrinking.pot_edits import plainer_cards
from misdeal.shrinking.replaying import AS_IS, drafts_of
from misdeal.shrinking.sketch import sketch_of
from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.misreadings.catalogue import raises_of
from misdeal_oracles.names import RIVER, STREETS, Topic
from misdeal_strategies import Case
from misdeal_strategies.choices import Choices, RandomChoices
from misdeal_strategies.dealing import draw_showdown
from misdeal_strategies.facts import with_chips
from misdeal_strategies.hands import ruled
from misdeal_strategies.playing import Spot, resize
from misdeal_strategies.writing import Draft, write_request
from misdeal_strategies.wrong_moves import conclude

OF_CARDS = Diagnosis("format", "The parser accepts the same hand with other cards.")


def diagnose_refusal(examiner: Examiner, case: Case) -> Diagnosis:
    """Finds the first decision that the target refuses, and tries what it might accept there instead."""

    def accepts(draft: Draft) -> bool:
        other = ruled(draft, examiner.rules)
        return examiner.may_ask(other) and examiner.recall(other).answer.status == "ok"

    if any(map(accepts, _with_plain_cards(case, examiner.rules))):
        return OF_CARDS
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
    before = next((each for each in reversed(decisions) if len(each.entries) < len(spot.entries)), None)
    since = spots[len(before.entries) + 1 if before else 0 : len(spot.entries) + 1]
    alternatives = chain(_other_actors(since, len(spots[-1].entries)), _alternatives(spot, before))
    found = (diagnosis for draft, diagnosis in alternatives if accepts(draft))
    how_far = before and f"The parser accepts the hand as it stands before entry {len(before.entries)}."
    entry = len(before.entries) if before and len(since) == 1 else None
    return next(found, None) or Diagnosis(_topic_of_last_move(spot, before), how_far or "", entry=entry)


def _with_plain_cards(case: Case, rules: Rules) -> list[Draft]:
    """The same request but for its cards, if those are not the plainest already."""
    sketch, hand = sketch_of(case, rules), case.ruling.hand
    if sketch is None or hand is None or Draft(case.op, case.request) not in drafts_of(sketch, AS_IS, rules):
        return []
    plain = next(drafts_of(*next(plainer_cards(sketch, hand)), rules))
    return [plain] if plain.request != case.request else []


def _other_actors(spots: list[Spot], entries: int) -> Iterator[tuple[Draft, Diagnosis]]:
    """Each other seat's turn at these points. A parser that waits for a move refuses the next board."""
    for spot in reversed(spots):
        hand, entry = spot.hand, len(spot.entries) if len(spot.entries) < entries else None
        where = "" if entry is None else f" before entry {entry}"
        where = where if spot is spots[-1] else f" where the {STREETS[hand.street + 1]} should be dealt"
        for seat, draft in out_of_turn(spot):
            state = "folded " if seat not in hand.live else "" if hand.stacks[seat] else "all-in "
            does = f"waits for {state}seat {seat} to act"
            note = f"The parser {does}{where}."
            yield draft, Diagnosis("order", note, closes_early=False, entry=entry, instead=does)


def _as_if_closed(choices: Choices, spot: Spot) -> Iterator[Draft]:
    """The next street's first decision, even where nobody is left to bet against, or else the payout."""
    if spot.hand.street < RIVER:
        spot = spot.dealt()
        yield from (decision_at(spot, seat) for seat in with_chips(spot.hand)[:1])
        if spot.hand.waiting:
            return
    hand, entries, _ = spot.run_out()
    yield Draft("settle", write_request(hand.table, entries, draw_showdown(choices, hand)))


def _alternatives(spot: Spot, before: Spot | None) -> Iterator[tuple[Draft, Diagnosis]]:
    """What else it might accept at the refused `spot`: the next street, other words, a larger raise."""
    hand, choices = spot.hand, RandomChoices("diagnosis")
    if hand.waiting:
        does = "takes the betting to have closed"
        closed = Diagnosis("order", f"The parser {does}.", closes_early=True, instead=does)
        yield from ((draft, closed) for draft in _as_if_closed(choices, spot))
    if before is None:
        return
    faced, move = before.hand, hand.last_move
    if move.all_in:
        spellings = [("allin", faced.all_in), ("allin", faced.stacks[move.seat])]
        for word, amount in (*spellings, (faced.opening_word, move.total) if move.lift > 0 else ("call", 0)):
            entry = {"action": word, **({"amount": amount} if amount else {})}
            if entry != spot.entries[len(before.entries)]:
                note = f"The parser accepts the same move written as {word} {amount or ''}".strip() + "."
                respelled = conclude(choices, before.after(entry, move.total), go_on=False)
                yield respelled, Diagnosis("amounts", note)
    if move.kind == "raise":
        larger, deep = 3 * max(faced.minimum, move.total), faced.copy()
        larger = min(larger, faced.limit or larger)
        short = [seat for seat in deep.live if deep.stacks[seat] and deep.reach(seat) <= larger]
        for seat in short:
            resize(deep, seat, 2 * larger)
        # One thing changes at a time: first the stacks, and only then the size.
        for total in (move.total, larger) if move.all_in else (larger,):
            stacks = ", with deeper stacks" if short else ""
            note = f"The parser accepts {wager_in_words(deep, total)} in its place{stacks}."
            raised = conclude(choices, before._replace(hand=deep).raised_to(total), go_on=False)
            yield raised, Diagnosis("amounts" if total == move.total else "min_raise", note)


def raise_at(spot: Spot, total: int, rules: Rules) -> Case:
    """A request whose last move is that raise, legal or not."""
    return ruled(conclude(RandomChoices("least"), spot.raised_to(total), go_on=False), rules)


def wager_in_words(hand: Hand, total: int) -> str:
    return f"a {'bet of' if hand.opening_word == 'bet' else 'raise to'} {total}"


def _topic_of_last_move(spot: Spot, before: Spot | None) -> Topic:
    """With nothing more to go on, the first refused point of the hand is filed by what led to it."""
    if not spot.hand.waiting:
        return "order"
    if not spot.hand.moves:
        return "format" if all(spot.hand.stacks.values()) else "amounts"
    move = spot.hand.last_move
    if move.kind == "raise" and before and any(each.all_in for each in raises_of(before.hand)[-1:]):
        return "reopening"
    return "amounts" if move.kind == "raise" or move.all_in else "order"
