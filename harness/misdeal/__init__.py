"""Property-based fuzzing and differential testing for poker betting rules.

The names in `__all__` are the public API. So are those of `engine` and `stateful`.
"""

import importlib
from typing import TYPE_CHECKING, Any

from misdeal.errors import MisdealError

if TYPE_CHECKING:
    from misdeal.api import Finding, Report, assert_verdict, configured, fuzz, replay

__all__ = ["Finding", "MisdealError", "Report", "assert_verdict", "configured", "fuzz", "replay"]


def __getattr__(name: str) -> Any:
    # Imported on first use: pytest loads this package in every project, and so does each --py child process.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("misdeal.api"), name)
