"""Third-party poker engines as targets. Importing this package imports none of them.

An adapter only translates: it holds no betting rule and repairs no answer. Each runs in a child process,
because native code can take its interpreter down with it.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from misdeal.errors import MisdealError

__all__ = ["ENGINES", "JS_DRIVER", "Engine"]

JS_DRIVER = Path(__file__).with_name("driver.cjs")

# No engine reads the request's JSON, so none is a judge of its format or of the open matters.
_NEVER = frozenset({"format", "open"})


@dataclass(frozen=True)
class Engine(ABC):
    name: str
    without: frozenset[str]
    """The generator's features that the engine cannot express."""
    package: str
    release: str
    """The release that the adapter was written against."""

    @abstractmethod
    def command(self) -> list[str]:
        """Starts the adapter on the line protocol. Raises `MisdealError` if the engine is missing."""

    @abstractmethod
    def version(self) -> str:
        """The installed release. Raises `MisdealError` if the engine is missing."""


@dataclass(frozen=True)
class _PythonEngine(Engine):
    adapter: str

    def command(self) -> list[str]:
        self.version()
        # -P keeps the working directory off the path, where a user's module could stand in for the engine.
        return [sys.executable, "-P", "-m", __name__, f"{__name__}.{self.adapter}:answer"]

    def version(self) -> str:
        # It is slow to import, and every command imports this module for the engines' names.
        from importlib import metadata

        try:
            return metadata.version(self.package)
        except metadata.PackageNotFoundError:
            install = f"pip install {self.package}=={self.release}"
            raise MisdealError(f"the {self.name} engine is not installed: {install}") from None


@dataclass(frozen=True)
class _NodeEngine(Engine):
    adapter: str

    def command(self) -> list[str]:
        self.version()
        return self._command()

    def version(self) -> str:
        # The adapter is asked, so that only Node decides which copy of the package is meant.
        asked = subprocess.run(
            [*self._command(), "--version"], stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        if asked.returncode:
            raise MisdealError(f"the {self.name} engine is not installed: {self._install()}")
        return asked.stdout.strip()

    def _command(self) -> list[str]:
        if (node := shutil.which("node")) is None:
            raise MisdealError(
                f"the {self.name} engine needs Node.js on the PATH, and then: {self._install()}"
            )
        return [node, str(Path(__file__).with_name(self.adapter))]

    def _install(self) -> str:
        return f"npm install {self.package}@{self.release}"


ENGINES: Mapping[str, Engine] = {
    engine.name: engine
    for engine in (
        _PythonEngine(
            "texasholdem", _NEVER | {"ante", "straddle"}, "texasholdem", "0.11.0", "texasholdem_adapter"
        ),
        _PythonEngine(
            "pypokerengine",
            _NEVER | {"straddle", "short_blind"},
            "PyPokerEngine",
            "1.0.1",
            "pypokerengine_adapter",
        ),
        _PythonEngine(
            "open-spiel",
            _NEVER | {"ante", "short_blind", "big_stacks"},
            "open-spiel",
            "2.0.2",
            "open_spiel_adapter",
        ),
        _NodeEngine("poker-ts", _NEVER | {"straddle"}, "poker-ts", "1.5.0", "poker_ts_adapter.cjs"),
    )
}
