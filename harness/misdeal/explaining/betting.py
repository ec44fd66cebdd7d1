"""The betting in words: why the turn, the price and the minimum are what the `Hand` says they are."""

from itertools import takewhile

from misdeal.explaining.layout import listed
from misdeal.explaining.story import name, name_and_seat, names, wager_word
from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.names import PREFLOP, STREETS

_MOST_SHORT_ALL_INS = 4


def _street_moves(hand: Hand) -> list[Move]:
    return [move for move in hand.moves if move.street == hand.street]


def _wager(hand: Hand, move: Move) -> str:
    kind = "all-in of" if move.all_in else "bet of" if wager_word(move) == "bet" else "raise to"
    return f"{name(hand, move.seat)}'s {kind} {move.total}"


def _short_blind(hand: Hand) -> list[str]:
    if hand.street != PREFLOP or max(hand.bets.values()) >= hand.table.largest_blind:
        return []
    blind = name(hand, hand.table.largest_blind_seat)
    return [f"{blind} could not post the whole blind, and the current bet is {hand.current_bet}."]


def minimum(hand: Hand) -> str:
    """Where the increment comes from, and the sum that makes the minimum."""
    if hand.table.variant.all_in_only:
        return f"In all-in-or-fold the only raise is all-in. {all_in_total(hand)}"
    raises = [move for move in _street_moves(hand) if move.kind == "raise"]
    short = list(takewhile(lambda move: move.short, reversed(raises)))[::-1]
    said = _short_blind(hand)
    if len(short) < len(raises):
        full = raises[-len(short) - 1]
        size = f"is {full.lift} more than {full.bet_faced}, and " if full.bet_faced else ""
        said.append(f"{_wager(hand, full)} {size}makes a full raise {hand.increment}.")
    else:
        larger = "the straddle" if hand.table.variant.has_blinds else "the ante"
        blind = "the big blind" if hand.increment == hand.table.big_blind else larger
        if not hand.current_bet:
            said.append(
                f"Nobody has bet on the {STREETS[hand.street]}, so the minimum is {blind}, {hand.minimum}."
            )
        else:
            said.append(f"A full raise is still {blind}, {hand.increment}.")
    for move in short[-_MOST_SHORT_ALL_INS:]:
        size = f"is {move.lift} more, short of a full raise" if move.bet_faced else "is short of a full bet"
        said.append(f"{_wager(hand, move)} {size} of {move.increment_faced}.")
    if hand.minimum != hand.current_bet + hand.increment:
        said.append(f"With min_raise=double the minimum is 2 x {hand.current_bet} = {hand.minimum}.")
    elif hand.current_bet:
        said.append(f"The minimum is {hand.current_bet} + {hand.increment} = {hand.minimum}.")
    if hand.can_exceed_bet and hand.all_in < hand.minimum:
        said.append(f"{name(hand, hand.actor)} can only reach {hand.all_in}, and may go all-in for that.")
    return " ".join(said)


def right_to_raise(hand: Hand) -> str:
    """Why the actor may or may not raise."""
    actor = name(hand, hand.actor)
    if not hand.can_exceed_bet:
        return f"{actor} can only reach {hand.all_in}, no more than the bet of {hand.current_bet}."
    if hand.open_to_actor and not hand.opponent_has_chips:
        return f"Every opponent of {actor} is all-in, so there is nobody to raise."
    if hand.actor not in hand.acted_at:
        posted = " (posting is not acting)" if hand.bets[hand.actor] else ""
        return f"{actor} has not acted on this street{posted}, and so may {hand.opening_word}."
    then = hand.acted_at[hand.actor]
    since = list(takewhile(lambda move: move.seat != hand.actor, reversed(_street_moves(hand))))[::-1]
    lifts = listed(_wager(hand, move) for move in since if move.kind == "raise")
    outcome = (
        f"at least a full raise of {hand.increment}, so the betting is reopened"
        if hand.open_to_actor
        else f"short of a full raise of {hand.increment}, so the betting is not reopened"
    )
    return (
        f"{actor} {f'last acted at a bet of {then}' if then else 'checked'}. After {lifts}, the bet has "
        f"risen by {hand.current_bet} - {then} = {hand.current_bet - then}. That is {outcome} for {actor}."
    )


def price(hand: Hand) -> str:
    actor, own = name(hand, hand.actor), hand.bets[hand.actor]
    gap = hand.current_bet - own
    said = _short_blind(hand) or [f"The current bet is {hand.current_bet}."]
    said.append(f"{actor} has {own} in on this street, so a call adds {hand.current_bet} - {own} = {gap}.")
    if hand.to_call < gap:
        said.append(f"{actor} has only {hand.to_call} left, and calls all-in for that.")
    return " ".join(said)


