"""Playing one entry: each way in which the rules refuse it, or else its effect on the hand."""

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import BOARD, WAGERS, Entry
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

    all_in_only = hand.table.variant.all_in_only
    if entry.word == "fold":
        if not hand.to_call and not all_in_only:
            matters.meet("free_fold", f"seat {hand.actor} folds when checking is free")
        matters.decide()
        hand.fold()
        return

    total = (_total_of_all_in if all_in_only else _total_after)(hand, entry, matters)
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
        message = f"the {street} has {'1 card' if hand.street else '3 cards'}, not {len(cards)}"
        raise Illegal("wrong_card_count", message)
    deal_once(cards, set(hand.board).union(*hand.table.hole_cards.values()), hand.table.variant, "")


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
        _check_amount(hand, entry)
        return _checked_raise(hand, all_in, matters) if hand.can_exceed_bet else all_in

    if entry.word != hand.opening_word:
        matters.meet("loose_words", f"{entry.word} stands where {hand.opening_word} belongs")
    _check_amount(hand, entry)
    return _checked_raise(hand, entry.amount, matters)


def _total_of_all_in(hand: Hand, entry: Entry, matters: Matters) -> int:
    """In all-in-or-fold, going all-in is the only way to stay in, so it is always allowed."""
    seat, all_in = hand.actor, hand.all_in
    if entry.word in WAGERS:
        _check_amount(hand, entry)
    if entry.word == "allin":
        return all_in
    if entry.word == "call" and hand.to_call and (not hand.can_exceed_bet or hand.faces_an_all_in):
        matters.meet("loose_words", "call stands where allin belongs")
        return hand.current_bet
    if entry.word in WAGERS and entry.amount == all_in:
        matters.meet("loose_words", f"{entry.word} stands where allin belongs")
        return all_in
    raise Illegal("not_all_in", f"seat {seat} may only fold or go all-in for {hand.allin_amount()}")


def _check_amount(hand: Hand, entry: Entry) -> None:
    """An `allin` is for exactly the stack. A bet or raise is within it, and exceeds the current bet."""
    seat = hand.waiting[0]
    if entry.word == "allin":
        if entry.amount != hand.allin_amount():
            message = f"seat {seat}'s all-in is {hand.allin_amount()}, not {entry.amount}"
            raise Illegal("wrong_allin_amount", message)
    elif entry.amount > hand.all_in:
        raise Illegal("over_stack", f"seat {seat} can go to {hand.all_in} at most, not {entry.amount}")
    elif entry.amount <= hand.current_bet:
        raise Illegal(
            "not_above_bet", f"{entry.amount} does not exceed the current bet of {hand.current_bet}"
        )


def _checked_raise(hand: Hand, total: int, matters: Matters) -> int:
    """Rules 4 and 5: the betting must be open to the player, and the raise full unless it is all-in."""
    seat = hand.actor
    if not hand.open_to_actor:
        risen = hand.current_bet - hand.acted_at.get(seat, 0)
        message = f"the bet has risen by {risen} since seat {seat} acted, short of a full {hand.increment}"
        raise Illegal("not_reopened", message)
    if not hand.is_within_limit(total):
        raise Illegal("over_pot_limit", f"{total} is above the pot limit of {hand.limit}")
    if not hand.raise_is_answerable:
        matters.meet("unanswerable_raise", f"no opponent can put in more than {hand.current_bet}")
        if hand.rules.unanswerable_raise == "accept" and not hand.opponent_has_chips:
            raise Illegal("no_opponent", "every opponent is all-in, so there is nobody to raise")
    if hand.is_enough(total):
        return total
    if hand.rules.underraise == "reject":
        raise Illegal("below_minimum", f"{total} is below the minimum of {hand.minimum}, with chips behind")
    return _mended(hand, total)


def _mended(hand: Hand, total: int) -> int:
    """TDA 2024, 43-A: a declared raise is made up to the minimum. Without a word, under half is a call."""
    is_half_or_more = 2 * (total - hand.current_bet) >= hand.increment
    if hand.rules.underraise == "lifted" or hand.current_bet == 0 or is_half_or_more:
        return min(hand.minimum, hand.all_in)
    return hand.current_bet
