"""What a target may be asked."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from misdeal_oracles import Rules, Ruling
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.variants import GAMES, Variant
from misdeal_strategies.choices import Choices
from misdeal_strategies.facts import facts
from misdeal_strategies.features import HOLE_CARDS, turns_on_hole_cards
from misdeal_strategies.games import DEFAULT_GAMES, choices_needed, is_unsettled, most_players
from misdeal_strategies.limits import NO_LIMITS, Limits


@dataclass(frozen=True, kw_only=True)
class Scope:
    """What a target may be asked: its games and rules, the features that it lacks, and its limits."""

    rules: Rules = DEFAULT_RULES
    without: frozenset[str] = frozenset()
    limits: Limits = NO_LIMITS
    games: tuple[str, ...] = DEFAULT_GAMES
    options: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.games) == 1:
            object.__setattr__(self, "limits", self.limits.of_game(self.games[0]))

    @cached_property
    def chosen(self) -> frozenset[str]:
        return frozenset((*self.games, *self.options))

    def not_chosen(self, request: Any, ruling: Ruling) -> list[str]:
        """What a request needs of `--game` and `--with`, and does not have here."""
        return [name for name in choices_needed(request, ruling) if name not in self.chosen]

    def plays(self, request: Any, ruling: Ruling) -> bool:
        return not (self.not_chosen(request, ruling) or is_unsettled(request, ruling))

    def admits(self, request: Any, ruling: Ruling) -> bool:
        is_served = not (self.lacks(request, ruling) or self.limits.breach(request))
        return is_served and self.plays(request, ruling)

    def lacks(self, request: Any, ruling: Ruling) -> frozenset[str]:
        """What a request has of the features that are left out."""
        if HOLE_CARDS in self.without and turns_on_hole_cards(request, ruling):
            return frozenset([HOLE_CARDS])
        return self.without and frozenset(facts(request, ruling, self.without - {HOLE_CARDS}))

    @property
    def variant(self) -> Variant:
        """The first game, which stands for all where one is enough."""
        return GAMES[self.games[0]]

    def of_game(self, name: str) -> Self:
        return replace(self, games=(name,))

    def of_some_game(self, choices: Choices) -> Self:
        return self.of_game(choices.vary(self.games)) if len(self.games) > 1 else self

    @property
    def sizes(self) -> range:
        sizes = self.limits.of_game(self.games[0]).sizes
        fewest = max(sizes.start, 3) if "heads_up" in self.without else sizes.start
        return range(fewest, min(sizes.stop, most_players(self.variant) + 1))
