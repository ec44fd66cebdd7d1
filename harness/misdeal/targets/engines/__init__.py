"""Third-party poker engines as targets. Importing this package imports none of them.

An adapter only translates: it holds no betting rule and repairs no answer. Each runs in a child process,
because native code can take its interpreter down with it.
"""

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


@dataclass(frozen=True)
class Engine(ABC):
    name: str
    lacks: set[str]
    """The generator's features that the engine cannot express."""
    package: str
    release: str
    """The release that the adapter was written against."""
    adapter: str
    """A module or a script in this folder."""

    @property
    def without(self) -> frozenset[str]:
        # No engine reads the request's JSON, so none is a judge of its format or of the open matters.
        return frozenset({"format", "open", *self.lacks})

    @abstractmethod
    def command(self) -> list[str]:
        """Starts the adapter on the line protocol. Raises `MisdealError` if the engine is missing."""

    @abstractmethod
    def version(self) -> str:
        """The installed release. Raises `MisdealError` if the engine is missing."""


class _InPython(Engine):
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


class _InNode(Engine):
    def command(self) -> list[str]:
        self.version()
        return ["node", str(Path(__file__).with_name(self.adapter))]

    def version(self) -> str:
        install = f"npm install {self.package}@{self.release}"
        if shutil.which("node") is None:
            raise MisdealError(f"the {self.name} engine needs Node.js on the PATH, and then: {install}")
        # The adapter is asked, so that only Node decides which copy of the package is meant.
        argv = ["node", str(Path(__file__).with_name(self.adapter)), "--version"]
        asked = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if asked.returncode:
            raise MisdealError(f"the {self.name} engine is not installed: {install}")
        return asked.stdout.strip()


_BUNDLED = (
    _InPython("texasholdem", {"ante", "straddle"}, "texasholdem", "0.11.0", "texasholdem_adapter"),
    _InPython(
        "pypokerengine", {"straddle", "short_blind"}, "PyPokerEngine", "1.0.1", "pypokerengine_adapter"
    ),
    _InPython(
        "open-spiel", {"ante", "short_blind", "big_stacks"}, "open-spiel", "2.0.2", "open_spiel_adapter"
    ),
    _InNode("poker-ts", {"straddle"}, "poker-ts", "1.5.0", "poker_ts_adapter.cjs"),
)
ENGINES: Mapping[str, Engine] = {engine.name: engine for engine in _BUNDLED}
