"""Known wrong readings of the rules. Each overrides a step of the reference, and they can be combined.

Baselines and reports store the names, so a name keeps its meaning in every release.
"""

# Importing a module adds its misreadings. A later one overrides an earlier one's step.
from misdeal_oracles.misreadings import house, sizing, reopening, order, leniency, amounts  # noqa: F401, I001
from misdeal_oracles.misreadings import forced_bets, payouts, ranking, forms, games, omaha  # noqa: F401
from misdeal_oracles.misreadings.catalogue import MISREADINGS, Misreading, misread, misreadings_in

__all__ = ["MISREADINGS", "Misreading", "misread", "misreadings_in"]
