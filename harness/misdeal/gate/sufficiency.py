"""Whether a run without findings has tested enough to be called a pass."""

from __future__ import annotations

from collections.abc import Mapping

from misdeal.checking.tested import ILLEGAL_MOVES, LEGAL, Tested
from misdeal_oracles.names import OPS

# One or two skipped requests say little about a target that skips some tables.
_LEAST_ILLEGAL = 3


def shortfall(tested: Tested, mapped_fields: Mapping[str, str]) -> str | None:
    """What a run that is meant as a gate has left wholly untested, with the way out."""
    answered_ops = [op for op in OPS if tested.count([op], [LEGAL], skipped=False)]
    if tested.count(OPS, [LEGAL]) and not answered_ops:
        return f"tested nothing: the target answered no legal request{tested.why_skipped()}"
    if answered_ops and not tested.accepted:
        return ACCEPTS_NOTHING
    sent = tested.count(answered_ops, ILLEGAL_MOVES)
    if sent >= _LEAST_ILLEGAL and not tested.count(answered_ops, ILLEGAL_MOVES, skipped=False):
        return (
            f"tested no refusal: the target answered unsupported to all {sent:,} requests with an illegal "
            "move. Have it answer illegal, or run --without illegal"
        )
    for name, path in mapped_fields.items() if tested.accepted else ():
        if f"decide.{name}" not in tested.compared:
            return never_matches(name, path, f"{tested.accepted:,} accepted requests")
    return None


ACCEPTS_NOTHING = "the target accepts no legal request, so its refusals show nothing: check how it is called"


def never_matches(name: str, path: str, where: str) -> str:
    return f"[reply.fields] {name} = {path!r} matched nothing in {where}: correct the path, or remove it"
