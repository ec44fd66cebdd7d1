"""The confirmed faults of each engine. Within an engine, the narrower description comes first."""

from __future__ import annotations

from collections.abc import Mapping

from conformance.fault import Fault
from conformance.faults import open_spiel, poker_ts, pokerkit, pypokerengine, texasholdem

FAULTS: Mapping[str, tuple[Fault, ...]] = {
    "pokerkit": pokerkit.FAULTS,
    "texasholdem": texasholdem.FAULTS,
    "pypokerengine": pypokerengine.FAULTS,
    "open-spiel": open_spiel.FAULTS,
    "poker-ts": poker_ts.FAULTS,
}
