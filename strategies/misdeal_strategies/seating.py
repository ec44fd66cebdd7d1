"""Drawing a table: its size, seats, stakes and stacks."""

from dataclasses import replace

from misdeal_oracles.table import (
    DEEPEST_IN_BIG_BLINDS,
    LAST_SEAT,
    MOST_PLAYERS,
    NO_SEAT,
    Table,
    blind_seats,
    clockwise,
)
from misdeal_oracles.variants import HOLDEM, Variant
from misdeal_strategies.choices import Choices, shuffled, weighted
from misdeal_strategies.facts import BIG_STACK, OF_A_TABLE
from misdeal_strategies.game_tables import (
    BOMB_ANTES,
    short_of_the_games_bets,
    stacks_to_push,
    with_the_games_antes,
)
from misdeal_strategies.games import most_with_burnt_cards
from misdeal_strategies.limits import Limits, clamped
from misdeal_strategies.scope import Scope

_SIZES = weighted({2: 7, 3: 4, 4: 3, 5: 2, 6: 3, 7: 2, 8: 2, 9: 3})
_ROUND_BLINDS = (2, 2, 4, 6, 10, 10, 20, 50, 100, 100, 100, 200, 1000, 10_000)
_ROUND_BIG_BLINDS = (100_000, 1_000_000, 10_000_000, 10_000_000)

FORCED_BET_MATTERS = ("posts", "dead_small_blind", "short_straddle", "odd_blinds", "dead_button")
_FEWEST_FOR = {"dead_small_blind": 3, "dead_button": 3, "short_straddle": 4}


def draw_table(
    choices: Choices, scope: Scope, *, fewest: int = 2, shallow: bool = False, matter: str = ""
) -> Table:
    """A legal table, or one that raises the open `matter` and no other.

    Stacks are deep unless `shallow`, because play cuts them to size as it goes.
    """
    scope = scope.of_some_game(choices)
    without, limits, variant = scope.without, scope.limits, scope.variant
    size = _draw_size(choices, scope.sizes, max(fewest, _FEWEST_FOR.get(matter, 2)))
    needs_blinds = matter in ("posts", "short_straddle")
    if size < _FEWEST_FOR.get(matter, 2) or (needs_blinds and not variant.has_blinds):
        matter = ""
    if matter == "oversize" and _seats_ten(scope) and choices.chance(0.3):
        size, matter = MOST_PLAYERS + 1, ""
    listed = _draw_seats(choices, size, without)
    if matter == "oversize" and "seat_gaps" not in without and choices.chance(0.5):
        listed[listed.index(max(listed))] = LAST_SEAT + choices.pick((1, 1, 3))
        matter = ""
    empty = [seat for seat in range(LAST_SEAT + 1) if seat not in listed] if matter == "dead_button" else []
    button = choices.pick(empty or listed)
    seats = clockwise(listed, button)
    # In a tournament the two often come in a row, or together.
    is_dead_too = bool(empty) and scope.rules.dead_small_blind == "accept" and choices.chance(0.4)
    button_blind = variant.allows_button_blind and not matter and choices.chance(0.4)
    sb_seat, bb_seat, straddle_seat = blind_seats(
        seats, dead_small_blind=matter == "dead_small_blind" or is_dead_too, button_blind=button_blind
    )
    may_straddle = size > 3 and "straddle" not in without and variant.has_blinds and not button_blind
    if not (may_straddle and (matter == "short_straddle" or choices.chance(0.4))):
        straddle_seat = NO_SEAT

    big_blind = limits.nearest_big_blind(_draw_big_blind(choices, without))
    small_blind = big_blind // 2
    if matter == "odd_blinds" and choices.chance(0.6):
        others = (big_blind, big_blind, 1, big_blind - 1, choices.between(1, big_blind))
        small_blind = choices.pick([each for each in others if each != small_blind])
    elif matter == "odd_blinds":
        big_blind = choices.pick((big_blind - 1, big_blind - 1, 1))
        small_blind = big_blind // 2
    table = Table(
        big_blind=big_blind,
        small_blind=small_blind,
        ante=_draw_ante(choices, big_blind, scope),
        seats=seats,
        sb_seat=sb_seat,
        bb_seat=bb_seat,
        straddle_seat=straddle_seat,
        post_seats=tuple(shuffled(choices, seats)[: choices.between(1, 2)]) if matter == "posts" else (),
        stacks={},
        dead_button=button if empty else NO_SEAT,
        variant=variant,
    )
    table = with_the_games_antes(choices, table, scope)
    depths = limits.stacks(big_blind)
    stacks = _draw_stacks(choices, table, listed, shallow, depths)
    if variant.all_in_only:
        stacks = stacks_to_push(choices, table, stacks)
    if "short_blind" not in without:
        _shorten(choices, table, stacks, matter, shallow)
    table.stacks = stacks = {seat: clamped(stack, depths) for seat, stack in stacks.items()}
    if matter == "oversize" and limits.stack_bb[1] > DEEPEST_IN_BIG_BLINDS:
        stacks[choices.pick(seats)] = DEEPEST_IN_BIG_BLINDS * big_blind + choices.pick((1, big_blind))
    if matter != "short_straddle" and OF_A_TABLE["short straddle"](table):
        # The limits leave no room for it, and a short one is an open matter.
        table.straddle_seat = NO_SEAT
    return table


