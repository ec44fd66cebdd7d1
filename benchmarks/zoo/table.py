"""Reading the table: stakes, players and who sits where."""

from typing import Any

from zoo.config import Config, Refusal
from zoo.games import BOMB_POT, SHORT_DECK, Game, read_game
from zoo.state import Hand, Player
from zoo.values import (
    optional,
    read_cards,
    read_list,
    read_number,
    read_object,
    to_float32,
    to_int32,
)

NO_SEAT = -1
LAST_SEAT = 8
MAX_PLAYERS = 10
CARDS_BESIDE_THE_BOARD = 47
MAX_BIG_BLINDS = 2000
DOCUMENTED_FIELDS = frozenset(
    {"big_blind", "small_blind", "ante", "dealer_seat", "sb_seat", "bb_seat", "straddle_seat"}
    | {"post_seats", "players", "actions", "gameuuid", "bb_ante"}
    | {"game_type", "game_type_code", "game_mode_code"}
)


def read_table(fields: dict[str, Any], config: Config) -> Hand:
    """The hand before any chip has moved."""
    game = read_game(fields, config)
    bb_ante = _read_bb_ante(fields, config)
    if config.game_faults:
        # The faults of a dead button look for one themselves, as the seats have yet to be read.
        config = config.within((*game.fault_keys, *(["bb_ante"] if bb_ante else []), "dead_button"))
    faults = config.faults
    if "unknown_field_refused" in faults and not DOCUMENTED_FIELDS.issuperset(fields):
        raise Refusal("unknown_field")
    if "optional_posts_required" in faults and "post_seats" not in fields:
        raise Refusal("list_expected")
    if not {"ante", "straddle_seat"} <= fields.keys():
        config.meet("omitted_fields")

    big_blind = read_number(fields.get("big_blind"), config)
    ante = read_number(optional(fields, "ante", 0, config), config)
    if "negative_ante_accepted" in faults:
        ante = max(ante, 0)
    if big_blind < 1 or ante < 0 or bb_ante < 0:
        raise Refusal("stakes")

    players = _read_players(fields, game, big_blind, config)
    button_seat = read_number(fields.get("dealer_seat"), config)
    players, dead_button = _from_buttons_left(players, button_seat, config)
    button_blind = game is SHORT_DECK and not dead_button and _names_button_blind(fields, button_seat, config)
    small, big, straddler = _read_blind_seats(players, fields, config, button_blind=button_blind)
    if "dead_button_needs_small_blind" in faults and dead_button and not small:
        raise Refusal("empty_seat")
    if straddler and straddler.stack - ante < 2 * big_blind:
        config.meet("short_straddle")
    if "exact_straddle_refused" in faults and straddler and straddler.stack - ante == 2 * big_blind:
        raise Refusal("straddle_not_covered")
    return Hand(
        config=config,
        faults=faults,
        game=game,
        players=players,
        small_blind=_read_small_blind(fields, big_blind, config),
        big_blind=big_blind,
        ante=ante,
        bb_ante=bb_ante,
        dead_button=dead_button,
        button_blind=button_blind,
        small_blind_player=small,
        big_blind_player=big,
        straddler=None if game is BOMB_POT else straddler,
        posters=[p for p in _read_posters(players, fields, config) if p not in (small, big, straddler)],
    )


def _read_bb_ante(fields: dict[str, Any], config: Config) -> int:
    if "bb_ante" not in fields or "bb_ante_played_as_holdem" in config.faults:
        return 0
    return read_number(optional(fields, "bb_ante", 0, config), config)


def _read_small_blind(fields: dict[str, Any], big_blind: int, config: Config) -> int:
    given = optional(fields, "small_blind", None, config)
    small_blind = big_blind // 2 if given is None else read_number(given, config)
    if 2 * small_blind != big_blind:
        config.meet("odd_blinds")
    if given is not None and not 1 <= small_blind <= big_blind:
        raise Refusal("small_blind_out_of_range")
    return small_blind


def _read_players(fields: dict[str, Any], game: Game, big_blind: int, config: Config) -> list[Player]:
    listed = read_list(fields.get("players"))
    if not 2 <= len(listed) <= _most_players(game, config.faults):
        raise Refusal("player_count")
    players = [_read_player(read_object(item), game, big_blind, config) for item in listed]
    if len({player.seat for player in players}) < len(players):
        raise Refusal("duplicate_seat")
    if "listing_order_trusted" in config.faults:
        return players
    return sorted(players, key=lambda player: player.seat)


