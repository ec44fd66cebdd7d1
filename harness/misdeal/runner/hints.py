"""Further requests that tell whether a limit, a notation or a house rule would explain the findings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from misdeal.checking.tested import LEGAL
from misdeal.config.locating import CONFIG_NAME, PYPROJECT
from misdeal.explaining.layout import listed
from misdeal.model.finding import Finding
from misdeal.runner.bench import Bench
from misdeal.runner.events import Concluded, Event, Listener, Noted
from misdeal.runner.house_rules import probe_house_rules
from misdeal.runner.limits import discover_limits
from misdeal.runner.notations import MEANINGS, MOST_REQUESTS, notation_of
from misdeal.runner.tally import Tally
from misdeal.text.json_writing import flat
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.entries import WAGERS
from misdeal_oracles.rules import house_rules_in, other_values

_MANY_SKIPPED = 0.1


class Hints:
    def __init__(self, bench: Bench, emit: Listener) -> None:
        self._settings, self._examiner, self._emit = bench.settings, bench.gate.examiner, emit
        target = bench.settings.target
        self._is_a_parser = self._may_have_limits = target is not None and target.kind not in (
            "engine",
            "log",
        )
        self._legal = self._skipped = 0
        #: A sentence for each finding that another notation would explain.
        self._of_notation = ""

    def with_notes(self, event: Event) -> None:
        """Passes the event on. Each finding that another notation would explain says so."""
        if isinstance(event, Concluded) and self._of_notation:
            noted = (
                replace(each, note=f"{each.note} {self._of_notation}".strip()) if _is_of_sizes(each) else each
                for each in event.findings
            )
            event = event._replace(findings=list(noted))
        self._emit(event)

    def on_findings(self, findings: Sequence[Finding]) -> None:
        with self._examiner.meter.on("probing"):
            if not self._on_notation(findings):
                self._on_house_rules(findings)

    def _on_notation(self, findings: Sequence[Finding]) -> bool:
        assumed = self._settings.notation
        has_room = self._examiner.meter.left >= MOST_REQUESTS
        if not (self._is_a_parser and has_room and any(map(_is_of_sizes, findings))):
            return False
        if (found := notation_of(self._examiner, assumed)) is None or found == assumed:
            return False
        self._of_notation = (
            f"This looks like another notation: the parser reads an amount as {MEANINGS[found]}. "
            f"If it is meant to, run with --notation {found}."
        )
        self._emit(Noted(self._of_notation))
        return True

    def on_limits(self, tally: Tally) -> None:
        """Looks for the target's limits, once: when a legal hand is first refused, or many are skipped."""
        self._legal += tally.tested.count(["decide"], [LEGAL])
        self._skipped += tally.tested.count(["decide"], [LEGAL], skipped=True)
        refused = any(kind[:2] == ("new", "refused") for kind in tally.examples)
        skips = self._skipped > _MANY_SKIPPED * self._legal and not tally.as_saved
        if not (self._may_have_limits and (refused or skips)):
            return
        self._may_have_limits = False
        with self._examiner.meter.on("probing"):
            edges = discover_limits(self._examiner)
        if not edges:
            return
        config = self._settings.config_found or Path(CONFIG_NAME)
        table = "tool.misdeal.limits" if config.name == PYPROJECT else "limits"
        evidence = "; ".join(edge.evidence for edge in edges)
        lines = "".join(f"\n{edge.name} = [{edge.span[0]}, {edge.span[1]}]" for edge in edges)
        said = (
            f"This may be a bug: the target serves only some legal tables ({evidence}). Only if it "
            "is meant to serve no others, leave them untested by adding"
            if any(edge.may_be_a_bug for edge in edges)
            else f"The target skips some legal tables ({evidence}). To spend no requests on them, add"
        )
        self._emit(Noted(f"{said} to {config}:\n[{table}]{lines}"))

    def _on_house_rules(self, findings: Sequence[Finding]) -> None:
        """Notes each house rule under which some findings would vanish, if the target always plays it."""
        examiner, played = self._examiner, dict[str, str | None]()
        unnamed = [each for each in findings if not (each.known or each.misreading)]
        names = house_rules_in(examiner.scope.chosen) if self._settings.target else ()
        for name, other in other_values(examiner.rules, names):
            rules = examiner.rules.updated({name: other})
            explained = [
                it.id for it in unnamed if not differences(judge(it.op, it.request, rules), it.actual)
            ]
            if explained and not played:
                played = {each.name: each.value for each in probe_house_rules(examiner)}
            if explained and played[name] == other:
                which = "every finding" if len(explained) == len(findings) else listed(explained)
                self._emit(
                    Noted(
                        f"The house rule {name}={other} would explain {which}. "
                        f"If the target is meant to play it, run with --rule {name}={other}."
                    )
                )


def _is_of_sizes(finding: Finding) -> bool:
    """Whether the size of a bet has a part in it, in the request or in the answer."""
    if finding.known or finding.symptom.is_failure or finding.symptom.is_own_check or finding.is_laxness:
        return False
    is_in_answer = finding.symptom.what in ("min_raise_to", "max_raise_to", "offer", "pot_size")
    return is_in_answer or any(f'"{word}"' in flat(finding.request) for word in WAGERS)
