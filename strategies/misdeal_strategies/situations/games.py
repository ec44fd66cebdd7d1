"""The situations that only the other games, and the big-blind ante, have."""

from collections.abc import Iterator
from itertools import combinations

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import FLUSH, FULL_HOUSE, SHORT_DECK, SHORT_WHEELS, SUITS, strength
from misdeal_oracles.names import FLOP, PREFLOP
from misdeal_oracles.pots import Dealer, Settlement
from misdeal_oracles.table import Table
from misdeal_oracles.trace import hands_before_moves
from misdeal_strategies.facts import made_hands
from misdeal_strategies.situations.names import STACK_AT_LIMIT


def of_the_table(table: Table) -> Iterator[str]:
    if table.has_button_blind:
        yield "button blind"
    if not table.variant.has_blinds and min(table.stacks.values()) < table.ante:
        yield "short ante in a bomb pot"
    if table.bb_ante:
        yield "big-blind ante"
        if (spare := table.stacks[table.bb_seat] - table.forced_bets()[table.bb_seat]) <= 0:
            yield f"big blind {'cannot cover' if spare else 'exactly covers'} ante and blind"


def of_a_decision(hand: Hand) -> Iterator[str]:
    table = hand.table
    yield from _of_the_bb_ante(hand, len(Dealer(hand).pots_so_far())) if hand.bb_ante else ()
    if not table.variant.has_blinds and hand.street == FLOP and not hand.moves:
        yield "first to act in a bomb pot"
    if table.has_button_blind and hand.street == PREFLOP and hand.actor == table.button and not hand.to_call:
        yield "option of the button blind"
    if table.variant.all_in_only:
        pushes = sum(move.all_in for move in hand.moves)
        yield ("first to push", "facing one push", "facing several pushes")[min(pushes, 2)]
    if (limit := hand.limit) is not None:
        yield from _of_the_pot_limit(hand, limit)


def _of_the_bb_ante(hand: Hand, pots: int) -> Iterator[str]:
    if pots > 1:
        yield "big-blind ante with a side pot"
    if hand.table.bb_seat not in hand.live:
        yield "big-blind ante of a folded player"


def _of_the_pot_limit(hand: Hand, limit: int) -> Iterator[str]:
    table, last = hand.table, hand.last_move if hand.moves else None
    if last and last.kind == "raise" and last.street == hand.street:
        *_, before = hands_before_moves(hand)
        if (under := (before.limit or 0) - last.total) < 2:
            yield f"raise {'one under' if under else 'of exactly'} the pot limit"
    if not hand.may_raise or hand.all_in < limit - 1:
        return
    yield STACK_AT_LIMIT.get(hand.all_in - limit, "stack well over the pot limit")
    if hand.bets[hand.actor]:
        yield "pot limit with chips already in"
    if any(move.short and move.street == hand.street for move in hand.moves):
        yield "pot limit after a short all-in"
    if hand.street != PREFLOP:
        if Hand(table, hand.rules).unposted_blinds:
            yield "pot limit after the flop, with a short or dead blind"
        return
    present = {
        "a short or dead blind": hand.unposted_blinds,
        "a straddle": table.straddled,
        "antes": table.has_antes,
    }
    yield from (f"pot limit with {name}" for name, is_there in present.items() if is_there)


def of_an_ending(hand: Hand, settled: Settlement) -> Iterator[str]:
    variant, strengths = hand.table.variant, settled.strengths
    yield from _of_the_bb_ante(hand, len(settled.pots)) if hand.bb_ante else ()
    if strengths and variant.hole_cards > 2:
        yield from _of_an_omaha_showdown(hand, settled)
    if strengths and variant.deck is SHORT_DECK:
        best, *beaten = made_hands(hand, settled)
        if best in SHORT_WHEELS:
            yield "won with A-6-7-8-9"
        if any(each in SHORT_WHEELS for each in beaten[:1]):
            yield "A-6-7-8-9 is beaten"
        if beaten and (best[0], beaten[0][0]) == (FLUSH, FULL_HOUSE):
            yield "flush against full house"


def _of_an_omaha_showdown(hand: Hand, settled: Settlement) -> Iterator[str]:
    board, held = hand.board, {seat: hand.table.hole_cards[seat] for seat in settled.strengths}
    suits = [suit for suit in SUITS if "".join(board).count(suit) > 3]
    if any("".join(cards).count(suit) == 1 for cards in held.values() for suit in suits):
        yield "four of a suit on the board and one in hand"
    if strength(board) > min(settled.strengths.values()):
        yield "a board that would play"
    freely = {
        seat: max(strength(some + board) for some in combinations(cards, 4)) for seat, cards in held.items()
    }
    if Dealer(hand).winners(settled.pots, freely) != [list(shares) for shares in settled.shares]:
        yield "any five cards would pay otherwise"