def _most_players(game: Game, faults: frozenset[str]) -> int:
    if "aof_fifth_player_refused" in faults:
        return 4
    if "plo5_eighth_player_refused" in faults:
        return 7
    if "plo6_seventh_player_refused" in faults:
        return 6
    return min(MAX_PLAYERS, CARDS_BESIDE_THE_BOARD // game.hole_cards)


def _read_player(fields: dict[str, Any], game: Game, big_blind: int, config: Config) -> Player:
    faults = config.faults
    seat = read_number(fields.get("seat_no"), config)
    stack = read_number(fields.get("stack"), config)
    if "stack_wraps_at_int32" in faults:
        stack = to_int32(stack)
    if seat < 0:
        raise Refusal("negative_seat")
    if stack < (0 if "empty_stack_accepted" in faults else 1):
        raise Refusal("no_chips")
    if seat > LAST_SEAT or stack > MAX_BIG_BLINDS * big_blind:
        config.meet("oversize")
    if "deepest_stack_refused" in faults and stack == MAX_BIG_BLINDS * big_blind:
        raise Refusal("stack_too_deep")
    if "stack_held_in_float32" in faults:
        stack = to_float32(stack)

    shown = optional(fields, "hole_cards", None, config)
    hole_cards = [] if shown is None else read_cards(shown, config)
    if hole_cards and len(hole_cards) not in _hole_card_counts(game, faults):
        raise Refusal("hole_card_count")
    return Player(seat, stack, hole_cards)


def _hole_card_counts(game: Game, faults: frozenset[str]) -> tuple[int, ...]:
    if "plo_two_hole_cards_accepted" in faults:
        return (game.hole_cards, 2)
    if "plo5_four_hole_cards_accepted" in faults or "plo6_five_hole_cards_accepted" in faults:
        return (game.hole_cards, game.hole_cards - 1)
    return (game.hole_cards,)


def _seated(players: list[Player], seat: int) -> Player:
    for player in players:
        if player.seat == seat:
            return player
    raise Refusal("empty_seat")


def _from_buttons_left(players: list[Player], seat: int, config: Config) -> tuple[list[Player], bool]:
    """The players clockwise from the left of `seat`, and whether that seat is empty."""
    seats = [player.seat for player in players]
    dead = seat not in seats
    if "seat_gaps_mishandled" in config.faults:
        left = (seat + 1) % len(players)
    else:
        left = _left_of_dead_button(seats, seat, config) if dead else seats.index(seat) + 1
    return players[left:] + players[:left], dead


def _left_of_dead_button(seats: list[int], seat: int, config: Config) -> int:
    faults = config.faults
    if len(seats) == 2 or not 0 <= seat <= LAST_SEAT or "dead_button_refused" in faults:
        raise Refusal("empty_seat")
    config.meet("dead_button")
    if "dead_button_past_last_player_crashes" in faults and seat > max(seats):
        raise IndexError("no seat after the button")
    return seats.index(min((other for other in seats if other > seat), default=min(seats)))


def _names_button_blind(fields: dict[str, Any], button_seat: int, config: Config) -> bool:
    named = [read_number(fields.get(name), config) for name in ("sb_seat", "bb_seat")]
    if named == [NO_SEAT, button_seat] and "shortdeck_button_blind_refused" in config.faults:
        raise Refusal("blinds_out_of_place")
    return named == [NO_SEAT, button_seat]


def _read_blind_seats(
    players: list[Player], fields: dict[str, Any], config: Config, *, button_blind: bool
) -> tuple[Player | None, Player, Player | None]:
    faults = config.faults
    small_seat = read_number(fields.get("sb_seat"), config)
    big_seat = read_number(fields.get("bb_seat"), config)
    straddle_seat = read_number(optional(fields, "straddle_seat", NO_SEAT, config), config)
    if "straddle_on_seat_zero_ignored" in faults:
        straddle_seat = straddle_seat or NO_SEAT
    if small_seat == NO_SEAT and not button_blind:
        if len(players) == 2:
            raise Refusal("small_blind_missing")
        config.meet("dead_small_blind")

    small = None if small_seat == NO_SEAT else _seated(players, small_seat)
    big = _seated(players, big_seat)
    straddler = None if straddle_seat == NO_SEAT else _seated(players, straddle_seat)
    if straddler and len(players) < (3 if "three_handed_straddle_accepted" in faults else 4):
        raise Refusal("straddle_needs_four_players")

    blinds = [player for player in (small, big, straddler) if player]
    starts_on_button = button_blind or len(players) == 2
    due = (players[-1:] + players if starts_on_button else players)[: len(blinds)]
    if blinds != due and "blind_seats_unchecked" not in faults:
        raise Refusal("blinds_out_of_place")
    if "heads_up_blinds_swapped" in faults and small and len(players) == 2:
        return big, small, None
    return small, big, straddler


def _read_posters(players: list[Player], fields: dict[str, Any], config: Config) -> list[Player]:
    listed = read_list(optional(fields, "post_seats", [], config))
    if listed:
        config.meet("posts")
    seats = [read_number(seat, config) for seat in listed]
    if len(set(seats)) < len(seats):
        raise Refusal("duplicate_post")
    return [_seated(players, seat) for seat in seats]
