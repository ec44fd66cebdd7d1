"""Requests that differ in one field. A parser that caches under too small a key takes one for the other."""

import copy
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from misdeal_oracles.betting import Hand
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.table import NO_SEAT, blind_seats
from misdeal_oracles.verdicts import FIELDS
from misdeal_strategies.fitting import restaked
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.stream import Cells, Mix, cells_of
from misdeal_strategies.writing import Case, Draft

Edit = Sequence[tuple[tuple[Any, ...], Any]]
"""Paths in the hand, each with its new value. None takes a field out."""


def _amounts(fields: JsonObject, hand: Hand) -> Iterator[Edit]:
    entries = fields["actions"]["entries"]
    wagers = [place for place, entry in enumerate(entries) if entry["action"] in ("bet", "raise")]
    raises = [move for move in hand.moves if move.kind == "raise"]
    for place in wagers[-1:]:
        amount, step = entries[place]["amount"], 4 * hand.table.big_blind
        short = [move.bet_faced + move.increment_faced - 1 for move in raises[-1:]]
        for other in (amount + step, amount + 1, *short, amount - 1, hand.minimum, hand.all_in):
            yield [(("actions", "entries", place, "amount"), other)]


def _stacks(fields: JsonObject, hand: Hand) -> Iterator[Edit]:
    put_in = hand.contributions()
    most_in_first = sorted(enumerate(fields["players"]), key=lambda pair: -put_in[pair[1]["seat_no"]])
    for place, player in most_in_first[:2]:
        stack = player["stack"]
        for other in (stack + hand.table.big_blind, put_in[player["seat_no"]] - 1, stack - 1):
            yield [(("players", place, "stack"), other)]


