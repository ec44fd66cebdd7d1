"""A finding in a line or two of Markdown."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any

from conformance.finding import Finding
from misdeal_oracles.comparing import Difference

LEGEND = (
    "A hand lists each player as `seat:stack`, from the button's left round to the button, with any hole "
    "cards. Its entries follow; an amount is the player's total on that street."
)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines
    )


def size(finding: Finding) -> tuple[int, int, int]:
    """Orders findings by how quickly they are read."""
    hand = finding.request["hand"]
    return len(hand["actions"]["entries"]), len(hand["players"]), len(json.dumps(hand))


def hand(finding: Finding) -> str:
    if not finding.hands:
        return f"`{json.dumps(finding.request)}`"
    seated = finding.hand.table
    stakes = f"{seated.small_blind}/{seated.big_blind}"
    stakes += f"/{seated.largest_blind}" if seated.straddled else ""
    stakes += f", ante {seated.ante}" if seated.ante else ""
    stakes += "".join(f", seat {seat} posts" for seat in seated.post_seats)
    shown = {seat: f"[{''.join(cards)}]" for seat, cards in seated.hole_cards.items()}
    players = " ".join(f"{seat}:{seated.stacks[seat]}{shown.get(seat, '')}" for seat in seated.seats)
    entries = ", ".join(map(_entry, finding.request["hand"]["actions"]["entries"]))
    return f"Blinds {stakes}; `{players}`" + (f"; `{entries}`" if entries else "")


def _entry(entry: dict[str, Any]) -> str:
    return f"{entry['action']} {entry['amount']}" if entry.get("amount") else str(entry["action"])


def outcome(finding: Finding) -> tuple[str, str]:
    """What the rules say, and what the engine says."""
    if finding.topic in ("crash", "hang"):
        return "an answer", f"{finding.topic}: {finding.actual.get('reason', '')}"
    difference = finding.differences[0]
    if difference.what == "refused":
        return "legal", f"refused: {finding.actual.get('reason', '')}"
    if difference.what == "accepted":
        return f"illegal: {finding.ruling.message}", "accepted"
    return _value(difference, difference.expected), _value(difference, difference.actual)


def _value(difference: Difference, value: Any) -> str:
    if difference.what == "may_raise":
        return "no raise" if value is None else f"may raise to {value}"
    if difference.what == "pots":
        return "pots " + ", ".join(f"{pot['amount']} for {pot['seats']}" for pot in value if pot["amount"])
    if isinstance(value, dict):
        chips = " ".join(f"{seat}:{amount:.10g}" for seat, amount in value.items())
        return f"{'bets' if difference.what == 'bets' else 'stacks'} `{chips}`"
    return f"`{difference.what}` {value}"
