"""The games that a run has chosen, and the corners of them that no target is asked about."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any

from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.objections import Matters, Unsupported
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.table import MOST_PLAYERS, NO_SEAT
from misdeal_oracles.trace import hands_before_moves
from misdeal_oracles.variants import GAMES, HOLDEM, Variant, read_variant

DEFAULT_GAMES = (HOLDEM.name,)
OPTIONS = (BB_ANTE,)
"""What `--with` can add."""

_BURNT_AND_BOARD = 8


def known_games(names: Iterable[str]) -> tuple[str, ...]:
    """The games in one order, so that a seed means the same however they are listed. Raises `ValueError`."""
    if not (chosen := _known(names, GAMES, "game")):
        raise ValueError(f"name a game: {', '.join(GAMES)}")
    return chosen


def known_options(names: Iterable[str]) -> tuple[str, ...]:
    return _known(names, OPTIONS, "option")


def _known(names: Iterable[str], known: Collection[str], kind: str) -> tuple[str, ...]:
    wanted = [name.strip() for name in names.split(",")] if isinstance(names, str) else list(names)
    for name in (name for name in wanted if name not in known):
        close = get_close_matches(str(name).lower(), known, n=1)
        hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"
        if name in (*GAMES, *OPTIONS):
            hint = f"write --{'game' if name in GAMES else 'with'} {name}"
        raise ValueError(f"unknown {kind} {name!r}: {hint}")
    return tuple(name for name in known if name in wanted)


def most_players(variant: Variant) -> int:
    """The most players at a table that raises no open matter."""
    return min(MOST_PLAYERS, most_with_burnt_cards(variant))


def most_with_burnt_cards(variant: Variant) -> int:
    """The most players that leave room for burnt cards, which a parser may or may not allow for."""
    return min(variant.most_players, (len(variant.deck) - _BURNT_AND_BOARD) // variant.hole_cards)


def choices_needed(request: Any, ruling: Ruling) -> tuple[str, ...]:
    """A request's game and options, even if it is malformed. One that has no hand needs none."""
    fields = request.get("hand") if isinstance(request, dict) else None
    if not isinstance(fields, dict):
        return ()
    try:
        variant = ruling.hand.table.variant if ruling.hand else read_variant(fields, Matters(DEFAULT_RULES))
    except Unsupported as other:
        return (other.reason,)
    return (variant.name, BB_ANTE) if BB_ANTE in fields else (variant.name,)


def is_heads_up_with_no_small_blind(request: Any, ruling: Ruling) -> bool:
    return ruling.reason == "wrong_small_blind" and request["hand"]["sb_seat"] == NO_SEAT


def is_unsettled(request: Any, ruling: Ruling) -> bool:
    """Whether a sound parser could well differ from the reference here, though no open matter says so."""
    if (hand := ruling.hand) is None:
        # A baseline's record may hold it, from when either answer passed.
        return is_heads_up_with_no_small_blind(request, ruling)
    table = hand.table
    if table.button == MOST_PLAYERS and table.stacks == dict.fromkeys(range(10), 100 * table.big_blind):
        # A baseline's record may hold this very table, from when it had to be refused.
        return True
    if table.variant is HOLDEM:
        return False
    if not table.variant.has_blinds:
        return not table.ante or bool(table.straddled or table.post_seats or table.bb_ante)
    if table.has_button_blind:
        # Where the two differ, rooms differ on which is the least bet.
        return table.straddled or table.ante not in (0, table.big_blind)
    if table.variant.all_in_only:
        return _covers_everyone(hand)
    return len(table.seats) > most_with_burnt_cards(table.variant)


def _covers_everyone(hand: Hand) -> bool:
    """In all-in-or-fold, a player who has more than anyone can match may be held to push, or to call."""
    return any(
        move.kind != "fold" and before.can_exceed_bet and not (move.all_in and before.raise_is_answerable)
        for move, before in zip(hand.moves, hands_before_moves(hand), strict=True)
    )
