"""What `init` learns of a target: its limits, notation and house rules, and how it decides open matters."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from misdeal.checking.examiner import Examiner, open_examiner
from misdeal.config.settings import Settings
from misdeal.errors import OutOfRequests
from misdeal.explaining.layout import listed
from misdeal.runner.house_rules import Evidence, probe_house_rules, refuse_an_indifferent_target
from misdeal.runner.limits import Edge, discover_limits, with_edges
from misdeal.runner.notations import MEANINGS, notation_of
from misdeal.runner.survey import survey, within_reach
from misdeal.targets.meter import Meter
from misdeal.targets.translating import in_notation
from misdeal_oracles.comparing import differences
from misdeal_oracles.rules import OPEN_MATTERS, house_rules_in
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.hands import matter_case, ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft

_MATTER_PROBES, _FEWEST_PROBES = 24, 4
_NO_ROOM = "--max-requests left no room to ask"


class Probed(NamedTuple):
    limits: list[Edge]
    notation: Evidence
    house_rules: list[Evidence]
    matters: list[Evidence]


def probe(settings: Settings, meter: Meter) -> Probed:
    """What `init` learns. What a cap on requests leaves no room for stays unsettled."""
    settings = within_reach(settings)
    examiner = open_examiner(settings, meter)
    with closing(examiner.target):
        without = survey(examiner, settings).mix.without
        edges = discover_limits(examiner)
        examiner.scope = replace(examiner.scope, limits=with_edges(settings.limits, edges))
        found: dict[str, Evidence] = {}
        with suppress(OutOfRequests):
            notation = notation_of(examiner, settings.notation)
            said = f"it reads an amount as {MEANINGS[notation]}" if notation else "its answers fit none"
            found["notation"] = Evidence("notation", notation, said)
            if notation and notation != settings.notation:
                examiner.health.target = in_notation(examiner.target, notation)
            refuse_an_indifferent_target(examiner)
            played = probe_house_rules(examiner)
            found |= {each.name: each for each in played}
            rules = settings.rules.updated({each.name: each.value for each in played if each.value})
            scope = replace(examiner.scope, rules=rules, without=without)
            for place, matter in enumerate(OPEN_MATTERS):
                share = min(_MATTER_PROBES, examiner.meter.left / (len(OPEN_MATTERS) - place))
                found[matter] = _probe_matter(examiner, matter, scope, int(share))
    (notations, house_rules, matters) = (
        [found.get(name) or Evidence(name, None, _NO_ROOM) for name in names]
        for names in (["notation"], house_rules_in(settings.scope.chosen), OPEN_MATTERS)
    )
    return Probed(edges, notations[0], house_rules, matters)


def _probe_matter(examiner: Examiner, matter: str, scope: Scope, most: int) -> Evidence:
    if most < _FEWEST_PROBES:
        return Evidence(matter, None, _NO_ROOM)
    accepted = refused = other = 0
    cases = list(islice(_matter_cases(matter, scope), most))
    # Asked as open, a refusal raises no doubt that the target is up.
    undecided = [ruled(Draft(op, request), scope.rules.updated({matter: "open"})) for op, request, _ in cases]
    examiner.expect(undecided)
    for case, asked_as in zip(cases, undecided, strict=True):
        answer = examiner.examine(asked_as).answer
        is_wrong = bool(differences(case.ruling, answer.verdict))
        accepted += answer.status == "ok" and not is_wrong
        refused += answer.status == "illegal"
        other += is_wrong and answer.status != "illegal"
    asked = accepted + refused + other
    if asked == 0:
        return Evidence(matter, None, "it could not be asked")
    if asked in (accepted, refused):
        value = "accept" if accepted else "reject"
        return Evidence(matter, value, f"it {'accepted' if accepted else 'refused'} all {asked} requests")
    counts = {"accepted {}": accepted, "refused {}": refused, "read {} in another way": other}
    return Evidence(matter, None, "it " + listed(did.format(count) for did, count in counts.items() if count))


def _matter_cases(matter: str, scope: Scope) -> Iterator[Case]:
    """Requests that raise `matter` and nothing else, ruled on as if it were accepted."""
    choices = RandomChoices(matter)
    accepting, undecided = (scope.rules.updated({matter: value}) for value in ("accept", "open"))
    for _ in range(10 * _MATTER_PROBES):
        case = matter_case(choices, matter, replace(scope, rules=accepting))
        raised = ruled(Draft(case.op, case.request), undecided).ruling
        if scope.admits(case.request, raised) and case.ruling.status == "ok" and raised.reason == matter:
            yield case
