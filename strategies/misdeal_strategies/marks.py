"""What a case puts to the test, as marks with weights: branches and bounds of the rules, and situations.

A legal case tests every step of its hand. An illegal one tests only the check that must refuse it.
"""

import re
from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from itertools import compress, product
from operator import eq
from typing import Any

from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import WHEELS, has_two_sets, strength
from misdeal_oracles.entries import BOARD, WAGERS, WORDS
from misdeal_oracles.fields import loose_number
from misdeal_oracles.objections import REASONS
from misdeal_oracles.table import LAST_SEAT, NO_SEAT, Table, blind_seats, clockwise
from misdeal_oracles.trace import hands_before_moves
from misdeal_oracles.variants import HOLDEM
from misdeal_strategies.facts import HAND_FIELDS, deepest_opponent, facts, odd_chips, with_chips
from misdeal_strategies.games import DEFAULT_GAMES, choices_needed
from misdeal_strategies.lines import marks_of_the_line, setting_of
from misdeal_strategies.situations.decisions import decision_situations, forced_bet_situations
from misdeal_strategies.situations.games import of_a_decision
from misdeal_strategies.situations.names import GAME_SITUATIONS
from misdeal_strategies.stream import Cells
from misdeal_strategies.writing import Case

Marks = dict[Hashable, float]
_Weighted = Iterator[tuple[Hashable, float]]
_ONE_UNDER = {"big_blind": 0, "ante": -1, "stack": 0, "seat_no": -1, "straddle_seat": -2}
_OF_GAMES = frozenset().union(*GAME_SITUATIONS.values())
_OF_A_LIMIT = ("below_minimum", "not_reopened", "over_pot_limit", "not_all_in")
_OF_A_BLIND = ("wrong_small_blind", "wrong_big_blind", "wrong_straddle")
_BLIND_SEATS = ("sb_seat", "bb_seat", "straddle_seat")
_BOUNDS = (
    "least stack",
    "deepest stack",
    "over 24 bits",
    "over 31 bits",
    "least blind",
    "blind above all chips",
    "least small blind",
    "least ante",
    "listing_order",
    "exact straddle",
)


def marks_of(case: Case, cells: Cells, fields: Collection[str]) -> Marks:
    """What a case would test, with weights. What the target's `fields` cannot show has little."""
    marks, needed = _marks(case, cells, fields), choices_needed(case.request, case.ruling)
    if needed in ((), DEFAULT_GAMES):
        return marks
    # Each game may have code of its own, so what one has tested counts for no other.
    return {(needed, mark): weight for mark, weight in marks.items()}


def _marks(case: Case, cells: Cells, fields: Collection[str]) -> Marks:
    op, request, ruling = case
    if ruling.status in ("open", "unsupported"):
        return {ruling.reason: 0.6}
    if ruling.status != "ok" or ruling.hand is None:
        if REASONS.get(ruling.reason) == "format":
            # A saved case may be broken further on than the place where the reference refused it.
            with suppress(AttributeError, LookupError, TypeError):
                return {ruling.reason: 5, **dict(_of_a_wrong_form(request, ruling))}
            return {ruling.reason: 5}
        return {ruling.reason: 5, **dict(_of_a_wrong_move(request, ruling, "min_raise_to" in fields))}
    hand = ruling.hand
    shown = 0.6 if op == "settle" else 1.0 if fields else 0.15
    marks: Marks = {cell: shown * (0.06 if cell[1] else 2) for cell in product(*cells)}
    marks.update(dict.fromkeys(facts(request, ruling, _BOUNDS), 1.5))
    marks.update(_of_a_table(request["hand"], hand.table))
    marks.update(_of_moves(hand, request["hand"]["actions"]["entries"]))
    marks.update(marks_of_the_line(hand))
    if hand.table.variant is not HOLDEM or hand.table.bb_ante:
        marks.update(_of_another_game(hand, cells, shown))
    if hand.waiting and hand.can_exceed_bet and not hand.opponent_has_chips:
        marks["no opponent", len(hand.live) < len(hand.table.seats)] = 2 * shown
    if op == "settle":
        marks.update(_of_a_showdown(hand, ruling))
    return marks


def _near(value: int, bound: int) -> int:
    """How near a number is to an edge: -2 well under, -1 one under, 0 on it, and so on."""
    return max(-2, min(2, value - bound))


def _forced(table: Table) -> tuple[bool, bool, bool]:
    return len(table.seats) == 2, table.straddled, table.has_antes


def _word(entry: dict[str, Any]) -> str:
    return str(entry["action"]) if entry["action"] in WORDS else BOARD


def _of_a_table(fields: dict[str, Any], table: Table) -> _Weighted:
    yield from ((("forced", name), 1.5) for name in forced_bet_situations(table))
    yield ("table", len(table.seats), table.straddled), 0.7
    for key in ("dealer_seat", *_BLIND_SEATS):
        if fields.get(key) in (0, LAST_SEAT):
            yield (key, fields[key]), 0.7
    yield from ((("field", key), 1) for key in fields.keys() ^ {*HAND_FIELDS, "players", "actions"})