def plain_table(size: int, big_blind: int, stack: int, variant: Variant = HOLDEM) -> Table:
    """Equal stacks in seats numbered from the button, with no straddle, and no ante if the game allows."""
    seats = clockwise(range(size), 0)
    sb_seat, bb_seat, _ = blind_seats(seats)
    return Table(
        big_blind=big_blind,
        small_blind=big_blind // 2,
        ante=0 if variant.has_blinds else BOMB_ANTES[0] * big_blind,
        seats=seats,
        sb_seat=sb_seat,
        bb_seat=bb_seat,
        stacks=dict.fromkeys(range(size), stack),
        variant=variant,
    )


def plainest_table(scope: Scope, size: int = 3) -> Table:
    """As near to `size` players with 100 big blinds of 100 as the limits allow."""
    limits = scope.limits
    big_blind = limits.nearest_big_blind(100)
    table = plain_table(clamped(size, (scope.sizes[0], scope.sizes[-1])), big_blind, 1, scope.variant)
    return with_deep_stacks(replace(table, ante=limits.nearest_ante(table.ante, big_blind)), limits)


def with_deep_stacks(table: Table, limits: Limits) -> Table:
    stack = clamped(100 * table.big_blind, limits.stacks(table.big_blind))
    return replace(table, stacks=dict.fromkeys(table.stacks, stack))


def _seats_ten(scope: Scope) -> bool:
    is_served = "players" not in scope.limits.ranges or scope.limits.players[1] > MOST_PLAYERS
    return is_served and most_with_burnt_cards(scope.variant) > MOST_PLAYERS


def _draw_size(choices: Choices, sizes: range, fewest: int) -> int:
    if len(sizes) == 1:
        return sizes[0]
    size, fewest = choices.vary(_SIZES), clamped(fewest, (sizes[0], sizes[-1]))
    if size < fewest or size > sizes[-1]:
        return choices.between(fewest, clamped(choices.pick((6, 9)), (fewest, sizes[-1])))
    return size


def _draw_seats(choices: Choices, size: int, without: frozenset[str]) -> list[int]:
    """Occupied seats, in the order in which the request lists them."""
    seats = list(range(size))
    if "seat_gaps" not in without and choices.chance(0.55):
        seats = list(range(max(size, LAST_SEAT + 1)))
        while len(seats) > size:
            seats.pop(choices.between(0, len(seats) - 1))
    if "listing_order" not in without and choices.chance(0.35):
        return seats[::-1] if choices.chance(0.2) else shuffled(choices, seats)
    return seats


