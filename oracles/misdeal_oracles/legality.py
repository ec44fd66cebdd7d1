"""Playing one entry: each way in which the rules refuse it, or else its effect on the hand."""

from __future__ import annotations

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import BOARD, Entry
from misdeal_oracles.names import STREETS
from misdeal_oracles.objections import Illegal, Matters
from misdeal_oracles.table import NO_SEAT, deal_once


def play(hand: Hand, entry: Entry, matters: Matters) -> None:
    """Apply `entry`, or raise an `Objection` and leave the hand as it was."""
    if not hand.waiting and hand.finished:
        raise Illegal("after_the_end", "the hand is already over")
    if entry.seat_no is not None:
        rightful = hand.actor if hand.waiting and entry.word != BOARD else NO_SEAT
        if entry.seat_no != rightful:
            matters.meet("extra_values", f"the entry names seat {entry.seat_no}, where {rightful} belongs")

    if entry.word == BOARD:
        _check_board(hand, entry.cards)
        matters.decide()
        hand.deal(entry.cards)
        return
    if not hand.waiting:
        raise Illegal("board_is_due", f"betting has closed, so the {STREETS[hand.street + 1]} comes next")

    if entry.word == "fold":
        if not hand.to_call:
            matters.meet("free_fold", f"seat {hand.actor} folds when checking is free")
        matters.decide()
        hand.fold()
        return

    total = _total_after(hand, entry, matters)
    matters.decide()
    if total > hand.current_bet:
        hand.raise_to(total)
    else:
        hand.call()


def _check_board(hand: Hand, cards: tuple[str, ...]) -> None:
    if hand.waiting:
        raise Illegal("board_too_early", f"betting has not closed: seat {hand.actor} is to act")
    if len(cards) != hand.board_due:
        street = STREETS[hand.street + 1]
        raise Illegal("wrong_card_count", f"the {street} has {hand.board_due} card(s), not {len(cards)}")
    deal_once(cards, set(hand.board).union(*hand.table.hole_cards.values()), "")


def _total_after(hand: Hand, entry: Entry, matters: Matters) -> int:
    """The street total that a check, call or wager goes to. At most the current bet means a call."""
    seat = hand.waiting[0]
    if entry.word == "check":
        if hand.to_call:
            raise Illegal("check_facing_bet", f"seat {seat} cannot check with {hand.to_call} to call")
        return hand.current_bet
    if entry.word == "call":
        if not hand.to_call:
            matters.meet("loose_words", f"seat {seat} calls with nothing to call")
        return hand.current_bet

    all_in = hand.all_in
    if entry.word == "allin":
        if entry.amount != hand.allin_amount():
            message = f"seat {seat}'s all-in is {hand.allin_amount()}, not {entry.amount}"
            raise Illegal("wrong_allin_amount", message)
        return _checked_raise(hand, all_in, matters) if hand.can_exceed_bet else all_in

    if entry.word != hand.opening_word:
        matters.meet("loose_words", f"{entry.word} stands where {hand.opening_word} belongs")
    if entry.amount > all_in:
        raise Illegal("over_stack", f"seat {seat} can go to {all_in} at most, not {entry.amount}")
    if entry.amount <= hand.current_bet:
        raise Illegal(
            "not_above_bet", f"{entry.amount} does not exceed the current bet of {hand.current_bet}"
        )
    return _checked_raise(hand, entry.amount, matters)


def _checked_raise(hand: Hand, total: int, matters: Matters) -> int:
    """Rules 4 and 5: the betting must be open to the player, and the raise full unless it is all-in."""
    seat = hand.actor
    if not hand.open_to_actor:
        risen = hand.current_bet - hand.acted_at.get(seat, 0)
        message = f"the bet has risen by {risen} since seat {seat} acted, short of a full {hand.increment}"
        raise Illegal("not_reopened", message)
    if not hand.raise_is_answerable:
        matters.meet("unanswerable_raise", f"no opponent can put in more than {hand.current_bet}")
        if hand.rules.unanswerable_raise == "accept" and not hand.opponent_has_chips:
            raise Illegal("no_opponent", "every opponent is all-in, so there is nobody to raise")
    if hand.is_enough(total):
        return total
    if hand.rules.underraise == "reject":
        raise Illegal("below_minimum", f"{total} is below the minimum of {hand.minimum}, with chips behind")
    return _by_half_rule(hand, total)


def _by_half_rule(hand: Hand, total: int) -> int:
    """TDA 2024, 43-A: half a raise or more is made up to the minimum, and less is a call."""
    if hand.current_bet == 0 or 2 * (total - hand.current_bet) >= hand.increment:
        return min(hand.minimum, hand.all_in)
    return hand.current_bet
