"""When a case shows a faulty parser, and the settings under which one is sought."""

from __future__ import annotations

import signal
from collections.abc import Collection
from typing import Any

from misdeal_oracles import Rules
from misdeal_oracles.comparing import differences
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.rules import HOUSE_RULES, OPEN_MATTERS
from misdeal_oracles.variants import GAMES
from misdeal_strategies import Case
from misdeal_strategies.scope import Scope
from mutating import Program

_SECONDS_FOR_A_HANG = 5
_ACCEPTING = Rules().permissive()
_REFUSING = Rules().updated(dict.fromkeys(OPEN_MATTERS, "reject"))
_HOUSE = Rules(loose_types="accept", extra_values="reject").updated(
    {name: values[1] for name, values in HOUSE_RULES.items()}
)
_MIXED = Rules(underraise="lifted", loose_types="reject").updated(
    dict.fromkeys(("extra_values", "posts", "dead_button", "dead_small_blind"), "accept")
)
_TABLES = {name: Scope(games=(name,)) for name in GAMES} | {BB_ANTE: Scope(options=(BB_ANTE,))}

SCOPES = {
    name: [
        Scope(games=scope.games, options=scope.options, rules=rules)
        for rules in (Rules(), _ACCEPTING, _REFUSING, _HOUSE, _MIXED)
    ]
    for name, scope in _TABLES.items()
}
"""For each game, the default rules and then others. Between them they have every value of every rule."""


def shows(program: Program, case: Case, fields: Collection[str] | None = None) -> bool:
    """Whether it crashes, hangs, skips the case or is wrong, in the status or in `fields`. None is all."""
    op, request, ruling = case
    signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_FOR_A_HANG)
    try:
        verdict = program(ruling.rules)(op, request)
        if fields is not None:
            verdict = {name: value for name, value in verdict.items() if name in fields or name == "status"}
        return verdict["status"] == "unsupported" or bool(differences(ruling, verdict))
    except Exception:
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _hang(*_: Any) -> None:
    raise TimeoutError


signal.signal(signal.SIGVTALRM, _hang)
