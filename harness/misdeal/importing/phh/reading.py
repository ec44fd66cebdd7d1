"""One hand's fields as a `Record`.

`misdeal export` keeps what the format has no place for in fields of the user's: `_game`, `_dealer_seat`,
`_dead_small_blind`, `_small_blind`, `_big_blind` and `_bb_ante`.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from reprlib import repr as brief
from typing import Any

from misdeal.importing.games import ALL_IN_OR_FOLD, BOMB_POT, SHORT_DECK, from_the_flop, played_as
from misdeal.importing.lines import Block
from misdeal.importing.notation import bounded, chips, scale_for
from misdeal.importing.phh.actions import Play, read_steps, wagers
from misdeal.importing.phh.fields import forced_amounts, load, number, numbers, required
from misdeal.importing.records import OTHER_GAME, UNREADABLE, Event, Record, Result, Skip
from misdeal.importing.seating import ForcedBets, seat_numbers, seat_table
from misdeal_oracles.table import Table, clockwise
from misdeal_oracles.variants import GAMES, HOLDEM, Variant

_VARIANT = re.compile(r" *[A-Za-z0-9/]+ *")
_GAMES = {"NT": HOLDEM, "NS": SHORT_DECK, "PO": GAMES["plo4"]}
_OTHER_GAMES = {
    "FT": "fixed-limit hold'em",
    "FO/8": "fixed-limit Omaha hi/lo",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud hi/lo",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_RESULTS = ("finishing_stacks", "winnings")
_STAKES = ("_small_blind", "_big_blind", "_bb_ante")


def read(block: Block) -> Record:
    fields = load(block)
    game = _game(fields)
    starting = numbers(fields, "starting_stacks")
    if any(stack.is_infinite() for stack in starting):
        raise Skip("unknown stacks")
    seats, button = _seats(fields, len(starting))
    antes, blinds = (forced_amounts(fields, key, len(seats)) for key in ("antes", "blinds_or_straddles"))
    min_bet = number(required(fields, "min_bet"), "min_bet")
    # Anyone may use these names for something else.
    stakes = [Decimal(fields[key] if type(fields.get(key)) is int else 0) for key in _STAKES]
    steps = read_steps(required(fields, "actions"))

    cash = "currency" in fields or "currency_symbol" in fields
    results = _results(fields, starting)
    # Money can be raked or split into cents, but a fraction of a tournament chip is no amount at all.
    paid = results.values() if cash else ()
    scale = scale_for(chain(starting, antes, blinds, [min_bet], wagers(steps), *paid))

    def by_seat(amounts: Sequence[Decimal]) -> dict[int, int]:
        return {seat: chips(amount, scale) for seat, amount in zip(seats, amounts, strict=True)}

    play = Play(seats, scale, steps)
    game = play.holdings.game(game)
    events: Sequence[Event] = play.events
    if not any(blinds) and (any(antes) or game is BOMB_POT) and (later := from_the_flop(events)):
        game, events = played_as(BOMB_POT, game), later
    elif game is BOMB_POT:
        raise Skip(UNREADABLE, "a bomb pot has no blinds, and starts with the flop")
    dead = fields.get("_dead_small_blind") is True
    forced = _forced_bets(game, by_seat(antes), by_seat(blinds), chips(min_bet, scale), dead_small_blind=dead)
    small, big, bb_ante = (max(chips(amount, scale), 0) for amount in stakes)
    forced = replace(forced, stakes=(small, big or forced.stakes[1]), bb_ante=bb_ante)
    table = seat_table(game, by_seat(starting), button, forced, play.holdings.whole(game))

    stacks, won = (by_seat(results[key]) if key in results else {} for key in _RESULTS)
    # Converters write winnings of all zeros when they found none.
    result = Result(stacks=stacks, won=won if any(won.values()) else {})
    return Record(
        origin=f"PHH hand {fields['hand']}" if type(fields.get("hand")) is int else "PHH hand",
        table=table,
        bb_ante_paid=forced.bb_ante_paid(table),
        events=events,
        result=result,
        cash=cash,
        may_stop_early=True,
        forfeited=frozenset(play.mucked),
        house_rules=_house_rules(table, chips(min_bet, scale)),
        foreign_rule=_foreign_rule(table, result, trimmed=fields.get("ante_trimming_status") is True),
    )


def _game(fields: Mapping[str, Any]) -> Variant:
    variant = required(fields, "variant")
    if not isinstance(variant, str) or not _VARIANT.fullmatch(variant):
        raise Skip(UNREADABLE, f"variant is {brief(variant)}, where no-limit hold'em is 'NT'")
    code = variant.strip().upper()
    if code not in _GAMES:
        raise Skip(OTHER_GAME, _OTHER_GAMES.get(code, f"variant {brief(variant)}"))
    for mode in (BOMB_POT, ALL_IN_OR_FOLD):
        if fields.get("_game") == mode.name:
            return played_as(mode, _GAMES[code])
    return _GAMES[code]


def _results(fields: Mapping[str, Any], starting: Sequence[Decimal]) -> dict[str, list[Decimal]]:
    results = {key: numbers(fields, key, len(starting)) for key in _RESULTS if key in fields}
    # pokerkit keeps each player's net gain from an ACPC log here. The name is open to any other use.
    with suppress(Skip):
        gains = list(map(bounded, numbers(fields, "_results", len(starting))))
        if not results and not sum(gains):
            return {
                "finishing_stacks": [
                    bounded(stack) + gain for stack, gain in zip(starting, gains, strict=True)
                ]
            }
    return results


def _seats(fields: Mapping[str, Any], count: int) -> tuple[list[int], int]:
    """Each player's seat, and the button's. The record's own seats are used if they go round in order."""
    recorded, button = fields.get("seats"), fields.get("_dealer_seat")
    if not _goes_round(recorded, count):
        recorded, button = list(range(1, count + 1)), None
    assert isinstance(recorded, list)
    if type(button) is not int or list(clockwise(recorded, button)) != recorded:
        button = None
    ours = seat_numbers(recorded, button)
    return [ours[seat] for seat in recorded], ours.get(button or recorded[-1], ours[recorded[-1]])