def _antes(fields: JsonObject, hand: Hand) -> Iterator[Edit]:
    for key in (key for key in (BB_ANTE, "ante") if key in fields):
        for other in (fields[key] + max(1, hand.table.big_blind // 10), fields[key] - 1, 0):
            yield [((key,), other)]


def _making_it_all_in(fields: JsonObject, hand: Hand, entry: int, kind: str) -> Iterator[Edit]:
    """An illegal wager is often a legal all-in with another stack or ante."""
    spare = hand.all_in - fields["actions"]["entries"][entry]["amount"]
    if kind == "ante":
        yield [(("ante",), fields["ante"] + spare)]
    elif kind == "stack":
        place = [player["seat_no"] for player in fields["players"]].index(hand.actor)
        yield [(("players", place, "stack"), hand.table.stacks[hand.actor] - spare)]


def _blinds(fields: JsonObject, hand: Hand) -> Iterator[Edit]:
    for other in (fields["big_blind"] + 2, fields["big_blind"] - 2):
        yield [(("big_blind",), other)]


def _straddles(fields: JsonObject, hand: Hand) -> Iterator[Edit]:
    yield [(("straddle_seat",), NO_SEAT if hand.table.straddled else blind_seats(hand.table.seats)[2])]


def _last_words(fields: JsonObject, hand: Hand) -> Iterator[Edit]:
    entries = fields["actions"]["entries"]
    if entries and entries[-1]["action"] in ("call", "fold", "check"):
        for word in ("fold", "call", "check"):
            yield [(("actions", "entries", len(entries) - 1, "action"), word)]


def _cards(fields: JsonObject, hand: Hand) -> Iterator[Edit]:
    held = [player.get("hole_cards") for player in fields["players"]]
    for first in [place for place, cards in enumerate(held) if cards][:1]:
        for second in range(len(held)):
            yield [
                (("players", first, "hole_cards"), held[second]),
                (("players", second, "hole_cards"), held[first]),
            ]


_EDITS: Mapping[str, Callable[[JsonObject, Hand], Iterator[Edit]]] = {
    "amount": _amounts,
    "stack": _stacks,
    "ante": _antes,
    "big blind": _blinds,
    "straddle": _straddles,
    "word": _last_words,
    "cards": _cards,
}
KINDS = tuple(_EDITS)
_HELD_FOR = 40
_OF_A_WRONG_SIZE = ("below_minimum", "over_stack", "wrong_allin_amount")


def twins_of(case: Case, kind: str, scope: Scope) -> Iterator[Case]:
    """A case's twins of one kind that the rules tell from it. At least one of each pair is legal."""
    ruling = case.ruling
    if ruling.hand is None or ruling.status == "open":
        return
    edits: list[Edit] = []
    with suppress(LookupError, TypeError):
        edits = list(_EDITS[kind](case.request["hand"], ruling.hand))
        if ruling.entry is not None and ruling.reason in _OF_A_WRONG_SIZE:
            edits += _making_it_all_in(case.request["hand"], ruling.hand, ruling.entry, kind)
    for edit in edits:
        request = {**case.request, "hand": _edited(case.request["hand"], edit)}
        twin = ruled(Draft(case.op, request), scope.rules)
        statuses = {ruling.status, twin.ruling.status}
        is_told = (
            twin.ruling.verdict() != ruling.verdict() if statuses == {"ok"} else statuses == {"ok", "illegal"}
        )
        if is_told and scope.admits(twin.request, twin.ruling):
            yield twin


def _edited(fields: Any, edit: Edit) -> Any:
    for (key, *rest), value in edit:
        fields = copy.copy(fields)
        if rest:
            fields[key] = _edited(fields[key], [(tuple(rest), value)])
        elif value is None:
            fields.pop(key, None)
        else:
            fields[key] = value
    return fields


def disguised(cases: Sequence[Case], times: int, scope: Scope) -> list[Case]:
    """The cases with all chips multiplied, so that no cache has seen them. As they are, if that cannot be."""
    others = []
    for op, request, ruling in cases:
        # A cache may answer a malformed request too, as it did the sound one with the same key.
        with suppress(AttributeError, LookupError, TypeError):
            request = restaked(request, times)
        other = ruled(Draft(op, request), scope.rules)
        if other.ruling.reason != ruling.reason or not scope.admits(other.request, other.ruling):
            return list(cases)
        others.append(other)
    return others


def with_twins(cases: Iterable[tuple[Case, Cells]], mix: Mix, every: int) -> Iterator[tuple[Case, Cells]]:
    """Now and then a legal case is followed by a twin that the target's answers must tell from it.

    Every other round of kinds is held back, or a service might have both in flight at once.
    """
    held: deque[tuple[int, Case]] = deque()
    turn, due, tries = 0, every, 0
    for place, (case, cells) in enumerate(cases):
        yield case, cells
        if held and held[0][0] <= place:
            yield (late := held.popleft()[1]), cells_of(late)
        if place < due or case.ruling.status != "ok":
            continue
        kind, rounds = KINDS[turn % len(KINDS)], turn // len(KINDS)
        twins = twins_of(case, kind, mix) if kind != "amount" or _last_amount_is_free(case) else ()
        twin, tries = next((each for each in twins if _is_told(case, each, mix)), None), tries + 1
        if twin or tries > every:
            turn, due, tries = turn + 1, place + every, 0
        if twin and rounds % 2:
            held.append((place + _HELD_FOR, twin))
        elif twin:
            yield twin, cells_of(twin)


def _last_amount_is_free(case: Case) -> bool:
    """Then its twin catches a key that lacks the last amount, as well as one that lacks them all."""
    entries = case.request["hand"].get("actions", {}).get("entries", ())
    words = [entry["action"] for entry in entries if "amount" in entry]
    return words[-1:] in (["bet"], ["raise"])


def _is_told(case: Case, twin: Case, mix: Mix) -> bool:
    shown = (name for name in FIELDS[case.op] if case.op == "settle" or name in mix.fields)
    return twin.ruling.status != "ok" or any(
        twin.ruling.field(name) != case.ruling.field(name) for name in shown
    )
