"""The table that a request describes: stakes, seats, stacks and hole cards."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from reprlib import repr as brief
from typing import Any

from misdeal_oracles.cards import DECK
from misdeal_oracles.fields import (
    JsonObject,
    a_list,
    a_string,
    an_object,
    cards_in,
    loose_number,
    optional,
    required,
    whole,
)
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.objections import Illegal, Matters
from misdeal_oracles.rules import Rules
from misdeal_oracles.variants import HOLDEM, Variant, read_variant

NO_SEAT = -1
LAST_SEAT = 8
MOST_PLAYERS = 9
"""A tenth needs a seat above the last, which is an open matter."""
DEEPEST_IN_BIG_BLINDS = 2000
OMISSIBLE = {"ante": 0, "straddle_seat": NO_SEAT}


@dataclass(slots=True, kw_only=True)
class Table:
    big_blind: int
    small_blind: int
    ante: int
    seats: tuple[int, ...]
    """Clockwise from the button's left, so the button is last."""
    bb_ante: int = 0
    dead_button: int = NO_SEAT
    """The empty seat at which the button lies, if it does."""
    sb_seat: int
    bb_seat: int
    straddle_seat: int = NO_SEAT
    post_seats: tuple[int, ...] = ()
    stacks: Mapping[int, int]
    hole_cards: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    variant: Variant = HOLDEM

    @property
    def button(self) -> int:
        """The player who is last to act after the flop."""
        return self.seats[-1]

    @property
    def dealer_seat(self) -> int:
        return self.seats[-1] if self.dead_button == NO_SEAT else self.dead_button

    @property
    def has_button_blind(self) -> bool:
        return self.sb_seat == NO_SEAT and self.bb_seat == self.seats[-1]

    @property
    def has_dead_small_blind(self) -> bool:
        return self.sb_seat == NO_SEAT and self.bb_seat != self.seats[-1]

    @property
    def straddled(self) -> bool:
        return self.straddle_seat != NO_SEAT

    @property
    def largest_blind(self) -> int:
        return 2 * self.big_blind if self.straddled else self.big_blind

    @property
    def largest_blind_seat(self) -> int:
        return self.straddle_seat if self.straddled else self.bb_seat

    @property
    def has_antes(self) -> bool:
        return self.ante > 0 or self.bb_ante > 0

    def smallest_bet(self, rules: Rules) -> int:
        """Rule 3: where the increment starts after the flop."""
        if not self.variant.has_blinds:
            return self.ante if rules.bomb_min_bet == "ante" and self.ante else self.big_blind
        return self.largest_blind if rules.postflop_min_bet == "largest_blind" else self.big_blind

    def antes(self) -> dict[int, int]:
        """What each seat owes to the pot before the cards are dealt. It is no part of a bet."""
        owed = dict.fromkeys(self.seats, self.ante)
        if self.bb_ante:
            owed[self.bb_seat] += self.bb_ante
        return owed

    def bb_ante_paid(self, rules: Rules) -> int:
        """TDA 2024, RP-11: a big blind who cannot cover both pays the blind first."""
        if not self.bb_ante:
            return 0
        blind = self.blinds().get(self.bb_seat, 0) if rules.bb_ante_order == "blind_first" else 0
        return max(0, min(self.bb_ante, self.stacks[self.bb_seat] - self.ante - blind))

    def blinds(self) -> dict[int, int]:
        """The bets that are owed after the antes. A poster who is also a blind pays the blind."""
        if not self.variant.has_blinds:
            return {}
        owed = dict.fromkeys(self.post_seats, self.big_blind)
        owed[self.sb_seat] = self.small_blind
        owed[self.bb_seat] = self.big_blind
        owed[self.straddle_seat] = 2 * self.big_blind
        owed.pop(NO_SEAT, None)
        return owed

    def forced_bets(self) -> dict[int, int]:
        """All that each seat owes. With no more than this, a player is all-in before the deal."""
        owed = self.antes()
        for seat, blind in self.blinds().items():
            owed[seat] += blind
        return owed

    def after(self, seat: int) -> tuple[int, ...]:
        """Every seat clockwise from the left of `seat`, ending with `seat` itself."""
        start = self.seats.index(seat) + 1
        return self.seats[start:] + self.seats[:start]

    def but(self, **changes: Any) -> Table:
        """As `dataclasses.replace`, which is too slow for each stack that the generator cuts."""
        return Table(**dict(zip(_FIELDS, _values_of(self), strict=True), **changes))


_FIELDS = [each.name for each in fields(Table)]
_values_of = attrgetter(*_FIELDS)


