"""The Poker Hand History format: TOML with one hand (`.phh`), or with one table for each (`.phhs`)."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import chain
from reprlib import repr as brief
from typing import Any

from misdeal.importing.lines import Block, Line, blocks
from misdeal.importing.notation import bounded, chips, read_cards, scale_for
from misdeal.importing.records import (
    MOST_CHARACTERS,
    OTHER_GAME,
    RUN_TWICE,
    UNREADABLE,
    Action,
    Cards,
    Record,
    Result,
    Skip,
)
from misdeal.importing.seating import ForcedBets, seat_numbers, seat_table
from misdeal_oracles.table import Table, clockwise

FIELD = re.compile(r"""\s*["']?(?:variant|starting_stacks|blinds_or_straddles)["']?\s*=""")

# A name with a dot is a table within a hand, and one with a leading underscore is the user's own.
_HAND_TABLE = re.compile(r"""\s*+\[\s*+(?:[^\W_][\w-]*+|"[^"]*+"|'[^']*+')\s*+\]\s*+(?:#.*)?$""")
_AMOUNT = re.compile(r"\d{1,20}(?:\.\d{0,20})?|\.\d{1,20}", re.ASCII)
_VARIANT = re.compile(r" *[A-Za-z0-9/]+ *")
_BOARD_SIZES = (3, 4, 5)
_RESULTS = ("finishing_stacks", "winnings")


def split(lines: Iterable[Line]) -> Iterator[Block]:
    # A hand pasted from a web page brings no-break spaces and code fences with it.
    plain = ((number, "" if line.startswith("```") else line.replace("\xa0", " ")) for number, line in lines)
    for block in blocks(plain, _HAND_TABLE.match, MOST_CHARACTERS):
        if block.too_long or any(line.strip()[:1] not in ("", "#") for line in block.lines):
            yield block


def read(block: Block) -> Record:
    fields = _fields(block)
    variant = _required(fields, "variant")
    if not isinstance(variant, str) or not _VARIANT.fullmatch(variant):
        raise Skip(UNREADABLE, f"variant is {brief(variant)}, where no-limit hold'em is 'NT'")
    if variant.strip().upper() != "NT":
        raise Skip(OTHER_GAME, f"variant {brief(variant)}")
    starting = _numbers(fields, "starting_stacks")
    if any(stack.is_infinite() for stack in starting):
        raise Skip("unknown stacks")
    seats = _seats(fields.get("seats"), len(starting))
    antes, blinds = (_forced(fields, key, len(seats)) for key in ("antes", "blinds_or_straddles"))
    min_bet = _number(_required(fields, "min_bet"), "min_bet")
    steps = _steps(_required(fields, "actions"))

    cash = "currency" in fields or "currency_symbol" in fields
    wagers = [_amount(step[2]) for step in steps if step[1:2] == ["cbr"] and len(step) > 2]
    results = _results(fields, starting)
    # Money can be raked or split into cents, but a fraction of a tournament chip is no amount at all.
    scale = scale_for(chain(starting, antes, blinds, [min_bet], wagers, *(results.values() if cash else ())))

    def by_seat(amounts: Sequence[Decimal]) -> dict[int, int]:
        return {seat: chips(amount, scale) for seat, amount in zip(seats, amounts, strict=True)}

    def stated(key: str) -> dict[int, int]:
        return by_seat(results[key]) if key in results else {}

    play = _Play(seats, scale, steps)
    forced = _forced_bets(by_seat(antes), by_seat(blinds), chips(min_bet, scale))
    table = seat_table(by_seat(starting), seats[-1], forced, play.cards)
    won, stacks, number = stated("winnings"), stated("finishing_stacks"), fields.get("hand")
    untrimmed = fields.get("ante_trimming_status") is not True and any(
        table.stacks[seat] < ante and (stacks or won).get(seat) for seat, ante in table.antes().items()
    )
    return Record(
        origin=f"PHH hand {number}" if type(number) is int else "PHH hand",
        table=table,
        events=play.events,
        # Converters write winnings of all zeros when they found none.
        result=Result(stacks=stacks, won=won if any(won.values()) else {}),
        cash=cash,
        may_stop_early=True,
        forfeited=frozenset(play.mucked),
        house_rules=_house_rules(table, chips(min_bet, scale)),
        foreign_rule="a short ante that can win the full antes" if untrimmed else "",
    )


def _fields(block: Block) -> dict[str, Any]:
    try:
        fields = tomllib.loads("\n".join(block.lines), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + block.line - 1), str(error))
        raise Skip(UNREADABLE, f"not TOML: {place[:200]}") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise Skip(UNREADABLE, "a number is too long, or the nesting too deep") from None
    return next(iter(fields.values())) if _HAND_TABLE.match(block.lines[0]) else fields


def _required(fields: Mapping[str, Any], key: str) -> Any:
    if key not in fields:
        raise Skip(UNREADABLE, f"{key} is missing")
    return fields[key]


def _number(value: Any, key: str) -> Decimal:
    if type(value) not in (int, Decimal):
        raise Skip(UNREADABLE, f"{key} has {brief(value)} where a number belongs")
    return Decimal(value)


def _numbers(fields: Mapping[str, Any], key: str, count: int | None = None) -> list[Decimal]:
    values = _required(fields, key)
    if not isinstance(values, list) or count not in (None, len(values)):
        raise Skip(UNREADABLE, f"{key} must list one number for each player")
    return [_number(value, key) for value in values]