def all_in_total(hand: Hand) -> str:
    seat = hand.actor
    return (
        f"{name(hand, seat)} has {hand.bets[seat]} in on this street and {hand.stacks[seat]} behind, "
        f"so all-in is {hand.bets[seat]} + {hand.stacks[seat]} = {hand.all_in}."
    )


def pot_limit(hand: Hand) -> str:
    """The sum that makes the limit."""
    actor, bet, pot = name(hand, hand.actor), hand.current_bet, hand.pot_for_limit
    call, said = hand.full_call, [f"The pot is {hand.pot}."]
    if hand.street == PREFLOP and hand.unposted_blinds:
        said.append(
            f"Before the flop a short or dead blind counts as full, which adds {hand.unposted_blinds}."
        )
    if hand.street == PREFLOP and hand.rules.pot_limit_antes == "left_out" and hand.table.has_antes:
        said.append(f"With pot_limit_antes=left_out, the antes of {sum(hand.paid.values())} do not count.")
    if call:
        said.append(f"{actor}'s call would make it {pot} + {call} = {pot + call}.")
    if hand.limit != bet + pot + call:
        said.append(f"That is less than a full raise, so the limit is the minimum, {hand.limit}.")
    else:
        said.append(f"So the limit is {f'{bet} + {pot + call} = ' if bet else ''}{hand.limit}.")
    return " ".join(said)


def maximum(hand: Hand) -> str:
    """The pot limit or the stack, whichever is less."""
    if hand.limit is None:
        return all_in_total(hand)
    return pot_limit(hand) if hand.maximum < hand.all_in else f"{pot_limit(hand)} {all_in_total(hand)}"


def turn(hand: Hand) -> str:
    """Why it is this player's turn, or nobody's."""
    if not hand.waiting:
        return _closed(hand)
    moves, table = _street_moves(hand), hand.table
    if moves:
        last = moves[-1].seat
        said = [f"{name(hand, last)} acted last."]
    elif hand.street == PREFLOP:
        last = table.largest_blind_seat
        blind = "straddle" if table.straddled else "button's blind" if table.has_button_blind else "big blind"
        said = [f"Preflop, play starts after the {blind}."]
    else:
        last = table.button
        said = [f"On the {STREETS[hand.street]}, play starts after the button."]
    if skipped := list(takewhile(lambda seat: seat != hand.actor, table.after(last))):
        why = (f"{name(hand, seat)} {'is all-in' if seat in hand.live else 'has folded'}" for seat in skipped)
        said.append(f"{listed(why)}.")
    said.append(f"So {name_and_seat(hand, hand.actor)} is to act")
    if hand.street == PREFLOP and not hand.to_call:
        return " ".join(said) + ": posting is not acting, so the blind keeps its option."
    return " ".join(said) + "."


def _closed(hand: Hand) -> str:
    if len(hand.live) == 1:
        return f"Everyone but {names(hand, hand.live)} has folded, so the hand is over."
    if hand.street == PREFLOP and not hand.table.variant.has_blinds:
        return "A bomb pot has no betting before the flop, so the flop is due."
    with_chips = [seat for seat in hand.live if hand.stacks[seat]]
    if len(with_chips) > 1:
        why = f"{names(hand, with_chips)} have " + (
            f"acted and matched {hand.current_bet}" if hand.current_bet else "checked"
        )
    elif with_chips:
        why = f"{names(hand, with_chips)} is the only player left with chips, and nobody has bet more"
    else:
        why = "Everyone left is all-in"
    then = "the hand is over" if hand.finished else f"the {STREETS[hand.street + 1]} is due"
    return f"{why}, so the betting has closed and {then}."


def legal_moves(hand: Hand) -> str:
    """What could rightly come next."""
    if hand.finished:
        return "Nothing may follow."
    if not hand.waiting:
        cards = "three cards" if hand.board_due > 1 else "one card"
        return f"Only the {STREETS[hand.street + 1]} may come next: an entry whose action is {cards}."
    moves = []
    for offer in Ruling("decide", hand).field("offers"):
        action = offer["action"]
        if action == "call":
            moves.append(f"call {hand.to_call}")
        elif action == "allin":
            moves.append(f"go all-in for {offer['amount']}")
        elif "amount" in offer:
            bound = "at least" if offer["amount"] < hand.maximum else "at most"
            moves.append(f"{'raise to' if action == 'raise' else action} {bound} {offer['amount']}")
        else:
            moves.append(action)
    return f"{name(hand, hand.actor)} may {listed(moves, 'or')}."