def _of_moves(hand: Hand, entries: list[Any]) -> _Weighted:
    table, forced = hand.table, _forced(hand.table)
    roles = {
        table.button: "button",
        table.sb_seat: "small",
        table.bb_seat: "big",
        table.straddle_seat: "straddle",
    }
    moves, street, raises, shorts = iter(hand.moves), -1, 0, 0
    own: dict[int, tuple[str, int, int]] = {}
    before = ""
    for entry in entries:
        word = _word(entry)
        if len(entry) > 1 + (word in WAGERS):
            yield ("harmless", word, *entry), 0.4
        if word == BOARD:
            yield ("closed by", before, street, forced), 0.25
            continue
        move = next(moves)
        if move.street != street:
            street, raises, shorts, own = move.street, 0, 0, {}
            yield ("opens", street, roles.get(move.seat), forced), 0.3
        kind, faced, full_raises = own.get(move.seat, ("", 0, 0))
        role = "" if street else roles.get(move.seat, "")
        before = f"{word} {move.all_in} {role}"
        yield ("move", word, move.all_in, kind, role, raises > 0), 0.3
        yield ("on", word, move.all_in, street, min(raises, 3)), 0.15
        if move.kind == "raise":
            size = _near(move.lift, move.increment_faced)
            yield ("size", word, size, move.all_in), 1
            yield ("size after", size, move.all_in, min(raises, 2), min(shorts, 2)), 0.7
            yield ("size at", size == 0, min(raises, 2), street, forced), 0.3
            yield ("raises", raises), 0.4
            risen = _near(move.bet_faced - faced, move.increment_faced) if kind else None
            is_unraised_since = full_raises == raises - shorts
            yield ("right", kind, role if shorts else "", min(shorts, 3), risen, is_unraised_since), 1
            raises, shorts = raises + 1, shorts + move.short
        elif move.all_in:
            yield ("all-in call", word, _near(move.total, move.bet_faced)), 1
        own[move.seat] = move.kind, max(move.total, move.bet_faced), raises - shorts
    yield from ((("entries", size), 0.5) for size in (16, 32, 48) if len(entries) > size)


def _of_another_game(hand: Hand, cells: Cells, shown: float) -> _Weighted:
    """What is new in a game is where its bugs are, so that counts at each kind of table, and unraised too."""
    forced, raises = _forced(hand.table), min(2, sum(move.kind == "raise" for move in hand.moves))
    for name in _OF_GAMES.intersection(cells.situations):
        yield (name, forced, hand.street > 0, raises, bool(hand.waiting) and hand.may_raise), shown
    if not hand.table.variant.has_blinds and not hand.moves:
        yield ("no move", bool(hand.waiting)), 1
    for move, before in zip(hand.moves, hands_before_moves(hand), strict=True):
        if move.kind == "raise" and move.total == before.limit:
            yield ("pot raise", move.street, bool(before.current_bet), move.all_in), 1.5
            yield ("pot raise at", forced, move.street > 0, bool(before.acted_at)), 1
            yield from ((("pot raise", name), 1.5) for name in of_a_decision(before))


def _of_a_showdown(hand: Hand, ruling: Ruling) -> _Weighted:
    settled = ruling.settlement
    yield from ((("returned", min(2, chips)), 1) for chips in settled.returned.values())
    for shares in compress(settled.shares, odd_chips(settled)):
        is_by_seat = list(shares) == sorted(shares)
        yield ("odd chips", hand.table.button in shares, is_by_seat, min(3, len(shares))), 1
    if not settled.strengths:
        yield ("all fold", hand.street > 0, bool(hand.table.hole_cards)), 4
        return
    ranked = sorted(((each, seat) for seat, each in settled.strengths.items()), reverse=True)
    (best, seat), (second, other) = ranked[:2]
    depth = next((place for place, is_same in enumerate(map(eq, best, second)) if not is_same), -1)
    cards = [hand.table.hole_cards[each] + hand.board for each in (seat, other)]
    # A parser that passes over the deciding card is seen only if the later ones do not agree with it.
    yield ("duel", best[0], depth, best[depth + 1 :] > second[depth + 1 :]), 2
    yield ("against", best[0], second[0], second == strength(hand.board)), 0.7
    yield ("wheel", best in WHEELS, second in WHEELS, any(map(has_two_sets, cards))), 1.5
    yield ("ranks", best[0], depth, len({card[0] for card in cards[0]})), 0.5


