"""Further requests that tell whether a limit or a house rule would explain what a run has found."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from misdeal.checking.tested import LEGAL
from misdeal.config.locating import CONFIG_NAME, PYPROJECT
from misdeal.model.finding import Finding
from misdeal.runner.bench import Bench
from misdeal.runner.events import Listener, Noted
from misdeal.runner.limits import discover_limits
from misdeal.runner.probing import probe_house_rules
from misdeal.runner.tally import Tally
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.rules import house_rules_in, other_value

_MANY_SKIPPED = 0.1


class Hints:
    def __init__(self, bench: Bench, emit: Listener) -> None:
        self._settings, self._examiner, self._emit = bench.settings, bench.gate.examiner, emit
        target = bench.settings.target
        self._may_have_limits = target is not None and target.kind != "engine"
        self._legal = self._skipped = 0

    def on_limits(self, tally: Tally) -> None:
        """They are sought once: when a legal hand is first refused, or many have been skipped."""
        self._legal += tally.tested.count(["decide"], [LEGAL])
        self._skipped += tally.tested.count(["decide"], [LEGAL], skipped=True)
        refused = any(kind[:2] == ("new", "refused") for kind in tally.examples)
        skips = self._skipped > _MANY_SKIPPED * self._legal and not tally.as_saved
        if not (self._may_have_limits and (refused or skips)):
            return
        self._may_have_limits = False
        with self._examiner.meter.on("probing"):
            edges = discover_limits(self._examiner)
        config = self._settings.config_found or Path(CONFIG_NAME)
        table = "tool.misdeal.limits" if config.name == PYPROJECT else "limits"
        evidence = "; ".join(edge.evidence for edge in edges)
        lines = "".join(f"\n{edge.name} = [{edge.span[0]}, {edge.span[1]}]" for edge in edges)
        if edges:
            self._emit(
                Noted(
                    f"This may be a bug: the target serves only some legal tables ({evidence}). Only if it "
                    f"is meant to serve no others, leave them untested by adding to {config}:\n"
                    f"[{table}]{lines}"
                )
            )

    def on_house_rules(self, findings: Sequence[Finding]) -> None:
        """Those under which findings would vanish, if the target plays them throughout."""
        examiner, played = self._examiner, dict[str, str | None]()
        unnamed = [each for each in findings if not (each.known or each.misreading)]
        for name in house_rules_in(examiner.scope.chosen) if self._settings.target else ():
            other = other_value(examiner.rules, name)
            rules = examiner.rules.updated({name: other})
            explained = sum(
                not differences(judge(each.op, each.request, rules), each.actual) for each in unnamed
            )
            if explained and not played:
                with examiner.meter.on("probing"):
                    played = {each.name: each.value for each in probe_house_rules(examiner)}
            if explained and played[name] == other:
                which = (
                    "every finding"
                    if explained == len(unnamed)
                    else f"{explained} of the {len(unnamed)} findings"
                )
                self._emit(
                    Noted(
                        f"The house rule {name}={other} would explain {which}. "
                        f"If the target is meant to play it, run with --rule {name}={other}."
                    )
                )
