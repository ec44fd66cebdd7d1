"""Names for the situations that the rules tell apart, and for the contexts in which they arise."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from misdeal_oracles import Ruling
from misdeal_oracles.betting import PREFLOP, RIVER, STREETS, Hand, Move
from misdeal_oracles.cards import CATEGORIES, STRAIGHT, STRAIGHT_FLUSH, strength
from misdeal_oracles.objections import REASONS
from misdeal_oracles.pots import Settlement
from misdeal_oracles.rules import OPEN_MATTERS
from misdeal_oracles.table import Table
from misdeal_strategies.features import BIG_CHIPS, has_seat_gaps

_RAISE_COUNTS = ("", "first raise", "second raise", "third raise", "fourth raise", "fifth or later raise")
_SHORT_COUNTS = (
    "",
    "one short all-in",
    "two short all-ins",
    "three short all-ins",
    "four or more short all-ins",
)
_SIDE_POTS = ("", "one side pot", "two side pots", "three or more side pots")
_PAID_POTS = ("one pot paid", "two pots paid", "three pots paid", "four pots paid", "five or more pots paid")
_TIES = ("", "", "two-way tie", "three-way tie", "four-way or wider tie")
_CLOSED = {"check": "closed to a checker", "call": "closed to a caller", "raise": "closed to the raiser"}
_STACK_AT_CALL = {-1: "stack one under the call", 0: "stack exactly the call", 1: "stack one over the call"}
_STACK_AT_MINIMUM = {
    -1: "stack one under the minimum",
    0: "stack exactly the minimum",
    1: "stack one over the minimum",
}

GROUPS: Mapping[str, tuple[str, ...]] = {
    "min_raise": (
        "no bet or raise yet",
        *_RAISE_COUNTS[1:],
        "raise of exactly the minimum",
        "raise above the minimum",
        "all-in of exactly a full raise",
        "all-in above a full raise",
        "all-in one chip short of a full raise",
        "all-in of exactly half a raise",
        "all-in over half a raise",
        "all-in under half a raise",
        "short opening all-in",
        "short all-in after a full raise",
        "short all-in after a full all-in",
        "full raise after a short all-in",
        "larger increment on an earlier street",
        "stack between the call and the minimum",
        *_STACK_AT_MINIMUM.values(),
        "no opponent can reach the minimum",
    ),
    "reopening": (
        *_SHORT_COUNTS[1:],
        "yet to act after a short all-in",
        "option after a short all-in",
        "closed to a limper",
        *_CLOSED.values(),
        "closed by one chip",
        "closed after several short all-ins",
        "closed here but reopened for another",
        "reopened by a full raise",
        "reopened by short all-ins adding up",
        "reopened to the chip by short all-ins",
        "still open after one more short all-in",
        "raise after short all-ins added up",
        "every opponent all-in",
        "no opponent can exceed the bet",
    ),
    "order": (
        "first to act",
        "option to check or raise",
        "blind against blind",
        "last player with chips not asked",
        "no decision at all",
        "last to act",
        "all-in seat skipped",
        "folded seat skipped",
    ),
    "amounts": (
        "short small blind",
        "short big blind",
        "all-in for exactly the blind",
        "short ante",
        "all-in for exactly the ante",
        "stack well under the call",
        *_STACK_AT_CALL.values(),
        "call for less than the bet",
        "chips already in on the street",
    ),
    "side_pots": (
        *_SIDE_POTS[1:],
        "won without a showdown",
        "uncalled chips returned",
        "board run out with no betting",
        *_PAID_POTS,
        "dead money in a side pot",
        "dead money part-way up a layer",
        "pots with different winners",
        *_TIES[2:],
        "tie in a side pot",
        "same players tie for two pots",
        "tie across unequal all-ins",
        "one odd chip",
        "several odd chips",
        "knockout",
        "knockout by several winners",
        "knockouts in different pots",
    ),
    "showdown": (
        *(f"won with {name}" for name in CATEGORIES),
        "won with the wheel",
        "decided within a category",
        "decided by the last card",
        "the board plays",
    ),
    # With the default rules the reference finds a raise with no opponent open, so it has no place here.
    "illegal": tuple(
        f"illegal: {reason}" for reason in REASONS if reason not in (*OPEN_MATTERS, "no_opponent")
    ),
    "open": tuple(f"open: {matter}" for matter in OPEN_MATTERS),
}
SITUATIONS = tuple(name for names in GROUPS.values() for name in names)

_SIZES = {size: f"{size} players" for size in range(2, 10)}
CONTEXTS = (*STREETS, *_SIZES.values(), "ante", "straddle", "seat gaps", "big chips")


def situations_of(ruling: Ruling) -> list[str]:
    """The named situations that a ruled request is in."""
    if ruling.status != "ok" or ruling.hand is None:
        return [f"{'open' if ruling.reason in OPEN_MATTERS else ruling.status}: {ruling.reason}"]
    forced = forced_bet_situations(ruling.hand.table)
    if ruling.op == "decide":
        return decision_situations(ruling.hand) + forced
    return [*_settled(ruling.hand, ruling.settlement), *forced]


def contexts_of(ruling: Ruling) -> list[str]:
    """The street, and what sets the table apart. A request whose table is unreadable has none."""
    hand = ruling.hand
    if hand is None:
        return []
    street = hand.street if ruling.op == "decide" or not hand.moves else hand.moves[-1].street
    return [STREETS[street], *table_contexts(hand.table)]


def table_contexts(table: Table) -> list[str]:
    names = [_SIZES[len(table.seats)]]
    if table.ante:
        names.append("ante")
    if table.straddled:
        names.append("straddle")
    if has_seat_gaps(table):
        names.append("seat gaps")
    if table.big_blind > BIG_CHIPS:
        names.append("big chips")
    return names


def forced_bet_situations(table: Table) -> list[str]:
    ante, names = table.ante, set()
    if min(table.stacks.values()) > ante + table.largest_blind:
        return []
    blinds = table.blinds()
    for seat, stack in table.stacks.items():
        if stack <= ante:
            names.add("short ante" if stack < ante else "all-in for exactly the ante")
        if seat in blinds and stack - ante == blinds[seat]:
            names.add("all-in for exactly the blind")
        elif seat in blinds and stack - ante < blinds[seat]:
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
    before = seats[seats.index(actor) - 1]
    if before != (moves[-1].seat if moves else seats[-1] if street else hand.table.largest_blind_seat):
        names.append("all-in seat skipped" if before in hand.live else "folded seat skipped")
    if moves and moves[-1].kind == "call" and moves[-1].total < bet:
        names.append("call for less than the bet")
    if (street or hand.table.ante) and (cuts := len({hand.paid[seat] for seat in hand.live}) - 1):
        names.append(_SIDE_POTS[min(cuts, 3)])
    return names


def _add_raises(names: list[str], hand: Hand, moves: list[Move], raises: list[Move]) -> None:
    last, actor, increment = raises[-1], hand.waiting[0], hand.increment
    spare = last.total - last.bet_faced - last.increment_faced
    shorts = [move for move in raises if move.all_in and move.short]
    if len(raises) > len(shorts):
        names.append(_RAISE_COUNTS[min(len(raises) - len(shorts), 5)])
    if shorts:
        names.append(_SHORT_COUNTS[min(len(shorts), 4)])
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
    if hand.reach(actor) > hand.current_bet and hand.raise_is_answerable:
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
        yield "closed to a limper" if limped else _CLOSED[kind]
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
    actor, bet, least, bets, stacks = hand.waiting[0], hand.current_bet, hand.minimum, hand.bets, hand.stacks
    reach = bets[actor] + stacks[actor]
    if reach <= least + 1:
        if bet and reach - bet in _STACK_AT_CALL:
            names.append(_STACK_AT_CALL[reach - bet])
        if reach - least in _STACK_AT_MINIMUM:
            names.append(_STACK_AT_MINIMUM[reach - least])
        elif reach < bet - 1:
            names.append("stack well under the call")
        elif bet + 1 < reach:
            names.append("stack between the call and the minimum")
    if 0 < bets[actor] < bet:
        names.append("chips already in on the street")
    if reach > bet:
        deepest = max([bets[seat] + stacks[seat] for seat in hand.live if seat != actor])
        if deepest <= bet:
            names.append(
                "no opponent can exceed the bet" if hand.opponent_has_chips else "every opponent all-in"
            )
        elif deepest < least:
            names.append("no opponent can reach the minimum")


def _settled(hand: Hand, settled: Settlement) -> Iterator[str]:
    pots = settled.pots
    if settled.returned:
        yield "uncalled chips returned"
    if len(hand.live) == 1:
        yield "won without a showdown"
        return
    yield _PAID_POTS[min(len(pots), 5) - 1]
    if not hand.moves:
        yield "no decision at all"
    elif any(hand.stacks[seat] and all(move.seat != seat for move in hand.moves) for seat in hand.live):
        yield "last player with chips not asked"
    if not hand.moves or hand.moves[-1].street < RIVER:
        yield "board run out with no betting"
    if any(seat not in hand.live for pot in pots[1:] for seat in pot.paid):
        yield "dead money in a side pot"
    if len(pots) > 1 and any(len(set(pot.paid.values())) > 1 for pot in pots):
        yield "dead money part-way up a layer"

    winners = [tuple(shares) for shares in settled.shares]
    if len(set(winners)) > 1:
        yield "pots with different winners"
    if ties := [tied for tied in winners if len(tied) > 1]:
        yield _TIES[min(max(map(len, ties)), 4)]
        if any(len(tied) > 1 for tied in winners[1:]):
            yield "tie in a side pot"
        if len(set(ties)) < len(ties):
            yield "same players tie for two pots"
        if any(len({hand.paid[seat] + hand.bets[seat] for seat in tied}) > 1 for tied in ties):
            yield "tie across unequal all-ins"
        if odd := max(pot.amount % len(tied) for pot, tied in zip(pots, winners, strict=True)):
            yield "one odd chip" if odd == 1 else "several odd chips"
    if settled.knockouts:
        yield "knockout"
        if any(len(by) > 1 for by in settled.knockouts.values()):
            yield "knockout by several winners"
        if len(set(settled.knockouts.values())) > 1:
            yield "knockouts in different pots"
    yield from _showdown(hand, settled)


def _showdown(hand: Hand, settled: Settlement) -> Iterator[str]:
    best, *beaten = sorted(set(settled.strengths.values()), reverse=True)
    yield f"won with {CATEGORIES[best[0]]}"
    if best in ((STRAIGHT, 5), (STRAIGHT_FLUSH, 5)):
        yield "won with the wheel"
    if beaten and beaten[0][0] == best[0]:
        yield "decided within a category"
        if len(best) > 2 and beaten[0][:-1] == best[:-1]:
            yield "decided by the last card"
    if not beaten and best == strength(hand.board):
        yield "the board plays"
