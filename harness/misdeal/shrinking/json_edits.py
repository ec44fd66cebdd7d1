"""Edits to the JSON itself, for requests that are too broken to sketch, and for whatever a sketch kept."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import BB_ANTE, Op
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.table import NO_SEAT, blind_seats, clockwise
from misdeal_oracles.variants import GAMES, HOLDEM, Variant
from misdeal_strategies.facts import HAND_FIELDS
from misdeal_strategies.hands import first_spot
from misdeal_strategies.plain_cards import actor_cards
from misdeal_strategies.seating import plain_table
from misdeal_strategies.writing import Case, Draft, write_request

Path = tuple[Any, ...]

_SEAT_FIELDS = ("dealer_seat", "sb_seat", "bb_seat", "straddle_seat")
_PLAIN_NUMBERS = {
    "big_blind": (10, -10),
    "ante": (0, 1, -1),
    BB_ANTE: (10, -10),
    "stack": (100, 1000, -100),
    "straddle_seat": (-1,),
}
_TABLE_FIELDS = {*HAND_FIELDS, "hand", "players", "seat_no", "stack", "actions", "entries"}
_GONE = object()


def json_edits(case: Case, *, sketched: bool) -> Iterator[Draft]:
    """Smaller requests, made by editing the JSON. Fewer kinds are tried if the request was `sketched`."""
    op, request, ruling = case
    if not sketched:
        for plain in _on_a_plain_table(request, ruling.path):
            yield from _any_holder("decide", plain)
    players, entries = _at(request, "hand", "players"), _at(request, "hand", "actions", "entries")
    if isinstance(entries, list) and (not sketched or len(entries) < 3):
        for kept in sorted({0, 1, len(entries) // 2, len(entries) - 1}):
            if 0 <= kept < len(entries):
                yield from _any_holder(op, _changed(request, ("hand", "actions", "entries"), entries[:kept]))
    if isinstance(players, list) and not sketched:
        for index in range(len(players)):
            fewer = _changed(request, ("hand", "players", index), _GONE)
            yield from _any_holder(op, _reseated(fewer))
            yield Draft(op, fewer)
        yield from _any_holder(op, _reseated(request))
        yield from _any_holder(op, _changed(request, ("hand", "straddle_seat"), NO_SEAT))
        yield Draft(op, _restaked(request))
    for path, value in _places(request, ()):
        if not _is_needed(path, value):
            yield Draft(op, _changed(request, path, _GONE))
        for plainer in _plainer(path[-1], value) if not sketched or path[-1] == "amount" else ():
            yield Draft(op, _changed(request, path, plainer))


def _is_needed(path: Path, value: Any) -> bool:
    """A parser that crashes early does so without this field too, but the request would be wrong twice."""
    if "entries" in path[:-1]:
        return path[-1] in (("action", "amount") if value else ("action",))
    return path[-1] in _TABLE_FIELDS


def _on_a_plain_table(request: Any, field: str) -> Iterator[Any]:
    """Small tables on which nothing has been played, with only the `field` at fault taken from `request`."""
    match = re.fullmatch(r"hand(?:\.players\[(\d+)\])?\.(\w+)", field)
    if not match or match[2] in ("players", "actions"):
        return
    owner = request["hand"] if match[1] is None else request["hand"]["players"][int(match[1])]
    key, value = match[2], owner.get(match[2], _GONE)
    for size in (2, 3, 4, 5):
        table = plain_table(size, 10, 100, _variant(request))
        plain = write_request(table, first_spot(table, DEFAULT_RULES).entries, {})
        path = ("hand", key) if match[1] is None else ("hand", "players", 0, key)
        right = (plain["hand"] if match[1] is None else plain["hand"]["players"][0]).get(key)
        if value is _GONE and right is None:
            return
        for wrong in (right + value % 1,) if type(value) is float and type(right) is int else ():
            yield _changed(plain, path, wrong)
        if key in _SEAT_FIELDS and type(value) is int:
            yield from (_changed(plain, path, seat) for seat in range(size + 1))
        yield _changed(plain, path, value)


def _plainer(key: Any, value: Any) -> Iterator[Any]:
    if type(value) is int:
        yield from _PLAIN_NUMBERS.get(key, ((20, 10) if value >= 0 else (-20,)) if key == "amount" else ())
    elif type(value) is float and key in ("big_blind", "ante", "stack", "amount"):
        yield from (whole + value % 1 for whole in (100, 99, 20, 10, 0))
    elif key == "hole_cards":
        yield from dict.fromkeys("".join(actor_cards(game)) for game in GAMES.values())


def _variant(request: Any) -> Variant:
    return next((game for game in GAMES.values() if _at(request, "hand", game.named_by) == game.name), HOLDEM)


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _places(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inside:
        yield (*path, key), item
        yield from _places(item, (*path, key))


def _changed(value: Any, path: Path, new: Any) -> Any:
    """A copy of `value` with `new` at `path`. What is not on the path is shared."""
    value, key = copy.copy(value), path[0]
    if len(path) > 1:
        value[key] = _changed(value[key], path[1:], new)
    elif new is _GONE:
        del value[key]
    else:
        value[key] = new
    return value


def _players(request: Any) -> list[JsonObject]:
    players = _at(request, "hand", "players")
    return [player for player in players if isinstance(player, dict)] if isinstance(players, list) else []


def _any_holder(op: Op, request: Any) -> Iterator[Draft]:
    """The request as it is, then as a decision for each player in turn."""
    yield Draft(op, request)
    shown = [player["hole_cards"] for player in _players(request) if "hole_cards" in player]
    for index in range(len(_players(request))):
        moved = copy.deepcopy(request)
        for player in _players(moved):
            player.pop("hole_cards", None)
        _players(moved)[index]["hole_cards"] = (
            shown[0] if len(shown) == 1 else "".join(actor_cards(_variant(request)))
        )
        yield Draft("decide", moved)


def _reseated(request: Any) -> Any:
    """Seats numbered from 0 with the button in 0 and the blinds in place. Broken values stay broken."""
    request = copy.deepcopy(request)
    sound = [
        player
        for player in _players(request)
        if type(player.get("seat_no")) is int and player["seat_no"] >= 0
    ]
    old = sorted({player["seat_no"] for player in sound})
    for player in sound:
        player["seat_no"] = old.index(player["seat_no"])
    count = len(old) + len(_players(request)) - len(sound)
    if count >= 2:
        hand = request["hand"]
        due = (0, *blind_seats(clockwise(range(count), 0)))
        for key, seat in zip(_SEAT_FIELDS, due, strict=True):
            if type(hand.get(key)) is int and hand[key] >= 0:
                hand[key] = seat if count > 3 or key != "straddle_seat" else NO_SEAT
        if len(sound) == len(hand["players"]):
            hand["players"].sort(key=lambda player: player["seat_no"])
    return request


def _restaked(request: Any) -> Any:
    request = copy.deepcopy(request)
    places = [
        (request["hand"], "big_blind", 10),
        (request["hand"], "ante", 0 if _variant(request).has_blinds else 10),
        (request["hand"], BB_ANTE, 10),
    ]
    for container, key, plain in places + [(player, "stack", 100) for player in _players(request)]:
        if type(container.get(key)) is int and container[key] > 0:
            container[key] = plain
    return request
