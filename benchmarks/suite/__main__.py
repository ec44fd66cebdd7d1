"""Adds a case for each fault that the bundled suite misses, and puts the most telling first."""

from __future__ import annotations

import argparse
import gc
from pathlib import Path

from misdeal.storage.corpus import SUITE, bundled_root, suite_cases
from misdeal.text.json_writing import flat
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.variants import GAMES, HOLDEM
from misdeal_strategies.games import OPTIONS
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft
from showing import SCOPES
from suite.candidates import usable
from suite.choosing import Suite
from suite.faults import fingerprint, mutant_faults, named_faults

_MOST = {game: 690 if game == HOLDEM.name else 110 for game in SCOPES}
# Hold'em first, and then the default rules: a case that needs other rules is of use to few.
_EVERYWHERE = sorted(
    ((game, scope) for game, scopes in SCOPES.items() for scope in scopes),
    key=lambda pair: (pair[0] != HOLDEM.name, SCOPES[pair[0]].index(pair[1])),
)


def _kept() -> Suite:
    """Ruled on, borne out and described afresh."""
    suite = Suite()
    for saved in suite_cases():
        for case in usable(
            [Draft(saved.op, saved.request)], Scope(rules=saved.rules, games=tuple(GAMES), options=OPTIONS)
        ):
            suite.add(case, saved.extra.get("made_for", ""))
    return suite


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--fresh", action="store_true", help="start from no cases, which takes half an hour")
    is_fresh = cli.parse_args().fresh
    gc.set_threshold(100_000)
    suite, mutants = Suite() if is_fresh else _kept(), list(mutant_faults())
    named = {game: list(named_faults(game)) for game in SCOPES}
    for game, faults in named.items():
        for fault in faults:
            is_own = game == HOLDEM.name or fault.kind == "zoo" or bool(MISREADINGS[fault.name].only_in)
            if is_fresh or (is_own and not suite.catches(fault, [game])):
                scopes = SCOPES[game] if is_own else SCOPES[game][:1]
                suite.cover(fault, [(game, scope) for scope in scopes], searches_wide=is_own)
    for fault in named[HOLDEM.name]:
        suite.cover_plainly(fault)
    for fault in mutants:
        if is_fresh or not suite.catches(fault, SCOPES):
            suite.cover(fault, _EVERYWHERE, searches_wide=False)
    for game in (game for game in SCOPES if len(suite.cases[game]) < _MOST[game]):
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
