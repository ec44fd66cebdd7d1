"""The second version of the solver's /strategy_grid, which answers for a whole range.

NOT TRIED AGAINST THE LIVE SERVICE. It rests on the opening of the public documentation.
"""

from contextlib import suppress
from typing import Any

from misdeal.engine import CaseView


def to_request(case: CaseView) -> Any:
    """The request without hole cards. One that is too malformed to have any goes as it is."""
    with suppress(LookupError, TypeError, AttributeError):
        for player in case.request["hand"]["players"]:
            player.pop("hole_cards", None)
    return case.request
