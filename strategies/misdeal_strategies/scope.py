"""What a target may be asked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from misdeal_oracles import Rules, Ruling
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies.features import features_of
from misdeal_strategies.limits import NO_LIMITS, Limits


@dataclass(frozen=True, kw_only=True)
class Scope:
    """The rules that it plays, the features that it lacks, and the tables that it serves."""

    rules: Rules = DEFAULT_RULES
    without: frozenset[str] = frozenset()
    limits: Limits = NO_LIMITS

    def admits(self, request: Any, ruling: Ruling) -> bool:
        lacks = self.without and not self.without.isdisjoint(features_of(request, ruling))
        return not (lacks or self.limits.breach(request))

    @property
    def sizes(self) -> range:
        sizes = self.limits.sizes
        return range(max(sizes.start, 3), sizes.stop) if "heads_up" in self.without else sizes