def _goes_round(seats: Any, count: int) -> bool:
    if not isinstance(seats, list) or not seats or any(type(seat) is not int for seat in seats):
        return False
    return len(seats) == count and list(clockwise(set(seats), seats[-1])) == seats


def _forced_bets(
    game: Variant, antes: dict[int, int], blinds: dict[int, int], min_bet: int, *, dead_small_blind: bool
) -> ForcedBets:
    if min(antes.values()) < 0:
        raise Skip(UNREADABLE, "an ante is negative")
    # pokerkit writes the post of a player who has just sat down as a negative blind.
    posts = {seat: -amount for seat, amount in blinds.items() if amount < 0}
    live = [(seat, amount) for seat, amount in blinds.items() if amount >= 0]
    first, *between, last = blinds.values()
    # All that may stand before a button blind is a straddle, and that is the larger of the two.
    alone = last > 0 and max(between, default=0) <= 0
    button_blind = game.allows_button_blind and alone and (first <= 0 or (first > last and bool(between)))
    if button_blind or not between:
        live = live[-1:] + live[:-1]
    two_blinds = len(live) > 1 and (between[0] if between else min(first, last)) > 0
    has_small = two_blinds and not button_blind and not dead_small_blind
    small, rest = (live[:1], live[1:]) if has_small else ([], live)
    rest = [(seat, amount) for seat, amount in rest if amount]
    straddles = dict(rest[1:])
    return ForcedBets(
        antes=antes,
        small=dict(small),
        big=dict(rest[:1]) | posts if rest else {},
        straddles=straddles,
        button_blind=button_blind,
        dead_small_blind=dead_small_blind,
        stakes=(0, min_bet // 2 if min_bet in straddles.values() else min_bet),
    )


def _house_rules(table: Table, min_bet: int) -> dict[str, str]:
    """The format's own reading: `min_bet` holds on every street, and a call matches the largest bet."""
    if min_bet not in (table.big_blind, table.largest_blind if table.variant.has_blinds else table.ante):
        raise Skip("a minimum bet other than the big blind")
    rules: dict[str, str] = {}
    if table.straddled and min_bet < table.largest_blind:
        rules |= {"straddle_open": "plus_big_blind", "postflop_min_bet": "big_blind"}
    if table.stacks[table.largest_blind_seat] < table.forced_bets()[table.largest_blind_seat]:
        rules["short_blind"] = "posted"
    return rules


def _foreign_rule(table: Table, result: Result, *, trimmed: bool) -> str:
    """A rule on antes that the record needs and no request can express, or else "".

    Trimmed antes must be matched like bets, and the others are dead money. A request has each way once.
    """
    paid = result.stacks or result.won
    if trimmed and table.bb_ante:
        # Real records say this of an ante that stayed in the pot, so only the result can tell.
        return "a big-blind ante that is handed back"
    if not trimmed and any(stack < table.ante and paid.get(seat) for seat, stack in table.stacks.items()):
        return "a short ante that can win the full antes"
    return ""