def clockwise(seats: Iterable[int], button: int) -> tuple[int, ...]:
    """Occupied seats from the button's left round to the button, whose own seat may be empty."""
    rising = sorted(seats)
    start = bisect_right(rising, button)
    return tuple(rising[start:] + rising[:start])


def blind_seats(
    seats: tuple[int, ...], *, dead_small_blind: bool = False, button_blind: bool = False
) -> tuple[int, int, int]:
    """Where the small blind, the big blind and a straddle sit. Heads-up the button is the small blind."""
    if button_blind:
        return NO_SEAT, seats[-1], seats[0]
    if dead_small_blind:
        return NO_SEAT, seats[0], seats[1]
    if len(seats) == 2:
        return seats[1], seats[0], NO_SEAT
    return seats[0], seats[1], seats[2]


def read_table(request: Any, rules: Rules, *, for_target: bool = False) -> tuple[Table, list[Any]]:
    """The table of a request, and its entries still unread. Raises an `Objection`.

    The matter `omitted_fields` binds only a target: we can read such a request, and it may not.
    """
    matters = Matters(rules)
    hand = an_object(required(an_object(request, "the request"), "hand", ""), "hand")
    variant = read_variant(hand, matters)
    optional(request, "request_id", "", "", matters)
    optional(hand, "gameuuid", "", "hand", matters)

    big_blind = whole(required(hand, "big_blind", "hand"), 1, "hand.big_blind", matters)
    ante = whole(optional(hand, "ante", 0, "hand", matters), 0, "hand.ante", matters)
    bb_ante = whole(optional(hand, BB_ANTE, 0, "hand", matters), 0, "hand.bb_ante", matters)
    small_blind = _read_small_blind(hand, big_blind, matters)
    stacks, hole_cards = _read_players(hand, big_blind, variant, matters)
    actions = an_object(required(hand, "actions", "hand"), "hand.actions")
    entries = a_list(required(actions, "entries", "hand.actions"), "hand.actions.entries")
    button, seats, sb_seat, bb_seat, straddle_seat = _read_positions(hand, stacks, variant, matters)
    if straddle_seat != NO_SEAT and variant.has_blinds and stacks[straddle_seat] - ante < 2 * big_blind:
        matters.meet(
            "short_straddle", f"seat {straddle_seat} cannot cover the straddle", "hand.straddle_seat"
        )
    post_seats = _read_posts(hand, stacks, matters)
    for key in OMISSIBLE if for_target else ():
        if key not in hand:
            matters.meet("omitted_fields", f"{key} is left out", f"hand.{key}")
    matters.decide()
    table = Table(
        big_blind=big_blind,
        small_blind=small_blind,
        ante=ante,
        bb_ante=bb_ante,
        seats=seats,
        dead_button=NO_SEAT if button in stacks else button,
        sb_seat=sb_seat,
        bb_seat=bb_seat,
        straddle_seat=straddle_seat,
        post_seats=post_seats,
        stacks=stacks,
        hole_cards=hole_cards,
        variant=variant,
    )
    return table, entries


def _read_small_blind(hand: JsonObject, big_blind: int, matters: Matters) -> int:
    half, path = big_blind // 2, "hand.small_blind"
    if big_blind % 2:
        matters.meet("odd_blinds", f"the big blind of {big_blind} has no whole half", "hand.big_blind")
    if (stated := optional(hand, "small_blind", None, "hand", matters)) is None:
        return half
    if big_blind % 2 or loose_number(stated) != half:
        matters.meet("odd_blinds", f"small_blind is {brief(stated)}, not half the big blind", path)
        if matters.rules.odd_blinds != "accept":
            # What the field may hold is unsettled too: a parser may well pass over it.
            return half
    small_blind = whole(stated, 1, path, matters)
    if small_blind > big_blind:
        message = f"hand.big_blind must be at least the small blind of {brief(small_blind)}, not {big_blind}"
        raise Illegal("number_too_small", message, "hand.big_blind")
    return small_blind


