"""The public names for making a target: of an engine that is played move by move, or with an adapter.

Only the standard library is needed, so this also imports under `--python`, where misdeal is not installed.
"""

from typing import TYPE_CHECKING, Any

from misdeal.targets.stepping import Deal, Game, Refused, drive
from misdeal_oracles.entries import Entry
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.table import Table

if TYPE_CHECKING:
    from misdeal.targets.view import CaseView, EntryView

__all__ = ["CaseView", "Deal", "Entry", "EntryView", "Game", "Refused", "Table", "Unsupported", "drive"]


def __getattr__(name: str) -> Any:
    # Adapters run in misdeal's own process, so these two may need what is installed there.
    if name not in ("CaseView", "EntryView"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from misdeal.targets import view

    return getattr(view, name)