def _draw_big_blind(choices: Choices, without: frozenset[str]) -> int:
    if "big_stacks" in without:
        most = BIG_STACK // DEEPEST_IN_BIG_BLINDS
        round_blinds = [blind for blind in _ROUND_BLINDS if blind <= most]
        return 2 * choices.between(1, most // 2) if choices.chance(0.2) else choices.pick(round_blinds)
    if "big_chips" not in without and choices.chance(0.16):
        return (
            2 * choices.between(5001, 5_000_000) if choices.chance(0.5) else choices.pick(_ROUND_BIG_BLINDS)
        )
    return 2 * choices.between(1, 1000) if choices.chance(0.2) else choices.pick(_ROUND_BLINDS)


def _draw_ante(choices: Choices, big_blind: int, scope: Scope) -> int:
    antes = scope.limits.antes(big_blind)
    if "ante" in scope.without or not choices.chance(0.4):
        return antes[0]
    usual = (1, max(1, big_blind // 10), big_blind // 2, big_blind, big_blind + 1, 2 * big_blind)
    return clamped(choices.between(1, big_blind) if choices.chance(0.35) else choices.pick(usual), antes)


def _draw_stacks(
    choices: Choices, table: Table, listed: list[int], shallow: bool, depths: tuple[int, int]
) -> dict[int, int]:
    """Everyone covers their forced bets with something behind, if the limits let them."""
    big_blind, owed, (least, deepest) = table.big_blind, table.forced_bets(), depths
    if shallow:
        most = choices.pick((3, 6, 12)) * big_blind
        return {seat: max(owed[seat], least - 1) + choices.between(1, most) for seat in listed}
    if choices.chance(0.15):
        return dict.fromkeys(listed, choices.pick((100 * big_blind, 20 * big_blind, deepest)))
    most = clamped(choices.pick((200 * big_blind, deepest)), (min(4 * least, deepest), deepest))
    deep = min(max(30 * big_blind, 3 * least), (least + 2 * most) // 3)
    return {seat: choices.between(deep, most) for seat in listed}


def _shorten(choices: Choices, table: Table, stacks: dict[int, int], matter: str, shallow: bool) -> None:
    """Now and then, put players all-in on their forced bets, or nearly."""
    if short := short_of_the_games_bets(choices, table):
        stacks |= short
    elif choices.chance(0.05):
        _leave_one_stack(choices, table, stacks)
    elif not table.straddled and choices.chance(0.03):
        # The big blind is more than all the chips at the table.
        stacks |= {seat: choices.between(1, max(1, (table.big_blind - 1) // len(stacks))) for seat in stacks}
    elif table.ante and choices.chance(0.04):
        _leave_no_stack(choices, table, stacks)
    elif table.ante and matter in FORCED_BET_MATTERS and choices.chance(0.3):
        _post_no_blind(choices, table, stacks)
    elif choices.chance(0.4 if shallow or matter else 0.22):
        for _ in range(choices.pick((1, 1, 1, 2, 3))):
            _shorten_one(choices, table, stacks)
    if matter == "short_straddle" and table.straddled:
        most = table.forced_bets()[table.straddle_seat] - 1
        stacks[table.straddle_seat] = choices.pick((most, choices.between(1, most)))


def _leave_one_stack(choices: Choices, table: Table, stacks: dict[int, int]) -> None:
    """Nobody but one player can cover the big blind, so that there is hardly anyone to bet against."""
    rich = choices.pick((table.sb_seat, table.sb_seat, table.bb_seat, table.button))
    most = table.antes()[table.bb_seat] + choices.pick((table.big_blind // 2, table.big_blind))
    for seat in table.seats:
        if seat not in (rich, table.straddle_seat):
            stacks[seat] = choices.between(1, most) if choices.chance(0.6) else most + choices.pick((0, 1))


def _leave_no_stack(choices: Choices, table: Table, stacks: dict[int, int]) -> None:
    """The forced bets put everyone all-in, so that the pots are cut with no move made."""
    for seat, owed in table.forced_bets().items():
        is_in_full = seat == table.straddle_seat or choices.chance(0.5)
        stacks[seat] = owed if is_in_full else choices.between(1, owed)


def _post_no_blind(choices: Choices, table: Table, stacks: dict[int, int]) -> None:
    """The blinds are all-in on the ante, so their chips do not show where the action starts."""
    antes = table.antes()
    stacks.update({seat: choices.between(1, antes[seat]) for seat in (table.seats[0], table.bb_seat)})


def _shorten_one(choices: Choices, table: Table, stacks: dict[int, int]) -> None:
    """Put one stack at, or just beside, what it owes before the cards are dealt."""
    if table.ante and choices.chance(0.15):
        _post_no_blind(choices, table, stacks)
        return
    anyone = choices.pick(table.seats)
    seat = choices.pick((table.bb_seat, table.bb_seat, table.sb_seat, table.straddle_seat, anyone, anyone))
    if seat == NO_SEAT:
        seat = table.bb_seat if choices.chance(0.5) else anyone
    ante, owed = table.antes()[seat], table.forced_bets()[seat]
    if ante > 1 and seat != table.straddle_seat and choices.chance(0.3):
        owed = ante - 1
    if seat == table.straddle_seat:
        stacks[seat] = owed + choices.between(0, 1)
    else:
        edges = (owed - 1, owed, owed + 1, ante, ante - 1, ante + 1, ante + table.small_blind)
        stack = choices.between(1, max(1, owed)) if choices.chance(0.45) else choices.pick(edges)
        stacks[seat] = stack if stack > 0 else max(1, owed // 2)