def _read_players(
    hand: JsonObject, big_blind: int, variant: Variant, matters: Matters
) -> tuple[dict[int, int], dict[int, tuple[str, ...]]]:
    players = a_list(required(hand, "players", "hand"), "hand.players")
    if not 2 <= len(players) <= variant.most_players:
        message = f"a hand has 2 to {variant.most_players} players, not {len(players)}"
        raise Illegal("player_count", message, "hand.players")
    stacks: dict[int, int] = {}
    hole_cards: dict[int, tuple[str, ...]] = {}
    seen: set[str] = set()
    for index, player in enumerate(players):
        where = f"hand.players[{index}]"
        an_object(player, where)
        seat = whole(required(player, "seat_no", where), 0, where + ".seat_no", matters)
        stack = whole(required(player, "stack", where), 1, where + ".stack", matters)
        if seat in stacks:
            raise Illegal("duplicate_seat", f"two players sit in seat {seat}", where + ".seat_no")
        if seat > LAST_SEAT:
            matters.meet("oversize", f"seat {seat} is above {LAST_SEAT}", where + ".seat_no")
        if stack > DEEPEST_IN_BIG_BLINDS * big_blind:
            matters.meet("oversize", f"seat {seat} has over 2,000 big blinds", where + ".stack")
        stacks[seat] = stack
        if (text := optional(player, "hole_cards", None, where, matters)) is not None:
            path = where + ".hole_cards"
            cards = hole_cards[seat] = cards_in(a_string(text, path), path, matters)
            if len(cards) != variant.hole_cards:
                message = f"seat {seat} must hold {variant.hole_cards} cards, not {len(cards)}"
                raise Illegal("wrong_card_count", message, path)
            deal_once(cards, seen, variant, path)
    return stacks, hole_cards


def deal_once(cards: Iterable[str], seen: set[str], variant: Variant, path: str) -> None:
    """Every card is of the game's deck, and none appears twice."""
    for card in cards:
        if variant.deck is not DECK and card not in variant.deck:
            raise Illegal("bad_card", f"{variant.title} has no {card}", path)
        if card in seen:
            raise Illegal("duplicate_card", f"{card} appears twice", path)
        seen.add(card)


def _read_positions(
    hand: JsonObject, stacks: Mapping[int, int], variant: Variant, matters: Matters
) -> tuple[int, tuple[int, ...], int, int, int]:
    button = whole(required(hand, "dealer_seat", "hand"), 0, "hand.dealer_seat", matters)
    sb_seat = whole(required(hand, "sb_seat", "hand"), NO_SEAT, "hand.sb_seat", matters)
    bb_seat = whole(required(hand, "bb_seat", "hand"), 0, "hand.bb_seat", matters)
    straddle = optional(hand, "straddle_seat", NO_SEAT, "hand", matters)
    straddle_seat = whole(straddle, NO_SEAT, "hand.straddle_seat", matters)
    if button not in stacks:
        nobody = f"nobody sits in the button's seat {button}"
        if button > LAST_SEAT or len(stacks) < 3:
            raise Illegal("empty_seat", nobody, "hand.dealer_seat")
        matters.meet("dead_button", nobody, "hand.dealer_seat")
    button_blind = sb_seat == NO_SEAT and bb_seat == button and variant.allows_button_blind
    dead_small_blind = sb_seat == NO_SEAT and len(stacks) > 2 and not button_blind
    if dead_small_blind:
        matters.meet("dead_small_blind", "there is no small blind", "hand.sb_seat")
    if dead_small_blind or button not in stacks:
        # Where the blinds belong depends on these matters, so they are decided before that is checked.
        matters.decide()

    seats = clockwise(stacks, button)
    sb_due, bb_due, straddle_due = blind_seats(
        seats, dead_small_blind=dead_small_blind, button_blind=button_blind
    )
    if sb_seat != sb_due:
        raise Illegal("wrong_small_blind", f"the small blind is seat {sb_due}, not {sb_seat}", "hand.sb_seat")
    if bb_seat != bb_due:
        raise Illegal("wrong_big_blind", f"the big blind is seat {bb_due}, not {bb_seat}", "hand.bb_seat")
    if straddle_seat != NO_SEAT and len(seats) < 4:
        raise Illegal("straddle_needs_four", "a straddle needs 4 players", "hand.straddle_seat")
    if straddle_seat not in (NO_SEAT, straddle_due):
        message = f"only seat {straddle_due} may straddle, not {straddle_seat}"
        raise Illegal("wrong_straddle", message, "hand.straddle_seat")
    return button, seats, sb_seat, bb_seat, straddle_seat


def _read_posts(hand: JsonObject, stacks: Mapping[int, int], matters: Matters) -> tuple[int, ...]:
    path = "hand.post_seats"
    listed = a_list(optional(hand, "post_seats", [], "hand", matters), path)
    if not listed:
        return ()
    matters.meet("posts", "post_seats is not empty", path)
    # What the list may hold is unsettled too, unless posts are accepted.
    matters.decide()
    seats = tuple(whole(seat, 0, path, matters) for seat in listed)
    for seat in seats:
        if seat not in stacks:
            raise Illegal("empty_seat", f"nobody sits in posting seat {seat}", path)
    return seats
