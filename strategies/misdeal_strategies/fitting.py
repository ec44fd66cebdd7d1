"""Making a case that came from elsewhere into one that the target may be asked."""

import copy
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Any

from misdeal_oracles import Rules
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.table import OMISSIBLE, Table
from misdeal_strategies.hands import ruled
from misdeal_strategies.limits import Limits, clamped
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Case, Draft


def written_out(request: Any, rules: Rules) -> Any:
    """The request with the fields that a target may insist on, unless it is known to do without."""
    hand = request.get("hand") if isinstance(request, dict) else None
    if rules.omitted_fields == "accept" or not isinstance(hand, dict) or hand.keys() >= OMISSIBLE.keys():
        return request
    return {**request, "hand": hand | {key: value for key, value in OMISSIBLE.items() if key not in hand}}


def fitted(case: Case, scope: Scope) -> Case | None:
    """The same play within the limits: at other stakes, with other stacks, or beside players who fold."""
    if scope.admits(case.request, case.ruling):
        return case
    if case.ruling.hand is None or not scope.limits.breach(case.request):
        return None
    table = case.ruling.hand.table
    limits = scope.limits.of_game(table.variant.name)
    if len(table.seats) > limits.players[1]:
        return None
    play = _play_of(case, table)
    for request in _within(_with_players(case.request, table, limits.sizes.start), table, limits):
        other = ruled(Draft(case.op, request), scope.rules)
        if _play_of(other, table) == play and scope.admits(request, other.ruling):
            return other
    return None


def restaked(request: Any, times: Fraction | int) -> Any:
    """A copy with all chips multiplied. Its table must be readable."""
    changed = copy.deepcopy(request)
    hand = changed["hand"]
    # Entries may be shared within a request, and each is multiplied once.
    entries = {id(entry): entry for entry in hand["actions"]["entries"] if isinstance(entry, dict)}
    places = [(hand, "big_blind"), (hand, "small_blind"), (hand, "ante"), (hand, BB_ANTE)]
    places += [(player, "stack") for player in hand["players"]]
    places += [(entry, "amount") for entry in entries.values()]
    for owner, key in places:
        if type(owner.get(key)) is int:
            owner[key] = round(owner[key] * times)
    return changed


def _with_players(request: Any, table: Table, count: int) -> Any:
    """The hand with more players. They sit after the highest seat, and fold when their turn comes."""
    hand, first = request["hand"], max(table.seats) + 1
    added = [{"seat_no": first + n, "stack": 10 * table.big_blind} for n in range(count - len(table.seats))]
    entries = list(hand["actions"]["entries"])
    turn = sum(seat > table.largest_blind_seat and table.stacks[seat] > table.ante for seat in table.seats)
    entries[turn:turn] = [{"action": "fold"} for _ in added if turn <= len(entries)]
    actions = {**hand["actions"], "entries": entries}
    return {**request, "hand": {**hand, "players": [*hand["players"], *added], "actions": actions}}


def _within(request: Any, table: Table, limits: Limits) -> Iterator[Any]:
    nearest = limits.nearest_big_blind(table.big_blind)
    multiple = -(-nearest // table.big_blind) * table.big_blind
    for big_blind in dict.fromkeys((nearest, multiple, *map(limits.nearest_big_blind, (100, 10)))):
        changed = restaked(request, Fraction(big_blind, table.big_blind))
        hand = changed["hand"]
        for player in hand["players"]:
            if type(player["stack"]) is int:
                player["stack"] = clamped(player["stack"], limits.stacks(big_blind))
        if type(hand.get("ante")) is int:
            hand["ante"] = limits.nearest_ante(hand["ante"], big_blind)
        yield changed


def _play_of(case: Case, table: Table) -> Hashable:
    """The hand's play, as far as the seats of `table` have a part in it."""
    ruling, hand = case.ruling, case.ruling.hand
    if hand is None:
        return None
    moves = [
        (move.seat, move.kind, move.all_in, move.short) for move in hand.moves if move.seat in table.seats
    ]
    with_chips = [seat for seat in table.seats if hand.stacks.get(seat)]
    turn = hand.waiting and (hand.actor, hand.may_raise)
    return ruling.status, ruling.reason, hand.street, *moves, *with_chips, turn
