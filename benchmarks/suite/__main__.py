"""Adds a case for each fault that the bundled suite misses, and puts the most telling first."""

from __future__ import annotations

import argparse
import gc
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from misdeal.errors import MisdealError
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import SUITE, bundled_root, suite_cases
from misdeal.text.json_writing import flat
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.variants import HOLDEM
from showing import SCOPES
from suite.choosing import Suite
from suite.faults import fingerprint, mutant_faults, named_faults

_MOST = {game: 700 if game == HOLDEM.name else 120 for game in SCOPES}
# Hold'em first, and then the default rules: a case that needs other rules is of use to few.
_EVERYWHERE = sorted(
    ((game, scope) for game, scopes in SCOPES.items() for scope in scopes),
    key=lambda pair: (pair[0] != HOLDEM.name, SCOPES[pair[0]].index(pair[1])),
)


def _still_right() -> Iterator[SavedCase]:
    for saved in suite_cases():
        with suppress(MisdealError):
            yield from () if saved.is_outdated else [saved]


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--fresh", action="store_true", help="start from no cases, which takes minutes more")
    is_fresh = cli.parse_args().fresh
    gc.set_threshold(100_000)
    suite, mutants = Suite(() if is_fresh else _still_right()), list(mutant_faults())
    named = {game: list(named_faults(game)) for game in SCOPES}
    for game, faults in named.items():
        for fault in faults:
            is_own = game == HOLDEM.name or fault.kind == "zoo" or MISREADINGS[fault.name].only_in
            if is_fresh or not suite.catches(fault, [game]):
                suite.cover(fault, [(game, scope) for scope in SCOPES[game][: None if is_own else 1]])
    for fault in mutants:
        if is_fresh or not suite.catches(fault, SCOPES):
            suite.cover(fault, _EVERYWHERE)
    for game in SCOPES if is_fresh else ():
        suite.fill(game, _MOST[game])

    (folder := bundled_root() / SUITE).mkdir(exist_ok=True)
    for game, faults in named.items():
        cases = suite.in_order(game, faults + (mutants[::3] if game == HOLDEM.name else []))
        lines = (flat({"id": case.id, **case.to_json()}, tight=True) + "\n" for case in cases)
        (folder / f"{game}.jsonl").write_text("".join(lines), encoding="utf-8")
        print(f"{game}: {len(cases)} cases")
    every = {(each.kind, each.name): each for faults in (*named.values(), mutants) for each in faults}
    missed = [name for name, fault in every.items() if not suite.catches(fault, SCOPES)]
    print(f"Missed {len(missed)} of {len(every):,} faults", *(": ".join(name) for name in missed), sep="\n  ")
    Path(__file__).with_name("built_from.txt").write_text(fingerprint() + "\n")


if __name__ == "__main__":
    main()
