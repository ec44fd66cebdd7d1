"""Following any request, legal or not, as a parser would that let its fault through.

An amount can be put in another notation only if the actor and the bets are known. The reference stops at the
first fault, and the entries after it must be right too, or the request would be wrong in two ways.
"""

from functools import cache
from typing import Any

from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import WAGERS, WORDS, read_entry
from misdeal_oracles.fields import loose_number
from misdeal_oracles.legality import play
from misdeal_oracles.names import BB_ANTE, RIVER
from misdeal_oracles.objections import Matters, Objection
from misdeal_oracles.table import NO_SEAT, Table, blind_seats, clockwise, read_table
from misdeal_oracles.variants import read_variant

_permissive = cache(Rules.permissive)


def start_of(request: Any, rules: Rules) -> tuple[Hand, list[Any]] | None:
    """The hand after its forced bets, and the entries. None if no parser could make a hand of it."""
    rules = _permissive(rules)
    try:
        table, entries = read_table(request, rules)
        return Hand(table, rules), entries
    except Objection:
        pass
    try:
        entries = request["hand"]["actions"]["entries"]
        hand = Hand(_table_as_meant(request["hand"], rules), rules)
    except (Objection, LookupError, TypeError, ValueError, AttributeError):
        return None
    return (hand, entries) if isinstance(entries, list) else None


def end_of(request: Any, rules: Rules) -> Hand | None:
    if not (start := start_of(request, rules)):
        return None
    for entry in start[1]:
        follow(start[0], entry)
    return start[0]


def word_of(entry: Any) -> str:
    """An entry's word, in lower case. An unknown word with an amount is taken for a raise."""
    if not isinstance(entry, dict):
        return ""
    word = str(entry.get("action", "")).lower()
    return "raise" if word not in WORDS and entry.get("amount") else word


def stated_total(hand: Hand, entry: Any) -> int:
    """The street total that a bet, raise or all-in names, whether or not the actor may go to it."""
    amount = abs(int(loose_number(entry.get("amount")) or 0))
    is_behind = word_of(entry) == "allin" and hand.rules.allin_amount == "chips_behind"
    return amount + hand.bets[hand.actor] if is_behind else amount


def follow(hand: Hand, entry: Any) -> None:
    """Plays the entry, whatever the rules say of it."""
    matters = Matters(hand.rules)
    try:
        return play(hand, read_entry(entry, "", matters), matters)
    except Objection as objection:
        is_early_board = objection.reason == "board_too_early"
    word = word_of(entry)
    if word not in WORDS:
        if hand.board_due or (is_early_board and hand.street < RIVER):
            hand.deal(())
    elif not hand.waiting:
        return None
    elif word == "fold":
        hand.fold()
    else:
        wanted = hand.all_in if word == "allin" else stated_total(hand, entry) if word in WAGERS else 0
        if (total := min(wanted, hand.all_in)) > hand.current_bet:
            hand.raise_to(total)
        else:
            hand.call()
    return None


def _table_as_meant(hand: Any, rules: Rules) -> Table:
    """The table with fractions cut off, and no regard for cards or for where the blinds belong."""

    def number(owner: Any, key: str, default: int = 0) -> int:
        found = loose_number(owner.get(key))
        return default if found is None else int(found)

    stacks: dict[int, int] = {}
    for player in hand["players"]:
        seat = number(player, "seat_no")
        # The second of two players in one seat plays next.
        stacks[seat + (seat in stacks)] = abs(number(player, "stack"))
    seats, big_blind = clockwise(stacks, number(hand, "dealer_seat")), abs(number(hand, "big_blind"))
    small, big, _ = blind_seats(seats)
    straddle = number(hand, "straddle_seat", NO_SEAT)
    return Table(
        big_blind=big_blind,
        small_blind=big_blind // 2,
        ante=max(0, number(hand, "ante")),
        bb_ante=max(0, number(hand, BB_ANTE)),
        seats=seats,
        sb_seat=number(hand, "sb_seat", small),
        bb_seat=number(hand, "bb_seat", big),
        straddle_seat=straddle if straddle in stacks else NO_SEAT,
        stacks=stacks,
        variant=read_variant(hand, Matters(rules)),
    )
