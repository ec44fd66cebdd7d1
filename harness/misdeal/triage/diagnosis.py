"""Asking about the decisions on the way to a wrong answer, to see what lies behind it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, zip_longest

from misdeal.checking.examiner import Examiner
from misdeal.checking.prefixes import decision_at, out_of_turn, spots_of
from misdeal.model.finding import Diagnosis
from misdeal.shrinking.pot_edits import plainer_cards
from misdeal.shrinking.replaying import AS_IS, drafts_of
from misdeal.shrinking.sketch import sketch_of
from misdeal.triage.mistake import HEADS_UP, Mistake
from misdeal.triage.retesting import Retests
from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.comparing import Difference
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

MISCOUNTS = ("stacks", "bets")
OF_CARDS = Diagnosis("format", "The parser accepts the same hand with other cards.")


def earlier_mistakes(later: Mistake, retests: Retests) -> Iterator[Mistake]:
    """Wrong answers at the decisions on the way, from which this one follows."""
    case = later.judged.case
    spots = spots_of(case, retests.examiner.rules)
    decisions = spots[:-1] if case.op == "decide" and case.ruling.status == "ok" else spots
    for spot, after in zip_longest(decisions, spots[1:]):
        here = [*_mistakes_at(spot, retests)] if spot.hand.waiting else []
        for earlier in here:
            # With no legal move after it, the request goes wrong at this very decision.
            if _has_strayed(earlier, later, retests) or (not after and _permits(earlier.fault, later.fault)):
                yield earlier
        if after and spot.hand.waiting and (move := after.hand.last_move).kind == "raise":
            # A stack that is short of the minimum would hide what the target takes that to be.
            deep = spot.hand.copy()
            resize(deep, deep.actor, max(deep.all_in, 2 * deep.minimum))
            stated = chain(here, _mistakes_at(spot._replace(hand=deep), retests))
            yield from (each for each in stated if _bears_on(each.fault, move))
        if not after and case.ruling.reason == "not_above_bet" and spot.hand.raise_is_legal:
            # A raise by nothing may only be the smallest of those that are too small.
            small = raise_at(spot, spot.hand.current_bet + 1, retests.examiner.rules)
            yield from _mistakes_in(small, retests) if small.ruling.reason == "below_minimum" else ()
        # A board is refused by a target that waits for another move. One that always waits is merely lax.
        if later.fault.what == "refused" and not (
            spot.hand.waiting or spot.hand.moves != spots[-1].hand.moves
        ):
            yield from (each for each in _mistakes_at(spot, retests) if each.needs - HEADS_UP)


def miscounts_behind(refusal: Mistake, retests: Retests) -> Iterator[Mistake]:
    """A target that miscounts the chips will misjudge who is all-in. With deep stacks it shows its count."""
    spots = spots_of(refusal.judged.case, retests.examiner.rules)
    end = spots[-1].hand
    stacks = dict.fromkeys(end.table.seats, 10 * max(end.table.largest_blind, *end.contributions().values()))
    spot = spots[0]._replace(hand=Hand(end.table.but(stacks=stacks), end.rules)).run_out()
    for move in end.moves:
        if spot.hand.waiting[:1] != (move.seat,):
            break
        if move.kind == "raise":
            spot = spot.raised_to(min(max(move.total, spot.hand.minimum), spot.hand.maximum))
        else:
            spot = (spot.folded() if move.kind == "fold" else spot.called()).run_out()
    yield from (each for each in _mistakes_at(spot, retests) if each.fault.what in MISCOUNTS)


def _mistakes_at(spot: Spot, retests: Retests) -> Iterator[Mistake]:
    """Where the betting has closed, it asks whether it is anyone's turn."""
    for seat in spot.hand.waiting[:1] or spot.hand.live:
        case = ruled(decision_at(spot, seat), retests.examiner.rules)
        yield from _mistakes_in(case, retests) if case.ruling.reason in ("", "nobody_to_act") else ()


def _mistakes_in(case: Case, retests: Retests) -> list[Mistake]:
    may_ask = retests.examiner.may_ask(case) and retests.has_room
    return retests.mistakes_in(retests.ask(case)) if may_ask else []


def _has_strayed(earlier: Mistake, later: Mistake, retests: Retests) -> bool:
    if earlier.fault.what == "stacks" and not later.is_of_chips and _shows_when_deep(later, retests):
        return False
    # A wrong state early in a hand does not account for a later wrong field that needs an oddity besides,
    # unless that needs a forced bet too, which upsets the whole of the betting.
    needs_more = later.is_of_a_field and later.oddities - earlier.traits
    return earlier.is_of_state and (bool(later.forced_bets) or not needs_more)


def _shows_when_deep(mistake: Mistake, retests: Retests) -> bool:
    """Then no stack comes near to running out, and a miscount of the stacks is not its cause."""
    op, request, ruling = mistake.judged.case
    assert ruling.hand
    listed = zip(request["hand"]["players"], ruling.hand.table.stacks.values(), strict=True)
    players = [{**player, "stack": 10 * stack} for player, stack in listed]
    deep = ruled(Draft(op, {"hand": {**request["hand"], "players": players}}), retests.examiner.rules)
    return any(each.fault.symptom == mistake.fault.symptom for each in _mistakes_in(deep, retests))


def _permits(stated: Difference, accepted: Difference) -> bool:
    """Whether the two are about one rule. Of the amounts, only the price has to do with a check."""
    if stated.what in ("to_call", "pot", "pot_size", "past_pot_size"):
        return (stated.what, accepted.how) == ("to_call", "check_facing_bet")
    return stated.topic == accepted.topic and (stated.how, accepted.how) != ("high", "below_minimum")


def _bears_on(stated: Difference, move: Move) -> bool:
    """Whether the raise is another thing by what the target said, such as no full raise."""
    if stated.what not in ("min_raise_to", "max_raise_to"):
        return stated.symptom in ("may_raise:denied", "offer:wrong_allin_amount")
    low, high = sorted((stated.expected, stated.actual))
    return bool(low <= move.total < high if stated.what == "min_raise_to" else low < move.total <= high)


def diagnose_refusal(examiner: Examiner, case: Case) -> Diagnosis:
    """A refusal gives no reason that we can read. What the parser accepts instead gives it away."""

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
    alternatives = chain(_other_actors(since), _alternatives(spot, before))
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


def _other_actors(spots: list[Spot]) -> Iterator[tuple[Draft, Diagnosis]]:
    """A parser that waits for a move where the betting has closed refuses the board that follows."""
    for spot in reversed(spots):
        hand, board = spot.hand, None if spot is spots[-1] else len(spot.entries)
        where = "" if board is None else f" where the {STREETS[hand.street + 1]} should be dealt"
        for seat, draft in out_of_turn(spot):
            state = "folded " if seat not in hand.live else "" if hand.stacks[seat] else "all-in "
            does = f"waits for {state}seat {seat} to act"
            note = f"The parser {does}{where}."
            yield draft, Diagnosis("order", note, closes_early=False, entry=board, instead=does)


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