def _results(fields: Mapping[str, Any], starting: Sequence[Decimal]) -> dict[str, list[Decimal]]:
    results = {key: _numbers(fields, key, len(starting)) for key in _RESULTS if key in fields}
    # pokerkit keeps each player's net gain from an ACPC log here. The name is open to any other use.
    with suppress(Skip):
        gains = list(map(bounded, _numbers(fields, "_results", len(starting))))
        if not results and not sum(gains):
            return {
                "finishing_stacks": [
                    bounded(stack) + gain for stack, gain in zip(starting, gains, strict=True)
                ]
            }
    return results


def _forced(fields: Mapping[str, Any], key: str, count: int) -> list[Decimal]:
    """In the order of the players. Heads-up the format lists the button first, and only here."""
    value = _required(fields, key)
    # pokerkit also takes one number for everyone, and a list without its last zeros.
    values = value + [0] * (count - len(value)) if isinstance(value, list) else [value] * count
    amounts = _numbers({key: values}, key, count)
    return amounts[::-1] if count == 2 else amounts


def _seats(recorded: Any, count: int) -> list[int]:
    """Each player's seat, the button last. The record's own seats are used if they go round that way."""
    if isinstance(recorded, list) and recorded and all(type(seat) is int for seat in recorded):
        in_order = len(recorded) == count and list(clockwise(set(recorded), recorded[-1])) == recorded
    else:
        in_order = False
    recorded = recorded if in_order else range(1, count + 1)
    numbers = seat_numbers(recorded)
    return [numbers[seat] for seat in recorded]


def _forced_bets(antes: dict[int, int], blinds: dict[int, int], min_bet: int) -> ForcedBets:
    if min(antes.values()) < 0:
        raise Skip(UNREADABLE, "an ante is negative")
    # pokerkit writes the post of a player who has just sat down as a negative blind.
    posts = {seat: -amount for seat, amount in blinds.items() if amount < 0}
    live = [(seat, amount) for seat, amount in blinds.items() if amount >= 0]
    if len(blinds) == 2:
        live.reverse()
    amounts = list(blinds.values())
    has_small = len(live) > 1 and (min(amounts) > 0 if len(amounts) == 2 else amounts[1] > 0)
    small, rest = (live[:1], live[1:]) if has_small else ([], live)
    rest = [(seat, amount) for seat, amount in rest if amount]
    straddles = dict(rest[1:])
    return ForcedBets(
        antes=antes,
        small=dict(small),
        big=dict(rest[:1]) | posts if rest else {},
        straddles=straddles,
        stakes=(0, min_bet // 2 if min_bet in straddles.values() else min_bet),
    )


def _house_rules(table: Table, min_bet: int) -> dict[str, str]:
    """The format's own reading: `min_bet` holds on every street, and a call matches the largest bet."""
    if min_bet not in (table.big_blind, table.largest_blind):
        raise Skip("a minimum bet other than the big blind")
    rules: dict[str, str] = {}
    if min_bet < table.largest_blind:
        rules |= {"straddle_open": "plus_big_blind", "postflop_min_bet": "big_blind"}
    if table.stacks[table.largest_blind_seat] < table.forced_bets()[table.largest_blind_seat]:
        rules["short_blind"] = "posted"
    return rules


def _steps(actions: Any) -> list[list[str]]:
    """The words of each action, without commentary."""
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise Skip(UNREADABLE, "actions must be a list of strings")
    return [words for action in actions if (words := action.partition("#")[0].split())]


def _amount(text: str) -> Decimal:
    if not _AMOUNT.fullmatch(text):
        raise Skip(UNREADABLE, f"{brief(text)} is not an amount")
    return Decimal(text)


class _Play:
    """The moves and cards in a hand's actions."""

    def __init__(self, seats: Sequence[int], scale: int, steps: Iterable[list[str]]) -> None:
        self.events: list[Action | Cards] = []
        self.cards: dict[int, Cards] = {}
        self.mucked: set[int] = set()
        self._board: Cards = ()
        players = {f"p{place}": seat for place, seat in enumerate(seats, start=1)}
        for step in steps:
            match step:
                case [player, "f"] if player in players:
                    self.events.append(Action(players[player], "fold"))
                case [player, "cc", *said] if player in players and len(said) < 2:
                    self.events.append(Action(players[player], "call"))
                case [player, "cbr", amount] if player in players:
                    self.events.append(Action(players[player], "raise", chips(_amount(amount), scale)))
                case ["d", "db", *cards] if cards:
                    self._deal_board("".join(cards))
                case ["d", "dh", player, *cards] if player in players and cards:
                    seat = players[player]
                    self.cards[seat] = self.cards.get(seat, ()) + (read_cards("".join(cards)) or ())
                case [player, "sm"] if player in players:
                    self.mucked.add(players[player])
                case [player, "sm", *cards] if player in players:
                    shown = None if cards == ["-"] else read_cards("".join(cards))
                    if shown and len(shown) > 1:
                        self.cards[players[player]] = shown
                case _:
                    raise Skip(UNREADABLE, f"no such player or action: {brief(' '.join(step))}")
        self.cards = {seat: cards for seat, cards in self.cards.items() if len(cards) > 1}

    def _deal_board(self, text: str) -> None:
        """Cards may come one at a time or all at once, so the streets are counted out here."""
        if (cards := read_cards(text)) is None:
            raise Skip("unknown board cards")
        for card in cards:
            self._board += (card,)
            if len(self._board) > _BOARD_SIZES[-1]:
                raise Skip(RUN_TWICE)
            if len(self._board) in _BOARD_SIZES:
                self.events.append(self._board if len(self._board) == _BOARD_SIZES[0] else (card,))
