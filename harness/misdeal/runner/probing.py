"""Working out which house rules a target plays, and how it decides the open matters."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from misdeal.checking.examiner import Examiner, open_examiner
from misdeal.checking.tested import fields_given
from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.runner.survey import survey
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal_oracles import Rules, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.rules import HOUSE_RULES, OPEN_MATTERS
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.features import does_without
from misdeal_strategies.hands import matter_case

_MATTER_PROBES = 24


class Evidence(NamedTuple):
    name: str
    value: str | None
    """None when the answers do not settle it."""
    detail: str


@cache
def _golden() -> list[SavedCase]:
    return [corpus.load_case(path) for path in sorted((corpus.bundled_root() / corpus.GOLDEN).glob("*.json"))]


def _probes() -> list[SavedCase]:
    """The golden cases that were written for a house rule."""
    return [saved for saved in _golden() if saved.rules.changes().keys() & HOUSE_RULES]


def probe(settings: Settings) -> tuple[list[Evidence], list[Evidence]]:
    """What `init` learns of the house rules, and of the open matters."""
    examiner = open_examiner(settings)
    with closing(examiner.target):
        without = survey(examiner, settings).mix.without
        _refuse_an_indifferent_target(examiner)
        house_rules = probe_house_rules(examiner)
        rules = settings.rules.updated({each.name: each.value for each in house_rules if each.value})
        return house_rules, [_probe_matter(examiner, matter, rules, without) for matter in OPEN_MATTERS]


def _refuse_an_indifferent_target(examiner: Examiner) -> None:
    """One answer to everything fits some mix of house rules too, and shows none of them."""
    answers = set()
    for saved in _golden():
        outcome = examiner.examine(
            Case(saved.op, saved.request, judge(saved.op, saved.request, examiner.rules))
        )
        status = outcome.answer.status
        if outcome.answered and not outcome.skipped:
            answers.add(status)
        if status == "ok" and fields_given(outcome):
            return
        if len(answers) > 1:
            return
    does = {"ok": "accepts every request, legal or not,", "illegal": "refuses every request,"}
    raise MisdealError(
        f"the target {does[str(answers.pop())] if answers else 'skips every request,'} so it shows no house "
        "rules and nothing was written: check how it is called, and how its replies are mapped"
    )


def probe_house_rules(examiner: Examiner) -> list[Evidence]:
    """Rules bear on each other, so each is weighed with the others as they best fit the answers."""
    ask = (
        Case(saved.op, saved.request, judge(saved.op, saved.request, examiner.rules)) for saved in _probes()
    )
    answers = [
        (saved, examiner.examine(case).answer.verdict) for saved, case in zip(_probes(), ask, strict=True)
    ]
    best = _best_fit(examiner.rules, answers)
    return [_weigh(name, best, answers) for name in HOUSE_RULES]


def _best_fit(rules: Rules, answers: list[tuple[SavedCase, Verdict]]) -> Rules:
    """The house rules under which the fewest answers are wrong, and of those the nearest to the defaults."""
    mixes = (dict(zip(HOUSE_RULES, values, strict=True)) for values in product(*HOUSE_RULES.values()))
    best, fewest = rules, len(answers) + 1
    for mix in sorted(map(rules.updated, mixes), key=lambda mix: len(mix.changes())):
        wrong = (1 for saved, verdict in answers if differences(judge(saved.op, saved.request, mix), verdict))
        if (count := sum(islice(wrong, fewest))) < fewest:
            best, fewest = mix, count
    return best


def _weigh(name: str, rules: Rules, answers: list[tuple[SavedCase, Verdict]]) -> Evidence:
    usual, other = HOUSE_RULES[name]
    sided: dict[str, list[str]] = {usual: [], other: []}
    neither = 0
    for saved, verdict in answers:
        if name not in saved.rules.changes():
            continue
        wrong = {
            value: differences(judge(saved.op, saved.request, rules.updated({name: value})), verdict)
            for value in sided
        }
        if len(wrong[usual]) != len(wrong[other]):
            sided[min(sided, key=lambda value: len(wrong[value]))].append(f"{saved.title} ({saved.id})")
        elif any(difference.topic == saved.topic for difference in wrong[other]):
            neither += 1
    telling = neither + sum(map(len, sided.values()))
    if telling == 0:
        return Evidence(name, None, "its answers do not show this rule")
    if len(sided[usual]) == telling:
        return Evidence(name, usual, f"all {telling} telling answers follow the default")
    if len(sided[other]) == telling:
        return Evidence(name, other, f"all {telling} telling answers follow it, such as: {sided[other][0]}")
    counts = f"{len(sided[usual])} answers follow {usual}, {len(sided[other])} {other}, {neither} neither"
    return Evidence(name, None, f"{counts}: that is a bug, not a house rule")


def _probe_matter(examiner: Examiner, matter: str, rules: Rules, without: frozenset[str]) -> Evidence:
    accepted = refused = other = 0
    for case in islice(_matter_cases(matter, rules, without), _MATTER_PROBES):
        outcome = examiner.examine(case)
        accepted += not outcome.skipped and not outcome.differences
        refused += outcome.answer.status == "illegal"
        other += bool(outcome.differences) and outcome.answer.status != "illegal"
    asked = accepted + refused + other
    if asked == 0:
        return Evidence(matter, None, "it could not be asked")
    if asked in (accepted, refused):
        value = "accept" if accepted else "reject"
        return Evidence(matter, value, f"it {'accepted' if accepted else 'refused'} all {asked} requests")
    return Evidence(
        matter, None, f"it accepted {accepted}, refused {refused} and read {other} in another way"
    )


def _matter_cases(matter: str, rules: Rules, without: frozenset[str]) -> Iterator[Case]:
    """Requests that raise `matter` and nothing else, ruled on as if it were accepted."""
    choices = RandomChoices(matter)
    accepting, undecided = rules.updated({matter: "accept"}), rules.updated({matter: "open"})
    for _ in range(10 * _MATTER_PROBES):
        case = matter_case(choices, matter, accepting, without)
        raised = judge(case.op, case.request, undecided)
        fits = does_without(without, case.request, raised)
        if fits and case.ruling.status == "ok" and raised.reason == matter:
            yield case
