"""The known ways in which pokerkit leaves the rules.

A predicate here looks only at pokerkit's own state, never at the reference. Where it holds, a small
correction puts pokerkit back on the rules and the hand goes on. The corrected verdict must then equal the
reference's in every field, so a departure cannot excuse a mistake in the reference.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import metadata

import pokerkit

from misdeal_oracles.names import Topic
from misdeal_oracles.pokerkit_adapter import Game
from misdeal_oracles.table import NO_SEAT

Release = tuple[int, ...]

INSTALLED: Release = tuple(map(int, re.findall(r"\d+", metadata.version("pokerkit"))[:3]))


@dataclass(frozen=True)
class Departure:
    name: str
    topic: Topic
    summary: str
    applies: Callable[[Game], bool]
    correct: Callable[[Game], None]
    since: Release = (0,)
    until: Release = (1,)
    """The last release that has it."""


def _risen_for_actor(state: pokerkit.State) -> int:
    return max(state.bets) - state.bets[state.actor_indices[0]]


def _full_raise(state: pokerkit.State) -> int:
    assert state.street is not None
    return max(
        state.completion_betting_or_raising_amount, state.street.min_completion_betting_or_raising_amount
    )


def _first_short_all_in_reopens(game: Game) -> bool:
    """Until a street has a full raise, pokerkit measures a full raise by the largest short one."""
    state = game.state
    return (
        state.actor_index in game.acted
        and not game.raise_barred
        and state.completion_betting_or_raising_amount <= _risen_for_actor(state) < _full_raise(state)
        and state.can_complete_bet_or_raise_to()
    )


def _reopened_for_the_table(game: Game) -> bool:
    """The all-ins since the last raise with chips behind add up, whatever the actor has seen of them."""
    state = game.state
    return (
        state.actor_index in game.acted
        and not game.raise_barred
        and _risen_for_actor(state) < state.completion_betting_or_raising_amount
        and state.can_complete_bet_or_raise_to()
    )


def _full_all_in_counts_as_short(game: Game) -> bool:
    all_ins = getattr(game.state, "consecutive_all_in_completion_betting_or_raising_amounts", ())
    return _reopened_for_the_table(game) and max(all_ins, default=0) >= _full_raise(game.state)


def _bar_the_raise(game: Game) -> None:
    game.raise_barred = True


def _later_short_all_in_closes(game: Game) -> bool:
    """pokerkit forgets short all-ins once they add up, so the next one starts a new count."""
    state = game.state
    return (
        bool(state.consecutive_short_all_in_amounts)
        and state.actor_index in state.acted_player_indices
        and _risen_for_actor(state) >= _full_raise(state)
    )


def _forget_the_count(game: Game) -> None:
    game.state.consecutive_short_all_in_amounts.clear()


def _blinds(state: pokerkit.State) -> tuple[int, ...]:
    """The blinds by player. Heads-up, pokerkit lists them the other way round."""
    return state.blinds_or_straddles[:: -1 if state.player_count == 2 else 1]


def _largest_blind(game: Game) -> tuple[int, int]:
    """Who owes it, by pokerkit's index, and how much it is."""
    owed = _blinds(game.state)
    # The small blind may be as large.
    index = game.table.seats.index(game.table.largest_blind_seat) if any(owed) else 0
    return index, owed[index]


def _short_blind_lowers_price(game: Game) -> bool:
    state = game.state
    if game.rules.short_blind != "full" or not any(state.hole_dealing_statuses):
        return False
    return max(state.bets) < _largest_blind(game)[1]


def _show_the_full_blind(game: Game) -> None:
    index, blind = _largest_blind(game)
    game.unpaid[index] = blind - game.state.bets[index]
    game.state.bets[index] = blind


def _chips_that_the_blinds_lack(game: Game) -> int:
    state, table = game.state, game.table
    paid = [bet - game.unpaid.get(index, 0) for index, bet in enumerate(state.bets)]
    short = sum(max(0, abs(blind) - bet) for blind, bet in zip(_blinds(state), paid, strict=True))
    return short + (table.small_blind if table.sb_seat == NO_SEAT else 0)


def _missing_blind_lowers_pot_limit(game: Game) -> bool:
    state = game.state
    if state.betting_structure != pokerkit.BettingStructure.POT_LIMIT or state.street_index != 0:
        return False
    return bool(state.actor_indices) and state.phantom_chips != _chips_that_the_blinds_lack(game)


def _count_the_blinds_as_full(game: Game) -> None:
    game.state.phantom_chips = _chips_that_the_blinds_lack(game)


def _from_the_blinds(game: Game, players: Iterable[int]) -> list[int]:
    """The players in their order before the flop."""
    start = _largest_blind(game)[0] + 1
    return sorted(players, key=lambda index: (index - start) % game.state.player_count)


def _is_about_to_open(game: Game) -> bool:
    return game.state.street_index == 0 and not game.acted and bool(game.state.actor_indices)


def _wrong_player_opens(game: Game) -> bool:
    """pokerkit finds the first player from the chips posted, which fails with no blind or equal ones."""
    state = game.state
    return _is_about_to_open(game) and state.actor_index != _from_the_blinds(game, state.actor_indices)[0]


