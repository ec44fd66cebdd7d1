"""Property-based fuzzing and differential testing for no-limit hold'em betting rules.

The names in `__all__` are the public API. The submodules are not.
"""

import importlib
from typing import TYPE_CHECKING, Any

from misdeal.errors import MisdealError

if TYPE_CHECKING:
    from misdeal.api import fuzz, replay
    from misdeal.model.finding import Finding
    from misdeal.model.report import Report

__all__ = ["Finding", "MisdealError", "Report", "fuzz", "replay"]

# Imported on first use: pytest loads this package in every project, and so does each --py child process.
_HOMES = {"fuzz": "api", "replay": "api", "Finding": "model.finding", "Report": "model.report"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"misdeal.{_HOMES[name]}"), name)