def _of_a_wrong_form(request: Any, ruling: Ruling) -> _Weighted:
    reason, street = ruling.reason, ruling.hand and ruling.hand.street
    keys = re.findall(r"\w+", ruling.path)
    place, value = tuple(key for key in keys if not key.isdecimal()), _at(request, keys)
    yield (reason, place), 1.2
    yield (reason, "last" if ruling.entry is None else "entry", _kind_of(value)), 1.2
    if reason == "number_too_small" and value == _ONE_UNDER.get(place[-1]):
        yield ("one under", place), 3.5
    yield (reason, place, _kind_of(value), street), 0.3
    if reason == "player_count":
        yield (reason, len(value)), 1.2
    elif reason == "duplicate_card" or not place:
        action = _entry_at_fault(request, ruling).get("action", "")
        yield (reason, "at", street, action if action in WORDS else len(action)), 1.2
    if reason in _OF_A_BLIND:
        yield from _of_a_wrong_blind(reason, request["hand"])
    if reason == "wrong_card_count" and "hole_cards" in place and "game_type" in request["hand"]:
        yield (reason, len(value)), 3
    if reason == "duplicate_card" and "game_type" in request["hand"]:
        held = filter(None, (player.get("hole_cards") for player in request["hand"]["players"]))
        yield (reason, "of a last hole card", any(str(request).count(cards[-2:]) > 1 for cards in held)), 3
    if reason == "duplicate_seat":
        stacks = [player["stack"] for player in request["hand"]["players"]]
        yield (reason, len(set(stacks)) < len(stacks)), 2


def _of_a_wrong_blind(reason: str, fields: dict[str, Any]) -> _Weighted:
    """What tells a parser that trusts a blind's seat from one that never looks at it."""
    has_cards = {_seat(player, "seat_no"): "hole_cards" in player for player in fields["players"]}
    button, which = _seat(fields, "dealer_seat"), _OF_A_BLIND.index(reason)
    small, big, _ = given = [_seat(fields, key) for key in _BLIND_SEATS]
    is_heads_up = len(has_cards) == 2
    due = blind_seats(clockwise(has_cards, button), dead_small_blind=small == NO_SEAT and not is_heads_up)
    yield (reason, min(4, len(has_cards))), 1
    yield ("blind", given[which] < due[which]), 2
    yield (
        (
            reason,
            is_heads_up,
            small == big,
            small in has_cards,
            big in has_cards,
            has_cards.get(button, False),
        ),
        1.5,
    )


def _seat(holder: dict[str, Any], key: str) -> int:
    number = loose_number(holder.get(key))
    return NO_SEAT if number is None else int(number)


def _of_a_wrong_move(request: Any, ruling: Ruling, states_limits: bool) -> _Weighted:
    reason, hand = ruling.reason, ruling.hand
    assert hand is not None
    entry = _entry_at_fault(request, ruling)
    word, stacks_left = _word(entry) if entry else ruling.op, with_chips(hand)
    yield (reason, word, len(hand.live) == 1, ruling.op), 2
    yield (reason, word, hand.street, len(stacks_left) < 2), 0.7
    if not hand.waiting:
        may_be_asked = stacks_left[:1] == list(hand.table.hole_cards)
        has_played = bool(hand.moves) and hand.last_move.street == hand.street
        state = hand.finished, len(hand.live) > 1, may_be_asked, len(stacks_left) == 1, has_played
        yield (reason, *state), 2.5 if may_be_asked else 0.3
        yield from (((reason, may_be_asked, each), 0.9 if may_be_asked else 0.1) for each in setting_of(hand))
        if may_be_asked and any(hand.bets[seat] < hand.current_bet for seat in stacks_left):
            yield (reason, "below the bet", has_played and hand.last_move.all_in, hand.table.has_antes), 2.5
        return
    bounds = {
        "below_minimum": min(hand.minimum, hand.all_in),
        "not_above_bet": hand.current_bet,
        "over_pot_limit": hand.maximum,
    }
    off = _near(entry["amount"], bounds.get(reason, hand.all_in)) if type(entry.get("amount")) is int else 0
    yield (reason, off, hand.can_exceed_bet, bool(hand.bets[hand.actor])), 2
    yield (reason, "for the effective stack", entry.get("amount") == deepest_opponent(hand)), 1.5
    # Where the limits of a raise are not stated, only a step over them shows where they lie.
    is_at_the_edge = off != -2 if reason in ("below_minimum", "not_reopened") else off == 1
    is_only_sign = not states_limits and reason in _OF_A_LIMIT and (is_at_the_edge or reason == "not_all_in")
    yield (reason, off, min(hand.street, 1), _forced(hand.table)), 1.2 if is_only_sign else 0.2
    yield (reason, off, hand.street), 1 if is_only_sign else 0.1
    if reason in ("over_pot_limit", "not_all_in"):
        setting = _forced(hand.table), hand.street > 0, bool(hand.acted_at)
        yield (reason, word, off, *setting), 1 if is_only_sign else 0.3
    if abs(off) < 2:
        yield from (((reason, "in", each), 0.9 if is_only_sign else 0.3) for each in setting_of(hand))
    yield from (((reason, name), 0.9 if is_only_sign else 0.1) for name in decision_situations(hand))


def _entry_at_fault(request: Any, ruling: Ruling) -> dict[str, Any]:
    return {} if ruling.entry is None else request["hand"]["actions"]["entries"][ruling.entry]


def _at(request: Any, keys: list[str]) -> Any:
    try:
        for key in keys if keys[:1] == ["hand"] else ():
            request = request[int(key) if key.isdecimal() else key]
    except (LookupError, TypeError):
        return ...
    return request


def _kind_of(value: Any) -> Hashable:
    if type(value) is int:
        return max(-2, min(1, value))
    return min(len(value), 9) if type(value) is str else type(value).__name__