def _start_after_the_blinds(game: Game) -> None:
    game.state.actor_indices = deque(_from_the_blinds(game, game.state.actor_indices))


def _skipped_posters(game: Game) -> list[int]:
    """pokerkit leaves out of the queue a player who has already put in as much as anyone can."""
    state = game.state
    if not _is_about_to_open(game):
        return []
    owed = state.blinds_or_straddles
    return [i for i in state.player_indices if owed[i] < 0 < state.stacks[i] and i not in state.actor_indices]


def _ask_the_posters_too(game: Game) -> None:
    queue = [*game.state.actor_indices, *_skipped_posters(game)]
    game.state.actor_indices = deque(_from_the_blinds(game, queue))


def _last_player_is_asked(game: Game) -> bool:
    state, actor = game.state, game.state.actor_index
    if actor is None:
        return False
    others = [index for index in state.player_indices if state.statuses[index] and index != actor]
    return all(
        not state.stacks[index] and state.bets[index] - game.unpaid.get(index, 0) <= state.bets[actor]
        for index in others
    )


def _end_the_betting(game: Game) -> None:
    game.state._end_betting()


def _pots_merge_before_split(game: Game) -> bool:
    """Once the losing hands are killed, two pots that the same players tie for become one."""
    state = game.state
    if not any(state.hand_killing_statuses):
        return False
    survivors = [
        tuple(index for index in pot.player_indices if not state.hand_killing_statuses[index])
        for pot in state.pots
    ]
    return any(len(players) > 1 and survivors.count(players) > 1 for players in survivors)


def _keep_the_losing_hands(game: Game) -> None:
    game.state._end_hand_killing()


def _last_shares(game: Game) -> dict[int, int]:
    pushed = game.state.operations[-1] if game.state.operations else None
    if not isinstance(pushed, pokerkit.ChipsPushing):
        return {}
    return {index: chips for index, chips in enumerate(pushed.amounts) if chips}


def _odd_chips_to_one_seat(game: Game) -> bool:
    shares = _last_shares(game).values()
    return game.rules.odd_chips == "one_each" and bool(shares) and max(shares) - min(shares) > 1


def _hand_on_the_odd_chips(game: Game) -> None:
    shares = _last_shares(game)
    first, *others = shares
    for index in others[: shares[first] - shares[others[0]] - 1]:
        game.state.bets[first] -= 1
        game.state.bets[index] += 1


EVERY_DEPARTURE = (
    Departure(
        "short_blind_lowers_price",
        "amounts",
        "A short blind or straddle lowers the price to call and the minimum raise.",
        _short_blind_lowers_price,
        _show_the_full_blind,
    ),
    Departure(
        "missing_blind_lowers_pot_limit",
        "amounts",
        "Before the flop, a dead or short blind lowers the pot limit.",
        _missing_blind_lowers_pot_limit,
        _count_the_blinds_as_full,
    ),
    Departure(
        "wrong_player_opens",
        "order",
        "When the blinds are all-in on the ante, a poster acts first.",
        _wrong_player_opens,
        _start_after_the_blinds,
    ),
    Departure(
        "covering_poster_is_skipped",
        "order",
        "A poster whom nobody can outbid is not asked, though others have yet to act.",
        lambda game: bool(_skipped_posters(game)),
        _ask_the_posters_too,
    ),
    Departure(
        "last_player_is_asked",
        "order",
        "The last player with chips is asked to act though nobody has bet more.",
        _last_player_is_asked,
        _end_the_betting,
    ),
    Departure(
        "later_short_all_in_closes",
        "reopening",
        "Once short all-ins have added up to a full raise, one more closes the betting again.",
        _later_short_all_in_closes,
        _forget_the_count,
        since=(0, 7, 6),
    ),
    Departure(
        "full_then_short_all_in_reopens",
        "reopening",
        "A short all-in reopens the betting if a full all-in came before it.",
        _full_all_in_counts_as_short,
        _bar_the_raise,
        until=(0, 7, 5),
    ),
    Departure(
        "short_all_ins_add_up_for_the_table",
        "reopening",
        "Short all-ins that add up reopen the betting also for a player who has called some of them.",
        _reopened_for_the_table,
        _bar_the_raise,
        until=(0, 7, 6),
    ),
    Departure(
        "first_short_all_in_reopens",
        "reopening",
        "A street's first short all-in reopens the betting for a player who limped or checked.",
        _first_short_all_in_reopens,
        _bar_the_raise,
    ),
    Departure(
        "pots_merge_before_split",
        "side_pots",
        "Pots that the same players win are merged before they are split, which moves odd chips.",
        _pots_merge_before_split,
        _keep_the_losing_hands,
    ),
    Departure(
        "odd_chips_to_one_seat",
        "side_pots",
        "Several odd chips all go to the first winner.",
        _odd_chips_to_one_seat,
        _hand_on_the_odd_chips,
    ),
)
DEPARTURES = tuple(each for each in EVERY_DEPARTURE if each.since <= INSTALLED <= each.until)
