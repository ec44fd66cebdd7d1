"""Letting a run send requests that were handed to it, whichever games it chose."""

from collections.abc import Iterable
from dataclasses import replace

from misdeal.config.settings import Settings
from misdeal_oracles.variants import GAMES
from misdeal_strategies import Case
from misdeal_strategies.games import OPTIONS, choices_needed


def with_games_of(cases: Iterable[Case], settings: Settings) -> Settings:
    """As if `--game` and `--with` had been given for these cases, if they need that."""
    needed = {name for case in cases for name in choices_needed(case.request, case.ruling)}
    if needed <= settings.scope.chosen:
        return settings
    return replace(
        settings,
        games=tuple(name for name in GAMES if name in needed) or settings.games,
        options=tuple(name for name in OPTIONS if name in needed),
        flagged=settings.flagged | {"game", "with"},
    )
