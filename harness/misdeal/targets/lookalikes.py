"""Fields that a target surely means as ours, and that are not compared because of their spelling."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from misdeal_oracles.names import Op
from misdeal_oracles.verdicts import FIELDS

_OFFER_FIELDS = ("action", "amount", "pot_size")


def lookalikes_in(op: Op, verdict: Mapping[str, Any]) -> dict[str, str]:
    """The verdict's unknown fields that look like one of ours, each with ours."""
    found = _among(verdict, FIELDS[op])
    offers = verdict.get("offers")
    for offer in offers[:10] if isinstance(offers, list) else ():
        found |= _among(offer, _OFFER_FIELDS) if isinstance(offer, dict) else {}
    return found


def _among(given: Mapping[str, Any], ours: tuple[str, ...]) -> dict[str, str]:
    lacking = tuple(name for name in ours if name not in given)
    return {key: meant for key in given if key not in ours and (meant := _meant(key[:40], lacking))}


@lru_cache(1024)
def _meant(key: str, names: tuple[str, ...]) -> str | None:
    # A word that starts otherwise, such as `spot`, is another word and no slip.
    by_letters = {_letters(name): name for name in names if name[0] == _letters(key)[:1]}
    close = get_close_matches(_letters(key), by_letters, n=1, cutoff=0.82)
    return by_letters[close[0]] if close else None


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())
