"""The public names for making a target of an engine that is played move by move."""

from misdeal.targets.stepping import Deal, Game, Refused, drive
from misdeal_oracles.entries import Entry
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.table import Table

__all__ = ["Deal", "Entry", "Game", "Refused", "Table", "Unsupported", "drive"]
