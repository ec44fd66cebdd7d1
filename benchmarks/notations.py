"""The zoo's parser in each notation: does the correct one pass, and is any common fault lost on the way?

Run `python benchmarks/notations.py`. It prints Markdown.

Three faults stop being faults. Under `raise_by` no `allin` entry is a call, which leaves nothing of
`allin_call_refused` and `allin_call_lowers_bet`. And `ante_counts_as_live` lifts every bet by the ante, which
cancels out in the amounts of each other notation, so that it shows only in a full verdict.
"""

from __future__ import annotations

import argparse
import math
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from statistics import median
from typing import Any

import zoo
from faults import MODES, MOST_CASES, cases_until_wrong, faults_for, head, row
from misdeal.config.settings import NOTATIONS, Notation, Settings, TargetSpec
from misdeal.runner import commands
from zoo import all_in_or_fold, moves
from zoo.config import Config, Refusal
from zoo.play import replay
from zoo.state import Hand

_READERS: tuple[Any, ...] = (moves, all_in_or_fold)
_read_amount = moves.read_amount


def parser_in(
    notation: str, faults: Iterable[str] = (), *, rules: Mapping[str, str] = {}, status_only: bool = False
) -> Callable[[str, Any], dict[str, Any]]:
    """It converts by the zoo's own state of the hand, so it shares nothing with misdeal's translation."""
    parse, config = zoo.parser(faults, rules=rules, status_only=status_only), Config(faults, rules)

    def offset(hand: Hand) -> int:
        assert hand.actor
        player = hand.actor
        earlier = player.collected - player.ante
        return {"raise_by": hand.current_bet, "chips_added": player.bet, "hand_total": -earlier}[notation]

    def read_amount(hand: Hand, entry: dict[str, Any]) -> int:
        if (amount := _read_amount(hand, entry)) < 0:
            raise Refusal("negative_amount")
        return amount + offset(hand)

    def written(verdict: dict[str, Any], hand: Hand) -> dict[str, Any]:
        for name in ("min_raise_to", "max_raise_to"):
            verdict[name] = verdict[name] and verdict[name] - offset(hand)
        for offer in (each for each in verdict["offers"] if each["action"] in ("bet", "raise", "allin")):
            offer["amount"] -= offset(hand)
            if offer["action"] == "allin" and offer["amount"] <= 0:
                offer.update(action="call", amount=None)
        return verdict

    def answer(op: str, request: Any) -> dict[str, Any]:
        for module in _READERS:
            module.read_amount = read_amount
        try:
            verdict = parse(op, request)
            return written(verdict, replay(request, config)) if "offers" in verdict else verdict
        finally:
            for module in _READERS:
                module.read_amount = _read_amount

    return parse if notation == "street_total" else answer


def settings_for(notation: Notation, faults: list[str], status_only: bool) -> Settings:
    target = TargetSpec(kind="py", value="zoo", function=parser_in(notation, faults, status_only=status_only))
    return Settings(target=target, notation=notation, replay=False, seed=401, cases=MOST_CASES)


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--cases", type=int, default=100_000, help="for the correct parser; 0 leaves it out")
    cli.add_argument("--notation", action="append", choices=NOTATIONS)
    cli.add_argument("--no-faults", action="store_true")
    arguments = cli.parse_args()
    notations = arguments.notation or NOTATIONS

    head("Correct parser", "cases", "skipped", "findings", "seconds")
    for notation in notations if arguments.cases else ():
        for mode, status_only in MODES.items():
            settings = replace(settings_for(notation, [], status_only), cases=arguments.cases)
            began, report = time.process_time(), commands.fuzz(settings, saves=False)
            figures = report.cases, report.skipped, len(report.findings), round(time.process_time() - began)
            row(f"{notation}, {mode}", *(f"{figure:,}" for figure in figures))

    head("Common faults", f"found within {MOST_CASES:,}", "median cases", "missed")
    for notation in () if arguments.no_faults else notations:
        for mode, status_only in MODES.items():
            common = [name for name in faults_for(status_only) if not zoo.FAULTS[name].narrow]
            sent = {name: cases_until_wrong(settings_for(notation, [name], status_only)) for name in common}
            missed = [name for name in common if math.isinf(sent[name])]
            found = f"{len(common) - len(missed)} of {len(common)}"
            row(f"{notation}, {mode}", found, f"{median(sent.values()):.0f}", ", ".join(missed))


if __name__ == "__main__":
    main()
