"""What the edits of a sketch are made of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from misdeal.shrinking.replaying import AS_IS, BY_SIZE, BY_TURN, BY_TURN_AS_IS, Mode
from misdeal.shrinking.sketch import Player, Sketch, Step

Edits = Iterator[tuple[Sketch, Mode]]

BIG_BLINDS = (10, 100, 2, 4, 20, 1000, 10_000, 100_000, 1_000_000, 10_000_000)
"""From the easiest to read."""

ALL_MODES = (BY_SIZE, AS_IS, BY_TURN, BY_TURN_AS_IS)


def in_modes(sketch: Sketch, modes: Sequence[Mode] = ALL_MODES) -> Edits:
    return ((sketch, mode) for mode in modes)


def renumbered(players: Sequence[Player], button: int = 0) -> tuple[Player, ...]:
    return tuple(
        player._replace(seat=(button + 1 + place) % len(players)) for place, player in enumerate(players)
    )


def with_players(sketch: Sketch, players: Sequence[Player]) -> Sketch:
    """The sketch with only these players. Seats that had no gaps get none."""
    names = {player.name for player in players}
    if players and max(player.seat for player in sketch.players) < len(sketch.players):
        rank = sorted(player.seat for player in players).index(players[-1].seat)
        players = renumbered(players, rank if sketch.players[-1].seat else 0)
    return replace(sketch, players=tuple(players), steps=tuple(s for s in sketch.steps if s.player in names))


def with_step(sketch: Sketch, index: int, *steps: Step, replacing: int = 1) -> Sketch:
    return replace(sketch, steps=(*sketch.steps[:index], *steps, *sketch.steps[index + replacing :]))


def with_player(sketch: Sketch, player: Player) -> Sketch:
    return replace(
        sketch, players=tuple(player if each.name == player.name else each for each in sketch.players)
    )
