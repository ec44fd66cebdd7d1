"""Which situations a decision is in."""

from collections.abc import Iterator

from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.names import PREFLOP
from misdeal_oracles.table import Table
from misdeal_oracles.variants import HOLDEM
from misdeal_strategies.facts import deepest_opponent
from misdeal_strategies.situations import games
from misdeal_strategies.situations.names import (
    CLOSED,
    RAISE_COUNTS,
    SHORT_COUNTS,
    SIDE_POTS,
    STACK_AT_CALL,
    STACK_AT_MINIMUM,
    TWO_LEFT,
)


def forced_bet_situations(table: Table) -> list[str]:
    antes, names = table.antes(), set(games.of_the_table(table))
    if min(table.stacks.values()) > max(antes.values()) + table.largest_blind:
        return sorted(names)
    blinds = table.blinds()
    for seat, stack in table.stacks.items():
        if (left := stack - antes[seat]) <= 0:
            names.add("short ante" if left < 0 else "all-in for exactly the ante")
        if seat in blinds and left == blinds[seat]:
            names.add("all-in for exactly the blind")
        elif seat in blinds and left < blinds[seat]:
            names.add("short small blind" if seat == table.sb_seat else "short big blind")
    return sorted(names)


def decision_situations(hand: Hand) -> list[str]:
    """The situations of a decision, apart from those of the forced bets. This is the generator's hot path."""
    street, actor, bet = hand.street, hand.waiting[0], hand.current_bet
    moves = [move for move in hand.moves if move.street == street]
    raises = [move for move in moves if move.kind == "raise"]
    names: list[str] = []
    if raises:
        _add_raises(names, hand, moves, raises)
    else:
        names.append("no bet or raise yet")
        if not moves:
            names.append("first to act")
        if street == PREFLOP and hand.bets[actor] == bet:
            names.append("option to check or raise")
        if street == PREFLOP and moves and hand.live == hand.table.seats[:2]:
            names.append("blind against blind")
        if street and any(move.increment_faced > hand.increment for move in hand.moves):
            names.append("larger increment on an earlier street")
    _add_stacks(names, hand)

    if len(hand.waiting) == 1:
        names.append("last to act")
    seats = hand.table.seats
    if street and len(hand.live) == 2 < len(seats):
        names.append(TWO_LEFT[seats[-1] in hand.live])
    before = seats[seats.index(actor) - 1]
    if before != (moves[-1].seat if moves else seats[-1] if street else hand.table.largest_blind_seat):
        names.append("all-in seat skipped" if before in hand.live else "folded seat skipped")
    if moves and moves[-1].kind == "call" and moves[-1].total < bet:
        names.append("call for less than the bet")
    if street or hand.table.ante:
        paid = hand.to_be_matched(hand.paid)
        if cuts := len(set(map(paid.__getitem__, hand.live))) - 1:
            names.append(SIDE_POTS[min(cuts, 3)])
    if hand.bb_ante or hand.table.variant is not HOLDEM:
        names += games.of_a_decision(hand)
    return names


def _add_raises(names: list[str], hand: Hand, moves: list[Move], raises: list[Move]) -> None:
    last, actor, increment = raises[-1], hand.waiting[0], hand.increment
    spare = last.total - last.bet_faced - last.increment_faced
    shorts = [move for move in raises if move.all_in and move.short]
    if len(raises) > len(shorts):
        names.append(RAISE_COUNTS[min(len(raises) - len(shorts), 5)])
    if shorts:
        names.append(SHORT_COUNTS[min(len(shorts), 4)])
    if spare >= 0:
        if last.all_in:
            names.append("all-in above a full raise" if spare else "all-in of exactly a full raise")
        else:
            names.append("raise above the minimum" if spare else "raise of exactly the minimum")
        if actor in hand.acted_at:
            names.append("reopened by a full raise")
        if len(raises) > 1 and raises[-2].short:
            names.append("full raise after a short all-in")
            own = [move for move in moves if move.seat == last.seat and move is not last]
            if own and not any(move.total > own[-1].total and not move.short for move in raises[:-1]):
                names.append("raise after short all-ins added up")
        return

    if spare == -1:
        names.append("all-in one chip short of a full raise")
    half = 2 * last.lift - increment
    names.append(f"all-in {'of exactly' if half == 0 else 'over' if half > 0 else 'under'} half a raise")
    if last.bet_faced == 0:
        names.append("short opening all-in")
    if len(raises) > 1 and not raises[-2].short:
        names.append("short all-in after a full " + ("all-in" if raises[-2].all_in else "raise"))
    if hand.can_exceed_bet and hand.raise_is_answerable:
        names.extend(_reopening(hand, moves, raises))


def _reopening(hand: Hand, moves: list[Move], raises: list[Move]) -> Iterator[str]:
    """How the betting stands for a player who faces a short all-in and has the chips to raise it."""
    actor, bet, increment = hand.actor, hand.current_bet, hand.increment
    if actor not in hand.acted_at:
        has_option = hand.street == PREFLOP and actor == hand.table.largest_blind_seat
        yield "option after a short all-in" if has_option else "yet to act after a short all-in"
        return
    acted_at = hand.acted_at[actor]
    since = [move for move in raises if move.total > acted_at]
    spare = bet - acted_at - increment
    if spare < 0:
        kind = next(move.kind for move in reversed(moves) if move.seat == actor)
        limped = kind == "call" and len(since) == len(raises)
        yield "closed to a limper" if limped else CLOSED[kind]
        if spare == -1:
            yield "closed by one chip"
        if len(since) > 1:
            yield "closed after several short all-ins"
        if any(move.short and bet - move.bet_faced >= increment for move in raises):
            yield "closed here but reopened for another"
    elif not all(move.short for move in since):
        yield "reopened by a full raise"
    else:
        yield "reopened by short all-ins adding up"
        if spare == 0:
            yield "reopened to the chip by short all-ins"
        if since[-1].bet_faced - acted_at >= increment:
            yield "still open after one more short all-in"


def _add_stacks(names: list[str], hand: Hand) -> None:
    bet, least, reach = hand.current_bet, hand.minimum, hand.all_in
    if reach <= least + 1:
        if bet and reach - bet in STACK_AT_CALL:
            names.append(STACK_AT_CALL[reach - bet])
        if reach - least in STACK_AT_MINIMUM:
            names.append(STACK_AT_MINIMUM[reach - least])
        elif reach < bet - 1:
            names.append("stack well under the call")
        elif bet + 1 < reach:
            names.append("stack between the call and the minimum")
    if 0 < hand.bets[hand.waiting[0]] < bet:
        names.append("chips already in on the street")
    if reach > bet:
        deepest = deepest_opponent(hand)
        if deepest <= bet:
            names.append(
                "no opponent can exceed the bet" if hand.opponent_has_chips else "every opponent all-in"
            )
        elif deepest < least:
            names.append("no opponent can reach the minimum")
